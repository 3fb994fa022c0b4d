//! The director's saved state, in its two tiers.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Place, WorldTime};
use serde::{Deserialize, Serialize};

use super::formation::Birth;
use super::roaming::Roaming;
use super::{Director, Mail, Pacing};
use crate::error::check_saved;
use crate::format::Format;
use crate::outbox::{Outbox, check_counters};
use crate::removal::{Removals, Wait};
use crate::scene::checked_place;
use crate::{
    Area, Catalogue, Error, Horde, HordeId, HordeSettings, Member, Now, Outfit, Phase, Removal,
    Shelter,
};

/// What outlasts a restart: the timer, the hordes and their members, shelters and other events.
/// Settings and the catalogue are not in it, so that they can change between runs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DirectorDurable {
    format: Format,
    seed: u64,
    timer: WorldTime,
    attempts: u64,
    last_horde: u64,
    last_ticket: u64,
    hordes: Vec<HordeRecord>,
    shelters: Vec<(u64, Shelter)>,
    other_events: Vec<(u64, Area)>,
    removals: Vec<Removal>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct HordeRecord {
    id: HordeId,
    location: String,
    loadout: String,
    home: Area,
    centre: Place,
    size: u32,
    created: u32,
    phase: Phase,
    members: Vec<(u64, Place, Outfit)>,
    corpses: Vec<u64>,
    rolls: u64,
    is_virtual: bool,
    has_roamed: bool,
}

/// What an exact resume also needs: open tickets, pacing and unread outputs. Its layout may change
/// with any version of this crate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DirectorResume {
    hordes: Vec<HordeProgress>,
    spent_locations: BTreeSet<String>,
    removals: Vec<Wait>,
    pacing: Pacing,
    outbox: Mail,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct HordeProgress {
    id: HordeId,
    wasted_tries: u32,
    births: Vec<Birth>,
    roaming: Roaming,
}

impl Director {
    /// The state that outlasts a restart.
    pub fn durable_record(&self) -> DirectorDurable {
        DirectorDurable {
            format: Format::V1,
            seed: self.seed,
            timer: self.timer,
            attempts: self.attempts,
            last_horde: self.last_horde,
            last_ticket: self.outbox.last_ticket,
            hordes: self.hordes.iter().map(HordeRecord::of).collect(),
            shelters: self.shelters.clone().into_iter().collect(),
            other_events: self.other_events.clone().into_iter().collect(),
            removals: self.removals.iter().cloned().collect(),
        }
    }

    /// The rest of the state.
    pub fn resume_record(&self) -> DirectorResume {
        let hordes = self.hordes.iter().map(|horde| HordeProgress {
            id: horde.id,
            wasted_tries: horde.wasted_tries,
            births: horde.births.clone(),
            roaming: horde.roaming.clone(),
        });
        DirectorResume {
            hordes: hordes.collect(),
            spent_locations: self.spent_locations.clone(),
            removals: self.removals.waits(),
            pacing: self.pacing.clone(),
            outbox: self.outbox.clone(),
        }
    }

    /// A director that goes on exactly as the saved one would have.
    ///
    /// # Errors
    ///
    /// If the settings or the state are invalid, or the tiers were not saved together.
    pub fn resume(
        settings: HordeSettings,
        catalogue: Catalogue,
        durable: DirectorDurable,
        resume: DirectorResume,
    ) -> Result<Self, Error> {
        let mut director = Self::from_durable(settings, catalogue, durable)?;
        let same_hordes =
            resume.hordes.iter().map(|h| h.id).eq(director.hordes.iter().map(Horde::id));
        let same_moment = same_hordes && resume.outbox.last_ticket == director.outbox.last_ticket;
        check_saved(same_moment, "the two tiers were not saved together")?;
        let mut tickets: BTreeSet<_> = director.removals.iter().map(|r| r.ticket).collect();
        for (horde, progress) in director.hordes.iter_mut().zip(resume.hordes) {
            let HordeProgress { wasted_tries, births, roaming, .. } = progress;
            let fit = births.len() <= (horde.size - horde.created) as usize
                && (!horde.is_ending() || births.iter().all(Birth::is_being_created));
            check_saved(fit, "a horde has members coming that it has no slots for")?;
            let valid = births.iter().all(Birth::is_valid) && roaming.is_valid();
            check_saved(valid, "a horde has an impossible spot, outfit or goal")?;
            let mut open = births.iter().map(|b| b.ticket).chain(roaming.switch.map(|(t, _)| t));
            let issued =
                open.all(|ticket| resume.outbox.has_issued(ticket) && tickets.insert(ticket));
            check_saved(issued, "a horde has an impossible ticket")?;
            (horde.wasted_tries, horde.births, horde.roaming) = (wasted_tries, births, roaming);
        }
        director.removals.resume(resume.removals)?;
        let DirectorResume { spent_locations, pacing, outbox, .. } = resume;
        Ok(Self { spent_locations, pacing, outbox, ..director })
    }

    /// A director for a game that was closed, and so has lost its bodies and its open requests.
    ///
    /// Each horde with living members is asked to [go real](crate::HordeRequest::GoReal), or to go
    /// virtual if it has formed and roaming is on. Formation and removal go on from where they were.
    ///
    /// # Errors
    ///
    /// If the settings or the state are invalid.
    pub fn restart(
        settings: HordeSettings,
        catalogue: Catalogue,
        durable: DirectorDurable,
        now: Now,
    ) -> Result<Self, Error> {
        let mut director = Self::from_durable(settings, catalogue, durable)?;
        director.pacing.now = now.host;
        let (deadline, roam) = (director.deadline(), &director.settings.roam);
        for horde in &mut director.hordes {
            if !horde.is_ending() && !horde.members.is_empty() {
                horde.set_virtual(roam.enabled && horde.phase != Phase::Forming, now.world, roam);
                horde.ask_to_switch(director.outbox.ticket(), deadline, &mut director.outbox);
            }
        }
        Ok(director)
    }

    fn from_durable(
        settings: HordeSettings,
        catalogue: Catalogue,
        saved: DirectorDurable,
    ) -> Result<Self, Error> {
        check_counters(&[saved.attempts, saved.last_horde, saved.last_ticket])?;
        let ids_hold = saved.hordes.is_sorted_by(|a, b| a.id < b.id)
            && saved.hordes.iter().all(|horde| horde.id.get() <= saved.last_horde);
        check_saved(ids_hold, "a horde has an impossible id")?;
        let shelters = saved.shelters.iter().map(|(_, shelter)| shelter.area());
        let mut areas = shelters.chain(saved.other_events.iter().map(|(_, area)| *area));
        check_saved(areas.all(|area| area.checked().is_ok()), "a circle is not a real one")?;

        let removals = Removals::restore(saved.removals, saved.last_ticket)?;
        let mut seen = BTreeSet::new();
        let in_hordes = saved.hordes.iter().flat_map(HordeRecord::member_ids);
        let distinct = in_hordes.chain(removals.members()).all(|id| seen.insert(id));
        check_saved(distinct, "a member is there twice")?;
        Ok(Self {
            attempts: saved.attempts,
            last_horde: saved.last_horde,
            hordes: saved.hordes.into_iter().map(HordeRecord::restore).collect::<Result<_, _>>()?,
            shelters: saved.shelters.into_iter().collect(),
            other_events: saved.other_events.into_iter().collect(),
            removals,
            outbox: Outbox::after(saved.last_ticket),
            ..Self::new(settings, catalogue, saved.seed, saved.timer)?
        })
    }
}

impl HordeRecord {
    fn of(horde: &Horde) -> Self {
        Self {
            id: horde.id,
            location: horde.location.clone(),
            loadout: horde.loadout.clone(),
            home: horde.home,
            centre: horde.centre,
            size: horde.size,
            created: horde.created,
            phase: horde.phase,
            members: horde.members().map(|m| (m.id, m.place, m.outfit.clone())).collect(),
            corpses: horde.corpses().collect(),
            rolls: horde.rolls,
            is_virtual: horde.is_virtual,
            has_roamed: horde.has_roamed,
        }
    }

    fn member_ids(&self) -> impl Iterator<Item = u64> {
        self.members.iter().map(|(id, ..)| *id).chain(self.corpses.iter().copied())
    }

    fn restore(self) -> Result<Horde, Error> {
        check_counters(&[self.rolls])?;
        let counts_hold =
            self.member_ids().count() <= self.created as usize && self.created <= self.size;
        check_saved(counts_hold, "a horde has more members than slots")?;
        let phase_holds = match self.phase {
            Phase::Forming => !self.is_virtual && !self.has_roamed,
            Phase::Formed { .. } => self.created == self.size,
            Phase::Ending(_) => true,
        };
        check_saved(phase_holds, "a horde is in an impossible phase")?;
        let mut places = self.members.iter().map(|(_, place, _)| *place).chain([self.centre]);
        let valid = self.home.checked().is_ok()
            && places.all(|place| checked_place(place).is_ok())
            && self.members.iter().all(|(.., outfit)| outfit.is_valid());
        check_saved(valid, "a horde has an impossible place or outfit")?;
        let members = self.members.into_iter();
        Ok(Horde {
            id: self.id,
            location: self.location,
            loadout: self.loadout,
            home: self.home,
            centre: self.centre,
            size: self.size,
            created: self.created,
            phase: self.phase,
            members: members
                .map(|(id, place, outfit)| (id, Member { id, place, outfit }))
                .collect(),
            corpses: self.corpses.into(),
            rolls: self.rolls,
            is_virtual: self.is_virtual,
            has_roamed: self.has_roamed,
            wasted_tries: 0,
            births: Vec::new(),
            roaming: Roaming::default(),
        })
    }
}
