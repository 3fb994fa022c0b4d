//! The token bucket, kept as the one moment at which it will be full.
//!
//! Time and tokens are both counted in *parts*: a microsecond brings `rate.tokens()` parts and a
//! token costs `rate.micros()`. So any fraction is exact, a decision needs no division, and no sum
//! passes 98 bits.

use core::hint::select_unpredictable;

use fixed::types::U96F32;

use crate::{Rate, Tokens};

/// A token bucket that refills at an exact [`Rate`] and holds at most `burst` tokens.
///
/// ```
/// use alife_rate::{Bucket, Rate};
///
/// let mut spawns = Bucket::new(Rate::per_second(3), 2);
/// assert!(spawns.try_take(0) && spawns.try_take(0) && !spawns.try_take(0));
/// assert_eq!(spawns.next_token_at(0), Some(333_334));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "BucketRecord"))]
pub struct Bucket {
    rate: Rate,
    burst: u32,
    latest: u64,
    full_at: u128,
    #[cfg_attr(feature = "serde", serde(skip))]
    capacity: u128,
    /// Before this time every sum fits in 64 bits, which makes a decision cheaper. Zero if the bucket
    /// holds no token, which the cheaper way does not allow for.
    #[cfg_attr(feature = "serde", serde(skip))]
    narrow_until: u64,
}

impl Bucket {
    /// A full bucket. With a `burst` of zero it refuses everything, unless the rate is unlimited.
    pub const fn new(rate: Rate, burst: u32) -> Self {
        let capacity = burst as u128 * rate.micros() as u128;
        let room = (u64::MAX as u128).saturating_sub(capacity) as u64;
        let narrow_until = match (burst, rate.tokens()) {
            (0, _) => 0,
            (_, 0) => room,
            (_, tokens) => room / tokens as u64,
        };
        Self { rate, burst, latest: 0, full_at: 0, capacity, narrow_until }
    }

    /// How fast it refills.
    pub const fn rate(&self) -> Rate {
        self.rate
    }

    /// The most tokens that it holds.
    pub const fn burst(&self) -> u32 {
        self.burst
    }

    /// Takes a token if there is one.
    #[inline]
    #[must_use = "the token may have been refused"]
    pub fn try_take(&mut self, now: u64) -> bool {
        self.latest = self.latest.max(now);
        if self.latest >= self.narrow_until {
            return self.try_take_wide();
        }
        let (present, cost) = (self.latest * u64::from(self.rate.tokens()), self.rate.micros());
        let full_at = self.full_at as u64;
        let granted = full_at <= present + (self.capacity as u64 - cost);
        // Near its limit a bucket's answers are as good as random, and a branch would be mispredicted.
        // A refusal means that `full_at` is the later of the two, so it stays as it is.
        self.full_at = (full_at.max(present) + select_unpredictable(granted, cost, 0)).into();
        granted
    }

    #[cold]
    fn try_take_wide(&mut self) -> bool {
        self.try_take_many(self.latest, 1)
    }

    /// Takes `count` tokens if all of them are there, and otherwise none.
    #[inline]
    #[must_use = "the tokens may have been refused"]
    pub fn try_take_many(&mut self, now: u64, count: u32) -> bool {
        self.try_take_parts(now, u128::from(count) * self.parts_per_token())
    }

    /// Takes an amount that need not be whole, if all of it is there, and otherwise none. A bucket
    /// counts in steps of 1/[`Rate::micros`] of a token, and rounds the amount up to a step.
    ///
    /// ```
    /// use alife_rate::{Bucket, Rate, Tokens};
    ///
    /// let mut budget = Bucket::new(Rate::per_second(1), 2);
    /// assert!(budget.try_take_amount(0, Tokens::lit("1.25")));
    /// assert!(!budget.try_take(0));
    /// assert_eq!(budget.level(0), Tokens::lit("0.75"));
    /// ```
    #[must_use = "the tokens may have been refused"]
    pub fn try_take_amount(&mut self, now: u64, amount: Tokens) -> bool {
        let parts = U96F32::from(amount) * self.parts_per_token();
        self.try_take_parts(now, parts.ceil().to_num())
    }

    /// Whether [`try_take`](Self::try_take) would succeed.
    #[inline]
    pub fn has_token(&self, now: u64) -> bool {
        let present = self.parts_at(now);
        self.full_at_after_one(present) <= present + self.capacity
    }

    /// How many whole tokens it holds; `u32::MAX` if the rate is unlimited.
    pub fn available(&self, now: u64) -> u32 {
        match self.held(self.parts_at(now)).checked_div(self.parts_per_token()) {
            Some(tokens) => tokens as u32,
            None => u32::MAX,
        }
    }

    /// How many tokens it holds, with the fraction of the next; `Tokens::MAX` if the rate is unlimited.
    pub fn level(&self, now: u64) -> Tokens {
        let parts = U96F32::from_num(self.held(self.parts_at(now)));
        parts.checked_div_int(self.parts_per_token()).map_or(Tokens::MAX, U96F32::to_num)
    }

    /// The first microsecond, from `now` on, at which there is a token; `None` if there never is.
    pub fn next_token_at(&self, now: u64) -> Option<u64> {
        if self.has_token(now) {
            return Some(now);
        }
        if self.burst == 0 || self.rate.tokens() == 0 {
            return None;
        }
        let parts = self.full_at + self.parts_per_token() - self.capacity;
        parts.div_ceil(self.rate.tokens().into()).try_into().ok()
    }

    /// Throws away what it holds, so that it fills from empty.
    pub fn drain(&mut self, now: u64) {
        self.full_at = self.advance(now) + self.capacity;
    }

    /// Changes the rate and burst from `now` on. The tokens held are kept, fraction and all, as far
    /// as they fit. A bucket that was unlimited starts full. The same values change nothing.
    pub fn set_rate(&mut self, now: u64, rate: Rate, burst: u32) {
        if (rate, burst) == (self.rate, self.burst) {
            return;
        }
        let present = self.advance(now);
        let mut changed = Self { latest: self.latest, ..Self::new(rate, burst) };
        let (held, old, new) =
            (self.held(present), self.parts_per_token(), changed.parts_per_token());
        let kept = match held.checked_div(old) {
            Some(whole) => whole * new + held % old * new / old,
            None => changed.capacity,
        };
        changed.full_at = changed.parts_at(now) + changed.capacity.saturating_sub(kept);
        *self = changed;
    }

    /// Moves to a clock that reads `now` at the latest moment seen, such as one that restarted.
    pub fn rebase(&mut self, now: u64) {
        let missing = self.full_at.saturating_sub(self.parts_at(self.latest));
        self.latest = now;
        self.full_at = self.parts_at(now) + missing;
    }

    /// Takes one token, or as much of one as there is.
    #[inline]
    pub(crate) fn take_up_to_one(&mut self, now: u64) {
        if !self.try_take(now) {
            self.drain(now);
        }
    }

    /// Takes a token that came while the bucket was full, which leaves it full. At most `burst`
    /// such tokens are remembered.
    #[inline]
    pub(crate) fn try_take_spilled(&mut self, now: u64) -> bool {
        let present = self.advance(now);
        let full_at = self.full_at_after_one(present.saturating_sub(self.capacity));
        let granted = full_at <= present && !self.rate.is_unlimited();
        if granted {
            self.full_at = full_at;
        }
        granted
    }

    #[inline]
    fn try_take_parts(&mut self, now: u64, parts: u128) -> bool {
        let present = self.advance(now);
        let full_at = self.full_at.max(present) + parts;
        let granted = full_at <= present + self.capacity;
        if granted {
            self.full_at = full_at;
        }
        granted
    }

    #[inline]
    fn parts_per_token(&self) -> u128 {
        self.rate.micros() as u128
    }

    #[inline]
    fn parts_at(&self, now: u64) -> u128 {
        u128::from(self.latest.max(now)) * u128::from(self.rate.tokens())
    }

    #[inline]
    fn advance(&mut self, now: u64) -> u128 {
        self.latest = self.latest.max(now);
        self.parts_at(self.latest)
    }

    #[inline]
    fn full_at_after_one(&self, present: u128) -> u128 {
        self.full_at.max(present) + self.parts_per_token()
    }

    /// The parts that it holds.
    fn held(&self, present: u128) -> u128 {
        self.capacity - self.full_at.saturating_sub(present)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Bucket", deny_unknown_fields)]
struct BucketRecord {
    rate: Rate,
    burst: u32,
    latest: u64,
    full_at: u128,
}

#[cfg(feature = "serde")]
impl TryFrom<BucketRecord> for Bucket {
    type Error = &'static str;

    fn try_from(record: BucketRecord) -> Result<Self, Self::Error> {
        let BucketRecord { rate, burst, latest, full_at } = record;
        let bucket = Self { latest, full_at, ..Self::new(rate, burst) };
        if full_at > bucket.parts_at(latest) + bucket.capacity {
            return Err("a saved bucket lacks more tokens than it can hold");
        }
        Ok(bucket)
    }
}
