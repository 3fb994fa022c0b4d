//! How one land mode crosses each cell of a map.

use std::collections::HashMap;

use alife_core::Point;
use alife_core::glam::{DVec2, Vec2};
use foldhash::fast::FixedState;
use serde::{Deserialize, Serialize};

use super::detail::Detail;
use crate::frame::{Cell, Frame, Window};

/// How a cell is crossed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    /// It is plain, and routes pass its centre.
    Ground,
    /// It is plain, and routes pass a point on its best road.
    Road,
    /// It is made of parts.
    Detailed,
    /// Its slope or its cover closes it.
    Closed,
    /// Water or blocks leave no room in it, though a point or two may be clear of them.
    Obstructed,
}

/// Where in a cell a route passes, and what to beware of there.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Foothold {
    /// From 0 at the cell's south-west corner to 65,535 at its north-east.
    offset: [u16; 2],
    pub(super) kind: Kind,
    /// Water too deep to wade touches the cell.
    pub(super) by_water: bool,
}

impl Foothold {
    pub(super) fn central(kind: Kind, by_water: bool) -> Self {
        Self { offset: [1 << 15; 2], kind, by_water }
    }

    pub(super) fn on_road(frame: &Frame, cell: Cell, at: Point) -> Self {
        let bounds = frame.bounds(cell);
        let (within, size) = (at - bounds.low, bounds.high - bounds.low);
        // Kept off the cell's edge, which belongs to its neighbour as much as to it.
        let offset = (within.as_dvec2() / size.as_dvec2())
            .to_array()
            .map(|share| (share.clamp(0.003, 0.997) * 65_536.0) as u16);
        Self { offset, kind: Kind::Road, by_water: false }
    }

    #[inline]
    pub(super) fn is_plain(self) -> bool {
        matches!(self.kind, Kind::Ground | Kind::Road)
    }

    /// How far across its cell the anchor lies, from 0 to 1.
    #[inline]
    pub(super) fn anchor_share(self) -> Vec2 {
        Vec2::from(self.offset.map(f32::from)) * (1.0 / 65_536.0)
    }

    #[inline]
    pub(super) fn anchor(self, frame: &Frame, cell: Cell) -> Point {
        let bounds = frame.bounds(cell);
        let (size, offset) = (bounds.high - bounds.low, DVec2::from(self.offset.map(f64::from)));
        bounds.low + Point::from(size.as_dvec2() * offset * (1.0 / 65_536.0))
    }
}

/// Everything that a mode can move on: the plain cells, and the parts of the detailed ones.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Footholds {
    pub(super) cells: Vec<Foothold>,
    /// By the cell's index in the frame.
    pub(super) details: HashMap<usize, Detail, FixedState>,
}

impl Footholds {
    /// None yet, with room to append these.
    pub(crate) fn with_room_for<'a>(bands: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut whole = Self::default();
        whole.cells.reserve(bands.clone().map(|band| band.cells.len()).sum());
        whole.details.reserve(bands.map(|band| band.details.len()).sum());
        whole
    }

    pub(crate) fn append(&mut self, mut band: Self) {
        self.cells.append(&mut band.cells);
        self.details.extend(band.details);
    }

    /// Replaces those of a window.
    pub(crate) fn patch(&mut self, frame: &Frame, window: Window, patch: Self) {
        for (cell, foothold) in window.cells().zip(patch.cells) {
            let index = frame.index(cell);
            if std::mem::replace(&mut self.cells[index], foothold).kind == Kind::Detailed {
                self.details.remove(&index);
            }
        }
        self.details.extend(patch.details);
    }

    #[inline]
    pub(super) fn detail(&self, index: usize) -> Option<&Detail> {
        (self.cells[index].kind == Kind::Detailed).then(|| self.details.get(&index))?
    }
}
