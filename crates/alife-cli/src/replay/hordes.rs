//! Where each horde was, and how many of it were alive.

use alife_runtime::Runtime;
use alife_runtime::horde::HordeId;
use serde::Serialize;

use super::Frame;
use super::even_sample::EvenSample;
use super::track::Track;

#[derive(Serialize)]
struct Horde {
    #[serde(skip)]
    id: HordeId,
    radius: f64,
    track: Track,
    alive: Vec<(Frame, usize)>,
}

#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Hordes {
    /// In order of id.
    seen: EvenSample<Horde, 4000>,
    #[serde(skip)]
    newest: Option<HordeId>,
}

impl Hordes {
    pub(super) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        for horde in runtime.hordes().into_iter().flat_map(|director| director.hordes()) {
            let (id, area, alive) = (horde.id(), horde.area(), horde.members().len());
            if self.newest < Some(id) {
                self.newest = Some(id);
                let radius = area.radius.round();
                self.seen.offer(|| Horde {
                    id,
                    radius,
                    track: Track::default(),
                    alive: Vec::new(),
                });
            }
            if let Ok(found) = self.seen.kept().binary_search_by_key(&id, |horde| horde.id) {
                let record = &mut self.seen.kept_mut()[found];
                record.track.push(frame, area.centre);
                if record.alive.last().is_none_or(|(_, last)| *last != alive) {
                    record.alive.push((frame, alive));
                }
            }
        }
    }
}
