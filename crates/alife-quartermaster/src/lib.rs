#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod base;
mod index;
mod memory;
mod quartermaster;
mod role;
mod settings;
mod stocks;
mod turn;

pub use base::FoundBase;
pub use quartermaster::Quartermaster;
pub use role::Role;
pub use settings::QuartermasterSettings;

/// The rules of goods, convoys and lifts.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/supply.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
