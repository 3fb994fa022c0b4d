//! Answers about what the world is made from.

use std::collections::BTreeMap;

use alife_runtime::world::{SideId, Sides};
use alife_runtime::{MapId, Runtime, World};

use super::answer;

answer! {
    /// A map.
    MapInfo {
        /// Its number.
        id: MapId,
        /// Its name.
        name: String,
        /// Its extent from west to east, in metres.
        width: f64,
        /// Its extent from south to north.
        height: f64,
    }
}

pub(super) fn maps(world: &World) -> Vec<MapInfo> {
    let maps = (0..).map_while(MapId::from_index).zip(world.maps());
    maps.map(|(id, map)| MapInfo {
        id,
        name: map.name.clone(),
        width: map.size[0],
        height: map.size[1],
    })
    .collect()
}

answer! {
    /// A side.
    SideInfo {
        /// Its name.
        name: SideId,
        /// How many groups it has.
        groups: u64,
        /// How many members are alive.
        members: u64,
        /// The sides that it regards as hostile.
        enemies: Sides,
        /// Those that it regards as friendly.
        friends: Sides,
        /// How it regards each side, from −1 to 1.
        relations: BTreeMap<String, f64>,
    }
}

impl SideInfo {
    pub(super) fn of(world: &World, side: SideId) -> Self {
        let relation = |other| (world.side_name(other).to_owned(), world.relation(side, other));
        Self {
            name: side,
            groups: world.census(side).groups,
            members: world.census(side).members,
            enemies: world.enemies_of(side),
            friends: world.friends_of(side),
            relations: world.sides().map(relation).collect(),
        }
    }
}

answer! {
    /// A setting.
    SettingInfo {
        /// Its dotted key.
        key: String,
        /// Its value, as `set` takes it.
        value: String,
        /// What it does.
        description: String,
        /// Its unit; for a duration, its clock.
        unit: Option<String>,
        /// Its least value; for a duration, in seconds.
        least: Option<f64>,
        /// Its greatest.
        greatest: Option<f64>,
        /// Whether it can be changed on a running world.
        is_live: bool,
    }
}

pub(super) fn settings(runtime: &Runtime, prefix: &str) -> Vec<SettingInfo> {
    let wanted = runtime.describe_settings().into_iter().filter(|it| it.key.starts_with(prefix));
    let described = wanted.map(|setting| SettingInfo {
        key: setting.key,
        value: setting.value,
        description: setting.description,
        unit: setting.unit.map(String::from),
        least: setting.range.map(|(least, _)| least),
        greatest: setting.range.map(|(_, greatest)| greatest),
        is_live: setting.live,
    });
    described.collect()
}
