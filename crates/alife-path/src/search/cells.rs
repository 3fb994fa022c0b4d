//! A* over single cells, for short routes and exact ones.

use alloc::vec::Vec;

use super::frontier::Frontier;
use super::overlay::PLAIN;
use super::rings::Rings;
use super::step_cost::{LENGTHS, step_cost};
use super::table::Table;
use super::{SearchInput, capacity_bytes, overlay};
use crate::grid::STEPS;
use crate::{BLOCKED, Cell, Patch, Query};

/// State is kept in square pages of cells, made as the search comes to them.
const PAGE: u32 = 2 * Patch::SIDE;
const PAGE_CELLS: usize = (PAGE * PAGE) as usize;
const UNSEEN: u64 = u64::MAX;
/// A state holds the step that led to its cell, then this bit, then the cost so far.
const SETTLED: u64 = 8;
const COST_SHIFT: u32 = 4;
const CELL_WORK: u64 = 2;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Accuracy {
    #[default]
    Cheapest,
    /// At most a 32nd dearer, for a smaller search.
    Close,
}

#[derive(Debug, Clone)]
struct Page {
    corner: Cell,
    factors: [u16; 4],
}

#[derive(Debug, Clone, Default)]
pub(super) struct CellSearch {
    accuracy: Accuracy,
    rings: Rings,
    table: Table,
    pages: Vec<Page>,
    states: Vec<u64>,
    open: Frontier,
    /// The cost of the best route so far. Nothing that is estimated at as much is looked into.
    ceiling: u64,
    /// Whether any page has a factor other than 1.
    overlaid: bool,
    pub(super) settled: u64,
}

impl CellSearch {
    pub(super) fn begin(&mut self, input: &SearchInput<'_>, accuracy: Accuracy) -> u64 {
        self.table.clear();
        self.pages.clear();
        self.states.clear();
        (self.accuracy, self.settled, self.ceiling, self.overlaid) = (accuracy, 0, u64::MAX, false);
        let Query { start, goal, .. } = input.query;
        let work = self.rings.survey(input.map, start, goal);
        // An estimate that may run over can also fall, so it needs buckets below the first.
        let floor = if accuracy == Accuracy::Cheapest {
            self.estimate(start)
        } else {
            self.estimate(start) / 4 * 3
        };
        self.open.reset(floor, step_cost(input.map.cost_range.0, LENGTHS[0]) / 8);
        let at = self.locate(input, start);
        self.states[at] = 0;
        self.open.push(floor, at as u32);
        4 + work
    }

    /// Settles cells until `work` is spent or `limit` are settled in all. Returns the work, and
    /// whether the search is over.
    pub(super) fn advance(
        &mut self,
        input: &SearchInput<'_>,
        work: u64,
        limit: u64,
    ) -> (u64, bool) {
        let before = self.settled;
        let limit = limit.min(before.saturating_add(work.div_ceil(CELL_WORK)));
        while self.settled < limit {
            let Some(at) = self.open.pop(self.ceiling).map(|at| at as usize) else {
                return ((self.settled - before) * CELL_WORK + 1, true);
            };
            let state = self.states[at];
            if state & SETTLED != 0 {
                continue;
            }
            // The order is rough, so the cheapest route may yet improve on a settled cell.
            self.states[at] =
                SETTLED | if self.accuracy == Accuracy::Cheapest { state } else { state & 7 };
            let (x, y) = (at as u32 % PAGE, at as u32 / PAGE % PAGE);
            let cell = self.pages[at / PAGE_CELLS].corner.moved((x as i32, y as i32));
            let so_far = state >> COST_SHIFT;
            if cell == input.query.goal {
                self.ceiling = if self.accuracy == Accuracy::Cheapest { so_far } else { 0 };
            } else if self.ceiling == u64::MAX || so_far + self.estimate(cell) < self.ceiling {
                self.settle(input, cell, at, so_far);
            }
        }
        ((self.settled - before) * CELL_WORK, false)
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        match self.accuracy {
            Accuracy::Cheapest => self.rings.bound(cell),
            Accuracy::Close => self.rings.bound(cell) / 32 * 33,
        }
    }

    #[inline]
    fn settle(&mut self, input: &SearchInput<'_>, cell: Cell, at: usize, so_far: u64) {
        self.settled += 1;
        let (x, y) = (at as u32 % PAGE, at as u32 / PAGE % PAGE);
        let grid = &input.map.grid;
        let (index, stride) = (grid.index(cell), grid.stride());
        let row = |middle: usize| &grid.padded()[middle - 1..][..3];
        let rows = [row(index - stride), row(index), row(index + stride)];
        let cost = |dx: i32, dy: i32| rows[(dy + 1) as usize][(dx + 1) as usize];

        let mut around =
            STEPS.map(|(dx, dy)| at.wrapping_add_signed((dy * PAGE as i32 + dx) as isize));
        if !(1..PAGE - 1).contains(&x) || !(1..PAGE - 1).contains(&y) {
            for (next, (dx, dy)) in around.iter_mut().zip(STEPS) {
                if x.wrapping_add_signed(dx) >= PAGE || y.wrapping_add_signed(dy) >= PAGE {
                    let open = cost(dx, dy) != BLOCKED;
                    *next = if open { self.locate(input, cell.moved((dx, dy))) } else { at };
                }
            }
        }
        let factors = if self.overlaid { around.map(|at| self.factor(at)) } else { [PLAIN; 8] };
        let here = u32::from(cost(0, 0)) * u32::from(self.factor(at));

        // Which steps help cannot be predicted, so they are gathered without a branch.
        let (mut states, mut improved) = ([0; 8], 0_u32);
        for direction in 0..8 {
            let (dx, dy) = STEPS[direction];
            let there = u32::from(cost(dx, dy)) * u32::from(factors[direction]);
            let through = so_far + u64::from(here + there) * LENGTHS[direction % 2];
            let legal = cost(dx, dy).min(cost(dx, 0)).min(cost(0, dy)) != BLOCKED;
            improved |= u32::from(legal & (through < self.states[around[direction]] >> COST_SHIFT))
                << direction;
            states[direction] = through << COST_SHIFT | direction as u64;
        }
        while improved != 0 {
            let direction = improved.trailing_zeros() as usize % 8;
            improved &= improved - 1;
            let (next, next_at) = (cell.moved(STEPS[direction]), around[direction]);
            self.states[next_at] = states[direction];
            let total = (states[direction] >> COST_SHIFT) + self.estimate(next);
            self.open.push(total, next_at as u32);
        }
    }

    /// Writes the route that a finished search found.
    pub(super) fn trace(&mut self, input: &SearchInput<'_>, route: &mut Vec<Cell>) {
        let mut cell = input.query.goal;
        route.clear();
        route.push(cell);
        while cell != input.query.start {
            let at = self.locate(input, cell);
            cell = cell.moved(STEPS[(self.states[at] & 7 ^ 4) as usize]);
            route.push(cell);
        }
        route.reverse();
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let open = self.open.memory_bytes();
        self.table.memory_bytes()
            + capacity_bytes(&self.pages)
            + capacity_bytes(&self.states)
            + open
    }

    #[inline]
    fn factor(&self, at: usize) -> u16 {
        let patch = at / (PAGE_CELLS / 2) % 2 * 2 + at / Patch::SIDE as usize % 2;
        self.pages[at / PAGE_CELLS].factors[patch]
    }

    #[inline]
    fn locate(&mut self, input: &SearchInput<'_>, cell: Cell) -> usize {
        let key = (cell.y / PAGE) << 16 | (cell.x / PAGE);
        let page = self.table.get(key).unwrap_or_else(|| self.add_page(input, key, cell));
        page as usize * PAGE_CELLS + (cell.y % PAGE * PAGE + cell.x % PAGE) as usize
    }

    #[cold]
    fn add_page(&mut self, input: &SearchInput<'_>, key: u32, cell: Cell) -> u32 {
        let corner = Cell::new(cell.x / PAGE * PAGE, cell.y / PAGE * PAGE);
        let mut factors = overlay::factors(input.overlay, corner).unwrap_or([PLAIN; 4]);
        for (patch, factor) in (0..).zip(&mut factors) {
            *factor = input.varied(*factor, Patch::of(corner).moved(patch % 2, patch / 2));
        }
        self.overlaid |= factors != [PLAIN; 4];
        let page = self.pages.len() as u32;
        self.pages.push(Page { corner, factors });
        self.states.resize(self.states.len() + PAGE_CELLS, UNSEEN);
        self.table.insert(key, page);
        page
    }
}
