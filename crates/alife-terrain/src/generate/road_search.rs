//! The cheapest way for a road, given those that are built already.

use alloc::vec::Vec;

use alife_core::Point;
use alife_core::glam::Vec4;

use super::Land;
use super::front::Front;
use super::survey::Survey;
use crate::raster::Raster;

/// The gradient at which a road costs twice as much as on the level.
const EASY_GRADE: f32 = 0.06;
/// What following a road costs, against building one on the level.
const REUSE: f32 = 0.8;
/// The column and row that each of the raster's inner steps leads to, from the middle of three by three.
const NEIGHBOURS: [[usize; 2]; 8] =
    [[2, 1], [1, 2], [0, 1], [1, 0], [2, 2], [0, 2], [0, 0], [2, 0]];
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
    front: Front,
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
        Self { raster: land.raster, plots, front: Front::new() }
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
        self.front.clear().for_each(|cell| self.plots[cell].cost_so_far = f32::INFINITY);
        let back = |cell: &usize| {
            let (step, _) = steps[usize::from(self.plots[*cell].way)];
            (*cell != start).then(|| cell.wrapping_add_signed(-step))
        };
        Some(core::iter::successors(Some(end?), back).collect())
    }

    /// Runs A*, and gives the cell where the road ends.
    fn search(&mut self, start: usize, goal: Option<usize>) -> Option<usize> {
        let Self { raster, plots, front } = self;
        let (steps, side) = (raster.inner_steps(), raster.cell[0] as f32);
        let target = goal.map(|goal| raster.centre(goal));
        plots[start].cost_so_far = 0.0;
        front.push(0.0, start);
        while let Some(cell) = front.pop(|cell| plots[cell].cost_so_far != SETTLED) {
            let here = plots[cell];
            if goal.map_or(here.is_paved, |goal| goal == cell) {
                return Some(cell);
            }
            if here.cost_so_far == SETTLED {
                continue;
            }
            plots[cell].cost_so_far = SETTLED;
            // Which steps are cheaper cannot be foreseen, so all are weighed before any is taken.
            let to_go = target.map_or([0.0; 8], |target| cells_to_go(raster, cell, target));
            let (mut costs, mut cheaper) = ([0.0; 8], 0);
            for first in [0, 4] {
                let plot = |way: usize| &plots[cell.wrapping_add_signed(steps[first + way].0)];
                let next = [plot(0), plot(1), plot(2), plot(3)];
                let of_next = |value: fn(&Plot) -> f32| {
                    Vec4::new(value(next[0]), value(next[1]), value(next[2]), value(next[3]))
                };
                let length = steps[first].1;
                let grade = (of_next(|it| it.height) - here.height) / (side * length * EASY_GRADE);
                let mut rate = of_next(|it| it.building_cost) + grade * grade;
                if here.is_paved {
                    let is_paved = of_next(|it| u8::from(it.is_paved).into()).cmpgt(Vec4::ZERO);
                    rate = Vec4::select(is_paved, Vec4::splat(REUSE), rate);
                }
                let cost = here.cost_so_far + rate * length;
                cheaper |= cost.cmplt(of_next(|it| it.cost_so_far)).bitmask() << first;
                cost.write_to_slice(&mut costs[first..]);
            }
            while cheaper != 0 {
                let way = cheaper.trailing_zeros() as usize;
                cheaper &= cheaper - 1;
                let next = cell.wrapping_add_signed(steps[way].0);
                (plots[next].cost_so_far, plots[next].way) = (costs[way], way as u8);
                front.push(costs[way] + to_go[way], next);
            }
        }
        None
    }
}

/// How many cells from `target` each of a cell's neighbours is.
#[inline]
fn cells_to_go(raster: &Raster, cell: usize, target: Point) -> [f32; 8] {
    let (column, row) = (cell % raster.columns, cell / raster.columns);
    let mut squares = [Point::default(); 3];
    for (line, square) in squares.iter_mut().enumerate() {
        let offset = raster.centre_of(column + line - 1, row + line - 1) - target;
        *square = Point::new(offset.x * offset.x, offset.y * offset.y);
    }
    let mut cells = [0.0; 8];
    for (cells, [x, y]) in cells.iter_mut().zip(NEIGHBOURS) {
        *cells = libm::sqrt(squares[x].x + squares[y].y) as f32 / raster.cell[0] as f32;
    }
    cells
}
