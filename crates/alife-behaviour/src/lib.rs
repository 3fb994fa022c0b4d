#![doc = include_str!("../README.md")]
#![no_std]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;

mod admission;
mod bookkeeping;
mod domain;
mod errand;
mod input;
mod memory;
mod output;
mod record;
mod restart;
mod role;
mod rules;
mod settings;
mod stock;
mod trigger;
pub mod victory;

pub use alife_core::Chance;
pub use alife_core::settings::{Setting, SettingError};
pub use alife_react::{
    CauseCounters, ClassCounters, ConsequenceCounters, Counters, Step, StepKind, Totals, Trace,
    Verdict,
};
/// The world that the behaviour runs on.
pub use alife_world as world;
pub use alife_world::{Behaviour, Loading};
pub use errand::Errand;
pub use role::Role;
pub use stock::Stock;

/// The rules of roles and reactions.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/reactions.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
