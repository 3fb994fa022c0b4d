//! Keeping the right number of caches hidden, each in a town of its own.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use alife_core::{Chance, Span, Ticket, WorldTime};

use super::cache::{Stage, count_items};
use super::{
    Cache, CacheId, CacheTowns, Marker, Outbreak, OutbreakEvent, Surroundings, Town, loot,
};
use crate::outbox::is_done;
use crate::scene::{anyone_within, checked_place};
use crate::{Answer, Error, Item, Now, Player};

/// Short enough that a player who runs past a cache still finds it.
const LOOK_INTERVAL: Span = Span::from_millis(250);
const HIDE_INTERVAL: Span = Span::from_secs(1);
pub(super) const MOST_CACHES: usize = 50;

#[derive(Debug, Clone, Default)]
pub(super) struct Supplies {
    /// In order of id.
    pub(super) caches: Vec<Cache>,
    pub(super) last_cache: u64,
    /// Keys each try at hiding one.
    pub(super) rolls: u64,
    /// For each cache that awaits a successor, the town that it left.
    pub(super) vacated: VecDeque<u64>,
}

fn vacate(vacated: &mut VecDeque<u64>, town: u64) {
    if vacated.len() < MOST_CACHES {
        vacated.push_back(town);
    }
}

impl Outbreak {
    /// Every cache, oldest first, with those that are being placed or taken away.
    pub fn caches(&self) -> &[Cache] {
        &self.supplies.caches
    }

    /// Reports what is left in a cache, which is also what it holds after a restart.
    ///
    /// # Errors
    ///
    /// If there is no such cache, or an item is invalid.
    pub fn handle_cache_items(
        &mut self,
        now: WorldTime,
        id: CacheId,
        items: Vec<Item>,
    ) -> Result<(), Error> {
        let cache = self.supplies.caches.iter_mut().find(|cache| cache.id == id);
        let cache = cache.ok_or(Error::Unknown { kind: "cache", id: id.get() })?;
        if !items.iter().all(Item::is_valid) {
            return Err(Error::BadItem);
        }
        let share = count_items(&items) as f64 / cache.stocked as f64;
        cache.items = items;
        if share < self.settings.caches.emptied_below && !cache.is_emptied() {
            cache.emptied = Some(now);
            self.outbox.event(OutbreakEvent::CacheEmptied { cache: id });
        }
        Ok(())
    }

    pub(super) fn tend_caches(
        &mut self,
        now: Now,
        players: &[Player],
        world: &mut impl Surroundings,
    ) {
        // On the host's clock too, so that time-outs run while the world is paused.
        let (world_due, host_due) = self.pacing.next_look;
        if now.world < world_due && now.host < host_due {
            return;
        }
        self.pacing.next_look = (now.world + LOOK_INTERVAL, now.host + LOOK_INTERVAL);
        let (deadline, settings) = (self.deadline(), &self.settings.caches);
        self.supplies.caches.retain_mut(|cache| {
            if cache.stage == Stage::Placed && !self.towns.contains_key(&cache.town) {
                cache.stage = Stage::Unwanted;
            }
            cache.look(now, players, settings, &mut self.outbox);
            let abandoned = cache.withdraw(now, deadline, players, settings, &mut self.outbox);
            if abandoned {
                vacate(&mut self.supplies.vacated, cache.town);
                self.outbox.event(OutbreakEvent::CacheAbandoned { cache: cache.id });
            }
            !abandoned
        });
        let short = settings.enabled && self.supplies.caches.len() < settings.count as usize;
        if short && now.world >= self.pacing.next_hiding {
            self.pacing.next_hiding = now.world + HIDE_INTERVAL;
            self.try_hiding(players, world);
        }
    }

    fn free_towns(&self) -> impl Iterator<Item = &Town> {
        let any = self.settings.caches.towns == CacheTowns::Any;
        let allowed = self.towns.values().filter(move |town| any || town.fallen.is_some());
        allowed.filter(|town| !self.caches().iter().any(|cache| cache.town == town.id))
    }

    fn try_hiding(&mut self, players: &[Player], world: &mut impl Surroundings) -> Option<()> {
        // A cache goes back to the town that it left only if there is no other.
        let vacated = self.supplies.vacated.front().copied();
        let others = || self.free_towns().filter(|town| Some(town.id) != vacated);
        let mut chance = Chance::new(self.seed).purpose("cache").subject(self.supplies.rolls);
        let town = others().nth(chance.below(others().count() as u64) as usize);
        let town = town.or_else(|| self.free_towns().next())?;
        let place = world.hiding_place(town, town.area.random_place(&mut chance));
        let town = town.id;
        self.supplies.rolls += 1;

        let place = checked_place(place?).ok()?;
        if anyone_within(players, place, self.settings.caches.player_distance) {
            return None;
        }
        let items = loot::roll(&self.goods, &self.settings, chance.purpose("loot"));
        let stocked = Some(count_items(&items)).filter(|count| *count > 0)?;
        let id = CacheId::new(self.supplies.last_cache + 1)?;
        let (stage, marker) = (Stage::Unwanted, Marker::Hidden);
        let mut cache =
            Cache { id, town, place, items, stocked, found: false, emptied: None, stage, marker };
        cache.ask_to_place(self.deadline(), &mut self.outbox);
        self.supplies.last_cache = id.get();
        self.supplies.vacated.pop_front();
        self.supplies.caches.push(cache);
        Some(())
    }

    /// Whether the ticket was for placing or removing a cache.
    pub(super) fn answer_cache(&mut self, ticket: Ticket, answer: &Answer) -> Result<bool, Error> {
        let Supplies { caches, vacated, .. } = &mut self.supplies;
        let Some(at) = caches.iter().position(|cache| cache.stage.ticket() == Some(ticket)) else {
            return Ok(false);
        };
        match (caches[at].stage, is_done(ticket, answer)?) {
            (Stage::Placing { .. }, true) => {
                caches[at].stage = Stage::Placed;
                self.outbox.event(OutbreakEvent::CacheHidden { cache: caches[at].id });
            }
            (Stage::Removing { .. }, false) => {}
            _ => {
                let cache = caches.remove(at);
                vacate(vacated, cache.town);
                self.outbox.event(OutbreakEvent::CacheGone { cache: cache.id });
            }
        }
        Ok(true)
    }
}
