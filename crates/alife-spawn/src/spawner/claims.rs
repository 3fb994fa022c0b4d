//! Taking, renewing and dropping the claims and pins of the caller.

use alife_core::{HostTime, Span};

use super::Spawner;
use crate::claim::CallerClaim;
use crate::error::check_distance;
use crate::{Claim, DropReason, Error, Notice, SetId, World};

impl Spawner {
    /// Hands in a claim, or renews the one with the same set and key. If it ends without being
    /// released, [`Notice::ClaimDropped`] says why.
    pub fn claim(&mut self, world: &dyn World, claim: Claim) -> Result<(), Error> {
        let Claim { set, key, importance, lasts, patience, members, observer_range } = claim;
        check_distance("a claim's observer range", observer_range)?;
        if members == Some(0) {
            return Err(Error::invalid(
                "a claim for part of a set",
                "must be for a member or more",
            ));
        }
        let facts = world.set(set).ok_or(Error::UnknownSet(set))?;
        let slot = self.track(set, &facts);
        let after = |span: Option<Span>| span.map_or(HostTime::NEVER, |span| self.now + span);
        let (until, gives_up) = (after(lasts), after(patience));
        self.add_caller_claim(
            slot,
            CallerClaim { key, importance, until, gives_up, members, observer_range },
        );
        Ok(())
    }

    pub(super) fn add_caller_claim(&mut self, slot: usize, claim: CallerClaim) {
        let caller_claims = &mut self.sets[slot].caller_claims;
        match caller_claims.iter_mut().find(|before| before.key == claim.key) {
            Some(before) => {
                *before = CallerClaim { gives_up: before.gives_up.min(claim.gives_up), ..claim };
            }
            None => caller_claims.push(claim),
        }
        self.sets.schedule_review(slot);
    }

    /// Takes a claim back, and says whether there was one. The set may still linger.
    pub fn release(&mut self, set: SetId, key: u64) -> bool {
        let Some(slot) = self.sets.slot(set) else { return false };
        let caller_claims = &mut self.sets[slot].caller_claims;
        let Some(at) = caller_claims.iter().position(|claim| claim.key == key) else {
            return false;
        };
        caller_claims.remove(at);
        self.sets.schedule_review(slot);
        true
    }

    /// Keeps a set real, past the cap if need be, until it is unpinned. Pins outlast a restart.
    pub fn pin(&mut self, world: &dyn World, set: SetId) -> Result<(), Error> {
        let facts = world.set(set).ok_or(Error::UnknownSet(set))?;
        self.pins.insert(set);
        let slot = self.track(set, &facts);
        self.sets[slot].pinned = true;
        self.sets.schedule_review(slot);
        Ok(())
    }

    /// Removes a pin, and says whether there was one.
    pub fn unpin(&mut self, set: SetId) -> bool {
        if let Some(slot) = self.sets.slot(set) {
            self.sets[slot].pinned = false;
            self.sets.schedule_review(slot);
        }
        self.pins.remove(&set)
    }

    /// Whether a set is pinned.
    pub fn is_pinned(&self, set: SetId) -> bool {
        self.pins.contains(&set)
    }

    /// Drops a set's pin and handed-in claims, and despawns it without its timed linger. It stays if
    /// it is airborne, active, always real or has a player aboard, and an activator may claim it
    /// again.
    pub fn dismiss(&mut self, world: &dyn World, set: SetId) {
        self.unpin(set);
        let Some(slot) = self.sets.slot(set) else { return };
        self.drop_caller_claims(slot, |_| Some(DropReason::Dismissed));
        let entry = &self.sets[slot];
        let held = world.set(set).is_some_and(|facts| self.indefinite_hold(set, &facts).is_some());
        if entry.stage.is_admitted() && !entry.is_forced() && !held {
            self.sets[slot].leaving = true;
        }
    }

    /// Drops each handed-in claim for which there is a reason.
    pub(super) fn drop_caller_claims(
        &mut self,
        slot: usize,
        why: impl Fn(&CallerClaim) -> Option<DropReason>,
    ) {
        let set = self.sets[slot].id;
        self.sets[slot].caller_claims.retain(|claim| {
            let reason = why(claim);
            let key = claim.key;
            self.notices.extend(reason.map(|reason| Notice::ClaimDropped { set, key, reason }));
            reason.is_none()
        });
    }

    /// Drops the claims that have run out, and says when the next will.
    pub(super) fn expire_claims(&mut self, slot: usize) -> HostTime {
        let (now, owned) = (self.now, self.sets[slot].owned);
        let end =
            |claim: &CallerClaim| if owned { claim.until } else { claim.until.min(claim.gives_up) };
        let reason = if owned { DropReason::Expired } else { DropReason::NoSlotInTime };
        self.drop_caller_claims(slot, |claim| (end(claim) <= now).then_some(reason));
        self.sets[slot].caller_claims.iter().map(end).min().unwrap_or(HostTime::NEVER)
    }
}
