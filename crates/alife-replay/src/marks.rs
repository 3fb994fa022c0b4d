//! What stays in one place for a while: fights, missions, parked vehicles and remains.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use alife_runtime::world::{SideId, Work};
use alife_runtime::{Place, Runtime};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::even_sample::{Thinning, is_drawn};
use crate::track::{Spot, spot};
use crate::{Frame, words};

/// The most of one kind that are kept.
const MOST: usize = 20_000;

#[derive(Debug, Serialize)]
pub(crate) struct Mark {
    at: Spot,
    side: Option<usize>,
    text: String,
    /// For a fight, the most groups that were in it at once.
    size: usize,
    first: Frame,
    /// The first frame at which it was missed.
    end: Option<Frame>,
    #[serde(skip)]
    is_seen: bool,
}

impl Mark {
    pub(crate) fn new(at: Place, side: Option<SideId>, text: impl Into<String>) -> Self {
        let (at, side, text) = (spot(at), side.map(SideId::index), text.into());
        Self { at, side, text, size: 0, first: 0, end: None, is_seen: true }
    }
}

/// The marks of one kind, each under a key. Past the limit they are an even sample.
#[derive(Debug, Default)]
pub(crate) struct MarkList {
    present: BTreeMap<u64, Mark>,
    ended: Vec<(u64, Mark)>,
    thinning: Thinning,
}

impl MarkList {
    /// Notes that a thing is there now, and gives its mark if it is in the sample.
    pub(crate) fn see(
        &mut self,
        frame: Frame,
        key: impl Hash,
        make: impl FnOnce() -> Mark,
    ) -> Option<&mut Mark> {
        while self.present.len() + self.ended.len() >= MOST {
            self.thinning.double();
            let one_in = self.thinning.one_in;
            self.present.retain(|key, _| is_drawn(*key, one_in));
            self.ended.retain(|(key, _)| is_drawn(*key, one_in));
        }
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let key = Some(hasher.finish()).filter(|key| is_drawn(*key, self.thinning.one_in))?;
        let mark = self.present.entry(key).or_insert_with(|| Mark { first: frame, ..make() });
        mark.is_seen = true;
        Some(mark)
    }

    /// Ends those that have not been seen since the last call.
    fn end_the_rest(&mut self, frame: Frame) {
        let missed = self.present.extract_if(.., |_, mark| !std::mem::take(&mut mark.is_seen));
        self.ended.extend(missed.map(|(key, mark)| (key, Mark { end: Some(frame), ..mark })));
    }

    fn forget(&mut self, frames: Frame) {
        self.ended.retain(|(_, mark)| mark.end > Some(frames));
        for mark in self.ended.iter_mut().map(|(_, mark)| mark).chain(self.present.values_mut()) {
            mark.first = mark.first.saturating_sub(frames);
            mark.end = mark.end.map(|end| end - frames);
        }
        self.thinning.next_part(self.present.len() + self.ended.len() < MOST / 4);
    }
}

impl Serialize for MarkList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kept: Vec<_> =
            self.ended.iter().map(|(_, mark)| mark).chain(self.present.values()).collect();
        let mut list = serializer.serialize_struct("MarkList", 2)?;
        list.serialize_field("kept", &kept)?;
        list.serialize_field("oneIn", &self.thinning)?;
        list.end()
    }
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Marks {
    fights: MarkList,
    missions: MarkList,
    pub(crate) parked: MarkList,
    remains: MarkList,
}

impl Marks {
    /// Samples those that come and go quickly.
    pub(crate) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        for fight in runtime.fights() {
            let make = || Mark::new(fight.place(), None, "");
            if let Some(mark) = self.fights.see(frame, fight.id(), make) {
                mark.size = mark.size.max(fight.groups().count());
            }
        }
        self.fights.end_the_rest(frame);
        let world = runtime.world();
        for job in world.jobs() {
            let Work::Mission { name, about, .. } = &job.work else { continue };
            let make = || Mark::new(job.at, Some(job.side), words::mission(world, name, *about));
            self.missions.see(frame, job.id, make);
        }
        self.missions.end_the_rest(frame);
    }

    /// Samples those that last, of which there can be very many.
    pub(crate) fn survey(&mut self, runtime: &Runtime, frame: Frame) {
        let world = runtime.world();
        for vehicle in world.vehicles().filter(|vehicle| vehicle.group().is_none()) {
            let at = vehicle.pose().place;
            let make = || Mark::new(at, vehicle.side(), &vehicle.kind().name);
            self.parked.see(frame, (vehicle.id(), spot(at)), make);
        }
        self.parked.end_the_rest(frame);
        for remains in runtime.remains() {
            let is_wreck = matches!(remains.body, alife_runtime::Body::Vehicle(_));
            let make =
                || Mark::new(remains.at, world.side_named(&remains.side).ok(), &remains.class);
            if let Some(mark) = self.remains.see(frame, remains.body, make) {
                // The page draws a wreck larger than a corpse.
                mark.size = is_wreck.into();
            }
        }
        self.remains.end_the_rest(frame);
    }

    pub(crate) fn forget(&mut self, frames: Frame) {
        for list in [&mut self.fights, &mut self.missions, &mut self.parked, &mut self.remains] {
            list.forget(frames);
        }
    }
}
