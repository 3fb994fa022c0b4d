//! The cheapest way for a road, given those that are built already.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::hint::select_unpredictable;

use super::Land;
use super::drainage::least_first;
use super::survey::Survey;
use crate::raster::Raster;

/// The gradient at which a road costs twice as much as on the level.
const EASY_GRADE: f32 = 0.06;
/// What following a road costs, against building one on the level.
const REUSE: f32 = 0.8;
/// The columns and rows of each of the raster's inner steps.
const WAYS: [[isize; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
/// In place of a cell's cost so far, once no way to it can be cheaper.
const SETTLED: f32 = -1.0;

/// All that a search reads of one cell, kept together since it waits mostly on memory.
#[derive(Clone, Copy)]
struct Plot {
    height: f32,
    building_cost: f32,
    /// It is infinite between searches.
    cost_so_far: f32,
    /// The step by which the search came here.
    way: u8,
    is_paved: bool,
}

pub(super) struct RoadSearch {
    raster: Raster,
    plots: Vec<Plot>,
    front: BinaryHeap<Reverse<u64>>,
    settled: Vec<u32>,
}

impl RoadSearch {
    pub(super) fn new(land: &Land, survey: &Survey) -> Self {
        let plot = |(&height, &building_cost)| Plot {
            height,
            building_cost,
            cost_so_far: f32::INFINITY,
            way: 0,
            is_paved: false,
        };
        let plots = land.heights.iter().zip(&survey.costs).map(plot).collect();
        Self { raster: land.raster, plots, front: BinaryHeap::new(), settled: Vec::new() }
    }

    pub(super) fn building_cost(&self, cell: usize) -> f32 {
        self.plots[cell].building_cost
    }

    /// Marks a road, and makes it dear to build another right beside it.
    pub(super) fn pave(&mut self, cells: &[usize]) {
        let columns = self.raster.columns;
        for cell in cells {
            if !core::mem::replace(&mut self.plots[*cell].is_paved, true) {
                for beside in [cell - 1, cell + 1, cell - columns, cell + columns] {
                    self.plots[beside].building_cost += 0.6;
                }
            }
        }
    }

    /// The cells of a road to `goal`, or with none to the nearest road, from its far end back.
    pub(super) fn route(&mut self, start: usize, goal: Option<usize>) -> Option<Vec<usize>> {
        let (end, steps) = (self.search(start, goal), self.raster.inner_steps());
        let waiting = self.front.drain().map(|Reverse(key)| key as u32);
        for cell in self.settled.drain(..).chain(waiting).chain(end.map(|end| end as u32)) {
            self.plots[cell as usize].cost_so_far = f32::INFINITY;
        }
        let back = |cell: &usize| {
            let (step, _) = steps[usize::from(self.plots[*cell].way)];
            (*cell != start).then(|| cell.wrapping_add_signed(-step))
        };
        Some(core::iter::successors(Some(end?), back).collect())
    }

    /// Runs A*, and gives the cell where the road ends.
    fn search(&mut self, start: usize, goal: Option<usize>) -> Option<usize> {
        let Self { raster, plots, front, settled } = self;
        let (steps, side) = (raster.inner_steps(), raster.cell[0] as f32);
        let target = goal.map(|goal| raster.centre(goal));
        plots[start].cost_so_far = 0.0;
        front.push(least_first(0.0, start));
        while let Some(Reverse(key)) = front.pop() {
            let cell = key as u32 as usize;
            let here = plots[cell];
            if goal.map_or(here.is_paved, |goal| goal == cell) {
                return Some(cell);
            }
            if here.cost_so_far == SETTLED {
                continue;
            }
            plots[cell].cost_so_far = SETTLED;
            settled.push(cell as u32);
            // Which steps are cheaper cannot be foreseen, so all are weighed before any is taken.
            let (mut costs, mut cheaper) = ([0.0; 8], 0_u8);
            for (way, (step, length)) in steps.into_iter().enumerate() {
                let next = &plots[cell.wrapping_add_signed(step)];
                let grade = (next.height - here.height) / (side * length * EASY_GRADE);
                let is_built = here.is_paved & next.is_paved;
                let rate =
                    select_unpredictable(is_built, REUSE, next.building_cost + grade * grade);
                costs[way] = here.cost_so_far + rate * length;
                cheaper |= u8::from(costs[way] < next.cost_so_far) << way;
            }
            let (column, row) = (cell % raster.columns, cell / raster.columns);
            while cheaper != 0 {
                let way = cheaper.trailing_zeros() as usize;
                cheaper &= cheaper - 1;
                let (next, [east, north]) = (cell.wrapping_add_signed(steps[way].0), WAYS[way]);
                (plots[next].cost_so_far, plots[next].way) = (costs[way], way as u8);
                let at = raster
                    .centre_of(column.wrapping_add_signed(east), row.wrapping_add_signed(north));
                let to_go = target.map_or(0.0, |target| at.distance(target) as f32 / side);
                front.push(least_first(costs[way] + to_go, next));
            }
        }
        None
    }
}
