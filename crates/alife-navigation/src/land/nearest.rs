//! The nearest open ground to a point.

use alife_core::Point;

use super::foothold::Kind;
use super::regions::cells_of;
use super::{Berth, Land, Region};
use crate::Bounds;
use crate::frame::Cell;

/// The radii, in cells, of the short searches that are tried first.
const SHORT_LOOKS: [f64; 2] = [2.0, 6.0];

impl Land<'_> {
    /// The nearest berth on the ground in an accepted region, whatever lies between.
    pub(crate) fn nearest(
        &self,
        at: Point,
        within: f64,
        accept: impl Fn(Region) -> bool,
    ) -> Option<Berth> {
        // The anchor of a cell that is within reach may lie a little beyond it.
        let limit = within + self.frame.cell;
        // What is wanted is usually close by, and a short search costs little.
        let shorter = SHORT_LOOKS.map(|cells| cells * self.frame.cell);
        let mut limits = shorter.into_iter().filter(|it| *it < limit).chain([limit]);
        limits.find_map(|limit| self.nearer_than(at, limit, &accept))
    }

    fn nearer_than(
        &self,
        at: Point,
        limit: f64,
        accept: &impl Fn(Region) -> bool,
    ) -> Option<Berth> {
        let regions = &self.layer.regions;
        let (tiling, home) = (&regions.tiling, regions.tiling.cell_at(at));
        let mut found = Found { at, limit, best: None };
        for steps in 0..tiling.columns.max(tiling.rows) {
            if f64::from(steps.saturating_sub(1)) * tiling.cell > found.limit {
                break;
            }
            self.spend(1 + 2 * u64::from(steps));
            for tile in tiling.ring(home, steps) {
                if found.may_be_in(tiling.bounds(tile)) && regions.in_tile(tile).any(accept) {
                    self.look_in(tile, accept, &mut found);
                }
            }
        }
        found.best
    }

    fn look_in(&self, tile: Cell, accept: &impl Fn(Region) -> bool, found: &mut Found) {
        let at = found.at;
        let reach = self.frame.window(Bounds::around(at, at).grown(found.limit));
        let Some(window) = cells_of(self.frame, tile).shared_with(reach) else { return };
        self.spend(4 + window.count() as u64 / 16);
        let mut detailed = Vec::new();
        for cell in window.cells() {
            match self.foothold(cell).kind {
                Kind::Closed | Kind::Obstructed => {}
                _ if !found.may_be_in(self.frame.bounds(cell)) => {}
                Kind::Detailed => detailed.push(cell),
                Kind::Ground | Kind::Road => found.offer(self.berth_in(cell), accept),
            }
        }
        // Parts take longer to ask about, so the nearest go first and rule out the rest.
        detailed.sort_by_key(|cell| self.frame.centre(*cell).distance_squared(at).to_bits());
        for cell in detailed {
            if found.may_be_in(self.frame.bounds(cell)) {
                found.offer(self.berths_in(cell, at, accept), accept);
            }
        }
    }
}

/// The best berth so far, and how near a better one must be.
struct Found {
    at: Point,
    limit: f64,
    best: Option<Berth>,
}

impl Found {
    fn may_be_in(&self, bounds: Bounds) -> bool {
        bounds.nearest(self.at).distance_squared(self.at) <= self.limit * self.limit
    }

    fn offer(&mut self, berths: impl IntoIterator<Item = Berth>, accept: impl Fn(Region) -> bool) {
        for berth in berths.into_iter().filter(|berth| accept(berth.region)) {
            let metres = berth.at.distance(self.at);
            if metres < self.limit {
                (self.limit, self.best) = (metres, Some(berth));
            }
        }
    }
}
