#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "png")]
extern crate std;

mod bake;
mod builder;
mod clip;
mod error;
mod feature;
#[cfg(feature = "import")]
pub mod import;
mod index;
mod raster;
mod terrain;

pub use alife_core::Point;
pub use builder::{MAX_CELLS_A_SIDE, TerrainBuilder};
pub use error::TerrainError;
pub use feature::{Area, Cover, River, Road, RoadClass, Structure, Town};
pub use terrain::Terrain;
