#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;
#[cfg(feature = "png")]
extern crate std;

mod bake;
mod builder;
mod clip;
mod depth_range;
mod error;
mod feature;
mod fresh_water;
mod generate;
#[cfg(feature = "import")]
pub mod import;
mod index;
mod limits;
mod noise;
mod parallel;
mod picture;
mod raster;
mod rectangle;
mod terrain;

pub use alife_core::settings::{SettingError, Settings};
pub use alife_core::{Point, glam};
pub use builder::TerrainBuilder;
pub use error::Error;
pub use feature::{Area, Cover, River, Road, RoadClass, Structure, Town};
pub use generate::{GeneratorSettings, Landform};
pub use picture::Picture;
pub use terrain::Terrain;

/// The files that a map can come from, and the generator.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/terrain.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
