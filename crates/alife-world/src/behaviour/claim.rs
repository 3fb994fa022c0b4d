//! Who should be real, and on what terms.

use alloc::string::String;

use alife_spawn::{Importance, Policy};
use serde::{Deserialize, Serialize};

use crate::{Entity, Span};

/// A wish for a group or a vehicle, and all that ride together with it, to be real.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Claim {
    /// A group, a member or a vehicle.
    pub entity: Entity,
    /// A number that tells it from others on the same entity. The host and each behaviour have
    /// numbers of their own.
    #[serde(default)]
    pub key: u32,
    /// It counts as this important, or as its own importance if that is higher.
    #[serde(default)]
    pub importance: Importance,
    /// How much host time it lasts; with none, until it is released.
    #[serde(default)]
    pub lasts: Option<Span>,
    /// How much host time it waits for a slot.
    #[serde(default)]
    pub patience: Option<Span>,
    /// How many members are wanted, from the first; with none, all.
    #[serde(default)]
    pub members: Option<u32>,
    /// It is dropped if no observer is within so many metres when its turn comes.
    #[serde(default)]
    pub observer_range: Option<f64>,
}

impl Claim {
    /// A claim on the whole of it, at its own importance, until it is released.
    pub fn new(entity: impl Into<Entity>, key: u32) -> Self {
        let (entity, importance) = (entity.into(), Importance::Low);
        Self {
            entity,
            key,
            importance,
            lasts: None,
            patience: None,
            members: None,
            observer_range: None,
        }
    }
}

/// The terms on which a group or a vehicle spawns.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpawnTerms {
    /// The pool that it counts against, if not the main one.
    pub pool: Option<String>,
    /// The source whose guards apply, if not those of the settings.
    pub source: Option<String>,
    /// Who spawns first, and who gives way.
    pub importance: Importance,
    /// What makes it real.
    pub policy: Policy,
    /// The metres within which an observer claims it, if not the observer's own radius.
    pub radius: Option<f64>,
    /// The metres beyond which it is released, if not the radius times the release factor.
    pub release_radius: Option<f64>,
    /// Whether it is retired if a player walks up to it while it is virtual.
    pub retire_when_reached: bool,
}
