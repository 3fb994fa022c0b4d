//! `[[species]]` and `[wildlife]`: the animals, and what the land gives them.

use alife_core::Span;
use alife_core::settings::SettingError;
use alife_wildlife::{Species, SpeciesSettings, Wildlife, WildlifeSettings};
use alife_world::Behaviour;
use alife_world::behaviour::Setup;

use crate::catalogue::Kinds;
use crate::document::{Entry, Node, read_settings};
use crate::forces::ForcePlan;
use crate::names::{Names, named_tables};
use crate::problem::{Origin, Problems};

pub(crate) const LIST: &str = "species";

#[derive(Debug, Clone)]
pub(crate) struct WildlifePlan {
    settings: WildlifeSettings,
    species: Vec<Species>,
    /// Where each species is written.
    origins: Vec<Origin>,
}

fn has_vehicles(species: &Species, kinds: &Kinds) -> bool {
    let mut templates = kinds.definition.templates.iter();
    templates.any(|it| it.name == species.template() && !it.vehicles.is_empty())
}

fn read_species(table: &Node, kinds: &Kinds, problems: &mut Problems) -> Species {
    let (mut own, mut settings) = (table.clone(), SpeciesSettings::default());
    own.take("name");
    read_settings(&own, "species.", &mut [&mut settings], &["name"], problems);
    kinds.template_names.require(&settings.template, table.at("template"), problems);
    let species = Species::new(table.name().unwrap_or_default()).with_settings(settings);
    if has_vehicles(&species, kinds) {
        let cause = format!("`{}` has vehicles, so it cannot be a herd", species.template());
        problems.add(table.at("template"), cause);
    }
    species
}

impl WildlifePlan {
    /// Wildlife is on if the scenario has a species. Their templates are added to `kinds`.
    pub(crate) fn read(
        root: &mut Node,
        kinds: &mut Kinds,
        problems: &mut Problems,
    ) -> Option<Self> {
        let (land, mut settings) = (root.take(Wildlife::NAME), WildlifeSettings::default());
        if let Some(land) = &land {
            read_settings(land, "wildlife.", &mut [&mut settings], &[], problems);
        }
        let tables = named_tables(root, LIST, problems);
        if tables.is_empty() {
            if let Some(land) = land {
                problems
                    .warn(&land.origin, "`[wildlife]` does nothing, as there is no `[[species]]`");
            }
            return None;
        }
        let within_reason = tables.iter().take(Species::LIMIT + 1);
        let species: Vec<_> = within_reason.map(|it| read_species(it, kinds, problems)).collect();
        for (number, error) in Species::problems(&species) {
            if let SettingError::Invalid { key, cause, .. } = error {
                problems.add(tables[number].at(&key), format!("`species.{key}`: {cause}"));
            }
        }
        let made = species.iter().filter(|it| it.settings().template.is_none()).map(Species::name);
        kinds.template_names = kinds.template_names.with("template", &Names::new("", made));
        let origins = tables.iter().map(|table| table.origin.clone()).collect();
        let plan = Self { settings, species, origins };
        // What is at fault has been reported, and the rest of the scenario is checked without it.
        plan.add_content(kinds).then_some(plan)
    }

    /// Adds the units, classes and templates that the behaviour would, so that forces can be checked
    /// against them. It is false if the behaviour refuses its species.
    fn add_content(&self, kinds: &mut Kinds) -> bool {
        let mut setup = Setup::new(kinds.definition.clone(), 0, Span::ZERO);
        setup.units.push(kinds.units.definition());
        let is_sound = self.behaviour().prepare(&mut setup).is_ok()
            && setup.units[1..].iter().all(|units| kinds.units.apply(units).is_ok());
        kinds.definition = setup.content;
        let has_template = |species: &Species| {
            kinds.definition.templates.iter().any(|it| it.name == species.template())
        };
        is_sound && self.species.iter().all(|it| has_template(it) && !has_vehicles(it, kinds))
    }

    pub(crate) fn behaviour(&self) -> Wildlife {
        Wildlife::new(self.species.clone()).with_settings(self.settings.clone())
    }

    /// Each live setting's whole key, with its value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (String, String)> {
        let live = self.behaviour().settings().into_iter().filter(|setting| setting.live);
        live.map(|setting| (format!("{}.{}", Wildlife::NAME, setting.key), setting.value))
    }

    pub(crate) fn is_of_herds(&self, force: &Entry<ForcePlan>) -> bool {
        force.choices().iter().all(|(name, _)| self.species.iter().any(|it| it.template() == *name))
    }

    /// Warns of a species that has no herds, and of herds that are kept from living as wildlife.
    pub(crate) fn check(&self, forces: &[Entry<ForcePlan>], problems: &mut Problems) {
        for (species, origin) in self.species.iter().zip(&self.origins) {
            let (name, template) = (species.name(), species.template());
            if !forces.iter().any(|force| force.choices().iter().any(|it| it.0 == template)) {
                let cause =
                    format!("`{name}` has no herds, as no force has the template `{template}`");
                problems.warn(origin, cause);
            }
        }
        for force in forces.iter().filter(|force| self.is_of_herds(force)) {
            let keys = [("orders", force.orders.is_some()), ("role", force.role.is_some())];
            let keys = keys.into_iter().chain([("timetable", force.timetable.is_some())]);
            let keys = keys.chain([("path", force.path.len() > 1)]);
            for (key, _) in keys.filter(|(_, is_given)| *is_given) {
                let cause = format!("herds with `{key}` do not graze, hunt or breed; leave it out");
                problems.warn(force.at(key), cause);
            }
        }
    }
}
