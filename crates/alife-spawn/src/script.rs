//! Observers that follow a script, to try a world out with. Where each is follows from the time
//! alone, so there is nothing to save.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{MapId, ObserverId, Place, Point, Pose, Span};

use crate::{Observer, ObserverKind};

/// A player who travels a path in straight lines, there and back, for ever.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ScriptedPlayer {
    /// The name that they join under; with none, `player 1` and so on.
    pub name: Option<String>,
    /// What they observe as.
    pub kind: ObserverKind,
    /// Their side, if any.
    pub side: Option<String>,
    /// The map that the path is on.
    pub map: MapId,
    /// The path. With one point, they stand there.
    pub path: Vec<Point>,
    /// Metres a second.
    pub speed: f64,
    /// Metres above the ground.
    pub altitude: f64,
    /// Their jumps, in order of time.
    pub teleports: Vec<Teleport>,
}

/// A jump to the start of another path, which the player travels from then on.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Teleport {
    /// How much host time after the start it comes.
    pub after: Span,
    /// The map that the path is on.
    pub map: MapId,
    /// The new path.
    pub path: Vec<Point>,
}

impl Teleport {
    /// A jump to a path on the first map.
    pub fn new(after: Span, path: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { after, map: MapId::FIRST, path: path.into_iter().map(Into::into).collect() }
    }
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
            map: MapId::FIRST,
            path: path.into_iter().map(Into::into).collect(),
            speed,
            altitude: 0.0,
            teleports: Vec::new(),
        }
    }

    /// The observer that they are, so much host time after the start.
    pub fn observer(&self, id: ObserverId, elapsed: Span) -> Observer {
        let (since, map, path) = match self.teleports.iter().rfind(|jump| jump.after <= elapsed) {
            Some(jump) => (jump.after, jump.map, &jump.path),
            None => (Span::ZERO, self.map, &self.path),
        };
        let (point, ahead) = along(path, (elapsed - since).as_secs_f64() * self.speed);
        let heading = Point::default().heading_to(ahead);
        let pose = Pose::new(Place::new(map, point), self.altitude, heading);
        Observer { velocity: ahead * self.speed, ..Observer::new(id, self.kind, pose) }
    }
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
