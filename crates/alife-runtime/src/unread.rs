//! Unread events in a save. They are no part of the state, and none of its hash.

use alife_systems::Parts;
use alife_systems::event_queue::EventQueue;
use alife_world::merge::EventTranslation;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Error, Event, WorldEvent, WorldTime, infected};

type Queue = EventQueue<(WorldTime, Event)>;

/// The events that a host had yet to read when it saved.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct UnreadEvents {
    #[serde(serialize_with = "write_for_host", deserialize_with = "read_queue")]
    queued: Queue,
    /// What commands have caused since the last tick. A resume finds these in its own section.
    pending: Vec<(WorldTime, WorldEvent)>,
    /// How many were saved in a form that this release cannot read.
    unreadable: u64,
}

/// The events in the form that the host is shown, which is the one that is saved.
fn for_host(queue: &Queue) -> impl Iterator<Item = (WorldTime, Event)> {
    queue.iter().map(|(time, event)| (*time, infected::for_host(event.clone())))
}

fn write_for_host<S: Serializer>(queue: &Queue, serializer: S) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(Some(queue.len()))?;
    for_host(queue).try_for_each(|entry| list.serialize_element(&entry))?;
    list.end()
}

fn read_queue<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Queue, D::Error> {
    Vec::<(WorldTime, Event)>::deserialize(deserializer).map(Queue::from_iter)
}

impl UnreadEvents {
    /// A copy of those that wait now.
    pub(crate) fn of(Parts { world, events, .. }: &Parts) -> Self {
        let queued = events.unread().clone();
        Self { queued, pending: world.pending_events().to_vec(), unreadable: 0 }
    }

    /// How many there are, readable or not.
    pub(crate) fn count(&self) -> u64 {
        self.unreadable.saturating_add((self.queued.len() + self.pending.len()) as u64)
    }

    /// Their section. It starts with their number in eight bytes, which every release can read.
    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let encoded = alife_save::encode(self);
        let encoded = encoded.map_err(|_| Error::Inconsistent("its events cannot be encoded"))?;
        Ok([&self.count().to_le_bytes()[..], &encoded].concat())
    }

    /// Reads their section. One from another revision gives only their number.
    pub(crate) fn from_bytes(bytes: &[u8], is_this_revision: bool) -> Self {
        let Some((count, encoded)) = bytes.split_first_chunk() else { return Self::default() };
        let decoded = is_this_revision.then(|| alife_save::decode(encoded).ok()).flatten();
        decoded.unwrap_or(Self { unreadable: u64::from_le_bytes(*count), ..Self::default() })
    }

    /// Gives them the present numbers of maps, sides, classes and vehicles. One that names
    /// something that is gone counts as unreadable.
    pub(crate) fn follow(&mut self, translation: &EventTranslation, is_resume: bool) {
        if is_resume {
            self.pending.clear();
        }
        let before = self.count();
        let present = |event: &Event| {
            if let Event::World(event) = event {
                translation.event(event).map(Event::World)
            } else if matches!(event, Event::Behaviour { .. }) && translation.has_new_ids() {
                // Its places and sides cannot be found, so they would be wrong.
                None
            } else {
                translation.renumber(event)
            }
        };
        let (queued, pending) = (for_host(&self.queued), self.pending.iter());
        self.queued = queued.filter_map(|(time, it)| Some((time, present(&it)?))).collect();
        self.pending =
            pending.filter_map(|(time, it)| Some((*time, translation.event(it)?))).collect();
        self.unreadable = self.unreadable.saturating_add(before - self.count());
    }

    /// Hands them to the host's queue, which counts those that are lost.
    pub(crate) fn deliver(self, parts: &mut Parts) {
        parts.events.restore(self.queued, self.unreadable);
        for (time, event) in self.pending {
            parts.events.push(time, Event::World(event));
        }
    }
}
