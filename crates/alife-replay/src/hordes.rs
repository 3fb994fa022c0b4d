//! Where each horde was, and how many of it were alive.

use alife_runtime::Runtime;
use alife_runtime::horde::HordeId;
use serde::Serialize;

use crate::Frame;
use crate::changes::Changes;
use crate::even_sample::EvenSample;
use crate::track::Track;

#[derive(Debug, Serialize)]
struct Horde {
    #[serde(skip)]
    id: HordeId,
    radius: f64,
    track: Track,
    alive: Changes<usize>,
}

#[derive(Debug, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Hordes {
    /// In order of id.
    seen: EvenSample<Horde, 4000>,
    #[serde(skip)]
    newest: Option<HordeId>,
}

impl Hordes {
    pub(crate) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        for horde in runtime.hordes().into_iter().flat_map(|director| director.hordes()) {
            let (id, area) = (horde.id(), horde.area());
            if self.newest < Some(id) {
                self.newest = Some(id);
                let (track, alive) = Default::default();
                self.seen.offer(|| Horde { id, radius: area.radius.round(), track, alive });
            }
            if let Ok(found) = self.seen.kept().binary_search_by_key(&id, |horde| horde.id) {
                let record = &mut self.seen.kept_mut()[found];
                record.track.push(frame, area.centre);
                record.alive.note(frame, horde.members().len());
            }
        }
    }

    pub(crate) fn forget(&mut self, frames: Frame) {
        self.seen.retain(|horde| {
            horde.alive.forget(frames);
            horde.track.forget(frames)
        });
    }
}
