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
    /// What a metre of the node costs. A part has its parent's until it is closed, since its own
    /// takes a look-up and most parts are never closed.
    own: f64,
    is_closed: bool,
}

/// The visit that the search is looking beyond.
#[derive(Debug, Clone, Copy)]
struct Departure {
    number: u32,
    /// The point that its cost goes as far as.
    at: Point,
    cost: f64,
    own: f64,
    /// How many times dearer route memory makes the way on from it.
    wariness: f64,
    goal: Point,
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
    cost_ahead: f64,
}

impl FineSearch {
    pub(super) fn start(&mut self, land: &Land<'_>, [from, to]: [Berth; 2], cost_ahead: f64) {
        self.visits.clear();
        self.open.clear();
        self.way.clear();
        // Clearing a table takes as long as it is large, and most searches are tiny.
        self.numbers.clear();
        self.numbers.shrink_to(1024);
        (self.goal, self.cost_ahead) = (Some(to), cost_ahead);
        let (node, at, own) = (from.node, from.at, land.cost_of(from.node));
        let visit =
            Visit { node, parent: 0, left: at, entered: at, cost: 0.0, own, is_closed: false };
        self.offer(node, to.at, || (visit, at));
    }

    /// Keeps a visit to a node unless the node has a cheaper one. `visit` works it out, with the
    /// point that its cost goes as far as; that is not asked for if the node is closed.
    #[inline]
    fn offer(&mut self, node: Node, goal: Point, visit: impl FnOnce() -> (Visit, Point)) {
        let entry = self.numbers.entry(node.key());
        if matches!(&entry, Entry::Occupied(known) if self.visits[*known.get() as usize].is_closed)
        {
            return;
        }
        let (visit, at) = visit();
        let estimate = |cost: f64, at: Point| cost + self.cost_ahead * at.distance(goal);
        let number = match entry {
            Entry::Vacant(vacant) => {
                self.visits.push(visit);
                *vacant.insert(self.visits.len() as u32 - 1)
            }
            Entry::Occupied(known) => {
                let earlier = &mut self.visits[*known.get() as usize];
                // The two may enter a part at different points, so the way ahead counts too.
                let is_better = match node.part {
                    Some(_) => estimate(visit.cost, at) < estimate(earlier.cost, earlier.entered),
                    None => visit.cost < earlier.cost,
                };
                if !is_better {
                    return;
                }
                *earlier = visit;
                *known.get()
            }
        };
        self.open.push(Reverse((estimate(visit.cost, at).to_bits(), number)));
    }

    /// Looks beyond one node.
    pub(super) fn step(&mut self, land: &Land<'_>, caution: Caution<'_>) -> Progress {
        land.spend(1);
        let Some((Reverse((_, number)), goal)) = self.open.pop().zip(self.goal) else {
            return Progress::Failed;
        };
        let visit = &mut self.visits[number as usize];
        if std::mem::replace(&mut visit.is_closed, true) {
            return Progress::Searching;
        }
        land.spend(STEP_WORK);
        let node = visit.node;
        let inside = node.part.and_then(|part| Some((part, land.detail(node.cell)?)));
        if let Some((part, detail)) = inside {
            let own = f64::from(detail.parts[part as usize].cost);
            visit.cost += (own - visit.own).max(0.0) * visit.left.distance(visit.entered);
            visit.own = own;
        }
        let Visit { parent, entered, cost, own, .. } = *visit;
        let at = if node.part.is_none() { land.anchor(node.cell) } else { entered };
        if node == goal.node {
            return Progress::Found(cost + own * at.distance(goal.at));
        }
        let wariness = wariness(land, node.cell, caution);
        let from = Departure { number, at, cost, own, wariness, goal: goal.at };
        match inside {
            Some((part, detail)) => {
                let behind = self.visits[parent as usize].node;
                for link in detail.links_of(part).filter(|link| link.to != behind) {
                    self.follow_link(land, &from, link.to, [link.here, link.there]);
                }
            }
            None => self.leave_plain_cell(land, &from, node.cell),
        }
        Progress::Searching
    }

    fn follow_link(&mut self, land: &Land<'_>, from: &Departure, node: Node, link: [Point; 2]) {
        let [left, entered] = link;
        self.offer(node, from.goal, || {
            let (own, end) = match node.part {
                Some(_) => (from.own, entered),
                None => (f64::from(land.cost(node.cell)), land.anchor(node.cell)),
            };
            let more = from.own * from.at.distance(left)
                + from.own.max(own) * left.distance(entered)
                + own * entered.distance(end);
            let (parent, cost) = (from.number, from.cost + more * from.wariness);
            (Visit { node, parent, left, entered, cost, own, is_closed: false }, end)
        });
    }

    /// Offers the parts that link to a plain cell, and the plain cells around it.
    fn leave_plain_cell(&mut self, land: &Land<'_>, from: &Departure, cell: Cell) {
        let mut is_plain = [false; 8];
        for way in [0, 2, 4, 6] {
            let Some(next) = land.frame.step(cell, STEPS[way]) else { continue };
            is_plain[way] = land.foothold(next).is_plain();
            let Some(detail) = land.detail(next) else { continue };
            for link in detail.links.iter().filter(|link| link.to == Node::plain(cell)) {
                let part = Node { cell: next, part: Some(link.part) };
                self.follow_link(land, from, part, [link.there, link.here]);
            }
        }
        for (way, step) in STEPS.into_iter().enumerate() {
            let cuts_no_corner = is_plain[way & 6] && is_plain[(way + 1) & 6];
            let is_open = |next: &Cell| cuts_no_corner && land.foothold(*next).is_plain();
            let Some(next) = land.frame.step(cell, step).filter(is_open) else { continue };
            let node = Node::plain(next);
            self.offer(node, from.goal, || {
                let (own, end) = (f64::from(land.cost(next)), land.anchor(next));
                let more = (from.own + own) / 2.0 * from.at.distance(end);
                let (parent, cost) = (from.number, from.cost + more * from.wariness);
                let (left, entered) = (from.at, from.at);
                (Visit { node, parent, left, entered, cost, own, is_closed: false }, end)
            });
        }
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
