//! Where a road can go, and what it costs to build there.

use alloc::vec::Vec;

use alife_core::Chance;

use super::{Channel, Land};
use crate::noise::Noise;
use crate::parallel::tabulate_cells;

pub(super) struct Survey {
    /// The cost of building across each cell; infinite in and beside the sea.
    pub(super) costs: Vec<f32>,
    /// For each cell, the number of its island in `island_cells`; 0 where no road can go.
    pub(super) islands: Vec<u32>,
    pub(super) island_cells: Vec<u32>,
}

impl Survey {
    pub(super) fn new(land: &Land, chance: &Chance) -> Self {
        let (raster, steps) = (&land.raster, land.raster.inner_steps());
        // No cell of land is on the edge, so each has all its neighbours.
        let around = move |cell: usize| {
            steps.into_iter().map(move |(step, _)| cell.wrapping_add_signed(step))
        };
        // The noise stands for the fields and boundaries that bend a real road.
        let mut bends = Noise::new(chance.purpose("road bends"), 14.0 * land.cell(), 2).cached();
        let costs = tabulate_cells(raster, move |cell, at| {
            let is_dry = |cell: usize| land.heights[cell] > 0.0;
            if !(is_dry(cell) && around(cell).all(is_dry)) {
                return f32::INFINITY;
            }
            let toll = |channel| match channel {
                Channel::None => 0.0,
                Channel::Shallow => 2.0,
                Channel::Deep => 8.0,
            };
            let beside = around(cell).map(|it| land.channels[it]).fold(Channel::None, Ord::max);
            let water = toll(land.channels[cell]) + toll(beside);
            ((1.3 + bends.at(at)).max(0.7) + water + 2.0 * land.slope(cell)) as f32
        });
        let (mut islands, mut island_cells) = (alloc::vec![0; raster.len()], alloc::vec![0]);
        let mut front = Vec::new();
        for start in 0..raster.len() {
            let is_new =
                |islands: &[u32], cell: usize| islands[cell] == 0 && costs[cell].is_finite();
            if !is_new(&islands, start) {
                continue;
            }
            let (island, mut cells) = (island_cells.len() as u32, 0);
            front.push(start);
            // The island is filled a whole run of a row at a time.
            while let Some(seed) = front.pop() {
                if islands[seed] != 0 {
                    continue;
                }
                let (mut first, mut last) = (seed, seed);
                while is_new(&islands, first - 1) {
                    first -= 1;
                }
                while is_new(&islands, last + 1) {
                    last += 1;
                }
                islands[first..=last].fill(island);
                cells += (last + 1 - first) as u32;
                for beside in [first - raster.columns - 1, first + raster.columns - 1] {
                    let mut was_new = false;
                    for cell in beside..beside + (last - first) + 3 {
                        let is_new = is_new(&islands, cell);
                        front.extend((is_new && !was_new).then_some(cell));
                        was_new = is_new;
                    }
                }
            }
            island_cells.push(cells);
        }
        Self { costs, islands, island_cells }
    }
}
