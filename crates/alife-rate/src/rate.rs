//! Rates as exact fractions.

use fixed::types::U16F16;

const SECOND: u64 = 1_000_000;

/// So many tokens in so many microseconds, as an exact fraction in lowest terms.
///
/// A zero interval means no limit, whatever the number of tokens.
///
/// ```
/// use alife_rate::Rate;
///
/// assert_eq!(Rate::per_minute(20), Rate::every(3_000_000));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "RateRecord"))]
pub struct Rate {
    tokens: u32,
    micros: u64,
}

impl Rate {
    /// No limit.
    pub const UNLIMITED: Self = Self { tokens: 1, micros: 0 };
    /// No tokens, however long one waits.
    pub const NEVER: Self = Self { tokens: 0, micros: 1 };

    /// `tokens` in every `micros` microseconds, evenly spread.
    pub const fn new(tokens: u32, micros: u64) -> Self {
        if micros == 0 {
            return Self::UNLIMITED;
        }
        let common = greatest_common_divisor(tokens as u64, micros);
        Self { tokens: (tokens as u64 / common) as u32, micros: micros / common }
    }

    /// One token in every `micros` microseconds.
    pub const fn every(micros: u64) -> Self {
        Self { tokens: 1, micros }
    }

    /// So many tokens a second.
    pub const fn per_second(tokens: u32) -> Self {
        Self::new(tokens, SECOND)
    }

    /// So many tokens a minute.
    pub const fn per_minute(tokens: u32) -> Self {
        Self::new(tokens, 60 * SECOND)
    }

    /// Exactly so many tokens a second, given in fixed point.
    ///
    /// ```
    /// # use alife_rate::Rate;
    /// let rate = Rate::per_second_fixed(fixed::types::U16F16::lit("2.5"));
    /// assert_eq!(rate, Rate::new(5, 2_000_000));
    /// ```
    pub const fn per_second_fixed(tokens: U16F16) -> Self {
        Self::new(tokens.to_bits(), SECOND << U16F16::FRAC_NBITS)
    }

    /// The fraction's numerator.
    #[inline]
    pub const fn tokens(self) -> u32 {
        self.tokens
    }

    /// The fraction's denominator, in microseconds.
    #[inline]
    pub const fn micros(self) -> u64 {
        self.micros
    }

    /// Whether this is [`UNLIMITED`](Self::UNLIMITED).
    #[inline]
    pub const fn is_unlimited(self) -> bool {
        self.micros == 0
    }
}

const fn greatest_common_divisor(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Rate", deny_unknown_fields)]
struct RateRecord {
    tokens: u32,
    micros: u64,
}

#[cfg(feature = "serde")]
impl From<RateRecord> for Rate {
    fn from(record: RateRecord) -> Self {
        Self::new(record.tokens, record.micros)
    }
}
