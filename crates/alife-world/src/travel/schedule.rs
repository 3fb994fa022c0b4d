//! When each group is next visited: as its leg ends, its anchor runs out of slack, a hostile could
//! come in range, or its order has a deadline. A visit that comes early does no harm.

use alloc::vec::Vec;
use core::hint::black_box;

use alife_core::WorldTime;

use crate::roster::{GroupKey, GroupRow};
use crate::storage::{Sweep, Table, Wheel};

#[derive(Debug, Clone, Default)]
pub(crate) struct Schedule {
    wheel: Wheel,
    /// The last list of reminders, kept for its memory.
    spare: Vec<u32>,
}

impl Schedule {
    /// Has the group visited at this time, or sooner.
    #[inline]
    pub(crate) fn visit_by(&mut self, key: GroupKey, row: &mut GroupRow, time: WorldTime) {
        if time < row.next_visit {
            row.next_visit = time;
            self.wheel.remind(key.slot(), time);
        }
    }

    /// The slots of the groups that may be due in a sweep, in order. Ask [`is_due`](Self::is_due)
    /// about each, and then [`recycle`](Self::recycle) the list.
    pub(crate) fn take_reminders(&mut self, sweep: &Sweep) -> Vec<u32> {
        let mut slots = core::mem::take(&mut self.spare);
        self.wheel.drain(sweep, &mut slots);
        slots
    }

    /// Whether a group whose reminder was taken is due. If it is due later, its reminder is put
    /// back.
    #[inline]
    pub(crate) fn is_due(
        &mut self,
        key: GroupKey,
        row: &GroupRow,
        sweep: &Sweep,
        now: WorldTime,
    ) -> bool {
        let time = row.next_visit;
        if time > now && time != WorldTime::NEVER && sweep.takes(time) {
            self.wheel.remind(key.slot(), time);
        }
        time <= now
    }

    pub(crate) fn recycle(&mut self, slots: Vec<u32>) {
        self.spare = slots;
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.wheel.memory_bytes()
    }
}

/// Reads a batch of rows ahead of their use. The loop is so short that the processor waits for all
/// of them at once, rather than for each in turn.
pub(crate) fn prefetch_groups(groups: &Table<GroupRow>, keys: impl Iterator<Item = GroupKey>) {
    for key in keys {
        black_box((groups[key].flags, groups[key].next_visit, groups.holds(key)));
    }
}
