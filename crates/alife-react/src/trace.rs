//! Reading why each consequence happened.

use core::fmt;

use crate::admission::{Admission, Verdict};
use crate::log::{Entry, LoggedStep};
use crate::rules::RunState;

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
    pub(crate) state: &'a RunState,
}

impl<'a> Trace<'a> {
    /// The steps that are kept, oldest first.
    pub fn steps(self) -> impl DoubleEndedIterator<Item = Step<'a>> {
        (self.dropped()..self.state.log.next_id()).filter_map(move |id| self.step(id))
    }

    /// The step with this id and then each that led to it, back to its event or as far as is kept.
    pub fn chain(self, id: u64) -> impl Iterator<Item = Step<'a>> {
        core::iter::successors(self.step(id), move |step| self.step(step.parent?))
    }

    /// How many older steps are no longer kept.
    pub fn dropped(self) -> u64 {
        self.state.log.dropped
    }

    fn step(self, id: u64) -> Option<Step<'a>> {
        let index = usize::try_from(id.checked_sub(self.dropped())?).ok()?;
        let &Entry { event, at, parent, step } = self.state.log.entries.get(index)?;
        let (name, kind) = match step {
            LoggedStep::Event { class, verdict } => {
                let name = class.and_then(|class| self.admission.name(class));
                (name.unwrap_or_default(), StepKind::Event(verdict))
            }
            LoggedStep::Cause { index } => (self.state.causes[index].0.as_str(), StepKind::Cause),
            LoggedStep::Consequence { index, acted } => {
                let kind = if acted { StepKind::Acted } else { StepKind::Declined };
                (self.state.consequences[index].0.as_str(), kind)
            }
        };
        Some(Step { id, parent, event, at, name, kind })
    }
}
