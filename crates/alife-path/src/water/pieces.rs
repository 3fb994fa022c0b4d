//! The coarse graph: pieces of connected water, and the openings that join them. All in cells.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use glam::{DVec2, UVec2};

use super::tile::{SIDE, WetCells, centre};

pub(super) const NONE: u32 = u32::MAX;

/// A connected body of water. Ids hold until the chart is next changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Waterway(pub(super) u32);

impl Waterway {
    /// A number that no other waterway of the chart has.
    pub fn index(self) -> u32 {
        self.0
    }
}

/// A square of open water, or one connected part of a tile with a bank.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Piece {
    pub(super) corner: [u32; 2],
    pub(super) side: u32,
    /// Its cells, unless it is open water.
    pub(super) bits: Option<Box<WetCells>>,
    /// How many pieces its tile has, counting from this one.
    pub(super) siblings: u32,
    pub(super) openings: Range<u32>,
    /// How many of its openings, which come first, do not lead onto the fringe.
    pub(super) through: u32,
    pub(super) waterway: Waterway,
}

impl Piece {
    /// Whether it lies in or beside a rectangle of cells, given by its first and its end.
    pub(super) fn touches(&self, first: [u32; 2], end: [u32; 2]) -> bool {
        (0..2).all(|axis| {
            self.corner[axis] <= end[axis] && first[axis] <= self.corner[axis] + self.side
        })
    }
}

/// A stretch of a piece's edge with water on both sides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Opening {
    pub(super) to: u32,
    /// The axis along which a boat passes through.
    pub(super) axis: u8,
    /// Whether it then heads east or north.
    pub(super) rising: bool,
    /// Where the edge lies on that axis.
    pub(super) edge: u32,
    /// The first and last cell along the edge.
    pub(super) cells: [u32; 2],
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Pieces {
    pub(super) tiles: [u32; 2],
    /// Each tile's first piece.
    pub(super) first: Vec<u32>,
    pub(super) all: Vec<Piece>,
    pub(super) openings: Vec<Opening>,
    /// For each piece that no through route needs, the next one out from the shore.
    pub(super) way_out: Vec<u32>,
}

impl Pieces {
    pub(super) fn openings_of(&self, piece: u32) -> &[Opening] {
        let Range { start, end } = self.all[piece as usize].openings;
        &self.openings[start as usize..end as usize]
    }

    /// The openings that do not lead onto the fringe.
    pub(super) fn through_openings_of(&self, piece: u32) -> &[Opening] {
        &self.openings_of(piece)[..self.all[piece as usize].through as usize]
    }

    pub(super) fn in_tile(&self, [x, y]: [u32; 2]) -> Range<u32> {
        if x >= self.tiles[0] || y >= self.tiles[1] {
            return 0..0;
        }
        match self.first[(y * self.tiles[0] + x) as usize] {
            NONE => 0..0,
            first => first..first + self.all[first as usize].siblings,
        }
    }

    /// The piece that holds a point.
    pub(super) fn at(&self, at: DVec2) -> Option<u32> {
        let cell = at.cmpge(DVec2::ZERO).all().then(|| at.as_uvec2().to_array())?;
        self.in_tile(cell.map(|cell| cell / SIDE)).find(|piece| {
            let bits = self.all[*piece as usize].bits.as_ref();
            bits.is_none_or(|bits| bits.has(cell.map(|cell| cell % SIDE)))
        })
    }

    /// The centre of the nearest wet cell.
    pub(super) fn nearest(
        &self,
        at: DVec2,
        within: f64,
        waterway: Option<Waterway>,
    ) -> Option<DVec2> {
        if !(at.is_finite() && within >= 0.0) {
            return None;
        }
        // It searches ever wider squares of tiles, until looking at every piece is quicker.
        let mut reach = f64::from(SIDE) / 2.0;
        loop {
            reach = reach.min(within);
            let across = 2.0 * reach / f64::from(SIDE);
            if across * across > self.all.len() as f64 {
                return self.nearest_of(0..self.all.len() as u32, at, within, waterway);
            }
            let tiles =
                |axis: usize| (at[axis] - reach) as u32 / SIDE..=(at[axis] + reach) as u32 / SIDE;
            let near = tiles(1).flat_map(|y| tiles(0).flat_map(move |x| self.in_tile([x, y])));
            let found = self.nearest_of(near, at, reach, waterway);
            if found.is_some() || reach >= within {
                return found;
            }
            reach *= 3.0;
        }
    }

    fn nearest_of(
        &self,
        pieces: impl Iterator<Item = u32> + Clone,
        at: DVec2,
        within: f64,
        waterway: Option<Waterway>,
    ) -> Option<DVec2> {
        let squared = |to: DVec2| to.distance_squared(at);
        let squares = (pieces.map(|piece| &self.all[piece as usize]))
            .filter(|piece| waterway.is_none_or(|waterway| waterway == piece.waterway))
            .map(|piece| {
                let first = UVec2::from(piece.corner);
                (piece, centre(at.as_uvec2().clamp(first, first + (piece.side - 1)).into()))
            });
        // Some cell lies within a tile's diagonal of the nearest square, which spares most tiles.
        let nearest_square = squares.clone().map(|(_, at)| squared(at)).reduce(f64::min)?;
        let limit = within.min(libm::sqrt(nearest_square) * (1.0 + 1e-9) + 1.5 * f64::from(SIDE));
        let mut best = (None, limit * limit);
        for (piece, mut found) in squares {
            if squared(found) > best.1 {
                continue;
            }
            if let Some(bits) = &piece.bits {
                let corner = UVec2::from(piece.corner);
                let (cell, _) = bits.nearest(at - corner.as_dvec2())?;
                found = centre((corner + UVec2::from(cell)).into());
            }
            if squared(found) <= best.1 {
                best = (Some(found), squared(found));
            }
        }
        best.0
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.first)
            + size_of_val(&*self.all)
            + self.all.iter().filter(|piece| piece.bits.is_some()).count() * size_of::<WetCells>()
            + size_of_val(&*self.openings)
            + size_of_val(&*self.way_out)
    }
}
