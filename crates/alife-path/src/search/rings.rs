//! A lower bound on the cost from a cell to the goal, from the ground around the goal.
//!
//! One road somewhere makes the bound from the grid's lowest cost useless on all other ground. But a
//! route must cross each square ring around the goal, and that costs at least the ring's cheapest cell.

use arrayvec::ArrayVec;

use super::step_cost::{LENGTHS, step_cost};
use crate::{Cell, Hierarchy};

const MOST_RINGS: u32 = 32;

/// The bound, in the units of the search by cells. No step lowers it by more than the step costs.
#[derive(Debug, Clone, Default)]
pub(super) struct Rings {
    goal: Cell,
    /// What a straight and a diagonal step cost at least, anywhere.
    least_steps: [u64; 2],
    /// The least cost from each ring inwards.
    inwards: ArrayVec<u64, { MOST_RINGS as usize + 1 }>,
    /// What each step off the goal's row and column adds at least.
    slant: u64,
}

impl Rings {
    /// Reads the rings out to the start. Returns the work.
    pub(super) fn survey(&mut self, map: &Hierarchy, start: Cell, goal: Cell) -> u64 {
        let (grid, (lowest, highest)) = (&map.grid, map.cost_range);
        let count = if lowest == highest { 0 } else { start.span(goal).min(MOST_RINGS) };
        // Taking one off makes a blocked cell the dearest. The rim of the grid is blocked.
        let (costs, stride, centre) = (grid.padded(), grid.stride(), grid.index(goal));
        let mut last = grid.cost(goal);
        let mut cheapest = last;
        self.inwards.clear();
        self.inwards.push(0);
        for ring in 1..=count {
            let left = ring.min(goal.x + 1) as usize;
            let right = ring.min(grid.width() - goal.x) as usize;
            let up = ring.min(goal.y + 1) as usize;
            let down = ring.min(grid.height() - goal.y) as usize;
            let (first, width) = (centre - up * stride - left, left + right);
            let mut least = highest - 1;
            for row in [first, first + (up + down) * stride] {
                least =
                    costs[row..=row + width].iter().fold(least, |a, b| a.min(b.wrapping_sub(1)));
            }
            for row in (1..up + down).map(|y| first + y * stride) {
                least =
                    least.min(costs[row].wrapping_sub(1).min(costs[row + width].wrapping_sub(1)));
            }
            let inner = self.inwards[ring as usize - 1];
            self.inwards.push(inner + step_cost(last + least + 1, LENGTHS[0]) / 2);
            last = least + 1;
            cheapest = cheapest.min(last);
        }
        self.goal = goal;
        self.least_steps = LENGTHS.map(|length| step_cost(lowest, length));
        self.slant = step_cost(cheapest, LENGTHS[1] - LENGTHS[0]).min(self.least_steps[0]);
        u64::from(count * count / 16)
    }

    #[inline]
    pub(super) fn bound(&self, cell: Cell) -> u64 {
        let (straight, diagonal) = cell.steps_to(self.goal);
        let last = self.inwards.len() as u32 - 1;
        let by_rings = self.inwards[(straight + diagonal).min(last) as usize]
            + u64::from(diagonal.min(last)) * self.slant;
        let [level, slanted] = self.least_steps;
        by_rings.max(u64::from(straight) * level + u64::from(diagonal) * slanted)
    }
}
