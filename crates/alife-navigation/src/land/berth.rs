//! Joins an exact point to the route grid.

use alife_core::Point;
use alife_path::Region;
use alife_terrain::Cover;

use super::Land;
use crate::frame::{Cell, from_path, to_path};

/// How many cells from a bank's own cell the grid may be.
const BANK_CELLS: f64 = 3.0;
/// The most rings of cells that a way out is looked for in.
const RINGS: u32 = 16;
/// A metre of a way out counts as this many towards the goal.
const SCRAMBLE: f64 = 1.5;
/// A region is a pocket only if it is less than this share of the map.
const POCKET_SHARE: f64 = 0.02;

/// An open cell that a point has a straight, dry way to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Berth {
    pub(crate) cell: Cell,
    pub(crate) region: Region,
}

impl Land<'_> {
    pub(crate) fn berth_in(&self, cell: Cell) -> Option<Berth> {
        Some(Berth { cell, region: self.region(cell)? })
    }

    /// The berth of a point on ground that the mode can cross.
    pub(crate) fn berth(&self, at: Point, wanted: Option<Region>) -> Option<Berth> {
        self.spend(4);
        let cell = self.frame.cell_at(at);
        let (own, by_water) = (self.berth_in(cell), self.foothold(cell).by_water);
        if !self.stands(at) {
            return None;
        }
        if !by_water || (own.is_some() && self.is_dry(at, self.anchor(cell))) {
            return own;
        }
        let near = BANK_CELLS * self.frame.cell;
        (wanted.and_then(|wanted| self.way_out(at, near, |region| region == wanted)))
            .or_else(|| self.way_out(at, near, |_| true))
    }

    /// The berth of a point that may be boxed in by slopes or cover. Water and blocks hold it.
    pub(crate) fn escape(&self, at: Point, wanted: Option<Region>) -> Option<Berth> {
        let own = self.berth(at, wanted);
        if own.is_some_and(|own| Some(own.region) == wanted || !self.is_pocket(own.region))
            || !self.stands(at)
        {
            return own;
        }
        let far = self.settings.escape_distance;
        (wanted.and_then(|wanted| self.way_out(at, far, |region| region == wanted)))
            .or_else(|| self.way_out(at, far, |region| !self.is_pocket(region)))
            .or(own)
            .or_else(|| self.way_out(at, far, |_| true))
    }

    /// Whether slopes or cover hold a mover that has no berth of its own, or one in a pocket.
    pub(crate) fn is_boxed_in(&self, at: Point) -> bool {
        let on_airfield =
            matches!(self.ground.terrain.land_cover(at), Cover::Runway | Cover::Taxiway);
        !on_airfield
            && !self.foothold(self.frame.cell_at(at)).by_water
            && !self.ground.edits.blocks_point(at)
    }

    /// The way out of a box that best serves a trip to `goal`, in the region of the `nearest` one.
    pub(crate) fn exit_toward(&self, at: Point, nearest: Berth, goal: Point) -> Berth {
        let effort = |cell: Cell| {
            let anchor = self.anchor(cell);
            SCRAMBLE * at.distance(anchor) + anchor.distance(goal)
        };
        let (far, mut best) = (self.settings.escape_distance, (effort(nearest.cell), nearest));
        let radius = libm::ceil(far / self.frame.cell) as u32;
        let stride = radius.div_ceil(RINGS).max(1) as usize;
        for steps in (1..=radius).step_by(stride) {
            self.spend(u64::from(steps) / stride as u64 * 4);
            let ring = self.frame.ring(self.frame.cell_at(at), steps).step_by(stride | 1);
            for berth in ring.filter_map(|cell| self.berth_in(cell)) {
                if berth.region == nearest.region
                    && effort(berth.cell) < best.0
                    && at.distance(self.anchor(berth.cell)) <= far
                    && self.leads_to(at, berth)
                {
                    best = (effort(berth.cell), berth);
                }
            }
        }
        best.1
    }

    /// Whether a region is so small that whoever is in it is boxed in.
    pub(crate) fn is_pocket(&self, region: Region) -> bool {
        let cells = f64::from(self.layer.hierarchy.region_size(region));
        let across = self.settings.escape_distance / self.frame.cell;
        cells < (across * across).min(POCKET_SHARE * self.frame.count() as f64)
    }

    /// The nearest open cell of an accepted region, whatever lies between.
    pub(crate) fn nearest(
        &self,
        at: Point,
        within: f64,
        accept: impl Fn(Region) -> bool,
    ) -> Option<Berth> {
        let cell = self.frame.cell_at(at);
        let radius =
            (libm::ceil(within / self.frame.cell) as u32).min(self.frame.columns + self.frame.rows);
        let found = self.layer.hierarchy.closest_open(to_path(cell), radius, accept).map(from_path);
        let searched =
            found.map_or(radius, |found| found[0].abs_diff(cell[0]) + found[1].abs_diff(cell[1]));
        self.spend(100 + u64::from(searched).pow(2) / 512);
        self.berth_in(found?)
    }

    fn leads_to(&self, at: Point, berth: Berth) -> bool {
        let (edits, anchor) = (self.ground.edits, self.anchor(berth.cell));
        (edits.blocks_point(at) || !edits.blocks_leg(at, anchor)) && self.is_dry(at, anchor)
    }

    fn way_out(&self, at: Point, within: f64, accept: impl Fn(Region) -> bool) -> Option<Berth> {
        let leads_to = |berth: &Berth| self.leads_to(at, *berth);
        let nearest = self.nearest(at, within, &accept)?;
        if leads_to(&nearest) {
            return Some(nearest);
        }
        let (cell, radius) = (self.frame.cell_at(at), libm::ceil(within / self.frame.cell) as u32);
        let stride = radius.div_ceil(RINGS).max(1) as usize;
        (1..=radius).step_by(stride).find_map(|steps| {
            self.spend(u64::from(steps) / stride as u64 * 4);
            // An odd stride meets all four sides of the ring.
            let ring = self.frame.ring(cell, steps).step_by(stride | 1);
            let berths = ring.filter_map(|cell| self.berth_in(cell));
            let distance = |berth: &Berth| at.distance(self.anchor(berth.cell));
            (berths.filter(|berth| accept(berth.region) && leads_to(berth)))
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })
    }
}
