#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

mod commands;
pub mod description;
mod error;
mod events;
mod positions;
mod protocol;
pub mod questions;
mod read;
mod replay;
pub mod script;
mod subscription;
pub mod suggest;
pub mod triggers;
mod write;

pub use commands::{HandedOver, ProtocolCommand, Reply};
pub use description::Description;
pub use error::Error;
pub use events::BehaviourEvent;
pub use protocol::Protocol;
pub use serde_json::{Value, json};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/protocol.md")]
struct ProtocolPage;

/// How each value is written, with every command, question and event.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/protocol.md")]
#[doc = include_str!("../manual/protocol-reference.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
