#![doc = include_str!("../README.md")]
#![no_std]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;

mod blocks;
mod buckets;
mod bulk;
mod error;
mod grid;
mod handles;
mod kernel;
mod layout;
mod occupancy;
mod paged;
mod prefetch_queue;
mod query;
mod shape;
mod tiles;

pub use error::Error;
/// The vectors that points convert from and to.
pub use glam;
pub use grid::Grid;
pub use handles::Handle;
pub use kernel::Kernel;
pub use query::Neighbour;
