//! The coarse route: A* over pieces, entering each where the way to the goal is straightest.

use alloc::vec::Vec;

use glam::DVec2;

use super::pieces::{NONE, Opening, Pieces};
use crate::search::frontier::Frontier;

/// The way still to go counts this many times over, which spares much searching in open water.
const HEURISTIC_WEIGHT: f64 = 1.1;
/// Estimates are queued in these parts of a cell.
const KEYS_PER_CELL: f64 = 4.0;
/// Openings are passed this many cells from their sides, where the next one is usually in sight.
const OPENING_MARGIN: u32 = 24;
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
    entry: DVec2,
    sailed: f64,
    estimate: f32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct CoarseSearch {
    visits: Vec<Visit>,
    search: u32,
    open: Frontier,
    ends: [(u32, DVec2); 2],
}

impl CoarseSearch {
    /// Starts a search between two points of one waterway, each with its piece.
    pub(super) fn start(&mut self, pieces: &Pieces, from: (u32, DVec2), to: (u32, DVec2)) {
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
        let straight = (from.1.distance(to.1) * KEYS_PER_CELL) as u64;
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
        let inshore = here.sailed < INSHORE || here.entry.distance(goal) < INSHORE;
        let openings = match inshore || here.leads_in {
            true => pieces.openings_of(piece),
            false => pieces.through_openings_of(piece),
        };
        for opening in openings {
            let next = &mut self.visits[opening.to as usize];
            let seen = next.search == self.search;
            let is_fringe = !inshore && pieces.way_out[opening.to as usize] != NONE;
            if (seen && next.closed) || (!seen && is_fringe) {
                continue;
            }
            let entry = opening.entry(here.entry, goal);
            let sailed = here.sailed + here.entry.distance(entry);
            let estimate = (sailed + HEURISTIC_WEIGHT * entry.distance(goal)) as f32;
            if !seen || estimate < next.estimate {
                let (search, parent, leads_in) = (self.search, piece, seen && next.leads_in);
                *next = Visit {
                    search,
                    closed: false,
                    leads_in,
                    parent,
                    step: opening.step(),
                    entry,
                    sailed,
                    estimate,
                };
                self.open.push((estimate * KEYS_PER_CELL as f32) as i64 as u64, opening.to);
            }
        }
        None
    }

    /// The route that was found. Each point shares a piece, or a cell's side, with the next.
    pub(super) fn route(&self, points: &mut Vec<DVec2>) {
        let [(first, start), (mut piece, goal)] = self.ends;
        points.push(goal);
        while piece != first {
            let Visit { parent, entry, step, .. } = self.visits[piece as usize];
            points.extend([entry, entry - DVec2::from(step.map(f64::from))]);
            piece = parent;
        }
        points.push(start);
        points.dedup();
        points.reverse();
    }
}

impl Opening {
    /// The middle of the cell beyond it through which the way from `from` to `goal` is shortest.
    #[inline]
    fn entry(&self, from: DVec2, goal: DVec2) -> DVec2 {
        // Indexing by the axis would go through memory, and stall.
        let turned = |at: DVec2| if self.axis == 0 { at } else { DVec2::new(at.y, at.x) };
        let (from, goal, edge) = (turned(from), turned(goal), f64::from(self.edge));
        let (before, beyond) = ((from.x - edge).abs(), (goal.x - edge).abs());
        let along = from.y + (goal.y - from.y) * before / (before + beyond + 1e-9);
        let berth = ((self.cells[1] - self.cells[0]) / 2).min(OPENING_MARGIN);
        let along = (along as u32).max(self.cells[0] + berth).min(self.cells[1] - berth);
        turned(DVec2::new(edge + f64::from(u8::from(self.rising)) - 0.5, f64::from(along) + 0.5))
    }

    fn step(&self) -> [i8; 2] {
        [0, 1].map(|axis| i8::from(axis == self.axis) * (2 * i8::from(self.rising) - 1))
    }
}
