//! The director of hordes: its inputs, its outputs and the order of a tick.

mod attempt;
mod cleanup;
mod formation;
mod horde;
mod messages;
mod roaming;
mod saved;
mod settings;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use alife_core::settings::Settings;
use alife_core::{Chance, HostTime, Place, Ticket, WorldTime};
use serde::{Deserialize, Serialize};

pub use attempt::Shelter;
pub use horde::{Horde, HordeId, Member, Phase};
pub use messages::{
    EndReason, Goal, HordeEvent, HordeRequest, Notice, SkipReason, SpawnFailure, Spot,
};
pub use saved::{DirectorDurable, DirectorResume};
pub use settings::{HordeSettings, RoamSettings};

use crate::outbox::Outbox;
use crate::removal::Removals;
use crate::scene::checked_place;
use crate::{Answer, Area, Catalogue, Error, Now, Player, RemovalReason};

type Mail = Outbox<HordeRequest, HordeEvent>;

/// Starts hordes on a timer, forms them and clears them away.
///
/// Each tick: report what happened with the `handle_*` methods, call [`advance`](Self::advance),
/// drain [`poll_request`](Self::poll_request) and [`answer`](Self::answer) each by its ticket, then
/// read [`poll_event`](Self::poll_event) if you care. Members are named by ids of yours, so answer
/// a member's creation before you report anything else of it.
#[derive(Debug, Clone)]
pub struct Director {
    settings: HordeSettings,
    catalogue: Catalogue,
    seed: u64,
    /// When the wait for the next attempt began.
    timer: WorldTime,
    attempts: u64,
    last_horde: u64,
    /// In order of id.
    hordes: Vec<Horde>,
    shelters: BTreeMap<u64, Shelter>,
    other_events: BTreeMap<u64, Area>,
    spent_locations: BTreeSet<String>,
    removals: Removals,
    pacing: Pacing,
    outbox: Mail,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Pacing {
    now: HostTime,
    next_beat: HostTime,
    next_creation: HostTime,
    next_look: WorldTime,
    last_turn: Option<HordeId>,
    paused: bool,
}

impl Director {
    /// A director whose first attempt comes one `interval` after `start`.
    ///
    /// # Errors
    ///
    /// If a setting is out of range or contradicts another.
    pub fn new(
        settings: HordeSettings,
        catalogue: Catalogue,
        seed: u64,
        start: WorldTime,
    ) -> Result<Self, Error> {
        settings.validate()?;
        Ok(Self {
            settings,
            catalogue,
            seed,
            timer: start,
            attempts: 0,
            last_horde: 0,
            hordes: Vec::new(),
            shelters: BTreeMap::new(),
            other_events: BTreeMap::new(),
            spent_locations: BTreeSet::new(),
            removals: Removals::default(),
            pacing: Pacing::default(),
            outbox: Outbox::after(0),
        })
    }

    /// Its settings.
    pub fn settings(&self) -> &HordeSettings {
        &self.settings
    }

    /// Its locations and loadouts.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// Every horde that has not ended, oldest first.
    pub fn hordes(&self) -> &[Horde] {
        &self.hordes
    }

    /// One horde, unless it has ended.
    pub fn horde(&self, id: HordeId) -> Option<&Horde> {
        self.hordes.iter().find(|horde| horde.id == id)
    }

    /// The horde that a member belongs to, living or as a corpse.
    pub fn horde_of(&self, member: u64) -> Option<&Horde> {
        let living = self.hordes.iter().find(|horde| horde.members.contains_key(&member));
        living.or_else(|| self.hordes.iter().find(|horde| horde.corpses.contains(&member)))
    }

    /// The slots of `max_population` that hordes hold.
    pub fn reserved(&self) -> u32 {
        self.hordes.iter().map(Horde::size).fold(0, u32::saturating_add)
    }

    /// Whether formation is paused for a low frame rate.
    pub fn is_paused(&self) -> bool {
        self.pacing.paused
    }

    /// Changes the settings. A cap lowered below what exists removes nothing; it stops new hordes.
    ///
    /// # Errors
    ///
    /// If a setting is out of range or contradicts another.
    pub fn set_settings(&mut self, settings: HordeSettings) -> Result<(), Error> {
        settings.validate()?;
        self.settings = settings;
        Ok(())
    }

    /// Changes the locations and loadouts. A horde outlives its location.
    pub fn set_catalogue(&mut self, catalogue: Catalogue) {
        self.catalogue = catalogue;
    }

    /// Begins to remove a horde now.
    ///
    /// # Errors
    ///
    /// If there is no such horde.
    pub fn dismiss(&mut self, horde: HordeId) -> Result<(), Error> {
        let horde = find_horde(&mut self.hordes, horde)?;
        horde.begin_ending(EndReason::Dismissed, &self.settings, &mut self.outbox);
        Ok(())
    }

    /// Reports the measured frame rate. Formation never pauses if you never do.
    ///
    /// # Errors
    ///
    /// If it is negative or not a number.
    pub fn handle_frame_rate(&mut self, frames_a_second: f64) -> Result<(), Error> {
        if frames_a_second.is_nan() || frames_a_second < 0.0 {
            return Err(Error::BadFrameRate);
        }
        let HordeSettings { pause_below_fps, resume_at_fps, .. } = self.settings;
        let paused =
            frames_a_second < if self.is_paused() { resume_at_fps } else { pause_below_fps };
        if paused != self.is_paused() {
            self.pacing.paused = paused;
            self.outbox.event(if paused { HordeEvent::Paused } else { HordeEvent::Resumed });
        }
        Ok(())
    }

    /// Reports where a member is, for spacing and roaming. Says whether it is a living member.
    ///
    /// # Errors
    ///
    /// If the place is not a number, or is absurdly far off.
    pub fn handle_moved(&mut self, member: u64, to: impl Into<Place>) -> Result<bool, Error> {
        let to = checked_place(to)?;
        let member = self.hordes.iter_mut().find_map(|horde| horde.members.get_mut(&member));
        Ok(member.map(|member| member.place = to).is_some())
    }

    /// Reports where all of a horde's living members are. Those for whom `place_of` has no usable
    /// place stay where they were.
    ///
    /// # Errors
    ///
    /// If there is no such horde.
    pub fn handle_members_moved(
        &mut self,
        horde: HordeId,
        mut place_of: impl FnMut(u64) -> Option<Place>,
    ) -> Result<(), Error> {
        for member in find_horde(&mut self.hordes, horde)?.members.values_mut() {
            let place = place_of(member.id).and_then(|place| checked_place(place).ok());
            member.place = place.unwrap_or(member.place);
        }
        Ok(())
    }

    /// Reports a death, on screen or off. Says whether it was a living member.
    pub fn handle_death(&mut self, member: u64) -> bool {
        for horde in &mut self.hordes {
            if horde.members.remove(&member).is_some() {
                if !horde.is_off_screen() {
                    horde.corpses.push_back(member);
                }
                return true;
            }
        }
        false
    }

    /// Reports that the game itself deleted a member or a corpse. Says whether it was one.
    pub fn handle_gone(&mut self, member: u64) -> bool {
        self.hordes.iter_mut().any(|horde| {
            let corpse = horde.corpses.iter().position(|corpse| *corpse == member);
            corpse.and_then(|at| horde.corpses.remove(at)).is_some()
                || horde.members.remove(&member).is_some()
        })
    }

    /// Answers a request. A late or repeated answer is no error. If it says that a member was
    /// created who is not wanted, a removal follows.
    ///
    /// # Errors
    ///
    /// If the ticket was never issued, the answer does not suit the request, or it gives a new
    /// member another's id. The request then goes on waiting.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<(), Error> {
        if !self.outbox.has_issued(ticket) {
            return Err(Error::UnknownTicket(ticket));
        }
        let awaited = self.answer_birth(ticket, &answer)?
            || self.answer_switch(ticket, &answer)?
            || self.removals.answer(ticket, &answer)?;
        if let Answer::Created(member) = answer
            && !awaited
            && !self.knows(member)
        {
            let deadline = self.deadline();
            self.removals.start(vec![member], RemovalReason::Unwanted, deadline, &mut self.outbox);
        }
        Ok(())
    }

    /// Runs one tick. `players` is everyone who is online. When nothing is due it makes a few
    /// comparisons for each horde, and allocates nothing.
    pub fn advance(&mut self, now: Now, players: &[Player]) {
        self.pacing.now = now.host;
        self.attempt_if_due(now.world, players);
        let timeout = self.settings.timeout;
        self.removals.repeat_overdue(now.host, timeout, &mut self.outbox, HordeEvent::Abandoned);
        if self.hordes.is_empty() {
            return;
        }
        self.age_hordes(now.world);
        self.roam(now.world, players);
        self.expire_births();
        self.create_next(players);
        if now.host >= self.pacing.next_beat {
            self.pacing.next_beat = now.host + self.settings.pace;
            self.clean_up();
            self.survey_next(players);
        }
    }

    /// The oldest request that you have not taken. None is ever dropped.
    pub fn poll_request(&mut self) -> Option<HordeRequest> {
        self.outbox.requests.pop_front()
    }

    /// The oldest event that you have not read, of the last 1,024.
    pub fn poll_event(&mut self) -> Option<HordeEvent> {
        self.outbox.events.pop_front()
    }

    /// How many events were dropped unread.
    pub fn events_dropped(&self) -> u64 {
        self.outbox.events_dropped
    }

    fn knows(&self, member: u64) -> bool {
        self.horde_of(member).is_some() || self.removals.members().any(|other| other == member)
    }

    fn deadline(&self) -> HostTime {
        self.pacing.now + self.settings.timeout
    }
}

fn find_horde(hordes: &mut [Horde], id: HordeId) -> Result<&mut Horde, Error> {
    let horde = hordes.iter_mut().find(|horde| horde.id == id);
    horde.ok_or(Error::Unknown { kind: "horde", id: id.get() })
}

/// A fresh stream that depends on no other horde.
fn next_roll(seed: u64, horde: &mut Horde) -> Chance {
    horde.rolls += 1;
    Chance::new(seed).purpose("horde").subject(horde.id.get()).subject(horde.rolls)
}
