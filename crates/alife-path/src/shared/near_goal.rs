//! The way to a goal from each cell of a small square around it.

use alloc::vec;
use alloc::vec::Vec;

use crate::grid::STEPS;
use crate::hierarchy::cluster::UNIT;
use crate::hierarchy::flood::{DIAGONAL, NOWHERE, STRAIGHT};
use crate::hierarchy::layout::PITCH;
use crate::search::frontier::Frontier;
use crate::{BLOCKED, Cell, CostGrid};

/// The square reaches this many cells from the goal, so it holds all of the goal's cluster.
pub(super) const REACH: u32 = PITCH;
/// Cells along the square's side, with a blocked rim.
const SIDE: usize = 2 * REACH as usize + 3;
const UNREACHED: u32 = u32::MAX;

#[derive(Debug, Clone)]
pub(super) struct NearGoal {
    /// The rim's lowest cell, which may lie outside the grid.
    corner: Cell,
    weights: Vec<u32>,
    steps: Vec<u8>,
}

impl NearGoal {
    /// Runs Dijkstra's algorithm outwards from an open cell.
    pub(super) fn new(map: &crate::Hierarchy, goal: Cell, open: &mut Frontier) -> Self {
        let corner = goal.moved((-1 - REACH as i32, -1 - REACH as i32));
        let costs = costs_within_rim(&map.grid, corner);
        let (mut weights, mut steps) = (vec![UNREACHED; SIDE * SIDE], vec![NOWHERE; SIDE * SIDE]);
        let mut is_settled = vec![false; SIDE * SIDE];
        // No bucket is wider than the lightest step, so each cell comes out with its final weight.
        open.reset(0, u64::from(2 * STRAIGHT * u32::from(map.cost_range.0)));
        weights[SIDE * SIDE / 2] = 0;
        open.push(0, (SIDE * SIDE / 2) as u32);
        while let Some(at) = open.pop(u64::MAX).map(|at| at as usize) {
            if core::mem::replace(&mut is_settled[at], true) {
                continue;
            }
            let beside =
                |dx: i32, dy: i32| at.wrapping_add_signed((dy * SIDE as i32 + dx) as isize);
            for (direction, (dx, dy)) in STEPS.into_iter().enumerate() {
                let next = beside(dx, dy);
                let is_legal = costs[next].min(costs[beside(dx, 0)]).min(costs[beside(0, dy)]);
                let length = [STRAIGHT, DIAGONAL][direction % 2];
                let through = weights[at] + u32::from(costs[at] + costs[next]) * length;
                if (is_legal != BLOCKED) & (through < weights[next]) {
                    (weights[next], steps[next]) = (through, direction as u8 ^ 4);
                    open.push(through.into(), next as u32);
                }
            }
        }
        Self { corner, weights, steps }
    }

    /// The weight, in the units of edges, of a cell's way to the goal within the square.
    #[inline]
    pub(super) fn weight(&self, cell: Cell) -> Option<f32> {
        let weight = self.weights[self.index(cell)?];
        (weight != UNREACHED).then(|| weight as f32 * (UNIT / (2 * STRAIGHT) as f32))
    }

    /// Appends the cells after `from` on its way to the goal.
    pub(super) fn walk(&self, mut from: Cell, cells: &mut Vec<Cell>) {
        while let Some(step) =
            self.index(from).and_then(|at| STEPS.get(usize::from(self.steps[at])))
        {
            from = from.moved(*step);
            cells.push(from);
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.weights[..]) + size_of_val(&self.steps[..])
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y));
        (x.max(y) < SIDE as u32).then(|| y as usize * SIDE + x as usize)
    }
}

fn costs_within_rim(grid: &CostGrid, corner: Cell) -> Vec<u16> {
    let mut costs = vec![BLOCKED; SIDE * SIDE];
    for y in 1..SIDE - 1 {
        for x in 1..SIDE - 1 {
            costs[y * SIDE + x] = grid.cost(corner.moved((x as i32, y as i32)));
        }
    }
    costs
}
