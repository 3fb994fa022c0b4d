//! Finds the small pieces along a shore that no through route needs.
//!
//! Most pieces are of this kind, and a search that went into them all would spend its time
//! following coasts. It enters only those that lead from its own ends out to the rest.

use alloc::vec;
use alloc::vec::Vec;

use super::pieces::{NONE, Pieces};
use super::tile::SIDE;

/// A piece in a tangle of more than this many is kept without looking further.
const MOST_NEIGHBOURS: usize = 32;

impl Pieces {
    /// For each piece on the fringe, the neighbour that is its way out.
    pub(super) fn ways_out(&self) -> Vec<u32> {
        let mut ways_out = vec![NONE; self.all.len()];
        let (mut beside, mut joined) = (Vec::new(), Vec::new());
        // Banks go first, so that open water is what remains.
        for open_water in [false, true] {
            for (piece, own) in (0..).zip(&self.all) {
                if own.side > SIDE || self.bits_of(own).is_none() != open_water {
                    continue;
                }
                let remaining = |piece: u32| {
                    let neighbours = self.mouths_of(piece).iter().map(|mouth| mouth.to);
                    neighbours.filter(|next| ways_out[*next as usize] == NONE)
                };
                let is_near = |other: u32| {
                    let other = &self.all[other as usize];
                    (0..2).all(|axis| {
                        other.corner[axis] <= own.corner[axis] + SIDE
                            && own.corner[axis] <= other.corner[axis] + other.side
                    })
                };
                beside.clear();
                beside.extend(remaining(piece));
                let widest =
                    beside.iter().copied().max_by_key(|next| self.all[*next as usize].side);
                // It is not needed if its neighbours are joined through the tiles around it.
                joined.clear();
                joined.extend(widest);
                let mut done = 0;
                while let Some(&here) = joined.get(done).filter(|_| done < MOST_NEIGHBOURS) {
                    for next in remaining(here) {
                        if next != piece && is_near(next) && !joined.contains(&next) {
                            joined.push(next);
                        }
                    }
                    done += 1;
                }
                if beside.iter().all(|next| joined.contains(next)) {
                    ways_out[piece as usize] = widest.unwrap_or(NONE);
                }
            }
        }
        ways_out
    }
}
