//! Fills in a coarse route's detail and pulls it tight like a string, a bend at a time. All in cells.

use alloc::vec::Vec;

use glam::DVec2;

use super::lerp;
use super::pieces::Pieces;
use super::tile::{SIDE, WetCells, centre};

/// New legs keep this far inside the wet cells, so that any part of one is clear in its own right.
pub(super) const MARGIN: f64 = 0.01;
/// The most passes over the route. The first only skips points and fills in detail.
const PASSES: u8 = 5;
/// A bend is moved or split only if that could save this many cells, and a share of a mean leg.
const LEAST_SAVING_CELLS: f64 = 0.5;
/// The least and the greatest share. Between them it grows by so much for each cell of the route,
/// since a long voyage has few of its legs by a bank.
const LEAST_SAVING_SHARES: [f64; 2] = [0.004, 0.012];
const SHARE_PER_CELL: f64 = 1e-6;

#[derive(Debug, Clone, Default)]
pub(super) struct StringPull {
    /// The route as the last pass left it.
    pub(super) slack: Vec<DVec2>,
    tight: Vec<DVec2>,
    next: usize,
    pass: u8,
    /// The route's length before this pass, once the first is over.
    length: f64,
    /// Work since the count was last taken.
    work: u64,
    waves: Vec<WetCells>,
    turns: Vec<DVec2>,
}

/// A channel that runs aslant may be charted as a flight of steps, one cell each. No straight line
/// joins their centres, but one does join the middles of the sides between them.
fn cut_stairs(turns: &mut [DVec2]) {
    let is_step = |from: DVec2, to: DVec2| from.distance(to) < 1.01;
    let mut before = None;
    for position in 0..turns.len().saturating_sub(1) {
        let (turn, next) = (turns[position], turns[position + 1]);
        if before.is_some_and(|before| is_step(before, turn)) && is_step(turn, next) {
            turns[position] = lerp(turn, next, 0.5);
        }
        before = Some(turn);
    }
}

impl StringPull {
    pub(super) fn clear(&mut self) {
        self.slack.clear();
        self.tight.clear();
        (self.next, self.pass, self.length) = (0, 0, f64::INFINITY);
    }

    pub(super) fn is_done(&self) -> bool {
        self.pass == PASSES || self.slack.len() < 2
    }

    /// Tightens one bend, and returns the work that took.
    pub(super) fn step(&mut self, pieces: &Pieces) -> u64 {
        match self.tight.last().copied() {
            None => self.keep(),
            Some(_) if self.next == self.slack.len() => self.end_pass(),
            Some(from) if self.pass == 0 => self.skip(pieces, from),
            Some(_) if self.next + 1 == self.slack.len() => self.keep(),
            Some(from) => self.tighten_bend(pieces, from),
        }
        1 + core::mem::take(&mut self.work)
    }

    fn keep(&mut self) {
        self.tight.push(self.slack[self.next]);
        self.next += 1;
    }

    fn end_pass(&mut self) {
        core::mem::swap(&mut self.slack, &mut self.tight);
        self.tight.clear();
        let length = self.slack.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let saved = core::mem::replace(&mut self.length, length) - length;
        (self.next, self.pass) =
            (0, if saved > self.least_saving() { self.pass + 1 } else { PASSES });
    }

    fn least_saving(&self) -> f64 {
        let bends = self.slack.len() as f64;
        let share =
            (SHARE_PER_CELL * self.length).clamp(LEAST_SAVING_SHARES[0], LEAST_SAVING_SHARES[1]);
        LEAST_SAVING_CELLS.max(share * self.length / bends)
    }

    fn sees(&mut self, pieces: &Pieces, from: DVec2, to: DVec2) -> bool {
        self.work += 2;
        pieces.sees(from, to, MARGIN)
    }

    /// Takes ever longer strides to a far point that is still in sight, or else finds the way to the very next one.
    fn skip(&mut self, pieces: &Pieces, from: DVec2) {
        let (mut reached, mut stride, mut growing) = (self.next - 1, 4, true);
        while stride > 0 {
            let ahead = (reached + stride).min(self.slack.len() - 1);
            let seen = ahead > reached && self.sees(pieces, self.slack[ahead], from);
            reached = if seen { ahead } else { reached };
            growing &= seen;
            stride = if growing {
                stride * 4
            } else {
                stride.min(ahead - reached + stride * usize::from(seen)) / 2
            };
        }
        if reached >= self.next {
            self.next = reached;
        } else if self.walk_through_tile(pieces, from) {
            return;
        }
        self.keep();
    }

    /// Puts the turns of a walk through one tile before the next point, and says whether there are
    /// any. There are none where the leg is wet and only lacks the margin.
    fn walk_through_tile(&mut self, pieces: &Pieces, from: DVec2) -> bool {
        let to = self.slack[self.next];
        let Some(piece) = pieces.at(from).map(|piece| &pieces.all[piece as usize]) else {
            return false;
        };
        let cells = [from, to].map(|at| at.as_uvec2().to_array());
        self.turns.clear();
        self.turns.push(centre(cells[0]));
        if let Some(bits) = piece.bits.as_ref().filter(|_| pieces.at(from) == pieces.at(to)) {
            let [from, to] = cells.map(|cell| cell.map(|cell| cell % SIDE));
            let steps = bits.walk(from, to, &mut self.waves, |[x, y]| {
                self.turns.push(centre([piece.corner[0] + x, piece.corner[1] + y]));
            });
            self.work += steps as u64;
        }
        self.turns.push(centre(cells[1]));
        self.turns.dedup();
        cut_stairs(&mut self.turns);
        self.turns.retain(|turn| *turn != from && *turn != to);
        self.turns.dedup();
        // The first turn is in the same cell or in line with it, so it needs no check.
        let Some((first, rest)) = self.turns.split_first() else { return false };
        self.tight.push(*first);
        self.slack.splice(self.next..self.next, rest.iter().copied());
        true
    }

    /// Drops a bend, or slides it in along each of its legs and then cuts it if it is still wide.
    fn tighten_bend(&mut self, pieces: &Pieces, from: DVec2) {
        let (mut bend, to, least_saving) =
            (self.slack[self.next], self.slack[self.next + 1], self.least_saving());
        self.next += 1;
        if self.sees(pieces, from, to) {
            return;
        }
        let detour =
            |a: DVec2, bend: DVec2, b: DVec2| a.distance(bend) + bend.distance(b) - a.distance(b);
        for (toward, other) in [(to, from), (from, to)] {
            let leg = |share| [lerp(bend, toward, share), other];
            let saved = |share| detour(leg(share)[0], bend, other);
            bend = leg(self.furthest(pieces, least_saving, leg, saved))[0];
        }
        let cut = |share| [lerp(bend, from, share), lerp(bend, to, share)];
        let whole = detour(from, bend, to);
        let share = self.furthest(pieces, 2.0 * least_saving, cut, |share| whole * share);
        match share > 0.0 {
            true => self.tight.extend(cut(share)),
            false => self.tight.push(bend),
        }
    }

    /// A large share at which `leg` is still clear. The search stops once a further step would save less
    /// than `least_saving`.
    fn furthest(
        &mut self,
        pieces: &Pieces,
        least_saving: f64,
        leg: impl Fn(f64) -> [DVec2; 2],
        saved: impl Fn(f64) -> f64,
    ) -> f64 {
        let (mut clear, mut step) = (0.0, 0.5);
        while saved(clear + step) - saved(clear) > least_saving {
            let [from, to] = leg(clear + step);
            clear += if self.sees(pieces, from, to) { step } else { 0.0 };
            step /= 2.0;
        }
        clear
    }
}
