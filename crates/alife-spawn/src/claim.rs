//! Claims that are handed in as plain data, and pins.

use alife_core::{HostTime, Span};
use serde::{Deserialize, Serialize};

use crate::error::check_distance;
use crate::{DropReason, Error, Importance, Notice, SetId, Spawner, World};

/// A wish for one set to be real. Times are host time.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim {
    /// The set.
    pub set: SetId,
    /// Your number for this claim, which tells it from others on the same set.
    pub key: u64,
    /// The set counts as this important, or as its own importance if that is higher.
    pub importance: Importance,
    /// How long it lasts; with none, until it is released.
    pub lasts: Option<Span>,
    /// How long it waits for the host to be given the set. Renewing a claim does not extend this.
    pub patience: Option<Span>,
    /// How many members are wanted, from the first; with none, all.
    pub members: Option<u32>,
    /// It is dropped if no observer is within so many metres when its turn comes.
    pub observer_range: Option<f64>,
}

impl Claim {
    /// A claim on the whole set, at its own importance, until it is released.
    pub fn new(set: SetId, key: u64) -> Self {
        let importance = Importance::Low;
        let (lasts, patience, members, observer_range) = (None, None, None, None);
        Self { set, key, importance, lasts, patience, members, observer_range }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handed {
    pub(crate) key: u64,
    pub(crate) importance: Importance,
    pub(crate) until: HostTime,
    pub(crate) gives_up: HostTime,
    pub(crate) members: Option<u32>,
    pub(crate) observer_range: Option<f64>,
}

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
        self.hand_in(slot, Handed { key, importance, until, gives_up, members, observer_range });
        Ok(())
    }

    pub(crate) fn hand_in(&mut self, slot: usize, claim: Handed) {
        let handed = &mut self.sets[slot].handed;
        match handed.iter_mut().find(|before| before.key == claim.key) {
            Some(before) => {
                *before = Handed { gives_up: before.gives_up.min(claim.gives_up), ..claim };
            }
            None => handed.push(claim),
        }
        self.sets.touch(slot);
    }

    /// Takes a claim back, and says whether there was one. The set may still linger.
    pub fn release(&mut self, set: SetId, key: u64) -> bool {
        let Some(slot) = self.sets.slot(set) else { return false };
        let handed = &mut self.sets[slot].handed;
        let Some(at) = handed.iter().position(|claim| claim.key == key) else { return false };
        handed.remove(at);
        self.sets.touch(slot);
        true
    }

    /// Keeps a set real, past the cap if need be, until it is unpinned. Pins outlast a restart.
    pub fn pin(&mut self, world: &dyn World, set: SetId) -> Result<(), Error> {
        let facts = world.set(set).ok_or(Error::UnknownSet(set))?;
        self.pins.insert(set);
        let slot = self.track(set, &facts);
        self.sets[slot].pinned = true;
        self.sets.touch(slot);
        Ok(())
    }

    /// Removes a pin, and says whether there was one.
    pub fn unpin(&mut self, set: SetId) -> bool {
        if let Some(slot) = self.sets.slot(set) {
            self.sets[slot].pinned = false;
            self.sets.touch(slot);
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
        self.drop_handed(slot, |_| Some(DropReason::Dismissed));
        let entry = &self.sets[slot];
        let held = world.set(set).is_some_and(|facts| self.firm_hold(set, &facts).is_some());
        if entry.stage.is_admitted() && !entry.is_forced() && !held {
            self.sets[slot].leaving = true;
        }
    }

    /// Drops each handed-in claim for which there is a reason.
    pub(crate) fn drop_handed(&mut self, slot: usize, why: impl Fn(&Handed) -> Option<DropReason>) {
        let set = self.sets[slot].id;
        self.sets[slot].handed.retain(|claim| {
            let reason = why(claim);
            let key = claim.key;
            self.notices.extend(reason.map(|reason| Notice::ClaimDropped { set, key, reason }));
            reason.is_none()
        });
    }

    /// Drops the claims that have run out, and says when the next will.
    pub(crate) fn expire_claims(&mut self, slot: usize) -> HostTime {
        let (now, owned) = (self.now, self.sets[slot].owned);
        let end =
            |claim: &Handed| if owned { claim.until } else { claim.until.min(claim.gives_up) };
        let reason = if owned { DropReason::Expired } else { DropReason::NoSlotInTime };
        self.drop_handed(slot, |claim| (end(claim) <= now).then_some(reason));
        self.sets[slot].handed.iter().map(end).min().unwrap_or(HostTime::NEVER)
    }
}
