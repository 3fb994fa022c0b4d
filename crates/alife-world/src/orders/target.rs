//! What guns and aircraft are told to hit.

use core::fmt;

use alife_core::{GroupId, Place, Point};
use serde::{Deserialize, Serialize};

use crate::entity::Entity;

/// What to shell or strike. A place, a point or an entity converts to it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// A place, whoever is there.
    Place(Place),
    /// An enemy, wherever the side believes it to be at each shot.
    Contact(Entity),
}

impl From<Place> for Target {
    fn from(place: Place) -> Self {
        Self::Place(place)
    }
}

impl From<Point> for Target {
    fn from(point: Point) -> Self {
        Self::Place(point.into())
    }
}

impl From<[f64; 2]> for Target {
    fn from(point: [f64; 2]) -> Self {
        Self::Place(point.into())
    }
}

impl From<Entity> for Target {
    fn from(entity: Entity) -> Self {
        Self::Contact(entity)
    }
}

impl From<GroupId> for Target {
    fn from(group: GroupId) -> Self {
        Self::Contact(group.into())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(place) => place.fmt(f),
            Self::Contact(entity) => write!(f, "the contact on {entity}"),
        }
    }
}
