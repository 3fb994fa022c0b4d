//! The state machine: the review that moves one set from stage to stage.
//!
//! A set is reviewed when something touches it or its alarm rings, and never otherwise.

use alife_core::{HostTime, Span};

use super::Spawner;
use crate::body::Body;
use crate::linger::Linger;
use crate::set::Set;
use crate::{BodyId, Hindrance, Importance, Load, Notice, SetFacts, SetId, Stage, World};

const NEXT_TICK: Span = Span::from_micros(1);

impl Spawner {
    /// The slot of a set, which is made if the set was virtual.
    pub(super) fn track(&mut self, id: SetId, facts: &SetFacts) -> usize {
        let slot = self.sets.slot(id).unwrap_or_else(|| {
            let pinned = self.pins.contains(&id);
            let terms = self.terms_of(facts);
            self.sets.insert(Set { id, stage: Stage::Claimed, pinned, terms, ..Set::default() })
        });
        if self.refresh(slot, facts) && self.sets[slot].stage.is_admitted() {
            self.changed(id);
        }
        slot
    }

    pub(super) fn bodies_of<'a>(
        &'a self,
        set: &'a Set,
    ) -> impl Iterator<Item = (BodyId, &'a Body)> {
        set.bodies.iter().filter_map(|id| Some((*id, self.bodies.get(id)?)))
    }

    /// Those of a set's bodies that may be on their way in or out.
    pub(super) fn busy_bodies<'a>(&'a self, set: &'a Set) -> impl Iterator<Item = &'a Body> {
        set.progress.busy(set.bodies.len()).filter_map(|at| self.bodies.get(&set.bodies[at]))
    }

    pub(super) fn review_due(&mut self, world: &dyn World) {
        while let Some(slot) = self.sets.pop_due(self.now) {
            self.counters.work = self.counters.work.wrapping_add(1);
            if let Some(wake) = self.review(slot, world) {
                self.sets.wake_by(slot, wake.max(self.now + NEXT_TICK));
            }
        }
    }

    /// Says when the set next needs a review, or `None` if it is virtual again.
    fn review(&mut self, slot: usize, world: &dyn World) -> Option<HostTime> {
        let mut wake = self.expire_claims(slot);
        if self.sets[slot].stage.is_admitted() {
            self.update_progress(slot);
            self.handle_due_bodies(slot);
            let own = self.review_admitted(slot, world);
            if self.sets[slot].stage.is_admitted() {
                return Some(wake.min(own).min(self.next_body_alarm(slot)));
            }
            wake = self.expire_claims(slot);
        }
        if !self.sets[slot].is_claimed() {
            self.sets.remove(slot);
            return None;
        }
        Some(wake.min(self.review_claimed(slot)))
    }

    fn review_claimed(&mut self, slot: usize) -> HostTime {
        let set = &mut self.sets[slot];
        if self.suspended || set.retired || set.not_before > self.now {
            let wake = if set.not_before > self.now { set.not_before } else { HostTime::NEVER };
            self.sets.enter(slot, Stage::Claimed);
            return wake;
        }
        set.hindrance = None;
        let (pool, importance) = (set.terms.pool, set.importance());
        let raised = core::mem::replace(&mut set.queued_as, importance) < importance;
        // Neither a renewed claim, nor an ordinary set that finds its pool full, is worth a look at
        // the whole queue.
        let may_be_admitted =
            importance > Importance::Normal || self.pools[pool.index()].has_room(set.need());
        if set.is_forced() || (may_be_admitted && (raised || set.stage != Stage::Waiting)) {
            self.admit_soon(pool);
        }
        self.admit_at = self.admit_at.min(self.now + self.settings.scan_interval);
        self.sets.enter(slot, Stage::Waiting);
        HostTime::NEVER
    }

    fn review_admitted(&mut self, slot: usize, world: &dyn World) -> HostTime {
        self.sets[slot].ready = false;
        let set = &self.sets[slot];
        // With nothing real yet there is nothing to see, so its requests can be withdrawn.
        let may_linger = set.linger.adopted_until > self.now
            || self.bodies_of(set).any(|(_, body)| body.is_real());
        let must_go = set.gone
            || set.stage == Stage::Despawning
            || (set.leaving && !self.has_player_aboard(set.id))
            || (self.suspended && !self.outlasts_suspension(set));
        if must_go {
            return self.despawn(slot);
        }
        self.sets[slot].leaving = false;
        if self.sets[slot].is_claimed() {
            self.sets[slot].linger.interrupt();
            if self.sets[slot].stage == Stage::Lingering {
                self.sets.enter(slot, Stage::Spawning);
            }
            return self.plan_spawns(slot);
        }
        match may_linger.then(|| self.linger(slot, world)).flatten() {
            Some(look_again) => {
                self.sets.enter(slot, Stage::Lingering);
                look_again.min(self.plan_spawns(slot))
            }
            None => self.despawn(slot),
        }
    }

    /// Removes every body, and gives the set back when the host has none left.
    fn despawn(&mut self, slot: usize) -> HostTime {
        let set = &self.sets[slot];
        if !self.bodies_of(set).any(|(_, body)| body.is_present()) {
            self.release_set(slot, Span::ZERO);
            return HostTime::NEVER;
        }
        if set.stage != Stage::Despawning {
            let Some(left) = self.despawns_left.checked_sub(1) else { return self.now };
            self.despawns_left = left;
            self.sets.enter(slot, Stage::Despawning);
        }
        // Last first, so that those aboard go before their vehicle.
        for at in (0..self.sets[slot].bodies.len()).rev() {
            self.start_removal(self.sets[slot].bodies[at]);
        }
        HostTime::NEVER
    }

    /// Gives up the slots and the ownership of a set that has nothing in the host.
    pub(super) fn release_set(&mut self, slot: usize, pause: Span) {
        while let Some(id) = self.sets[slot].bodies.pop() {
            self.forget_body(id);
        }
        self.set_granted(slot, Load::NONE);
        let set = &mut self.sets[slot];
        if core::mem::take(&mut set.owned) {
            self.notices.push_back(Notice::Released { set: set.id });
        }
        (set.leaving, set.ready, set.setbacks) = (false, false, 0);
        set.progress = Default::default();
        (set.linger, set.not_before) = (Linger::default(), self.now + pause);
        self.sets.enter(slot, Stage::Claimed);
    }

    /// Takes a set out of the queue for a scan interval.
    pub(super) fn hold_back(&mut self, slot: usize, hindrance: Hindrance) {
        let set = &mut self.sets[slot];
        (set.hindrance, set.not_before) = (Some(hindrance), self.now + self.settings.scan_interval);
        let wake = if set.is_claimed() { set.not_before } else { HostTime::ZERO };
        self.sets.enter(slot, Stage::Claimed);
        self.sets.wake_by(slot, wake);
    }

    pub(super) fn take_ownership(&mut self, slot: usize) {
        let set = &mut self.sets[slot];
        if !core::mem::replace(&mut set.owned, true) {
            set.linger.minimum_until = self.now + self.settings.linger.minimum;
            self.notices.push_back(Notice::Taken { set: set.id });
        }
    }
}
