//! Where clusters, their sides and the portals on them lie, and how they are numbered.
//!
//! Neighbouring clusters share the line of cells between them. So every step, with the corners that
//! it passes, lies within one cluster, and a portal is a single cell that belongs to two.

use crate::{Cell, CostGrid};

/// Cells from one cluster's corner to the next one's.
pub(crate) const PITCH: u32 = 32;
/// Cells along a cluster's side.
pub(crate) const SPAN: usize = PITCH as usize + 1;
/// Cells in a cluster.
pub(crate) const AREA: usize = SPAN * SPAN;

/// A portal, by its side and its place among that side's portals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node(u32);

impl Node {
    #[inline]
    pub(crate) fn new(side: usize, index: usize) -> Self {
        Self((side << 6 | index) as u32)
    }

    #[inline]
    pub(crate) fn side(self) -> usize {
        (self.0 >> 6) as usize
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    /// A key that sorts by `rank`, then by node.
    pub(crate) fn ranked(self, rank: u32) -> u64 {
        u64::from(rank) << 32 | u64::from(self.0)
    }

    pub(crate) fn unranked(key: u64) -> (Self, u32) {
        (Self(key as u32), (key >> 32) as u32)
    }
}

/// Cluster `c` owns side `2c` at its lowest column and side `2c + 1` at its lowest row. Sides along
/// the rim of the grid are numbered too, and have no portals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) columns: u32,
    pub(crate) rows: u32,
}

impl Layout {
    pub(crate) fn of(grid: &CostGrid) -> Self {
        let clusters = |cells: u32| (cells - 1).div_ceil(PITCH).max(1);
        Self { columns: clusters(grid.width()), rows: clusters(grid.height()) }
    }

    pub(crate) fn cluster_count(self) -> usize {
        (self.columns * self.rows) as usize
    }

    pub(crate) fn side_count(self) -> usize {
        2 * (self.cluster_count() + self.columns as usize)
    }

    /// The column and row of the one cluster that a cell is assigned to.
    #[inline]
    pub(crate) fn home_place(self, cell: Cell) -> (u32, u32) {
        ((cell.x / PITCH).min(self.columns - 1), (cell.y / PITCH).min(self.rows - 1))
    }

    #[inline]
    pub(crate) fn home(self, cell: Cell) -> usize {
        let (column, row) = self.home_place(cell);
        (row * self.columns + column) as usize
    }

    /// Every cluster that has a cell within `reach` of `cell`.
    pub(crate) fn clusters_near(self, cell: Cell, reach: u32) -> impl Iterator<Item = usize> {
        let low = Cell::new(cell.x.saturating_sub(reach + 1), cell.y.saturating_sub(reach + 1));
        let (low, high) =
            (self.home_place(low), self.home_place(Cell::new(cell.x + reach, cell.y + reach)));
        (low.1..=high.1)
            .flat_map(move |row| (low.0..=high.0).map(move |x| (row * self.columns + x) as usize))
    }

    #[inline]
    pub(crate) fn corner(self, cluster: usize) -> Cell {
        Cell::new(cluster as u32 % self.columns * PITCH, cluster as u32 / self.columns * PITCH)
    }

    /// A cluster's own two sides, then the two opposite them.
    #[inline]
    pub(crate) fn sides(self, cluster: usize) -> [usize; 4] {
        let next_row = cluster + self.columns as usize;
        [2 * cluster, 2 * cluster + 1, 2 * cluster + 2, 2 * next_row + 1]
    }

    /// The two clusters that an inner side joins, each with the side's place in [`Self::sides`].
    #[inline]
    pub(crate) fn joined_by(self, side: usize) -> [(usize, usize); 2] {
        let (owner, place) = (side / 2, side % 2);
        let back = if place == 0 { 1 } else { self.columns as usize };
        [(owner, place), (owner - back, place + 2)]
    }

    /// The first cell of an inner side and the step along it.
    pub(crate) fn line(self, side: usize) -> Option<(Cell, (i32, i32))> {
        let corner = self.corner(side / 2);
        let (depth, along) =
            if side.is_multiple_of(2) { (corner.x, (0, 1)) } else { (corner.y, (1, 0)) };
        (side / 2 < self.cluster_count() && depth > 0).then_some((corner, along))
    }
}

/// A cell's place within the cluster that starts at `corner`.
#[inline]
pub(crate) fn spot(corner: Cell, cell: Cell) -> usize {
    (cell.y - corner.y) as usize * SPAN + (cell.x - corner.x) as usize
}
