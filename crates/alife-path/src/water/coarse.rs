//! The coarse route: A* over pieces, entering each where the way to the goal is straightest.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::pieces::{Mouth, Pieces, centre};
use super::{Xy, distance};

#[derive(Debug, Clone, Copy, Default)]
struct Visit {
    /// The search that last touched it.
    search: u32,
    closed: bool,
    parent: u32,
    /// The parent's last cell and this piece's first.
    door: [[u32; 2]; 2],
    /// A point from which the way here is about straight, and how far that is from the start.
    anchor: Xy,
    to_anchor: f64,
    estimate: f32,
}

/// One piece of the coarse route, with where the boat comes in and goes out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Passage {
    pub(super) piece: u32,
    pub(super) entry: Xy,
    pub(super) exit: Xy,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Coarse {
    visits: Vec<Visit>,
    search: u32,
    open: BinaryHeap<Reverse<u64>>,
    ends: [(u32, Xy); 2],
}

impl Coarse {
    /// Starts a search between two points of one waterway, each with its piece.
    pub(super) fn start(&mut self, pieces: &Pieces, from: (u32, Xy), to: (u32, Xy)) {
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.visits.clear();
            1
        });
        self.visits.resize(self.visits.len().max(pieces.all.len()), Visit::default());
        self.visits[from.0 as usize] =
            Visit { search: self.search, anchor: from.1, ..Visit::default() };
        self.open.clear();
        self.open.push(Reverse(from.0.into()));
        self.ends = [from, to];
    }

    /// Looks beyond one piece. Says, once it is known, whether the goal was found.
    pub(super) fn step(&mut self, pieces: &Pieces) -> Option<bool> {
        let (last, goal) = self.ends[1];
        let piece = loop {
            let Some(Reverse(key)) = self.open.pop() else { return Some(false) };
            if !core::mem::replace(&mut self.visits[key as u32 as usize].closed, true) {
                break key as u32;
            }
        };
        if piece == last {
            return Some(true);
        }
        let here = self.visits[piece as usize];
        for mouth in pieces.mouths_of(piece) {
            let next = &mut self.visits[mouth.to as usize];
            let seen = next.search == self.search;
            if seen && next.closed {
                continue;
            }
            let door = mouth.door(here.anchor, goal);
            let anchor = centre(door[1]);
            let to_anchor = here.to_anchor + distance(here.anchor, anchor);
            let estimate = (to_anchor + distance(anchor, goal)) as f32;
            if !seen || estimate < next.estimate {
                let (search, parent) = (self.search, piece);
                *next = Visit { search, closed: false, parent, door, anchor, to_anchor, estimate };
                self.open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(mouth.to)));
            }
        }
        None
    }

    /// The route that was found, last piece first.
    pub(super) fn passages(&self, passages: &mut Vec<Passage>) {
        let [(first, start), (mut piece, mut exit)] = self.ends;
        passages.clear();
        while piece != first {
            let Visit { parent, door, .. } = self.visits[piece as usize];
            passages.push(Passage { piece, entry: centre(door[1]), exit });
            (piece, exit) = (parent, centre(door[0]));
        }
        passages.push(Passage { piece, entry: start, exit });
    }
}

impl Mouth {
    /// The cells on either side through which the way from `from` to `goal` is shortest.
    fn door(&self, from: Xy, goal: Xy) -> [[u32; 2]; 2] {
        let (axis, edge) = (usize::from(self.axis), f64::from(self.edge));
        let (before, beyond) = ((from[axis] - edge).abs(), (goal[axis] - edge).abs());
        let share = before / (before + beyond).max(1e-9);
        let along = from[1 - axis] + (goal[1 - axis] - from[1 - axis]) * share;
        let mut door = [[(along as u32).clamp(self.cells[0], self.cells[1]); 2]; 2];
        door[0][axis] = self.edge - u32::from(self.rising);
        door[1][axis] = self.edge - u32::from(!self.rising);
        door
    }
}
