#![doc = include_str!("../README.md")]
#![no_std]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;

mod cell;
mod error;
mod grid;
mod hierarchy;
mod limits;
#[cfg(feature = "movingai")]
pub mod movingai;
mod search;
mod shared;
mod smooth;
mod threads;
pub mod water;

pub use cell::{Cell, Patch};
pub use error::Error;
/// The vectors that cells and points convert from and to.
pub use glam;
pub use grid::{BLOCKED, CostGrid};
pub use hierarchy::{Hierarchy, Quality, Region, Stretch};
pub use limits::{MAX_COST, MAX_SIDE};
pub use search::{NoOverlay, Overlay, Progress, Query, Route, Search};
pub use shared::SharedSearch;

/// How the search works, and what its options cost.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/path-search.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
