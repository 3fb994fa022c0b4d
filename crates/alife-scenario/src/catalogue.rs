//! The kinds of thing in a scenario: weapons, units, modes, magazines, classes, vehicles, templates, goods.

use std::path::Path;

use alife_combat::{Catalogue, CatalogueDefinition, UnitDefinition, WeaponDefinition};
use alife_navigation::Mode;
use alife_world::{
    ClassDefinition, Definition, GoodDefinition, MagazineDefinition, MapDefinition,
    TemplateDefinition, VehicleDefinition, World,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

use crate::document::{Entry, Node, decode, parse};
use crate::files::read_limited;
use crate::names::{Names, named_tables};
use crate::problem::{Origin, Problems};
use crate::suggest;

pub(crate) const LISTS: [&str; 8] =
    ["weapon", "unit", "mode", "magazine", "class", "vehicle", "template", "good"];
/// A list's length is limited, since each entry is checked against all the others.
const MOST_ENTRIES: usize = 2000;

/// The stock kinds with the scenario's changes. An entry that is at fault has a stand-in, so that
/// whatever uses it is not blamed as well.
#[derive(Debug, Clone)]
pub(crate) struct Kinds {
    pub(crate) units: Catalogue,
    pub(crate) modes: Vec<Mode>,
    /// Its magazines, classes, vehicles and templates.
    pub(crate) definition: Definition,
    /// The templates that were written, sound or not.
    pub(crate) template_names: Names,
}

impl Kinds {
    pub(crate) fn read(root: &mut Node, units: Catalogue, problems: &mut Problems) -> Self {
        let mut kinds = Self {
            units,
            modes: Mode::standard(),
            definition: Definition::default(),
            template_names: Names::new("template", None::<String>),
        };
        kinds.read_units(root, problems);
        for mode in variations(root, "mode", &kinds.modes, problems) {
            let is_sound = problems.note(mode.origin(), mode.validate()).is_some();
            let mut stand_in = Mode::new(&mode.name);
            stand_in.element = mode.element;
            put(&mut kinds.modes, if is_sound { mode.value } else { stand_in });
        }
        for magazine in variations(root, "magazine", &kinds.definition.magazines, problems) {
            put(&mut kinds.definition.magazines, magazine.value);
        }
        for good in variations(root, "good", &kinds.definition.goods, problems) {
            let trial = try_in_a_world(|world| world.goods.push(good.value.clone()));
            let has_bad_price = !(0.001..=1e9).contains(&good.price);
            if problems
                .note(good.at(if has_bad_price { "price" } else { "weight" }), trial)
                .is_some()
            {
                put(&mut kinds.definition.goods, good.value);
            }
        }
        kinds.read_classes(root, problems);
        kinds.read_vehicles(root, problems);
        kinds.read_templates(root, problems);
        kinds
    }

    /// Takes the templates of a definition to which a behaviour has added its own.
    pub(crate) fn add_templates(&mut self, all: Vec<TemplateDefinition>) {
        self.template_names = self.template_names.with("template", &names("template", &all));
        self.definition.templates = all;
    }

    pub(crate) fn mode_names(&self) -> Names {
        names("mode", &self.modes)
    }

    pub(crate) fn vehicle_names(&self) -> Names {
        names("vehicle", &self.definition.vehicles)
    }

    fn read_units(&mut self, root: &mut Node, problems: &mut Problems) {
        for table in limited(root, "weapon", problems) {
            let weapon: Entry<WeaponDefinition> = decode("weapon", table, problems);
            let mut change = CatalogueDefinition::default();
            change.weapons.push(weapon.value.clone());
            problems.note(weapon.origin(), self.units.apply(&change));
        }
        for table in limited(root, "unit", problems) {
            let unit: Entry<UnitDefinition> = decode("unit", table, problems);
            let mut change = CatalogueDefinition::default();
            change.units.push(unit.value.clone());
            if problems.note(unit.origin(), self.units.apply(&change)).is_none() {
                change.units[0] = UnitDefinition::new(&unit.name);
                // A plain unit stands in, so that each use of the name is not one more problem. If
                // the name itself is at fault, that has just been reported.
                let _ = self.units.apply(&change);
            }
        }
    }

    fn has_unit(&self, name: &str, at: &Origin, problems: &mut Problems) -> bool {
        let known = self.units.units().map(|(_, unit)| &unit.name);
        self.units.id(name).is_some() || Names::new("unit", known).require([name], at, problems)
    }

    fn read_classes(&mut self, root: &mut Node, problems: &mut Problems) {
        let (modes, magazines) = (self.mode_names(), names("magazine", &self.definition.magazines));
        for class in variations(root, "class", &self.definition.classes, problems) {
            let mut alone = class.value.clone();
            alone.magazine = None;
            let trial = try_in_a_world(|world| world.classes.push(alone));
            let is_sound = self.has_unit(class.unit_name(), class.at("unit"), problems)
                & modes.require([&class.mode], class.at("mode"), problems)
                & magazines.require(&class.magazine, class.at("magazine"), problems)
                & problems.note(class.origin(), trial).is_some();
            let stand_in = ClassDefinition::new(&class.name, "rifleman");
            put(&mut self.definition.classes, if is_sound { class.value } else { stand_in });
        }
    }

    fn read_vehicles(&mut self, root: &mut Node, problems: &mut Problems) {
        let modes = self.mode_names();
        for vehicle in variations(root, "vehicle", &self.definition.vehicles, problems) {
            let trial = try_in_a_world(|world| world.vehicles.push(vehicle.value.clone()));
            let is_sound = self.has_unit(vehicle.unit_name(), vehicle.at("unit"), problems)
                & modes.require([&vehicle.mode], vehicle.at("mode"), problems)
                & problems.note(vehicle.origin(), trial).is_some();
            let mut stand_in = VehicleDefinition::new(&vehicle.name, "car");
            (stand_in.force, stand_in.mode) = (vehicle.force, "helicopter".into());
            put(&mut self.definition.vehicles, if is_sound { vehicle.value } else { stand_in });
        }
    }

    fn read_templates(&mut self, root: &mut Node, problems: &mut Problems) {
        let Definition { classes, vehicles, templates, .. } = &mut self.definition;
        let (class_names, vehicle_names) = (names("class", classes), names("vehicle", vehicles));
        let written = variations(root, "template", templates, problems);
        let all = templates.iter().chain(written.iter().map(|template| &template.value));
        self.template_names = Names::new("template", all.map(Kind::name));
        for template in written {
            let are_known =
                class_names.require(used(&template.members), template.at("members"), problems)
                    & vehicle_names.require(
                        used(&template.vehicles),
                        template.at("vehicles"),
                        problems,
                    );
            let trial = |world: &mut Definition| {
                world
                    .classes
                    .extend(used(&template.members).map(|name| ClassDefinition::new(name, "")));
                let is_used =
                    |kind: &&VehicleDefinition| used(&template.vehicles).any(|n| n == kind.name);
                world.vehicles.extend(vehicles.iter().filter(is_used).cloned());
                world.templates.push(template.value.clone());
            };
            match (are_known && template.is_whole).then(|| try_in_a_world(trial)) {
                Some(Ok(())) => put(templates, template.value),
                Some(Err(cause @ alife_world::Error::TooMany { .. })) => {
                    problems.add_past_limit(template.origin(), cause);
                }
                Some(Err(cause)) => problems.add(template.origin(), cause),
                None => {}
            }
        }
    }
}

/// The stock units with the changes in a units file, such as `alife calibrate` writes.
pub(crate) fn units_from(path: &Path, problems: &mut Problems) -> Catalogue {
    let file = Origin::whole(path.display());
    let read = |bytes: Vec<u8>| {
        let composed = Some(alife_core::text::decode(&bytes)).filter(|it| !it.is_damaged);
        let composed = composed.map(|it| it.text.nfc().collect::<String>());
        let changes = alife_combat::read_units(composed.as_ref().map_or(&bytes, String::as_bytes));
        changes
            .and_then(|changes| Catalogue::from_definition(&changes))
            .map_err(|cause| cause.to_string())
    };
    problems.note(&file, read_limited(path).and_then(read)).unwrap_or_default()
}

/// Has the world check the definitions. It stops at the first fault, so each entry is tried in turn.
fn try_in_a_world(fill: impl FnOnce(&mut Definition)) -> Result<(), alife_world::Error> {
    let mut definition = Definition::default();
    definition.templates.clear();
    definition.maps.push(MapDefinition::new("trial", [1.0; 2]));
    fill(&mut definition);
    World::new(&definition).map(drop)
}

/// The names in a list such as `["rifleman:6", "medic"]`.
fn used(entries: &[String]) -> impl Iterator<Item = &str> {
    entries.iter().map(|entry| alife_core::NameCount::new(entry).name())
}

trait Kind: Clone + Default + Serialize + DeserializeOwned {
    fn name(&self) -> &str;
}

macro_rules! kinds {
    ($($kind:ty),+) => {$(
        impl Kind for $kind {
            fn name(&self) -> &str {
                &self.name
            }
        }
    )+};
}

kinds!(
    Mode,
    MagazineDefinition,
    ClassDefinition,
    VehicleDefinition,
    TemplateDefinition,
    GoodDefinition
);

fn names<T: Kind>(what: &'static str, kinds: &[T]) -> Names {
    Names::new(what, kinds.iter().map(Kind::name))
}

fn put<T: Kind>(kinds: &mut Vec<T>, kind: T) {
    match kinds.iter_mut().find(|known| known.name() == kind.name()) {
        Some(known) => *known = kind,
        None => kinds.push(kind),
    }
}

fn limited(root: &mut Node, list: &str, problems: &mut Problems) -> Vec<Node> {
    let mut tables = named_tables(root, list, problems);
    if let Some(extra) = tables.get(MOST_ENTRIES) {
        problems.add_past_limit(
            &extra.origin,
            format!("a scenario can have at most {MOST_ENTRIES} of `{list}`"),
        );
        tables.clear();
    }
    tables
}

/// Reads each table over the entry that it is `like`, or else the stock one of its own name.
fn variations<T: Kind>(
    root: &mut Node,
    list: &'static str,
    stock: &[T],
    problems: &mut Problems,
) -> Vec<Entry<T>> {
    let mut read: Vec<Entry<T>> = Vec::new();
    for mut table in limited(root, list, problems) {
        let like = table.take("like");
        let wanted = like.as_ref().map_or(table.name(), Node::as_word).unwrap_or_default();
        let known = || read.iter().rev().map(|entry| &entry.value).chain(stock);
        let base = known().find(|kind| kind.name() == wanted);
        if let (Some(like), None) = (&like, base) {
            problems.add(&like.origin, suggest::unknown(list, wanted, known().map(Kind::name)));
        }
        let mut merged = base
            .and_then(|base| written(base, &table.origin))
            .unwrap_or_else(|| Node::table(&table.origin));
        merged.overlay(table);
        read.push(decode(list, merged, problems));
    }
    read
}

/// An entry as if the scenario had spelt it out at `origin`.
fn written(kind: &impl Kind, origin: &Origin) -> Option<Node> {
    let mut node = parse(&toml::to_string(kind).ok()?, origin, &mut Problems::default())?;
    node.move_to(origin);
    Some(node)
}
