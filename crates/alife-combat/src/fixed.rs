//! The fixed-point numbers that rounds are resolved in: 32 bits after the point, saturating.

pub(crate) const ONE: u64 = 1 << 32;

pub(crate) fn from_f64(value: f64) -> u64 {
    (value * ONE as f64 + 0.5) as u64
}

pub(crate) fn to_f64(value: u64) -> f64 {
    value as f64 / ONE as f64
}

#[inline(always)]
pub(crate) fn times(a: u64, b: u64) -> u64 {
    let product = (a as u128 * b as u128) >> 32;
    if product > u64::MAX as u128 { u64::MAX } else { product as u64 }
}

/// The quotient, or the greatest number when `b` is zero.
pub(crate) fn over(a: u64, b: u64) -> u64 {
    let quotient = (u128::from(a) << 32).checked_div(b.into());
    quotient.and_then(|quotient| quotient.try_into().ok()).unwrap_or(u64::MAX)
}
