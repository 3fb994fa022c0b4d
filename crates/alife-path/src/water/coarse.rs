//! The coarse route: A* over pieces, entering each where the way to the goal is straightest.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::pieces::{Mouth, NONE, Pieces, centre};
use super::{Xy, distance};

/// The way still to go counts this many times over, which spares much searching in open water.
const EAGERNESS: f64 = 1.1;
/// Mouths are passed this many cells from their sides, where the next one is usually in sight.
const BERTH: u32 = 24;
/// Within this many cells of either end, the fringe is searched too.
const INSHORE: f64 = 128.0;

#[derive(Debug, Clone, Copy, Default)]
struct Visit {
    /// The search that last touched it.
    search: u32,
    closed: bool,
    /// Whether it is on the way out from an end of the voyage.
    leads_in: bool,
    parent: u32,
    /// The parent's last cell and this piece's first.
    door: [[u32; 2]; 2],
    /// Where the boat comes in, and how far it has sailed by then.
    entry: Xy,
    sailed: f64,
    estimate: f32,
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
        let unvisited = Visit {
            search: self.search,
            leads_in: true,
            estimate: f32::INFINITY,
            ..Visit::default()
        };
        for (mut piece, _) in [from, to] {
            while let Some(visit) = self.visits.get_mut(piece as usize) {
                (*visit, piece) = (unvisited, pieces.way_out[piece as usize]);
            }
        }
        self.visits[from.0 as usize] =
            Visit { search: self.search, entry: from.1, ..Visit::default() };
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
        let inshore = here.sailed < INSHORE || distance(here.entry, goal) < INSHORE;
        let mouths = match inshore || here.leads_in {
            true => pieces.mouths_of(piece),
            false => pieces.through_mouths_of(piece),
        };
        for mouth in mouths {
            let next = &mut self.visits[mouth.to as usize];
            let seen = next.search == self.search;
            let is_fringe = !inshore && pieces.way_out[mouth.to as usize] != NONE;
            if (seen && next.closed) || (!seen && is_fringe) {
                continue;
            }
            let door = mouth.door(here.entry, goal);
            let entry = centre(door[1]);
            let sailed = here.sailed + distance(here.entry, entry);
            let estimate = (sailed + EAGERNESS * distance(entry, goal)) as f32;
            if !seen || estimate < next.estimate {
                let (search, parent, leads_in) = (self.search, piece, seen && next.leads_in);
                *next = Visit {
                    search,
                    closed: false,
                    leads_in,
                    parent,
                    door,
                    entry,
                    sailed,
                    estimate,
                };
                self.open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(mouth.to)));
            }
        }
        None
    }

    /// The route that was found. Each point shares a piece, or a cell's side, with the next.
    pub(super) fn route(&self, points: &mut Vec<Xy>) {
        let [(first, start), (mut piece, goal)] = self.ends;
        points.push(goal);
        while piece != first {
            let Visit { parent, door, .. } = self.visits[piece as usize];
            points.extend([centre(door[1]), centre(door[0])]);
            piece = parent;
        }
        points.push(start);
        points.dedup();
        points.reverse();
    }
}

impl Mouth {
    /// The cells on either side through which the way from `from` to `goal` is shortest.
    fn door(&self, from: Xy, goal: Xy) -> [[u32; 2]; 2] {
        let (axis, edge) = (usize::from(self.axis), f64::from(self.edge));
        let (before, beyond) = ((from[axis] - edge).abs(), (goal[axis] - edge).abs());
        let share = before / (before + beyond).max(1e-9);
        let along = from[1 - axis] + (goal[1 - axis] - from[1 - axis]) * share;
        let berth = ((self.cells[1] - self.cells[0]) / 2).min(BERTH);
        let mut door = [[(along as u32).clamp(self.cells[0] + berth, self.cells[1] - berth); 2]; 2];
        door[0][axis] = self.edge - u32::from(self.rising);
        door[1][axis] = self.edge - u32::from(!self.rising);
        door
    }
}
