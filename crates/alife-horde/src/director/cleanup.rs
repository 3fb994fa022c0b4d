//! Lifetimes, corpses and the end of a horde.

use alloc::vec::Vec;
use core::{iter, mem};

use alife_core::WorldTime;

use super::Director;
use crate::{EndReason, Horde, HordeEvent, HordeSettings, Phase, RemovalReason};

impl Director {
    pub(super) fn age_hordes(&mut self, now: WorldTime) {
        for horde in &mut self.hordes {
            match horde.phase {
                Phase::Forming if horde.created == horde.size => {
                    horde.phase = Phase::formed(now, self.settings.lifetime);
                    let (location, size) = (horde.location.clone(), horde.size);
                    self.outbox.event(HordeEvent::Formed { horde: horde.id, location, size });
                }
                Phase::Formed { expires: Some(expires) } if now >= expires => {
                    horde.begin_ending(EndReason::Expired, &self.settings, &mut self.outbox);
                }
                Phase::Formed { expires }
                    if horde.members.is_empty() && (expires.is_none() || horde.has_roamed) =>
                {
                    horde.begin_ending(EndReason::AllDead, &self.settings, &mut self.outbox);
                }
                _ => {}
            }
        }
    }

    /// One batch from each horde. It runs whatever the frame rate, since it is what restores it.
    pub(super) fn clean_up(&mut self) {
        let deadline = self.deadline();
        self.hordes.retain_mut(|horde| {
            let (batch, reason) = horde.take_batch(&self.settings);
            if !batch.is_empty() {
                self.removals.start(batch, reason, deadline, &mut self.outbox);
            }
            let Phase::Ending(reason) = horde.phase else { return true };
            let its_own = [RemovalReason::HordeEnding(horde.id), RemovalReason::Corpses(horde.id)];
            let unconfirmed = self.removals.iter().any(|removal| its_own.contains(&removal.reason));
            if unconfirmed || !horde.births.is_empty() {
                return true;
            }
            let location = mem::take(&mut horde.location);
            if !self.settings.release_locations {
                self.spent_locations.insert(location.clone());
            }
            let size = horde.created;
            self.outbox.event(HordeEvent::Ended { horde: horde.id, location, size, reason });
            false
        });
    }
}

impl Horde {
    fn take_batch(&mut self, settings: &HordeSettings) -> (Vec<u64>, RemovalReason) {
        let most = settings.removal_batch as usize;
        let leaving = self.is_ending() || self.is_virtual;
        if leaving && settings.keep_corpses {
            self.corpses.clear();
        }
        if self.is_ending() {
            let next =
                || self.members.pop_first().map(|(id, _)| id).or_else(|| self.corpses.pop_front());
            return (iter::from_fn(next).take(most).collect(), RemovalReason::HordeEnding(self.id));
        }
        let allowed = if leaving { 0 } else { settings.max_corpses as usize };
        let excess = self.corpses.len().saturating_sub(allowed);
        (self.corpses.drain(..excess.min(most)).collect(), RemovalReason::Corpses(self.id))
    }
}
