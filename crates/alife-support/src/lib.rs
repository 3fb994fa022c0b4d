#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod answers;
mod missions;
mod on_call;
mod settings;
mod support;
mod targets;

pub use settings::SupportSettings;
pub use support::Support;

/// The rules of guns and air strikes.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/fire-support.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
