//! A* over plain cells and the parts of detailed ones, a node at a time.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use alife_core::Point;
use alife_path::Patch;
use foldhash::fast::FixedState;

use super::detail::{Form, Node};
use super::foothold::Kind;
use super::mask::Subgrid;
use super::{Berth, Caution, Land};
use crate::frame::{Cell, to_path};

/// The work of looking beyond one node.
const STEP_WORK: u64 = 12;
/// Ground that route memory marks as blocked seems this many times dearer.
const MARKED: f64 = 50.0;
/// The eight steps, in turn round the compass. Odd ones are diagonal.
const STEPS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The end of one straight piece of an untidied route.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stop {
    pub(super) at: Point,
    /// The cost of the ground on the way to it.
    pub(super) cost: f64,
    pub(super) on_road: bool,
    /// If only a road carries the way to it, how many metres a leg may stray from that way.
    pub(super) leeway: Option<f32>,
}

#[derive(Debug, Clone, Copy)]
struct Visit {
    node: Node,
    parent: u32,
    /// Where the mover left the parent, and where it came to this node.
    left: Point,
    entered: Point,
    /// Metres weighted by cost, as far as the anchor of a plain cell or the entry to a part.
    cost: f64,
    /// What a metre of the node costs, which takes a look-up for a part.
    own: f64,
    is_closed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Searching,
    /// With the cost of the way.
    Found(f64),
    Failed,
}

#[derive(Debug, Clone, Default)]
pub(super) struct FineSearch {
    visits: Vec<Visit>,
    numbers: HashMap<u64, u32, FixedState>,
    /// Estimates as bits, with the numbers of their visits.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// What is left to write out of the way that was found, last first.
    way: Vec<Visit>,
    goal: Option<Berth>,
    /// What each metre still to go is taken to cost.
    hope: f64,
}

impl FineSearch {
    pub(super) fn start(&mut self, land: &Land<'_>, [from, to]: [Berth; 2], hope: f64) {
        self.visits.clear();
        self.open.clear();
        self.way.clear();
        // Clearing a table takes as long as it is large, and most searches are tiny.
        self.numbers.clear();
        self.numbers.shrink_to(1024);
        (self.goal, self.hope) = (Some(to), hope);
        let (node, at, own) = (from.node, from.at, land.cost_of(from.node));
        self.offer(
            Visit { node, parent: 0, left: at, entered: at, cost: 0.0, own, is_closed: false },
            at,
        );
    }

    /// Keeps a visit unless its node has a cheaper one. `at` is how far its cost goes.
    fn offer(&mut self, visit: Visit, at: Point) {
        let number = match self.numbers.entry(visit.node.key()) {
            Entry::Vacant(vacant) => {
                self.visits.push(visit);
                *vacant.insert(self.visits.len() as u32 - 1)
            }
            Entry::Occupied(known) => {
                let earlier = &mut self.visits[*known.get() as usize];
                // The two may enter a part at different points, so the way between counts too.
                let between =
                    if visit.node.part.is_some() { earlier.entered.distance(at) } else { 0.0 };
                let ahead = |from: Point| self.goal.map_or(0.0, |goal| from.distance(goal.at));
                let gained = if between > 0.0 { ahead(earlier.entered) - ahead(at) } else { 0.0 };
                if earlier.is_closed || earlier.cost + self.hope * gained <= visit.cost {
                    return;
                }
                *earlier = visit;
                *known.get()
            }
        };
        let estimate = visit.cost + self.hope * self.goal.map_or(0.0, |goal| at.distance(goal.at));
        self.open.push(Reverse((estimate.to_bits(), number)));
    }

    /// Looks beyond one node.
    pub(super) fn step(&mut self, land: &Land<'_>, caution: Caution<'_>) -> Progress {
        land.spend(1);
        let Some((Reverse((_, number)), goal)) = self.open.pop().zip(self.goal) else {
            return Progress::Failed;
        };
        if std::mem::replace(&mut self.visits[number as usize].is_closed, true) {
            return Progress::Searching;
        }
        land.spend(STEP_WORK);
        let Visit { node, parent, entered, cost, own, .. } = self.visits[number as usize];
        let at = if node.part.is_none() { land.anchor(node.cell) } else { entered };
        if node == goal.node {
            return Progress::Found(cost + own * at.distance(goal.at));
        }
        let behind = self.visits[parent as usize].node;
        let wariness = wariness(land, node.cell, caution);
        let mut follow = |to: Node, left: Point, entered: Point| {
            let other = land.cost_of(to);
            let end = if to.part.is_none() { land.anchor(to.cell) } else { entered };
            let more = own * at.distance(left)
                + own.max(other) * left.distance(entered)
                + other * entered.distance(end);
            let cost = cost + more * wariness;
            self.offer(
                Visit {
                    node: to,
                    parent: number,
                    left,
                    entered,
                    cost,
                    own: other,
                    is_closed: false,
                },
                end,
            );
        };
        if let Some((part, detail)) = node.part.zip(land.detail(node.cell)) {
            let onward = detail.links_of(part).filter(|link| link.to != behind);
            onward.for_each(|link| follow(link.to, link.here, link.there));
            return Progress::Searching;
        }
        let mut is_plain = [false; 8];
        for way in [0, 2, 4, 6] {
            let Some(next) = land.frame.step(node.cell, STEPS[way]) else { continue };
            is_plain[way] = land.foothold(next).is_plain();
            let Some(detail) = land.detail(next) else { continue };
            for link in detail.links.iter().filter(|link| link.to == node) {
                follow(Node { cell: next, part: Some(link.part) }, link.there, link.here);
            }
        }
        for (way, step) in STEPS.into_iter().enumerate() {
            let cuts_no_corner = is_plain[way & 6] && is_plain[(way + 1) & 6];
            let Some(next) = land.frame.step(node.cell, step).filter(|_| cuts_no_corner) else {
                continue;
            };
            if land.foothold(next).is_plain() {
                let (node, end) = (Node::plain(next), land.anchor(next));
                let other = f64::from(land.cost(next));
                let more = (own + other) / 2.0 * at.distance(end);
                let cost = cost + more * wariness;
                let visit = Visit {
                    node,
                    parent: number,
                    left: at,
                    entered: at,
                    cost,
                    own: other,
                    is_closed: false,
                };
                self.offer(visit, end);
            }
        }
        Progress::Searching
    }

    /// Gets ready to write out the way that was found.
    pub(super) fn begin_tracing(&mut self, land: &Land<'_>) {
        let last = self.goal.and_then(|goal| self.numbers.get(&goal.node.key()).copied());
        let earlier = |number: &u32| (*number > 0).then(|| self.visits[*number as usize].parent);
        let numbers = std::iter::successors(last, earlier);
        self.way.extend(numbers.map(|number| self.visits[number as usize]));
        land.spend(self.way.len() as u64 / 4);
    }

    /// Adds the stops in the next node of that way, and says whether more follow.
    pub(super) fn trace(&mut self, land: &Land<'_>, stops: &mut Vec<Stop>) -> bool {
        let Some((visit, goal)) = self.way.pop().zip(self.goal) else { return false };
        land.spend(1);
        let (node, before) = (visit.node, self.visits[visit.parent as usize]);
        let (own, onward) = (visit.own, self.way.last().map_or(goal.at, |next| next.left));
        if visit.left != visit.entered {
            let cost = own.max(before.own);
            stops.push(Stop { at: visit.entered, cost, on_road: false, leeway: None });
        }
        if node.part.is_some() {
            cross_part(land, node, [visit.entered, onward], stops);
            return !self.way.is_empty();
        }
        let (at, on_road) = (land.anchor(node.cell), land.foothold(node.cell).kind == Kind::Road);
        let cost = if before.node.part.is_none() { own.midpoint(before.own) } else { own };
        stops.push(Stop { at, cost, on_road, leeway: None });
        stops.extend((onward != at).then_some(Stop {
            at: onward,
            cost: own,
            on_road,
            leeway: None,
        }));
        !self.way.is_empty()
    }
}

/// How many times dearer route memory makes a cell seem.
fn wariness(land: &Land<'_>, cell: Cell, caution: Caution<'_>) -> f64 {
    if caution.marks.iter().any(|mark| mark.meets(land.frame.bounds(cell))) {
        MARKED
    } else if caution.is_varied {
        caution.overlay.factor(Patch::of(to_path(cell))).into()
    } else {
        1.0
    }
}

fn cross_part(land: &Land<'_>, node: Node, [mut from, to]: [Point; 2], stops: &mut Vec<Stop>) {
    let Some((detail, part)) = land.detail(node.cell).zip(land.part(node)) else { return };
    let grid = Subgrid::of(land.frame, node.cell);
    let bends = part.way(grid, from, to);
    let is_winding = !bends.is_empty() && matches!(part.form, Form::Ground(_));
    land.spend(if is_winding { 150 } else { 8 });
    for at in bends.into_iter().chain([to]) {
        let (on_road, leeway) = match &part.form {
            Form::Ground(_) => (false, None),
            Form::Road(run) => {
                let is_narrow = run.is_off_ground() || !detail.holds_leg(grid, from, at);
                (true, is_narrow.then_some(run.leeway))
            }
        };
        stops.extend((at != from).then_some(Stop { at, cost: part.cost.into(), on_road, leeway }));
        from = at;
    }
}
