//! What the behaviour is told, and what it announces.

use alloc::string::String;

use alife_world::behaviour::MessageType;
use alife_world::{GroupId, Place, SideId, SiteId};
use serde::{Deserialize, Serialize};

/// Gives another home to a group that has a timetable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SetHome {
    /// The group.
    pub group: GroupId,
    /// Its new home.
    pub at: Place,
}

impl SetHome {
    /// Moves one group's home.
    pub fn new(group: GroupId, at: impl Into<Place>) -> Self {
        Self { group, at: at.into() }
    }
}

impl MessageType for SetHome {
    const KIND: &str = "set_home";
}

/// A group set off for an entry of its timetable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RoutineChanged {
    /// The group.
    pub group: GroupId,
    /// The name of its timetable.
    pub timetable: String,
    /// What it does once it is there.
    pub doing: String,
    /// Where that is.
    pub at: Place,
}

impl MessageType for RoutineChanged {
    const KIND: &str = "routine_changed";
}

/// A site's attitude to a side has passed 0.5, which is friendly, or −0.5, which is hostile.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AttitudeChanged {
    /// The site.
    pub site: SiteId,
    /// The side.
    pub side: SideId,
    /// The attitude now, from −1 to 1.
    pub attitude: f64,
    /// Where the site is.
    pub at: Place,
}

impl MessageType for AttitudeChanged {
    const KIND: &str = "attitude_changed";
}
