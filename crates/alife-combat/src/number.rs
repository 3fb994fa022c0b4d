//! The fixed-point numbers that rounds are resolved in, so that every platform gets the same result.

use alife_core::Chance;
use fixed::types::{U32F32, U96F32};

/// Metres, seconds, damage and shares.
pub(crate) type Fixed = U32F32;

/// The bits of `Fixed::ONE`. Scaling by it converts floats in a few instructions, where `to_num` and
/// `from_num` would make the estimate a sixth slower.
const ONE: f64 = Fixed::ONE.to_bits() as f64;

/// The nearest fixed-point number. It saturates.
#[inline]
pub(crate) fn from_f64(value: f64) -> Fixed {
    Fixed::from_bits((value * ONE + 0.5) as u64)
}

#[inline]
pub(crate) fn to_f64(value: Fixed) -> f64 {
    value.to_bits() as f64 / ONE
}

/// The same as `saturating_mul`, with one machine multiplication in place of two.
#[inline]
pub(crate) fn times(a: Fixed, b: Fixed) -> Fixed {
    a.wide_mul(b).saturating_to_num()
}

/// A whole number times a factor, rounded down. It saturates.
#[inline]
pub(crate) fn scale(whole: u64, factor: Fixed) -> u64 {
    (U96F32::from(factor) * u128::from(whole)).saturating_to_num()
}

/// A number from 0 up to `bound`, each as likely as the next.
#[inline]
pub(crate) fn roll_below(chance: &mut Chance, bound: Fixed) -> Fixed {
    Fixed::from_bits(chance.below(bound.to_bits()))
}
