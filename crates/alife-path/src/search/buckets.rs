//! A queue that sorts only roughly, and so pushes and pops in constant time.

use alloc::vec::Vec;

use super::capacity_bytes;

/// The number of buckets.
pub(super) const COUNT: usize = 4096;
const END: u32 = u32::MAX;

/// Gives out the lowest bucket first, and within it the newest item. On even ground many ways tie,
/// and taking the newest follows one of them to its end.
#[derive(Debug, Clone)]
pub(super) struct Buckets {
    /// A bit for each bucket that holds anything, and a bit for each word of those that is not zero.
    filled: [u64; COUNT / 64],
    filled_words: u64,
    /// The newest link of each filled bucket.
    heads: Vec<u32>,
    /// An item, and the next link of its bucket.
    links: Vec<(u32, u32)>,
}

impl Default for Buckets {
    fn default() -> Self {
        Self { filled: [0; COUNT / 64], filled_words: 0, heads: Vec::new(), links: Vec::new() }
    }
}

impl Buckets {
    pub(super) fn clear(&mut self) {
        (self.filled, self.filled_words) = ([0; COUNT / 64], 0);
        self.heads.resize(COUNT, END);
        self.links.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, bucket: usize, item: u32) {
        let (word, bit) = (&mut self.filled[bucket / 64], 1 << (bucket % 64));
        let head = core::mem::replace(&mut self.heads[bucket], self.links.len() as u32);
        self.links.push((item, core::hint::select_unpredictable(*word & bit != 0, head, END)));
        *word |= bit;
        self.filled_words |= 1 << (bucket / 64);
    }

    /// The next item and its bucket.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u32, usize)> {
        let index = self.filled_words.trailing_zeros() as usize;
        let word = self.filled.get_mut(index)?;
        let bucket = index * 64 + word.trailing_zeros() as usize;
        let (item, next) = self.links[self.heads[bucket] as usize];
        self.heads[bucket] = next;
        *word ^= u64::from(next == END) << (bucket % 64);
        self.filled_words ^= u64::from(*word == 0) << index;
        Some((item, bucket))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        capacity_bytes(&self.heads) + capacity_bytes(&self.links)
    }
}

/// Sorts keys into buckets 0.1 to 0.2% wide, over eight doublings.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Scale {
    first_rank: u32,
}

impl Scale {
    /// The bucket of every key beyond the range.
    pub(super) const OVERFLOW: usize = COUNT - 1;
    const SHIFT: u32 = f32::MANTISSA_DIGITS - 1 - (COUNT / 8).ilog2();

    /// The range starts at a quarter of this key.
    pub(super) fn around(key: f32) -> Self {
        Self { first_rank: (key / 4.0).to_bits() >> Self::SHIFT }
    }

    #[inline]
    pub(super) fn bucket_of(self, key: f32) -> usize {
        ((key.to_bits() >> Self::SHIFT).saturating_sub(self.first_rank) as usize)
            .min(Self::OVERFLOW)
    }
}
