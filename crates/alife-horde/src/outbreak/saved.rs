//! An outbreak's saved state, in its two tiers.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{HostTime, Place, Ticket, WorldTime};
use serde::{Deserialize, Serialize};

use super::cache::Stage;
use super::infection::{Body, Infection};
use super::supplies::{MOST_CACHES, Supplies};
use super::{
    Cache, CacheId, Fall, Goods, Mail, Marker, Outbreak, OutbreakSettings, Pacing, Town, Victim,
};
use crate::error::check_saved;
use crate::format::Format;
use crate::outbox::{Outbox, check_counters};
use crate::removal::{Removals, Wait};
use crate::scene::checked_place;
use crate::{Area, Error, Item, Now, Removal};

/// What outlasts a restart: the risen and the rising, the towns and the caches. Settings and goods
/// are not in it, so that they can change between runs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OutbreakDurable {
    format: Format,
    seed: u64,
    last_ticket: u64,
    risen: Vec<(u64, Victim)>,
    rising: Vec<BodyRecord>,
    towns: Vec<TownRecord>,
    caches: Vec<CacheRecord>,
    last_cache: u64,
    cache_rolls: u64,
    vacated: Vec<u64>,
    removals: Vec<Removal>,
}

impl OutbreakDurable {
    /// The faction and the class of each who is yet to rise, for a game that has renamed them.
    pub fn rising_names_mut(&mut self) -> impl Iterator<Item = (&mut String, &mut String)> {
        self.rising.iter_mut().map(|body| (&mut body.faction, &mut body.class))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct BodyRecord {
    victim: Victim,
    due: WorldTime,
    place: Place,
    faction: String,
    class: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct TownRecord {
    id: u64,
    name: String,
    area: Area,
    people: u32,
    fallen: Option<Fall>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct CacheRecord {
    id: CacheId,
    town: u64,
    place: Place,
    items: Vec<Item>,
    stocked: u64,
    found: bool,
    emptied: Option<WorldTime>,
    leaving: bool,
}

/// What an exact resume also needs: open tickets, pacing, markers and unread outputs. Its layout may
/// change with any version of this crate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OutbreakResume {
    asked: Vec<(Ticket, (Victim, HostTime))>,
    caches: Vec<(CacheId, Stage, Marker)>,
    removals: Vec<Wait>,
    pacing: Pacing,
    outbox: Mail,
}

impl Outbreak {
    /// The state that outlasts a restart.
    pub fn durable_record(&self) -> OutbreakDurable {
        let rising = self.infection.bodies.iter().map(|(&victim, body)| {
            let Body { due, place, faction, class } = body.clone();
            BodyRecord { victim, due, place, faction, class }
        });
        let towns = self.towns().cloned().map(|Town { id, name, area, people, fallen }| {
            TownRecord { id, name, area, people, fallen }
        });
        let caches = self.caches().iter().cloned().map(|cache| {
            let Cache { id, town, place, items, stocked, found, emptied, stage, .. } = cache;
            let leaving = matches!(stage, Stage::Unwanted | Stage::Removing { .. });
            CacheRecord { id, town, place, items, stocked, found, emptied, leaving }
        });
        OutbreakDurable {
            format: Format::V1,
            seed: self.seed,
            last_ticket: self.outbox.last_ticket,
            risen: self.infection.risen.clone().into_iter().collect(),
            rising: rising.collect(),
            towns: towns.collect(),
            caches: caches.collect(),
            last_cache: self.supplies.last_cache,
            cache_rolls: self.supplies.rolls,
            vacated: self.supplies.vacated.clone().into(),
            removals: self.removals.iter().cloned().collect(),
        }
    }

    /// The rest of the state.
    pub fn resume_record(&self) -> OutbreakResume {
        OutbreakResume {
            asked: self.infection.asked.clone().into_iter().collect(),
            caches: self
                .caches()
                .iter()
                .map(|cache| (cache.id, cache.stage, cache.marker))
                .collect(),
            removals: self.removals.waits(),
            pacing: self.pacing.clone(),
            outbox: self.outbox.clone(),
        }
    }

    /// An outbreak that goes on exactly as the saved one would have.
    ///
    /// # Errors
    ///
    /// If the settings, the goods or the state are invalid, or the tiers were not saved together.
    pub fn resume(
        settings: OutbreakSettings,
        goods: Vec<Goods>,
        durable: OutbreakDurable,
        resume: OutbreakResume,
    ) -> Result<Self, Error> {
        let mut outbreak = Self::from_durable(settings, goods, durable)?;
        let same_caches =
            resume.caches.iter().map(|c| c.0).eq(outbreak.caches().iter().map(Cache::id));
        let same_moment = same_caches && resume.outbox.last_ticket == outbreak.outbox.last_ticket;
        check_saved(same_moment, "the two tiers were not saved together")?;
        let mut seen = BTreeSet::new();
        let issued = (resume.asked.iter().map(|(ticket, _)| *ticket))
            .chain(resume.caches.iter().filter_map(|(_, stage, _)| stage.ticket()))
            .chain(outbreak.removals.iter().map(|removal| removal.ticket))
            .all(|ticket| resume.outbox.has_issued(ticket) && seen.insert(ticket));
        check_saved(issued, "a request has an impossible ticket")?;

        let infection = &mut outbreak.infection;
        for (ticket, (victim, deadline)) in resume.asked {
            let body = infection.bodies.get(&victim);
            let lay = body.is_some_and(|body| infection.lying.remove(&(body.due, victim)));
            check_saved(lay, "someone is being raised who is not dead")?;
            infection.asked.insert(ticket, (victim, deadline));
        }
        for (cache, (_, stage, marker)) in outbreak.supplies.caches.iter_mut().zip(resume.caches) {
            (cache.stage, cache.marker) = (stage, marker);
        }
        outbreak.removals.resume(resume.removals)?;
        Ok(Self { pacing: resume.pacing, outbox: resume.outbox, ..outbreak })
    }

    /// An outbreak for a game that was closed, and so has lost its crates, its markers and its open
    /// requests. The risen are still counted, so bring them back or [report](Self::handle_gone)
    /// them gone.
    ///
    /// Those about to rise still do. Each cache is placed again where it was, with what was left in
    /// it, whoever is near.
    ///
    /// # Errors
    ///
    /// If the settings, the goods or the state are invalid.
    pub fn restart(
        settings: OutbreakSettings,
        goods: Vec<Goods>,
        durable: OutbreakDurable,
        now: Now,
    ) -> Result<Self, Error> {
        let mut outbreak = Self::from_durable(settings, goods, durable)?;
        outbreak.pacing.now = now.host;
        let deadline = outbreak.deadline();
        for cache in &mut outbreak.supplies.caches {
            if cache.stage == Stage::Placed {
                cache.ask_to_place(deadline, &mut outbreak.outbox);
            }
        }
        Ok(outbreak)
    }

    fn from_durable(
        settings: OutbreakSettings,
        goods: Vec<Goods>,
        saved: OutbreakDurable,
    ) -> Result<Self, Error> {
        check_counters(&[saved.last_ticket, saved.last_cache, saved.cache_rolls])?;
        let mut outbreak = Self {
            infection: restore_infection(saved.risen, saved.rising)?,
            supplies: Supplies {
                caches: restore_caches(saved.caches, saved.last_cache)?,
                last_cache: saved.last_cache,
                rolls: saved.cache_rolls,
                vacated: saved.vacated.into(),
            },
            removals: Removals::restore(saved.removals, saved.last_ticket)?,
            outbox: Outbox::after(saved.last_ticket),
            ..Self::new(settings, goods, saved.seed)?
        };
        let apart =
            !outbreak.removals.members().any(|id| outbreak.infection.risen.contains_key(&id));
        check_saved(apart, "a zombie both walks and is being removed")?;
        for TownRecord { id, name, area, people, fallen } in saved.towns {
            let added = outbreak.add_town(Town { id, name, area, people, fallen });
            check_saved(added.is_ok(), "a town is there twice, or has an impossible circle")?;
        }
        Ok(outbreak)
    }
}

fn restore_infection(
    risen: Vec<(u64, Victim)>,
    rising: Vec<BodyRecord>,
) -> Result<Infection, Error> {
    let mut infection = Infection::default();
    for (member, victim) in risen {
        let is_new = !infection.risen.contains_key(&member) && !infection.has_claimed(victim);
        check_saved(is_new, "someone has risen twice")?;
        infection.add_risen(member, victim);
    }
    for BodyRecord { victim, due, place, faction, class } in rising {
        check_saved(!infection.has_claimed(victim), "someone is about to rise twice")?;
        check_saved(checked_place(place).is_ok(), "a body lies in an impossible place")?;
        infection.lay(victim, Body { due, place, faction, class });
    }
    Ok(infection)
}

fn restore_caches(saved: Vec<CacheRecord>, last_cache: u64) -> Result<Vec<Cache>, Error> {
    let ids_hold =
        saved.is_sorted_by(|a, b| a.id < b.id) && saved.iter().all(|c| c.id.get() <= last_cache);
    check_saved(ids_hold, "a cache has an impossible id")?;
    let towns: BTreeSet<u64> = saved.iter().map(|cache| cache.town).collect();
    check_saved(
        towns.len() == saved.len() && saved.len() <= MOST_CACHES,
        "there are too many caches",
    )?;
    let caches = saved.into_iter().map(|cache| {
        let CacheRecord { id, town, place, items, stocked, found, emptied, leaving } = cache;
        let valid = checked_place(place).is_ok() && items.iter().all(Item::is_valid) && stocked > 0;
        check_saved(valid, "a cache has an impossible place or contents")?;
        let stage = if leaving { Stage::Unwanted } else { Stage::Placed };
        Ok(Cache { id, town, place, items, stocked, found, emptied, stage, marker: Marker::Hidden })
    });
    caches.collect()
}
