//! A* over single cells, for short routes and exact ones.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::overlay::{self, PLAIN};
use super::rings::Rings;
use super::table::Table;
use super::{Job, held};
use crate::grid::STEPS;
use crate::{BLOCKED, Cell, Query, Zone};

/// Their ratio is √2 to seven digits.
pub(super) const LENGTHS: [u64; 2] = [985, 1393];
/// State is kept in square pages of cells, made as the search comes to them.
const PAGE: u32 = 2 * Zone::SIDE;
const PAGE_CELLS: usize = (PAGE * PAGE) as usize;
const UNSEEN: u64 = u64::MAX;
const CELL_WORK: u64 = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Aim {
    #[default]
    Cheapest,
    /// At most a sixteenth dearer, for a smaller search.
    Close,
}

#[derive(Debug, Clone)]
struct Page {
    corner: Cell,
    factors: [u16; 4],
}

#[derive(Debug, Clone, Default)]
pub(super) struct CellSearch {
    aim: Aim,
    rings: Rings,
    table: Table,
    pages: Vec<Page>,
    /// The cost so far, above three bits for the step that led here. Settling zeroes the cost.
    states: Vec<u64>,
    /// The estimated total, then the distance left, then the index of the state.
    open: BinaryHeap<Reverse<u128>>,
    /// Whether any page has a factor other than 1.
    overlaid: bool,
    pub(super) settled: u64,
}

impl CellSearch {
    pub(super) fn begin(&mut self, job: &Job<'_>, aim: Aim) -> u64 {
        self.aim = aim;
        self.table.clear();
        self.pages.clear();
        self.states.clear();
        self.open.clear();
        (self.settled, self.overlaid) = (0, false);
        let Query { start, goal, .. } = job.query;
        let work = self.rings.survey(job.map, start, goal);
        let at = self.locate(job, start);
        self.states[at] = 1 << 3;
        self.open.push(Reverse(at as u128));
        CELL_WORK + work
    }

    /// Settles one cell. Returns the work, and whether the search is over.
    #[inline]
    pub(super) fn step(&mut self, job: &Job<'_>) -> (u64, bool) {
        let (at, so_far) = loop {
            let Some(Reverse(key)) = self.open.pop() else { return (1, true) };
            let at = key as u32 as usize;
            if self.states[at] >> 3 != 0 {
                break (at, self.states[at] >> 3);
            }
        };
        self.states[at] &= 7;
        let (x, y) = (at as u32 % PAGE, at as u32 / PAGE % PAGE);
        let cell = self.pages[at / PAGE_CELLS].corner.moved((x as i32, y as i32));
        if cell == job.query.goal {
            return (1, true);
        }
        self.settled += 1;
        let grid = &job.map.grid;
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
                    *next = if open { self.locate(job, cell.moved((dx, dy))) } else { at };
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
            improved |=
                u32::from(legal & (through < self.states[around[direction]] >> 3)) << direction;
            states[direction] = through << 3 | direction as u64;
        }
        while improved != 0 {
            let direction = improved.trailing_zeros() as usize % 8;
            improved &= improved - 1;
            let (next, next_at) = (cell.moved(STEPS[direction]), around[direction]);
            self.states[next_at] = states[direction];
            let bound = self.rings.bound(next);
            let slack = if self.aim == Aim::Close { bound / 16 } else { 0 };
            let total = (states[direction] >> 3) + bound + slack;
            let tie = next.distance_squared(job.query.goal) << 32 | next_at as u64;
            self.open.push(Reverse(u128::from(total) << 64 | u128::from(tie)));
        }
        (CELL_WORK, false)
    }

    /// Writes the route that a finished search found.
    pub(super) fn trace(&mut self, job: &Job<'_>, route: &mut Vec<Cell>) {
        let mut cell = job.query.goal;
        route.clear();
        route.push(cell);
        while cell != job.query.start {
            let at = self.locate(job, cell);
            cell = cell.moved(STEPS[(self.states[at] & 7 ^ 4) as usize]);
            route.push(cell);
        }
        route.reverse();
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let open = self.open.capacity() * size_of::<u128>() + self.rings.memory_bytes();
        self.table.memory_bytes() + held(&self.pages) + held(&self.states) + open
    }

    #[inline]
    fn factor(&self, at: usize) -> u16 {
        let zone = at / (PAGE_CELLS / 2) % 2 * 2 + at / Zone::SIDE as usize % 2;
        self.pages[at / PAGE_CELLS].factors[zone]
    }

    #[inline]
    fn locate(&mut self, job: &Job<'_>, cell: Cell) -> usize {
        let key = (cell.y / PAGE) << 16 | (cell.x / PAGE);
        let page = self.table.get(key).unwrap_or_else(|| self.add_page(job, key, cell));
        page as usize * PAGE_CELLS + (cell.y % PAGE * PAGE + cell.x % PAGE) as usize
    }

    #[cold]
    fn add_page(&mut self, job: &Job<'_>, key: u32, cell: Cell) -> u32 {
        let corner = Cell::new(cell.x / PAGE * PAGE, cell.y / PAGE * PAGE);
        let mut factors = overlay::factors(job.overlay, corner).unwrap_or([PLAIN; 4]);
        for (zone, factor) in (0..).zip(&mut factors) {
            let varied = f32::from(*factor) * job.variation_at(corner.moved((zone % 2, zone / 2)));
            *factor = (varied + 0.5) as u16;
        }
        self.overlaid |= factors != [PLAIN; 4];
        let page = self.pages.len() as u32;
        self.pages.push(Page { corner, factors });
        self.states.resize(self.states.len() + PAGE_CELLS, UNSEEN);
        self.table.insert(key, page);
        page
    }
}
