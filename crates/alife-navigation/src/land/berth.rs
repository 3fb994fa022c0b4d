//! Joins an exact point to the route grid.

use alife_core::Point;
use alife_path::Region;

use super::Land;
use crate::frame::{Cell, from_path, to_path};

/// How many cells from a bank's own cell the grid may be.
const BANK_CELLS: f64 = 3.0;
/// The most rings of cells that a way out is looked for in.
const RINGS: u32 = 16;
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

    fn way_out(&self, at: Point, within: f64, accept: impl Fn(Region) -> bool) -> Option<Berth> {
        let edits = self.ground.edits;
        let is_inside = edits.blocks_point(at);
        let leads_to = |berth: &Berth| {
            let anchor = self.anchor(berth.cell);
            (is_inside || !edits.blocks_leg(at, anchor)) && self.is_dry(at, anchor)
        };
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
