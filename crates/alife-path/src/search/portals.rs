//! A* from portal to portal, steered by the landmarks.

use alloc::vec::Vec;

use super::buckets::{Buckets, Scale};
use super::entry_cell::{EntryCell, entry_cells};
use super::heuristic::Heuristic;
use super::overlay::{self, PLAIN};
use super::table::Table;
use super::{SearchInput, capacity_bytes, end_weights};
use crate::Cell;
use crate::hierarchy::cluster::{Factors, NO_EDGE, SAMPLES};
use crate::hierarchy::layout::Node;

const NONE: u32 = u32::MAX;
/// Below every cost, so that nothing improves on a settled portal.
const SETTLED: f32 = -1.0;

/// What the search knows of one portal.
#[derive(Debug, Clone, Copy)]
struct Visit {
    so_far: f32,
    /// A guess at the weight from here to the goal.
    remaining: f32,
    node: Node,
    parent: u32,
    /// The cluster that was crossed to get here.
    through: u32,
}

/// A cluster that the search has come to.
#[derive(Debug, Clone, Copy)]
struct ClusterVisit {
    /// Where its slots begin in `slot_visits`.
    first_slot: u32,
    variation: f32,
    /// An index into the overlay's factors, where it has any.
    factors: u32,
}

/// A stretch of the route within one cluster.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hop {
    pub(super) cluster: u32,
    /// The portal to walk to.
    pub(super) slot: u32,
    /// Where the hop ends, when it must be walked from there and turned round.
    pub(super) far_end: Option<Cell>,
}

/// The best way to the goal so far.
#[derive(Debug, Clone, Copy, Default)]
struct Finish {
    weight: f32,
    visit: u32,
    /// Which of the goal's entry cells it takes, and that visit's slot in its cluster.
    entry_cell: usize,
    slot: u32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct PortalSearch {
    /// The visit of the first portal of each side that has been seen.
    first_visits: Table,
    visits: Vec<Visit>,
    entered_index: Table,
    entered: Vec<ClusterVisit>,
    slot_visits: Vec<u32>,
    factors: Vec<Factors>,
    open: Buckets,
    scale: Scale,
    /// The slots that one step may improve.
    improved: Vec<u8>,
    legs: Vec<u64>,
    starts: Vec<EntryCell>,
    /// Each with where its cluster's slots begin in `last_legs`.
    goals: Vec<(EntryCell, usize)>,
    /// The weight from a slot to the goal.
    last_legs: Vec<f32>,
    heuristic: Heuristic,
    finish: Finish,
}

impl PortalSearch {
    /// Joins both ends to the portals of their clusters. Returns the work.
    pub(super) fn begin(&mut self, input: &SearchInput<'_>) -> u64 {
        self.first_visits.clear();
        self.visits.clear();
        self.entered_index.clear();
        self.entered.clear();
        self.slot_visits.clear();
        self.factors.clear();
        self.improved.resize(256, 0);
        self.finish = Finish { weight: f32::INFINITY, visit: NONE, entry_cell: 0, slot: NONE };
        self.heuristic = Heuristic::new(input);
        self.starts.clear();
        self.goals.clear();
        self.last_legs.clear();
        if input.query.in_stretches {
            input.map.warm_between(input.query.start, input.query.goal);
        }
        let mut work = 0;
        for entry_cell in entry_cells(input, input.query.goal) {
            work += self.join_goal(input, entry_cell);
        }
        for entry_cell in entry_cells(input, input.query.start) {
            work += self.join_start(input, entry_cell);
        }
        self.requeue();
        work.max(self.slot_visits.len() as u64) + 1
    }

    fn join_goal(&mut self, input: &SearchInput<'_>, entry_cell: EntryCell) -> u64 {
        let (map, goal, first) = (input.map, entry_cell.cell, self.last_legs.len());
        let cluster = &map.clusters[entry_cell.cluster];
        let portals = map.layout.sides(entry_cell.cluster).map(|side| &map.sides[side]);
        let work = end_weights::weigh(input, entry_cell, &mut self.legs);
        self.goals.push((entry_cell, first));
        for (portal, &leg) in portals.into_iter().flatten().zip(&self.legs) {
            let joined = cluster.piece(portal.cell) == cluster.piece(goal);
            let leg = leg as f32 + entry_cell.weight;
            self.last_legs.push(if joined { leg } else { f32::INFINITY });
            if joined {
                self.heuristic.join(portal, leg as u32);
            }
        }
        // A marked cluster is the goal's own, and has no others beside it.
        if let Some(factors) =
            overlay::factors(input.overlay, cluster.corner).filter(|_| first == 0)
        {
            cluster.weigh_all(&map.grid, goal, Some(&factors), &mut self.legs);
            // A cost that every way to a marked goal must pay is taken off. Otherwise it would make the
            // search look everywhere for a way round.
            let mut unavoidable = f32::INFINITY;
            let joined = self.last_legs.iter_mut().zip(&self.legs).filter(|leg| leg.0.is_finite());
            for (last, &leg) in joined {
                let plain = core::mem::replace(last, leg as f32 / f32::from(PLAIN));
                unavoidable = unavoidable.min(*last - plain);
            }
            self.last_legs.iter_mut().for_each(|last| *last -= unavoidable);
        }
        let variation = input.variation_at(cluster.corner);
        self.last_legs[first..].iter_mut().for_each(|last| *last *= variation);
        work
    }

    fn join_start(&mut self, input: &SearchInput<'_>, entry_cell: EntryCell) -> u64 {
        let (map, start, index) = (input.map, entry_cell.cell, entry_cell.cluster);
        self.starts.push(entry_cell);
        let (cluster, entered) = (&map.clusters[index], self.enter(input, index));
        let factors = self.factors.get(entered.factors as usize);
        let scale = entered.variation / factors.map_or(1.0, |_| f32::from(PLAIN));
        let work = if factors.is_some() {
            cluster.weigh_all(&map.grid, start, factors, &mut self.legs);
            3 * cluster.slot_count() as u64
        } else {
            end_weights::weigh(input, entry_cell, &mut self.legs)
        };
        for slot in 0..cluster.slot_count() {
            let at = self.slot_visits[entered.first_slot as usize + slot];
            let visit = &mut self.visits[at as usize];
            if cluster.piece(map.portal(visit.node).cell) == cluster.piece(start) {
                let so_far = (self.legs[slot] as f32 + entry_cell.weight) * scale;
                if so_far < visit.so_far {
                    (visit.so_far, visit.through) = (so_far, index as u32);
                    self.offer_finish(at, index, slot, so_far);
                }
            }
        }
        work
    }

    /// Fits the queue's range to the open visits, and puts them in it.
    fn requeue(&mut self) {
        let visits = (0..).zip(&self.visits).filter(|(_, visit)| visit.so_far != SETTLED);
        let open = visits.map(|(at, visit)| (visit.so_far + visit.remaining, at));
        let open = open.filter(|(key, _)| key.is_finite());
        self.scale = Scale::around(open.clone().fold(f32::MAX, |least, (key, _)| least.min(key)));
        self.open.clear();
        open.for_each(|(key, at)| self.open.push(self.scale.bucket_of(key), at));
    }

    /// Settles one portal. Returns the work, and whether the search is over.
    #[inline]
    pub(super) fn step(&mut self, input: &SearchInput<'_>) -> (u64, bool) {
        let (from, Visit { so_far, node, through, .. }) = loop {
            match self.open.pop() {
                Some((_, Scale::OVERFLOW)) => self.requeue(),
                Some((at, bucket)) if bucket < self.scale.bucket_of(self.finish.weight) => {
                    if self.visits[at as usize].so_far != SETTLED {
                        break (at, self.visits[at as usize]);
                    }
                }
                _ => return (1, true),
            }
        };
        self.visits[from as usize].so_far = SETTLED;
        // The cluster just crossed is skipped, since the previous portal reached all of it directly.
        let [a, b] = input.map.layout.joined_by(node.side());
        let (index, place) = core::hint::select_unpredictable(a.0 == through as usize, b, a);
        let known = self.visits.len();
        let (cluster, entered) = (&input.map.clusters[index], self.enter(input, index));
        let slot = usize::from(cluster.firsts[place]) + node.index();
        self.offer_finish(from, index, slot, so_far);
        let weights = cluster.edges_from(slot);
        let visits = &self.slot_visits[entered.first_slot as usize..][..weights.len()];
        // Which edges help cannot be predicted, so they are gathered without a branch.
        let mut count = 0;
        for (to, (&weight, &visit)) in weights.iter().zip(visits).enumerate() {
            let through = so_far + weight as f32 * entered.variation;
            self.improved[count] = to as u8;
            count +=
                usize::from((weight != NO_EDGE) & (through < self.visits[visit as usize].so_far));
        }
        let factors = self.factors.get(entered.factors as usize);
        for to in self.improved[..count].iter().map(|&to| usize::from(to)) {
            let mut weight = weights[to] as f32 * entered.variation;
            let visit = &mut self.visits[visits[to] as usize];
            if let Some(factors) = factors {
                weight *= mean_factor(factors, cluster.edge_patches_from(slot)[to]);
                if so_far + weight >= visit.so_far {
                    continue;
                }
            }
            (visit.so_far, visit.parent, visit.through) = (so_far + weight, from, index as u32);
            self.open.push(self.scale.bucket_of(visit.so_far + visit.remaining), visits[to]);
        }
        (2 + ((weights.len() / 4 + count) / 2 + (self.visits.len() - known) / 2) as u64, false)
    }

    /// Lists the hops of a finished search, last first. Returns the cell where they begin.
    pub(super) fn trace(&self, input: &SearchInput<'_>, hops: &mut Vec<Hop>) -> Cell {
        let last = self.goals[self.finish.entry_cell].0;
        let (cluster, far_end) = (last.cluster as u32, Some(last.cell));
        hops.push(Hop { cluster, slot: self.finish.slot, far_end });
        let mut at = self.finish.visit;
        while let Some(&Visit { node, parent, through, .. }) = self.visits.get(at as usize) {
            let slot_of = |node: Node| {
                let [a, b] = input.map.layout.joined_by(node.side());
                let (index, place) = if a.0 == through as usize { a } else { b };
                u32::from(input.map.clusters[index].firsts[place]) + node.index() as u32
            };
            // Equal ways may differ by direction, and the overlay priced the one to the lower slot.
            let from = self.visits.get(parent as usize).map_or(NONE, |parent| slot_of(parent.node));
            let far_end = (from < slot_of(node)).then(|| input.map.portal(node).cell);
            hops.push(Hop { cluster: through, slot: from.min(slot_of(node)), far_end });
            at = parent;
        }
        let is_first = |start: &&EntryCell| start.cluster == hops[hops.len() - 1].cluster as usize;
        self.starts.iter().find(is_first).map_or(input.query.start, |start| start.cell)
    }

    /// Whether the overlay made any ground that the search came to dearer.
    pub(super) fn met_marks(&self) -> bool {
        !self.factors.is_empty()
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.first_visits.memory_bytes()
            + self.entered_index.memory_bytes()
            + self.open.memory_bytes()
            + capacity_bytes(&self.visits)
            + capacity_bytes(&self.entered)
            + capacity_bytes(&self.slot_visits)
            + capacity_bytes(&self.factors)
            + capacity_bytes(&self.improved)
            + capacity_bytes(&self.legs)
            + capacity_bytes(&self.starts)
            + capacity_bytes(&self.goals)
            + capacity_bytes(&self.last_legs)
    }

    #[inline]
    fn offer_finish(&mut self, visit: u32, cluster: usize, slot: usize, so_far: f32) {
        if let Some(entry_cell) = self.goals.iter().position(|(it, _)| it.cluster == cluster) {
            let weight = so_far + self.last_legs[self.goals[entry_cell].1 + slot];
            if weight < self.finish.weight {
                self.finish = Finish { weight, visit, entry_cell, slot: slot as u32 };
            }
        }
    }

    #[inline]
    fn enter(&mut self, input: &SearchInput<'_>, index: usize) -> ClusterVisit {
        if let Some(known) = self.entered_index.get(index as u32) {
            return self.entered[known as usize];
        }
        let corner = input.map.clusters[index].corner;
        let entered = ClusterVisit {
            first_slot: self.slot_visits.len() as u32,
            variation: input.variation_at(corner),
            factors: overlay::factors(input.overlay, corner).map_or(NONE, |factors| {
                self.factors.push(factors);
                self.factors.len() as u32 - 1
            }),
        };
        for side in input.map.layout.sides(index) {
            let first = self.first_visit(input, side);
            self.slot_visits.extend(first..first + input.map.sides[side].len() as u32);
        }
        self.entered_index.insert(index as u32, self.entered.len() as u32);
        self.entered.push(entered);
        entered
    }

    #[inline]
    fn first_visit(&mut self, input: &SearchInput<'_>, side: usize) -> u32 {
        self.first_visits.get(side as u32).unwrap_or_else(|| {
            let first = self.visits.len() as u32;
            self.first_visits.insert(side as u32, first);
            for (at, portal) in input.map.sides[side].iter().enumerate() {
                self.visits.push(Visit {
                    so_far: f32::INFINITY,
                    remaining: self.heuristic.estimate(portal),
                    node: Node::new(side, at),
                    parent: NONE,
                    through: NONE,
                });
            }
            first
        })
    }
}

#[inline]
fn mean_factor(factors: &Factors, patches: u16) -> f32 {
    let sum: u16 = (0..SAMPLES).map(|at| factors[usize::from(patches >> (4 * at) & 15)]).sum();
    f32::from(sum) / f32::from(SAMPLES as u16 * PLAIN)
}
