//! Cells, their costs, and the rules of a step.

use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::SQRT_2;
use core::fmt;
use core::hint::select_unpredictable;

use crate::{Cell, Error, MAX_COST, MAX_SIDE};

/// The cost of a cell that cannot be entered.
pub const BLOCKED: u16 = 0;
/// The eight steps, in turn round the compass. Odd ones are diagonal, and `d ^ 4` undoes `d`.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// What it costs to cross each cell: 1 to [`MAX_COST`], or [`BLOCKED`].
///
/// A step goes to one of eight neighbours and costs its length times the mean of its two cells. A
/// diagonal step also needs both cells beside it to be open.
///
/// ```
/// use alife_path::{BLOCKED, Cell, CostGrid};
///
/// let grid = CostGrid::new(3, 1, &[1, 3, BLOCKED])?;
/// assert_eq!(grid.step_cost(Cell::new(0, 0), Cell::new(1, 0)), Some(2.0));
/// assert_eq!(grid.step_cost(Cell::new(1, 0), Cell::new(2, 0)), None);
/// # Ok::<(), alife_path::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct CostGrid {
    width: u32,
    height: u32,
    fingerprint: u64,
    /// Rows inside a blocked rim, so that every cell has eight neighbours.
    padded: Vec<u16>,
}

impl CostGrid {
    /// A grid from its costs, row after row.
    pub fn new(width: u32, height: u32, costs: &[u16]) -> Result<Self, Error> {
        let expected = Self::cell_count(width, height)?;
        if costs.len() != expected {
            return Err(Error::CostCount { expected, found: costs.len() });
        }
        Self::from_fn(width, height, |cell| costs[(cell.y * width + cell.x) as usize])
    }

    /// A grid that asks for each cell's cost, row after row.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut cost_of: impl FnMut(Cell) -> u16,
    ) -> Result<Self, Error> {
        Self::from_rows(width, height, |y, row| {
            (0..).zip(row).try_for_each(|(x, slot)| {
                let cell = Cell::new(x, y);
                *slot = cost_of(cell);
                check_cost(cell, *slot)
            })
        })
    }

    /// A grid that has each row filled in turn with costs that are checked.
    pub(crate) fn from_rows(
        width: u32,
        height: u32,
        mut fill: impl FnMut(u32, &mut [u16]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        Self::cell_count(width, height)?;
        let stride = width as usize + 2;
        let mut padded = vec![BLOCKED; stride * (height as usize + 2)];
        let mut fingerprint = mix(u64::from(width) << 32 | u64::from(height));
        for y in 0..height {
            let first = (y as usize + 1) * stride + 1;
            let row = &mut padded[first..][..width as usize];
            fill(y, row)?;
            for (index, cost) in (first..).zip(row) {
                fingerprint ^= fingerprint_share(index, *cost);
            }
        }
        Ok(Self { width, height, fingerprint, padded })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether the cell is on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cell's cost. Everything outside the grid is [`BLOCKED`].
    #[inline]
    pub fn cost(&self, cell: Cell) -> u16 {
        if self.contains(cell) { self.padded[self.index(cell)] } else { BLOCKED }
    }

    /// The costs, row after row.
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        let rows = self.padded.chunks_exact(self.stride()).skip(1).take(self.height as usize);
        rows.map(|row| &row[1..row.len() - 1])
    }

    /// A hash of the size and the costs, kept up to date through edits. Equal grids have equal
    /// fingerprints, so it finds grids that can share a hierarchy.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The cost of one step, or `None` when it is not a legal one.
    pub fn step_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let corners = [from, to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        if from.span(to) != 1 || corners.iter().any(|&cell| self.cost(cell) == BLOCKED) {
            return None;
        }
        let length = if from.x != to.x && from.y != to.y { SQRT_2 } else { 1.0 };
        Some(length * f64::from(self.cost(from) + self.cost(to)) / 2.0)
    }

    /// The cost of walking these cells, or `None` when they are not a legal route.
    pub fn route_cost(&self, cells: &[Cell]) -> Option<f64> {
        cells.first().filter(|&&first| self.cost(first) != BLOCKED)?;
        cells.windows(2).try_fold(0.0, |sum, step| Some(sum + self.step_cost(step[0], step[1])?))
    }

    pub(crate) fn cell_count(width: u32, height: u32) -> Result<usize, Error> {
        if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Ok(width as usize * height as usize)
        } else {
            Err(Error::Size { width, height })
        }
    }

    #[inline]
    pub(crate) fn check_inside(&self, cell: Cell) -> Result<(), Error> {
        let outside = Error::Outside { cell, width: self.width, height: self.height };
        if self.contains(cell) { Ok(()) } else { Err(outside) }
    }

    #[inline]
    pub(crate) fn check_cost(&self, cell: Cell, cost: u16) -> Result<(), Error> {
        self.check_inside(cell)?;
        check_cost(cell, cost)
    }

    /// Sets a checked cost and returns the old one.
    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, cost: u16) -> u16 {
        let index = self.index(cell);
        let old = core::mem::replace(&mut self.padded[index], cost);
        self.fingerprint ^= fingerprint_share(index, old) ^ fingerprint_share(index, cost);
        old
    }

    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.width as usize + 2
    }

    /// Where a cell of the grid lies in [`Self::padded`].
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride() + cell.x as usize + 1
    }

    #[inline]
    pub(crate) fn padded(&self) -> &[u16] {
        &self.padded
    }

    /// Up to `count` costs from `first` along its row, as far as the grid goes.
    pub(crate) fn row_from(&self, first: Cell, count: usize) -> &[u16] {
        if !self.contains(first) {
            return &[];
        }
        &self.padded[self.index(first)..][..count.min((self.width - first.x) as usize)]
    }
}

impl fmt::Debug for CostGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CostGrid({} × {}, {:016x})", self.width, self.height, self.fingerprint)
    }
}

#[inline]
fn check_cost(cell: Cell, cost: u16) -> Result<(), Error> {
    if cost <= MAX_COST { Ok(()) } else { Err(Error::CostTooHigh { cell, cost }) }
}

#[inline]
fn fingerprint_share(index: usize, cost: u16) -> u64 {
    select_unpredictable(cost == BLOCKED, 0, mix((index as u64) << 16 | u64::from(cost)))
}

/// The finaliser of SplitMix64.
#[inline]
pub(crate) fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
