//! Why a limiter could not be built or changed.

use crate::Share;

/// Why a limiter could not be built or changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A gate's dial is outside −10 to 10.
    #[error("the dial is {0}, but it runs from -10 to 10")]
    Dial(i8),
    /// The threshold for resuming lies among the values that pause.
    #[error("resuming at {resume} contradicts pausing beyond {pause}")]
    #[non_exhaustive]
    Thresholds {
        /// The threshold for pausing.
        pause: u64,
        /// The threshold for resuming.
        resume: u64,
    },
    /// The split buckets have no class with this index.
    #[error("there is no class {0}")]
    NoSuchClass(usize),
    /// A gate's share is over 1.
    #[error("the share is {0}, but it runs from 0 to 1")]
    Share(Share),
}
