//! Which way water leaves each cell, and how much of it.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use alife_core::Chance;
use alife_core::glam::{Vec4, Vec4Swizzles};

use crate::parallel::tabulate_cells;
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
    /// Floods the land from the sea upwards, raising each pit until it spills. Every cell on the
    /// edge must be sea.
    pub(super) fn of(raster: &Raster, heights: &mut [f32], chance: &Chance) -> Self {
        let Flood { levels, upstream, .. } = Flood::over(raster, heights, chance);
        let (heights, steps) = (&*heights, raster.inner_steps());
        let outlet = tabulate_cells(raster, |cell, _| {
            if levels[cell] == SEA {
                return cell as u32;
            }
            let luck = luck(chance, cell);
            let falls = |first: usize| {
                let height = |way: usize| heights[cell.wrapping_add_signed(steps[first + way].0)];
                let around = Vec4::new(height(0), height(1), height(2), height(3));
                (heights[cell] - around) * Vec4::from_slice(&luck[first..]) / steps[first].1
            };
            // Every cell of land has a lower neighbour, and the first of the steepest is taken.
            let (straight, diagonal) = (falls(0), falls(4));
            let steepest = straight.max(diagonal);
            let steepest = steepest.max(steepest.zwxy());
            let steepest = steepest.max(steepest.yxwz());
            let ways = straight.cmpeq(steepest).bitmask() | diagonal.cmpeq(steepest).bitmask() << 4;
            cell.wrapping_add_signed(steps[ways.trailing_zeros() as usize].0) as u32
        });
        let mut catchment = alloc::vec![1; raster.len()];
        for cell in upstream.iter().rev() {
            catchment[outlet[*cell as usize] as usize] += catchment[*cell as usize];
        }
        Self { upstream, outlet, catchment }
    }
}

/// A random term for each of a cell's neighbours. It keeps water from running in straight lines
/// along the grid.
#[inline]
fn luck(chance: &Chance, cell: usize) -> [f32; 8] {
    let dice = chance.subject(cell as u64).bits().to_be_bytes();
    core::array::from_fn(|way| 256.0 + f32::from(dice[way]))
}

const MOST_LUCK: f32 = 511.0;

/// The least height of a cell that the flood reaches from one at this level.
#[inline]
fn just_above(level: f32, luck: f32) -> f32 {
    level + (level + 1.0) * luck * 1e-8
}

// These stand in for the level of a cell that the flood has not covered.
const SEA: f32 = -2.0;
/// The flood has passed its height, and has not reached it yet.
const IN_PIT: f32 = -1.0;
const DRY: f32 = f32::INFINITY;

/// Priority-Flood. The land is sorted by height once, and only cells that are raised need a queue.
struct Flood<'a> {
    heights: &'a mut [f32],
    chance: &'a Chance,
    steps: [isize; 8],
    /// The height of each cell that the flood has covered.
    levels: Vec<f32>,
    raised: BinaryHeap<Reverse<u64>>,
    /// The covered cells, lowest first.
    upstream: Vec<u32>,
}

impl<'a> Flood<'a> {
    fn over(raster: &Raster, heights: &'a mut [f32], chance: &'a Chance) -> Self {
        let mut levels: Vec<f32> =
            heights.iter().map(|height| if *height < 0.0 { IN_PIT } else { DRY }).collect();
        let mut sea = alloc::vec![0];
        levels[0] = SEA;
        while let Some(cell) = sea.pop() {
            for next in raster.neighbours(cell) {
                if levels[next] == IN_PIT {
                    levels[next] = SEA;
                    sea.push(next);
                }
            }
        }
        let land = land_by_height(heights);
        let steps = raster.inner_steps().map(|(step, _)| step);
        let (raised, upstream) = (BinaryHeap::new(), Vec::with_capacity(land.len()));
        let mut flood = Self { heights, chance, steps, levels, raised, upstream };
        for key in land {
            flood.cover_raised_below(key);
            flood.rise_to(key as u32 as usize, f32::from_bits((key >> 32) as u32));
        }
        flood.cover_raised_below(u64::MAX);
        flood
    }

    #[inline]
    fn cover_raised_below(&mut self, limit: u64) {
        while let Some(&Reverse(key)) = self.raised.peek().filter(|key| key.0 < limit) {
            self.raised.pop();
            self.cover(key as u32 as usize);
        }
    }

    /// The flood has risen to a cell's height. Most cells are on a slope that it is climbing.
    #[inline]
    fn rise_to(&mut self, cell: usize, height: f32) {
        let around = self.steps.iter().map(|step| self.levels[cell.wrapping_add_signed(*step)]);
        let lowest = around.fold(DRY, |lowest, level| if level < lowest { level } else { lowest });
        if lowest >= 0.0 && just_above(lowest, MOST_LUCK) <= height {
            self.levels[cell] = height;
            self.upstream.push(cell as u32);
        } else if lowest == SEA {
            self.cover(cell);
        } else {
            self.rise_to_hollow(cell, height);
        }
    }

    /// The same for a cell that is in a pit, beside one, or hardly above its neighbours.
    fn rise_to_hollow(&mut self, cell: usize, height: f32) {
        let sources = self.steps.iter().map(|step| cell.wrapping_add_signed(-step)).enumerate();
        let covered = sources.filter(|(_, from)| (0.0..DRY).contains(&self.levels[*from]));
        let first = covered.max_by_key(|(_, from)| least_first(self.levels[*from], *from));
        match first.map(|(way, from)| just_above(self.levels[from], luck(self.chance, from)[way])) {
            None => self.levels[cell] = IN_PIT,
            Some(least) if least > height => self.raise(cell, least),
            Some(_) => self.cover(cell),
        }
    }

    /// Covers a cell, and spills into the pits beside it.
    fn cover(&mut self, cell: usize) {
        let level = self.heights[cell].abs();
        self.levels[cell] = level;
        self.upstream.push(cell as u32);
        for (step, luck) in self.steps.into_iter().zip(luck(self.chance, cell)) {
            let next = cell.wrapping_add_signed(step);
            if self.levels[next] == IN_PIT {
                self.raise(next, just_above(level, luck));
            }
        }
    }

    fn raise(&mut self, cell: usize, height: f32) {
        (self.heights[cell], self.levels[cell]) = (height, DRY);
        self.raised.push(least_first(height, cell));
    }
}

/// The keys of the cells that are not below 0, in rising order. It is a radix sort.
fn land_by_height(heights: &[f32]) -> Vec<u64> {
    const BITS: usize = 11;
    let digit = |key: u64, pass: usize| (key >> (32 + BITS * pass)) as usize % (1 << BITS);
    let mut keys = Vec::with_capacity(heights.len());
    let mut starts = alloc::vec![[0_u32; 1 << BITS]; 3];
    for (cell, height) in heights.iter().enumerate().filter(|(_, height)| **height >= 0.0) {
        let Reverse(key) = least_first(height.abs(), cell);
        keys.push(key);
        (0..3).for_each(|pass| starts[pass][digit(key, pass)] += 1);
    }
    let mut sorted = alloc::vec![0; keys.len()];
    for (pass, starts) in starts.iter_mut().enumerate() {
        let mut total = 0;
        for start in starts.iter_mut() {
            total += core::mem::replace(start, total);
        }
        for key in &keys {
            let start = &mut starts[digit(*key, pass)];
            sorted[*start as usize] = *key;
            *start += 1;
        }
        core::mem::swap(&mut keys, &mut sorted);
    }
    keys
}
