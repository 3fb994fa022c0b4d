//! Ground that one query should keep away from.

use crate::Cell;
use crate::grid::mix;
use crate::hierarchy::cluster::PATCHES;

/// A square of [`Patch::SIDE`] cells, the grain of an [`Overlay`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Patch {
    /// The column, in patches.
    pub x: u32,
    /// The row, in patches.
    pub y: u32,
}

impl Patch {
    /// The cells along a patch's side.
    pub const SIDE: u32 = 8;

    /// The patch in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The patch that holds a cell.
    pub const fn of(cell: Cell) -> Self {
        Self::new(cell.x / Self::SIDE, cell.y / Self::SIDE)
    }

    pub(super) const fn moved(self, dx: u32, dy: u32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

/// Makes ground dearer for one query, without touching the hierarchy. Any `Fn(Patch) -> f32` is one.
///
/// A search asks only about ground that it comes to, and may ask about patches just past the grid. A
/// sliced search equals an unsliced one as long as the answers hold still.
pub trait Overlay {
    /// How many times its cost the patch's ground should seem. Values are held to 1 to 16.
    fn factor(&self, patch: Patch) -> f32;

    /// Whether every factor from `low` to `high`, both included, is surely 1. The search asks about
    /// aligned blocks of up to 4 × 4 patches, and a quick yes saves it asking for each factor.
    fn is_clear(&self, low: Patch, high: Patch) -> bool {
        let _ = (low, high);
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
