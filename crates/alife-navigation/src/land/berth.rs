//! Joins an exact point to the plain cells and parts that routes run over.

use alife_core::Point;
use alife_terrain::Structure;

use super::detail::{Form, Node};
use super::foothold::Kind;
use super::mask::{SIDE, Subgrid};
use super::{Land, Region};
use crate::frame::{Cell, Window};

/// How many cells from a bank's own cell open ground may be.
const BANK_CELLS: f64 = 3.0;
/// Nodes that lie within so many subcells of the nearest one are as good a berth as it is.
const SLACK: f64 = 4.0;

/// A node that a point has a straight, open way to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Berth {
    pub(crate) node: Node,
    pub(crate) region: Region,
    /// Where that way ends: the anchor of a plain cell, or a point of a part.
    pub(crate) at: Point,
}

/// A node that could be a point's berth.
#[derive(Debug, Clone, Copy)]
struct Candidate {
    berth: Berth,
    /// The metres from the point to the node's edge.
    apart: f64,
    /// Among the nodes that the point is on, the one with the lowest rank is taken.
    rank: u8,
}

impl Land<'_> {
    /// The berth of a plain cell.
    #[inline]
    pub(crate) fn berth_in(&self, cell: Cell) -> Option<Berth> {
        let (node, foothold) = (Node::plain(cell), self.foothold(cell));
        foothold.is_plain().then(|| self.berth_on(node, foothold.anchor(self.frame, cell)))
    }

    #[inline]
    fn berth_on(&self, node: Node, at: Point) -> Berth {
        Berth { node, region: self.layer.regions.of(node), at }
    }

    /// A cell's berths on the ground in accepted regions, each as near as it comes to a point.
    pub(super) fn berths_in(
        &self,
        cell: Cell,
        near: Point,
        accept: impl Fn(Region) -> bool + Copy,
    ) -> impl Iterator<Item = Berth> {
        let parts = self.detail(cell).into_iter().flat_map(|it| it.parts.iter().enumerate());
        let parts = parts.filter_map(move |(number, part)| {
            let berth = self.berth_on(Node::part(cell, number), near);
            (!part.is_off_ground() && accept(berth.region)).then(|| {
                self.spend(8);
                Berth { at: part.nearest(Subgrid::of(self.frame, cell), near), ..berth }
            })
        });
        self.berth_in(cell).filter(|berth| accept(berth.region)).into_iter().chain(parts)
    }

    /// Whether a berth is on the ground, and not on a bridge or in a tunnel.
    pub(crate) fn is_on_ground(&self, berth: Berth) -> bool {
        !self.part(berth.node).is_some_and(|part| part.is_off_ground())
    }

    /// The berth of a point on ground that the mode can cross.
    pub(crate) fn berth(&self, at: Point, wanted: Option<Region>) -> Option<Berth> {
        self.spend(4);
        let cell = self.frame.cell_at(at);
        if !self.stands(at) {
            return None;
        }
        if let Some(own) = self.berth_in(cell) {
            return Some(own);
        }
        if self.ground.edits.blocks_point(at) {
            return None;
        }
        let bank = || self.way_out(at, BANK_CELLS * self.frame.cell, |_| true);
        self.berth_among(at, wanted).or_else(|| self.foothold(cell).by_water.then(bank)?)
    }

    /// The best berth in the cells around a point that is in no plain cell.
    fn berth_among(&self, at: Point, wanted: Option<Region>) -> Option<Berth> {
        let mut candidates = self.candidates(at);
        candidates.sort_by(|a, b| a.apart.total_cmp(&b.apart).then(a.rank.cmp(&b.rank)));
        let is_open = |it: &Candidate| it.berth.at == at || self.leads_to(at, it.berth);
        let first = candidates.iter().position(is_open)?;
        let nearest = candidates[first];
        let furthest = nearest.apart + self.slack();
        let others = candidates[first + 1..].iter().take_while(|it| it.apart <= furthest);
        let best = |accept: &dyn Fn(Region) -> bool| match accept(nearest.berth.region) {
            true => Some(&nearest),
            false => others.clone().find(|it| accept(it.berth.region) && is_open(it)),
        };
        let best = (best(&|region| Some(region) == wanted))
            .or_else(|| best(&|region| !self.is_pocket(region)));
        Some(best.unwrap_or(&nearest).berth)
    }

    pub(super) fn slack(&self) -> f64 {
        SLACK * self.frame.cell / f64::from(SIDE)
    }

    /// A point says nothing of its height. One on a road is taken to be on that road rather than on
    /// a bridge above it, and on a bridge or in a tunnel rather than on slower open ground.
    fn candidates(&self, at: Point) -> Vec<Candidate> {
        let own = self.frame.cell_at(at);
        // On ground that is closed, only a road that the point is on will do.
        let may_be_off = self.foothold(own).kind != Kind::Closed;
        let mut found = Vec::new();
        for cell in self.frame.grown(Window { first: own, last: own }, 1).cells() {
            if let Some(berth) = self.berth_in(cell).filter(|_| may_be_off) {
                let apart = self.frame.bounds(cell).nearest(at).distance(at);
                found.push(Candidate { berth, apart, rank: 2 });
            }
            let Some(detail) = self.detail(cell) else { continue };
            let grid = Subgrid::of(self.frame, cell);
            let piece = detail.piece_at(grid, at).filter(|_| cell == own);
            for (number, part) in detail.parts.iter().enumerate() {
                self.spend(6);
                let nearest = if piece == Some(number) { at } else { part.nearest(grid, at) };
                let (apart, rank) = match &part.form {
                    Form::Ground(_) => (nearest.distance(at), 2),
                    Form::Road(run) => {
                        let is_slow = run.structure == Structure::Tunnel
                            && detail.pieces().any(|(it, _)| detail.parts[it].cost < part.cost);
                        let rank = if is_slow { 3 } else { u8::from(run.is_off_ground()) };
                        ((nearest.distance(at) - run.half_width).max(0.0), rank)
                    }
                };
                if apart == 0.0 || (may_be_off && !part.is_off_ground()) {
                    let berth = self.berth_on(Node::part(cell, number), nearest);
                    found.push(Candidate { berth, apart, rank });
                }
            }
        }
        // A road's run in the next cell may be near enough too, and must come after the nearest.
        found.sort_by(|a, b| a.berth.at.distance(at).total_cmp(&b.berth.at.distance(at)));
        found
    }
}
