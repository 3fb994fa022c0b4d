//! `[[player]]`: the paths that a stand-in host's players follow.

use alife_core::{Chance, MapId, Place, Point, Span};
use alife_spawn::{ObserverKind, ScriptedPlayer, Teleport};
use serde::{Deserialize, Serialize};

use crate::atlas::{Atlas, NamedMap};
use crate::document::{Entry, Node};
use crate::names::{Names, entries};
use crate::problem::Problems;
use crate::spot::Spot;

const MOST_PLAYERS: u32 = 1000;
/// How many places a player with no path goes between.
const STOPS: usize = 4;

/// A jump to the start of another path.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TeleportPlan {
    /// When, in host time from the start.
    after: Option<Span>,
    /// The positions that they travel between from then on. With one, they stand there.
    path: Vec<Spot>,
    /// The name of the map, if not the one that they were on.
    map: Option<String>,
}

/// A player of the stand-in host. A game brings its own, and ignores these.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlayerPlan {
    /// How they travel, which decides their spawn radius.
    kind: ObserverKind,
    /// Their side.
    side: Option<String>,
    /// How many such players there are.
    count: u32,
    /// The positions that they travel between, there and back. With none, four neighbouring sites.
    path: Vec<Spot>,
    /// The name of their map, if not the first.
    map: Option<String>,
    /// In metres a second. With none, a usual one for their kind.
    speed: Option<f64>,
    /// In metres above the ground. With none, a usual one for their kind.
    altitude: Option<f64>,
    /// Their jumps to other paths.
    teleport: Vec<TeleportPlan>,
}

impl Default for PlayerPlan {
    fn default() -> Self {
        Self {
            kind: ObserverKind::Foot,
            side: None,
            count: 1,
            path: Vec::new(),
            map: None,
            speed: None,
            altitude: None,
            teleport: Vec::new(),
        }
    }
}

pub(crate) fn read(
    root: &mut Node,
    maps: &Names,
    sides: &Names,
    problems: &mut Problems,
) -> Vec<Entry<PlayerPlan>> {
    let mut players: Vec<Entry<PlayerPlan>> = entries(root, "player", problems);
    let mut total = 0u32;
    players.retain(|player| {
        total = total.saturating_add(player.count);
        if total > MOST_PLAYERS {
            problems.add_past_limit(
                player.at("count"),
                format!("there can be at most {MOST_PLAYERS} players"),
            );
        }
        (total <= MOST_PLAYERS)
            & maps.require(&player.map, player.at("map"), problems)
            & sides.require(&player.side, player.at("side"), problems)
            & player.within("speed", player.speed, 0.0..=2000.0, problems)
            & player.within("altitude", player.altitude, 0.0..=100_000.0, problems)
            & teleports_are_sound(player, maps, problems)
    });
    players
}

fn teleports_are_sound(player: &Entry<PlayerPlan>, maps: &Names, problems: &mut Problems) -> bool {
    let (mut last, mut are_sound) = (None, true);
    for (index, teleport) in player.teleport.iter().enumerate() {
        let at = player.node.at_entry("teleport", index);
        let fault = match teleport.after {
            None => Some("a teleport needs `after`, such as \"20m\""),
            _ if teleport.path.is_empty() => {
                Some("a teleport needs a `path` of one or more positions")
            }
            after if after <= last => Some("a teleport must be later than the one before it"),
            _ => None,
        };
        fault.into_iter().for_each(|cause| problems.add(at, cause));
        are_sound &= fault.is_none() & maps.require(&teleport.map, at, problems);
        last = teleport.after;
    }
    are_sound
}

pub(crate) fn script(
    plans: &[Entry<PlayerPlan>],
    atlas: &Atlas,
    chance: Chance,
    problems: &mut Problems,
) -> Vec<ScriptedPlayer> {
    let mut players = Vec::new();
    for plan in plans {
        let path = on_one_map(atlas, &plan.path, plan.map.as_deref());
        let Some(path) = problems.note(plan.at("path"), path) else { continue };
        let (speed, altitude) = usual_speed_and_altitude(plan.kind);
        for _ in 0..plan.count {
            let number = players.len() as u64 + 1;
            let mut chance = chance.subject(number);
            let path = match chance.pick(&atlas.maps_called(plan.map.as_deref())) {
                Some(map) if path.is_empty() => tour(atlas, map, &mut chance),
                _ => path.clone(),
            };
            let map = path.first().map_or(MapId::FIRST, |place| place.map);
            let points = path.iter().map(|place| place.point);
            let mut player = ScriptedPlayer::new(plan.kind, points, plan.speed.unwrap_or(speed));
            (player.name, player.side) = (Some(format!("player {number}")), plan.side.clone());
            (player.map, player.altitude) = (map, plan.altitude.unwrap_or(altitude));
            player.teleports = teleports(plan, map, atlas, problems);
            players.push(player);
        }
    }
    players
}

fn on_one_map(atlas: &Atlas, path: &[Spot], map: Option<&str>) -> Result<Vec<Place>, String> {
    let path = atlas.locate_path(path, map)?;
    match path.iter().all(|place| place.map == path[0].map) {
        true => Ok(path),
        false => Err("a player's path must stay on one map; a `teleport` leads to another".into()),
    }
}

fn teleports(
    player: &Entry<PlayerPlan>,
    mut map: MapId,
    atlas: &Atlas,
    problems: &mut Problems,
) -> Vec<Teleport> {
    let locate = |(index, plan): (usize, &TeleportPlan)| {
        let name = plan.map.as_ref().unwrap_or(&atlas.map(map).name);
        let path = on_one_map(atlas, &plan.path, Some(name));
        let path = problems.note(player.node.at_entry("teleport", index), path)?;
        map = path.first()?.map;
        let mut jump = Teleport::new(plan.after?, path.iter().map(|at| at.point));
        jump.map = map;
        Some(jump)
    };
    player.teleport.iter().enumerate().filter_map(locate).collect()
}

fn usual_speed_and_altitude(kind: ObserverKind) -> (f64, f64) {
    match kind {
        ObserverKind::Vehicle | ObserverKind::Boat => (12.0, 0.0),
        ObserverKind::Helicopter => (50.0, 150.0),
        ObserverKind::Plane => (180.0, 1000.0),
        ObserverKind::Drone => (30.0, 300.0),
        ObserverKind::Foot
        | ObserverKind::Controlled
        | ObserverKind::Camera
        | ObserverKind::Beacon => (2.0, 0.0),
        _ => (2.0, 0.0),
    }
}

/// A path from a random site to its nearest neighbour, and so on. On a map with too few sites, other
/// dry ground makes up the number.
fn tour(atlas: &Atlas, map: &NamedMap, chance: &mut Chance) -> Vec<Place> {
    let mut stops: Vec<Place> =
        atlas.sites.values().copied().filter(|at| at.map == map.id).collect();
    let size = map.map.size();
    while stops.len() < STOPS {
        stops.push(map.ashore(Point::new(chance.range(0.0, size.x), chance.range(0.0, size.y))));
    }
    let first = chance.below(stops.len() as u64) as usize;
    stops.swap(0, first);
    for next in 1..STOPS {
        let last = stops[next - 1];
        stops[next..].sort_by(|a, b| a.distance(last).total_cmp(&b.distance(last)));
    }
    stops.truncate(STOPS);
    stops
}
