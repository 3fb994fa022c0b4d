//! Admitting waiting sets, in order of rank.
//!
//! Distances change with every scan, so no order is kept. The waiting sets are ranked in one pass,
//! when a slot or a turn has come, and otherwise once in a scan interval.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;
use core::mem;

use alife_core::{HostTime, PlayerId};

use super::Spawner;
use crate::claim::CallerClaim;
use crate::queue::{AdmissionPass, PoolPass, Rank};
use crate::set::Set;
use crate::{DropReason, Hindrance, Importance, Load, Notice, Stage, WhenFull, World};

/// A set that has come to nothing this often in a row lets others of its importance go first.
const FAILURES_BEFORE_YIELDING: u32 = 2;

impl Spawner {
    /// Ranks the waiting sets, in no order, and sums up what the admitted ones hold.
    pub(super) fn rank_waiting_sets(&self, world: &dyn World, pass: &mut AdmissionPass) {
        pass.nearest.clear();
        pass.nearest.resize(self.sets.slot_count(), (f64::INFINITY, None));
        for state in &self.observers {
            for held in &state.held {
                if held.distance < pass.nearest[held.slot].0 {
                    pass.nearest[held.slot] = (held.distance, state.observer.player);
                }
            }
        }
        pass.ranks.clear();
        pass.shares.clear();
        pass.victims.clear();
        pass.pools.clear();
        pass.pools.resize(self.pools.len(), PoolPass::default());
        for (slot, set) in self.sets.iter() {
            let pool = set.terms.pool;
            let tally = &mut pass.pools[pool.index()];
            if set.stage == Stage::Waiting {
                pass.ranks.push(self.rank((slot, set), pass.nearest[slot], world));
            } else if set.stage == Stage::Despawning || set.leaving {
                tally.freeing = tally.freeing.plus(set.granted);
            } else if set.granted != Load::NONE {
                let importance = set.importance();
                let least = tally.least_important.map_or(importance, |least| least.min(importance));
                tally.least_important = Some(least);
                if self.pools[pool.index()].pool.share_per_player > 0 {
                    pass.hold_for(pool, pass.nearest[slot].1, set.granted.groups.into());
                }
            }
        }
        if self.pools.iter().any(|state| state.pool.share_per_player > 0) {
            for at in 0..pass.ranks.len() {
                pass.ranks[at].within_share = self.is_within_share(&pass.ranks[at], pass);
            }
        }
    }

    fn rank(
        &self,
        (slot, set): (usize, &Set),
        nearest: (f64, Option<PlayerId>),
        world: &dyn World,
    ) -> Rank {
        let unwatched = (nearest.0 == f64::INFINITY).then(|| world.set(set.id)).flatten();
        let distance = unwatched.map_or(nearest.0, |at| self.nearest_observer(world, at.place));
        let importance = set.importance();
        let forced = set.is_forced()
            || (importance == Importance::Critical && self.has_player_aboard(set.id));
        let pool = &self.pools[set.terms.pool.index()].pool;
        let full = Load { groups: u32::MAX, members: u32::MAX };
        Rank {
            forced,
            importance,
            within_share: false,
            has_few_failures: set.attempts < FAILURES_BEFORE_YIELDING,
            distance: Reverse(distance.abs().to_bits()),
            id: Reverse(set.id),
            slot,
            pool: set.terms.pool,
            player: nearest.1,
            free: forced || pool.fits(full, set.need()),
        }
    }

    fn is_within_share(&self, rank: &Rank, pass: &AdmissionPass) -> bool {
        let share = self.pools[rank.pool.index()].pool.share_per_player;
        rank.player.is_some() && pass.held_for(rank.pool, rank.player) < share
    }

    /// Admits waiting sets in order, as far as caps and pacing allow.
    pub(super) fn admit(&mut self, world: &dyn World) {
        self.admit_at = HostTime::NEVER;
        if self.sets.count(Stage::Waiting) == 0 {
            return;
        }
        self.admit_at = self.now + self.settings.scan_interval;
        let mut pass = mem::take(&mut self.scratch.pass);
        self.rank_waiting_sets(world, &mut pass);
        self.counters.work = self.counters.work.wrapping_add(pass.ranks.len() as u64);
        let mut queue = BinaryHeap::from(mem::take(&mut pass.ranks));
        while let Some(rank) = queue.pop() {
            let paced_by = self.pacing_pool(rank.pool);
            if rank.within_share && !self.is_within_share(&rank, &pass) {
                queue.push(Rank { within_share: false, ..rank });
            } else if self.pools[paced_by].pacers.groups.next(self.now) > self.now {
                self.admit_soon(rank.pool);
                queue.retain(|behind| self.pacing_pool(behind.pool) != paced_by);
            } else if !self.try_admit(&rank, &mut pass, world) {
                self.refuse_pool(&rank, &mut queue);
            }
        }
        pass.ranks = queue.into_vec();
        self.scratch.pass = pass;
    }

    /// Deals with the set at the head of the queue. False if no room can be made for it.
    fn try_admit(&mut self, rank: &Rank, pass: &mut AdmissionPass, world: &dyn World) -> bool {
        let (slot, pool) = (rank.slot, rank.pool.index());
        let Some((need, distance)) = self.check_can_spawn(rank, world) else { return true };
        let state = &self.pools[pool];
        let promised = pass.pools[pool].promised;
        if rank.forced || (state.has_room(need) && (rank.free || promised == Load::NONE)) {
            self.counters.forced =
                self.counters.forced.wrapping_add((!state.has_room(need) && rank.forced).into());
            let paced_by = self.pacing_pool(rank.pool);
            self.pools[paced_by].pacers.groups.take(self.now);
            self.counters.admitted = self.counters.admitted.wrapping_add(1);
            self.set_granted(slot, need);
            self.sets[slot].distance = distance;
            self.sets.enter(slot, Stage::Spawning);
            self.list_bodies(slot, world);
        } else if self.make_room(rank, need, pass, world) {
            pass.pools[pool].promised = promised.plus(need);
        } else {
            return false;
        }
        pass.hold_for(rank.pool, rank.player, need.groups.into());
        true
    }

    /// Checks that a set can still spawn, and gives its need and its distance if so.
    fn check_can_spawn(&mut self, rank: &Rank, world: &dyn World) -> Option<(Load, f64)> {
        let (slot, id) = (rank.slot, rank.id.0);
        let facts = world.set(id);
        if facts.is_none_or(|facts| self.refresh(slot, &facts)) {
            self.changed(id);
            return None;
        }
        let cleared = self.pass_guards(world, &self.sets[slot], facts?.place);
        let nearest = cleared.map_err(|hindrance| self.hold_back(slot, hindrance)).ok()?;
        let out_of_range =
            |claim: &CallerClaim| claim.observer_range.is_some_and(|range| nearest > range);
        self.drop_caller_claims(slot, |claim| {
            out_of_range(claim).then_some(DropReason::NobodyNear)
        });
        let set = &self.sets[slot];
        if !set.is_claimed() {
            self.sets.schedule_review(slot);
            return None;
        }
        let need = set.need();
        if !rank.forced && !self.pools[rank.pool.index()].pool.fits(Load::NONE, need) {
            self.hold_back(slot, Hindrance::TooLarge);
            return None;
        }
        Some((need, nearest))
    }

    /// The head of a pool's queue has no room, so nobody behind it that needs a slot gets one.
    fn refuse_pool(&mut self, head: &Rank, queue: &mut BinaryHeap<Rank>) {
        let first_notice = self.notices.len();
        let mut refuse = |rank: &Rank| {
            if self.settings.when_full == WhenFull::Drop && rank.importance < Importance::High {
                self.drop_caller_claims(rank.slot, |_| Some(DropReason::NoRoom));
                self.hold_back(rank.slot, Hindrance::NoRoom);
            }
        };
        refuse(head);
        queue.retain(|rank| {
            let passes = rank.pool != head.pool || rank.free;
            if !passes {
                refuse(rank);
            }
            passes
        });
        // Sorting keeps the order of notices from depending on the heap's layout.
        if self.notices.len() > first_notice + 1 {
            self.notices.make_contiguous()[first_notice..].sort_by_key(|notice| {
                let Notice::ClaimDropped { set, .. } = notice else { return None };
                Some(*set)
            });
        }
    }
}
