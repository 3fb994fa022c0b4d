//! One square of the grid: its connected pieces, and the way from each cell to each portal.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::num::NonZeroU16;

use super::Portal;
use super::fields::Fields;
use super::flood::{DIAGONAL, Flood, NOWHERE, STRAIGHT};
use super::layout::{AREA, Layout, PITCH, SPAN, spot};
use super::pieces::{Piece, find_pieces};
use crate::grid::STEPS;
use crate::{Cell, CostGrid, MAX_COST, Patch};

/// The weight between portals that the cluster does not join.
pub(crate) const NO_EDGE: u32 = u32::MAX;
/// Edges drop this many bits of the flood's weights, so that sums across a map fit in 32.
const EDGE_SHIFT: u32 = 4;
/// No way within a cluster weighs more.
pub(super) const HEAVIEST_EDGE: u32 = (AREA as u32 * 2 * MAX_COST as u32 * DIAGONAL) >> EDGE_SHIFT;
/// The edge weight of one straight step over ground that costs 1.
pub(crate) const UNIT: f32 = 2.0 * STRAIGHT as f32 / (1 << EDGE_SHIFT) as f32;
/// Patches along a cluster's side.
pub(crate) const PATCHES: u32 = PITCH / Patch::SIDE;
/// An overlay is read at this many places along an edge.
pub(crate) const SAMPLES: usize = 4;

/// For each four bits of a field, how far the step moves within the cluster and what it weighs.
const MOVES: [(i32, u32); 16] = {
    let (mut moves, mut direction) = ([(0, 0); 16], 0);
    while direction < STEPS.len() {
        let (dx, dy) = STEPS[direction];
        moves[direction] = (dy * SPAN as i32 + dx, [STRAIGHT, DIAGONAL][direction % 2]);
        direction += 1;
    }
    moves
};

/// The patch of each spot in a cluster. The shared far sides count with the last patches.
static PATCH_OF: [u8; AREA] = {
    const fn along(offset: usize) -> u32 {
        (offset - offset / PITCH as usize) as u32 / Patch::SIDE
    }
    let (mut patches, mut at) = ([0; AREA], 0);
    while at < AREA {
        patches[at] = (along(at / SPAN) * PATCHES + along(at % SPAN)) as u8;
        at += 1;
    }
    patches
};

/// What an overlay makes of each of a cluster's patches.
pub(crate) type Factors = [u16; (PATCHES * PATCHES) as usize];

/// Portals are numbered side after side, and a portal's number is its *slot*.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cluster {
    pub(crate) corner: Cell,
    /// The first slot of each side, then the number of slots.
    pub(crate) firsts: [u8; 5],
    /// The cost of every open cell, when they all cost the same.
    even_cost: Option<NonZeroU16>,
    /// The weight from each slot to each slot.
    pub(super) edges: Box<[u32]>,
    /// For each edge, the patches at even intervals along the way to its lower slot, four bits each.
    pub(super) edge_patches: Box<[u16]>,
    fields: Fields,
    pub(super) pieces: Box<[Piece]>,
    /// Each open cell's piece, or nothing when there is only one.
    labels: Box<[u16]>,
}

impl Cluster {
    pub(super) fn build(
        grid: &CostGrid,
        layout: Layout,
        index: usize,
        sides: &[Vec<Portal>],
        flood: &mut Flood,
    ) -> Self {
        let (mut cluster, portals) = Self::outline(grid, layout, index, sides);
        cluster.fields = Fields::build(grid, cluster.corner, &portals, flood);
        cluster.join_portals(grid, &portals);
        cluster
    }

    /// The cluster with blank edges and its fields put off, and the cell of each slot.
    pub(super) fn outline(
        grid: &CostGrid,
        layout: Layout,
        index: usize,
        sides: &[Vec<Portal>],
    ) -> (Self, Vec<Cell>) {
        let mut portals = Vec::new();
        let mut firsts = [0; 5];
        for (place, side) in layout.sides(index).into_iter().enumerate() {
            portals.extend(sides[side].iter().map(|portal| portal.cell));
            firsts[place + 1] = portals.len() as u8;
        }
        let count = portals.len();
        let (pieces, labels) = find_pieces(grid, layout, index);
        let corner = layout.corner(index);
        let costs = (0..SPAN as i32).flat_map(|y| grid.row_from(corner.moved((0, y)), SPAN));
        let mut costs = costs.filter_map(|&cost| NonZeroU16::new(cost));
        let cluster = Self {
            corner,
            even_cost: costs.next().filter(|&first| costs.all(|cost| cost == first)),
            firsts,
            edges: vec![NO_EDGE; count * count].into(),
            edge_patches: vec![0; count * count].into(),
            fields: Fields::deferred(&portals),
            pieces,
            labels,
        };
        (cluster, portals)
    }

    /// Each two slots that are in one piece, the higher first.
    pub(super) fn joined_slots(&self, portals: &[Cell]) -> Vec<(usize, usize)> {
        let pieces: Vec<usize> = portals.iter().map(|cell| self.piece(*cell)).collect();
        let mut pairs = Vec::with_capacity(portals.len() * portals.len() / 2);
        for (from, piece) in pieces.iter().enumerate() {
            pairs.extend((0..from).filter(|to| pieces[*to] == *piece).map(|to| (from, to)));
        }
        pairs
    }

    pub(super) fn set_edge(&mut self, (from, to): (usize, usize), weight: u32, patches: u16) {
        let count = self.slot_count();
        for edge in [from * count + to, to * count + from] {
            (self.edges[edge], self.edge_patches[edge]) = (weight, patches);
        }
    }

    /// Weighs the edges by walking the fields.
    fn join_portals(&mut self, grid: &CostGrid, portals: &[Cell]) {
        let mut trail = Vec::new();
        for (from, to) in self.joined_slots(portals) {
            trail.clear();
            trail.push(portals[from]);
            let mut weight = 0;
            self.walk(grid, portals[from], to, |cell, direction| {
                let costs = grid.cost(trail[trail.len() - 1]) + grid.cost(cell);
                weight += u64::from(u32::from(costs) * MOVES[direction].1);
                trail.push(cell);
            });
            let patches = (0..SAMPLES).fold(0, |patches, sample| {
                let cell = trail[(2 * sample + 1) * trail.len() / (2 * SAMPLES)];
                patches << 4 | u16::from(PATCH_OF[spot(self.corner, cell)])
            });
            self.set_edge((from, to), ((weight >> EDGE_SHIFT) as u32).max(1), patches);
        }
    }

    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        usize::from(self.firsts[4])
    }

    #[inline]
    pub(crate) fn edges_from(&self, slot: usize) -> &[u32] {
        &self.edges[slot * self.slot_count()..][..self.slot_count()]
    }

    #[inline]
    pub(crate) fn edge_patches_from(&self, slot: usize) -> &[u16] {
        &self.edge_patches[slot * self.slot_count()..][..self.slot_count()]
    }

    /// The piece of an open cell.
    #[inline]
    pub(crate) fn piece(&self, cell: Cell) -> usize {
        self.labels.get(spot(self.corner, cell)).map_or(0, |&label| usize::from(label))
    }

    /// Reads all of the fields. Walks wait for memory a step at a time, and these reads overlap.
    #[inline]
    pub(crate) fn warm_fields(&self, grid: &CostGrid) {
        const CACHE_LINE: usize = 64;
        let lines = self.fields.planes(grid, self.corner).as_flattened().iter().step_by(CACHE_LINE);
        core::hint::black_box(lines.fold(0, |read, byte| read ^ byte));
    }

    /// Visits each cell after `from` on the way to a portal, with the direction that led to it.
    #[inline]
    pub(crate) fn walk(
        &self,
        grid: &CostGrid,
        from: Cell,
        slot: usize,
        mut visit: impl FnMut(Cell, usize),
    ) {
        let (plane, shift) = (&self.fields.planes(grid, self.corner)[slot / 2], slot % 2 * 4);
        let (mut cell, mut at) = (from, spot(self.corner, from));
        loop {
            let direction = plane[at] >> shift & 15;
            if direction >= NOWHERE {
                return;
            }
            // Straight runs are long, so assuming the same direction is faster than waiting for each read.
            let step = STEPS[usize::from(direction)];
            while plane[at] >> shift & 15 == direction {
                cell = cell.moved(step);
                at = at.wrapping_add_signed(step.1 as isize * SPAN as isize + step.0 as isize);
                visit(cell, usize::from(direction));
            }
        }
    }

    /// The edge weight of the way from a cell to each portal of its piece, times any factors.
    pub(crate) fn weigh_all(
        &self,
        grid: &CostGrid,
        from: Cell,
        factors: Option<&Factors>,
        weights: &mut Vec<u64>,
    ) {
        if let (Some(cost), None) = (self.even_cost, factors) {
            return self.weigh_steps(grid, from, weights, |_, _| 2 * u32::from(cost.get()));
        }
        let mut costs = [0; AREA];
        for (y, costs) in (0..).zip(costs.chunks_exact_mut(SPAN)) {
            let row = grid.row_from(self.corner.moved((0, y)), SPAN);
            costs[..row.len()].copy_from_slice(row);
        }
        let Some(factors) = factors else {
            return self.weigh_steps(grid, from, weights, |a, b| u32::from(costs[a] + costs[b]));
        };
        let seeming =
            |at: usize| u32::from(costs[at]) * u32::from(factors[usize::from(PATCH_OF[at])]);
        self.weigh_steps(grid, from, weights, |a, b| seeming(a) + seeming(b));
    }

    /// `both_costs` adds the costs of two spots.
    #[inline]
    fn weigh_steps(
        &self,
        grid: &CostGrid,
        from: Cell,
        weights: &mut Vec<u64>,
        both_costs: impl Fn(usize, usize) -> u32,
    ) {
        // Walking to four portals at once hides the wait for each step's direction.
        let start = spot(self.corner, from);
        weights.clear();
        for planes in self.fields.planes(grid, self.corner).chunks(2) {
            let planes = [&planes[0], &planes[planes.len() - 1]];
            let (mut spots, mut totals) = ([start; 4], [0; 4]);
            let mut moving = 1;
            while moving != 0 {
                moving = 0;
                for walker in 0..4 {
                    let at = spots[walker];
                    let direction = planes[walker / 2][at] >> (walker % 2 * 4) & 15;
                    let (offset, length) = MOVES[usize::from(direction)];
                    spots[walker] = at.wrapping_add_signed(offset as isize);
                    totals[walker] += u64::from(both_costs(at, spots[walker]) * length);
                    moving |= length;
                }
            }
            weights.extend(totals.map(|total| total >> EDGE_SHIFT));
        }
        weights.truncate(self.slot_count());
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.edges)
            + size_of_val(&*self.edge_patches)
            + self.fields.memory_bytes()
            + size_of_val(&*self.pieces)
            + size_of_val(&*self.labels)
    }
}
