//! Straight lines at any angle, and routes made of them.

use alloc::vec;
use alloc::vec::Vec;

use crate::{BLOCKED, Cell, CostGrid, NoOverlay, Overlay, Patch};

/// A line is no dearer than a way whose cost it passes by less than this share.
const ROUNDING: f64 = 1e-9;

impl CostGrid {
    /// The cost of the straight line between the centres of two cells: its length in each cell times
    /// that cell's cost. It is `None` if the line touches a blocked cell, even at a corner. For one
    /// step it equals [`step_cost`](Self::step_cost).
    ///
    /// ```
    /// use alife_path::{Cell, CostGrid};
    ///
    /// let grid = CostGrid::from_fn(10, 10, |_| 2)?;
    /// assert_eq!(grid.line_cost(Cell::new(0, 0), Cell::new(3, 4)), Some(10.0));
    /// # Ok::<(), alife_path::Error>(())
    /// ```
    pub fn line_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        self.line_cost_under(&NoOverlay, from, to)
    }

    /// Some of a route's cells, the first and last among them, to go straight between at any angle.
    /// Those lines touch no blocked cell, and together cost no more than the route. It is `None` when
    /// the cells are not a legal route.
    ///
    /// ```
    /// use alife_path::*;
    ///
    /// let map = Hierarchy::build(CostGrid::from_fn(300, 300, |_| 1)?, Quality::Balanced);
    /// let (start, goal) = (Cell::new(3, 5), Cell::new(290, 130));
    /// let mut search = Search::new();
    /// let route = search.find(&map, Query::new(start, goal))?;
    /// assert_eq!(map.grid().smooth(route.cells()), Some(vec![start, goal]));
    /// # Ok::<(), alife_path::Error>(())
    /// ```
    pub fn smooth(&self, cells: &[Cell]) -> Option<Vec<Cell>> {
        self.smooth_with(&NoOverlay, cells)
    }

    /// As [`smooth`](Self::smooth), with costs as an overlay makes them seem, so that no line cuts
    /// through the ground that the route went round.
    pub fn smooth_with(&self, overlay: &dyn Overlay, cells: &[Cell]) -> Option<Vec<Cell>> {
        self.route_cost(cells)?;
        let line_cost = |from: Cell, to: Cell| self.line_cost_under(overlay, from, to);
        let mut so_far = vec![0.0];
        for step in cells.windows(2) {
            so_far.push(so_far[so_far.len() - 1] + line_cost(step[0], step[1])?);
        }
        // Each bend has the cost of the line that leads to it.
        let (mut bends, mut first) = (vec![(cells[0], 0.0)], 0);
        while first + 1 < cells.len() {
            let can_skip_to = |last: usize| {
                let most = (so_far[last] - so_far[first]) * (1.0 + ROUNDING);
                line_cost(cells[first], cells[last]).is_some_and(|cost| cost <= most)
            };
            let last = furthest(first + 1, cells.len() - 1, can_skip_to);
            let mut cost = line_cost(cells[first], cells[last])?;
            // The new end may be in sight of the bend before the last.
            if let [.., (earlier, _), (_, before)] = bends[..]
                && let Some(direct) = line_cost(earlier, cells[last])
                && direct <= (before + cost) * (1.0 + ROUNDING)
            {
                bends.pop();
                cost = direct;
            }
            bends.push((cells[last], cost));
            first = last;
        }
        Some(bends.into_iter().map(|(cell, _)| cell).collect())
    }

    fn line_cost_under(&self, overlay: &dyn Overlay, from: Cell, to: Cell) -> Option<f64> {
        let open = |cell: Cell| Some(self.cost(cell)).filter(|&cost| cost != BLOCKED);
        open(from).and(open(to))?;
        let (across, along) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let (dx, dy) = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
        // The line is cut into so many parts that it crosses each edge of a cell at a whole number.
        let (half_column, half_row) = (along.max(1), across.max(1));
        let parts = 2 * half_column * half_row;
        let mut next_column = if across == 0 { parts } else { half_column };
        let mut next_row = if along == 0 { parts } else { half_row };
        let (mut cell, mut entered, mut total) = (from, 0, 0.0);
        loop {
            let leaves = next_column.min(next_row).min(parts);
            // A factor that is NaN counts as 1, as it does in a search.
            let factor = overlay.factor(Patch::of(cell));
            let factor = if factor > 1.0 { factor.min(16.0) } else { 1.0 };
            total += f64::from(open(cell)?) * f64::from(factor) * (leaves - entered) as f64;
            if leaves == parts {
                let length = libm::sqrt((across * across + along * along) as f64);
                return Some(total / parts as f64 * length);
            }
            if next_column == next_row {
                open(cell.moved((dx, 0))).and(open(cell.moved((0, dy))))?;
            }
            if next_column == leaves {
                (cell, next_column) = (cell.moved((dx, 0)), leaves + 2 * half_column);
            }
            if next_row == leaves {
                (cell, next_row) = (cell.moved((0, dy)), leaves + 2 * half_row);
            }
            entered = leaves;
        }
    }
}

/// A position from `good` to `last` that passes the test, which `good` does. It doubles its stride
/// and then halves it, so that a long line is not traced once for each of its cells.
fn furthest(mut good: usize, last: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut stride, mut bad) = (1, last + 1);
    while good + 1 < bad {
        let next = if bad > last { (good + stride).min(last) } else { good.midpoint(bad) };
        if passes(next) {
            (good, stride) = (next, 2 * stride);
        } else {
            bad = next;
        }
    }
    good
}
