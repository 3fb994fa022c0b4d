//! Distances over a small window of the grid, from eight sources at once.
//!
//! It sweeps the window down and up until nothing improves, and goes both ways along each row that
//! does. Each source has a vector lane, which makes this several times faster than a run of Dijkstra's algorithm for each.

use alloc::vec::Vec;

use glam::Vec4;

use crate::{BLOCKED, Cell, CostGrid};

pub(crate) const LANES: usize = 8;
/// A step weighs the sum of its two costs times one of these. Whole numbers keep ties exact, and the
/// lightest step outweighs the rounding of the heaviest route in a cluster.
pub(crate) const STRAIGHT: u32 = 70;
pub(crate) const DIAGONAL: u32 = 99;
/// In place of a direction, at a source and where no source reaches.
pub(crate) const NOWHERE: u8 = 8;

/// Plain arrays would leave it to the compiler, which vectorises along the row instead.
type Lanes = [Vec4; LANES / 4];
const UNREACHED: Lanes = [Vec4::INFINITY; LANES / 4];

#[derive(Debug, Default)]
pub(crate) struct Flood {
    corner: Cell,
    /// Rows are one blocked cell longer than the window, and blocked rows lie before and after.
    stride: usize,
    height: usize,
    costs: Vec<f32>,
    /// The weights of steps 0 to 3 from each cell. The other four are read from the far end.
    weights: [Vec<f32>; 4],
    distances: Vec<Lanes>,
}

impl Flood {
    /// Takes up a window of at most 62 rows. What lies outside the grid is blocked.
    pub(crate) fn load(&mut self, grid: &CostGrid, corner: Cell, width: usize, height: usize) {
        let stride = width + 1;
        let size = stride * (height + 2) + 2;
        (self.corner, self.stride, self.height) = (corner, stride, height);
        self.costs.clear();
        self.costs.resize(size + stride + 1, f32::INFINITY);
        for y in 0..height {
            let row = grid.row_from(corner.moved((0, y as i32)), width);
            for (slot, &cost) in self.costs[(y + 1) * stride + 1..].iter_mut().zip(row) {
                *slot = if cost == BLOCKED { f32::INFINITY } else { f32::from(cost) };
            }
        }
        let from = |offset: usize| self.costs[offset..][..size].iter();
        let straight = |(a, b): (&f32, &f32)| (a + b) * STRAIGHT as f32;
        let diagonal = |((a, b), (left, right)): ((&f32, &f32), (&f32, &f32))| {
            if left + right < f32::INFINITY { (a + b) * DIAGONAL as f32 } else { f32::INFINITY }
        };
        self.weights.iter_mut().for_each(Vec::clear);
        let [east, falling, south, rising] = &mut self.weights;
        east.extend(from(0).zip(from(1)).map(straight));
        south.extend(from(0).zip(from(stride)).map(straight));
        falling.extend(from(0).zip(from(stride + 1)).zip(from(1).zip(from(stride))).map(diagonal));
        rising.push(f32::INFINITY);
        rising.extend(from(1).zip(from(stride)).zip(from(0).zip(from(stride + 1))).map(diagonal));
    }

    /// Measures every cell's distance from the open cells given for each lane.
    pub(crate) fn spread(&mut self, sources: impl Iterator<Item = (usize, Cell)>) {
        self.distances.clear();
        self.distances.resize(self.stride * (self.height + 2) + 2, UNREACHED);
        // A bit for each row whose changes are yet to be passed down, and up.
        let mut down = 0_u64;
        for (lane, cell) in sources {
            let index = self.index(cell);
            self.distances[index][lane / 4][lane % 4] = 0.0;
            down |= 2 << (cell.y - self.corner.y);
        }
        let mut up = down;
        (1..=self.height).filter(|row| down >> row & 1 == 1).for_each(|row| self.relax_along(row));
        while down | up != 0 {
            for row in 2..=self.height {
                if down >> (row - 1) & 1 == 1 && self.relax_from_above(row) {
                    self.relax_along(row);
                    (down, up) = (down | 1 << row, up | 1 << row);
                }
            }
            down = 0;
            for row in (1..self.height).rev() {
                if up >> (row + 1) & 1 == 1 && self.relax_from_below(row) {
                    self.relax_along(row);
                    (down, up) = (down | 1 << row, up | 1 << row);
                }
            }
            up = 0;
        }
    }

    pub(crate) fn distances(&self, cell: Cell) -> [f32; LANES] {
        let lanes = &self.distances[self.index(cell)];
        core::array::from_fn(|lane| lanes[lane / 4][lane % 4])
    }

    /// For each cell of a row and each lane, the step that leads to the source. Each byte has that of
    /// one of the first four lanes in its low bits, and that of the lane four on in its high bits.
    pub(crate) fn directions(&self, y: usize, cells: &mut [[u8; LANES / 2]]) {
        let (stride, width) = (self.stride, cells.len());
        let first = (y + 1) * stride + 1;
        let row = |middle: usize| &self.distances[middle - 1..][..width + 2];
        let (above, level, below) = (row(first - stride), row(first), row(first + stride));
        let weights = |step: usize, back: usize| &self.weights[step][first - back..][..width];
        let (east, west) = (weights(0, 0), weights(0, 1));
        let (south_east, north_west) = (weights(1, 0), weights(1, stride + 1));
        let (south, north) = (weights(2, 0), weights(2, stride));
        let (south_west, north_east) = (weights(3, 0), weights(3, stride - 1));
        for (x, cell) in cells.iter_mut().enumerate() {
            let reached = |it: Vec4| Vec4::select(it.cmplt(Vec4::INFINITY), it, Vec4::NEG_ONE);
            let distance = [reached(level[x + 1][0]), reached(level[x + 1][1])];
            // Of the steps that lead there, the one with the highest rank is taken.
            let mut best = [Vec4::splat(ranked(0, NOWHERE)); 2];
            let mut offer = |step: f32, next: &Lanes, weight: f32| {
                for half in 0..2 {
                    let leads = (next[half] + weight).cmpeq(distance[half]);
                    best[half] = best[half].max(Vec4::select(leads, Vec4::splat(step), Vec4::ZERO));
                }
            };
            offer(ranked(1, 1), &below[x + 2], south_east[x]);
            offer(ranked(2, 5), &above[x], north_west[x]);
            offer(ranked(3, 3), &below[x], south_west[x]);
            offer(ranked(4, 7), &above[x + 2], north_east[x]);
            offer(ranked(5, 0), &level[x + 2], east[x]);
            offer(ranked(6, 4), &level[x], west[x]);
            offer(ranked(7, 2), &below[x + 1], south[x]);
            offer(ranked(8, 6), &above[x + 1], north[x]);
            // The sum is a whole number, so its low bits are the two steps.
            let both = (best[0] + (best[1] - RANKED_ZERO) * 16.0).to_array();
            *cell = both.map(|steps| steps.to_bits() as u8);
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (cell.y - self.corner.y + 1) as usize * self.stride + (cell.x - self.corner.x) as usize + 1
    }

    fn relax_from_above(&mut self, row: usize) -> bool {
        let (first, width) = (row * self.stride + 1, self.stride - 1);
        let above = first - self.stride;
        let (before, rest) = self.distances.split_at_mut(first);
        let weights = |step: usize, start: usize| &self.weights[step][start..];
        let weights = [weights(1, above - 1), weights(2, above), weights(3, above + 1)];
        relax_from(&mut rest[..width], &before[above - 1..], weights)
    }

    fn relax_from_below(&mut self, row: usize) -> bool {
        let (first, width) = (row * self.stride + 1, self.stride - 1);
        let (rest, below) = self.distances.split_at_mut(first + width);
        let weights = |step: usize| &self.weights[step][first..];
        relax_from(&mut rest[first..], below, [weights(3), weights(2), weights(1)])
    }

    /// Improves each cell of a row from those to either side. Each way waits on its last cell, so
    /// both go at once.
    fn relax_along(&mut self, row: usize) {
        let (first, width) = (row * self.stride + 1, self.stride - 1);
        let row = &mut self.distances[first..][..width];
        let weights = &self.weights[0][first - 1..][..width + 1];
        let (mut from_west, mut from_east) = (UNREACHED, UNREACHED);
        for (x, mirrored) in (0..width).zip((0..width).rev()) {
            from_west = least_via(row[x], &from_west, weights[x]);
            row[x] = from_west;
            from_east = least_via(row[mirrored], &from_east, weights[mirrored + 1]);
            row[mirrored] = from_east;
        }
    }
}

/// From this float up, the low bits are those of the whole number that is added to it.
const RANKED_ZERO: f32 = (1 << 23) as f32;

/// A direction in the low bits of a number that rises with `rank`.
const fn ranked(rank: u32, direction: u8) -> f32 {
    RANKED_ZERO + (rank << 8 | direction as u32) as f32
}

/// Improves each cell from three in the row `beside`, which starts one cell earlier. Says whether
/// anything changed.
#[inline]
fn relax_from(row: &mut [Lanes], beside: &[Lanes], [left, middle, right]: [&[f32]; 3]) -> bool {
    let width = row.len();
    let beside = &beside[..width + 2];
    let (left, middle, right) = (&left[..width], &middle[..width], &right[..width]);
    let mut changed = Vec4::ZERO.cmpne(Vec4::ZERO);
    for x in 0..width {
        let old = row[x];
        let best = least_via(old, &beside[x], left[x]);
        let best = least_via(best, &beside[x + 1], middle[x]);
        let best = least_via(best, &beside[x + 2], right[x]);
        changed |= best[0].cmplt(old[0]) | best[1].cmplt(old[1]);
        row[x] = best;
    }
    changed.any()
}

#[inline]
fn least_via(best: Lanes, from: &Lanes, weight: f32) -> Lanes {
    [(from[0] + weight).min(best[0]), (from[1] + weight).min(best[1])]
}
