//! When each watched group checks next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use alife_core::{GroupId, Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::hash_table::{HashTable, sorted};

/// The last check of a group that weighed its enemies, and found nothing to do.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Weighing {
    pub(super) time: WorldTime,
    /// The longest wait between two checks that its stance then allowed.
    pub(super) longest_wait: Span,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Watch {
    pub(super) due: WorldTime,
    /// There is none if something has happened to the group since.
    pub(super) weighing: Option<Weighing>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Watched {
    watches: HashTable<GroupId, Watch>,
    /// It also holds the times that have since been changed, which are passed over.
    queue: BinaryHeap<Reverse<(WorldTime, GroupId)>>,
}

impl Watched {
    pub(super) fn contains(&self, group: GroupId) -> bool {
        self.watches.contains_key(&group)
    }

    pub(super) fn insert(&mut self, group: GroupId, watch: Watch) {
        if self.watches.insert(group, watch).is_none_or(|old| old.due != watch.due) {
            self.queue.push(Reverse((watch.due, group)));
        }
    }

    /// Has a group weigh its enemies at this time, or sooner.
    pub(super) fn check_by(&mut self, group: GroupId, time: WorldTime) {
        let due = self.watches.get(&group).map_or(time, |watch| watch.due.min(time));
        self.put_off(group, due);
    }

    /// Has a group weigh its enemies at this time, and no sooner unless something changes.
    pub(super) fn put_off(&mut self, group: GroupId, time: WorldTime) {
        self.insert(group, Watch { due: time, weighing: None });
    }

    /// Has every group weigh its enemies at its next check.
    pub(super) fn forget_weighing(&mut self) {
        self.watches.values_mut().for_each(|watch| watch.weighing = None);
    }

    pub(super) fn list(&self) -> Vec<(GroupId, Watch)> {
        sorted(&self.watches)
    }

    pub(super) fn pop_due(&mut self, now: WorldTime) -> Option<(GroupId, Option<Weighing>)> {
        loop {
            self.queue.peek().filter(|Reverse((due, _))| *due <= now)?;
            let Reverse((due, group)) = self.queue.pop()?;
            if self.watches.get(&group).is_some_and(|watch| watch.due == due) {
                return Some((group, self.watches.remove(&group)?.weighing));
            }
        }
    }
}
