#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod audit;
mod error;
mod host;
mod log;
mod player;
mod sandbox;

pub use audit::{Auditor, Breach, Violation};
pub use error::Error;
pub use host::Faults;
pub use log::{Happening, LogEntry};
pub use player::{ScriptedPlayer, Teleport};
pub use sandbox::Sandbox;
