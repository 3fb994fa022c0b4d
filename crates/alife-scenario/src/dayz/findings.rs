//! What is wrong with a server's files.

use crate::problem::Problems;

/// The faults that were corrected, and those that refuse the files.
#[derive(Debug, Default)]
pub(super) struct Findings {
    pub(super) corrections: Problems,
    pub(super) errors: Problems,
}
