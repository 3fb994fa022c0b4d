//! The coarse route: A* over pieces, entering each where the way to the goal is straightest.

use alloc::vec::Vec;

use super::pieces::{Mouth, NONE, Pieces};
use super::{Xy, distance};
use crate::search::frontier::Frontier;

/// The way still to go counts this many times over, which spares much searching in open water.
const EAGERNESS: f64 = 1.1;
/// Estimates are queued in these parts of a cell.
const KEYS_A_CELL: f64 = 4.0;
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
    /// The step from the parent's last cell to this piece's first.
    step: [i8; 2],
    /// Where the boat comes in, and how far it has sailed by then.
    entry: Xy,
    sailed: f64,
    estimate: f32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Coarse {
    visits: Vec<Visit>,
    search: u32,
    open: Frontier,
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
        let straight = (distance(from.1, to.1) * KEYS_A_CELL) as u64;
        self.open.reset(straight, 1 + straight / 2048);
        self.open.push(straight, from.0);
        self.ends = [from, to];
    }

    /// Looks beyond one piece. Says, once it is known, whether the goal was found.
    pub(super) fn step(&mut self, pieces: &Pieces) -> Option<bool> {
        let (last, goal) = self.ends[1];
        let piece = loop {
            let Some(piece) = self.open.pop(u64::MAX) else { return Some(false) };
            if !core::mem::replace(&mut self.visits[piece as usize].closed, true) {
                break piece;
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
            let entry = mouth.entry(here.entry, goal);
            let sailed = here.sailed + distance(here.entry, entry);
            let estimate = (sailed + EAGERNESS * distance(entry, goal)) as f32;
            if !seen || estimate < next.estimate {
                let (search, parent, leads_in) = (self.search, piece, seen && next.leads_in);
                *next = Visit {
                    search,
                    closed: false,
                    leads_in,
                    parent,
                    step: mouth.step(),
                    entry,
                    sailed,
                    estimate,
                };
                self.open.push((estimate * KEYS_A_CELL as f32) as i64 as u64, mouth.to);
            }
        }
        None
    }

    /// The route that was found. Each point shares a piece, or a cell's side, with the next.
    pub(super) fn route(&self, points: &mut Vec<Xy>) {
        let [(first, start), (mut piece, goal)] = self.ends;
        points.push(goal);
        while piece != first {
            let Visit { parent, entry, step, .. } = self.visits[piece as usize];
            points.extend([entry, [0, 1].map(|axis| entry[axis] - f64::from(step[axis]))]);
            piece = parent;
        }
        points.push(start);
        points.dedup();
        points.reverse();
    }
}

impl Mouth {
    /// The middle of the cell beyond it through which the way from `from` to `goal` is shortest.
    #[inline]
    fn entry(&self, from: Xy, goal: Xy) -> Xy {
        // Indexing by the axis would go through memory, and stall.
        let turned = |[x, y]: Xy| if self.axis == 0 { [x, y] } else { [y, x] };
        let (from, goal, edge) = (turned(from), turned(goal), f64::from(self.edge));
        let (before, beyond) = ((from[0] - edge).abs(), (goal[0] - edge).abs());
        let along = from[1] + (goal[1] - from[1]) * before / (before + beyond + 1e-9);
        let berth = ((self.cells[1] - self.cells[0]) / 2).min(BERTH);
        let along = (along as u32).max(self.cells[0] + berth).min(self.cells[1] - berth);
        turned([edge + f64::from(u8::from(self.rising)) - 0.5, f64::from(along) + 0.5])
    }

    fn step(&self) -> [i8; 2] {
        [0, 1].map(|axis| i8::from(axis == self.axis) * (2 * i8::from(self.rising) - 1))
    }
}
