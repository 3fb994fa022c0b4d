#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
// A wildcard must not hide a variant that is added to one of our enums.
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod audit;
mod error;
mod host;
mod log;
mod player;
mod recording;
mod sandbox;
#[cfg(feature = "sim")]
pub mod sim;
mod twin;

pub use alife_runtime::spawn::{ScriptedPlayer, Teleport};
pub use audit::{Auditor, Breach, Violation};
pub use error::Error;
pub use host::Faults;
pub use log::{Happening, LogEntry, Loss, SideLosses};
pub use recording::Recording;
pub use sandbox::Sandbox;
pub use twin::Twin;

/// What a save promises, and how to check that in your own game.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/saves.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
