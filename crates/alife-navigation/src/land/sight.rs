//! Whether a straight leg can be taken.

use alife_core::Point;

use super::Land;
use crate::Bounds;

/// A leg that passes this near a corner of the grid, in metres, touches all four cells there.
pub(super) const GRAZE: f64 = 0.02;

impl Land<'_> {
    /// The mean cost of the cells along a leg, in which a closed one counts for nothing.
    pub(super) fn mean_cost(&self, from: Point, to: Point) -> f64 {
        let mut cost = 0.0;
        self.frame.trace(from, to, |cell, enters, leaves| {
            self.spend(1);
            cost += f64::from(self.cost(cell)) * (leaves - enters);
            true
        });
        cost
    }

    /// Whether a leg stays in one cell, open or not, and meets neither water nor a block there.
    pub(crate) fn is_within_a_cell(&self, from: Point, to: Point) -> bool {
        self.frame.cell_at(from) == self.frame.cell_at(to)
            && !self.ground.edits.blocks_leg(from, to)
            && self.is_dry(from, to)
    }

    /// Whether a leg keeps out of the water, and to open cells that cost at most `dearest`.
    pub(crate) fn costs_at_most(&self, from: Point, to: Point, dearest: u16) -> bool {
        let (graze, mut by_water) = (GRAZE / from.distance(to), false);
        let is_open = self.frame.trace(from, to, |cell, enters, leaves| {
            self.spend(1);
            by_water |= self.foothold(cell).by_water;
            let is_plain = |cell| self.is_open(cell) && !self.foothold(cell).by_water;
            let corner =
                || Bounds::around(from.lerp(to, enters), from.lerp(to, leaves)).grown(GRAZE);
            (1..=dearest).contains(&self.cost(cell))
                && (leaves - enters > graze || self.frame.window(corner()).cells().all(is_plain))
        });
        let is_dry = |cell, enters, leaves| {
            !self.foothold(cell).by_water
                || self.is_dry(from.lerp(to, enters), from.lerp(to, leaves))
        };
        is_open && (!by_water || self.frame.trace(from, to, is_dry))
    }
}
