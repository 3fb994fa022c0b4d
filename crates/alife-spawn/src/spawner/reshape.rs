//! Sets that change shape: mounting, splitting, merging, growing and dying.
//!
//! The caller says only which sets changed. What happened is read from the world, so bodies keep
//! their incarnations and open tickets wherever they end up.

use core::mem;

use alife_core::HostTime;

use super::Spawner;
use crate::body::{Body, Phase};
use crate::{
    BodyId, DropReason, Hindrance, Incarnation, Load, Policy, SetFacts, SetId, Stage, Terms, World,
};

impl Spawner {
    /// Says that a set's bodies, counts or terms changed, or that it is gone. At the next tick:
    /// - a body that is now in another set moves there as it is, and the host owns that set too;
    /// - a new body is spawned if the set is real and there is room;
    /// - a body that the world no longer has is removed from the host;
    /// - pins and handed-in claims follow the bodies of a set that is gone.
    ///
    /// When bodies move, name both sets. For a death, see [`body_gone`](Self::body_gone).
    pub fn changed(&mut self, set: SetId) {
        if self.changed.last() != Some(&set) {
            self.changed.push(set);
        }
    }

    /// Says that a body died, or that the host deleted it; the world must no longer list it. The
    /// host is not asked to remove it. To clear a corpse away, pass the incarnation that this gives
    /// to [`remove_stray`](Self::remove_stray).
    pub fn body_gone(&mut self, id: BodyId) -> Option<Incarnation> {
        let body = self.bodies.get_mut(&id)?;
        let (set, remains) = (body.set, body.incarnation.filter(|_| body.is_real()));
        // A body on its way in or out is left to be removed like any other that the world dropped.
        if remains.is_some() {
            self.tickets.lapse(body.ticket.take(), self.settings.tickets.remembered);
            body.incarnation = None;
            body.enter(Phase::Absent, HostTime::ZERO);
        }
        body.listed = false;
        self.forget_progress(set);
        self.changed(set);
        remains
    }

    /// Applies what [`changed`](Self::changed) now, as the next tick would.
    pub fn reconcile(&mut self, world: &dyn World) {
        if self.changed.is_empty() {
            return;
        }
        self.changed.sort_unstable();
        self.changed.dedup();
        // A move marks the set at its other end as changed. The limit stops a world that contradicts itself.
        let limit = 3 * (self.changed.len() + self.bodies.len());
        let mut done = 0;
        while let Some(&set) = self.changed.get(done).filter(|_| done < limit) {
            self.reconcile_set(set, world);
            done += 1;
        }
        self.counters.work = self.counters.work.wrapping_add(done as u64);
        self.changed.drain(..done);
        self.scratch.slot_transfers.clear();
    }

    fn reconcile_set(&mut self, id: SetId, world: &dyn World) {
        let facts = world.set(id);
        let slot = self.sets.slot(id);
        if let Some(slot) = slot {
            self.move_departed_bodies(slot, facts.is_none(), world);
            self.sets.schedule_review(slot);
        }
        let Some(facts) = facts else {
            self.pins.remove(&id);
            if let Some(slot) = slot {
                (self.sets[slot].gone, self.sets[slot].pinned) = (true, false);
                self.drop_caller_claims(slot, |_| Some(DropReason::Gone));
                self.drop_scanned_claims_on(slot);
                self.release_slots_passed_on(slot);
            }
            return;
        };
        if slot.is_none() && (facts.terms.policy == Policy::AlwaysReal || self.is_pinned(id)) {
            self.track(id, &facts);
        }
        if let Some(slot) = self.sets.slot(id) {
            self.refresh(slot, &facts);
            if self.sets[slot].stage.is_admitted() {
                return self.list_bodies(slot, world);
            }
        }
        // Bodies may have come from a set that nobody named.
        world.bodies(id, &mut |body| {
            let known = self.bodies.get(&body).map(|known| known.set);
            if let Some(from) = known.filter(|_| world.body(body).is_some_and(|now| now.set == id))
            {
                self.changed(from);
            }
        });
    }

    pub(super) fn terms_of(&self, facts: &SetFacts) -> Terms {
        Terms { pool: self.known_pool(facts.terms.pool), ..facts.terms.usable() }
    }

    /// Takes a set's counts and terms afresh, and says whether they had changed.
    pub(super) fn refresh(&mut self, slot: usize, facts: &SetFacts) -> bool {
        let terms = self.terms_of(facts);
        let size = Load { groups: facts.groups, members: facts.members };
        let set = &self.sets[slot];
        if (set.terms, set.size, set.vehicle, set.gone) == (terms, size, facts.vehicle, false) {
            return false;
        }
        let (id, granted, before) = (set.id, set.granted, set.terms);
        if (before.policy, before.radius, before.release_radius)
            != (terms.policy, terms.radius, terms.release_radius)
        {
            self.forget_reach_of(id);
        }
        if before.pool != terms.pool {
            self.set_granted(slot, Load::NONE);
        }
        let set = &mut self.sets[slot];
        (set.terms, set.size, set.vehicle, set.gone) = (terms, size, facts.vehicle, false);
        if set.retired && !terms.retire_when_reached {
            set.retired = false;
            set.hindrance.take_if(|hindrance| *hindrance == Hindrance::Retired);
        }
        self.set_granted(slot, granted);
        self.sets.schedule_review(slot);
        true
    }

    /// Moves each body that the world now has elsewhere, and drops each that it no longer has.
    fn move_departed_bodies(&mut self, slot: usize, gone: bool, world: &dyn World) {
        let from = self.sets[slot].id;
        let mut bodies = mem::take(&mut self.sets[slot].bodies);
        bodies.retain(|&id| {
            let home = world.body(id).map(|facts| facts.set).filter(|set| !gone || *set != from);
            if home == Some(from) {
                return true;
            }
            let present = self.bodies.get(&id).is_some_and(Body::is_present);
            let home = home.and_then(|set| Some((set, world.set(set)?)));
            if let Some((set, facts)) = home.filter(|_| present || gone) {
                let to = self.track(set, &facts);
                self.changed(set);
                if gone {
                    self.transfer_claims(slot, to);
                }
                if present {
                    self.move_body(id, slot, to);
                    return false;
                }
            } else if let Some((set, _)) = home {
                self.changed(set);
            }
            match self.bodies.get_mut(&id) {
                Some(body) if present => {
                    body.listed = false;
                    self.start_removal(id);
                }
                _ => self.forget_body(id),
            }
            present
        });
        self.sets[slot].bodies = bodies;
        self.forget_progress(from);
    }

    /// A set that is gone, and whose members went on in another, keeps slots only for those that it
    /// has yet to remove. The other set holds the rest.
    fn release_slots_passed_on(&mut self, slot: usize) {
        let set = &self.sets[slot];
        if self.scratch.slot_transfers.iter().any(|(from, _)| *from == set.id) {
            let members = self.bodies_of(set).filter(|(_, body)| !body.vehicle).count() as u32;
            self.set_granted(slot, Load { groups: members.min(1), members });
        }
    }

    /// Passes the pin and claims of a set that is gone to one that took its bodies.
    fn transfer_claims(&mut self, from: usize, to: usize) {
        if self.sets[from].pinned {
            self.sets[to].pinned = true;
            self.pins.insert(self.sets[to].id);
        }
        while let Some(claim) = self.sets[from].caller_claims.pop() {
            self.add_caller_claim(to, claim);
        }
        self.sets.schedule_review(to);
    }

    fn move_body(&mut self, id: BodyId, from: usize, to: usize) {
        let pair = (self.sets[from].id, self.sets[to].id);
        let Some(body) = self.bodies.get_mut(&id) else { return };
        (body.set, body.listed) = (pair.1, true);
        let (is_member, stays) = (!body.vehicle, !body.is_on_its_way_out());
        let was_admitted = self.sets[to].stage.is_admitted();
        self.adopt(to);
        if stays && !self.sets[from].leaving {
            self.cancel_despawn(to);
        } else if !was_admitted {
            self.sets[to].leaving = self.sets[from].stage == Stage::Despawning;
        }
        let linger = self.sets[from].linger;
        let source = self.sets[from].granted;
        let target = &mut self.sets[to];
        target.linger.inherit(&linger);
        target.bodies.push(id);
        target.progress = Default::default();
        if is_member && !self.scratch.slot_transfers.contains(&pair) {
            // The slots come with the bodies. What the new set does not need is given back below.
            self.scratch.slot_transfers.push(pair);
            let granted = target.granted.plus(source);
            self.set_granted(to, granted);
        }
    }

    /// Makes the host the owner of a set that has real bodies without having queued.
    pub(super) fn adopt(&mut self, slot: usize) {
        if !self.sets[slot].stage.is_admitted() {
            self.sets[slot].not_before = HostTime::ZERO;
            self.sets.enter(slot, Stage::Spawning);
        }
        self.take_ownership(slot);
        self.sets[slot].linger.adopted_until = self.now + self.settings.scan_interval * 2;
        self.sets.schedule_review(slot);
    }

    pub(super) fn cancel_despawn(&mut self, slot: usize) {
        self.sets[slot].leaving = false;
        if self.sets[slot].stage == Stage::Despawning {
            self.sets.enter(slot, Stage::Spawning);
        }
    }

    /// Brings an admitted set's list of bodies, and its slots, into line with the world.
    pub(super) fn list_bodies(&mut self, slot: usize, world: &dyn World) {
        let set = self.sets[slot].id;
        let mut before = mem::take(&mut self.scratch.bodies);
        before.append(&mut self.sets[slot].bodies);
        for id in &before {
            if let Some(body) = self.bodies.get_mut(id) {
                body.listed = false;
            }
        }
        world.bodies(set, &mut |id| {
            let Some(facts) = world.body(id).filter(|facts| facts.set == set) else { return };
            let body =
                self.bodies.entry(id).or_insert(Body { listed: false, ..Body::new(set, &facts) });
            if body.set != set {
                // It is listed here when the set that still has it sends it on.
                let from = body.set;
                self.changed(from);
            } else if !mem::replace(&mut body.listed, true) {
                (body.aboard, body.essential) = (facts.aboard, facts.essential);
                body.vehicle = if body.is_present() { body.vehicle } else { facts.vehicle };
                self.sets[slot].bodies.push(id);
            }
        });
        for id in before.drain(..) {
            match self.bodies.get(&id) {
                Some(body) if body.listed => {}
                Some(body) if body.is_present() => {
                    self.sets[slot].bodies.push(id);
                    self.start_removal(id);
                }
                _ => self.forget_body(id),
            }
        }
        self.scratch.bodies = before;
        self.forget_progress(set);
        self.fit_slots(slot);
        self.sets.schedule_review(slot);
    }

    /// A set holds a slot for each member that the host may have, and no more than it can fill.
    fn fit_slots(&mut self, slot: usize) {
        let set = &self.sets[slot];
        let (mut present, mut dropped) = (0, 0);
        for (_, body) in self.bodies_of(set).filter(|(_, body)| body.is_present() && !body.vehicle)
        {
            present += 1;
            dropped += u32::from(!body.listed);
        }
        let most = set.size.members.saturating_add(dropped);
        let members = set.granted.members.min(most).max(present);
        // With everyone present, so is every group, even one that has just split off in its seats.
        let least =
            if present - dropped >= set.size.members { set.size.groups } else { present.min(1) };
        let groups = set.granted.groups.max(least).min(set.size.groups);
        self.set_granted(slot, Load { groups, members });
    }
}
