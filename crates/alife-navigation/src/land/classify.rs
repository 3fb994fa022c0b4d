//! Works out what each cell of a window is to one mode: plain, closed, or made of parts.
//!
//! Each result depends only on cells nearby, so a repair equals a fresh build.

use alife_path::BLOCKED;
use alife_terrain::{RoadClass, Structure};

use super::Assessor;
use super::draft::{CellClass, CellDraft, Draft};
use super::foothold::{Foothold, Footholds, Kind};
use super::survey::{End, Stretch, is_off_ground};
use crate::frame::{Cell, Window};
use crate::{Change, Edit, Shape};

impl Assessor<'_> {
    /// The costs and footholds of a window, row by row.
    pub(crate) fn assess(self, window: Window) -> (Vec<u16>, Footholds) {
        let mut draft = Draft::new(self, self.frame.grown(window, Self::REACH - 1));
        draft.link();
        draft.open_passages();
        let mut footholds = Footholds::default();
        let mut costs = Vec::with_capacity(window.count());
        footholds.cells.reserve(window.count());
        for y in window.first[1]..=window.last[1] {
            let first = draft.window.position([window.first[0], y]).unwrap_or_default();
            let row = &draft.classes[first..][..window.columns()];
            costs.extend(row.iter().map(|class_of| class_of.cost));
            footholds.cells.extend(row.iter().map(|class_of| class_of.foothold));
        }
        let kept = draft.cell_drafts.into_iter().filter(|it| window.position(it.cell).is_some());
        footholds.details = kept.map(|it| (self.frame.index(it.cell), it.into_detail())).collect();
        (costs, footholds)
    }
}

/// What dry, even ground with no road costs, by cover and by slope. Each is worked out when first met.
#[derive(Default)]
struct BareGround(Vec<[Option<u16>; 256]>);

impl BareGround {
    /// The class of a cell that is such ground, as most are.
    #[inline]
    fn class_of(&mut self, of: &Assessor<'_>, cell: Cell) -> Option<CellClass> {
        let index = of.frame.index(cell);
        let plot = of.survey.plots[index];
        let has_road = !of.survey.stretches(index).is_empty();
        if has_road || plot.has_water() || plot.by_marsh || of.is_uneven(cell, plot) {
            return None;
        }
        let cover = plot.cover as usize;
        if self.0.len() <= cover {
            self.0.resize(cover + 1, [None; 256]);
        }
        let cost = *self.0[cover][usize::from(plot.slope)]
            .get_or_insert_with(|| if of.is_steep(plot) { BLOCKED } else { of.ground_cost(plot) });
        let kind = if cost == BLOCKED { Kind::Closed } else { Kind::Ground };
        Some(CellClass { cost, foothold: Foothold::central(kind, false), cell_draft: 0 })
    }
}

impl<'a> Draft<'a> {
    fn new(of: Assessor<'a>, window: Window) -> Self {
        let classes = Vec::with_capacity(window.count());
        let mut draft = Self { of, window, classes, cell_drafts: Vec::new(), decks: Vec::new() };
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
        let mut bare_ground = BareGround::default();
        window.cells().enumerate().for_each(|(position, cell)| {
            edits.clear();
            while let Some((_, edit)) = nearby.next_if(|(it, _)| *it == position) {
                edits.push(edit);
            }
            let bare = if edits.is_empty() { bare_ground.class_of(&of, cell) } else { None };
            let class_of = bare.unwrap_or_else(|| draft.classify(cell, &edits));
            draft.classes.push(class_of);
        });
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

    #[inline(never)]
    fn classify(&mut self, cell: Cell, edits: &[&Edit]) -> CellClass {
        let (of, index) = (self.of, self.of.frame.index(cell));
        let plot = of.survey.plots[index];
        let by_water = plot.is_deeper_than(of.mode.wading);
        let closed = |kind| CellClass {
            cost: BLOCKED,
            foothold: Foothold::central(kind, by_water),
            cell_draft: 0,
        };
        let is_bare = edits.is_empty() && of.survey.stretches(index).is_empty();
        if is_bare && by_water && of.survey.dry(index).is_none() {
            return closed(Kind::Obstructed);
        }
        let is_even = !by_water && !of.is_part_marsh(plot) && !of.is_uneven(cell, plot);
        let cost = if of.is_steep(plot) { BLOCKED } else { of.ground_cost(plot) };
        if is_bare && is_even {
            let kind = if cost == BLOCKED { Kind::Closed } else { Kind::Ground };
            return CellClass { cost, ..closed(kind) };
        }
        let is_open = is_even
            && cost != BLOCKED
            && !self.stretches(cell).any(|stretch| is_off_ground(stretch.structure));
        if is_open && edits.is_empty() {
            return self.plain(cell, cost);
        }
        let cell_draft = CellDraft::new(self, cell, edits);
        if is_open && cell_draft.is_untouched {
            return self.plain(cell, cost);
        }
        if cell_draft.detail.parts.is_empty() {
            let is_obstructed = by_water || (cost != BLOCKED && is_even);
            return closed(if is_obstructed { Kind::Obstructed } else { Kind::Closed });
        }
        let (cost, position) = (cell_draft.through_cost, self.cell_drafts.len() as u32);
        self.cell_drafts.push(cell_draft);
        CellClass { cost, cell_draft: position, ..closed(Kind::Detailed) }
    }

    /// A plain cell is crossed by its best road, unless its ground is quicker.
    fn plain(&self, cell: Cell, ground_cost: u16) -> CellClass {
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
        CellClass { cost, foothold, cell_draft: 0 }
    }
}
