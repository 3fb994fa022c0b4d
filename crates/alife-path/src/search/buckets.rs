//! A queue that sorts only roughly, and so pushes and pops in constant time.

use alloc::vec::Vec;

use super::held;

/// Keeping this many bits of a key's fraction makes each bucket 0.1 to 0.2% wide.
const FRACTION_BITS: u32 = 9;
const SHIFT: u32 = f32::MANTISSA_DIGITS - 1 - FRACTION_BITS;
/// Keys are told apart over eight doublings, starting at a quarter of the expected one.
const COUNT: usize = 8 << FRACTION_BITS;
/// The bucket of every key beyond that range.
pub(super) const OVERFLOW: usize = COUNT - 1;
const END: u32 = u32::MAX;

/// Gives out the lowest bucket first, and within it the newest item. On even ground many ways tie,
/// and taking the newest follows one of them to its end.
#[derive(Debug, Clone)]
pub(super) struct Buckets {
    first_rank: u32,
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
        let (heads, links) = (Vec::new(), Vec::new());
        Self { first_rank: 0, filled: [0; COUNT / 64], filled_words: 0, heads, links }
    }
}

impl Buckets {
    pub(super) fn reset(&mut self, expected_key: f32) {
        self.first_rank = (expected_key / 4.0).to_bits() >> SHIFT;
        (self.filled, self.filled_words) = ([0; COUNT / 64], 0);
        self.heads.resize(COUNT, END);
        self.links.clear();
    }

    #[inline]
    pub(super) fn bucket_of(&self, key: f32) -> usize {
        ((key.to_bits() >> SHIFT).saturating_sub(self.first_rank) as usize).min(OVERFLOW)
    }

    #[inline]
    pub(super) fn push(&mut self, key: f32, item: u32) {
        let bucket = self.bucket_of(key);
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
        held(&self.heads) + held(&self.links)
    }
}
