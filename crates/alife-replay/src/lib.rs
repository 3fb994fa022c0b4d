#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod changes;
mod even_sample;
mod feed;
mod groups;
mod hordes;
mod html;
mod looks;
mod maps;
mod marks;
pub mod news;
mod players;
mod recorder;
mod report;
mod save;
mod series;
mod sites;
mod status;
mod track;
pub mod words;

pub use recorder::Recorder;
pub use report::{Kills, OperationReport, PhaseStart, WarReport};
pub use save::page_of_save;

/// The number of a sample among those that are kept, from 0.
type Frame = u32;

/// Why a page could not be made.
#[derive(Debug, thiserror::Error)]
#[error("cannot make the replay: {0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// What the page shows, and what recording costs.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/replay.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
