//! Turns a short chain of plain cells into legs in one pass, on maps where routes share legs.
//!
//! It splits the way at its furthest point until each part can be one leg, as Douglas and Peucker's
//! method does. A part can be one leg if it strays little, or if it follows no road and the straight
//! line is quicker.

use alife_core::Point;
use alife_core::glam::Vec2;

use super::foothold::Kind;
use super::sight::GRAZE;
use super::tidy::{Bend, SPIKE, road_allowance};
use super::{Berth, Caution, Land, TOP_SPEED};
use crate::Bounds;
use crate::frame::{Cell, Window};

/// The most cells of a chain, which is tidied in one step.
const LONGEST: usize = 96;
/// A rectangle of more cells than this is not worth reading to learn that all of it is plain.
const LARGEST_RECTANGLE: usize = 400;

/// A point of the way. Its lengths are in cells, from the corner of the chain's first cell.
#[derive(Debug, Clone, Copy)]
struct Vertex {
    at: Vec2,
    /// The length from the start, and the same weighted by cost.
    length: f32,
    cost: f32,
    /// Its position in the chain.
    position: u16,
    follows_road: bool,
}

/// What is read of one cell of the chain.
#[derive(Debug, Clone, Copy)]
struct Step {
    anchor: Vec2,
    cost: f32,
    is_road: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct QuickTidy {
    steps: Vec<Step>,
    vertices: Vec<Vertex>,
    /// The vertices that are still to be got to, last first.
    ahead: Vec<usize>,
}

impl QuickTidy {
    /// Appends the legs of a chain. Where that needs more care it appends nothing, and says false.
    pub(super) fn tidy(
        &mut self,
        land: &Land<'_>,
        cells: &[Cell],
        (ends, berths): ([Point; 2], [Berth; 2]),
        caution: Caution<'_>,
        bends: &mut Vec<Bend>,
    ) -> bool {
        let (&[first, .., last], true) = (cells, cells.len() <= LONGEST) else { return false };
        let is_in = |end: usize, cell: Cell| {
            berths[end].node.cell == cell && land.frame.cell_at(ends[end]) == cell
        };
        land.spend(2 + cells.len() as u64 / 2);
        if !is_in(0, first) || !is_in(1, last) || !self.read(land, cells) {
            return false;
        }
        let around_ends = land.frame.window(Bounds::around(ends[0], ends[1]).grown(GRAZE));
        let rectangle = cells.iter().fold(around_ends, Window::taking_in);
        land.spend(caution.marks.len() as u64 / 4);
        if caution.marks.iter().any(|mark| mark.meets(land.frame.window_bounds(rectangle))) {
            return false;
        }
        let is_open = rectangle.count() <= LARGEST_RECTANGLE && land.is_plain_within(rectangle);
        if !is_open && cells.len() == 2 {
            return false;
        }
        self.lay_vertices(land, first, ends, is_open);

        let end = self.vertices.len() - 1;
        let (mut from, mut here) = (0, Bend { at: ends[0], factor: 1.0, on_road: false });
        self.ahead.clear();
        self.ahead.push(end);
        while let Some(&to) = self.ahead.last() {
            let (furthest, leg) = self.as_one_leg(land, first, [from, to]);
            let next = leg.map(|(cost, _)| {
                let Vertex { position, follows_road, .. } = self.vertices[to];
                let at =
                    if to == end { ends[1] } else { land.anchor(cells[usize::from(position)]) };
                Bend { at, factor: (f32::from(TOP_SPEED) / cost).min(1.0), on_road: follows_road }
            });
            let is_shortcut = leg.is_some_and(|(_, is_shortcut)| is_shortcut);
            let is_allowed = |next: &Bend| {
                (is_open || to == from + 1 || land.is_all_plain(here.at, next.at))
                    && (!is_shortcut || land.is_harmless(&[here, *next], caution))
            };
            match next.filter(is_allowed) {
                Some(next) => {
                    bends.push(next);
                    (from, here) = (to, next);
                    self.ahead.pop();
                }
                None => self.ahead.push(furthest),
            }
        }
        true
    }

    /// Reads the chain's cells, and says whether every step is over nothing but plain ones.
    fn read(&mut self, land: &Land<'_>, cells: &[Cell]) -> bool {
        // In so short a loop the waits for memory overlap.
        let touch = |read: u16, &cell: &Cell| {
            read ^ land.cost(cell) ^ u16::from(land.foothold(cell).by_water)
        };
        std::hint::black_box(cells.iter().fold(0, touch));
        let (first, mut last, mut is_plain) = (cells[0], cells[0], true);
        self.steps.clear();
        self.steps.extend(cells.iter().map(|&cell| {
            let foothold = land.foothold(cell);
            let corners = [[last[0], cell[1]], [cell[0], last[1]]].map(|it| land.foothold(it));
            is_plain &= foothold.is_plain() & corners[0].is_plain() & corners[1].is_plain();
            last = cell;
            let corner = [0, 1].map(|axis| (cell[axis] as i32 - first[axis] as i32) as f32);
            Step {
                anchor: Vec2::from(corner) + foothold.anchor_share(),
                cost: land.cost(cell).into(),
                is_road: foothold.kind == Kind::Road,
            }
        }));
        is_plain
    }

    /// Lays a vertex at each end, and at each anchor between them where the way bends. Spikes are
    /// left out if all the ground about is open.
    fn lay_vertices(&mut self, land: &Land<'_>, first: Cell, ends: [Point; 2], is_open: bool) {
        let (end, steps) = (self.steps.len() - 1, &mut self.steps[..]);
        self.vertices.clear();
        let corner = Point::new(first[0].into(), first[1].into());
        [steps[0].anchor, steps[end].anchor] =
            ends.map(|at| (at * (1.0 / land.frame.cell) - corner).as_vec2());
        let mut last = Vertex {
            at: steps[0].anchor,
            length: 0.0,
            cost: 0.0,
            position: 0,
            follows_road: false,
        };
        self.vertices.push(last);
        for position in 1..=end {
            let [before, here, next] =
                [position - 1, position, (position + 1).min(end)].map(|it| steps[it]);
            let follows_road = position < end && here.is_road & (before.is_road | next.is_road);
            if follows_road && is_open && is_spike(steps, last.at, position) {
                continue;
            }
            let (step, onward) = (here.anchor - last.at, next.anchor - here.anchor);
            let length = step.length_squared().sqrt();
            last = Vertex {
                at: here.anchor,
                length: last.length + length,
                cost: last.cost + length * (before.cost + here.cost) / 2.0,
                position: position as u16,
                follows_road,
            };
            // An end may lie anywhere in its cell, so the anchor beside it is always kept.
            if step != onward || position == 1 || position + 1 >= end {
                self.vertices.push(last);
            }
        }
    }

    /// The vertex at which to split the way between two others. If one leg could replace that way, it
    /// also gives the leg's mean cost, and whether it leaves the way for a quicker line.
    fn as_one_leg(
        &self,
        land: &Land<'_>,
        first_cell: Cell,
        [first, last]: [usize; 2],
    ) -> (usize, Option<(f32, bool)>) {
        let (from, to) = (self.vertices[first], self.vertices[last]);
        let (span, cost) = (to.at - from.at, to.cost - from.cost);
        let mean = (cost / (to.length - from.length).max(1e-9)).max(TOP_SPEED.into());
        land.spend(1 + (last - first) as u64 / 4);
        if last == first + 1 {
            return (last, Some((mean, false)));
        }
        let per_span = 1.0 / span.length_squared().max(1e-12);
        // Squared distances are never negative, so they sort as their bits do.
        let (mut furthest, mut off_road) = (0, 0);
        for (number, vertex) in (first as u64 + 1..).zip(&self.vertices[first + 1..last]) {
            let offset = vertex.at - from.at;
            let along = span * (offset.dot(span) * per_span).clamp(0.0, 1.0);
            let stray = offset.distance_squared(along).to_bits();
            furthest = furthest.max(u64::from(stray) << 32 | number);
            off_road = off_road.max(stray * u32::from(vertex.follows_road));
        }
        let allowed = (road_allowance(land) / land.frame.cell) as f32;
        let is_allowed = |stray: u32| f32::from_bits(stray) <= allowed * allowed;
        let leg = if is_allowed((furthest >> 32) as u32) {
            Some((mean, false))
        } else if is_allowed(off_road) {
            let direct = sampled_cost(land, first_cell, from.at, span);
            (direct * span.length_squared().sqrt() <= cost).then_some((direct, true))
        } else {
            None
        };
        (furthest as u32 as usize, leg)
    }
}

/// Where roads crowd, a cell's anchor may lie on another than the one that the route follows. The way
/// then goes out to it and back, and keeps its heading.
fn is_spike(steps: &[Step], from: Vec2, position: usize) -> bool {
    let anchor = |position: usize| steps[position.min(steps.len() - 1)].anchor;
    let distance = |a: Vec2, b: Vec2| a.distance_squared(b).sqrt();
    let (here, next) = (anchor(position), anchor(position + 1));
    let (behind, ahead) = (anchor(position.saturating_sub(3)), anchor(position + 3));
    let direct = distance(from, next);
    distance(from, here) + distance(here, next) > SPIKE as f32 * direct
        && distance(behind, from) + direct + distance(next, ahead)
            <= SPIKE as f32 * distance(behind, ahead)
}

/// The mean cost at even intervals of under a cell along a line. A closed cell is the dearest.
fn sampled_cost(land: &Land<'_>, first_cell: Cell, from: Vec2, span: Vec2) -> f32 {
    let count = span.abs().max_element() as u32 + 2;
    land.spend(1 + u64::from(count) / 4);
    // Places are in 65,536ths of a cell.
    let fixed = |cells: f32| (cells * 65_536.0) as i32;
    let step = span / count as f32;
    let (start, step) = ((from + step / 2.0).to_array().map(fixed), step.to_array().map(fixed));
    let mut at = [0, 1].map(|axis| start[axis] + (first_cell[axis] << 16) as i32);
    let mut total = 0;
    for _ in 0..count {
        total += u32::from(land.cost(at.map(|along| (along >> 16) as u32)).wrapping_sub(1)) + 1;
        at = [at[0] + step[0], at[1] + step[1]];
    }
    total as f32 / count as f32
}
