#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;

mod axes;
mod chance;
mod edit;
mod id;
mod name_count;
mod outfit;
mod overlap;
mod place;
mod point;
#[cfg(feature = "schemars")]
mod schema;
pub mod settings;
mod shape;
mod span;
mod stance;
#[cfg(feature = "text")]
pub mod text;
mod time;

pub use axes::{Axes, AxesError, Convention};
pub use chance::Chance;
pub use edit::{Change, Edit};
/// The vectors that positions convert from and to.
pub use glam;
pub use id::{GroupId, MAX_ID, MemberId, ObserverId, PlayerId, SiteId, Ticket, VehicleId};
pub use name_count::NameCount;
pub use outfit::{Item, Outfit};
pub use place::{MapId, Place, Pose};
pub use point::Point;
pub use shape::{Bounds, Shape};
pub use span::{Span, SpanError};
pub use stance::Stance;
pub use time::{HostTime, WorldTime};

/// What the exported macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __macro {
    pub use crate::settings::declare::{Field, Visitor, deserialize, serialize};
    pub use alloc::{string::String, vec::Vec};
    pub use serde;
    #[cfg(feature = "schemars")]
    pub use {alloc::borrow::Cow, schemars};
}
