//! The record of why each consequence happened.

use alloc::collections::VecDeque;
use core::fmt;

use crate::admission::{Admission, ClassId, Verdict};
use crate::rules::Books;

#[derive(Debug, Clone, Copy)]
pub(crate) enum What {
    Event { class: Option<ClassId>, verdict: Verdict },
    Cause { index: usize },
    Consequence { index: usize, acted: bool },
}

#[derive(Debug)]
struct Entry {
    event: u64,
    at: u64,
    parent: Option<u64>,
    what: What,
}

/// The latest steps. Their ids run on from `dropped`, with no gaps.
#[derive(Debug, Default)]
pub(crate) struct Log {
    capacity: usize,
    dropped: u64,
    entries: VecDeque<Entry>,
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
    pub(crate) fn note(&mut self, event: u64, at: u64, parent: Option<u64>, what: What) {
        if self.capacity != 0 {
            self.push(Entry { event, at, parent, what });
        }
    }

    #[cold]
    fn push(&mut self, entry: Entry) {
        self.keep_latest(self.capacity - 1);
        self.entries.push_back(entry);
    }
}

/// One thing that a bus did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// Its place in the trace, counted from zero.
    pub id: u64,
    /// The step that led to it; `None` for an event.
    pub parent: Option<u64>,
    /// The number of the event that it came of, as in the [`Receipt`](crate::Receipt).
    pub event: u64,
    /// The time that came with that event.
    pub at: u64,
    /// The name of the class, cause or consequence; empty for an event with no class.
    pub name: &'a str,
    /// What it was.
    pub kind: StepKind,
}

/// What a [`Step`] was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// An event came, and met this verdict.
    Event(Verdict),
    /// A cause published something.
    Cause,
    /// A consequence acted.
    Acted,
    /// A consequence heard a cause and let it go.
    Declined,
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { event, name, .. } = self;
        match self.kind {
            StepKind::Event(verdict) if name.is_empty() => write!(f, "event {event}: {verdict:?}"),
            StepKind::Event(verdict) => write!(f, "event {event} ({name}): {verdict:?}"),
            StepKind::Cause => write!(f, "cause {name}"),
            StepKind::Acted => write!(f, "consequence {name}"),
            StepKind::Declined => write!(f, "consequence {name}, declined"),
        }
    }
}

/// The latest steps of a bus; see [`Bus::set_trace_capacity`](crate::Bus::set_trace_capacity).
#[derive(Debug, Clone, Copy)]
pub struct Trace<'a> {
    pub(crate) admission: &'a Admission,
    pub(crate) books: &'a Books,
}

impl<'a> Trace<'a> {
    /// The steps that are kept, oldest first.
    pub fn steps(self) -> impl DoubleEndedIterator<Item = Step<'a>> {
        (self.dropped()..self.books.log.next_id()).filter_map(move |id| self.step(id))
    }

    /// The step with this id and then each that led to it, back to its event or as far as is kept.
    pub fn chain(self, id: u64) -> impl Iterator<Item = Step<'a>> {
        core::iter::successors(self.step(id), move |step| self.step(step.parent?))
    }

    /// How many older steps are no longer kept.
    pub fn dropped(self) -> u64 {
        self.books.log.dropped
    }

    fn step(self, id: u64) -> Option<Step<'a>> {
        let index = usize::try_from(id.checked_sub(self.dropped())?).ok()?;
        let &Entry { event, at, parent, what } = self.books.log.entries.get(index)?;
        let (name, kind) = match what {
            What::Event { class, verdict } => {
                let name = class.and_then(|class| self.admission.name(class));
                (name.unwrap_or_default(), StepKind::Event(verdict))
            }
            What::Cause { index } => (self.books.causes[index].0.as_str(), StepKind::Cause),
            What::Consequence { index, acted } => {
                let kind = if acted { StepKind::Acted } else { StepKind::Declined };
                (self.books.consequences[index].0.as_str(), kind)
            }
        };
        Some(Step { id, parent, event, at, name, kind })
    }
}
