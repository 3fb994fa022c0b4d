//! Pulls a route tight like a string, a bend at a time. All in cells.

use alloc::vec::Vec;

use super::pieces::Pieces;
use super::{Xy, distance, lerp};

/// New legs keep this far inside the wet cells, so that any part of one is clear in its own right.
pub(super) const MARGIN: f64 = 0.01;
/// Passes over the route: the first only skips points, and the last adds none.
const PASSES: u8 = 4;
/// A bend becomes two only if that saves this many cells.
const WORTH_A_BEND: f64 = 2.0;

#[derive(Debug, Clone, Default)]
pub(super) struct Pull {
    /// The route as the last pass left it.
    pub(super) slack: Vec<Xy>,
    tight: Vec<Xy>,
    next: usize,
    pass: u8,
    /// Sightings since the count was last taken.
    looks: u64,
}

impl Pull {
    pub(super) fn clear(&mut self) {
        self.slack.clear();
        self.tight.clear();
        (self.next, self.pass) = (0, 0);
    }

    pub(super) fn is_done(&self) -> bool {
        self.pass == PASSES || self.slack.len() <= 2
    }

    /// Tightens one bend, and returns the work that took.
    pub(super) fn step(&mut self, pieces: &Pieces) -> u64 {
        match self.tight.last().copied() {
            None => self.keep(),
            Some(_) if self.next + 1 == self.slack.len() => {
                self.keep();
                core::mem::swap(&mut self.slack, &mut self.tight);
                self.tight.clear();
                (self.next, self.pass) = (0, self.pass + 1);
            }
            Some(from) if self.pass == 0 => self.skip(pieces, from),
            Some(from) => self.ease(pieces, from),
        }
        1 + core::mem::take(&mut self.looks)
    }

    fn keep(&mut self) {
        self.tight.push(self.slack[self.next]);
        self.next += 1;
    }

    fn sees(&mut self, pieces: &Pieces, from: Xy, to: Xy) -> bool {
        self.looks += 1;
        pieces.sees(from, to, MARGIN)
    }

    /// Gallops to a far point that is still in sight.
    fn skip(&mut self, pieces: &Pieces, from: Xy) {
        let (mut stride, mut growing) = (1, true);
        while stride > 0 {
            let ahead = self.slack.get(self.next + stride).copied();
            let seen = ahead.is_some_and(|ahead| self.sees(pieces, from, ahead));
            self.next += if seen { stride } else { 0 };
            growing &= seen;
            stride = if growing { stride * 2 } else { stride / 2 };
        }
        if self.next + 1 < self.slack.len() {
            self.keep();
        }
    }

    /// Drops a bend, or slides it in along each of its legs and then cuts it if it is still wide.
    fn ease(&mut self, pieces: &Pieces, from: Xy) {
        let (mut bend, to) = (self.slack[self.next], self.slack[self.next + 1]);
        self.next += 1;
        if self.sees(pieces, from, to) {
            return;
        }
        for (toward, other) in [(to, from), (from, to)] {
            let leg = |share| [lerp(bend, toward, share), other];
            bend = leg(self.furthest(pieces, distance(bend, toward), leg))[0];
        }
        let detour = |a: Xy, b: Xy| distance(a, bend) + distance(bend, b) - distance(a, b);
        if self.pass + 1 < PASSES && detour(from, to) > WORTH_A_BEND {
            let cut = |share| [lerp(bend, from, share), lerp(bend, to, share)];
            let [a, b] = cut(self.furthest(pieces, distance(from, to), cut));
            if detour(a, b) > WORTH_A_BEND {
                self.tight.extend([a, b]);
                return;
            }
        }
        self.tight.push(bend);
    }

    /// A large share of `length` at which `leg` is still clear, to about a cell in a hundred.
    fn furthest(&mut self, pieces: &Pieces, length: f64, leg: impl Fn(f64) -> [Xy; 2]) -> f64 {
        let (mut clear, mut step) = (0.0, 0.5);
        while step * length > 1.0 && step > 0.002 {
            let [from, to] = leg(clear + step);
            clear += if self.sees(pieces, from, to) { step } else { 0.0 };
            step /= 2.0;
        }
        clear
    }
}
