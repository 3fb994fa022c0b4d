#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod error;
mod grid;
mod hierarchy;
#[cfg(feature = "movingai")]
pub mod movingai;
mod search;
mod threads;
pub mod water;

pub use error::Error;
pub use grid::{BLOCKED, Cell, CostGrid, MAX_COST, MAX_SIDE};
pub use hierarchy::{Hierarchy, Quality, Region};
pub use search::{NoOverlay, Overlay, Patch, Progress, Query, Route, Search};
