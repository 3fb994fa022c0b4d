//! What each cell is to one mode: plain, closed, or made of parts.
//!
//! Each verdict depends only on cells nearby, so a repair equals a fresh build.

use alife_path::{BLOCKED, MAX_COST};
use alife_terrain::{Cover, RoadClass, Structure};

use super::layer::{Foothold, Footholds, Kind};
use super::parts::Sketch;
use super::survey::{End, Plot, Stretch, Survey, is_off_ground};
use crate::frame::{Cell, Frame, Window};
use crate::ground::Ground;
use crate::{Change, Edit, Mode, Shape};

/// The cost of a cell that is crossed at top speed.
pub(crate) const TOP_SPEED: u16 = 40;
/// Part of a cell is a cliff if it is this many degrees steeper than the mode can climb.
const CLIFF: f64 = 20.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Verdict {
    /// What the hierarchy is told.
    pub(super) cost: u16,
    pub(super) foothold: Foothold,
    /// A detailed cell's position among the sketches.
    pub(super) sketch: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Assessor<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) survey: &'a Survey,
    pub(crate) ground: Ground<'a>,
    pub(crate) mode: &'a Mode,
}

/// A window's cells while they are worked out.
pub(super) struct Draft<'a> {
    pub(super) of: Assessor<'a>,
    pub(super) window: Window,
    pub(super) verdicts: Vec<Verdict>,
    pub(super) sketches: Vec<Sketch>,
    /// The roads of bridges that were built, by position in the window.
    decks: Vec<(usize, Stretch)>,
}

impl Assessor<'_> {
    /// How many cells away an edit can change a verdict.
    pub(crate) const REACH: u32 = 6;

    /// The costs and footholds of a window, row by row.
    pub(crate) fn assess(self, window: Window) -> (Vec<u16>, Footholds) {
        let mut draft = Draft::new(self, self.frame.grown(window, Self::REACH - 1));
        draft.link();
        draft.open_passages();
        let mut footholds = Footholds::default();
        let mut costs = Vec::with_capacity(window.count());
        footholds.cells.reserve(window.count());
        for verdict in window.cells().filter_map(|cell| draft.verdict(cell)) {
            costs.push(verdict.cost);
            footholds.cells.push(verdict.foothold);
        }
        let kept = draft.sketches.into_iter().filter(|it| window.position(it.cell).is_some());
        footholds.details = kept.map(|it| (self.frame.index(it.cell), it.into_detail())).collect();
        (costs, footholds)
    }

    /// What a cell's ground costs where it is dry and not too steep.
    pub(super) fn ground_cost(&self, plot: Plot) -> u16 {
        let mode = self.mode;
        let factor =
            mode.on_cover(plot.cover) * mode.on_slope(mode.max_slope.min(plot.slope.into()));
        let is_forded = plot.has_water() && !plot.is_deeper_than(mode.wading);
        cost_of(if is_forded { factor.min(mode.ford) } else { factor })
    }

    pub(super) fn road_cost(&self, stretch: &Stretch) -> u16 {
        let mode = self.mode;
        let factor = mode.on_road(stretch.class) * mode.on_slope(stretch.grade.into());
        cost_of(factor.min(mode.on_structure(stretch.structure, stretch.class)))
    }

    /// Whether a cell's slopes are looked at part by part: beside roads, which cuttings and banks
    /// keep apart, and at cliffs, where the mean slope would hide a face or a pass.
    pub(super) fn is_uneven(&self, cell: Cell, plot: Plot) -> bool {
        let has_road = |cell| !self.survey.stretches(self.frame.index(cell)).is_empty();
        let mut around = self.frame.grown(Window { first: cell, last: cell }, 1).cells();
        f64::from(plot.steepest) > self.mode.max_slope
            && (self.has_cliff(plot) || around.any(has_road))
    }

    /// Whether the road with this number is a bridge that an edit built.
    pub(super) fn is_built(&self, road: u32) -> bool {
        road as usize >= self.ground.terrain.roads().len()
    }

    /// Whether marsh closes part of a cell to the mode. A runway closes all of any cell it touches.
    pub(super) fn is_part_marsh(&self, plot: Plot) -> bool {
        plot.by_marsh && self.mode.wet == 0.0 && plot.cover != Cover::Runway
    }

    pub(super) fn is_steep(&self, plot: Plot) -> bool {
        f64::from(plot.slope) > self.mode.max_slope
    }

    pub(super) fn has_cliff(&self, plot: Plot) -> bool {
        f64::from(plot.steepest) > self.mode.max_slope + CLIFF
    }
}

pub(super) fn cost_of(factor: f64) -> u16 {
    if factor > 0.0 {
        ((f64::from(TOP_SPEED) / factor + 0.5) as u16).min(MAX_COST)
    } else {
        BLOCKED
    }
}

impl<'a> Draft<'a> {
    fn new(of: Assessor<'a>, window: Window) -> Self {
        let verdicts = Vec::with_capacity(window.count());
        let mut draft = Self { of, window, verdicts, sketches: Vec::new(), decks: Vec::new() };
        let (frame, margin) = (of.frame, of.frame.cell / 2.0);
        // Each edit, under every cell that it comes within half a cell of.
        let mut nearby: Vec<(usize, &Edit)> = Vec::new();
        let edits = of.ground.edits.meeting(frame.window_bounds(window).grown(frame.cell));
        for (number, edit) in (of.ground.terrain.roads().len() as u32..).zip(edits) {
            let wider = edit.shape.grown(margin);
            if let Some(shared) = window.shared_with(frame.window(wider.bounds())) {
                frame.paint(&wider, shared, &mut |cell| {
                    nearby.extend(window.position(cell).map(|position| (position, edit)));
                });
            }
            if edit.change == Change::BuildBridge {
                draft.lay_deck(number, &edit.shape);
            }
        }
        nearby.sort_by_key(|(position, _)| *position);
        draft.decks.sort_by_key(|(position, _)| *position);
        let (mut nearby, mut edits) = (nearby.into_iter().peekable(), Vec::new());
        for (position, cell) in window.cells().enumerate() {
            edits.clear();
            while let Some((_, edit)) = nearby.next_if(|(it, _)| *it == position) {
                edits.push(edit);
            }
            let verdict = draft.judge(cell, &edits);
            draft.verdicts.push(verdict);
        }
        draft
    }

    /// Adds the road of a bridge that was built as a line. It can be left anywhere, like a causeway.
    fn lay_deck(&mut self, road: u32, shape: &Shape) {
        let Shape::Line { from, to, width, .. } = *shape else { return };
        let map = self.of.frame.window_bounds(self.of.frame.whole());
        let Some([enters, leaves]) = Shape::Rectangle(map).overlap(from, to) else { return };
        let length = from.distance(to).max(f64::MIN_POSITIVE);
        let [from, to] = [enters, leaves].map(|metres| map.nearest(from.lerp(to, metres / length)));
        let whole = Stretch {
            from,
            to,
            ends: [End::Ground; 2],
            road,
            width: width as f32,
            class: RoadClass::Main,
            structure: Structure::Ground,
            grade: 0,
        };
        whole.cut_into_cells(self.of.frame, |cell, part| {
            self.decks.extend(self.window.position(cell).map(|position| (position, part)));
        });
    }

    /// The stretches of a cell that the mode can use, whatever edits have done to them.
    pub(super) fn stretches(&self, cell: Cell) -> impl Iterator<Item = &Stretch> {
        let position = if self.decks.is_empty() { None } else { self.window.position(cell) };
        let decks = &self.decks[self.decks.partition_point(|(it, _)| Some(*it) < position)..];
        let decks = decks.iter().take_while(move |it| Some(it.0) == position).map(|it| &it.1);
        let roads = self.of.survey.stretches(self.of.frame.index(cell)).iter();
        roads.chain(decks).filter(|stretch| self.of.road_cost(stretch) != BLOCKED)
    }

    pub(super) fn verdict(&self, cell: Cell) -> Option<Verdict> {
        Some(self.verdicts[self.window.position(cell)?])
    }

    pub(super) fn is_plain(&self, cell: Cell) -> bool {
        self.verdict(cell).is_some_and(|verdict| verdict.foothold.is_plain())
    }

    /// A detailed cell's position among the sketches.
    pub(super) fn sketch_at(&self, cell: Cell) -> Option<usize> {
        let verdict = self.verdict(cell).filter(|it| it.foothold.kind == Kind::Detailed)?;
        Some(verdict.sketch as usize)
    }

    fn judge(&mut self, cell: Cell, edits: &[&Edit]) -> Verdict {
        let (of, index) = (self.of, self.of.frame.index(cell));
        let plot = of.survey.plots[index];
        let by_water = plot.is_deeper_than(of.mode.wading);
        let closed = |kind| Verdict {
            cost: BLOCKED,
            foothold: Foothold::central(kind, by_water),
            sketch: 0,
        };
        let is_bare = edits.is_empty() && of.survey.stretches(index).is_empty();
        if is_bare && by_water && of.survey.dry(index).is_none() {
            return closed(Kind::Obstructed);
        }
        let is_even = !by_water && !of.is_part_marsh(plot) && !of.is_uneven(cell, plot);
        let cost = if of.is_steep(plot) { BLOCKED } else { of.ground_cost(plot) };
        if is_bare && is_even {
            let kind = if cost == BLOCKED { Kind::Closed } else { Kind::Ground };
            return Verdict { cost, ..closed(kind) };
        }
        let is_open = is_even
            && cost != BLOCKED
            && !self.stretches(cell).any(|stretch| is_off_ground(stretch.structure));
        if is_open && edits.is_empty() {
            return self.plain(cell, cost);
        }
        let sketch = Sketch::new(self, cell, edits);
        if is_open && sketch.is_untouched {
            return self.plain(cell, cost);
        }
        if sketch.detail.parts.is_empty() {
            let is_obstructed = by_water || (cost != BLOCKED && is_even);
            return closed(if is_obstructed { Kind::Obstructed } else { Kind::Closed });
        }
        let (cost, position) = (sketch.through_cost, self.sketches.len() as u32);
        self.sketches.push(sketch);
        Verdict { cost, sketch: position, ..closed(Kind::Detailed) }
    }

    /// A plain cell is crossed by its best road, unless its ground is quicker.
    fn plain(&self, cell: Cell, ground_cost: u16) -> Verdict {
        let (frame, centre) = (self.of.frame, self.of.frame.centre(cell));
        let points = self.stretches(cell).flat_map(|stretch| {
            let cost = self.of.road_cost(stretch);
            [stretch.from, stretch.from.lerp(stretch.to, 0.5), stretch.to].map(|at| (cost, at))
        });
        let best = points.min_by_key(|(cost, at)| (*cost, at.distance_squared(centre).to_bits()));
        let (cost, foothold) = match best.filter(|(cost, _)| *cost <= ground_cost) {
            Some((cost, at)) => (cost, Foothold::on_road(frame, cell, at)),
            None => (ground_cost, Foothold::central(Kind::Ground, false)),
        };
        Verdict { cost, foothold, sketch: 0 }
    }
}
