//! The events that are too many to show to behaviours in one tick.

use std::collections::VecDeque;

use alife_core::{Span, WorldTime};
use alife_world::Event;
use serde::{Deserialize, Serialize};

/// Events wait in batches of so many, and one is let through for each [`BATCH_EVERY`] of a tick.
pub(super) const BATCH: usize = 4096;
const BATCH_EVERY: Span = Span::from_millis(25);
/// At least one in so many of the batches is let through, so that no flood can grow without end.
const LEAST_SHARE: usize = 256;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Overflow {
    batches: VecDeque<Vec<(WorldTime, Event)>>,
}

impl Overflow {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    pub(super) fn push(&mut self, time: WorldTime, event: Event) {
        match self.batches.back_mut().filter(|batch| batch.len() < BATCH) {
            Some(batch) => batch.push((time, event)),
            None => self.batches.push_back(vec![(time, event)]),
        }
    }

    /// Takes out the events whose turn comes in a tick of this length.
    pub(super) fn take(&mut self, tick: Span) -> impl Iterator<Item = (WorldTime, Event)> {
        let usual = tick.as_micros().div_ceil(BATCH_EVERY.as_micros()) as usize;
        let count = usual.max(self.batches.len() / LEAST_SHARE).min(self.batches.len());
        self.batches.drain(..count).flatten()
    }
}
