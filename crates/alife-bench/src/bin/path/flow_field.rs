//! The usual way to send a crowd to one goal: Dijkstra's algorithm over every cell, which leaves each
//! cell's step towards the goal.

use alife_path::{BLOCKED, Cell, CostGrid};

/// The lengths of a straight and a diagonal step, whose ratio is √2 to four digits.
const LENGTHS: [u32; 2] = [70, 99];
const STEPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const NOWHERE: u8 = 8;

/// What all fields on one grid share, and the scratch for making one.
pub struct FlowFields {
    stride: usize,
    /// The costs inside a blocked rim.
    costs: Vec<u16>,
    /// A bit for each legal step from each cell.
    legal: Vec<u8>,
    offsets: [isize; 8],
    distances: Vec<u32>,
    /// A ring of buckets, each no wider than the lightest step, so that none needs sorting.
    buckets: Vec<Vec<(u32, u32)>>,
    shift: u32,
}

impl FlowFields {
    pub fn new(grid: &CostGrid) -> Self {
        let stride = grid.width() as usize + 2;
        let mut costs = vec![BLOCKED; stride * (grid.height() as usize + 2)];
        for (y, row) in grid.rows().enumerate() {
            costs[(y + 1) * stride + 1..][..row.len()].copy_from_slice(row);
        }
        let offset = |(dx, dy): (i32, i32)| dy as isize * stride as isize + dx as isize;
        let legal_steps = |at: usize| {
            let is_open = |step| costs[at.wrapping_add_signed(offset(step))] != BLOCKED;
            let is_legal = |(dx, dy)| [(0, 0), (dx, 0), (0, dy), (dx, dy)].into_iter().all(is_open);
            (0..8).fold(0, |bits, way| bits | u8::from(is_legal(STEPS[way])) << way)
        };
        let legal = (0..costs.len()).map(legal_steps).collect();
        let open = costs.iter().filter(|&&cost| cost != BLOCKED).map(|&cost| u32::from(cost));
        let shift = (2 * LENGTHS[0] * open.clone().min().unwrap_or(1)).ilog2();
        let ring = ((2 * LENGTHS[1] * open.max().unwrap_or(1)) >> shift) + 2;
        let buckets = vec![Vec::new(); ring.next_power_of_two() as usize];
        Self {
            stride,
            costs,
            legal,
            offsets: STEPS.map(offset),
            distances: Vec::new(),
            buckets,
            shift,
        }
    }

    /// Each cell's step towards a goal.
    pub fn field(&mut self, goal: Cell) -> Vec<u8> {
        let (mut steps, goal) = (vec![NOWHERE; self.costs.len()], self.index(goal));
        self.distances.clear();
        self.distances.resize(self.costs.len(), u32::MAX);
        self.distances[goal] = 0;
        self.buckets[0].push((goal as u32, 0));
        let (mask, mut turn, mut waiting) = (self.buckets.len() - 1, 0, 1);
        while waiting > 0 {
            let mut bucket = std::mem::take(&mut self.buckets[turn & mask]);
            waiting -= bucket.len();
            for (at, distance) in bucket.drain(..) {
                let at = at as usize;
                if distance != self.distances[at] {
                    continue;
                }
                // Which steps help cannot be predicted, so they are gathered without a branch.
                let (mut through, mut improved) = ([0; 8], 0);
                for way in 0..8 {
                    let next = at.wrapping_add_signed(self.offsets[way]);
                    let both = u32::from(self.costs[at] + self.costs[next]);
                    through[way] = distance + both * LENGTHS[way % 2];
                    improved |= u8::from(through[way] < self.distances[next]) << way;
                }
                improved &= self.legal[at];
                while improved != 0 {
                    let way = improved.trailing_zeros() as usize % 8;
                    improved &= improved - 1;
                    let next = at.wrapping_add_signed(self.offsets[way]);
                    (self.distances[next], steps[next]) = (through[way], way as u8 ^ 4);
                    let bucket = (through[way] >> self.shift) as usize & mask;
                    self.buckets[bucket].push((next as u32, through[way]));
                    waiting += 1;
                }
            }
            self.buckets[turn & mask] = bucket;
            turn += 1;
        }
        steps
    }

    /// Replaces `cells` with a start and up to so many steps along a field.
    pub fn follow(&self, field: &[u8], mut cell: Cell, steps: usize, cells: &mut Vec<Cell>) {
        cells.clear();
        cells.push(cell);
        while let Some(&(dx, dy)) = STEPS.get(usize::from(field[self.index(cell)]))
            && cells.len() <= steps
        {
            cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            cells.push(cell);
        }
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }
}
