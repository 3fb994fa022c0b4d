//! The cells that a road's search has yet to go on from, cheapest first.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::drainage::least_first;

const BUCKETS_TO_A_UNIT: f32 = 16.0;
/// All that is dearer shares the last bucket.
const BUCKETS: usize = 1 << 16;
const NONE: u32 = u32::MAX;

/// It gives cells in the order that one heap would. Only those of about the least cost are in a heap,
/// and the rest wait unsorted in buckets.
pub(super) struct Front {
    cheapest: BinaryHeap<Reverse<u64>>,
    /// The last bucket that has been emptied into the heap, and the last that has been used.
    current: usize,
    highest: usize,
    /// Each bucket's latest entry.
    latest: Vec<u32>,
    /// Every key so far, with the entry before it in its bucket.
    entries: Vec<(Reverse<u64>, u32)>,
}

impl Front {
    pub(super) fn new() -> Self {
        let (cheapest, latest) = (BinaryHeap::new(), alloc::vec![NONE; BUCKETS]);
        Self { cheapest, current: 0, highest: 0, latest, entries: Vec::new() }
    }

    #[inline]
    pub(super) fn push(&mut self, cost: f32, cell: usize) {
        let key = least_first(cost, cell);
        let bucket = usize::from((cost * BUCKETS_TO_A_UNIT) as u16);
        let mut before = NONE;
        if bucket <= self.current {
            self.cheapest.push(key);
        } else {
            before = core::mem::replace(&mut self.latest[bucket], self.entries.len() as u32);
            self.highest = self.highest.max(bucket);
        }
        self.entries.push((key, before));
    }

    /// The cheapest cell. It may pass over those that are no longer wanted.
    #[inline]
    pub(super) fn pop(&mut self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        while self.cheapest.is_empty() && self.current < self.highest {
            self.current += 1;
            let mut entry = core::mem::replace(&mut self.latest[self.current], NONE);
            while let Some(&(key, before)) = self.entries.get(entry as usize) {
                if is_wanted(cell_of(key)) {
                    self.cheapest.push(key);
                }
                entry = before;
            }
        }
        self.cheapest.pop().map(cell_of)
    }

    /// Empties it, and gives every cell that has been in it since it was last emptied.
    pub(super) fn clear(&mut self) -> impl Iterator<Item = usize> {
        self.cheapest.clear();
        self.latest[self.current..=self.highest].fill(NONE);
        (self.current, self.highest) = (0, 0);
        self.entries.drain(..).map(|(key, _)| cell_of(key))
    }
}

fn cell_of(Reverse(key): Reverse<u64>) -> usize {
    key as u32 as usize
}
