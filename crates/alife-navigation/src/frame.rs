//! Square cells laid over a map.

use alife_core::Point;
use alife_path::Patch;

use crate::{Bounds, Shape};

/// The cell that most maps get, in metres: fine enough to tell one street from the next.
const USUAL_CELL: f64 = 20.0;
/// Small maps get finer cells, down to this many metres, and large ones coarser.
const FINEST_CELL: f64 = 2.0;
const SMALL_MAP_CELLS: f64 = 200.0;
const LARGE_MAP_CELLS: f64 = 2048.0;
/// The most cells along a side, whatever the settings ask.
pub(crate) const MOST_CELLS: f64 = 8192.0;

/// A column and a row, counted from the south-west corner.
pub(crate) type Cell = [u32; 2];

#[inline]
pub(crate) fn to_path([x, y]: Cell) -> alife_path::Cell {
    alife_path::Cell::new(x, y)
}

#[inline]
pub(crate) fn from_path(cell: alife_path::Cell) -> Cell {
    [cell.x, cell.y]
}

/// The cells from `first` to `last`, both included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Window {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Window {
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let columns = self.first[0]..self.last[0] + 1;
        (self.first[1]..self.last[1] + 1).flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    pub(crate) fn columns(self) -> usize {
        (self.last[0] - self.first[0]) as usize + 1
    }

    pub(crate) fn count(self) -> usize {
        self.columns() * ((self.last[1] - self.first[1]) as usize + 1)
    }

    /// The least window that holds this one and a cell.
    #[inline]
    pub(crate) fn taking_in(self, &[x, y]: &Cell) -> Self {
        let Self { first, last } = self;
        Self { first: [first[0].min(x), first[1].min(y)], last: [last[0].max(x), last[1].max(y)] }
    }

    /// The cells that are in both, if there are any.
    pub(crate) fn shared_with(self, other: Self) -> Option<Self> {
        let first = [0, 1].map(|axis| self.first[axis].max(other.first[axis]));
        let last = [0, 1].map(|axis| self.last[axis].min(other.last[axis]));
        (first[0] <= last[0] && first[1] <= last[1]).then_some(Self { first, last })
    }

    /// A cell's position among [`cells`](Self::cells), if it is one of them.
    pub(crate) fn position(self, [x, y]: Cell) -> Option<usize> {
        let inside =
            x >= self.first[0] && x <= self.last[0] && y >= self.first[1] && y <= self.last[1];
        inside.then(|| (y - self.first[1]) as usize * self.columns() + (x - self.first[0]) as usize)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub(crate) cell: f64,
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    pub(crate) size: Point,
}

impl Frame {
    pub(crate) fn new(size: Point, cell: f64) -> Self {
        let count = |metres: f64| (libm::ceil(metres / cell - 1e-6) as u32).max(1);
        Self { cell, columns: count(size.x), rows: count(size.y), size }
    }

    /// The cell that suits a map's size.
    pub(crate) fn cell_for(size: Point) -> f64 {
        let side = libm::sqrt(size.x * size.y);
        let cell =
            (side / SMALL_MAP_CELLS).clamp(FINEST_CELL, USUAL_CELL).max(side / LARGE_MAP_CELLS);
        libm::ceil(cell.max(size.x.max(size.y) / MOST_CELLS))
    }

    /// The same map in the patches that route memory works in.
    pub(crate) fn patches(&self) -> Self {
        let [columns, rows] = [self.columns, self.rows].map(|cells| cells.div_ceil(Patch::SIDE));
        Self { cell: self.cell * f64::from(Patch::SIDE), columns, rows, size: self.size }
    }

    pub(crate) fn count(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    #[inline]
    pub(crate) fn index(&self, [x, y]: Cell) -> usize {
        y as usize * self.columns as usize + x as usize
    }

    /// The cell that holds a point, or the nearest one.
    #[inline]
    pub(crate) fn cell_at(&self, at: Point) -> Cell {
        let along = |metres: f64, count: u32| ((metres / self.cell) as u32).min(count - 1);
        [along(at.x, self.columns), along(at.y, self.rows)]
    }

    /// A cell's part of the map.
    #[inline]
    pub(crate) fn bounds(&self, [x, y]: Cell) -> Bounds {
        let corner = |x: u32, y: u32| Point::new(f64::from(x), f64::from(y)) * self.cell;
        let high = corner(x + 1, y + 1);
        Bounds { low: corner(x, y), high: high.min(self.size) }
    }

    #[inline]
    pub(crate) fn centre(&self, cell: Cell) -> Point {
        self.bounds(cell).centre()
    }

    pub(crate) fn whole(&self) -> Window {
        Window { first: [0, 0], last: [self.columns - 1, self.rows - 1] }
    }

    /// The map in strips of rows, to share out among threads.
    pub(crate) fn bands(&self) -> Vec<Window> {
        let band = |y: u32| Window {
            first: [0, y],
            last: [self.columns - 1, (y + 64).min(self.rows) - 1],
        };
        (0..self.rows).step_by(64).map(band).collect()
    }

    pub(crate) fn window(&self, bounds: Bounds) -> Window {
        Window { first: self.cell_at(bounds.low), last: self.cell_at(bounds.high) }
    }

    pub(crate) fn window_bounds(&self, window: Window) -> Bounds {
        Bounds { low: self.bounds(window.first).low, high: self.bounds(window.last).high }
    }

    pub(crate) fn grown(&self, Window { first, last }: Window, cells: u32) -> Window {
        let grow = |cell: u32, count: u32| cell.saturating_add(cells).min(count - 1);
        let first = first.map(|cell| cell.saturating_sub(cells));
        Window { first, last: [grow(last[0], self.columns), grow(last[1], self.rows)] }
    }

    /// The cell so many columns and rows away, if the map has it.
    #[inline]
    pub(crate) fn step(&self, [x, y]: Cell, [east, north]: [i32; 2]) -> Option<Cell> {
        let (x, y) = (x.wrapping_add_signed(east), y.wrapping_add_signed(north));
        (x < self.columns && y < self.rows).then_some([x, y])
    }

    /// The cells that share a side with this one.
    pub(crate) fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        [[1, 0], [0, 1], [-1, 0], [0, -1]].into_iter().filter_map(move |way| self.step(cell, way))
    }

    /// The cells exactly so many steps, straight or diagonal, from this one.
    pub(crate) fn ring(&self, cell: Cell, steps: u32) -> impl Iterator<Item = Cell> + '_ {
        let r = steps as i32;
        let ways = (-r..r).flat_map(move |i| [[i, -r], [r, i], [-i, r], [-r, -i]]);
        ways.chain((r == 0).then_some([0, 0])).filter_map(move |way| self.step(cell, way))
    }

    /// Walks a leg through its cells, each sharing a side with the last, with the shares of the leg
    /// at which it enters and leaves. Stops when `visit` says false, and says whether it finished.
    #[inline]
    #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is another project's")]
    pub(crate) fn trace(
        &self,
        from: Point,
        to: Point,
        mut visit: impl FnMut(Cell, f64, f64) -> bool,
    ) -> bool {
        let (mut cell, last) = (self.cell_at(from), self.cell_at(to));
        let (start, span) = (<[f64; 2]>::from(from), <[f64; 2]>::from(to - from));
        let per_metre = span.map(|metres| 1.0 / metres);
        let leaves = |cell: Cell, axis: usize| match cell[axis].cmp(&last[axis]) {
            std::cmp::Ordering::Equal => f64::INFINITY,
            order => {
                let edge = f64::from(cell[axis] + u32::from(order.is_lt())) * self.cell;
                ((edge - start[axis]) * per_metre[axis]).clamp(0.0, 1.0)
            }
        };
        let (mut entered, mut next) = (0.0, [leaves(cell, 0), leaves(cell, 1)]);
        while cell != last {
            let axis = usize::from(next[1] < next[0]);
            if !visit(cell, entered, next[axis]) {
                return false;
            }
            entered = next[axis];
            cell[axis] = if cell[axis] < last[axis] { cell[axis] + 1 } else { cell[axis] - 1 };
            next[axis] = leaves(cell, axis);
        }
        visit(cell, entered, 1.0)
    }

    /// Visits each cell of a window that a shape touches.
    pub(crate) fn paint(&self, shape: &Shape, window: Window, visit: &mut impl FnMut(Cell)) {
        if !shape.meets(self.window_bounds(window)) {
            return;
        }
        if window.first == window.last {
            return visit(window.first);
        }
        let Window { first, last } = window;
        let axis = usize::from(last[1] - first[1] > last[0] - first[0]);
        let (mut before, mut after) = (window, window);
        before.last[axis] = first[axis].midpoint(last[axis]);
        after.first[axis] = before.last[axis] + 1;
        self.paint(shape, before, visit);
        self.paint(shape, after, visit);
    }
}
