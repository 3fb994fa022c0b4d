#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;
#[cfg(any(feature = "files", test))]
extern crate std;

mod digest;
mod encoding;
mod error;
#[cfg(feature = "files")]
mod file;
mod layout;
#[cfg(feature = "lz4")]
mod lz4;
mod save;
mod schema;
mod section;

pub use digest::{Digest, digest};
pub use encoding::{decode, encode};
pub use error::{EncodingError, Error};
#[cfg(feature = "files")]
pub use file::{Loaded, OutputFile, ReadError, Refusal, SaveFile, Unusable, WriteError, WriteStep};
pub use layout::{FORMAT_VERSION, Listing, SectionInfo, inspect, is_save};
pub use save::Save;
pub use schema::Schema;
pub use section::Section;

/// The layout of a save, its migrations and its files.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/save-format.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
