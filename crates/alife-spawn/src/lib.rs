#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;

mod activator;
mod body;
mod claim;
mod error;
mod explain;
mod facts;
mod formation;
mod guards;
mod handover;
mod id;
mod kill_box;
mod linger;
mod notice;
mod observer;
mod observer_kind;
mod others;
mod pool;
mod progress;
mod queue;
mod request;
mod room;
mod scan_results;
mod script;
mod set;
mod settings;
mod simple;
mod spawn_point;
mod spawner;
mod spot_index;
mod stock_activators;
mod tickets;
mod world;

pub use activator::{Activator, Claims, Scene};
pub use alife_core::settings::{Setting, SettingError, Settings};
pub use alife_core::{MapId, ObserverId, Place, PlayerId, Point, Pose, Span, Ticket, glam};
pub use claim::Claim;
pub use error::Error;
pub use explain::{Claimant, Explanation, Wait};
pub use facts::{BodyFacts, Importance, Policy, SetFacts, SetKind, Terms};
pub use formation::Formation;
pub use guards::{Guards, Hindrance};
pub use handover::{Exclusion, Handover, LiveGroup, Selection};
pub use id::{BodyId, Incarnation, PoolId, SetId, SourceId};
pub use kill_box::KillBox;
pub use linger::Hold;
pub use notice::{DropReason, Notice, RetireReason};
pub use observer::Observer;
pub use observer_kind::ObserverKind;
pub use others::Others;
pub use pool::{Load, Pacing, Pool, Usage};
pub use request::{Action, Answer, Request};
pub use room::{Fit, Footprint};
pub use script::{ScriptedPlayer, Teleport};
pub use set::Stage;
pub use settings::{
    AirCombatSettings, AirDefenceSettings, KillBoxSettings, LingerSettings, SettleSettings,
    SpawnSettings, TicketSettings, WhenFull,
};
pub use simple::{SimpleSet, SimpleWorld};
pub use spawn_point::{SpawnPoint, Weighted};
pub use spawner::{Counters, DurableRecord, ResumeRecord, Spawner};
pub use spot_index::SpotIndex;
pub use world::World;

/// A hash table. No result may depend on the order in which it is iterated.
type Table<K, V> = hashbrown::HashMap<K, V, foldhash::fast::FixedState>;

/// The rules of claims, caps, guards and tickets.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/lifecycle.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
