//! Asking for a route without sending anyone along it.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{GroupId, Place, Span, Waypoint};

/// A journey to plan. It waits in the queue of routes with the groups' own, and its reply is a
/// [`TripPlan`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trip {
    /// Who would make it.
    pub traveller: Traveller,
    /// Where it starts. With none, where the group is.
    pub from: Option<Place>,
    /// Its goal.
    pub to: Place,
    /// Whether a group's route goes round what its side remembers as dangerous, as that of a
    /// [cautious](crate::Order::cautious()) order does.
    #[serde(default)]
    pub cautious: bool,
}

/// Who would make a [`Trip`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Traveller {
    /// A group as it is now, with its speed, its boats and what its side remembers of the ground.
    Group(GroupId),
    /// Anyone with this way of moving and no boat.
    Mode {
        /// The way of moving, such as `foot`.
        mode: String,
        /// The speed on the best ground, in metres a second.
        speed: f64,
    },
}

impl Trip {
    /// A group's journey from where it is.
    pub fn of_group(group: GroupId, to: impl Into<Place>) -> Self {
        Self { traveller: Traveller::Group(group), from: None, to: to.into(), cautious: false }
    }

    /// The journey of anyone with this way of moving, and this speed in metres a second.
    pub fn by_mode(
        mode: impl Into<String>,
        speed: f64,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Self {
        let traveller = Traveller::Mode { mode: mode.into(), speed };
        Self { traveller, from: Some(from.into()), to: to.into(), cautious: false }
    }

    /// The same journey, round what the group's side remembers as dangerous.
    #[must_use]
    pub fn cautious(self) -> Self {
        Self { cautious: true, ..self }
    }

    /// The same journey from another place.
    #[must_use]
    pub fn starting_at(self, from: impl Into<Place>) -> Self {
        Self { from: Some(from.into()), ..self }
    }
}

/// How a [`Trip`] would go.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct TripPlan {
    /// Whether it ends at its goal. If not, the rest describes the way to as near as it gets.
    pub arrives: bool,
    /// Its length in metres, gates left out.
    pub metres: f64,
    /// How much world time it takes at the normal pace, with nothing in the way.
    pub time: Span,
    /// The end of each leg.
    pub waypoints: Vec<Waypoint>,
}
