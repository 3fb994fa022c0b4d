//! Why the sandbox stopped.

use crate::Violation;

/// Why the sandbox stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A check failed.
    #[error(transparent)]
    Violation(#[from] Violation),
    /// The runtime refused something.
    #[error(transparent)]
    Runtime(#[from] alife_runtime::Error),
    /// A player's script makes no sense.
    #[error("player {number}: {cause}")]
    #[non_exhaustive]
    Player {
        /// Which, from 1.
        number: usize,
        /// What is wrong.
        cause: String,
    },
    /// The stand-in host's part of a save is damaged, or from another version.
    #[error("the stand-in host's section of the save cannot be read; load it as a restart")]
    HostSection,
    /// A recording cannot be replayed here.
    #[error("the recording was made with another simulation revision, content or terrain")]
    ForeignRecording,
}

impl From<alife_runtime::world::Error> for Error {
    fn from(error: alife_runtime::world::Error) -> Self {
        Self::Runtime(error.into())
    }
}

impl From<alife_runtime::SettingError> for Error {
    fn from(error: alife_runtime::SettingError) -> Self {
        Self::Runtime(error.into())
    }
}

impl From<alife_runtime::save::Error> for Error {
    fn from(error: alife_runtime::save::Error) -> Self {
        Self::Runtime(error.into())
    }
}
