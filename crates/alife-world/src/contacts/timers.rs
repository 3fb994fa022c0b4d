//! One timer for each slot of the groups' table, and a queue of those whose time has come.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use alife_core::WorldTime;
use serde::{Deserialize, Serialize};

use crate::storage::{Sweep, Wheel};

/// The time of a slot that is in the queue. No timer is ever set for it, since it is never ahead.
const QUEUED: WorldTime = WorldTime::ZERO;

#[derive(Debug, Clone, Default)]
pub(crate) struct Timers {
    times: Vec<WorldTime>,
    wheel: Wheel,
    queue: VecDeque<u32>,
    /// The last list of reminders, kept for its memory.
    spare: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct TimersRecord {
    set: Vec<(u32, WorldTime)>,
    queue: Vec<u32>,
}

impl Timers {
    /// Has a slot's timer go off at this time, or sooner.
    pub(crate) fn set_by(&mut self, slot: u32, time: WorldTime, now: WorldTime) {
        if self.times.len() <= slot as usize {
            self.times.resize(slot as usize + 1, WorldTime::NEVER);
        }
        let set = &mut self.times[slot as usize];
        if *set != QUEUED && time <= now {
            *set = QUEUED;
            self.queue.push_back(slot);
        } else if time < *set {
            *set = time;
            self.wheel.remind(slot, time);
        }
    }

    /// Queues the slots whose time has come since the last call, in their order.
    pub(crate) fn collect(&mut self, since: WorldTime, now: WorldTime) {
        let (sweep, mut slots) = (Sweep::new(since, now), core::mem::take(&mut self.spare));
        self.wheel.drain(&sweep, &mut slots);
        for &slot in &slots {
            let time = self.times[slot as usize];
            if time <= now {
                self.set_by(slot, time, now);
            } else if time != WorldTime::NEVER && sweep.takes(time) {
                self.wheel.remind(slot, time);
            }
        }
        self.spare = slots;
    }

    /// The slot that has waited the longest. Its timer is then off.
    pub(crate) fn pop(&mut self) -> Option<u32> {
        let slot = self.queue.pop_front()?;
        self.times[slot as usize] = WorldTime::NEVER;
        Some(slot)
    }

    /// The slots in the queue, from the one that has waited the longest.
    pub(crate) fn queued(&self) -> impl Iterator<Item = u32> {
        self.queue.iter().copied()
    }

    pub(crate) fn backlog(&self) -> usize {
        self.queue.len()
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.times.capacity() * size_of::<WorldTime>() + self.wheel.memory_bytes()
    }

    pub(super) fn record(&self) -> TimersRecord {
        let all = (0..).zip(self.times.iter().copied());
        TimersRecord {
            set: all.filter(|(_, time)| ![QUEUED, WorldTime::NEVER].contains(time)).collect(),
            queue: self.queue.iter().copied().collect(),
        }
    }

    /// The timers of a record, unless it names a slot that a table of so many lacks. `last_scan` is
    /// when they were last collected.
    pub(super) fn restore(
        record: &TimersRecord,
        slots: usize,
        last_scan: WorldTime,
    ) -> Option<Self> {
        let mut timers = Self::default();
        let queued = record.queue.iter().map(|slot| (*slot, QUEUED));
        for (slot, time) in queued.chain(record.set.iter().copied()) {
            ((slot as usize) < slots).then(|| timers.set_by(slot, time, last_scan))?;
        }
        Some(timers)
    }
}
