//! What is kept of one herd.

use alloc::format;
use alloc::string::String;

use alife_world::{GroupId, Place, WorldTime};
use serde::{Deserialize, Serialize};

/// Below this condition a herd has no young, and its animals starve.
pub(crate) const STARVING: f64 = 0.3;
/// At this condition its births make up for its deaths of old age.
pub(crate) const STEADY: f64 = 0.5;
/// A group holds no more members than this.
pub(crate) const LARGEST_GROUP: usize = 10_000;

// Saves keep these by position, so new ones go last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    /// It has not yet been looked at.
    New,
    /// It has a role, or somebody else's orders or lease.
    Away,
    Sleeping,
    Grazing,
    Drinking,
    /// It has eaten enough, and lies at its den.
    Resting,
    Searching,
    Hunting(GroupId),
    Scavenging,
    Feeding,
    Fleeing,
    Joining(GroupId),
}

impl Activity {
    /// Whether the herd grows hungry, breeds and ages meanwhile.
    pub(crate) fn is_waking_life(self) -> bool {
        !matches!(self, Self::New | Self::Away | Self::Sleeping)
    }

    /// Whether the herd has something to do as soon as its order ends.
    pub(crate) fn ends_on_arrival(self) -> bool {
        matches!(self, Self::Hunting(_) | Self::Scavenging | Self::Joining(_))
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Herd {
    pub(crate) species: u8,
    pub(crate) size: u32,
    /// The middle of its range. It is on the map that the herd was last known to be on.
    pub(crate) home: Place,
    pub(crate) activity: Activity,
    /// When it is next looked at.
    pub(crate) due: WorldTime,
    /// The time up to which its hunger, births and deaths have been counted.
    pub(crate) counted: WorldTime,
    pub(crate) thirsty_at: WorldTime,
    /// The share of what it wants to eat that it has lately had.
    pub(crate) condition: f64,
    /// The rations of meat that it has eaten and not yet used.
    pub(crate) belly: f64,
    /// The births and the deaths that are due. Fractions carry over, so small herds need no luck.
    pub(crate) births_due: f64,
    pub(crate) deaths_due: f64,
    /// How many of it are young, old or lame enough for a predator to catch.
    pub(crate) weak: f64,
}

impl Herd {
    pub(crate) fn is_sound(&self) -> bool {
        let amounts = [self.belly, self.births_due, self.deaths_due, self.weak];
        (0.0..=1.0).contains(&self.condition)
            && amounts.iter().all(|amount| (0.0..1e9).contains(amount))
            && self.size as usize <= LARGEST_GROUP
            && self.home.point.is_finite()
    }

    /// What it is doing and how well it is fed, unless it is somebody else's.
    pub(crate) fn in_words(&self) -> Option<String> {
        let doing = match self.activity {
            Activity::Away => return None,
            Activity::New => "settling in".into(),
            Activity::Sleeping => "sleeping".into(),
            Activity::Grazing => "grazing".into(),
            Activity::Drinking => "going to drink".into(),
            Activity::Resting => "resting at its den".into(),
            Activity::Searching => "searching for food".into(),
            Activity::Hunting(prey) => format!("hunting group {prey}"),
            Activity::Scavenging => "going to a carcass".into(),
            Activity::Feeding => "feeding on a carcass".into(),
            Activity::Fleeing => "fleeing".into(),
            Activity::Joining(other) => format!("joining group {other}"),
        };
        let fed = match self.condition {
            ..STARVING => "starving",
            STARVING..STEADY => "underfed",
            _ => "fed",
        };
        Some(format!("{doing}; {fed}, with a condition of {:.2}", self.condition))
    }
}
