//! Puts a long route together from shared legs, and tidies only what is its own.
//!
//! A route's own stretches are its first and last, and those where the shared legs would take it
//! into danger or an obstacle.

use alife_core::{MapId, Point};
use alife_path::{BLOCKED, Stretch};

use super::foothold::Kind;
use super::shared_legs::{Shared, SharedLegs};
use super::tidy::Bend;
use super::{Berth, Care, Caution, Land, TOP_SPEED, Tidy};
use crate::ModeId;
use crate::frame::from_path;

/// The work of taking a shared stretch, with its part of the work of tidying it once.
const SHARED_WORK: u64 = 24;
/// A corner at a joint is left if the way round it is at most this many times the way past it.
const NEARLY_STRAIGHT: f64 = 1.01;
/// The most bends that are cut out at one joint.
const MOST_CUTS: usize = 3;

/// One walk of one mover.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub(crate) map: MapId,
    pub(crate) mode: ModeId,
    pub(crate) ends: [Point; 2],
    pub(crate) berths: [Berth; 2],
    pub(crate) caution: Caution<'a>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Pass {
    #[default]
    FindShared,
    Append,
    /// The route's own stretches are being tidied, as far as the one at `position`.
    TidyOwn,
    CutJoints,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Stitch {
    pass: Pass,
    /// The stretch that the pass has come to.
    position: usize,
    stretches: Vec<Stretch>,
    /// For each stretch, the shared legs that the route takes.
    taken: Vec<Option<Shared>>,
    /// The ends of the own stretches that are being tidied, with their berths.
    own: Option<([Point; 2], [Berth; 2])>,
    cells: Vec<alife_path::Cell>,
    /// The route so far, from its start.
    bends: Vec<Bend>,
    /// The positions of the bends at which two separately tidied parts meet.
    joints: Vec<usize>,
    shared: SharedLegs,
}

impl Stitch {
    pub(crate) fn start(&mut self, from: Point, stretches: &[Stretch]) {
        (self.pass, self.position) = (Pass::FindShared, 0);
        self.stretches.clear();
        self.stretches.extend_from_slice(stretches);
        self.taken.clear();
        self.bends.clear();
        self.bends.push(Bend { at: from, factor: 1.0, on_road: false });
        self.joints.clear();
        self.shared.clear_if_full();
    }

    /// Forgets the shared legs, which a change to the ground or the settings has outdated.
    pub(crate) fn forget(&mut self) {
        self.shared.clear();
    }

    /// Works until the meter runs out. Once it is done, it says whether there is a way.
    pub(crate) fn advance(
        &mut self,
        land: &Land<'_>,
        walk: Walk<'_>,
        tidy: &mut Tidy,
    ) -> Option<bool> {
        while land.work.left() > 0 {
            match self.pass {
                Pass::FindShared => self.find_shared(land, walk, tidy),
                Pass::Append => {
                    if self.append(land, walk, tidy).is_none() {
                        return Some(false);
                    }
                }
                Pass::TidyOwn => {
                    let Some((ends, berths)) = self.own else { return Some(false) };
                    if !tidy.advance(land, ends, berths, walk.caution)? {
                        return Some(false);
                    }
                    self.bends.extend_from_slice(tidy.legs());
                    self.pass = Pass::Append;
                }
                Pass::CutJoints => match self.joints.pop() {
                    Some(joint) => self.cut_joint(land, joint, walk.caution),
                    None => return Some(true),
                },
            }
            land.work.end_step();
        }
        None
    }

    /// The end of each leg, once it is done.
    pub(crate) fn legs(&self) -> &[Bend] {
        &self.bends[1..]
    }

    fn find_shared(&mut self, land: &Land<'_>, walk: Walk<'_>, tidy: &mut Tidy) {
        let position = self.taken.len();
        let Some(&stretch) = self.stretches.get(position) else {
            return self.pass = Pass::Append;
        };
        if position == 0 || position + 1 == self.stretches.len() {
            return self.taken.push(None);
        }
        land.spend(SHARED_WORK);
        let shared = self.shared.find(land, (walk.map, walk.mode), stretch, tidy);
        let suits = |shared: &Shared| {
            shared.region == walk.berths[0].region
                && land.is_harmless(self.shared.bends(*shared), walk.caution)
        };
        self.taken.push(shared.filter(suits));
    }

    /// Appends the next shared stretch, or begins to tidy the route's own up to the next.
    fn append(&mut self, land: &Land<'_>, walk: Walk<'_>, tidy: &mut Tidy) -> Option<()> {
        let (first, last_bend) = (self.position, self.bends.len() - 1);
        let Some(&stretch) = self.stretches.get(first) else {
            self.pass = Pass::CutJoints;
            return Some(());
        };
        if first > 0 {
            self.joints.push(last_bend);
        }
        if let Some(shared) = self.taken[first] {
            self.shared.write(stretch, shared, &mut self.bends);
            self.position += 1;
            return Some(());
        }
        self.cells.clear();
        self.cells.push(stretch.start());
        while self.taken.get(self.position).is_some_and(Option::is_none) {
            self.stretches[self.position].write(&land.layer.hierarchy, &mut self.cells).ok()?;
            self.position += 1;
        }
        land.spend(8 + self.cells.len() as u64 / 4);
        let from = match first {
            0 => walk.berths[0],
            _ => land.berth_in(from_path(stretch.start()))?,
        };
        let (end, to) = match self.stretches.get(self.position) {
            Some(next) => land.berth_in(from_path(next.start())).map(|berth| (berth.at, berth))?,
            None => (walk.ends[1], walk.berths[1]),
        };
        tidy.start(self.cells.iter().copied().map(from_path), Care::Quick);
        self.own = Some(([self.bends[last_bend].at, end], [from, to]));
        self.pass = Pass::TidyOwn;
        Some(())
    }

    /// Takes out the kink where the route bends to pass a portal, unless it is on a road there.
    fn cut_joint(&mut self, land: &Land<'_>, mut joint: usize, caution: Caution<'_>) {
        land.spend(2);
        if land.foothold(land.frame.cell_at(self.bends[joint].at)).kind == Kind::Road {
            return;
        }
        let earlier = self.joints.last().copied().unwrap_or(0);
        if joint == earlier || !self.cut_out(land, joint, caution) {
            return;
        }
        for _ in 1..MOST_CUTS {
            if self.cut_out(land, joint, caution) {
                continue;
            }
            joint -= 1;
            if joint == earlier || !self.cut_out(land, joint, caution) {
                return;
            }
        }
    }

    /// Drops a bend if the straight line past it is clear and quicker, and says whether it did.
    fn cut_out(&mut self, land: &Land<'_>, position: usize, caution: Caution<'_>) -> bool {
        let Some(&[from, bend, to]) = self.bends.get(position - 1..position + 2) else {
            return false;
        };
        let (before, after) = (from.at.distance(bend.at), bend.at.distance(to.at));
        let direct = from.at.distance(to.at);
        if bend.on_road || direct == 0.0 || before + after <= NEARLY_STRAIGHT * direct {
            return false;
        }
        let at_top_speed = before / f64::from(bend.factor) + after / f64::from(to.factor);
        let (limit, mut cost) = (f64::from(TOP_SPEED) * at_top_speed / direct, 0.0);
        let is_quicker = land.frame.trace(from.at, to.at, |cell, enters, leaves| {
            land.spend(1);
            let here = land.cost(cell);
            cost += f64::from(here) * (leaves - enters);
            here != BLOCKED && cost + f64::from(TOP_SPEED) * (1.0 - leaves) <= limit
        });
        let is_cut = is_quicker
            && land.is_all_plain(from.at, to.at)
            && land.is_harmless(&[from, to], caution);
        if is_cut {
            self.bends[position + 1].factor = (f64::from(TOP_SPEED) / cost).min(1.0) as f32;
            self.bends.remove(position);
        }
        is_cut
    }
}
