//! How much of its budget the queue uses in each tick.

use alife_core::Span;
use serde::{Deserialize, Serialize};

/// Without a long backlog a tick uses at most this much, or an eighth of a budget that is far larger.
const CALM_BUDGET: u64 = 25_000;
/// The pace aims to clear the backlog in so many ticks.
const TICKS_TO_CLEAR: u64 = 40;
/// A request that has waited this long shows that the backlog is more work than it looked.
const OVERDUE: Span = Span::from_millis(1400);
/// The queue is busy when so many requests come in a usual tick.
const BUSY_REQUESTS: u64 = 8;
/// The usual number is a mean over about so many ticks.
const REMEMBERED_TICKS: u64 = 64;

/// What is waiting at the start of a tick.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Backlog {
    /// A guess at its work.
    pub(crate) work: u64,
    /// How long its first request has waited.
    pub(crate) wait: Span,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pace {
    /// What the last tick spent beyond its budget.
    debt: u64,
    /// What the last tick spent within it.
    last_spent: u64,
    /// The work a tick that the backlog calls for. It does not fall until the backlog is cleared.
    needed: u64,
    /// The requests since the last tick.
    new_requests: u64,
    /// The requests of a usual tick, times the square of `REMEMBERED_TICKS`.
    usual_requests: u64,
}

impl Pace {
    pub(crate) fn count_request(&mut self) {
        // One rush does not make a queue busy.
        self.new_requests = (self.new_requests + 1).min(4 * BUSY_REQUESTS);
    }

    /// The work that this tick may begin.
    pub(crate) fn begin_tick(&mut self, budget: u64, backlog: Backlog) -> u64 {
        self.usual_requests -= self.usual_requests / REMEMBERED_TICKS;
        self.usual_requests += std::mem::take(&mut self.new_requests) * REMEMBERED_TICKS;
        let is_busy = self.usual_requests >= BUSY_REQUESTS * REMEMBERED_TICKS * REMEMBERED_TICKS;

        let calm = budget.min(CALM_BUDGET.max(budget / 8));
        // The first routes of a rush find no shared legs, so a high pace is come to slowly.
        let rise = if self.last_spent < calm { self.last_spent / 4 } else { budget / 256 };
        let (least, rising) = (calm.div_ceil(5), self.last_spent + rise + 1);
        let overdue =
            if backlog.wait > OVERDUE { self.last_spent + self.last_spent / 16 } else { 0 };
        self.needed = self.needed.max(backlog.work / TICKS_TO_CLEAR).max(overdue).min(budget);
        // A busy queue does no more than it must, which keeps its ticks even.
        let wanted = if is_busy { self.needed } else { self.needed.max(calm - calm / 8) };
        wanted.min(rising).max(least).min(budget - budget / 8).saturating_sub(self.debt)
    }

    pub(crate) fn end_tick(&mut self, budget: u64, spent: u64, is_cleared: bool) {
        self.debt = self.debt.saturating_add(spent).saturating_sub(budget);
        self.last_spent = spent.min(budget);
        // A pace that only matched the new requests would leave the backlog as it is for ever.
        self.needed = match is_cleared {
            true => self.needed.min(spent + spent / 4),
            false => (self.needed + self.needed / 256).min(budget),
        };
    }

    /// Whether a save could hold it.
    pub(crate) fn is_sound(&self) -> bool {
        let Self { debt, last_spent, needed, new_requests, usual_requests } = *self;
        [debt, last_spent, needed, new_requests, usual_requests]
            .iter()
            .all(|it| *it <= u32::MAX.into())
    }
}
