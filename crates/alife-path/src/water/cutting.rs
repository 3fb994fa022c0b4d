//! Cuts soundings into pieces, and joins them.
//!
//! Pieces are numbered by position alone, so that a revised chart equals a new one. A revision
//! therefore renumbers them all, but works out afresh only those by the change.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::Waterway;
use super::pieces::{NONE, Opening, Piece, Pieces};
use super::soundings::{Fit, Soundings};
use super::tile::{SIDE, WetCells, runs};

/// The most tiles along a square of open water. Larger ones make the coarse route stray.
const WIDEST_SQUARE: u32 = 32;

struct Cutter<'a> {
    soundings: &'a Soundings,
    old: Pieces,
    new: Pieces,
    /// The first and the end tile of those that were sounded again.
    sounded: [[u32; 2]; 2],
    /// The first and the end cell of a rectangle around every piece that came or went.
    changed: [[u32; 2]; 2],
    /// The old number of each new piece, and the new number of each old one.
    old_number: Vec<u32>,
    new_number: Vec<u32>,
}

impl Pieces {
    /// The pieces of soundings that differ from these pieces' in the tiles from `first` up to `end`.
    pub(super) fn revised(self, soundings: &Soundings, first: [u32; 2], end: [u32; 2]) -> Self {
        let (tiles, count) = (soundings.tiles, self.all.len());
        let new = Self {
            tiles,
            first: vec![NONE; soundings.fits.len()],
            all: Vec::with_capacity(count + count / 64),
            openings: Vec::with_capacity(self.openings.len() + count / 16),
            way_out: Vec::new(),
        };
        let mut cutter = Cutter {
            soundings,
            old: self,
            new,
            sounded: [first, end],
            changed: [first, end].map(|tile| tile.map(|tile| tile * SIDE)),
            old_number: Vec::with_capacity(count),
            new_number: vec![NONE; count],
        };
        let starts = |axis: usize| (0..tiles[axis]).step_by(WIDEST_SQUARE as usize);
        for tile in starts(1).flat_map(|y| starts(0).map(move |x| [x, y])) {
            cutter.cut(tile, WIDEST_SQUARE);
        }
        let stale = cutter.join();
        let mut pieces = cutter.new;
        pieces.label_waterways();
        pieces.find_fringe(stale);
        pieces
    }

    fn add_openings(&mut self, piece: usize, side: usize) {
        let (axis, rising) = (side / 2, side % 2 == 1);
        let Piece { corner, side: width, .. } = self.all[piece];
        let edge = corner[axis] + if rising { width } else { 0 };
        let (start, wet) = (self.openings.len(), wet_edge(&self.all[piece], side));
        for along in (corner[1 - axis]..corner[1 - axis] + width).step_by(SIDE as usize) {
            let mut beyond = [along / SIDE; 2];
            beyond[axis] = (edge / SIDE).wrapping_sub(u32::from(!rising));
            for to in self.in_tile(beyond) {
                for (first, last) in runs(wet & wet_edge(&self.all[to as usize], side ^ 1)) {
                    let cells = [along + first, along + last];
                    match self.openings[start..].last_mut() {
                        Some(opening) if opening.to == to && opening.cells[1] + 1 == cells[0] => {
                            opening.cells[1] = cells[1];
                        }
                        _ => self.openings.push(Opening {
                            to,
                            axis: axis as u8,
                            rising,
                            edge,
                            cells,
                        }),
                    }
                }
            }
        }
    }

    fn label_waterways(&mut self) {
        let (mut names, mut stack) = (vec![NONE; self.all.len()], Vec::new());
        for seed in 0..self.all.len() {
            if names[seed] == NONE {
                names[seed] = seed as u32;
                stack.push(seed as u32);
            }
            while let Some(piece) = stack.pop() {
                for &Opening { to, .. } in self.openings_of(piece) {
                    if core::mem::replace(&mut names[to as usize], seed as u32) == NONE {
                        stack.push(to);
                    }
                }
            }
            self.all[seed].waterway = Waterway(names[seed]);
        }
    }
}

/// A piece's wet cells along its west, east, south or north edge.
fn wet_edge(piece: &Piece, side: usize) -> u64 {
    piece.bits.as_ref().map_or(u64::MAX, |bits| match side {
        0 => bits.column(0),
        1 => bits.column(SIDE - 1),
        2 => bits.0[0],
        _ => bits.0[SIDE as usize - 1],
    })
}

impl Cutter<'_> {
    fn cut(&mut self, [x, y]: [u32; 2], tiles: u32) {
        let soundings = self.soundings;
        if x >= soundings.tiles[0] || y >= soundings.tiles[1] {
            return;
        }
        let rows = (y..y + tiles).map(|y| soundings.index([x, y]) as usize);
        let rows = rows.map(|start| start..start + tiles as usize);
        let on_map = x + tiles <= soundings.tiles[0] && y + tiles <= soundings.tiles[1];
        let is_all = |wanted: Fit| {
            on_map && rows.clone().all(|row| soundings.fits[row].iter().all(|fit| *fit == wanted))
        };
        if is_all(Fit::Nowhere) {
            return;
        }
        if is_all(Fit::Everywhere) {
            rows.for_each(|row| self.new.first[row].fill(self.new.all.len() as u32));
            let is_same = |old: &u32| {
                let old = &self.old.all[*old as usize];
                old.corner == [x * SIDE, y * SIDE] && old.side == tiles * SIDE && old.bits.is_none()
            };
            let old_number = self.old.in_tile([x, y]).find(is_same);
            self.add([x, y], tiles, None, old_number);
        } else if tiles > 1 {
            let half = tiles / 2;
            for [east, north] in [[0, 0], [half, 0], [0, half], [half, half]] {
                self.cut([x + east, y + north], half);
            }
        } else {
            self.cut_bank([x, y]);
        }
    }

    fn cut_bank(&mut self, tile: [u32; 2]) {
        let (index, first) = (self.soundings.index(tile), self.new.all.len());
        self.new.first[index as usize] = first as u32;
        if (0..2).all(|axis| (self.sounded[0][axis]..self.sounded[1][axis]).contains(&tile[axis])) {
            let mut left = self.soundings.banks[&index].clone();
            while let Some(bits) = left.take_piece() {
                self.add(tile, 1, Some(Box::new(bits)), None);
            }
        } else {
            for old in self.old.in_tile(tile) {
                let bits = self.old.all[old as usize].bits.take();
                self.add(tile, 1, bits, Some(old));
            }
        }
        self.new.all[first..].iter_mut().rev().zip(1..).for_each(|(piece, n)| piece.siblings = n);
    }

    fn add(
        &mut self,
        tile: [u32; 2],
        tiles: u32,
        bits: Option<Box<WetCells>>,
        old_number: Option<u32>,
    ) {
        let (corner, side) = (tile.map(|tile| tile * SIDE), tiles * SIDE);
        match old_number {
            Some(old) => self.new_number[old as usize] = self.new.all.len() as u32,
            None => {
                let [first, end] = self.changed;
                self.changed = [
                    [0, 1].map(|axis| first[axis].min(corner[axis])),
                    [0, 1].map(|axis| end[axis].max(corner[axis] + side)),
                ];
            }
        }
        self.old_number.push(old_number.unwrap_or(NONE));
        let (openings, waterway) = (0..0, Waterway(NONE));
        self.new.all.push(Piece {
            corner,
            side,
            bits,
            siblings: 1,
            openings,
            through: 0,
            waterway,
        });
    }

    /// Gives each piece its openings, and says which are by the change. The rest keep their ways out.
    fn join(&mut self) -> Vec<bool> {
        let Self { old, new, new_number, changed: [first, end], .. } = self;
        let stale: Vec<bool> = new.all.iter().map(|piece| piece.touches(*first, *end)).collect();
        new.way_out = vec![NONE; stale.len()];
        for (piece, (&is_stale, &old_number)) in stale.iter().zip(&self.old_number).enumerate() {
            let start = new.openings.len() as u32;
            if is_stale {
                (0..4).for_each(|side| new.add_openings(piece, side));
            } else {
                let renumbered =
                    |opening: &Opening| Opening { to: new_number[opening.to as usize], ..*opening };
                new.openings.extend(old.openings_of(old_number).iter().map(renumbered));
                new.all[piece].through = old.all[old_number as usize].through;
            }
            new.all[piece].openings = start..new.openings.len() as u32;
            if let Some(&way_out) = old.way_out.get(old_number as usize).filter(|it| **it != NONE) {
                // If that neighbour has gone, the piece is stale, and any number marks the fringe.
                new.way_out[piece] = new_number[way_out as usize].min(NONE - 1);
            }
        }
        stale
    }
}
