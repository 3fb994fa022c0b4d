#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod carrion;
mod content;
mod diet;
mod forage;
mod herd;
mod herds;
mod hours;
mod memory;
mod news;
mod record;
mod report;
mod settings;
mod species;
mod turn;
mod wildlife;

pub use news::{Born, DiedOut, Immigrated, PreyAttacked, Starved};
pub use report::{Forage, ForageStock, Population};
pub use settings::{Habitat, SpeciesSettings, WildlifeSettings};
pub use species::Species;
pub use wildlife::Wildlife;

/// The rules of forage, hunting and births.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/wildlife.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
