//! A* over single cells, for short routes and exact ones.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::overlay::{self, PLAIN};
use super::table::Table;
use super::{Job, held};
use crate::grid::STEPS;
use crate::{BLOCKED, Cell, Zone};

/// Their ratio is √2 to seven digits.
const LENGTHS: [u64; 2] = [985, 1393];
/// State is kept in square pages of cells, made as the search comes to them.
const PAGE: u32 = 2 * Zone::SIDE;
const PAGE_CELLS: usize = (PAGE * PAGE) as usize;
const UNSEEN: u64 = u64::MAX;
const CELL_WORK: u64 = 2;

#[derive(Debug, Clone)]
struct Page {
    corner: Cell,
    factors: [u16; 4],
}

#[derive(Debug, Clone, Default)]
pub(super) struct CellSearch {
    table: Table,
    pages: Vec<Page>,
    /// The cost so far, above three bits for the step that led here.
    states: Vec<u64>,
    /// The estimated total, then the steps left, then the index of the state.
    open: BinaryHeap<Reverse<u128>>,
    pub(super) settled: u64,
}

impl CellSearch {
    pub(super) fn begin(&mut self, job: &Job<'_>) -> u64 {
        self.table.clear();
        self.pages.clear();
        self.states.clear();
        self.open.clear();
        self.settled = 0;
        let start = self.locate(job, job.query.start);
        self.states[start] = 0;
        self.open.push(Reverse(key(job, job.query.start, 0, start)));
        CELL_WORK
    }

    /// Settles one cell. Returns the work, and whether the search is over.
    #[inline]
    pub(super) fn step(&mut self, job: &Job<'_>) -> (u64, bool) {
        let Some(Reverse(popped)) = self.open.pop() else { return (1, true) };
        let at = popped as u32 as usize;
        let (x, y) = (at as u32 % PAGE, at as u32 / PAGE % PAGE);
        let cell = self.pages[at / PAGE_CELLS].corner.moved((x as i32, y as i32));
        let so_far = self.states[at] >> 3;
        if popped != key(job, cell, so_far, at) {
            return (1, false);
        }
        if cell == job.query.goal {
            return (1, true);
        }
        self.settled += 1;
        let grid = &job.map.grid;
        let (index, stride) = (grid.index(cell), grid.stride());
        let row = |middle: usize| &grid.padded()[middle - 1..][..3];
        let rows = [row(index - stride), row(index), row(index + stride)];
        let cost = |dx: i32, dy: i32| rows[(dy + 1) as usize][(dx + 1) as usize];
        let here = u64::from(cost(0, 0)) * self.factor(at);
        let inland = (1..PAGE - 1).contains(&x) && (1..PAGE - 1).contains(&y);
        for (direction, (dx, dy)) in STEPS.into_iter().enumerate() {
            if cost(dx, dy) == BLOCKED || cost(dx, 0) == BLOCKED || cost(0, dy) == BLOCKED {
                continue;
            }
            let next = cell.moved((dx, dy));
            let next_at = if inland {
                at.wrapping_add_signed((dy * PAGE as i32 + dx) as isize)
            } else {
                self.locate(job, next)
            };
            let there = u64::from(cost(dx, dy)) * self.factor(next_at);
            let through = so_far + (here + there) * LENGTHS[direction % 2];
            if through < self.states[next_at] >> 3 {
                self.states[next_at] = through << 3 | direction as u64;
                self.open.push(Reverse(key(job, next, through, next_at)));
            }
        }
        (CELL_WORK, false)
    }

    /// Writes the route that a finished search found.
    pub(super) fn trace(&mut self, job: &Job<'_>, route: &mut Vec<Cell>) {
        let mut cell = job.query.goal;
        route.push(cell);
        while cell != job.query.start {
            let at = self.locate(job, cell);
            cell = cell.moved(STEPS[(self.states[at] & 7 ^ 4) as usize]);
            route.push(cell);
        }
        route.reverse();
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let open = self.open.capacity() * size_of::<u128>();
        self.table.memory_bytes() + held(&self.pages) + held(&self.states) + open
    }

    #[inline]
    fn factor(&self, at: usize) -> u64 {
        let zone = at / (PAGE_CELLS / 2) % 2 * 2 + at / Zone::SIDE as usize % 2;
        u64::from(self.pages[at / PAGE_CELLS].factors[zone])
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
        let page = self.pages.len() as u32;
        self.pages.push(Page { corner, factors });
        self.states.resize(self.states.len() + PAGE_CELLS, UNSEEN);
        self.table.insert(key, page);
        page
    }
}

#[inline]
fn key(job: &Job<'_>, cell: Cell, so_far: u64, at: usize) -> u128 {
    let (straight, diagonal) = cell.steps_to(job.query.goal);
    let length = u64::from(straight) * LENGTHS[0] + u64::from(diagonal) * LENGTHS[1];
    let least = length * u64::from(job.map.cost_range.0) * u64::from(2 * PLAIN);
    u128::from(so_far + least) << 64 | u128::from(length << 32 | at as u64)
}
