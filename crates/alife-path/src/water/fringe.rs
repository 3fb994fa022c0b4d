//! Finds the small pieces along a shore that no through route needs.
//!
//! Most pieces are of this kind, and a search that went into them all would spend its time
//! following coasts. It enters only those that lead from its own ends out to the rest.

use alloc::vec::Vec;

use super::pieces::{Mouth, NONE, Pieces};
use super::tile::SIDE;

/// A piece in a tangle of more than this many is kept without looking further.
const MOST_NEIGHBOURS: usize = 32;

impl Pieces {
    /// Works out the ways out of the doubted pieces, and of those that they have a say in.
    pub(super) fn find_fringe(&mut self, mut doubted: Vec<bool>) {
        let mut joined = Vec::new();
        for open_water in [false, true] {
            for piece in 0..self.all.len() {
                let own = &self.all[piece];
                if !doubted[piece] || own.side > SIDE || own.bits.is_none() != open_water {
                    continue;
                }
                let way_out = self.find_way_out(piece as u32, &mut joined).unwrap_or(NONE);
                if (self.way_out[piece] == NONE) != (way_out == NONE) {
                    let [x, y] = own.corner.map(|cell| (cell / SIDE).wrapping_sub(1));
                    let around = (0..9).map(|at| [x.wrapping_add(at % 3), y.wrapping_add(at / 3)]);
                    let near = around.flat_map(|tile| self.in_tile(tile));
                    near.for_each(|near| doubted[near as usize] = true);
                }
                self.way_out[piece] = way_out;
            }
        }
        for (piece, _) in self.all.iter_mut().zip(doubted).filter(|(_, doubted)| *doubted) {
            let mouths = &mut self.mouths[piece.mouths.start as usize..piece.mouths.end as usize];
            let is_through = |mouth: &Mouth| self.way_out[mouth.to as usize] == NONE;
            mouths.sort_unstable_by_key(|it| (!is_through(it), it.axis, it.rising, it.cells));
            piece.through = mouths.partition_point(is_through) as u32;
        }
    }

    /// A piece is not needed if its remaining neighbours are joined through the tiles around it. Its
    /// way out is then the widest of them.
    fn find_way_out(&self, piece: u32, joined: &mut Vec<u32>) -> Option<u32> {
        // Banks have their turn first, so that open water is what remains.
        let turn = |piece: u32| (self.all[piece as usize].bits.is_none(), piece);
        let remaining = |from: u32| {
            let neighbours = self.mouths_of(from).iter().map(|mouth| mouth.to);
            neighbours.filter(move |&next| {
                next != piece && (self.way_out[next as usize] == NONE || turn(next) > turn(piece))
            })
        };
        let first = self.all[piece as usize].corner;
        let is_near =
            |other: u32| self.all[other as usize].touches(first, first.map(|it| it + SIDE));
        let widest = remaining(piece).max_by_key(|next| (self.all[*next as usize].side, *next))?;
        joined.clear();
        joined.push(widest);
        let mut done = 0;
        while let Some(&here) = joined.get(done) {
            for next in remaining(here) {
                if is_near(next) && !joined.contains(&next) {
                    joined.push(next);
                }
            }
            if joined.len() > MOST_NEIGHBOURS {
                return None;
            }
            done += 1;
        }
        remaining(piece).all(|next| joined.contains(&next)).then_some(widest)
    }
}
