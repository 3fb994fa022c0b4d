//! The templates and classes of species, and what a built world says of each.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_combat::{CatalogueDefinition, UnitDefinition};
use alife_core::{NameCount, Stance};
use alife_world::behaviour::Setup;
use alife_world::{ClassDefinition, TemplateDefinition, World};

use crate::diet::Diet;
use crate::species::Species;

/// The combat unit of a hunter that has none of its own name.
const PREDATOR: &str = "predator";

/// What follows from a species' settings and its template, and cannot change in a running world.
#[derive(Debug, Clone)]
pub(crate) struct Traits {
    pub(crate) diet: Diet,
    pub(crate) herd_size: usize,
    pub(crate) template_size: u32,
    /// The class of its young, which is the last in its template.
    pub(crate) class: String,
}

impl Traits {
    pub(crate) fn of(species: &Species, all: &[Species], world: &World) -> Result<Self, String> {
        let (name, wanted) = (species.name(), species.template());
        let template = world.templates().find(|it| it.name == wanted);
        let template =
            template.ok_or_else(|| format!("species `{name}`: there is no template `{wanted}`"))?;
        if !template.vehicles.is_empty() {
            return Err(format!("species `{name}`: its template `{wanted}` has vehicles"));
        }
        let entries: Vec<NameCount<'_>> =
            template.members.iter().map(|it| NameCount::new(it)).collect();
        let template_size = entries.iter().filter_map(|entry| entry.count()).sum();
        Ok(Self {
            diet: Diet::of(species, all),
            herd_size: species.settings().herd_size.unwrap_or(template_size) as usize,
            template_size,
            class: entries.last().map_or(name, |entry| entry.name()).into(),
        })
    }
}

/// Gives each species that names no template one of its own name, and a class, unless they are there.
pub(crate) fn add_to(setup: &mut Setup, all: &[Species]) {
    for species in all.iter().filter(|it| it.settings().template.is_none()) {
        let (name, diet) = (species.name(), Diet::of(species, all));
        if setup.content.templates.iter().any(|it| it.name == name) {
            continue;
        }
        if setup.content.classes.iter().all(|it| it.name != name) {
            let mut class = ClassDefinition::new(name, unit_for(setup, name, diet));
            class.speed = if diet.is_hunter() { 2.5 } else { 2.0 };
            class.ammunition = 0;
            setup.content.classes.push(class);
        }
        let size = species.settings().herd_size.unwrap_or(if diet.eats_plants() { 8 } else { 4 });
        let mut template = TemplateDefinition::new(name, &[&format!("{name}:{size}")], &[]);
        template.stance = if diet.is_hunter() { Stance::Engage } else { Stance::Flee };
        setup.content.templates.push(template);
    }
}

/// The unit that a new class fights as. It adds the stock predator when that is first needed.
fn unit_for<'a>(setup: &mut Setup, name: &'a str, diet: Diet) -> &'a str {
    let is_defined = |setup: &Setup, name: &str| {
        let mut units = setup.units.iter().flat_map(|catalogue| &catalogue.units);
        units.any(|unit| unit.name.eq_ignore_ascii_case(name))
    };
    if is_defined(setup, name) {
        return name;
    }
    if !diet.is_hunter() {
        return "civilian";
    }
    if !is_defined(setup, PREDATOR) {
        let mut unit = UnitDefinition::new(PREDATOR);
        unit.like = Some("zombie".into());
        unit.reach = Some(3.0);
        unit.nerve = Some(0.2);
        let mut catalogue = CatalogueDefinition::default();
        catalogue.units.push(unit);
        setup.units.push(catalogue);
    }
    PREDATOR
}
