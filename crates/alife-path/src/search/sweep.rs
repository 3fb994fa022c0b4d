//! The cheapest short route over uneven ground, by sweeping a window around its ends.
//!
//! Where costs vary, A* settles most of the cells near a short route one at a time. Relaxing whole
//! rows at once is several times quicker.
//!
//! An open rim stands for everything beyond the window, and costs the least that any cell does. A best
//! route that keeps off it is therefore the best on the whole grid.

use alloc::vec::Vec;
use core::f32::consts::SQRT_2;

use super::overlay::{self, PLAIN};
use super::{SearchInput, capacity_bytes};
use crate::grid::STEPS;
use crate::hierarchy::layout::PITCH;
use crate::{BLOCKED, Cell, Patch, Query};

const LANES: usize = 4;
/// The most cells along a window's side, its rim included.
const WIDEST: u32 = 126;
/// Cells to a unit of work, for each pass over them.
const CELLS_A_UNIT: usize = 24;
const CLOSED: f32 = f32::INFINITY;

/// The cells to search.
#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    low: Cell,
    high: Cell,
    has_open_rim: bool,
}

impl Window {
    /// All within `margin` of the rectangle around some cells, unless that is too large.
    pub(super) fn around(cells: &[Cell], margin: u32, has_open_rim: bool) -> Option<Self> {
        let (low, high) = Cell::bounds(cells);
        (low.span(high) + 2 * margin + 3 <= WIDEST).then(|| Self {
            low: Cell::new(low.x.saturating_sub(margin), low.y.saturating_sub(margin)),
            high: Cell::new(high.x + margin, high.y + margin),
            has_open_rim,
        })
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Sweep {
    /// The rim's lowest cell, which may lie just outside the grid.
    corner: Cell,
    /// Rows are whole lanes, and end in a closed cell. Closed rows lie before and after.
    stride: usize,
    rows: usize,
    costs: Vec<f32>,
    /// The weights of steps 0 to 3 from each cell. The other four are read from the far end.
    weights: [Vec<f32>; 4],
    distances: Vec<f32>,
    /// A bit for each row that has changed since the last pass down, and up.
    changed: [u128; 2],
    upward: bool,
    found: Vec<Cell>,
}

impl Sweep {
    /// Takes up a window that holds both ends. Returns the work.
    pub(super) fn begin(&mut self, input: &SearchInput<'_>, window: Window) -> u64 {
        let Query { start, goal, .. } = input.query;
        self.corner = window.low.moved((-1, -1));
        let (last_column, last_row) = self.place(window.high.moved((1, 1)));
        (self.stride, self.rows) = ((last_column + 2).next_multiple_of(LANES), last_row + 1);
        self.load(input, window.has_open_rim);
        self.weigh();
        self.distances.clear();
        self.distances.resize(self.costs.len(), CLOSED);
        let at = self.index(start);
        self.distances[at] = 0.0;
        self.relax_along(at / self.stride);
        (self.changed, self.upward) = ([1 << (at / self.stride); 2], goal.y < start.y);
        4 + (2 * self.costs.len() / CELLS_A_UNIT) as u64
    }

    /// Passes over the rows once. Returns the work, and whether the distances are final.
    pub(super) fn pass(&mut self, input: &SearchInput<'_>) -> (u64, bool) {
        let (goal, way) = (self.index(input.query.goal), usize::from(self.upward));
        let (goal_row, least_step) = (goal / self.stride, 2.0 * f32::from(input.map.cost_range.0));
        let mut rows = 0;
        while self.changed[way] != 0 {
            let pending = self.changed[way];
            let from =
                if self.upward { pending.ilog2() } else { pending.trailing_zeros() } as usize;
            self.changed[way] ^= 1 << from;
            let row = if self.upward { from - 1 } else { from + 1 };
            if !(1..=self.rows).contains(&row) {
                continue;
            }
            rows += 1;
            let ceiling = self.distances[goal] - row.abs_diff(goal_row) as f32 * least_step;
            if self.relax_across(from, row, ceiling) {
                self.relax_along(row);
                self.changed = self.changed.map(|rows| rows | 1 << row);
                rows += 2;
            }
        }
        self.upward = !self.upward;
        (1 + (rows * self.stride / (2 * CELLS_A_UNIT)) as u64, self.changed == [0; 2])
    }

    /// Writes the best route and says so, unless it needs the rim.
    pub(super) fn trace(&mut self, input: &SearchInput<'_>, route: &mut Vec<Cell>) -> bool {
        let offsets = [1, self.stride + 1, self.stride, self.stride - 1];
        let (mut cell, mut at) = (input.query.goal, self.index(input.query.goal));
        if self.distances[at] == CLOSED {
            return false;
        }
        self.found.clear();
        self.found.push(cell);
        while cell != input.query.start {
            // Distances are never negative, so they sort as their bits do.
            let mut best = u64::MAX;
            for (step, offset) in offsets.into_iter().enumerate() {
                let weights = &self.weights[step];
                let ahead = self.distances[at + offset] + weights[at];
                let behind = self.distances[at - offset] + weights[at - offset];
                best = best.min(u64::from(ahead.to_bits()) << 3 | step as u64);
                best = best.min(u64::from(behind.to_bits()) << 3 | (step + 4) as u64);
            }
            cell = cell.moved(STEPS[best as usize % 8]);
            let (before, (x, y)) = (self.distances[at], self.place(cell));
            let is_inside = (1..self.stride - 2).contains(&x) && (1..self.rows - 1).contains(&y);
            // Rounding can swallow a light step after very heavy ones.
            if !is_inside || self.distances[self.index(cell)] >= before {
                return false;
            }
            at = self.index(cell);
            self.found.push(cell);
        }
        route.clear();
        route.extend(self.found.iter().rev());
        true
    }

    pub(super) fn memory_bytes(&self) -> usize {
        capacity_bytes(&self.found)
            + capacity_bytes(&self.costs)
            + capacity_bytes(&self.distances)
            + self.weights.iter().map(capacity_bytes).sum::<usize>()
    }

    #[inline]
    fn place(&self, cell: Cell) -> (usize, usize) {
        (cell.x.wrapping_sub(self.corner.x) as usize, cell.y.wrapping_sub(self.corner.y) as usize)
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        let (x, y) = self.place(cell);
        (y + 1) * self.stride + x + 1
    }

    fn load(&mut self, input: &SearchInput<'_>, has_open_rim: bool) {
        let (grid, stride, inner) = (&input.map.grid, self.stride, self.corner.moved((1, 1)));
        let last = self.corner.moved((stride as i32 - 2, self.rows as i32 - 1));
        let lowest = if has_open_rim { f32::from(input.map.cost_range.0) } else { CLOSED };
        let rim = |at: u32, size: u32| if at < size { lowest } else { CLOSED };
        let sides = [self.corner.x, last.x].map(|x| rim(x, grid.width()));
        self.costs.clear();
        self.costs.resize(stride * (self.rows + 3) + 2 * LANES, CLOSED);
        for (y, row) in (0..).zip(self.costs[stride + 1..].chunks_exact_mut(stride).take(self.rows))
        {
            let y = self.corner.y.wrapping_add(y);
            let costs = grid.row_from(Cell::new(inner.x, y), stride - 3);
            if y == self.corner.y || y == last.y {
                row[1..][..costs.len()].fill(lowest);
            } else {
                for (slot, &cost) in row[1..].iter_mut().zip(costs) {
                    *slot = if cost == BLOCKED { CLOSED } else { f32::from(cost) };
                }
            }
            if !costs.is_empty() {
                [row[0], row[stride - 2]] = sides;
            }
        }
        self.overlay(input, inner, last.moved((-1, -1)));
    }

    /// Multiplies the costs from `low` to `high` by the query's factors.
    fn overlay(&mut self, input: &SearchInput<'_>, low: Cell, high: Cell) {
        let is_clear = |x, y| overlay::is_clear_cluster(input.overlay, x, y);
        let is_marked = !(low.y / PITCH..=high.y / PITCH)
            .all(|y| (low.x / PITCH..=high.x / PITCH).all(|x| is_clear(x, y)));
        if !is_marked && input.query.variation == 0.0 {
            return;
        }
        let (first, last) = (Patch::of(low), Patch::of(high));
        for patch in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Patch::new(x, y)))
        {
            let factor = if is_marked { overlay::factor(input.overlay, patch) } else { PLAIN };
            let factor = f32::from(input.varied(factor, patch)) / f32::from(PLAIN);
            let within = |patch: u32, low: u32, high: u32| {
                (patch * Patch::SIDE).max(low)..((patch + 1) * Patch::SIDE).min(high + 1)
            };
            let columns = within(patch.x, low.x, high.x);
            for y in within(patch.y, low.y, high.y) {
                let at = self.index(Cell::new(columns.start, y));
                self.costs[at..][..columns.len()].iter_mut().for_each(|cost| *cost *= factor);
            }
        }
    }

    fn weigh(&mut self) {
        let (stride, size) = (self.stride, self.stride * (self.rows + 2) + LANES);
        self.weights
            .iter_mut()
            .for_each(|weights| weights.resize(weights.len().max(size + 1), CLOSED));
        let [east, falling, south, rising] = &mut self.weights;
        let from = |offset: usize| &self.costs[offset..][..size];
        let (here, right, below, across) = (from(0), from(1), from(stride), from(stride + 1));
        let (east, falling) = (&mut east[..size], &mut falling[..size]);
        let (south, rising) = (&mut south[..size], &mut rising[1..=size]);
        for at in 0..size {
            let (down, up) = (here[at] + across[at], right[at] + below[at]);
            let length = if down + up < CLOSED { SQRT_2 } else { CLOSED };
            (east[at], south[at]) = (here[at] + right[at], here[at] + below[at]);
            (falling[at], rising[at]) = (down * length, up * length);
        }
    }

    /// Improves a row from the one beside it. Says whether any cell fell below the ceiling.
    #[inline]
    fn relax_across(&mut self, from: usize, row: usize, ceiling: f32) -> bool {
        let (stride, first, beside) = (self.stride, row * self.stride + 1, from * self.stride + 1);
        let starts = match from < row {
            true => [(1, beside - 1), (2, beside), (3, beside + 1)],
            false => [(3, first), (2, first), (1, first)],
        };
        let weights =
            starts.map(|(step, at)| self.weights[step][at..][..stride].as_chunks::<LANES>().0);
        let mut fell = [false; LANES];
        for (chunk, ((a, b), c)) in weights[0].iter().zip(weights[1]).zip(weights[2]).enumerate() {
            let lanes = |at: usize| -> [f32; LANES] {
                self.distances[at + chunk * LANES..][..LANES].try_into().unwrap_or([CLOSED; LANES])
            };
            let (old, near) = (lanes(first), [lanes(beside - 1), lanes(beside), lanes(beside + 1)]);
            let best: [f32; LANES] = core::array::from_fn(|lane| {
                let via = |way: usize| near[way][lane] + [a, b, c][way][lane];
                least(least(via(0), via(1)), least(via(2), old[lane]))
            });
            for lane in 0..LANES {
                fell[lane] |= best[lane] < least(old[lane], ceiling);
            }
            self.distances[first + chunk * LANES..][..LANES].copy_from_slice(&best);
        }
        fell.contains(&true)
    }

    /// Improves a row from within, both ways at once since each step waits for the last.
    #[inline]
    fn relax_along(&mut self, row: usize) {
        let (first, width) = (row * self.stride + 1, self.stride - 1);
        let distances = &mut self.distances[first..][..width];
        let weights = &self.weights[0][first..][..width];
        let (mut from_west, mut from_east) = (CLOSED, CLOSED);
        for x in 0..width {
            let mirrored = width - 1 - x;
            from_west = least(from_west, distances[x]);
            distances[x] = from_west;
            from_west += weights[x];
            from_east = least(from_east + weights[mirrored], distances[mirrored]);
            distances[mirrored] = from_east;
        }
    }
}

/// Compiles to one instruction, where `f32::min` must also mind NaN.
#[inline]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
