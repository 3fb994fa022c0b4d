//! The board of jobs: what a side has asked for, and who answers.

mod board;
mod job;
mod work;

pub(crate) use board::Board;
pub use job::{Job, JobOutcome, JobReason, JobStage, NewJob};
pub use work::{JobKind, Work};
