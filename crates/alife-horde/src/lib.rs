#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod catalogue;
mod director;
mod error;
mod format;
mod loadout;
mod outbox;
pub mod outbreak;
mod removal;
mod scene;

pub use alife_core::settings::{SettingError, Settings};
pub use alife_core::{HostTime, Item, MapId, Outfit, Place, Point, Span, Ticket, WorldTime};
pub use catalogue::{Catalogue, Location};
pub use director::{
    Director, DirectorDurable, DirectorResume, EndReason, Goal, Horde, HordeEvent, HordeId,
    HordeRequest, HordeSettings, Member, Notice, Phase, RoamSettings, Shelter, SkipReason,
    SpawnFailure, Spot,
};
pub use error::Error;
pub use loadout::{ItemRoll, Loadout, WeightedClass};
pub use outbox::{Answer, Verdict};
pub use removal::{Removal, RemovalReason};
pub use scene::{Area, Now, Player};

/// The rules of hordes and outbreaks.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/hordes.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
