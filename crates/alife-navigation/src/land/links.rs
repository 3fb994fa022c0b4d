//! Finds where a mover gets from one part to another, or to a plain cell.

use alife_core::Point;
use alife_terrain::Structure;

use super::detail::{Link, Node, Run};
use super::draft::{CellDraft, Draft, RunNote};
use super::mask::{Mask, SIDE, Subgrid, runs};
use super::slopes::degrees;
use super::survey::End;
use crate::frame::Cell;

/// A way off a road may be this many degrees too steep, since heights are rough beside a road.
const VERGE: f64 = 5.0;
/// The most points of a way off a road whose ground is looked at.
const MOST_SAMPLES: u32 = 32;

/// Two nodes, each with its end of the straight way between them.
type Pair = [(Node, Point); 2];

/// A run with what is known about it.
#[derive(Clone, Copy)]
struct Road<'a> {
    node: Node,
    run: &'a Run,
    note: RunNote,
}

impl CellDraft {
    fn roads(&self) -> impl Iterator<Item = Road<'_>> {
        self.detail.runs().map(|(part, run)| Road {
            node: Node::part(self.cell, part),
            run,
            note: self.notes[part],
        })
    }
}

impl Road<'_> {
    /// The points where the road itself ends.
    fn ends(self) -> impl Iterator<Item = (Point, End)> {
        self.run.ends().into_iter().zip(self.note.ends).filter(|(_, end)| *end != End::Onward)
    }

    fn ends_on_ground(self) -> impl Iterator<Item = Point> {
        self.ends().filter(|(_, end)| *end == End::Ground).map(|(at, _)| at)
    }

    /// Where one of this road's ends lies on another road at the same level.
    fn ends_on(self, other: Self) -> Option<[Point; 2]> {
        let reach = self.run.half_width + other.run.half_width;
        self.ends().find_map(|(at, end)| {
            let is_near = |there: &Point| there.distance(at) <= reach;
            let is_level = match other.run.is_off_ground() {
                true => self.run.structure == other.run.structure,
                false => end == End::Ground,
            };
            let there = match is_level {
                true => Some(other.run.nearest(at).1).filter(is_near),
                false => other.ends_on_ground().find(is_near).filter(|_| end == End::Ground),
            };
            Some([at, there?])
        })
    }

    /// The nearest points of two roads on the ground, if the roads touch.
    fn touches(self, other: Self) -> Option<[Point; 2]> {
        let ways = self.run.points.windows(2).flat_map(|one| {
            other
                .run
                .points
                .windows(2)
                .map(|two| nearest_points([one[0], one[1]], [two[0], two[1]]))
        });
        ways.min_by(|a, b| a[0].distance_squared(a[1]).total_cmp(&b[0].distance_squared(b[1])))
            .filter(|[here, there]| {
                here.distance(*there) <= self.run.half_width + other.run.half_width
            })
    }

    /// Where a mover gets from this road to another, in its cell or in one beside it.
    fn meets(self, other: Self) -> Option<[Point; 2]> {
        let shared_end = self.run.ends().into_iter().find(|end| other.run.ends().contains(end));
        if let Some(at) = shared_end.filter(|_| self.note.road == other.note.road) {
            return Some([at, at]);
        }
        let is_on_ground = !self.run.is_off_ground() && !other.run.is_off_ground();
        if is_on_ground && self.node.cell == other.node.cell {
            return self.touches(other);
        }
        self.ends_on(other).or_else(|| other.ends_on(self).map(|[there, here]| [here, there]))
    }
}

/// The nearest points of two segments.
fn nearest_points([a, b]: [Point; 2], [c, d]: [Point; 2]) -> [Point; 2] {
    let turn = (b - a).perp_dot(d - c);
    let shares = [(c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn];
    if turn.abs() > 1e-6 && shares.iter().all(|share| (0.0..=1.0).contains(share)) {
        return [a.lerp(b, shares[0]); 2];
    }
    let from_first = [a, b].map(|end| [end, end.nearest_on_segment(c, d)]);
    let from_second = [c, d].map(|end| [end.nearest_on_segment(a, b), end]);
    let length = |way: &[Point; 2]| way[0].distance_squared(way[1]);
    let ways = from_first.into_iter().chain(from_second);
    ways.min_by(|one, other| length(one).total_cmp(&length(other))).unwrap_or([a, c])
}

impl Draft<'_> {
    /// Gives every part its links. Each cell's come in the same order, whatever the window.
    pub(super) fn link(&mut self) {
        let mut pairs = Vec::new();
        for position in 0..self.cell_drafts.len() {
            let cell_draft = &self.cell_drafts[position];
            self.link_pieces(cell_draft, &mut pairs);
            for road in cell_draft.roads() {
                self.link_to_roads(cell_draft, road, &mut pairs);
                self.link_to_ground(cell_draft, road, &mut pairs);
            }
            for [one, other] in pairs.drain(..) {
                for [(from, here), (to, there)] in [[one, other], [other, one]] {
                    if let Some((part, cell_draft)) = from.part.zip(self.cell_draft_at(from.cell)) {
                        self.cell_drafts[cell_draft].detail.links.push(Link {
                            part,
                            to,
                            here,
                            there,
                        });
                    }
                }
            }
        }
    }

    /// The ground of a cell: the whole of a plain one, or the pieces of a detailed one.
    pub(super) fn ground_in(&self, cell: Cell) -> impl Iterator<Item = (Node, &Mask)> {
        let cell_draft = self.cell_draft_at(cell).map(|position| &self.cell_drafts[position]);
        let pieces = cell_draft.into_iter().flat_map(|cell_draft| cell_draft.detail.pieces());
        let whole = self.is_plain(cell).then_some((Node::plain(cell), &Mask::FULL));
        pieces.map(move |(part, mask)| (Node::part(cell, part), mask)).chain(whole)
    }

    /// Links each opening in the cell's sides at its middle.
    fn link_pieces(&self, cell_draft: &CellDraft, pairs: &mut Vec<Pair>) {
        let (frame, cell) = (self.of.frame, cell_draft.cell);
        let map = frame.window_bounds(frame.whole());
        for next in frame.beside(cell).filter(|next| *next > cell || self.is_plain(*next)) {
            let axis = usize::from(next[0] == cell[0]);
            let lines = if next > cell { [SIDE - 1, 0] } else { [0, SIDE - 1] };
            let point = |cell: Cell, line: u32, along: u32| {
                let subcell = if axis == 0 { [line, along] } else { [along, line] };
                map.nearest(Subgrid::of(frame, cell).centre(subcell))
            };
            for (part, mask) in cell_draft.detail.pieces() {
                let edge = mask.line(axis, lines[0]);
                for (other, beyond) in self.ground_in(next).filter(|_| edge != 0) {
                    for [first, last] in runs(edge & beyond.line(axis, lines[1])) {
                        let along = first.midpoint(last);
                        let here = (Node::part(cell, part), point(cell, lines[0], along));
                        pairs.push([here, (other, point(next, lines[1], along))]);
                    }
                }
            }
        }
    }

    fn link_to_roads(&self, cell_draft: &CellDraft, road: Road<'_>, pairs: &mut Vec<Pair>) {
        let (frame, cell) = (self.of.frame, cell_draft.cell);
        let around = [cell].into_iter().chain(frame.ring(cell, 1));
        for beyond in
            around.filter_map(|next| self.cell_draft_at(next)).map(|it| &self.cell_drafts[it])
        {
            for other in beyond.roads().filter(|other| other.node > road.node) {
                let Some([here, there]) = road.meets(other) else { continue };
                // Where two roads overlap there is no water, unless an edit has let it in.
                let may_be_cut = cell_draft.is_near_edits
                    || beyond.is_near_edits
                    || [road, other].iter().any(|it| it.run.structure == Structure::Ford);
                if here == there || !may_be_cut || self.is_open(here, there) {
                    pairs.push([(road.node, here), (other.node, there)]);
                }
            }
        }
        for next in frame.beside(cell).filter(|next| self.is_plain(*next)) {
            for end in road.run.ends() {
                let mut same = self.stretches(next).filter(|it| it.road == road.note.road);
                if same.any(|stretch| stretch.from == end || stretch.to == end) {
                    pairs.push([(road.node, end), (Node::plain(next), end)]);
                }
            }
        }
    }

    /// A road is left where it runs on open ground, and by a short way to such ground beside it. A
    /// bridge or a tunnel is left only at its ends.
    fn link_to_ground(&self, cell_draft: &CellDraft, road: Road<'_>, pairs: &mut Vec<Pair>) {
        let (frame, cell, run) = (self.of.frame, cell_draft.cell, road.run);
        let grid = Subgrid::of(frame, cell);
        let middles = run.points.windows(2).map(|line| line[0].lerp(line[1], 0.5));
        let mut exits: Vec<Point> = road.ends_on_ground().collect();
        let mut stops = exits.clone();
        if !run.is_off_ground() {
            exits.extend(middles.clone().nth((run.points.len() - 1) / 2));
            stops.extend(run.ends().into_iter().chain(middles));
        } else if cell_draft.is_near_edits {
            // Beside a block, a deck over water counts as ground, so that the block can be passed.
            let is_over_water =
                |at: &Point| self.of.ground.terrain.depth(*at) > self.of.mode.wading;
            let is_bridge = run.structure == Structure::Bridge;
            stops.extend(run.ends().into_iter().filter(|at| is_bridge && is_over_water(at)));
        }
        for (position, &at) in stops.iter().enumerate() {
            let piece =
                cell_draft.detail.piece_at(grid, at).filter(|_| !stops[..position].contains(&at));
            pairs.extend(piece.map(|piece| [(road.node, at), (Node::part(cell, piece), at)]));
        }
        // The piece under the end of a built bridge may be only its own deck.
        let is_built = self.of.is_built(road.note.road);
        let needs_way_off =
            |at: &Point| is_built || cell_draft.detail.piece_at(grid, *at).is_none();
        for at in exits.into_iter().filter(needs_way_off) {
            for next in [cell].into_iter().chain(frame.beside(cell)) {
                let inside = frame.bounds(next);
                for (node, mask) in self.ground_in(next) {
                    let is_linked = pairs.iter().any(|it| it[0].0 == road.node && it[1].0 == node);
                    let there = (!is_linked).then(|| mask.nearest(Subgrid::of(frame, next), at));
                    let there = there.flatten().map(|there| inside.nearest(there));
                    let there = there.filter(|there| self.leaves_road(run, at, *there));
                    pairs.extend(there.map(|there| [(road.node, at), (node, there)]));
                }
            }
        }
    }

    fn is_open(&self, from: Point, to: Point) -> bool {
        let ground = self.of.ground;
        !ground.edits.blocks_leg(from, to) && ground.is_dry(self.of.mode.wading, from, to)
    }

    /// Whether the mode can go straight from a road's centre line to a point beside the road.
    fn leaves_road(&self, run: &Run, from: Point, to: Point) -> bool {
        let (terrain, mode, metres) = (self.of.ground.terrain, self.of.mode, from.distance(to));
        let spacing = terrain.cell_size()[0].min(terrain.cell_size()[1]).min(self.of.frame.cell);
        let off_road = metres - run.half_width;
        let samples = if off_road > 0.0 { (2.0 * off_road / spacing) as u32 + 1 } else { 0 };
        let samples = samples.min(MOST_SAMPLES);
        let is_passable = |sample: u32| {
            let along = run.half_width + off_road * (f64::from(sample) + 0.5) / f64::from(samples);
            let at = from.lerp(to, along / metres);
            degrees(terrain.gradient(at).length()) <= mode.max_slope + VERGE
                && mode.on_cover(terrain.land_cover(at)) > 0.0
        };
        (0..samples).all(is_passable) && self.is_open(from, to)
    }
}
