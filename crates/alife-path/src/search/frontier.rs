//! What a search has still to look at, in the rough order of their estimates.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use super::buckets::{Buckets, COUNT};

/// Buckets of one width for the keys that come next, and a heap for those beyond them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Frontier {
    near: Buckets,
    far: BinaryHeap<Reverse<(u64, u32)>>,
    /// The least key of the first bucket, which also takes any below it.
    floor: u64,
    shift: u32,
}

impl Frontier {
    /// Empties it, for keys from `floor` up in buckets at most `width` wide.
    pub(crate) fn reset(&mut self, floor: u64, width: u64) {
        self.near.clear();
        self.far.clear();
        (self.floor, self.shift) = (floor, width.ilog2());
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, item: u32) {
        match self.bucket_of(key) {
            Some(bucket) => self.near.push(bucket, item),
            None => self.put_off(key, item),
        }
    }

    /// The next item, unless its whole bucket is at or above `ceiling`.
    #[inline]
    pub(crate) fn pop(&mut self, ceiling: u64) -> Option<u32> {
        let (item, bucket) = self.near.pop().or_else(|| self.move_on())?;
        (self.floor + ((bucket as u64) << self.shift) < ceiling).then_some(item)
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.near.memory_bytes() + self.far.capacity() * size_of::<(u64, u32)>()
    }

    #[inline]
    fn bucket_of(&self, key: u64) -> Option<usize> {
        let bucket = key.saturating_sub(self.floor) >> self.shift;
        (bucket < COUNT as u64).then_some(bucket as usize)
    }

    #[inline(never)]
    fn put_off(&mut self, key: u64, item: u32) {
        self.far.push(Reverse((key, item)));
    }

    #[cold]
    fn move_on(&mut self) -> Option<(u32, usize)> {
        self.floor = self.far.peek()?.0.0;
        self.near.clear();
        while let Some(&Reverse((key, item))) = self.far.peek()
            && let Some(bucket) = self.bucket_of(key)
        {
            self.far.pop();
            self.near.push(bucket, item);
        }
        self.near.pop()
    }
}
