//! Distances from a few portals on the rim of each region, which steer the search.
//!
//! A landmark is picked by position alone and its distances are exact, so repairing them gives just
//! what measuring afresh would.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Hierarchy;
use super::layout::Node;
use crate::Cell;
use crate::threads::map_each;

pub(crate) const LANDMARKS: usize = 16;
/// Distances stop here, which keeps their differences lower bounds.
pub(crate) const FAR: u32 = i32::MAX as u32;

/// Where the landmarks would be, in quarters of the box around a region.
#[rustfmt::skip]
const ANCHORS: [(u32, u32); LANDMARKS] = [
    (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (4, 1), (4, 2), (4, 3),
    (4, 4), (3, 4), (2, 4), (1, 4), (0, 4), (0, 3), (0, 2), (0, 1),
];

type Queue = BinaryHeap<Reverse<u64>>;

impl Hierarchy {
    /// Picks the portal nearest to each anchor of each region. Returns those whose role changed.
    pub(super) fn choose_landmarks(&mut self) -> Vec<Node> {
        // Only regions with portals get a box: a noisy grid has a great many without.
        let mut box_of_region = vec![u32::MAX; self.region_cells.len()];
        let mut boxes: Vec<(Cell, Cell)> = Vec::new();
        let mut members = Vec::new();
        for node in (0..self.sides.len()).flat_map(|side| self.nodes_on(side)) {
            let (cell, cluster) = (self.portal(node).cell, &self.clusters[node.side() / 2]);
            let index = &mut box_of_region[cluster.pieces[cluster.piece(cell)].region as usize];
            if *index == u32::MAX {
                *index = boxes.len() as u32;
                boxes.push((cell, cell));
            }
            let (low, high) = &mut boxes[*index as usize];
            *low = Cell::new(low.x.min(cell.x), low.y.min(cell.y));
            *high = Cell::new(high.x.max(cell.x), high.y.max(cell.y));
            members.push((node, cell, *index as usize));
        }
        let mut nearest_by_region: Vec<_> = boxes.iter().map(NearestPortals::around).collect();
        for (member, &(_, cell, index)) in members.iter().enumerate() {
            nearest_by_region[index].enter(member as u32, cell);
        }
        let mut roles = vec![0; members.len()];
        for (landmark, &winner) in
            nearest_by_region.iter().flat_map(|c| c.winners.iter().enumerate())
        {
            roles[winner as usize] |= 1 << landmark;
        }
        let mut changed = Vec::new();
        for ((node, ..), role) in members.into_iter().zip(roles) {
            if core::mem::replace(&mut self.portal_mut(node).landmark_bits, role) != role {
                changed.push(node);
            }
        }
        changed
    }

    /// Runs Dijkstra's algorithm from each landmark, for all regions together.
    pub(super) fn measure_from_landmarks(&mut self) {
        let mut firsts = Vec::with_capacity(self.sides.len());
        let (mut count, mut landmarks) = (0, Vec::new());
        for (side, portals) in self.sides.iter().enumerate() {
            firsts.push(count as u32);
            count += portals.len();
            landmarks.extend(self.nodes_on(side).filter(|&n| self.portal(n).landmark_bits != 0));
        }
        let place = |node: Node| firsts[node.side()] as usize + node.index();
        let tables = map_each(LANDMARKS, |queue: &mut Queue, landmark| {
            let mut table = vec![FAR; count];
            for &node in landmarks.iter().filter(|&&node| self.is_landmark(node, landmark)) {
                table[place(node)] = 0;
                queue.push(Reverse(node.ranked(0)));
            }
            while let Some((node, distance)) = queue.pop().map(|key| Node::unranked(key.0)) {
                if distance == table[place(node)] {
                    self.for_each_edge(node, |next, weight| {
                        let through = distance.saturating_add(weight);
                        if through < table[place(next)] {
                            table[place(next)] = through;
                            queue.push(Reverse(next.ranked(through)));
                        }
                    });
                }
            }
            table
        });
        for (index, portal) in self.sides.iter_mut().flatten().enumerate() {
            portal.marks = core::array::from_fn(|landmark| tables[landmark][index]);
        }
    }

    /// Makes the distances exact again, given every portal whose edges or role changed.
    pub(super) fn repair_landmarks(&mut self, touched: &[Node]) {
        let (mut doubted, mut unsettled, mut nearer) = (Vec::new(), Vec::new(), Vec::new());
        let mut queue = Queue::new();
        for landmark in 0..LANDMARKS {
            // Each distance that no neighbour confirms is dropped, and those that came from it are checked in turn.
            doubted.extend_from_slice(touched);
            unsettled.extend_from_slice(touched);
            while let Some(node) = doubted.pop() {
                let old = self.portal(node).marks[landmark];
                if old == FAR {
                    continue;
                }
                let (mut borne_out, rest) = (self.is_landmark(node, landmark), doubted.len());
                self.for_each_edge(node, |next, weight| {
                    let distance = self.portal(next).marks[landmark];
                    borne_out |= distance.saturating_add(weight) <= old;
                    if distance < FAR && old.saturating_add(weight) <= distance {
                        doubted.push(next);
                    }
                });
                if borne_out {
                    doubted.truncate(rest);
                } else {
                    self.portal_mut(node).marks[landmark] = FAR;
                    unsettled.push(node);
                }
            }
            for node in unsettled.drain(..) {
                let distance = self.distance_by_neighbours(node, landmark);
                if distance < self.portal(node).marks[landmark] {
                    self.portal_mut(node).marks[landmark] = distance;
                    queue.push(Reverse(node.ranked(distance)));
                }
            }
            while let Some((node, distance)) = queue.pop().map(|key| Node::unranked(key.0)) {
                if distance == self.portal(node).marks[landmark] {
                    self.for_each_edge(node, |next, weight| {
                        let through = distance.saturating_add(weight);
                        if through < self.portal(next).marks[landmark] {
                            nearer.push((next, through));
                        }
                    });
                }
                for (next, through) in nearer.drain(..) {
                    let mark = &mut self.portal_mut(next).marks[landmark];
                    *mark = through.min(*mark);
                    queue.push(Reverse(next.ranked(through)));
                }
            }
        }
    }

    fn is_landmark(&self, node: Node, landmark: usize) -> bool {
        self.portal(node).landmark_bits >> landmark & 1 == 1
    }

    fn distance_by_neighbours(&self, node: Node, landmark: usize) -> u32 {
        let mut least = if self.is_landmark(node, landmark) { 0 } else { FAR };
        self.for_each_edge(node, |next, weight| {
            least = least.min(self.portal(next).marks[landmark].saturating_add(weight));
        });
        least
    }

    /// Visits the portals of both of a portal's clusters. Those out of reach weigh the most.
    #[inline]
    fn for_each_edge(&self, node: Node, mut visit: impl FnMut(Node, u32)) {
        for (index, place) in self.layout.joined_by(node.side()) {
            let cluster = &self.clusters[index];
            let firsts = cluster.firsts.map(usize::from);
            let weights = cluster.edges_from(firsts[place] + node.index());
            for (place, side) in self.layout.sides(index).into_iter().enumerate() {
                for (at, &weight) in weights[firsts[place]..firsts[place + 1]].iter().enumerate() {
                    visit(Node::new(side, at), weight);
                }
            }
        }
    }
}

/// The nearest portal so far to each anchor of one region.
struct NearestPortals {
    xs: [f32; LANDMARKS],
    ys: [f32; LANDMARKS],
    nearest: [f32; LANDMARKS],
    winners: [u32; LANDMARKS],
}

impl NearestPortals {
    fn around(&(low, high): &(Cell, Cell)) -> Self {
        Self {
            xs: ANCHORS.map(|(x, _)| (low.x + (high.x - low.x) * x / 4) as f32),
            ys: ANCHORS.map(|(_, y)| (low.y + (high.y - low.y) * y / 4) as f32),
            nearest: [f32::INFINITY; LANDMARKS],
            winners: [0; LANDMARKS],
        }
    }

    fn enter(&mut self, member: u32, cell: Cell) {
        for anchor in 0..LANDMARKS {
            let (dx, dy) = (self.xs[anchor] - cell.x as f32, self.ys[anchor] - cell.y as f32);
            let distance = dx * dx + dy * dy;
            let wins = distance < self.nearest[anchor];
            self.nearest[anchor] = if wins { distance } else { self.nearest[anchor] };
            self.winners[anchor] = if wins { member } else { self.winners[anchor] };
        }
    }
}
