//! How the plane is cut into cells, and cells into tiles.

use alloc::vec::Vec;

use crate::Error;
use crate::shape::{LIMIT, Rect, is_valid, per_axis};

/// A tile is `1 << TILE_SHIFT` cells across.
pub(crate) const TILE_SHIFT: u32 = 2;
const MOST_CELLS_ACROSS: f32 = 4096.0;

/// Columns and rows of cells or tiles, both ends included.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Window {
    pub(crate) first: [u32; 2],
    pub(crate) last: [u32; 2],
}

impl Window {
    pub(crate) const EMPTY: Self = Self { first: [1; 2], last: [0; 2] };

    /// The same window in squares `1 << shift` times as wide.
    #[inline]
    pub(crate) fn coarser(self, shift: u32) -> Self {
        Self {
            first: per_axis(|a| self.first[a] >> shift),
            last: per_axis(|a| self.last[a] >> shift),
        }
    }

    /// The part within `steps` of `middle`.
    #[inline]
    pub(crate) fn near(self, middle: [u32; 2], steps: u32) -> Self {
        Self {
            first: per_axis(|a| self.first[a].max(middle[a].saturating_sub(steps))),
            last: per_axis(|a| self.last[a].min(middle[a] + steps)),
        }
    }

    #[inline]
    pub(crate) fn contains(self, at: [u32; 2]) -> bool {
        let along = |a: usize| (self.first[a] <= at[a]) & (at[a] <= self.last[a]);
        along(0) & along(1)
    }
}

#[derive(Clone)]
pub(crate) struct Layout {
    min: [f32; 2],
    cells_per_unit: f32,
    last_cell: [u32; 2],
    tiles: [u32; 2],
    /// On each axis, the least coordinate in each cell. The outer cells reach to infinity.
    edges: [Vec<f32>; 2],
}

impl Layout {
    pub(crate) fn new(min: [f32; 2], max: [f32; 2], cell: f32) -> Result<Self, Error> {
        if !is_valid(min) || !is_valid(max) || min[0] > max[0] || min[1] > max[1] {
            return Err(Error::Bounds { min, max });
        }
        if !(1e-18..=LIMIT).contains(&cell) {
            return Err(Error::Cell(cell));
        }
        let extent = [max[0] - min[0], max[1] - min[1]];
        let cell = cell.max(extent[0].max(extent[1]) / MOST_CELLS_ACROSS);
        let cells = extent.map(|extent| libm::ceilf(extent / cell).clamp(1.0, MOST_CELLS_ACROSS));
        let tiles = cells.map(|cells| (cells as u32).div_ceil(1 << TILE_SHIFT));
        let mut layout = Self {
            min,
            cells_per_unit: 1.0 / cell,
            last_cell: tiles.map(|tiles| (tiles << TILE_SHIFT) - 1),
            tiles,
            edges: Default::default(),
        };
        layout.edges = per_axis(|a| {
            (0..=tiles[a] << TILE_SHIFT).map(|cell| layout.find_edge(a, cell)).collect()
        });
        Ok(layout)
    }

    /// Bisects the floats, so that an edge agrees exactly with `cell_along`, however that rounds.
    fn find_edge(&self, axis: usize, cell: u32) -> f32 {
        let float = |rank: i64| f32::from_bits(rank.unsigned_abs() as u32).copysign(rank as f32);
        let mut high = i64::from(f32::INFINITY.to_bits());
        let mut low = -high;
        while low < high {
            let middle = (low + high) >> 1;
            if self.cell_along(axis, float(middle)) >= cell {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        float(low)
    }

    #[inline]
    fn cell_along(&self, axis: usize, at: f32) -> u32 {
        // Adding 2²³ leaves the nearest whole number in the low bits, faster than a cast does.
        const BIAS: f32 = 8_388_608.0;
        const ZERO: i32 = BIAS.to_bits() as i32;
        let biased = (at - self.min[axis]) * self.cells_per_unit + (BIAS - 0.5);
        (((biased.to_bits() as i32).max(ZERO) - ZERO) as u32).min(self.last_cell[axis])
    }

    #[inline]
    pub(crate) fn cell_of(&self, point: [f32; 2]) -> [u32; 2] {
        [self.cell_along(0, point[0]), self.cell_along(1, point[1])]
    }

    #[inline]
    pub(crate) fn cells_in(&self, area: Rect) -> Window {
        Window { first: self.cell_of(area.min), last: self.cell_of(area.max) }
    }

    /// The ground under a square of cells.
    #[inline]
    pub(crate) fn area(&self, corner: [u32; 2], across: u32) -> Rect {
        let edges = |step: u32| per_axis(|a| self.edges[a][(corner[a] + step) as usize]);
        Rect { min: edges(0), max: edges(across) }
    }

    /// Columns and rows of tiles.
    pub(crate) fn tiles(&self) -> [u32; 2] {
        self.tiles
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.edges.iter().map(|edges| edges.capacity() * size_of::<f32>()).sum()
    }
}
