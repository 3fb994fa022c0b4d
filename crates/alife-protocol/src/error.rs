//! Why a command or a question was refused.

use alife_runtime::world;

/// Why a command or a question was refused. A refusal changes nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is not written as the description says. The text names the field.
    #[error("{0}")]
    Invalid(String),
    /// A key or a name is that of nothing in the world now. The text names the field.
    #[error("{0}")]
    NotFound(String),
    /// The runtime refused it.
    #[error(transparent)]
    Runtime(#[from] alife_runtime::Error),
    /// The world refused one command of a batch.
    #[error(transparent)]
    Batch(#[from] world::BatchError),
}

impl From<world::Error> for Error {
    fn from(error: world::Error) -> Self {
        Self::Runtime(error.into())
    }
}

impl From<alife_runtime::navigation::Error> for Error {
    fn from(error: alife_runtime::navigation::Error) -> Self {
        Self::Runtime(error.into())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}
