//! `[hordes]`: a server's own files, and locations, loadouts and shelters written out. Its other
//! keys are settings.

use std::path::Path;

use alife_runtime::horde::{Catalogue, HordeSettings, Loadout, Location};
use alife_runtime::{HordesDefinition, Runtime};
use serde::{Deserialize, Serialize};

use crate::ServerHordes;
use crate::atlas::Atlas;
use crate::document::{Entry, Node, decode};
use crate::edits::{Circle, CircleKind, PlacedCircle};
use crate::files::{portable, read_limited};
use crate::names::{Names, named_tables};
use crate::problem::{Origin, Problem, Problems};
use crate::spot::Spot;

/// The keys that are not settings.
pub(crate) const KEYS: [&str; 6] = [
    "hordes.import",
    "hordes.loadouts",
    "hordes.faction",
    "hordes.location",
    "hordes.loadout",
    "hordes.shelter",
];

/// Where hordes come from, and whose they are.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HordeSources {
    /// A DayZ server's file of horde settings and locations. The scenario's own keys win over it.
    import: Option<String>,
    /// A DayZ server's file of horde loadouts.
    loadouts: Option<String>,
    /// Their side or faction. With none it is `infected`, a side at war with all unless you define it.
    faction: Option<String>,
}

/// A circle in which a horde may form, or changes to the imported one of that name.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LocationPlan {
    /// What notices and the log call it.
    name: String,
    /// Its centre. With none, the site of its name.
    at: Option<Spot>,
    /// The name of its map, if not the first.
    map: Option<String>,
    /// Its radius in metres. With none, 100.
    radius: Option<f64>,
    /// The name of its members' loadout, or `*` for any but `Default`. With none, `Default`.
    loadout: Option<String>,
    /// Whether it can be chosen. With none, it can.
    enabled: Option<bool>,
}

/// A circle in which players start no horde.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ShelterPlan {
    /// Its centre.
    at: Option<Spot>,
    /// The name of its map, if not the first.
    map: Option<String>,
    /// Its radius in metres. With none, 100.
    radius: Option<f64>,
    /// The names of the players whose territory it is. With none, it is a safe zone for all.
    players: Vec<String>,
}

const USUAL_RADIUS: f64 = 100.0;

#[derive(Debug, Clone)]
pub(crate) struct HordesPlan {
    sources: Entry<HordeSources>,
    imported: HordesDefinition,
    locations: Vec<Entry<LocationPlan>>,
    shelters: Vec<Entry<ShelterPlan>>,
    pub(crate) corrections: Vec<Problem>,
}

impl HordesPlan {
    /// Takes its own keys out of `[hordes]`, and puts a server's figures in `settings`.
    pub(crate) fn read(
        root: &mut Node,
        folder: &Path,
        (maps, factions): (&Names, &Names),
        settings: &mut HordeSettings,
        problems: &mut Problems,
    ) -> Option<Self> {
        let table = root.table_mut("hordes")?;
        let sources = table.take_keys(&["import", "loadouts", "faction"]);
        let sources: Entry<HordeSources> = decode("hordes", sources, problems);
        let loadouts = read_loadouts(table, problems);
        let has_locations = table.get("location").is_some();
        let locations = named_tables(table, "location", problems).into_iter();
        let mut locations: Vec<Entry<LocationPlan>> =
            locations.map(|table| decode("location", table, problems)).collect();
        let mut shelters: Vec<Entry<ShelterPlan>> =
            crate::names::entries(table, "shelter", problems);
        if sources.import.is_none() && !has_locations && sources.is_whole {
            problems.add(&table.origin, "hordes need `import`, or a `[[hordes.location]]`");
        }

        let own: Vec<_> = loadouts.iter().map(|loadout| loadout.name.as_str()).collect();
        let server = import(&sources, folder, &own, problems)?;
        let (mut imported, corrections) = (server.definition, server.corrections);
        *settings = server.settings;
        imported.loadouts.retain(|loadout| !own.contains(&loadout.name.as_str()));
        imported.loadouts.extend(loadouts);
        if factions.require(&sources.faction, sources.at("faction"), problems) {
            imported.faction = sources.faction.clone().unwrap_or(imported.faction);
        }
        let loadouts = Names::new("loadout", imported.loadouts.iter().map(|loadout| &loadout.name));
        locations.retain(|location| {
            let loadout = location.loadout.clone().filter(|name| name != Location::ANY_LOADOUT);
            maps.require(&location.map, location.at("map"), problems)
                & loadouts.require(&loadout, location.at("loadout"), problems)
                & location.within("radius", location.radius, 1.0..=100_000.0, problems)
        });
        shelters.retain(|shelter| {
            shelter.has("shelter", "at", problems)
                & maps.require(&shelter.map, shelter.at("map"), problems)
                & shelter.within("radius", shelter.radius, 1.0..=1_000_000.0, problems)
        });
        Some(Self { sources, imported, locations, shelters, corrections })
    }

    pub(crate) fn faction(&self) -> &str {
        &self.imported.faction
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = String> {
        self.sources.import.iter().chain(&self.sources.loadouts).map(|path| portable(path))
    }

    pub(crate) fn definition(&self, atlas: &Atlas, problems: &mut Problems) -> HordesDefinition {
        let mut definition = self.imported.clone();
        for plan in &self.locations {
            let at = definition.locations.iter().position(|location| location.name == plan.name);
            let imported = at.map(|at| definition.locations.remove(at));
            let location = plan.over(imported, atlas);
            definition.locations.extend(problems.note(plan.at("at"), location));
        }
        definition.locations.retain(|location| {
            let map = Some(atlas.map(location.map).name.as_str());
            let found = atlas.locate(&Spot::Metres(location.at), map);
            let found = found.map_err(|cause| format!("location `{}`: {cause}", location.name));
            !location.enabled || problems.note(self.sources.at("import"), found).is_some()
        });
        definition
    }

    pub(crate) fn add_shelters(
        &self,
        runtime: &mut Runtime,
        atlas: &Atlas,
        problems: &mut Problems,
    ) -> Vec<PlacedCircle> {
        let circles = self.shelters.iter().filter_map(|plan| {
            let centre = atlas.locate_ashore(plan.value.at.as_ref()?, plan.map.as_deref());
            let centre = problems.note(plan.at("at"), centre)?;
            let radius = plan.radius.unwrap_or(USUAL_RADIUS);
            let circle = Circle::new(runtime.world(), centre, Some(radius));
            Some((circle.with(&[], &plan.players), plan.origin()))
        });
        CircleKind::Shelter.place(circles.collect(), runtime, problems)
    }
}

fn read_loadouts(table: &mut Node, problems: &mut Problems) -> Vec<Loadout> {
    let tables = named_tables(table, "loadout", problems).into_iter();
    let loadouts = tables.map(|table| {
        let loadout: Entry<Loadout> = decode("loadout", table, problems);
        match Catalogue::new(Vec::new(), vec![loadout.value.clone()]) {
            Ok(_) => return loadout.value,
            Err(error) if loadout.is_whole => problems.add(loadout.origin(), error),
            Err(_) => {}
        }
        // Its name stays known, so that its locations are not reported too.
        Loadout::new(&loadout.name).class("zombie", 1.0)
    });
    loadouts.collect()
}

fn import(
    sources: &HordeSources,
    folder: &Path,
    own_loadouts: &[&str],
    problems: &mut Problems,
) -> Option<ServerHordes> {
    let [config, loadouts] = [&sources.import, &sources.loadouts].map(|path| {
        let Some(path) = path.as_deref().map(|path| folder.join(portable(path))) else {
            return Some(None);
        };
        let bytes = problems.note(&Origin::whole(path.display()), read_limited(&path))?;
        Some(Some((path.display().to_string(), bytes)))
    });
    let (config, loadouts) = (config?, loadouts?);
    let [config, loadouts] = [&config, &loadouts]
        .map(|file| file.as_ref().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
    let server = ServerHordes::read_beside(config, loadouts, own_loadouts);
    server.map_err(|found| problems.absorb(found)).ok()
}

impl LocationPlan {
    fn over(&self, imported: Option<Location>, atlas: &Atlas) -> Result<Location, String> {
        let centre = match (&self.at, &imported) {
            (Some(at), _) => atlas.locate_ashore(at, self.map.as_deref())?,
            (None, Some(imported)) => imported.area().centre,
            (None, None) => (atlas.locate(&Spot::Site(self.name.clone()), None))
                .map_err(|cause| format!("a location needs `at`, as {cause}"))?,
        };
        let mut location = imported.unwrap_or(Location::new(&self.name, centre, USUAL_RADIUS));
        (location.map, location.at) = (centre.map, centre.point);
        location.radius = self.radius.unwrap_or(location.radius);
        location.loadout = self.loadout.clone().unwrap_or(location.loadout);
        location.enabled = self.enabled.unwrap_or(location.enabled);
        Ok(location)
    }
}
