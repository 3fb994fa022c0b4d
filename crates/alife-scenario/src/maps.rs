//! `[terrain]` and `[[map]]`: what each map is made from.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use alife_core::settings::{Setting, Settings};
use alife_core::{Chance, Point};
use alife_navigation::Map;
use alife_terrain::import::{self, ImportSettings};
use alife_terrain::{Error as TerrainError, GeneratorSettings, Terrain};
use serde::{Deserialize, Serialize};

use crate::document::{Node, Value, decode, read_settings};
use crate::files::portable;
use crate::map_settings::{MOST_MAPS, MapSettings, warn_of_dead_keys};
use crate::names::{Names, named_tables};
use crate::problem::{Origin, Problems};
use crate::{Preset, flat_sea};

/// The keys of a map with no terrain.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Layout {
    /// Makes the map open ground, so many metres east and north, which all cross at top speed.
    open: Option<Point>,
    /// Makes the map an interior of these places.
    places: Vec<Point>,
    /// The pairs of places that are joined, numbered from 1. With none, each leads to the next.
    links: Vec<[u32; 2]>,
}

const LAYOUT_KEYS: [&str; 3] = ["open", "places", "links"];

/// What a map is made from, besides its own table.
#[derive(Clone, Copy)]
pub(crate) struct MapInputs<'a> {
    pub(crate) seed: u64,
    pub(crate) groups: u64,
    pub(crate) folder: &'a Path,
}

#[derive(Debug, Clone)]
enum Ground {
    Imported(Box<ImportSettings>),
    Generated(GeneratorSettings),
    Plain(Map),
}

#[derive(Debug, Clone)]
pub(crate) struct MapPlan {
    pub(crate) settings: MapSettings,
    pub(crate) origin: Origin,
    ground: Ground,
    /// Whether the file sets `flat_sea`, so that no warning about it is needed.
    writes_flat_sea: bool,
    /// The maps that were made, kept for the next build if the seed does not change them.
    made: Arc<OnceLock<Vec<Map>>>,
    /// What had to be assumed of its files, once they have been read.
    notes: Arc<OnceLock<Vec<String>>>,
}

/// With no `[terrain]`, no `[[map]]` and none of the game's `own`, there is one generated island.
pub(crate) fn read(
    root: &mut Node,
    own: &[(String, Map)],
    problems: &mut Problems,
) -> Vec<MapPlan> {
    let lists_sites = root.get("site").is_some_and(|sites| sites.value != Value::List(Vec::new()));
    let others = named_tables(root, "map", problems);
    let first = root
        .take("terrain")
        .or_else(|| (others.is_empty() && own.is_empty()).then(|| Node::table(&root.origin)));
    let first = first.map(|table| ("terrain", table));
    let tables = first.into_iter().chain(others.into_iter().map(|table| ("map", table)));
    let (mut plans, mut taken) = (Vec::new(), BTreeSet::new());
    for (key, table) in tables {
        let plan = MapPlan::read(key, table.clone(), problems);
        warn_of_dead_keys(&table, &plan.settings, lists_sites, problems);
        if let Some(name) = plan.names().find(|name| !taken.insert(name.clone())) {
            problems.add(&plan.origin, format!("there is already a map `{name}`"));
        }
        if taken.len() > MOST_MAPS {
            problems.add_past_limit(
                &plan.origin,
                format!("a scenario can have at most {MOST_MAPS} maps"),
            );
            break;
        }
        plans.push(plan);
    }
    let mut given = BTreeSet::new();
    for (name, map) in own {
        let mut plan = MapPlan::read("map", Node::table(&root.origin), problems);
        (plan.settings.name, plan.ground) = (name.clone(), Ground::Plain(map.clone()));
        match plans.iter_mut().find(|written| written.settings.name == *name) {
            Some(written) if given.insert(name) => written.ground = plan.ground,
            None if !taken.contains(name) && given.insert(name) => plans.push(plan),
            _ => problems.add(&root.origin, format!("there is already a map `{name}`")),
        }
    }
    plans
}

/// The names that a `map` key may have: each map's, and the name that a map's copies share.
pub(crate) fn names(plans: &[MapPlan]) -> Names {
    let of_plan =
        |plan: &MapPlan| plan.names().chain([plan.settings.name.clone()]).collect::<Vec<_>>();
    Names::new("map", plans.iter().flat_map(of_plan))
}

impl MapPlan {
    fn read(key: &str, mut table: Node, problems: &mut Problems) -> Self {
        let layout = LAYOUT_KEYS.iter().filter_map(|key| Some(((*key).into(), table.take(key)?)));
        let layout = Node { value: Value::Table(layout.collect()), origin: table.origin.clone() };
        let layout = decode::<Layout>(key, layout, problems);
        let mut settings = MapSettings::default();
        let (mut import, mut generator) = (ImportSettings::default(), GeneratorSettings::default());
        let prefix = format!("{key}.");
        read_settings(
            &table,
            &prefix,
            &mut [&mut settings, &mut import, &mut generator],
            &LAYOUT_KEYS,
            problems,
        );
        let plain = problems.note(layout.origin(), layout.map()).flatten();
        let ground = match (plain, &import.heights) {
            (Some(map), heights) => {
                if heights.is_some() {
                    problems
                        .add(table.at("heights"), "a map with `open` or `places` has no `heights`");
                }
                Ground::Plain(map)
            }
            (None, Some(_)) => Ground::Imported(Box::new(with_portable_paths(import))),
            (None, None) => {
                if import != ImportSettings::default() {
                    let cause = "these settings are for a height map, but `heights` names none";
                    problems.add(&table.origin, cause);
                }
                Ground::Generated(generator)
            }
        };
        if !matches!(ground, Ground::Generated(_)) {
            warn_of_generator_keys(&table, problems);
        }
        let (origin, writes_flat_sea) =
            (table.at("heights").clone(), table.get("flat_sea").is_some());
        Self {
            settings,
            origin,
            ground,
            writes_flat_sea,
            made: Arc::default(),
            notes: Arc::default(),
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let MapSettings { name, count, .. } = &self.settings;
        (1..=*count)
            .map(move |copy| if *count == 1 { name.clone() } else { format!("{name}-{copy}") })
    }

    /// The paths of the files that it reads, as written.
    pub(crate) fn files(&self) -> Vec<String> {
        let Ground::Imported(mut import) = self.ground.clone() else { return Vec::new() };
        paths(&mut import).flat_map(|paths| paths.lines()).map(String::from).collect()
    }

    pub(crate) fn notes(&self) -> impl Iterator<Item = &String> {
        self.notes.get().into_iter().flatten()
    }

    pub(crate) fn is_generated(&self) -> bool {
        matches!(self.ground, Ground::Generated(_))
    }

    /// How many of its copies differ.
    pub(crate) fn distinct_copies(&self) -> usize {
        if self.is_generated() { self.settings.count as usize } else { 1 }
    }

    /// Makes one map for each of its names. It takes them from `baked` if that has them.
    pub(crate) fn make(
        &self,
        setup: MapInputs,
        baked: impl FnOnce() -> Option<Vec<Map>>,
    ) -> Result<Vec<Map>, TerrainError> {
        if let Some(made) = self.made.get() {
            return Ok(made.clone());
        }
        let distinct = baked().map_or_else(|| self.make_afresh(setup), Ok)?;
        let maps: Vec<Map> =
            distinct.into_iter().cycle().take(self.settings.count as usize).collect();
        let follows_seed = self.is_generated() && self.settings.seed.is_none();
        Ok(if follows_seed { maps } else { self.made.get_or_init(|| maps).clone() })
    }

    fn make_afresh(&self, setup: MapInputs) -> Result<Vec<Map>, TerrainError> {
        match &self.ground {
            Ground::Plain(map) => Ok(vec![map.clone()]),
            Ground::Imported(import) => {
                let imported = import::load(import, setup.folder)?;
                let flooding = flat_sea::warning(&imported).filter(|_| !self.writes_flat_sea);
                self.notes.get_or_init(|| imported.notes.into_iter().chain(flooding).collect());
                Ok(vec![Arc::new(imported.terrain).into()])
            }
            Ground::Generated(generator) => {
                let generator = self.sized(generator, setup);
                let generate = |seed| Ok(Arc::new(Terrain::generate(seed, &generator)?).into());
                self.seeds(setup).map(generate).collect()
            }
        }
    }

    /// The settings and seeds that its terrain is made from, as text to be hashed. A map with no
    /// terrain has none.
    pub(crate) fn recipe(&self, setup: MapInputs) -> Option<String> {
        let (settings, seeds) = match &self.ground {
            Ground::Plain(_) => return None,
            Ground::Imported(import) => (import.describe(), Vec::new()),
            Ground::Generated(generator) => {
                (self.sized(generator, setup).describe(), self.seeds(setup).collect())
            }
        };
        let lines = settings.iter().map(|Setting { key, value, .. }| format!("{key}={value}\n"));
        Some(lines.chain(seeds.iter().map(|seed| format!("{seed}\n"))).collect())
    }

    fn sized(&self, generator: &GeneratorSettings, setup: MapInputs) -> GeneratorSettings {
        let mut generator = generator.clone();
        if let Some(density) = self.settings.density {
            let square_km = setup.groups as f64 / f64::from(self.settings.count) / density;
            generator.size = (square_km.sqrt() * 1000.0).round().max(1000.0);
        }
        generator
    }

    fn seeds(&self, setup: MapInputs) -> impl Iterator<Item = u64> {
        self.names().map(move |name| match self.settings.seed {
            Some(own) if self.settings.count == 1 => own,
            own => Chance::new(own.unwrap_or(setup.seed)).purpose(&name).bits(),
        })
    }
}

/// Warns of the generator's keys on a map that is not generated. Those that are left over from a
/// preset get no warning, since the file did not write them.
fn warn_of_generator_keys(table: &Node, problems: &mut Problems) {
    let keys = GeneratorSettings::default().describe().into_iter().map(|setting| setting.key);
    for key in keys.chain(["seed".into(), "density".into()]) {
        if let Some(node) = table.get(&key).filter(|node| !Preset::wrote(&node.origin)) {
            problems
                .warn(&node.origin, format!("`{key}` does nothing, as this map is not generated"));
        }
    }
}

impl Layout {
    fn map(&self) -> Result<Option<Map>, String> {
        let places = u32::try_from(self.places.len()).unwrap_or(u32::MAX);
        if let Some(end) = self.links.iter().flatten().find(|end| !(1..=places).contains(*end)) {
            return Err(format!("a link names place {end}, but `places` run from 1 to {places}"));
        }
        let in_a_row = (1..places).map(|place| [place - 1, place]);
        let links = self.links.iter().map(|link| link.map(|end| end - 1));
        match (self.open, &self.places[..]) {
            (None, []) => Ok(None),
            (Some(size), []) => Ok(Some(Map::open(size.x, size.y))),
            (Some(_), _) => Err("a map is either `open` or made of `places`, not both".into()),
            (None, points) if self.links.is_empty() => {
                Ok(Some(Map::places(points.to_vec(), in_a_row)))
            }
            (None, points) => Ok(Some(Map::places(points.to_vec(), links))),
        }
    }
}

fn paths(import: &mut ImportSettings) -> impl Iterator<Item = &mut String> {
    let masks = &mut import.masks;
    [
        &mut import.heights,
        &mut import.features,
        &mut masks.woods,
        &mut masks.wet,
        &mut masks.buildings,
        &mut masks.runway,
        &mut masks.water,
        &mut masks.roads,
    ]
    .into_iter()
    .flatten()
}

fn with_portable_paths(mut import: ImportSettings) -> ImportSettings {
    paths(&mut import).for_each(|path| *path = portable(path));
    import
}
