//! Cells, and the square patches of them that overlays work in.

use core::fmt;

use glam::UVec2;

/// A column and a row of a grid.
///
/// ```
/// use alife_path::Cell;
/// use alife_path::glam::UVec2;
///
/// assert_eq!(Cell::from(UVec2::new(3, 4)), Cell::new(3, 4));
/// assert_eq!(UVec2::from(Cell::new(3, 4)) * 2, UVec2::new(6, 8));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// Wraps below zero, which gives a cell outside every grid.
    #[inline]
    pub(crate) fn moved(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The straight and the diagonal steps to `other` over open ground.
    #[inline]
    pub(crate) fn steps_to(self, other: Self) -> (u32, u32) {
        let (dx, dy) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        (dx.abs_diff(dy), dx.min(dy))
    }

    /// The lowest and the highest corner of the rectangle around some cells.
    #[inline]
    pub(crate) fn bounds(cells: &[Self]) -> (Self, Self) {
        let first = UVec2::from(cells[0]);
        let (low, high) = cells.iter().fold((first, first), |(low, high), cell| {
            (low.min((*cell).into()), high.max((*cell).into()))
        });
        (low.into(), high.into())
    }

    /// The number of steps to `other` over open ground.
    #[inline]
    pub(crate) fn span(self, other: Self) -> u32 {
        UVec2::from(self).chebyshev_distance(other.into())
    }

    #[inline]
    pub(crate) fn distance_squared(self, other: Self) -> u64 {
        let (dx, dy) = (u64::from(self.x.abs_diff(other.x)), u64::from(self.y.abs_diff(other.y)));
        (dx * dx).saturating_add(dy * dy)
    }
}

impl From<UVec2> for Cell {
    #[inline]
    fn from(vector: UVec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Cell> for UVec2 {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A square of [`Patch::SIDE`] cells, the resolution of an [`Overlay`](crate::Overlay).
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

    pub(crate) const fn moved(self, dx: u32, dy: u32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl From<UVec2> for Patch {
    #[inline]
    fn from(vector: UVec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Patch> for UVec2 {
    #[inline]
    fn from(patch: Patch) -> Self {
        Self::new(patch.x, patch.y)
    }
}
