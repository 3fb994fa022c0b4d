#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;

mod admission;
mod bus;
mod cascade;
mod counters;
mod domain;
mod error;
mod log;
mod record;
mod rules;
mod trace;

pub use admission::{ClassId, Policy, Verdict};
pub use alife_rate::{Error as RateError, Gate, Rate, Stream};
pub use bus::{Bus, Receipt};
pub use cascade::Cascade;
pub use counters::{CauseCounters, ClassCounters, ConsequenceCounters, Counters, Totals};
pub use domain::Domain;
pub use error::Error;
pub use record::BusRecord;
pub use trace::{Step, StepKind, Trace};
