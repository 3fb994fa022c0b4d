//! The cost of a step in whole numbers, as the search by cells counts it.

use super::overlay::PLAIN;

/// The lengths of a straight and a diagonal step. Their ratio is √2 to seven digits.
pub(super) const LENGTHS: [u64; 2] = [985, 1393];

/// What a step of some length costs over ground that no overlay marks.
#[inline]
pub(super) fn step_cost(ground: u16, length: u64) -> u64 {
    u64::from(ground) * u64::from(2 * PLAIN) * length
}
