//! Counting the work that a behaviour does in one call.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Its cells are atomic only so that a host can share its senses between threads.
#[derive(Debug)]
pub(crate) struct WorkMeter {
    pub(crate) allowance: u64,
    spent: AtomicU64,
    was_used: AtomicBool,
}

impl WorkMeter {
    pub(crate) fn unlimited() -> Self {
        Self { allowance: u64::MAX, spent: AtomicU64::new(0), was_used: AtomicBool::new(false) }
    }

    pub(crate) fn charge(&self, units: u64) {
        self.spent.store(self.spent().saturating_add(units), Relaxed);
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Notes that the behaviour itself has read or charged its budget.
    pub(crate) fn note_use(&self) {
        self.was_used.store(true, Relaxed);
    }

    pub(crate) fn was_used(&self) -> bool {
        self.was_used.load(Relaxed)
    }
}
