#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]
#![warn(clippy::wildcard_enum_match_arm)]

mod amount;
mod bucket;
mod cooldowns;
mod error;
mod gate;
mod hysteresis;
mod rate;
mod split;

pub use amount::{Share, Tokens};
pub use bucket::Bucket;
pub use cooldowns::{Cooldowns, Refusal};
pub use error::Error;
pub use gate::{Gate, Stream};
pub use hysteresis::Hysteresis;
pub use rate::Rate;
pub use split::{Grant, SplitBuckets};
