//! A* from portal to portal, steered by the landmarks.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::overlay::{self, PLAIN};
use super::table::Table;
use super::{Job, held};
use crate::hierarchy::Portal;
use crate::hierarchy::cluster::{Cluster, NO_EDGE, SAMPLES, UNIT, ZONES};
use crate::hierarchy::landmarks::{FAR, LANDMARKS};
use crate::hierarchy::layout::Node;
use crate::{Cell, Quality};

const NONE: u32 = u32::MAX;
/// Below every cost, so that nothing improves on a settled portal.
const SETTLED: f32 = -1.0;
type Factors = [u16; (ZONES * ZONES) as usize];

/// What the search knows of one portal.
#[derive(Debug, Clone, Copy)]
struct Visit {
    so_far: f32,
    estimate: f32,
    node: Node,
    parent: u32,
    /// The cluster that was crossed to get here.
    through: u32,
}

/// A cluster that the search has come to.
#[derive(Debug, Clone, Copy)]
struct Entered {
    /// The visit of each side's first portal.
    visits: [u32; 4],
    variation: f32,
    /// An index into the overlay's factors, where it has any.
    factors: u32,
}

/// A stretch of the route: from a cell to a portal of the same cluster.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hop {
    pub(super) cluster: u32,
    pub(super) slot: u32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct PortalSearch {
    first_visits: Table,
    visits: Vec<Visit>,
    entered_index: Table,
    entered: Vec<Entered>,
    factors: Vec<Factors>,
    /// The bits of the estimated total, above the index of the visit.
    open: BinaryHeap<Reverse<u64>>,
    goal_cluster: usize,
    goal_marks: [u32; LANDMARKS],
    /// The weight from each slot of the goal's cluster to the goal.
    last_legs: Vec<f32>,
    eagerness: f32,
    /// The cost of the best route so far, its last visit, and that visit's slot beside the goal.
    best: (f32, u32, u32),
}

impl PortalSearch {
    /// Joins both ends to the portals of their clusters. Returns the work.
    pub(super) fn begin(&mut self, job: &Job<'_>) -> u64 {
        let (map, query) = (job.map, job.query);
        self.first_visits.clear();
        self.visits.clear();
        self.entered_index.clear();
        self.entered.clear();
        self.factors.clear();
        self.open.clear();
        self.last_legs.clear();
        self.best = (f32::INFINITY, NONE, NONE);
        self.eagerness = match map.quality {
            Quality::Performance => 1.15,
            Quality::Balanced => 1.05,
            Quality::High => 1.02,
        } * (1.0 + query.variation / 2.0);

        self.goal_cluster = map.layout.home(query.goal);
        self.goal_marks = [FAR; LANDMARKS];
        let cluster = &map.clusters[self.goal_cluster];
        let factors = overlay::factors(job.overlay, cluster.corner);
        let sides = map.layout.sides(self.goal_cluster);
        for (slot, portal) in sides.iter().flat_map(|&side| &map.sides[side]).enumerate() {
            let mut leg = f32::INFINITY;
            if cluster.piece(portal.cell) == cluster.piece(query.goal) {
                let plain = cluster.weigh(&map.grid, query.goal, slot, |_, weight| weight) as u32;
                for (goal, mark) in self.goal_marks.iter_mut().zip(portal.marks) {
                    *goal = (mark + plain).min(*goal);
                }
                leg = factors.as_ref().map_or(plain as f32, |factors| {
                    end_leg(job, cluster, query.goal, slot, Some(factors))
                });
            }
            self.last_legs.push(leg * job.variation_at(cluster.corner));
        }

        let index = map.layout.home(query.start);
        let (cluster, entered) = (&map.clusters[index], self.enter(job, index));
        let factors = self.factors.get(entered.factors as usize).copied();
        for (place, side) in map.layout.sides(index).into_iter().enumerate() {
            for (at, portal) in map.sides[side].iter().enumerate() {
                if cluster.piece(portal.cell) == cluster.piece(query.start) {
                    let slot = usize::from(cluster.firsts[place]) + at;
                    let leg = end_leg(job, cluster, query.start, slot, factors.as_ref());
                    let visit = entered.visits[place] as usize + at;
                    self.offer(visit, leg * entered.variation, NONE, index);
                    if index == self.goal_cluster {
                        self.offer_finish(visit, slot, leg * entered.variation);
                    }
                }
            }
        }
        4 * (cluster.slot_count() + self.last_legs.len()) as u64 + 1
    }

    /// Settles one portal. Returns the work, and whether the search is over.
    #[inline]
    pub(super) fn step(&mut self, job: &Job<'_>) -> (u64, bool) {
        let Some(Reverse(key)) = self.open.pop() else { return (1, true) };
        if f32::from_bits((key >> 32) as u32) >= self.best.0 {
            return (1, true);
        }
        let from = key as u32;
        let Visit { so_far, node, through, .. } = self.visits[from as usize];
        if so_far == SETTLED {
            return (1, false);
        }
        self.visits[from as usize].so_far = SETTLED;
        // The cluster behind has nothing to add: the portal before reached all of it directly.
        let [a, b] = job.map.layout.joined_by(node.side());
        let (index, place) = if a.0 == through as usize { b } else { a };
        let known = self.visits.len();
        let (cluster, entered) = (&job.map.clusters[index], self.enter(job, index));
        let firsts = cluster.firsts.map(usize::from);
        let slot = firsts[place] + node.index();
        if index == self.goal_cluster {
            self.offer_finish(from as usize, slot, so_far);
        }
        let weights = cluster.edges_from(slot);
        for place in 0..4 {
            let slots = firsts[place]..firsts[place + 1];
            for (visit, to) in (entered.visits[place] as usize..).zip(slots) {
                let mut weight = weights[to] as f32 * entered.variation;
                if weights[to] == NO_EDGE || so_far + weight >= self.visits[visit].so_far {
                    continue;
                }
                if let Some(factors) = self.factors.get(entered.factors as usize) {
                    weight *= mean_factor(factors, cluster.edge_zones_from(slot)[to]);
                }
                self.offer(visit, so_far + weight, from, index);
            }
        }
        (2 + (weights.len() / 4 + (self.visits.len() - known) / 2) as u64, false)
    }

    /// Lists the hops of a finished search, last first. The first listed runs from the goal.
    pub(super) fn trace(&self, job: &Job<'_>, hops: &mut Vec<Hop>) {
        let (_, mut at, slot) = self.best;
        hops.push(Hop { cluster: self.goal_cluster as u32, slot });
        while let Some(&Visit { node, parent, through, .. }) = self.visits.get(at as usize) {
            let [a, b] = job.map.layout.joined_by(node.side());
            let (index, place) = if a.0 == through as usize { a } else { b };
            let slot = u32::from(job.map.clusters[index].firsts[place]) + node.index() as u32;
            hops.push(Hop { cluster: through, slot });
            at = parent;
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.first_visits.memory_bytes()
            + self.entered_index.memory_bytes()
            + held(&self.visits)
            + held(&self.entered)
            + held(&self.factors)
            + held(&self.last_legs)
            + self.open.capacity() * size_of::<u64>()
    }

    #[inline]
    fn offer(&mut self, at: usize, so_far: f32, parent: u32, through: usize) {
        let visit = &mut self.visits[at];
        if so_far < visit.so_far {
            (visit.so_far, visit.parent, visit.through) = (so_far, parent, through as u32);
            let total = so_far + visit.estimate;
            self.open.push(Reverse(u64::from(total.to_bits()) << 32 | at as u64));
        }
    }

    fn offer_finish(&mut self, visit: usize, slot: usize, so_far: f32) {
        let total = so_far + self.last_legs[slot];
        if total < self.best.0 {
            self.best = (total, visit as u32, slot as u32);
        }
    }

    #[inline]
    fn enter(&mut self, job: &Job<'_>, index: usize) -> Entered {
        if let Some(known) = self.entered_index.get(index as u32) {
            return self.entered[known as usize];
        }
        let corner = job.map.clusters[index].corner;
        let entered = Entered {
            visits: job.map.layout.sides(index).map(|side| self.first_visit(job, side)),
            variation: job.variation_at(corner),
            factors: overlay::factors(job.overlay, corner).map_or(NONE, |factors| {
                self.factors.push(factors);
                self.factors.len() as u32 - 1
            }),
        };
        self.entered_index.insert(index as u32, self.entered.len() as u32);
        self.entered.push(entered);
        entered
    }

    #[inline]
    fn first_visit(&mut self, job: &Job<'_>, side: usize) -> u32 {
        self.first_visits.get(side as u32).unwrap_or_else(|| {
            let first = self.visits.len() as u32;
            self.first_visits.insert(side as u32, first);
            self.visits.extend(job.map.sides[side].iter().enumerate().map(|(at, portal)| Visit {
                so_far: f32::INFINITY,
                estimate: least_remaining(job, portal, &self.goal_marks) * self.eagerness,
                node: Node::new(side, at),
                parent: NONE,
                through: NONE,
            }));
            first
        })
    }
}

/// A lower bound on the weight from a portal to the goal.
#[inline]
fn least_remaining(job: &Job<'_>, portal: &Portal, goal_marks: &[u32; LANDMARKS]) -> f32 {
    let (straight, diagonal) = portal.cell.steps_to(job.query.goal);
    let length = straight as f32 + diagonal as f32 * core::f32::consts::SQRT_2;
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let mut bounds = [length * f32::from(job.map.cost_range.0) * UNIT; 4];
    for (marks, goals) in portal.marks.chunks_exact(4).zip(goal_marks.chunks_exact(4)) {
        for lane in 0..4 {
            let gap = marks[lane].wrapping_sub(goals[lane]) as i32 as f32;
            bounds[lane] = larger(bounds[lane], gap.abs());
        }
    }
    larger(larger(bounds[0], bounds[2]), larger(bounds[1], bounds[3]))
}

#[inline]
fn mean_factor(factors: &Factors, zones: u16) -> f32 {
    let sum: u16 = (0..SAMPLES).map(|at| factors[usize::from(zones >> (4 * at) & 15)]).sum();
    f32::from(sum) / f32::from(SAMPLES as u16 * PLAIN)
}

/// The weight between an end of the route and a portal of its cluster, under the overlay.
fn end_leg(
    job: &Job<'_>,
    cluster: &Cluster,
    end: Cell,
    slot: usize,
    factors: Option<&Factors>,
) -> f32 {
    let grid = &job.map.grid;
    let Some(factors) = factors else {
        return cluster.weigh(grid, end, slot, |_, weight| weight) as f32;
    };
    let adjust = |cell, weight| weight * u64::from(factors[cluster.zone(cell)]);
    cluster.weigh(grid, end, slot, adjust) as f32 / f32::from(PLAIN)
}
