//! Scripted players. Where each is follows from host time alone, so there is nothing to save.

use alife_runtime::{
    HostTime, MapId, Observer, ObserverId, ObserverKind, Place, PlayerId, Point, Pose, Runtime,
    Span, World,
};
use serde::{Deserialize, Serialize};

use crate::Error;

const FASTEST: f64 = 10_000.0;

/// A player who travels a path in straight lines, there and back, for ever.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ScriptedPlayer {
    /// The name that they join under; with none, `player 1` and so on.
    pub name: Option<String>,
    /// What they observe as.
    pub kind: ObserverKind,
    /// Their side, if any.
    pub side: Option<String>,
    /// The map that the path is on; with none, the first.
    pub map: Option<String>,
    /// The path. With one point, they stand there.
    pub path: Vec<Point>,
    /// Metres a second, from 0 to 10,000.
    pub speed: f64,
    /// Metres above the ground.
    pub altitude: f64,
    /// Their jumps, in order of time.
    pub teleports: Vec<Teleport>,
}

/// A jump to the start of another path, which the player travels from then on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Teleport {
    /// The host time of the jump.
    pub at: Span,
    /// The map that the path is on; with none, the first.
    #[serde(default)]
    pub map: Option<String>,
    /// The new path.
    pub path: Vec<Point>,
}

impl Teleport {
    /// A jump to a path on the first map.
    pub fn new(at: Span, path: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { at, map: None, path: path.into_iter().map(Into::into).collect() }
    }
}

impl Default for ScriptedPlayer {
    fn default() -> Self {
        Self::new(ObserverKind::Foot, Vec::<Point>::new(), 1.4)
    }
}

fn map_of(world: &World, name: Option<&str>) -> Result<MapId, alife_runtime::world::Error> {
    name.map_or(Ok(MapId::FIRST), |name| world.map_named(name))
}

/// The point so many metres along a path that is travelled there and back, and the way ahead.
fn along(path: &[Point], metres: f64) -> (Point, Point) {
    let there = path.windows(2).map(|leg| (leg[0], leg[1]));
    let legs = there.clone().chain(there.rev().map(|(from, to)| (to, from)));
    let mut left = metres % legs.clone().map(|(from, to)| from.distance(to)).sum::<f64>();
    for (from, to) in legs {
        let length = from.distance(to);
        if left < length {
            return (from.lerp(to, left / length), (to - from) * (1.0 / length));
        }
        left -= length;
    }
    (path.first().copied().unwrap_or_default(), Point::default())
}

impl ScriptedPlayer {
    /// A player of no side, on the ground of the first map.
    pub fn new(
        kind: ObserverKind,
        path: impl IntoIterator<Item = impl Into<Point>>,
        speed: f64,
    ) -> Self {
        Self {
            name: None,
            kind,
            side: None,
            map: None,
            path: path.into_iter().map(Into::into).collect(),
            speed,
            altitude: 0.0,
            teleports: Vec::new(),
        }
    }

    /// Says what is wrong with the script in this world, if anything.
    pub fn check(&self, world: &World) -> Result<(), String> {
        if !(0.0..=FASTEST).contains(&self.speed) {
            return Err(format!("speed {} must be from 0 to {FASTEST} m/s", self.speed));
        }
        if !self.teleports.is_sorted_by(|one, next| one.at < next.at) {
            return Err("teleports must be in order of time, and no two at once".into());
        }
        let jumps = self.teleports.iter().map(|jump| (&jump.map, &jump.path));
        for (map, path) in jumps.chain([(&self.map, &self.path)]) {
            if path.is_empty() {
                return Err("a path needs at least one point".into());
            }
            let on_map = map_of(world, map.as_deref()).and_then(|map| {
                let pose = |point: &Point| Pose::new(Place::new(map, *point), self.altitude, 0.0);
                path.iter().try_for_each(|point| world.check_pose(pose(point)))
            });
            on_map.map_err(|error| error.to_string())?;
        }
        let side = self.side.iter().try_for_each(|side| world.side_named(side).map(drop));
        side.map_err(|error| error.to_string())
    }

    fn observer(&self, id: ObserverId, world: &World, now: Span) -> Result<Observer, Error> {
        let (since, map, path) = match self.teleports.iter().rfind(|jump| jump.at <= now) {
            Some(jump) => (jump.at, &jump.map, &jump.path),
            None => (Span::ZERO, &self.map, &self.path),
        };
        let (point, ahead) = along(path, (now - since).as_secs_f64() * self.speed);
        let place = Place::new(map_of(world, map.as_deref())?, point);
        let pose = Pose::new(place, self.altitude, Point::default().heading_to(ahead));
        let mut observer = Observer::new(id, self.kind, pose);
        observer.velocity = ahead * self.speed;
        Ok(observer)
    }
}

/// The scripts, each with the name that it joins under. Observers are numbered from 1.
#[derive(Debug, Clone)]
pub(crate) struct Cast(Vec<(String, ScriptedPlayer)>);

impl Cast {
    pub(crate) fn new(world: &World, players: Vec<ScriptedPlayer>) -> Result<Self, Error> {
        let mut cast: Vec<(String, ScriptedPlayer)> = Vec::new();
        for (number, player) in (1..).zip(players) {
            player.check(world).map_err(|cause| Error::Player { number, cause })?;
            cast.push((player.name.clone().unwrap_or_else(|| format!("player {number}")), player));
        }
        Ok(Self(cast))
    }

    pub(crate) fn plays(&self, observer: ObserverId) -> bool {
        observer.get() <= self.0.len() as u64
    }

    /// Joins whoever is not in the game, puts everyone where they now are, and tells of those who
    /// have jumped there in the last `elapsed`.
    pub(crate) fn place(
        &self,
        runtime: &mut Runtime,
        elapsed: Span,
        mut jumped: impl FnMut(ObserverId),
    ) -> Result<(), Error> {
        let now = runtime.host_time() - HostTime::ZERO;
        for (id, (name, script)) in (1..).map_while(ObserverId::new).zip(&self.0) {
            let mut observer = script.observer(id, runtime.world(), now)?;
            observer.player = Some(join(runtime, name, script)?);
            runtime.observe(observer)?;
            if script.teleports.iter().any(|jump| jump.at <= now && now - jump.at < elapsed) {
                runtime.teleported(id)?;
                jumped(id);
            }
        }
        Ok(())
    }
}

fn join(runtime: &mut Runtime, name: &str, script: &ScriptedPlayer) -> Result<PlayerId, Error> {
    if let Some(player) = runtime.world().player_named(name).filter(|player| player.is_online()) {
        return Ok(player.id());
    }
    let player = runtime.edit().join_player(name)?;
    if let Some(side) = &script.side {
        runtime.edit().set_player_side(player, side)?;
    }
    Ok(player)
}
