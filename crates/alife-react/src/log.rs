//! The latest steps of a bus, as they are stored.

use alloc::collections::VecDeque;

use crate::admission::{ClassId, Verdict};

#[derive(Debug, Clone, Copy)]
pub(crate) enum LoggedStep {
    Event { class: Option<ClassId>, verdict: Verdict },
    Cause { index: usize },
    Consequence { index: usize, acted: bool },
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) event: u64,
    pub(crate) at: u64,
    pub(crate) parent: Option<u64>,
    pub(crate) step: LoggedStep,
}

/// The latest steps. Their ids run on from `dropped`, with no gaps.
#[derive(Debug, Default)]
pub(crate) struct Log {
    capacity: usize,
    pub(crate) dropped: u64,
    pub(crate) entries: VecDeque<Entry>,
}

impl Log {
    pub(crate) fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity;
        self.keep_latest(capacity);
        self.entries.shrink_to(capacity);
    }

    pub(crate) fn keep_latest(&mut self, steps: usize) {
        let excess = self.entries.len().saturating_sub(steps);
        self.entries.drain(..excess);
        self.dropped += excess as u64;
    }

    #[inline]
    pub(crate) fn next_id(&self) -> u64 {
        self.dropped + self.entries.len() as u64
    }

    #[inline]
    pub(crate) fn note(&mut self, event: u64, at: u64, parent: Option<u64>, step: LoggedStep) {
        if self.capacity != 0 {
            self.push(Entry { event, at, parent, step });
        }
    }

    #[cold]
    fn push(&mut self, entry: Entry) {
        self.keep_latest(self.capacity - 1);
        self.entries.push_back(entry);
    }
}
