//! Which way water leaves each cell, and how much of it.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use alife_core::Chance;

use crate::raster::Raster;

/// A tree of cells for each river mouth. The sea is whatever is below 0 and joined to the edge.
pub(super) struct Drainage {
    /// The land's cells, each after the one that it drains into.
    pub(super) upstream: Vec<u32>,
    /// The cell that each drains into; for the sea, itself.
    pub(super) outlet: Vec<u32>,
    /// How many cells drain through each, itself included.
    pub(super) catchment: Vec<u32>,
}

/// A key that pops the least cost first, and the lowest cell among equals. Costs are not negative.
pub(super) fn least_first(cost: f32, cell: usize) -> Reverse<u64> {
    Reverse(u64::from(cost.to_bits()) << 32 | cell as u64)
}

impl Drainage {
    /// Floods the land from the sea upwards, raising each pit until it spills (Priority-Flood).
    /// Every cell on the edge must be sea.
    pub(super) fn of(raster: &Raster, heights: &mut [f32], chance: &Chance) -> Self {
        let mut outlet: Vec<u32> = (0..raster.len() as u32).collect();
        let mut seen = alloc::vec![false; raster.len()];
        let (mut sea, mut front) = (alloc::vec![0], BinaryHeap::new());
        seen[0] = true;
        while let Some(cell) = sea.pop() {
            for next in raster.neighbours(cell) {
                if !core::mem::replace(&mut seen[next], true) {
                    match heights[next] < 0.0 {
                        true => sea.push(next),
                        false => front.push(least_first(heights[next].abs(), next)),
                    }
                }
            }
        }
        let (mut upstream, steps) = (Vec::new(), raster.inner_steps());
        while let Some(Reverse(key)) = front.pop() {
            let cell = key as u32 as usize;
            let (here, mut steepest) = (heights[cell], 0.0);
            let mut dice = chance.subject(cell as u64).bits();
            for (step, length) in steps {
                let next = cell.wrapping_add_signed(step);
                dice = dice.rotate_left(8);
                // A random term keeps water from running in straight lines along the grid.
                let luck = 256.0 + f32::from(dice as u8);
                if !core::mem::replace(&mut seen[next], true) {
                    heights[next] = heights[next].max(here + (here + 1.0) * luck * 1e-8);
                    front.push(least_first(heights[next], next));
                }
                let fall = (here - heights[next]) * luck / length;
                if fall > steepest {
                    (steepest, outlet[cell]) = (fall, next as u32);
                }
            }
            upstream.push(cell as u32);
        }
        let mut catchment = alloc::vec![1; raster.len()];
        for cell in upstream.iter().rev() {
            catchment[outlet[*cell as usize] as usize] += catchment[*cell as usize];
        }
        Self { upstream, outlet, catchment }
    }
}
