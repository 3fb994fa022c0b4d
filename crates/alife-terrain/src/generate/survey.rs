//! Where a road can go, and the cheapest way for one.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use alife_core::Chance;

use super::drainage::least_first;
use super::{Channel, Land};
use crate::noise::Noise;
use crate::parallel::tabulate;

/// The gradient at which a road costs twice as much as on the level.
const EASY_GRADE: f32 = 0.06;
/// What following a road costs, against building one on the level.
const REUSE: f32 = 0.8;
/// Overestimating the remaining cost finds a good enough road in far fewer steps.
const HASTE: f32 = 1.0;

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    from: u32,
    cost: f32,
    is_settled: bool,
}

pub(super) struct Survey {
    /// The cost of building across each cell; infinite in and beside the sea.
    pub(super) costs: Vec<f32>,
    paved: Vec<bool>,
    columns: usize,
    /// For each cell, the number of its island in `island_cells`; 0 where no road can go.
    pub(super) islands: Vec<u32>,
    pub(super) island_cells: Vec<u32>,
    visits: Vec<Visit>,
    searches: u32,
}

impl Survey {
    pub(super) fn new(land: &Land, chance: &Chance) -> Self {
        let raster = &land.raster;
        // The noise stands for the fields and boundaries that bend a real road.
        let bends = Noise::new(chance.purpose("road bends"), 14.0 * land.cell(), 2);
        let costs = tabulate(raster.len(), |cell| {
            let is_dry = |cell: usize| land.heights[cell] > 0.0;
            if !(is_dry(cell) && raster.neighbours(cell).all(is_dry)) {
                return f32::INFINITY;
            }
            let toll = |cell: usize| match land.channels[cell] {
                Channel::None => 0.0,
                Channel::Shallow => 2.0,
                Channel::Deep => 8.0,
            };
            let water = toll(cell) + raster.neighbours(cell).map(toll).fold(0.0, f64::max);
            ((1.3 + bends.at(raster.centre(cell))).max(0.7) + water + 2.0 * land.slope(cell)) as f32
        });
        let (mut islands, mut island_cells) = (alloc::vec![0; raster.len()], alloc::vec![0]);
        let mut front = Vec::new();
        for start in 0..raster.len() {
            let mut cells = 0;
            front.push(start);
            while let Some(cell) = front.pop() {
                if costs[cell].is_finite() && islands[cell] == 0 {
                    islands[cell] = island_cells.len() as u32;
                    cells += 1;
                    let around =
                        raster.inner_steps().map(|(step, _)| cell.wrapping_add_signed(step));
                    front.extend(around.into_iter().filter(|next| islands[*next] == 0));
                }
            }
            island_cells.extend((cells > 0).then_some(cells));
        }
        let (paved, visits) =
            (alloc::vec![false; raster.len()], alloc::vec![Visit::default(); raster.len()]);
        Self { costs, paved, columns: raster.columns, islands, island_cells, visits, searches: 0 }
    }

    /// Marks a road, and makes it dear to build another right beside it.
    pub(super) fn pave(&mut self, cells: &[usize]) {
        for cell in cells {
            if !core::mem::replace(&mut self.paved[*cell], true) {
                for beside in [cell - 1, cell + 1, cell - self.columns, cell + self.columns] {
                    self.costs[beside] += 0.6;
                }
            }
        }
    }

    /// The cells of a road to `goal`, or with none to the nearest road, from its far end back.
    pub(super) fn route(
        &mut self,
        land: &Land,
        start: usize,
        goal: Option<usize>,
    ) -> Option<Vec<usize>> {
        self.searches += 1;
        let (search, raster, side) = (self.searches, &land.raster, land.cell() as f32);
        let target = goal.map(|goal| raster.centre(goal));
        let to_go =
            |cell| target.map_or(0.0, |at| HASTE * raster.centre(cell).distance(at) as f32 / side);
        let mut front = BinaryHeap::from([least_first(0.0, start)]);
        self.visits[start] = Visit { search, from: start as u32, cost: 0.0, is_settled: false };
        while let Some(Reverse(key)) = front.pop() {
            let cell = key as u32 as usize;
            if goal.map_or(self.paved[cell], |goal| goal == cell) {
                let back =
                    |cell: &usize| (*cell != start).then(|| self.visits[*cell].from as usize);
                return Some(core::iter::successors(Some(cell), back).collect());
            }
            if core::mem::replace(&mut self.visits[cell].is_settled, true) {
                continue;
            }
            for (step, length) in raster.inner_steps() {
                let next = cell.wrapping_add_signed(step);
                let grade =
                    (land.heights[next] - land.heights[cell]) / (side * length * EASY_GRADE);
                let is_built = self.paved[cell] && self.paved[next];
                let rate = if is_built { REUSE } else { self.costs[next] + grade * grade };
                let cost = self.visits[cell].cost + rate * length;
                let known = &mut self.visits[next];
                if cost.is_finite()
                    && (known.search != search || (cost < known.cost && !known.is_settled))
                {
                    *known = Visit { search, from: cell as u32, cost, is_settled: false };
                    front.push(least_first(cost + to_go(next), next));
                }
            }
        }
        None
    }
}
