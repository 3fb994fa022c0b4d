//! Lengths of time, and how people write them.

use alloc::string::{String, ToString};
use core::fmt;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};
use core::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// How [`Span::MAX`] is written.
const FOREVER: &str = "forever";
const UNITS: [(&str, u64); 6] = [
    ("d", 86_400_000_000),
    ("h", 3_600_000_000),
    ("m", 60_000_000),
    ("s", 1_000_000),
    ("ms", 1_000),
    ("us", 1),
];

/// A length of time in whole microseconds. Arithmetic saturates.
///
/// It reads and prints as `16ms`, `0.3s`, `15m`, `1h30m` or `7d`, and is written so in formats that
/// people read.
///
/// ```
/// use alife_core::Span;
///
/// let watch: Span = "1h30m".parse()?;
/// assert_eq!(watch, Span::from_mins(90));
/// assert_eq!((watch * 2).to_string(), "3h");
/// # Ok::<(), alife_core::SpanError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span(u64);

impl Span {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// Longer than anything lasts.
    pub const MAX: Self = Self(u64::MAX);

    /// So many microseconds.
    pub const fn from_micros(micros: u64) -> Self {
        Self(micros)
    }

    /// So many milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(1_000))
    }

    /// So many seconds.
    pub const fn from_secs(secs: u64) -> Self {
        Self(secs.saturating_mul(1_000_000))
    }

    /// So many minutes.
    pub const fn from_mins(mins: u64) -> Self {
        Self::from_secs(mins.saturating_mul(60))
    }

    /// So many hours.
    pub const fn from_hours(hours: u64) -> Self {
        Self::from_mins(hours.saturating_mul(60))
    }

    /// So many seconds, to the nearest microsecond. NaN and negative values give zero.
    #[inline]
    pub fn from_secs_f64(secs: f64) -> Self {
        Self((secs * 1e6 + 0.5) as u64)
    }

    /// [`MAX`](Self::MAX), as a function for `#[serde(default = "Span::forever")]`.
    pub const fn forever() -> Self {
        Self::MAX
    }

    /// The span in microseconds.
    #[inline]
    pub const fn as_micros(self) -> u64 {
        self.0
    }

    /// The span in seconds.
    #[inline]
    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / 1e6
    }
}

impl Add for Span {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Span {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Span {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl SubAssign for Span {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<u64> for Span {
    type Output = Self;
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl From<core::time::Duration> for Span {
    fn from(duration: core::time::Duration) -> Self {
        Self(u64::try_from(duration.as_micros()).unwrap_or(u64::MAX))
    }
}

impl From<Span> for core::time::Duration {
    fn from(span: Span) -> Self {
        Self::from_micros(span.0)
    }
}

/// Why some text is not a [`Span`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpanError {
    /// It has a decimal comma.
    #[error("`{0}` has a comma in it; write `{fixed}`", fixed = .0.replace(',', "."))]
    Comma(String),
    /// It is a bare number.
    #[error("`{0}` has no unit; write `{0}s` for seconds, or use ms, m, h or d")]
    NoUnit(String),
    /// It does not fit in 64 bits of microseconds.
    #[error("`{0}` is too long a time")]
    TooLong(String),
    /// It is something else altogether.
    #[error("`{0}` is not a duration such as 16ms, 90s, 15m, 2h or 7d")]
    Malformed(String),
}

fn micros_of(number: &str, unit: u64) -> Option<u128> {
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let whole = if whole.is_empty() && !decimals.is_empty() { 0 } else { whole.parse().ok()? };
    let part = if decimals.is_empty() { 0.0 } else { number.parse::<f64>().ok()? % 1.0 };
    Some(u128::from(unit).saturating_mul(whole).saturating_add((part * unit as f64 + 0.5) as u128))
}

impl FromStr for Span {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Self, SpanError> {
        let mut rest = text.trim();
        if rest == FOREVER {
            return Ok(Self::MAX);
        }
        if rest.contains(',') {
            return Err(SpanError::Comma(rest.to_string()));
        }
        match rest.parse::<f64>() {
            Ok(0.0) => return Ok(Self::ZERO),
            Ok(number) if number > 0.0 && number.is_finite() => {
                return Err(SpanError::NoUnit(rest.to_string()));
            }
            _ => {}
        }
        let malformed = || SpanError::Malformed(text.to_string());
        let mut total: u128 = 0;
        loop {
            let digits = rest.find(|c: char| !c.is_ascii_digit() && c != '.');
            let (number, after) = rest.split_at(digits.ok_or_else(malformed)?);
            let after = after.trim_start();
            let letters = after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len());
            let name = if &after[..letters] == "min" { "m" } else { &after[..letters] };
            let (_, unit) = UNITS.iter().find(|(unit, _)| *unit == name).ok_or_else(malformed)?;
            total = total.saturating_add(micros_of(number, *unit).ok_or_else(malformed)?);
            rest = after[letters..].trim_start();
            if rest.is_empty() {
                return total.try_into().map(Self).map_err(|_| SpanError::TooLong(text.into()));
            }
        }
    }
}

impl fmt::Display for Span {
    /// In the largest unit that loses nothing.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::MAX {
            return f.write_str(FOREVER);
        }
        match UNITS.iter().find(|(_, unit)| self.0 >= *unit && self.0.is_multiple_of(*unit)) {
            Some((name, unit)) => write!(f, "{}{name}", self.0 / unit),
            None => f.write_str("0s"),
        }
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_u64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
        } else {
            u64::deserialize(deserializer).map(Self)
        }
    }
}
