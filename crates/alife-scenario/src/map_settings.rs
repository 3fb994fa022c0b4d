//! The keys that every map has, whatever it is made from.

use alife_core::Span;

use crate::document::Node;
use crate::problem::Problems;

pub(crate) const MOST_MAPS: usize = 1000;

alife_core::settings! {
    /// What a scenario adds to the settings of imported and generated terrain.
    pub struct MapSettings {
        /// What other tables call this map.
        name: String = "main".into();
        /// The seed of a generated map. With none, it follows the scenario's.
        seed: Option<u64> = None;
        /// Sizes a generated map to hold the scenario's groups this densely, in place of `size`.
        density: Option<f64> = None, unit("groups a km²"), range(0.001, 10_000);
        /// Whether the map's towns are sites. With none, they are if the scenario lists no site.
        town_sites: Option<bool> = None;
        /// Where towns are sites and there are fewer than this, outposts make up the number.
        min_sites: u32 = 0, range(0, 200);
        /// How many people live in each town that is a site, unless a `[[site]]` is that town.
        town_population: u32 = 0, range(0, 1_000_000);
        /// How many maps to make of this one, each generated afresh, named `name-1` and so on.
        count: u32 = 1, range(1, 1000);
        /// Lays the copies out in rows of this many, with a gate between neighbours.
        per_row: Option<u32> = None, range(1, 1000);
        /// How long those gates take.
        gate_time: Span = Span::from_mins(1), unit("world time"), range(0, 604_800);
    }
}

/// Warns of the keys of a map that do nothing. `lists_sites` is whether the scenario has any `[[site]]`.
pub(crate) fn warn_of_dead_keys(
    table: &Node,
    settings: &MapSettings,
    lists_sites: bool,
    problems: &mut Problems,
) {
    let has_town_sites = settings.town_sites.unwrap_or(!lists_sites);
    let dead = [
        ("min_sites", settings.min_sites > 0 && !has_town_sites, "`town_sites = true`"),
        ("town_population", settings.town_population > 0 && !has_town_sites, "`town_sites = true`"),
        ("per_row", settings.count == 1, "a `count` above 1"),
        ("gate_time", settings.per_row.is_none(), "`per_row`"),
    ];
    for (key, is_dead, needed) in dead {
        if let Some(origin) = table.written_at(key).filter(|_| is_dead) {
            problems.warn(origin, format!("`{key}` does nothing without {needed}"));
        }
    }
    if let Some(origin) = table.written_at("size").filter(|_| settings.density.is_some()) {
        problems.warn(origin, "`size` does nothing, as `density` sizes this map");
    }
}
