//! The coarse graph: pieces of connected water, and the mouths that join them. All in cells.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::soundings::{Fit, Soundings};
use super::tile::{Bits, SIDE, runs};
use super::{Waterway, Xy};

/// The most tiles along a square of open water. Larger ones make the coarse route stray.
const WIDEST_SQUARE: u32 = 32;
pub(super) const NONE: u32 = u32::MAX;

/// A square of open water, or one connected part of a tile with a bank.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Piece {
    pub(super) corner: [u32; 2],
    pub(super) side: u32,
    /// Where its cells are in `Pieces::bits`, unless it is open water.
    bits: u32,
    /// How many pieces its tile has, counting from this one.
    siblings: u32,
    mouths: Range<u32>,
    /// How many of its mouths, which come first, do not lead onto the fringe.
    through: u32,
    pub(super) waterway: Waterway,
}

/// A stretch of a piece's edge with water on both sides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Mouth {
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
    first: Vec<u32>,
    pub(super) all: Vec<Piece>,
    bits: Vec<Bits>,
    mouths: Vec<Mouth>,
    /// For each piece that no through route needs, the next one out from the shore.
    pub(super) way_out: Vec<u32>,
}

impl Pieces {
    pub(super) fn new(soundings: &Soundings) -> Self {
        let first = vec![NONE; soundings.fits.len()];
        let mut pieces = Self { tiles: soundings.tiles, first, ..Self::default() };
        let starts = |axis: usize| (0..soundings.tiles[axis]).step_by(WIDEST_SQUARE as usize);
        for tile in starts(1).flat_map(|y| starts(0).map(move |x| [x, y])) {
            pieces.cut(soundings, tile, WIDEST_SQUARE);
        }
        pieces.join();
        pieces.name_waterways();
        pieces.way_out = pieces.ways_out();
        for piece in &mut pieces.all {
            let mouths = &mut pieces.mouths[piece.mouths.start as usize..piece.mouths.end as usize];
            let is_through = |mouth: &Mouth| pieces.way_out[mouth.to as usize] == NONE;
            mouths.sort_by_key(|mouth| !is_through(mouth));
            piece.through = mouths.partition_point(is_through) as u32;
        }
        pieces
    }

    fn cut(&mut self, soundings: &Soundings, [x, y]: [u32; 2], tiles: u32) {
        if x >= self.tiles[0] || y >= self.tiles[1] {
            return;
        }
        let rows = (y..y + tiles).map(|y| soundings.index([x, y]) as usize);
        let rows = rows.map(|start| start..start + tiles as usize);
        let on_map = x + tiles <= self.tiles[0] && y + tiles <= self.tiles[1];
        let (corner, first) = ([x * SIDE, y * SIDE], self.all.len());
        let piece = |side, bits| Piece {
            corner,
            side,
            bits,
            siblings: 1,
            mouths: 0..0,
            through: 0,
            waterway: Waterway(NONE),
        };
        let is_all = |wanted: Fit| {
            on_map && rows.clone().all(|row| soundings.fits[row].iter().all(|fit| *fit == wanted))
        };
        if is_all(Fit::Nowhere) {
            return;
        }
        if is_all(Fit::Everywhere) {
            rows.for_each(|row| self.first[row].fill(first as u32));
            self.all.push(piece(tiles * SIDE, NONE));
        } else if tiles > 1 {
            let half = tiles / 2;
            for [east, north] in [[0, 0], [half, 0], [0, half], [half, half]] {
                self.cut(soundings, [x + east, y + north], half);
            }
        } else if let Some(mut left) = soundings.banks.get(&soundings.index([x, y])).cloned() {
            self.first[soundings.index([x, y]) as usize] = first as u32;
            while let Some(bits) = left.take_piece() {
                self.all.push(piece(SIDE, self.bits.len() as u32));
                self.bits.push(bits);
            }
            self.all[first..].iter_mut().rev().zip(1..).for_each(|(piece, n)| piece.siblings = n);
        }
    }

    fn join(&mut self) {
        // Each piece's wet cells along its west, east, south and north edge.
        let edges: Vec<[u64; 4]> = (self.all.iter().map(|piece| self.bits_of(piece)))
            .map(|bits| {
                let edges = |b: &Bits| [b.column(0), b.column(SIDE - 1), b.0[0], b.0[63]];
                bits.map_or([u64::MAX; 4], edges)
            })
            .collect();
        for piece in 0..self.all.len() {
            let start = self.mouths.len() as u32;
            for side in 0..4 {
                self.open_mouths(piece, side, &edges);
            }
            self.all[piece].mouths = start..self.mouths.len() as u32;
        }
    }

    fn open_mouths(&mut self, piece: usize, side: usize, edges: &[[u64; 4]]) {
        let (axis, rising) = (side / 2, side % 2 == 1);
        let Piece { corner, side: width, .. } = self.all[piece];
        let edge = corner[axis] + if rising { width } else { 0 };
        let start = self.mouths.len();
        for along in (corner[1 - axis]..corner[1 - axis] + width).step_by(SIDE as usize) {
            let mut beyond = [along / SIDE; 2];
            beyond[axis] = (edge / SIDE).wrapping_sub(u32::from(!rising));
            for to in self.in_tile(beyond) {
                for (first, last) in runs(edges[piece][side] & edges[to as usize][side ^ 1]) {
                    let cells = [along + first, along + last];
                    match self.mouths[start..].last_mut() {
                        Some(mouth) if mouth.to == to && mouth.cells[1] + 1 == cells[0] => {
                            mouth.cells[1] = cells[1];
                        }
                        _ => self.mouths.push(Mouth { to, axis: axis as u8, rising, edge, cells }),
                    }
                }
            }
        }
    }

    fn name_waterways(&mut self) {
        let mut stack = Vec::new();
        for seed in 0..self.all.len() as u32 {
            stack.push(seed);
            while let Some(piece) = stack.pop() {
                if self.all[piece as usize].waterway == Waterway(NONE) {
                    self.all[piece as usize].waterway = Waterway(seed);
                    stack.extend(self.mouths_of(piece).iter().map(|mouth| mouth.to));
                }
            }
        }
    }

    pub(super) fn mouths_of(&self, piece: u32) -> &[Mouth] {
        let Range { start, end } = self.all[piece as usize].mouths;
        &self.mouths[start as usize..end as usize]
    }

    /// The mouths that do not lead onto the fringe.
    pub(super) fn through_mouths_of(&self, piece: u32) -> &[Mouth] {
        &self.mouths_of(piece)[..self.all[piece as usize].through as usize]
    }

    /// A piece's cells, unless it is open water.
    pub(super) fn bits_of(&self, piece: &Piece) -> Option<&Bits> {
        self.bits.get(piece.bits as usize)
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
    pub(super) fn at(&self, at: Xy) -> Option<u32> {
        let cell = (at[0] >= 0.0 && at[1] >= 0.0).then(|| at.map(|cells| cells as u32))?;
        self.in_tile(cell.map(|cell| cell / SIDE)).find(|piece| {
            let bits = self.bits_of(&self.all[*piece as usize]);
            bits.is_none_or(|bits| bits.has(cell.map(|cell| cell % SIDE)))
        })
    }

    /// The centre of the nearest wet cell.
    pub(super) fn nearest(&self, at: Xy, within: f64, waterway: Option<Waterway>) -> Option<Xy> {
        if !(at[0].is_finite() && at[1].is_finite() && within >= 0.0) {
            return None;
        }
        // Ever wider squares of tiles, until looking at every piece is the shorter job.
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
        at: Xy,
        within: f64,
        waterway: Option<Waterway>,
    ) -> Option<Xy> {
        let squared =
            |to: Xy| (to[0] - at[0]) * (to[0] - at[0]) + (to[1] - at[1]) * (to[1] - at[1]);
        let squares = (pieces.map(|piece| &self.all[piece as usize]))
            .filter(|piece| waterway.is_none_or(|waterway| waterway == piece.waterway))
            .map(|piece| {
                let last = piece.corner.map(|cell| cell + piece.side - 1);
                let cell =
                    [0, 1].map(|axis| (at[axis] as u32).clamp(piece.corner[axis], last[axis]));
                (piece, centre(cell))
            });
        // Some cell lies within a tile's diagonal of the nearest square, which spares most tiles.
        let nearest_square = squares.clone().map(|(_, at)| squared(at)).reduce(f64::min)?;
        let limit = within.min(libm::sqrt(nearest_square) * (1.0 + 1e-9) + 1.5 * f64::from(SIDE));
        let mut best = (None, limit * limit);
        for (piece, mut found) in squares {
            if squared(found) > best.1 {
                continue;
            }
            if let Some(bits) = self.bits_of(piece) {
                let (cell, _) = bits.nearest([0, 1].map(|i| at[i] - f64::from(piece.corner[i])))?;
                found = centre([0, 1].map(|axis| piece.corner[axis] + cell[axis]));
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
            + size_of_val(&*self.bits)
            + size_of_val(&*self.mouths)
            + size_of_val(&*self.way_out)
    }
}

pub(super) fn centre(cell: [u32; 2]) -> Xy {
    cell.map(|cell| f64::from(cell) + 0.5)
}
