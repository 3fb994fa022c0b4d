//! What your world tells the spawner of its sets and bodies.

use alife_core::{Place, Pose};
use serde::{Deserialize, Serialize};

use crate::error::FARTHEST;
use crate::{BodyId, PoolId, SetId, SourceId};

alife_core::choice! {
    /// Who spawns first, and who gives way when a pool is full.
    pub enum Importance {
        /// Evicts nobody.
        Low = "low",
        /// Most groups.
        #[default]
        Normal = "normal",
        /// Waits for room even where others are dropped.
        High = "high",
        /// Goes before all others.
        Critical = "critical",
    }
}

alife_core::choice! {
    /// What makes a set real.
    pub enum Policy {
        /// Observers and the other activators.
        #[default]
        Proximity = "proximity",
        /// Only a claim handed in, a pin, your own activator, or a player aboard.
        Manual = "manual",
        /// It spawns at once, past the cap, and is never virtualised. Announce such a set with
        /// [`Spawner::changed`](crate::Spawner::changed).
        AlwaysReal = "always-real",
    }
}

/// A kind of set that the spawner looks for. Visit nothing for a kind that you do not know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetKind {
    /// Every set.
    Any,
    /// Sets with a vehicle in them.
    Vehicle,
    /// Anti-air that can fire.
    AntiAir,
    /// Aircraft that are in the air.
    AirborneAircraft,
    /// Sets whose [`Terms::radius`] is given.
    OwnRadius,
}

/// The terms on which a set spawns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Terms {
    /// The pool that it counts against.
    pub pool: PoolId,
    /// Whose guards apply.
    pub source: SourceId,
    /// A claim can raise this, but not lower it.
    pub importance: Importance,
    /// What makes it real.
    pub policy: Policy,
    /// Metres within which it is claimed, in place of any observer's own non-zero radius.
    pub radius: Option<f64>,
    /// Metres beyond which it is released, in place of the radius times the release factor.
    pub release_radius: Option<f64>,
    /// Whether it is retired if a player walks up to it while it is virtual.
    pub retire_when_reached: bool,
}

impl Terms {
    /// With distances that make no sense left out.
    pub(crate) fn usable(self) -> Self {
        let usable = |metres: &f64| (0.0..=FARTHEST).contains(metres);
        Self {
            radius: self.radius.filter(usable),
            release_radius: self.release_radius.filter(usable),
            ..self
        }
    }
}

/// What the spawner needs to know of a set. Call [`Spawner::changed`](crate::Spawner::changed) when
/// its bodies, counts or terms change; the rest is read afresh when it matters.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SetFacts {
    /// Where it is now.
    pub place: Place,
    /// How many groups it counts for: none for an empty vehicle.
    pub groups: u32,
    /// Its living members, the unconscious included.
    pub members: u32,
    /// Whether it is of [`SetKind::Vehicle`].
    pub vehicle: bool,
    /// Whether its leader is in the air.
    pub airborne: bool,
    /// Whether its leader is fighting or stalking.
    pub alert: bool,
    /// Whether the host holds any of its members active.
    pub active: bool,
    /// The terms on which it spawns.
    pub terms: Terms,
}

impl SetFacts {
    /// A calm set on foot, on the default terms.
    pub fn new(place: impl Into<Place>, groups: u32, members: u32) -> Self {
        Self {
            place: place.into(),
            groups,
            members,
            vehicle: false,
            airborne: false,
            alert: false,
            active: false,
            terms: Terms::default(),
        }
    }
}

/// What the spawner needs to know of a living body.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct BodyFacts {
    /// The set that it is in now.
    pub set: SetId,
    /// Where it would appear, or `None` if it cannot be placed. [`World::spot`](crate::World::spot) may overrule it.
    pub pose: Option<Pose>,
    /// Whether it is a vehicle, which settles and does not count as a member.
    pub vehicle: bool,
    /// The vehicle of the same set that it rides in, and waits for.
    pub aboard: Option<BodyId>,
    /// Whether it has never been spawned.
    pub first: bool,
    /// Whether it must never be retired or respawned fresh.
    pub essential: bool,
}

impl BodyFacts {
    /// An ordinary member on foot, who has been spawned before.
    pub fn new(set: SetId, pose: Option<Pose>) -> Self {
        Self { set, pose, vehicle: false, aboard: None, first: false, essential: false }
    }
}
