//! Where virtual fights went on, and for how long.

use alife_runtime::{FightId, Runtime};
use serde::Serialize;

use super::Frame;
use super::even_sample::EvenSample;
use super::track::{Spot, spot};

#[derive(Serialize)]
struct Fight {
    #[serde(skip)]
    id: FightId,
    at: Spot,
    first: Frame,
    last: Frame,
    /// The most groups that were in it at once.
    groups: usize,
}

#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Fights {
    /// In order of id.
    seen: EvenSample<Fight, 20_000>,
    #[serde(skip)]
    newest: Option<FightId>,
}

impl Fights {
    pub(super) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        for battle in runtime.fights() {
            let (id, groups) = (battle.id(), battle.groups().count());
            if self.newest < Some(id) {
                self.newest = Some(id);
                let at = spot(battle.place());
                self.seen.offer(|| Fight { id, at, first: frame, last: frame, groups });
            } else if let Ok(found) = self.seen.kept().binary_search_by_key(&id, |fight| fight.id) {
                let fight = &mut self.seen.kept_mut()[found];
                (fight.last, fight.groups) = (frame, fight.groups.max(groups));
            }
        }
    }
}
