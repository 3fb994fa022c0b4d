//! Lists of bounded length that are an even sample of all that was offered to them.

use alife_runtime::Chance;
use serde::{Serialize, Serializer};

/// A recording forgets its oldest part so many times in the length that it keeps.
pub(crate) const PARTS: usize = 8;

/// How many things are offered for each that is kept. It is a power of two.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Thinning {
    pub(crate) one_in: u64,
    /// What that was at the end of each part that is still kept.
    earlier: [u64; PARTS],
}

impl Default for Thinning {
    fn default() -> Self {
        Self { one_in: 1, earlier: [1; PARTS] }
    }
}

impl Thinning {
    pub(crate) fn double(&mut self) {
        self.one_in = self.one_in.saturating_mul(2);
    }

    /// Begins a new part, and keeps twice as many in it if there is room. Otherwise one burst would
    /// thin a server's recording for good.
    pub(crate) fn next_part(&mut self, has_room: bool) {
        self.earlier.rotate_right(1);
        self.earlier[0] = self.one_in;
        if has_room {
            self.one_in = self.one_in.div_ceil(2);
        }
    }

    /// That of the thinnest part.
    pub(crate) fn greatest(&self) -> u64 {
        self.earlier.into_iter().fold(self.one_in, u64::max)
    }
}

impl Serialize for Thinning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.greatest().serialize(serializer)
    }
}

/// Whether a key is in a sample. Ids rise in regular steps, so a hash decides. The sample of one in
/// `2n` is part of the sample of one in `n`.
pub(crate) fn is_drawn(key: u64, one_in: u64) -> bool {
    Chance::new(0).subject(key).bits().is_multiple_of(one_in)
}

#[derive(Debug, Serialize)]
pub(crate) struct EvenSample<T, const MOST: usize> {
    kept: Vec<T>,
    #[serde(rename = "oneIn")]
    thinning: Thinning,
    #[serde(skip)]
    offered: u64,
}

impl<T, const MOST: usize> Default for EvenSample<T, MOST> {
    fn default() -> Self {
        Self { kept: Vec::new(), thinning: Thinning::default(), offered: 0 }
    }
}

impl<T, const MOST: usize> EvenSample<T, MOST> {
    /// Makes the item only if it is to be kept.
    pub(crate) fn offer(&mut self, make: impl FnOnce() -> T) {
        if self.offered.is_multiple_of(self.thinning.one_in) {
            self.kept.push(make());
        }
        self.offered += 1;
        if self.kept.len() > MOST {
            self.halve();
        }
    }

    pub(crate) fn halve(&mut self) {
        self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
        self.thinning.double();
    }

    /// Ends a part of the recording, and drops what is too old.
    pub(crate) fn retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.kept.retain_mut(keep);
        self.thinning.next_part(self.kept.len() < MOST / 4);
    }

    pub(crate) fn kept(&self) -> &[T] {
        &self.kept
    }

    pub(crate) fn kept_mut(&mut self) -> &mut [T] {
        &mut self.kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thinned_list_is_an_even_sample() {
        let mut list = EvenSample::<u32, 10>::default();
        (0..100).for_each(|number| list.offer(|| number));
        assert_eq!(list.kept(), [0, 16, 32, 48, 64, 80, 96]);
    }

    #[test]
    fn a_list_is_whole_again_once_a_burst_is_forgotten() {
        let mut list = EvenSample::<u32, 10>::default();
        (0..100).for_each(|number| list.offer(|| number));
        (0..4).for_each(|_| list.retain(|_| false));
        (0..3).for_each(|number| list.offer(|| number));
        assert_eq!((list.kept(), list.thinning.greatest()), (&[0, 1, 2][..], 16));
        (0..PARTS).for_each(|_| list.retain(|_| true));
        assert_eq!(list.thinning.greatest(), 1);
    }
}
