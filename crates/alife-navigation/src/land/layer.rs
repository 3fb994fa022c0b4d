//! One map prepared for one land mode.

use std::collections::BTreeMap;
use std::sync::Arc;

use alife_core::Point;
use alife_path::Hierarchy;
use serde::{Deserialize, Serialize};

use super::{Ferries, Shores};
use crate::frame::{Cell, Frame, Window};
use crate::threads::Lazy;

/// Where in a cell a route passes, and what to beware of there.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Foothold {
    /// From 0 at the cell's south-west corner to 65,535 at its north-east.
    pub(super) offset: [u16; 2],
    pub(super) on_road: bool,
    /// Water too deep to wade touches the cell, or parts it from a neighbour.
    pub(super) by_water: bool,
}

impl Foothold {
    pub(super) const CENTRE: Self = Self { offset: [1 << 15; 2], on_road: false, by_water: false };

    pub(super) fn on_road(frame: &Frame, cell: Cell, at: Point) -> Self {
        let bounds = frame.bounds(cell);
        let (within, size) = (at - bounds.low, bounds.high - bounds.low);
        // Kept off the cell's edge, which belongs to its neighbour as much as to it.
        let offset = [within.x / size.x, within.y / size.y]
            .map(|share| (share.clamp(0.003, 0.997) * 65_536.0) as u16);
        Self { offset, on_road: true, by_water: false }
    }

    #[inline]
    pub(super) fn anchor(self, frame: &Frame, cell: Cell) -> Point {
        let bounds = frame.bounds(cell);
        let (size, [east, north]) = (bounds.high - bounds.low, self.offset.map(f64::from));
        bounds.low + Point::new(size.x * east, size.y * north) * (1.0 / 65_536.0)
    }
}

/// The side between a cell and the next one east (0) or north (1), as row, column and axis.
pub(super) type Side = (u32, u32, u8);

pub(super) fn side_between(a: Cell, b: Cell) -> Side {
    (a[1].min(b[1]), a[0].min(b[0]), u8::from(a[0] == b[0]))
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footholds {
    pub(super) cells: Vec<Foothold>,
    /// Where the straight way between two anchors is wet: the points of a dry one, heading east or
    /// north.
    pub(super) bends: BTreeMap<Side, Vec<Point>>,
}

impl Footholds {
    pub(crate) fn append(&mut self, mut band: Self) {
        self.cells.append(&mut band.cells);
        self.bends.extend(band.bends);
    }

    /// Replaces those of a window.
    pub(crate) fn patch(&mut self, frame: &Frame, window: Window, patch: Self) {
        for (cell, foothold) in window.cells().zip(patch.cells) {
            self.cells[frame.index(cell)] = foothold;
            for axis in [0, 1] {
                self.bends.remove(&(cell[1], cell[0], axis));
            }
        }
        self.bends.extend(patch.bends);
    }

    /// Whether they could be those of this grid.
    pub(crate) fn fit(&self, frame: &Frame) -> bool {
        let map = frame.window_bounds(frame.whole()).grown(1.0);
        self.cells.len() == frame.count()
            && self.bends.values().flatten().all(|at| map.contains(*at))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Layer {
    /// Shared by every layer with the same costs.
    pub(crate) hierarchy: Arc<Hierarchy>,
    pub(crate) footholds: Footholds,
    pub(crate) shores: Lazy<Shores>,
    pub(crate) ferries: Lazy<Ferries>,
}

impl Layer {
    pub(crate) fn new(hierarchy: Arc<Hierarchy>, footholds: Footholds) -> Self {
        Self { hierarchy, footholds, shores: Lazy::default(), ferries: Lazy::default() }
    }
}
