//! Routes, and requests for them.

use alife_core::{GroupId, Place, Span};
use serde::{Deserialize, Serialize};

use super::order::Failure;

/// How the leg to a waypoint is travelled.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its field")]
pub enum Travel {
    /// By the group's own means, at this share of its best speed.
    Own { factor: f32 },
    /// Through the shallows between land and a boat, at this share of its best speed.
    Wade { factor: f32 },
    /// In a borrowed boat, at so many metres a second.
    Ferry { speed: f32 },
    /// Through a gate, in so many seconds. The group waits at the near end meanwhile.
    Gate { seconds: f32 },
}

/// The end of one leg of a route.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Waypoint {
    /// Where.
    pub place: Place,
    /// How it is reached from the one before.
    pub travel: Travel,
    /// Whether it is a goal of the order, rather than a bend on the way.
    pub(crate) stop: bool,
}

impl Waypoint {
    /// A waypoint that is reached at the group's best speed.
    pub fn new(place: impl Into<Place>) -> Self {
        Self::by(place, Travel::Own { factor: 1.0 })
    }

    /// A waypoint that is reached in a given way.
    pub fn by(place: impl Into<Place>, travel: Travel) -> Self {
        Self { place: place.into(), travel, stop: false }
    }
}

/// Where a route ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RouteEnd {
    /// At the goal, or as good as. The order completes.
    Goal,
    /// At the closest point to a goal out of reach. The order completes there, and says so.
    Closest,
    /// Short of the goal. The group holds there, and the order does not complete.
    Short,
    /// Where the order fails.
    Failed(Failure),
}

/// What the world wants of whoever plans its routes. A group has at most one route asked for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum RouteRequest {
    /// Plan a route for the group, and give it to [`World::set_route`](crate::World::set_route).
    #[non_exhaustive]
    Plan { group: GroupId, from: Place, to: Place },
    /// The route asked for earlier is no longer wanted.
    #[non_exhaustive]
    Cancel { group: GroupId },
}

impl Travel {
    pub(crate) fn gate_time(self) -> Option<Span> {
        match self {
            Self::Gate { seconds } => Some(Span::from_secs_f64(seconds.into())),
            Self::Own { .. } | Self::Wade { .. } | Self::Ferry { .. } => None,
        }
    }
}

/// How far a group has got in going round the zones that it may not enter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Detour {
    /// Where the group heads before it tries for its goal again.
    pub(crate) via: Option<Place>,
    /// How many points beside a zone it has been sent to.
    pub(crate) tries: u8,
}
