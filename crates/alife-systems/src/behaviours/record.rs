//! Behaviours in a save.

use alife_core::{Ticket, WorldTime};
use alife_world::behaviour::{Commands, Loading, Refusal, RuntimeEvent};
use alife_world::{Event, World};
use serde::{Deserialize, Serialize};

use super::Behaviours;
use super::overflow::Overflow;
use super::registered::{Progress, Registered, chance_of};
use super::trips::Trips;
use crate::error::Error;

/// Each behaviour's name with the version and bytes of its section.
pub type BehaviourSections = Vec<(String, u32, Vec<u8>)>;

/// What a restart needs, so that each of a behaviour's tickets is new and gets one reply.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OpenTickets {
    behaviour: String,
    issued: u64,
    unanswered: Vec<Ticket>,
}

impl OpenTickets {
    pub(super) fn is_of(&self, behaviour: &str) -> bool {
        self.behaviour == behaviour
    }

    /// Gives these to a behaviour that was added after the load, as a restart would have.
    pub(super) fn refuse_in(self, entry: &mut Registered) {
        entry.progress.commands = Commands::after(self.issued);
        entry.replies =
            self.unanswered.into_iter().map(|it| (it, Err(Refusal::Restarted))).collect();
    }
}

/// What behaviours have not yet seen, and what they have asked for that is not yet done.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct BehavioursResume {
    events: Vec<(WorldTime, Event)>,
    overflow: Overflow,
    runtime_events: Vec<(WorldTime, RuntimeEvent)>,
    trips: Trips,
    /// For each behaviour, also the tickets that an earlier restart refused and it has yet to hear of.
    progress: Vec<(Progress, Vec<Ticket>)>,
}

impl Behaviours {
    /// The behaviours' own sections.
    pub fn sections(&self) -> BehaviourSections {
        let saved = self.all.iter().filter_map(|it| Some((it.name(), it.behaviour.save()?)));
        saved.map(|(name, (version, bytes))| (name.to_owned(), version, bytes)).collect()
    }

    /// The tickets of each behaviour that has ever had one.
    pub fn open_tickets(&self) -> Vec<OpenTickets> {
        let registered = self.all.iter().enumerate().map(|(index, entry)| {
            let commands = &entry.progress.commands;
            let unread = entry.replies.iter().map(|(ticket, _)| *ticket);
            OpenTickets {
                behaviour: entry.name().into(),
                issued: commands.tickets_issued(),
                unanswered: (unread.chain(self.trips.tickets_of(index)).chain(commands.tickets()))
                    .collect(),
            }
        });
        let registered = registered.filter(|tickets| tickets.issued > 0);
        registered.chain(self.tickets_of_absent.iter().cloned()).collect()
    }

    /// The resume tier.
    pub fn resume_record(&self) -> BehavioursResume {
        let progress = self.all.iter().map(|entry| {
            (entry.progress.clone(), entry.replies.iter().map(|(ticket, _)| *ticket).collect())
        });
        BehavioursResume {
            events: self.events.clone(),
            overflow: self.overflow.clone(),
            runtime_events: self.runtime_events.clone(),
            trips: self.trips.clone(),
            progress: progress.collect(),
        }
    }

    /// Gives each behaviour its section. If one refuses, the caller must [`revert`](Self::revert).
    pub fn load(
        &mut self,
        loading: &Loading<'_>,
        sections: &BehaviourSections,
    ) -> Result<(), Error> {
        for entry in &mut self.all {
            let section = sections.iter().find(|(name, ..)| name == entry.name());
            let section = section.map(|(_, version, bytes)| (*version, bytes.as_slice()));
            let loaded = entry.behaviour.restore(loading, section);
            loaded.map_err(|cause| Error::of_behaviour(entry.name(), cause))?;
        }
        Ok(())
    }

    /// Puts the behaviours back as they were when they gave these sections.
    pub fn revert(&mut self, world: &World, sections: &BehaviourSections, woken: &[bool]) {
        // They wrote these sections a moment ago, and the caller already has the error that matters.
        _ = self.load(&Loading::resume(world), sections);
        for (entry, is_woken) in self.all.iter_mut().zip(woken) {
            entry.wake = entry.behaviour.wake();
            entry.progress.is_woken = *is_woken;
        }
    }

    /// Whether each behaviour is due a tick whatever its wake-up time, for [`revert`](Self::revert).
    pub fn woken(&self) -> Vec<bool> {
        self.all.iter().map(|entry| entry.progress.is_woken).collect()
    }

    /// Takes up the rest of a save, once each behaviour has loaded its section. With no resume tier,
    /// what they had asked for is refused, and each gets a tick.
    pub fn take_up(
        &mut self,
        seed: u64,
        tickets: Vec<OpenTickets>,
        resume: Option<BehavioursResume>,
    ) {
        let BehavioursResume { events, overflow, runtime_events, trips, progress } =
            resume.unwrap_or_default();
        let mut saved_progress = progress.into_iter();
        for entry in &mut self.all {
            let (mut progress, refused) = saved_progress.next().unwrap_or_else(|| {
                let open = tickets.iter().find(|open| open.behaviour == entry.name());
                let commands = Commands::after(open.map_or(0, |open| open.issued));
                let unanswered = open.map(|open| open.unanswered.clone()).unwrap_or_default();
                (Progress { commands, is_woken: true, ..Progress::default() }, unanswered)
            });
            // A damaged save must not put these past the end.
            progress.events_seen = progress.events_seen.min(events.len());
            progress.runtime_events_seen = progress.runtime_events_seen.min(runtime_events.len());
            entry.progress = progress;
            entry.replies = refused.into_iter().map(|it| (it, Err(Refusal::Restarted))).collect();
            entry.chance = chance_of(seed, entry.name());
            entry.wake = entry.behaviour.wake();
        }
        self.tickets_of_absent =
            tickets.into_iter().filter(|it| !self.has(&it.behaviour)).collect();
        self.events = events;
        self.overflow = overflow;
        self.runtime_events = runtime_events;
        self.trips = trips;
    }
}
