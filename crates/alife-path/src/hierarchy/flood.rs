//! Distances over a small window of the grid, from eight sources at once.
//!
//! It sweeps the window down and up until nothing improves. Each source has a vector lane, which
//! makes this several times faster than a run of Dijkstra's algorithm for each.

use alloc::vec::Vec;

use crate::{BLOCKED, Cell, CostGrid};

pub(crate) const LANES: usize = 8;
/// A step weighs the sum of its two costs times one of these. Whole numbers keep ties exact, and the
/// lightest step outweighs the rounding of the heaviest route in a cluster.
pub(crate) const STRAIGHT: u32 = 70;
pub(crate) const DIAGONAL: u32 = 99;
/// In place of a direction, at a source and where no source reaches.
pub(crate) const NOWHERE: u8 = 8;

type Lanes = [f32; LANES];
const UNREACHED: Lanes = [f32::INFINITY; LANES];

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
        // A bit for each row that has changed since the last sweep down, and up.
        let mut down = 0_u64;
        for (lane, cell) in sources {
            let index = self.index(cell);
            self.distances[index][lane] = 0.0;
            down |= 2 << (cell.y - self.corner.y);
        }
        let mut up = down;
        while down | up != 0 {
            for row in 1..=self.height {
                if down >> (row - 1) & 3 != 0 && self.sweep_down(row) {
                    (down, up) = (down | 1 << row, up | 1 << row);
                }
            }
            down = 0;
            for row in (1..=self.height).rev() {
                if up >> row & 3 != 0 && self.sweep_up(row) {
                    (down, up) = (down | 1 << row, up | 1 << row);
                }
            }
            up = 0;
        }
    }

    pub(crate) fn distances(&self, cell: Cell) -> &Lanes {
        &self.distances[self.index(cell)]
    }

    /// For each lane, the step from this cell that leads to the source.
    #[inline]
    pub(crate) fn directions(&self, cell: Cell) -> [u32; LANES] {
        let (index, stride) = (self.index(cell), self.stride);
        let mut best = self.distances[index];
        best.iter_mut().for_each(|lane| *lane = if *lane < f32::INFINITY { *lane } else { -1.0 });
        let mut directions = [u32::from(NOWHERE); LANES];
        for (step, offset) in [(1, stride + 1), (3, stride - 1), (0, 1), (2, stride)] {
            for (direction, next, owner) in
                [(step, index + offset, index), (step + 4, index - offset, index - offset)]
            {
                let (next, weight) = (&self.distances[next], self.weights[step][owner]);
                for lane in 0..LANES {
                    let leads = next[lane] + weight == best[lane];
                    directions[lane] = if leads { direction as u32 } else { directions[lane] };
                }
            }
        }
        directions
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (cell.y - self.corner.y + 1) as usize * self.stride + (cell.x - self.corner.x) as usize + 1
    }

    fn sweep_down(&mut self, row: usize) -> bool {
        let (first, width) = (row * self.stride + 1, self.stride - 1);
        let above = first - self.stride;
        let (before, rest) = self.distances.split_at_mut(first);
        let starts = [(0, first - 1), (1, above - 1), (2, above), (3, above + 1)];
        let weights = starts.map(|(step, start)| &self.weights[step][start..][..width]);
        relax_row::<false>(&mut rest[..width], &before[above - 1..], weights)
    }

    fn sweep_up(&mut self, row: usize) -> bool {
        let (first, width) = (row * self.stride + 1, self.stride - 1);
        let (rest, below) = self.distances.split_at_mut(first + width);
        let weights = [0, 3, 2, 1].map(|step| &self.weights[step][first..][..width]);
        relax_row::<true>(&mut rest[first..], below, weights)
    }
}

/// Improves each cell from the one before it and from three in the row `beside`, which starts one
/// cell earlier. Says whether anything changed.
#[inline]
fn relax_row<const BACKWARDS: bool>(
    row: &mut [Lanes],
    beside: &[Lanes],
    weights: [&[f32]; 4],
) -> bool {
    let width = row.len();
    let beside = &beside[..width + 2];
    let [along, left, middle, right] = weights.map(|weights| &weights[..width]);
    let mut previous = UNREACHED;
    let mut changed = [0; LANES];
    for turn in 0..width {
        let x = if BACKWARDS { width - 1 - turn } else { turn };
        let old = row[x];
        let best = least_via(old, &beside[x], left[x]);
        let best = least_via(best, &beside[x + 1], middle[x]);
        let best = least_via(best, &beside[x + 2], right[x]);
        previous = least_via(best, &previous, along[x]);
        for lane in 0..LANES {
            changed[lane] |= old[lane].to_bits() ^ previous[lane].to_bits();
        }
        row[x] = previous;
    }
    changed != [0; LANES]
}

#[inline]
fn least_via(mut best: Lanes, from: &Lanes, weight: f32) -> Lanes {
    for lane in 0..LANES {
        let through = from[lane] + weight;
        best[lane] = if through < best[lane] { through } else { best[lane] };
    }
    best
}
