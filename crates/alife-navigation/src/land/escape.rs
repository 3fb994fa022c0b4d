//! Ways out for a mover that is not on open ground, or is on a pocket of it.

use alife_core::Point;
use alife_terrain::Cover;

use super::{Berth, Land, Region};
use crate::frame::Cell;

/// The most rings of cells that a way out is looked for in.
const RINGS: u32 = 16;
/// A metre of a way out counts as this many towards the goal.
const SCRAMBLE: f64 = 1.5;
/// A region is a pocket only if it is less than this share of the map.
const POCKET_SHARE: f64 = 0.02;

impl Land<'_> {
    /// The berth of a point that may be boxed in by slopes or cover. A way out may cross those, but not
    /// water or blocks.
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

    /// Whether slopes or cover hold a mover whose way out leads to this berth.
    pub(crate) fn is_boxed_in(&self, at: Point, way_out: Berth) -> bool {
        let on_airfield =
            matches!(self.ground.terrain.land_cover(at), Cover::Runway | Cover::Taxiway);
        let is_beside = way_out.node.part.is_some() && at.distance(way_out.at) <= self.slack();
        !on_airfield
            && !is_beside
            && self.is_on_ground(way_out)
            && !self.foothold(self.frame.cell_at(at)).by_water
            && !self.ground.edits.blocks_point(at)
    }

    /// The way out of a box that best serves a trip to `goal`, in the region of the `nearest` one.
    pub(crate) fn exit_toward(&self, at: Point, nearest: Berth, goal: Point) -> Berth {
        let effort = |exit: Point| SCRAMBLE * at.distance(exit) + exit.distance(goal);
        let (far, mut best) = (self.settings.escape_distance, (effort(nearest.at), nearest));
        for cell in self.rings(at, far).flatten() {
            // The centre is a fair guide to the whole cell, and much quicker to ask about.
            if effort(self.frame.centre(cell)) >= best.0 + self.frame.cell / 2.0 {
                continue;
            }
            for berth in self.berths_in(cell, at, |region| region == nearest.region) {
                if effort(berth.at) < best.0
                    && at.distance(berth.at) <= far
                    && self.leads_to(at, berth)
                {
                    best = (effort(berth.at), berth);
                }
            }
        }
        best.1
    }

    /// Ever wider rings of cells around a point, thinned out where the cells are small.
    fn rings(&self, at: Point, within: f64) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let (cell, radius) = (self.frame.cell_at(at), libm::ceil(within / self.frame.cell) as u32);
        let stride = radius.div_ceil(RINGS).max(1) as usize;
        (0..=radius).step_by(stride).map(move |steps| {
            self.spend(u64::from(steps) / stride as u64 * 4);
            // An odd stride samples all four sides of the ring.
            self.frame.ring(cell, steps).step_by(stride | 1)
        })
    }

    /// Whether a region is so small that whoever is in it is boxed in.
    pub(crate) fn is_pocket(&self, region: Region) -> bool {
        let cells = f64::from(self.layer.regions.size(region));
        let across = self.settings.escape_distance / self.frame.cell;
        cells < (across * across).min(POCKET_SHARE * self.frame.count() as f64)
    }

    /// Whether a straight way meets no block, other than any that it starts in.
    pub(crate) fn passes_blocks(&self, from: Point, to: Point) -> bool {
        let edits = self.ground.edits;
        let enters_from_outside = |metres: f64| {
            metres > 0.0 && !edits.blocks_point(from.lerp(to, (metres - 1e-3) / from.distance(to)))
        };
        edits.is_empty() || {
            self.spend(2);
            !edits.blocks_leg_where(from, to, |_, [enters, _]| enters_from_outside(enters))
        }
    }

    pub(super) fn leads_to(&self, at: Point, berth: Berth) -> bool {
        self.passes_blocks(at, berth.at) && self.is_dry(at, berth.at)
    }

    pub(super) fn way_out(
        &self,
        at: Point,
        within: f64,
        accept: impl Fn(Region) -> bool,
    ) -> Option<Berth> {
        self.nearest_where(at, within, accept, |berth| self.leads_to(at, berth))
    }

    /// The nearest point of the map's edge that a mover beyond it can go straight to, with no block
    /// in the way.
    pub(crate) fn way_onto_map(&self, at: Point) -> Option<Point> {
        let map = self.frame.window_bounds(self.frame.whole());
        let is_open = |entry: &Point| {
            !self.ground.edits.blocks_point(*entry) && self.passes_blocks(at, *entry)
        };
        // The steps along the edge grow, so that few are needed to pass a large block.
        let longer = |metres: &f64| Some(metres * 1.25 + 1.0);
        let steps = std::iter::successors(Some(0.0), longer);
        let steps = steps.take_while(|metres| *metres <= map.high.x.max(map.high.y));
        let mut entries = steps.flat_map(|metres| {
            let ways = [[metres, 0.0], [-metres, 0.0], [0.0, metres], [0.0, -metres]];
            ways.map(|way| map.nearest(at + Point::from(way)))
        });
        entries.find(is_open)
    }

    /// The nearest land that a mover in the water can wade to, with no wall in the way.
    pub(crate) fn way_ashore(&self, at: Point) -> Option<Berth> {
        let within = self.settings.land_distance;
        self.nearest_where(at, within, |_| true, |berth| self.passes_blocks(at, berth.at))
    }

    fn nearest_where(
        &self,
        at: Point,
        within: f64,
        accept: impl Fn(Region) -> bool,
        will_do: impl Fn(Berth) -> bool,
    ) -> Option<Berth> {
        let nearest = self.nearest(at, within, &accept)?;
        if will_do(nearest) {
            return Some(nearest);
        }
        self.rings(at, within).find_map(|ring| {
            let berths = ring.flat_map(|cell| self.berths_in(cell, at, &accept));
            let berths = berths.filter(|berth| will_do(*berth));
            berths.min_by(|a, b| at.distance(a.at).total_cmp(&at.distance(b.at)))
        })
    }
}
