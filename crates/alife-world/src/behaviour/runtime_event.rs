//! What happens around the world's own state: spawns, fights, and what behaviours announce.

use alloc::string::String;
use alloc::vec::Vec;

use alife_spawn::{DropReason, Hindrance, Incarnation};
use serde::{Deserialize, Serialize};

use super::{Body, FightLosses, Message};
use crate::{Entity, GroupId, Place, PlayerId, SideId, Sides, VehicleId};

alife_core::id! {
    /// One virtual fight.
    FightId
}

/// Declares each event as a variant, and a function that makes it.
macro_rules! runtime_events {
    ($($(#[$doc:meta])+ $variant:ident: fn $name:ident($($field:ident: $type:ty),*);)+) => {
        /// Something that a behaviour can see happen, and that the world's own events do not tell.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's line explains its fields")]
        pub enum RuntimeEvent {
            $($(#[$doc])+ #[non_exhaustive] $variant { $($field: $type),* },)+
        }

        impl RuntimeEvent {$(
            $(#[$doc])+
            pub fn $name($($field: $type),*) -> Self {
                Self::$variant { $($field),* }
            }
        )+}
    };
}

runtime_events! {
    /// The host confirmed a spawn. `first` marks the body's first ever.
    Spawned: fn spawned(body: Body, group: Option<GroupId>, at: Place, incarnation: Incarnation, first: bool);
    /// The host confirmed the removal of a body.
    Despawned: fn despawned(body: Body, group: Option<GroupId>, at: Place);
    /// An attempt to spawn a body came to nothing. It will be made again.
    SpawnFailed: fn spawn_failed(body: Body, hindrance: Hindrance);
    /// A claim ended without being released. `owner` is the behaviour that made it, or none for the
    /// host, and `entity` is the first of those that spawn together with the one claimed.
    ClaimDropped: fn claim_dropped(entity: Entity, owner: Option<String>, key: u32, reason: DropReason);
    /// Two virtual groups began to fight. Others may join them.
    FightStarted: fn fight_started(fight: FightId, groups: [GroupId; 2], at: Place);
    /// A virtual fight is over, passed to the host, or became part of another. `groups` is all who
    /// took part, and `holders` the sides that were left on the field. `winner` is the first of
    /// those that beat an enemy group. `losses` has each side that took part, and is empty for a fight
    /// that became part of another, which counts them.
    FightEnded: fn fight_ended(fight: FightId, groups: Vec<GroupId>, at: Place, holders: Sides, winner: Option<SideId>, losses: Vec<FightLosses>);
    /// A skip has run all the time that it owed.
    SkipEnded: fn skip_ended();
    /// The host said that a player died, aboard a vehicle or not. `by_group` is the killer's group.
    PlayerDied: fn player_died(player: PlayerId, at: Option<Place>, aboard: Option<VehicleId>, by: Option<Entity>, by_group: Option<GroupId>);
    /// The host said that a dead player lives again.
    PlayerRespawned: fn player_respawned(player: PlayerId);
    /// The behaviour that is named `from` emitted an event of its own.
    Behaviour: fn behaviour(from: String, event: Message);
}
