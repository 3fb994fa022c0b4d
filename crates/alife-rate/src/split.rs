//! A bucket for each class of event, with lending of what would be wasted.

use crate::{Bucket, Error};

/// Where a token came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grant {
    /// The class's own bucket.
    Own,
    /// What spilled from the bucket of the class with this index.
    Borrowed(usize),
}

/// One [`Bucket`] for each of `N` classes, so that a chatty class cannot starve a rare one.
///
/// A class may lend, but only tokens that came while its bucket was full, and of those at most
/// `burst` at once. So lending never changes what the lender itself is granted. An unlimited class
/// lends nothing, and a class with a burst of zero borrows nothing.
///
/// ```
/// use alife_rate::{Bucket, Grant, Rate, SplitBuckets};
///
/// const AMBIENT: usize = 0;
/// const RARE: usize = 1;
/// let one_a_second = || Bucket::new(Rate::per_second(1), 1);
/// let mut buckets = SplitBuckets::new([one_a_second(), one_a_second()]);
/// buckets.set_lending(RARE, true)?;
///
/// let now = 5_000_000;
/// assert_eq!(buckets.try_take(now, AMBIENT), Some(Grant::Own));
/// assert_eq!(buckets.try_take(now, AMBIENT), Some(Grant::Borrowed(RARE)));
/// assert_eq!(buckets.try_take(now, AMBIENT), None);
/// assert_eq!(buckets.try_take(now, RARE), Some(Grant::Own));
/// # Ok::<(), alife_rate::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SplitBuckets<const N: usize> {
    buckets: [Bucket; N],
    lends: [bool; N],
}

impl<const N: usize> SplitBuckets<N> {
    /// The classes are the indexes of `buckets`. None lends.
    pub const fn new(buckets: [Bucket; N]) -> Self {
        Self { buckets, lends: [false; N] }
    }

    /// Takes a token for `class`: its own, or else one from the first class that can lend. A class
    /// that does not exist is refused.
    #[inline]
    #[must_use = "the token may have been refused"]
    pub fn try_take(&mut self, now: u64, class: usize) -> Option<Grant> {
        let own = self.buckets.get_mut(class)?;
        if own.try_take(now) {
            return Some(Grant::Own);
        }
        if own.burst() == 0 {
            return None;
        }
        let mut classes = self.buckets.iter_mut().zip(&self.lends);
        classes
            .position(|(bucket, &lends)| lends && bucket.try_take_spilled(now))
            .map(Grant::Borrowed)
    }

    /// The bucket of `class`.
    pub const fn bucket(&self, class: usize) -> Option<&Bucket> {
        if class < N { Some(&self.buckets[class]) } else { None }
    }

    /// The bucket of `class`, to change its rate.
    pub const fn bucket_mut(&mut self, class: usize) -> Option<&mut Bucket> {
        if class < N { Some(&mut self.buckets[class]) } else { None }
    }

    /// Whether `class` lends what spills from its bucket.
    pub const fn is_lending(&self, class: usize) -> bool {
        class < N && self.lends[class]
    }

    /// Sets whether `class` lends what spills from its bucket.
    ///
    /// # Errors
    /// If there is no such class.
    pub const fn set_lending(&mut self, class: usize, lends: bool) -> Result<(), Error> {
        if class >= N {
            return Err(Error::NoSuchClass(class));
        }
        self.lends[class] = lends;
        Ok(())
    }

    /// Moves each bucket to a new clock, as [`Bucket::rebase`] does.
    pub fn rebase(&mut self, now: u64) {
        self.buckets.iter_mut().for_each(|bucket| bucket.rebase(now));
    }
}

#[cfg(feature = "serde")]
impl<const N: usize> serde::Serialize for SplitBuckets<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.buckets.iter().zip(&self.lends))
    }
}

#[cfg(feature = "serde")]
impl<'de, const N: usize> serde::Deserialize<'de> for SplitBuckets<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let classes = heapless::Vec::<(Bucket, bool), N>::deserialize(deserializer)?;
        let classes: [_; N] = classes.into_array().map_err(|fewer| {
            serde::de::Error::invalid_length(fewer.len(), &"a bucket for each class")
        })?;
        let lends = classes.each_ref().map(|(_, lends)| *lends);
        Ok(Self { buckets: classes.map(|(bucket, _)| bucket), lends })
    }
}
