//! What one scan finds, matched with what its observer already claims.

use alloc::vec::Vec;

use crate::SetId;
use crate::claim::ScanClaim;

const EMPTY: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) set: SetId,
    pub(crate) distance: f64,
    /// It may have a radius beyond the observer's usual one.
    pub(crate) wide: bool,
}

/// The sets that one scan found. It is reused between scans, so as not to allocate.
#[derive(Debug, Default)]
pub(crate) struct ScanResults {
    claimed: Vec<SetId>,
    /// Places in `claimed` by hash, so sparse that nearly every search ends at its first try.
    places: Vec<u32>,
    /// How far off each claimed set is; infinite if it was not found.
    pub(crate) distances: Vec<f64>,
    pub(crate) others: Vec<Hit>,
}

impl ScanResults {
    pub(crate) fn reset(&mut self, held: &[ScanClaim]) {
        self.claimed.clear();
        self.places.clear();
        self.places.resize((8 * held.len()).next_power_of_two(), EMPTY);
        for held in held {
            let bucket = self.bucket(held.set);
            self.places[bucket] = self.claimed.len() as u32;
            self.claimed.push(held.set);
        }
        self.distances.clear();
        self.distances.resize(held.len(), f64::INFINITY);
    }

    /// The bucket that holds a set, or that would.
    #[inline]
    fn bucket(&self, set: SetId) -> usize {
        let (mask, mixed) = (self.places.len() - 1, set.0.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut bucket = (((mixed >> 32) * self.places.len() as u64) >> 32) as usize;
        while self.claimed.get(self.places[bucket] as usize).is_some_and(|there| *there != set) {
            bucket = (bucket + 1) & mask;
        }
        bucket
    }

    #[inline]
    pub(crate) fn add(&mut self, hit: Hit) {
        let place = self.places[self.bucket(hit.set)];
        match self.distances.get_mut(place as usize) {
            Some(distance) => *distance = distance.min(hit.distance),
            None => self.others.push(hit),
        }
    }

    /// Puts the others in order of set, each once.
    pub(crate) fn sort_others(&mut self) {
        self.others.sort_unstable_by_key(|hit| hit.set);
        self.others.dedup_by(|again, first| {
            let same = again.set == first.set;
            if same {
                first.distance = first.distance.min(again.distance);
                first.wide |= again.wide;
            }
            same
        });
    }
}
