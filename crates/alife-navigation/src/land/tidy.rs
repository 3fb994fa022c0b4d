//! Turns a chain of cells into a few straight legs, a small step at a time.

use std::cell::LazyCell;

use alife_core::Point;
use alife_path::{BLOCKED, Patch};

use super::foothold::Kind;
use super::mend::Mend;
use super::quick_tidy::QuickTidy;
use super::{Berth, Caution, Land, TOP_SPEED};
use crate::Quality;
use crate::frame::{Cell, to_path};

/// The most cells that a shortcut spans; fewer on a varied route, which it would straighten again.
const LONGEST_SHORTCUT: f64 = 512.0;
const VARIED_SHORTCUT: f64 = 32.0;
/// A spike is this many times as long as the way past it, and at most so many cells long.
pub(super) const SPIKE: f64 = 1.15;
const SPIKE_CELLS: f64 = 5.0;
/// Where only a road carries a route, it is split at any vertex more than so many metres off a leg.
const NARROW: f64 = 1.5;
/// Points that are this many metres apart count as one.
const ROUNDING: f64 = 1e-7;
/// The most vertices that are laid at anchors in one step.
const BATCH: usize = 32;

/// A point of the route before it is straightened.
#[derive(Debug, Clone, Copy)]
struct Vertex {
    at: Point,
    /// Metres from the start, and the same weighted by cost.
    metres: f64,
    cost: f64,
    on_road: bool,
    /// If only a road carries the way from the last vertex, how far a leg may stray from that way.
    leeway: Option<f32>,
}

/// The end of a tidied leg.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bend {
    pub(crate) at: Point,
    /// The share of top speed along the leg.
    pub(crate) factor: f32,
    pub(super) on_road: bool,
}

/// How much work a chain is worth.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Care {
    Full,
    /// A short chain of plain cells is tidied in one pass.
    Quick,
}

/// How many metres a leg may stray from a road that it follows.
pub(super) fn road_allowance(land: &Land<'_>) -> f64 {
    let of_cell = match land.settings.quality {
        Quality::High => 0.2,
        Quality::Balanced => 0.35,
        Quality::Performance => 0.7,
    };
    land.settings.merge_distance.min(of_cell * land.frame.cell)
}

/// The passes over the route, in order.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Pass {
    Quick,
    #[default]
    GoRound,
    Mend,
    LayVertices,
    DropSpikes,
    Straighten,
    CutCorners,
    MergeBends,
    WriteLegs,
    Done,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Tidy {
    pass: Pass,
    /// The mark, cell, vertex or leg that the pass has come to, and how many it has kept before that.
    position: usize,
    kept: usize,
    /// The metres and the cost that dropping spikes has saved so far.
    saved: [f64; 2],
    mend: Mend,
    vertices: Vec<Vertex>,
    /// The vertices that have a leeway, once spikes are dropped.
    narrow: Vec<usize>,
    /// The cost of the last vertex's cell.
    last_cost: f64,
    ahead: Vec<usize>,
    legs: Vec<Leg>,
    quick: QuickTidy,
    bends: Vec<Bend>,
}

/// A straight leg to a vertex. The first is the start, and has no length.
#[derive(Debug, Clone, Copy)]
struct Leg {
    end: usize,
    metres: f64,
    /// The mean cost of its ground.
    cost: f64,
}

impl Tidy {
    /// Takes up a chain of cells, which need not reach the berths and may be empty.
    pub(crate) fn start(&mut self, cells: impl Iterator<Item = Cell>, care: Care) {
        self.mend.cells.clear();
        self.mend.cells.extend(cells);
        self.bends.clear();
        self.pass = if care == Care::Quick { Pass::Quick } else { Pass::GoRound };
        self.position = 0;
    }

    /// Works on the way between two points, which have these berths, until the meter runs out. Once
    /// it is done, it says whether there is a way.
    pub(crate) fn advance(
        &mut self,
        land: &Land<'_>,
        ends: [Point; 2],
        berths: [Berth; 2],
        caution: Caution<'_>,
    ) -> Option<bool> {
        let is_clear = |from: Point, to: Point| {
            !caution.marks.iter().any(|mark| mark.meets_leg(from, to))
                && land.costs_at_most(from, to, u16::MAX)
        };
        let straight = LazyCell::new(|| libm::cos(land.settings.merge_angle.to_radians()));
        while land.work.left() > 0 {
            match self.pass {
                Pass::Quick => {
                    let (cells, bends) = (&self.mend.cells, &mut self.bends);
                    let is_done = self.quick.tidy(land, cells, (ends, berths), caution, bends);
                    self.pass = if is_done { Pass::Done } else { Pass::GoRound };
                }
                Pass::GoRound => self.go_round(land, berths, caution),
                Pass::Mend => match self.mend.step(land, berths, caution) {
                    Some(true) => self.set_out(land, ends[0], berths[0]),
                    Some(false) => return Some(false),
                    None => {}
                },
                Pass::LayVertices => self.lay_vertices(land, ends[1], berths[1]),
                Pass::DropSpikes => self.drop_spike(land, &is_clear),
                Pass::Straighten => self.straighten(land, &is_clear),
                Pass::CutCorners => self.cut_corner(land, caution, &is_clear),
                Pass::MergeBends => self.merge_bend(land, *straight, &is_clear),
                Pass::WriteLegs => self.write_legs(),
                Pass::Done => return Some(true),
            }
            land.work.end_step();
        }
        None
    }

    /// The end of each leg, once it is done.
    pub(crate) fn legs(&self) -> &[Bend] {
        &self.bends
    }

    fn write_legs(&mut self) {
        self.bends.extend(self.legs[1..].iter().map(|leg| {
            let Vertex { at, on_road, .. } = self.vertices[leg.end];
            Bend { at, factor: (f64::from(TOP_SPEED) / leg.cost).min(1.0) as f32, on_road }
        }));
        self.pass = Pass::Done;
    }

    /// Starts a pass after the first point or leg, which every pass keeps as it is.
    fn begin(&mut self, pass: Pass) {
        (self.pass, self.position, self.kept, self.saved) = (pass, 1, 1, [0.0; 2]);
    }

    fn go_round(&mut self, land: &Land<'_>, berths: [Berth; 2], caution: Caution<'_>) {
        let marks = caution.marks;
        if let Some(mark) = marks.get(self.position) {
            self.position += 1;
            return land.go_round(&mut self.mend.cells, mark, marks);
        }
        self.mend.start(land, berths, caution);
        self.begin(Pass::Mend);
    }

    fn set_out(&mut self, land: &Land<'_>, from: Point, berth: Berth) {
        self.vertices.clear();
        self.vertices.push(Vertex {
            at: from,
            metres: 0.0,
            cost: 0.0,
            on_road: false,
            leeway: None,
        });
        self.last_cost = land.cost_of(berth.node);
        self.narrow.clear();
        self.push_vertex(berth.at, self.last_cost, false, None);
        // In this pass, `kept` counts the splices that have been used.
        (self.pass, self.position, self.kept) = (Pass::LayVertices, 0, 0);
    }

    /// Lays vertices at the next anchors, or else the vertices of the splice that starts here.
    fn lay_vertices(&mut self, land: &Land<'_>, to: Point, berth: Berth) {
        land.spend(1);
        let splice = self.mend.splices.get(self.kept).filter(|it| it.first == self.position);
        if let Some(splice) = splice.cloned() {
            for stop in splice.stops {
                let stop = self.mend.stops[stop];
                self.push_vertex(stop.at, stop.cost, stop.on_road, stop.leeway);
                self.last_cost = stop.cost;
            }
            (self.position, self.kept) = (splice.last, self.kept + 1);
        } else if self.position + 1 < self.mend.cells.len() {
            self.lay_anchors(land);
        } else {
            self.push_vertex(to, land.cost_of(berth.node), false, None);
            self.begin(Pass::DropSpikes);
        }
    }

    /// Lays vertices at some of the anchors that come before the next splice.
    fn lay_anchors(&mut self, land: &Land<'_>) {
        let end = self.mend.cells.len() - 1;
        let until = self.mend.splices.get(self.kept).map_or(end, |splice| splice.first);
        let until = until.min(self.position + BATCH);
        land.spend((until - self.position - 1) as u64);
        let (mut last, mut last_cost) = (self.vertices[self.vertices.len() - 1], self.last_cost);
        for position in self.position + 1..=until {
            let cell = self.mend.cells[position];
            let (foothold, here) = (land.foothold(cell), f64::from(land.cost(cell)));
            let at = foothold.anchor(land.frame, cell);
            let metres = last.at.distance(at);
            if metres > 0.0 || self.vertices.len() == 1 {
                last = Vertex {
                    at,
                    metres: last.metres + metres,
                    cost: last.cost + (last_cost + here) / 2.0 * metres,
                    on_road: foothold.kind == Kind::Road && position < end,
                    leeway: None,
                };
                self.vertices.push(last);
            }
            last_cost = here;
        }
        (self.position, self.last_cost) = (until, last_cost);
    }

    /// Adds a vertex, given the cost of the ground on the way to it.
    #[inline]
    fn push_vertex(&mut self, at: Point, cost: f64, on_road: bool, leeway: Option<f32>) {
        let last = self.vertices[self.vertices.len() - 1];
        let metres = last.at.distance(at);
        if metres > 0.0 || self.vertices.len() == 1 {
            let (metres, cost) = (last.metres + metres, last.cost + cost * metres);
            self.vertices.push(Vertex { at, metres, cost, on_road, leeway });
        }
    }

    /// Whether one leg can replace the way between two vertices. Where only a road carries that way,
    /// the leg must keep to the road, and everywhere else it must be clear.
    fn can_join(
        &self,
        land: &Land<'_>,
        [first, last]: [usize; 2],
        is_clear: &impl Fn(Point, Point) -> bool,
    ) -> bool {
        let (from, to) = (self.vertices[first].at, self.vertices[last].at);
        let narrow = &self.narrow[self.narrow.partition_point(|vertex| *vertex <= first)..];
        if narrow.first().is_none_or(|vertex| *vertex > last) {
            return is_clear(from, to);
        }
        // The leg is known to be good as far as this point.
        let mut reached = from;
        for &vertex in narrow.iter().take_while(|vertex| **vertex <= last) {
            land.spend(1);
            let pair = [self.vertices[vertex - 1], self.vertices[vertex]];
            let leeway = pair[1].leeway.unwrap_or(0.0);
            let [begins, ends] = [pair[0].at, pair[1].at].map(|at| at.nearest_on_segment(from, to));
            let stray = begins.distance(pair[0].at).max(ends.distance(pair[1].at));
            let has_gap = from.distance(begins) > from.distance(reached) + ROUNDING;
            if stray > f64::from(leeway) + ROUNDING || (has_gap && !is_clear(reached, begins)) {
                return false;
            }
            reached = ends;
        }
        reached.distance(to) <= ROUNDING || is_clear(reached, to)
    }

    /// Where roads crowd, a cell's anchor may lie on another than the one that the route follows.
    /// This drops the vertices that only lead out to such anchors and back.
    fn drop_spike(&mut self, land: &Land<'_>, is_clear: &impl Fn(Point, Point) -> bool) {
        let Some(&(mut vertex)) = self.vertices.get(self.position) else {
            self.vertices.truncate(self.kept);
            if !self.mend.splices.is_empty() {
                self.narrow.extend((1..self.kept).filter(|it| self.vertices[*it].leeway.is_some()));
            }
            self.legs.clear();
            self.legs.push(Leg { end: 0, metres: 0.0, cost: 0.0 });
            self.ahead.clear();
            self.ahead.push(self.kept - 1);
            return self.begin(Pass::Straighten);
        };
        land.spend(1);
        let (mut count, [mut saved_metres, mut saved_cost]) = (self.kept, self.saved);
        let ahead = self.vertices[(self.position + 2).min(self.vertices.len() - 1)];
        let onward = ahead.metres - vertex.metres;
        (vertex.metres, vertex.cost) = (vertex.metres - saved_metres, vertex.cost - saved_cost);
        for first in (count.max(4) - 4..count - 1).rev() {
            let (from, behind) = (self.vertices[first], self.vertices[first.saturating_sub(2)]);
            let (via, direct) = (vertex.metres - from.metres, from.at.distance(vertex.at));
            let is_narrow = vertex.leeway.or(self.vertices[first + 1].leeway).is_some();
            if !self.vertices[first + 1].on_road || is_narrow || via > SPIKE_CELLS * land.frame.cell
            {
                break;
            }
            // At a true corner the way before and the way after have different headings.
            let through = from.metres - behind.metres + direct + onward;
            if via <= SPIKE * direct || behind.at.distance(ahead.at) * SPIKE < through {
                continue;
            }
            let cost = from.cost + land.mean_cost(from.at, vertex.at) * direct;
            if cost <= vertex.cost && is_clear(from.at, vertex.at) {
                saved_metres += via - direct;
                saved_cost += vertex.cost - cost;
                (vertex.metres, vertex.cost, count) = (from.metres + direct, cost, first + 1);
            }
        }
        self.vertices[count] = vertex;
        (self.position, self.kept) = (self.position + 1, count + 1);
        self.saved = [saved_metres, saved_cost];
    }

    /// The vertex between two others that strays most from the leg that joins them, and by how many
    /// times its allowance, squared. The allowances are for open ground, for roads, and for
    /// roads with nothing else to carry the route.
    fn furthest(
        &self,
        land: &Land<'_>,
        first: usize,
        last: usize,
        allowed: [f64; 3],
    ) -> (usize, f64) {
        land.spend(1 + (last - first) as u64 / 6);
        let (from, span) =
            (self.vertices[first].at, self.vertices[last].at - self.vertices[first].at);
        let per_span = 1.0 / span.dot(span).max(1e-12);
        let weights = allowed.map(|metres| 1.0 / (metres * metres).max(1e-12));
        let mut worst = (first.midpoint(last), 1e-6);
        for (position, vertex) in (first + 1..).zip(&self.vertices[first + 1..last]) {
            let offset = vertex.at - from;
            let along = span * (offset.dot(span) * per_span).clamp(0.0, 1.0);
            let footing = usize::from(vertex.on_road) + usize::from(vertex.leeway.is_some());
            let stray = offset.distance_squared(along) * weights[footing];
            if stray > worst.1 {
                worst = (position, stray);
            }
        }
        worst
    }

    /// Douglas and Peucker's method, held closer to roads than to open ground.
    fn straighten(&mut self, land: &Land<'_>, is_clear: &impl Fn(Point, Point) -> bool) {
        let (limit, on_road) = (land.settings.merge_distance, road_allowance(land));
        let allowed = [limit.min(3.0 * land.frame.cell), on_road, on_road.min(NARROW)];
        let Some(&last) = self.ahead.last() else { return self.begin(Pass::CutCorners) };
        let first = self.legs[self.legs.len() - 1].end;
        let (from, to) = (self.vertices[first], self.vertices[last]);
        if last > first + 1 {
            let (vertex, stray) = self.furthest(land, first, last, allowed);
            if stray > 1.0 || !self.can_join(land, [first, last], is_clear) {
                return self.ahead.push(vertex);
            }
        }
        let cost = (to.cost - from.cost) / (to.metres - from.metres).max(1e-9);
        self.legs.push(Leg { end: last, metres: from.at.distance(to.at), cost });
        self.ahead.pop();
    }

    /// Joins the next leg to the one before, if `joined` gives a mean cost for the two as one leg.
    /// `joined` is passed the three vertices, and the two legs' mean cost and length.
    fn join_leg(
        &mut self,
        next_pass: Pass,
        joined: impl Fn(&Self, [usize; 3], f64, f64) -> Option<f64>,
    ) {
        let Some(&leg) = self.legs.get(self.position) else {
            self.legs.truncate(self.kept);
            return self.begin(next_pass);
        };
        let as_one = self.kept.checked_sub(2).and_then(|earlier| {
            let (first, before) = (self.legs[earlier].end, self.legs[earlier + 1]);
            let metres = before.metres + leg.metres;
            let mean = (before.cost * before.metres + leg.cost * leg.metres) / metres.max(1e-9);
            let cost = joined(self, [first, before.end, leg.end], mean, metres)?;
            Some(Leg {
                metres: self.vertices[first].at.distance(self.vertices[leg.end].at),
                cost,
                ..leg
            })
        });
        match as_one {
            Some(leg) => (self.legs[self.position], self.kept) = (leg, self.kept - 1),
            None => {
                self.legs[self.kept] = leg;
                (self.position, self.kept) = (self.position + 1, self.kept + 1);
            }
        }
    }

    /// A grid knows only eight headings. Off the road, a straight line is taken where it is quicker.
    fn cut_corner(
        &mut self,
        land: &Land<'_>,
        caution: Caution<'_>,
        is_clear: &impl Fn(Point, Point) -> bool,
    ) {
        let longest =
            if caution.is_varied { VARIED_SHORTCUT } else { LONGEST_SHORTCUT } * land.frame.cell;
        self.join_leg(Pass::MergeBends, |tidy, vertices, mean, metres| {
            let [from, bend, to] = vertices.map(|vertex| tidy.vertices[vertex]);
            if bend.on_road || metres > longest {
                return None;
            }
            let (limit, mut cost) = (mean * metres / from.at.distance(to.at), 0.0);
            let is_quicker = land.frame.trace(from.at, to.at, |cell, enters, leaves| {
                land.spend(1);
                let here = land.surface_cost(cell);
                cost += f64::from(here) * (leaves - enters);
                here != BLOCKED
                    && cost + f64::from(TOP_SPEED) * (1.0 - leaves) <= limit
                    && (!caution.is_varied || caution.is_safe(Patch::of(to_path(cell))))
            });
            (is_quicker && tidy.can_join(land, [vertices[0], vertices[2]], is_clear))
                .then_some(cost)
        });
    }

    /// `straight` is the cosine of the sharpest bend that is merged.
    fn merge_bend(
        &mut self,
        land: &Land<'_>,
        straight: f64,
        is_clear: &impl Fn(Point, Point) -> bool,
    ) {
        self.join_leg(Pass::WriteLegs, |tidy, vertices, mean, _| {
            let [from, bend, to] = vertices.map(|vertex| tidy.vertices[vertex].at);
            let merges = (bend - from).dot(to - bend)
                >= straight * from.distance(bend) * bend.distance(to)
                && tidy
                    .furthest(land, vertices[0], vertices[2], [land.settings.merge_distance; 3])
                    .1
                    <= 1.0
                && tidy.can_join(land, [vertices[0], vertices[2]], is_clear);
            merges.then_some(mean)
        });
    }
}
