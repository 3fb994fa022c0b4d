#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod content;
mod hordes;
mod migration;
mod outbreak;
mod players;
mod section;

pub use hordes::{HordeMessage, HordeNews, Hordes, HordesDefinition};
pub use migration::split_infected_section;
pub use outbreak::{Infection, OutbreakNews};

/// The rules of hordes and outbreaks.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/hordes.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
