//! Sites' people, and groups' routines.

use std::collections::BTreeMap;

use alife_people::{People, Routine};
use alife_runtime::Runtime;
use alife_runtime::world::{Group, Site};

use super::answer;

answer! {
    /// The people of a site.
    Inhabitants {
        /// How many are at home.
        population: u32,
        /// How many more have been drawn out for observers, and will return.
        drawn: u32,
        /// What they think of each side, by its name, from −1 to 1.
        attitudes: BTreeMap<String, f64>,
    }
}

impl Inhabitants {
    pub(super) fn of(runtime: &Runtime, site: Site<'_>) -> Self {
        let world = runtime.world();
        let attitudes =
            world.sides().map(|side| (world.side_name(side).into(), site.attitude(side)));
        Self {
            population: site.population(),
            drawn: runtime.behaviour::<People>().map_or(0, |it| it.drawn_from(world, site.id())),
            attitudes: attitudes.collect(),
        }
    }
}

pub(super) fn routine(runtime: &Runtime, group: Group<'_>) -> Option<Routine> {
    runtime.behaviour::<People>()?.routine(runtime.world(), group.id())
}
