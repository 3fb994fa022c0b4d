//! Why a behaviour cannot read its section of a save.

use alloc::string::{String, ToString};
use core::fmt::Display;

/// The usual reasons for [`Behaviour::restore`](super::Behaviour::restore) to refuse a section.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SectionError {
    /// The section is of a version that the behaviour does not read.
    #[error("its section has version {saved}, and this release reads {known}")]
    Version {
        /// The version in the save.
        saved: u32,
        /// The version that the behaviour writes.
        known: u32,
    },
    /// The bytes do not decode, or say what cannot be.
    #[error("its section is damaged: {0}")]
    Damaged(String),
}

impl SectionError {
    /// Wraps a decoder's error, or a sentence of your own.
    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// Refuses any version but the known one.
    pub fn check_version(saved: u32, known: u32) -> Result<(), Self> {
        if saved == known { Ok(()) } else { Err(Self::Version { saved, known }) }
    }
}
