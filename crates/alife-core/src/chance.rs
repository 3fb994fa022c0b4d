//! Seeded chance, keyed so that a new roll in one system moves no other.

use serde::{Deserialize, Serialize};

use crate::Point;

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// A stream of rolls (SplitMix64). Derive one for each purpose and subject; none needs saving if
/// its keys, such as an id and a round number, are saved.
///
/// ```
/// use alife_core::Chance;
///
/// let loot = Chance::new(7).purpose("loot");
/// let rounds = |crate_id| loot.subject(crate_id).between(10, 30);
/// assert!((10..=30).contains(&rounds(1)));
/// assert_eq!(rounds(1), rounds(1));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chance(u64);

#[inline]
const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

impl Chance {
    /// The root stream of a seed.
    pub const fn new(seed: u64) -> Self {
        Self(mix(seed.wrapping_add(GOLDEN_GAMMA)))
    }

    /// An independent stream for a named purpose.
    #[must_use]
    pub fn purpose(&self, name: &str) -> Self {
        name.bytes().fold(self.subject(name.len() as u64), |key, byte| key.subject(byte.into()))
    }

    /// An independent stream for an id, a round or any other number.
    #[must_use]
    #[inline]
    pub const fn subject(&self, key: u64) -> Self {
        Self(mix(self.0.rotate_left(23) ^ mix(key.wrapping_add(GOLDEN_GAMMA))))
    }

    /// 64 even bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    /// A whole number in `0..bound`, or 0 when `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    /// A whole number from `low` to `high`, both included; `low` if `high` is less.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.below(u64::from(high.saturating_sub(low)) + 1) as u32
    }

    /// A number in `0.0..1.0`.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number in `low..high`.
    pub fn range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.fraction()
    }

    /// True with the given probability.
    pub fn happens(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// One of `items`, each as likely as the next.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// A position among `weights`, as likely as its weight. `None` when no weight is positive.
    pub fn weighted(&mut self, weights: impl IntoIterator<Item = f64> + Clone) -> Option<usize> {
        let usable = |weight: &f64| weight.is_finite() && *weight > 0.0;
        let mut left = self.fraction() * weights.clone().into_iter().filter(usable).sum::<f64>();
        let mut chosen = None;
        for (position, weight) in weights.into_iter().enumerate().filter(|(_, w)| usable(w)) {
            chosen = Some(position);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    /// A point spread evenly over a disc.
    pub fn point_within(&mut self, centre: Point, radius: f64) -> Point {
        loop {
            let offset = Point::new(self.range(-1.0, 1.0), self.range(-1.0, 1.0));
            if offset.dot(offset) <= 1.0 {
                return centre + offset * radius;
            }
        }
    }
}
