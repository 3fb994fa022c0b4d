//! Finds the small pieces along a shore that no through route needs.
//!
//! Most pieces are of this kind, and a search that went into them all would spend its time
//! following coasts. It enters only those that lead from its own ends out to the rest.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::pieces::{NONE, Opening, Pieces};
use super::tile::SIDE;

/// A piece with more pieces than this joined around it counts as needed, without a further search.
const MOST_NEIGHBOURS: usize = 32;

impl Pieces {
    /// Works out the ways out of the stale pieces, and of the neighbours that a change in those affects.
    pub(super) fn find_fringe(&mut self, mut stale: Vec<bool>) {
        for open_water in [false, true] {
            for piece in 0..self.all.len() {
                let own = &self.all[piece];
                if !stale[piece] || own.side > SIDE || own.bits.is_none() != open_water {
                    continue;
                }
                let way_out = self.find_way_out(piece as u32).unwrap_or(NONE);
                if (self.way_out[piece] == NONE) != (way_out == NONE) {
                    let [x, y] = own.corner.map(|cell| (cell / SIDE).wrapping_sub(1));
                    let around = (0..9).map(|at| [x.wrapping_add(at % 3), y.wrapping_add(at / 3)]);
                    let near = around.flat_map(|tile| self.in_tile(tile));
                    near.for_each(|near| stale[near as usize] = true);
                }
                self.way_out[piece] = way_out;
            }
        }
        for (piece, _) in self.all.iter_mut().zip(stale).filter(|(_, stale)| *stale) {
            let openings =
                &mut self.openings[piece.openings.start as usize..piece.openings.end as usize];
            let is_through = |opening: &Opening| self.way_out[opening.to as usize] == NONE;
            openings.sort_unstable_by_key(|it| (!is_through(it), it.axis, it.rising, it.cells));
            piece.through = openings.partition_point(is_through) as u32;
        }
    }

    /// A piece is not needed if its remaining neighbours are joined through the tiles around it. Its
    /// way out is then the widest of them.
    fn find_way_out(&self, piece: u32) -> Option<u32> {
        // Banks have their turn first, so that open water is what remains.
        let turn = |piece: u32| (self.all[piece as usize].bits.is_none(), piece);
        let remaining = |from: u32| {
            let neighbours = self.openings_of(from).iter().map(|opening| opening.to);
            neighbours.filter(move |&next| {
                next != piece && (self.way_out[next as usize] == NONE || turn(next) > turn(piece))
            })
        };
        let first = self.all[piece as usize].corner;
        let is_near =
            |other: u32| self.all[other as usize].touches(first, first.map(|it| it + SIDE));
        let widest = remaining(piece).max_by_key(|next| (self.all[*next as usize].side, *next))?;
        let mut joined = ArrayVec::<u32, MOST_NEIGHBOURS>::new();
        joined.push(widest);
        let mut done = 0;
        while let Some(&here) = joined.get(done) {
            for next in remaining(here) {
                if is_near(next) && !joined.contains(&next) {
                    joined.try_push(next).ok()?;
                }
            }
            done += 1;
        }
        remaining(piece).all(|next| joined.contains(&next)).then_some(widest)
    }
}
