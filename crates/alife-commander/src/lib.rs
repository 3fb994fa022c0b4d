#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod commander;
mod commanders;
mod explain;
mod fading;
mod memory;
mod messages;
mod news;
mod plan;
mod record;
mod settings;
mod turn;

pub use commander::Commander;
pub use commanders::Commanders;
pub use messages::{AssignGroups, Objective, SetObjective};
pub use news::{
    MissionEnded, MissionKind, MissionOffered, OperationEnded, OperationKind, OperationOutcome,
    OperationStarted, Phase, PhaseBegan,
};
pub use plan::{Decision, MissionInfo, OperationInfo, Plan, SiteAssessment};
pub use settings::{Area, CommanderSettings, Style};

/// How a commander decides, and how to steer one.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/commander.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
