//! From terrain to a cost grid, and from a chain of cells back to legs.

mod assess;
mod beeline;
mod berth;
mod detour;
mod ferry;
mod grade;
mod layer;
mod roads;
mod sight;
mod survey;
mod tidy;

use alife_core::Point;
use alife_path::{BLOCKED, Region};

pub(crate) use assess::{Assessor, TOP_SPEED};
pub(crate) use berth::Berth;
pub(crate) use ferry::{Ferries, Landing, Shores};
pub(crate) use layer::{Footholds, Layer};
pub(crate) use survey::Survey;
pub(crate) use tidy::{Caution, Tidy};

use crate::frame::{Cell, Frame, to_path};
use crate::ground::Ground;
use crate::meter::Meter;
use crate::{Mode, NavigationSettings};

/// One map as one land mode finds it.
#[derive(Debug)]
pub(crate) struct Land<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) ground: Ground<'a>,
    pub(crate) mode: &'a Mode,
    pub(crate) layer: &'a Layer,
    pub(crate) settings: &'a NavigationSettings,
    /// The work that questions have taken so far.
    pub(crate) work: &'a Meter,
}

impl Land<'_> {
    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> u16 {
        self.layer.hierarchy.grid().cost(to_path(cell))
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.cost(cell) != BLOCKED
    }

    /// The share of top speed in an open cell.
    pub(crate) fn factor(&self, cell: Cell) -> f32 {
        f32::from(TOP_SPEED) / f32::from(self.cost(cell).max(TOP_SPEED))
    }

    pub(crate) fn region(&self, cell: Cell) -> Option<Region> {
        self.layer.hierarchy.region(to_path(cell))
    }

    #[inline]
    fn foothold(&self, cell: Cell) -> layer::Foothold {
        self.layer.footholds.cells[self.frame.index(cell)]
    }

    /// The point that a route through a cell passes: on its best road, or else its centre.
    #[inline]
    pub(crate) fn anchor(&self, cell: Cell) -> Point {
        self.foothold(cell).anchor(self.frame, cell)
    }

    pub(crate) fn stands(&self, at: Point) -> bool {
        let cell = self.frame.cell_at(at);
        // The survey has vouched for such a cell, all but its very edge.
        let is_dry = self.is_open(cell)
            && !self.foothold(cell).by_water
            && self.frame.bounds(cell).grown(-2.0 * survey::EDGE).contains(at);
        is_dry || self.ground.stands(self.mode.wading, at)
    }

    fn is_dry(&self, from: Point, to: Point) -> bool {
        self.work.is_dry(self.ground, self.mode.wading, from, to)
    }

    pub(crate) fn spend(&self, work: u64) {
        self.work.spend(work);
    }
}
