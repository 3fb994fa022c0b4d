//! Ground that one query should keep away from.

use crate::grid::mix;
use crate::hierarchy::cluster::PATCHES;
use crate::{Cell, Patch};

/// Makes ground dearer for one query, without touching the hierarchy. Any `Fn(Patch) -> f32` is one.
///
/// A search asks only about ground that it comes to, and may ask about patches just past the grid. A
/// sliced search equals an unsliced one as long as the answers hold still.
///
/// ```
/// use alife_path::*;
///
/// let map = Hierarchy::build(CostGrid::from_fn(40, 40, |_| 1)?, Quality::Balanced);
/// let ambush = Patch::of(Cell::new(20, 20));
/// let danger = |patch: Patch| if patch == ambush { 16.0 } else { 1.0 };
///
/// let mut search = Search::new();
/// let route = search.find_with(&map, &danger, Query::new(Cell::new(5, 20), Cell::new(35, 20)))?;
/// assert!(route.cells().iter().all(|cell| Patch::of(*cell) != ambush));
/// # Ok::<(), alife_path::Error>(())
/// ```
pub trait Overlay {
    /// How many times its cost the patch's ground should seem. Values are held to 1 to 16.
    fn factor(&self, patch: Patch) -> f32;

    /// Whether every factor from the low patch to the high one, both included, is surely 1. The search asks about
    /// aligned blocks of up to 4 × 4 patches, and a quick yes saves it asking for each factor.
    fn is_clear(&self, _low: Patch, _high: Patch) -> bool {
        false
    }
}

impl<F: Fn(Patch) -> f32> Overlay for F {
    fn factor(&self, patch: Patch) -> f32 {
        self(patch)
    }
}

/// The overlay that changes nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct NoOverlay;

impl Overlay for NoOverlay {
    fn factor(&self, _: Patch) -> f32 {
        1.0
    }

    fn is_clear(&self, _: Patch, _: Patch) -> bool {
        true
    }
}

/// A factor of 1 in the fixed point that searches use.
pub(super) const PLAIN: u16 = 16;

#[inline]
pub(super) fn factor(overlay: &dyn Overlay, patch: Patch) -> u16 {
    ((overlay.factor(patch) * f32::from(PLAIN) + 0.5) as u16).clamp(PLAIN, 16 * PLAIN)
}

/// Whether the overlay surely leaves alone the cluster in that column and row.
pub(super) fn is_clear_cluster(overlay: &dyn Overlay, x: u32, y: u32) -> bool {
    let first = Patch::new(x * PATCHES, y * PATCHES);
    overlay.is_clear(first, first.moved(PATCHES - 1, PATCHES - 1))
}

/// The factors of a square block of `COUNT` patches, in fixed point, or `None` when all are 1.
pub(super) fn factors<const COUNT: usize>(
    overlay: &dyn Overlay,
    corner: Cell,
) -> Option<[u16; COUNT]> {
    let (low, side) = (Patch::of(corner), COUNT.isqrt() as u32);
    if overlay.is_clear(low, Patch::new(low.x + side - 1, low.y + side - 1)) {
        return None;
    }
    let factors = core::array::from_fn(|at| {
        factor(overlay, Patch::new(low.x + at as u32 % side, low.y + at as u32 / side))
    });
    (factors != [PLAIN; COUNT]).then_some(factors)
}

/// A number from 0 to 1 that depends only on the seed and the place.
pub(super) fn noise(seed: u64, place: Cell) -> f32 {
    let place = u64::from(place.x) << 32 | u64::from(place.y);
    (mix(mix(seed) ^ place) >> 48) as f32 / 65_536.0
}
