//! What the spawner tells the owner of the world.

use alloc::string::String;

use alife_core::{Place, Pose};
use serde::{Deserialize, Serialize};

use crate::{BodyId, Hindrance, Incarnation, SetId, Terms};

/// Something that the owner of the world must know. Notices are kept until they are polled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Notice {
    /// The host now owns the set: stop moving and damaging it.
    #[non_exhaustive]
    Taken {
        /// The set.
        set: SetId,
    },
    /// The host has nothing of the set any more, which carries on as data unless it is gone. When
    /// bodies move between sets, the new set is taken before the old one is released.
    #[non_exhaustive]
    Released {
        /// The set.
        set: SetId,
    },
    /// The host confirmed a spawn.
    #[non_exhaustive]
    Spawned {
        /// The set.
        set: SetId,
        /// The body.
        body: BodyId,
        /// The name of this appearance.
        incarnation: Incarnation,
        /// Where, after any correction by the host.
        pose: Pose,
        /// Metres to the nearest observer when the spawn was requested, if any could reach it.
        nearest_observer: Option<f64>,
        /// Whether it had never been spawned.
        first: bool,
    },
    /// The host confirmed the removal of a body that was spawned or handed over.
    #[non_exhaustive]
    Despawned {
        /// The set.
        set: SetId,
        /// The body, which you may have removed from the world since.
        body: BodyId,
        /// The appearance that ended.
        incarnation: Incarnation,
    },
    /// An attempt to spawn a body came to nothing. It will be made again.
    #[non_exhaustive]
    Failed {
        /// The set.
        set: SetId,
        /// The body.
        body: BodyId,
        /// Why.
        hindrance: Hindrance,
    },
    /// A set is being despawned to make room.
    #[non_exhaustive]
    Evicted {
        /// The set that gives way.
        set: SetId,
        /// The set that needs the room.
        by: SetId,
    },
    /// A [`Claim`](crate::Claim) ended without being released.
    #[non_exhaustive]
    ClaimDropped {
        /// The set.
        set: SetId,
        /// The claim's key.
        key: u64,
        /// Why.
        reason: DropReason,
    },
    /// Remove this from the world for good, and call [`Spawner::changed`](crate::Spawner::changed).
    #[non_exhaustive]
    Retire {
        /// The set.
        set: SetId,
        /// One vehicle of it, or `None` for the whole set.
        body: Option<BodyId>,
        /// Why.
        reason: RetireReason,
    },
    /// Add a group to the world for a spawn point, which is now spent.
    #[non_exhaustive]
    Create {
        /// The spawn point's key.
        point: u64,
        /// The group that it picked.
        template: String,
        /// Where.
        place: Place,
        /// The terms to give the new set.
        terms: Terms,
    },
}

/// Why a [`Claim`](crate::Claim) ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum DropReason {
    /// It ran out while the host owned the set.
    Expired,
    /// It, or its patience, ran out before the host was given the set.
    NoSlotInTime,
    /// The pool was full, and such claims do not wait.
    NoRoom,
    /// No observer was within its range when its turn came.
    NobodyNear,
    /// The set is gone.
    Gone,
    /// The set was dismissed.
    Dismissed,
}

/// Why something must be retired.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RetireReason {
    /// A player walked up to the spot where the set should have been.
    Reached,
    /// The vehicle settled badly and was frozen.
    SettledBadly,
}
