//! Cuts a cell into its runs of road and its pieces of ground.

use alife_core::Point;
use alife_path::BLOCKED;
use alife_terrain::Structure;

use super::assess::{Assessor, cost_of};
use super::detail::{Detail, Form, Part, Run};
use super::draft::{CellDraft, Draft, RunNote};
use super::mask::{Mask, SIDE, Subgrid, span};
use super::raster::{Fill, draw};
use super::survey::{CellGround, Stretch};
use super::{raster, slopes};
use crate::frame::{Cell, Window};
use crate::{Change, Edit, Shape};

/// The metres that a mode of size 1 or more keeps from blocks.
const VEHICLE_CLEARANCE: f64 = 1.25;
/// A leg may stray from a road's centre line by this share of the road's width, and so many metres.
const LEEWAY_SHARE: f64 = 0.4;
const MOST_LEEWAY: f64 = 3.0;
/// How many subcells from a deck its bank is looked for.
const ABUTMENT: f64 = 8.0;

/// One cell, with the edits near it, oldest first.
struct CellInput<'a> {
    of: Assessor<'a>,
    cell: Cell,
    grid: Subgrid,
    edits: &'a [&'a Edit],
    blocked: Mask,
}

impl CellDraft {
    pub(super) fn new(draft: &Draft<'_>, cell: Cell, edits: &[&Edit]) -> Self {
        let (of, grid) = (draft.of, Subgrid::of(draft.of.frame, cell));
        let clearance = if of.mode.size > 0 { VEHICLE_CLEARANCE } else { 0.0 };
        let blocked = raster::blocked(of.ground, edits, grid, clearance);
        let input = CellInput { of, cell, grid, edits, blocked };
        let mut cell_draft = Self {
            cell,
            detail: Detail::default(),
            notes: Vec::new(),
            through_cost: BLOCKED,
            is_near_edits: !edits.is_empty(),
            is_untouched: blocked.is_empty(),
        };
        let stretches: Vec<Stretch> = draft.stretches(cell).copied().collect();
        for road in stretches.chunk_by(|a, b| a.road == b.road && a.to == b.from) {
            cell_draft.add_road(&input, road);
        }
        cell_draft.add_ground(&input, draft);
        cell_draft
    }

    pub(super) fn into_detail(mut self) -> Detail {
        self.detail.parts.shrink_to_fit();
        self.detail.links.shrink_to_fit();
        self.detail
    }

    fn offer_way_through(&mut self, cost: u16) {
        if self.through_cost == BLOCKED || cost < self.through_cost {
            self.through_cost = cost;
        }
    }

    /// Adds what is left of some stretches that follow each other.
    fn add_road(&mut self, input: &CellInput<'_>, whole: &[Stretch]) {
        let mut left = Vec::new();
        let mut is_broken = false;
        for stretch in whole {
            is_broken |= !input.keep_open_parts(*stretch, &mut left);
        }
        self.is_untouched &= !is_broken;
        for stretches in left.chunk_by(|a, b| a.to == b.from) {
            let (first, last) = (stretches[0], stretches[stretches.len() - 1]);
            let (mut metres, mut total) = (0.0, 0.0);
            for stretch in stretches {
                let length = stretch.from.distance(stretch.to) + 1e-6;
                metres += length;
                total += length * f64::from(input.of.road_cost(stretch));
            }
            let (cost, width) = ((total / metres + 0.5) as u16, f64::from(first.width));
            // An edit that is not near is over half a cell away.
            let most = if self.is_near_edits { 0.0 } else { input.of.frame.cell / 2.0 };
            let run = Run {
                points: [first.from].into_iter().chain(stretches.iter().map(|it| it.to)).collect(),
                half_width: width / 2.0,
                leeway: (LEEWAY_SHARE * width).min(MOST_LEEWAY).min(most) as f32,
                structure: first.structure,
            };
            self.detail.parts.push(Part { cost, form: Form::Road(run) });
            let ends = [first.ends[0], last.ends[1]];
            self.notes.push(RunNote { road: first.road, ends, is_broken });
            if !is_broken {
                self.offer_way_through(cost);
            }
        }
    }

    fn add_ground(&mut self, input: &CellInput<'_>, draft: &Draft<'_>) {
        let CellInput { of, cell, grid, .. } = *input;
        let plot = of.survey.plots[of.frame.index(cell)];
        let (firm, mut cost) = match of.is_part_marsh(plot) {
            true => input.firm(plot),
            false => (Mask::FULL, of.ground_cost(plot)),
        };
        let gentle = if cost == BLOCKED {
            Mask::EMPTY
        } else if of.is_uneven(cell, plot) {
            let squares = slopes::squares(of.ground.terrain, of.frame);
            slopes::gentle(of.ground.terrain, grid, squares, of.mode.max_slope)
        } else if of.is_steep(plot) {
            Mask::EMPTY
        } else {
            Mask::FULL
        };
        if gentle.is_empty() && input.edits.is_empty() {
            return;
        }
        let dry = input.dry();
        let mut open = gentle.within(dry).within(firm);
        let is_whole = dry.within(firm) == Mask::FULL && input.blocked.is_empty();
        if is_whole && !open.is_empty() && !of.is_steep(plot) && !of.has_cliff(plot) {
            self.offer_way_through(cost);
        }
        if !input.edits.is_empty() {
            let paved = input.decks(dry).with(input.carriageways(draft, dry));
            if open.is_empty() {
                let roads = self.detail.parts.iter().map(|part| part.cost);
                cost = roads.min().unwrap_or(cost_of(of.mode.main_road.max(of.mode.open)));
            }
            open = if cost == BLOCKED { open } else { open.with(paved) };
        }
        let mut open = open.without(input.blocked).within(input.on_map());
        while let Some(piece) = open.take_piece() {
            self.detail.parts.push(Part { cost, form: Form::Ground(piece) });
        }
    }
}

impl CellInput<'_> {
    fn has_edit(&self, change: Change) -> bool {
        self.edits.iter().any(|edit| edit.change == change)
    }

    /// The subcells whose centres are on the map, which may end within the cell.
    fn on_map(&self) -> Mask {
        let size = (self.of.frame.bounds(self.cell).high - self.grid.origin) / self.grid.side;
        let [columns, rows] = [size.x, size.y].map(|it| ((it + 0.5) as u32).min(SIDE));
        let row = if columns == 0 { 0 } else { span(0, columns - 1) };
        Mask(std::array::from_fn(|y| if (y as u32) < rows { row } else { 0 }))
    }

    /// The subcells that no deep water touches.
    fn dry(&self) -> Mask {
        let Assessor { frame, survey, ground, mode } = self.of;
        let index = frame.index(self.cell);
        if !survey.plots[index].is_deeper_than(mode.wading) {
            return Mask::FULL;
        }
        let Some(&(mut dry)) = survey.dry(index) else { return Mask::EMPTY };
        let (bounds, mut drawn) = (frame.bounds(self.cell), Vec::new());
        for (river, [from, to]) in ground.terrain.rivers_near(bounds.low, bounds.high) {
            let shape = Shape::line(from, to, river.width);
            if river.depth > mode.wading && !drawn.contains(&shape) {
                dry = dry.without(draw(&shape, self.grid, Fill::Touched));
                drawn.push(shape);
            }
        }
        dry
    }

    /// The subcells that are clear of marsh, and what the dearest of them costs.
    fn firm(&self, plot: CellGround) -> (Mask, u16) {
        let edges = self.of.survey.marsh_edges(self.of.frame.index(self.cell));
        let edges =
            edges.map(|[from, to]| draw(&Shape::line(from, to, 0.0), self.grid, Fill::Touched));
        let mut rest = edges.fold(Mask::FULL, Mask::without);
        let (mut firm, mut dearest) = (Mask::EMPTY, BLOCKED);
        // No marsh's edge runs through a piece, so one point gives the cover of all of it.
        while let Some(piece) = rest.take_piece() {
            let at = piece.nearest(self.grid, self.of.frame.centre(self.cell));
            let cover = at.map_or(plot.cover, |at| self.of.ground.terrain.land_cover(at));
            let cost = self.of.ground_cost(CellGround { cover, ..plot });
            if cost != BLOCKED {
                (firm, dearest) = (firm.with(piece), dearest.max(cost));
            }
        }
        (firm, dearest)
    }

    /// The subcells that built bridges make dry.
    fn decks(&self, dry: Mask) -> Mask {
        let deck = raster::deck(self.edits, self.grid);
        // A line has a road that leads ashore. Any other deck must be joined to its banks here.
        let doubted = self
            .edits
            .iter()
            .filter(|it| {
                it.change == Change::BuildBridge && !matches!(it.shape, Shape::Line { .. })
            })
            .map(|it| draw(&it.shape.grown(ABUTMENT * self.grid.side), self.grid, Fill::Touched))
            .fold(Mask::EMPTY, Mask::with);
        let doubted = doubted.without(dry).without(deck);
        deck.with(raster::dry_among(doubted, self.of.ground, self.grid, self.of.mode.wading))
    }

    /// The whole width of the roads here, so that a block on a centre line can be passed.
    fn carriageways(&self, draft: &Draft<'_>, dry: Mask) -> Mask {
        if !self.has_edit(Change::Block) {
            return Mask::EMPTY;
        }
        let (mut surface, mut spans) = (Mask::EMPTY, Mask::EMPTY);
        let around = self.of.frame.grown(Window { first: self.cell, last: self.cell }, 1);
        let stretches = around.cells().flat_map(|cell| draft.stretches(cell));
        for stretch in stretches.filter(|it| !self.of.is_built(it.road) && !self.may_be_wet(it)) {
            let strip = Shape::line(stretch.from, stretch.to, stretch.width.into());
            match stretch.structure {
                Structure::Tunnel => {}
                Structure::Bridge => spans = spans.with(draw(&strip, self.grid, Fill::Covered)),
                Structure::Ground | Structure::Ford => {
                    surface = surface.with(draw(&strip, self.grid, Fill::Covered))
                }
                _ => surface = surface.with(draw(&strip, self.grid, Fill::Covered)),
            }
        }
        // Over dry land a bridge must stay apart from the ground below it.
        surface.with(spans.without(dry))
    }

    /// Whether water may stand too deep on a stretch, or an edit may have taken part of it away.
    fn may_be_wet(&self, stretch: &Stretch) -> bool {
        self.has_edit(Change::DestroyBridge)
            || (self.of.is_built(stretch.road) && self.has_edit(Change::Clear))
            || !crate::ground::carries(stretch.structure, self.of.mode.wading)
    }

    /// Adds the parts of a stretch that can still be used, and says whether that is all of it.
    fn keep_open_parts(&self, stretch: Stretch, kept: &mut Vec<Stretch>) -> bool {
        let (ground, may_be_wet) = (self.of.ground, self.may_be_wet(&stretch));
        if self.blocked.is_empty() && !may_be_wet {
            kept.push(stretch);
            return true;
        }
        let stands = |at: Point| match ground.edits.bridge_at(at) {
            state if self.of.is_built(stretch.road) => state == Some(true),
            state => stretch.structure != Structure::Bridge || state != Some(false),
        };
        let is_passable = |Stretch { from, to, .. }: Stretch| {
            stands(from) && stands(to) && ground.is_dry(self.of.mode.wading, from, to)
        };
        // These are the shares of the stretch at which the present open part begins and ends.
        let mut open: Option<[f64; 2]> = None;
        let mut is_whole = true;
        self.grid.trace(stretch.from, stretch.to, |subcell, enters, leaves| {
            // A broken end is drawn back to the middle of its subcell, clear of the next one.
            let middle = enters.midpoint(leaves);
            if !self.blocked.has(subcell)
                && (!may_be_wet || is_passable(stretch.part(enters, leaves)))
            {
                let begins = open.map_or(if is_whole { 0.0 } else { middle }, |open| open[0]);
                open = Some([begins, middle]);
            } else {
                kept.extend(open.take().map(|[begins, ends]| stretch.part(begins, ends)));
                is_whole = false;
            }
            true
        });
        kept.extend(open.map(|[begins, _]| stretch.part(begins, 1.0)));
        is_whole
    }
}
