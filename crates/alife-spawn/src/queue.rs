//! The queue: who is admitted next.
//!
//! Distances change with every scan, so no order is kept. The waiting sets are ranked in one pass,
//! when a slot or a turn has come, and otherwise once in a scan interval.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use alife_core::{HostTime, PlayerId};

use crate::claim::Handed;
use crate::eviction::Victim;
use crate::set::Set;
use crate::{
    DropReason, Hindrance, Importance, Load, Notice, PoolId, SetId, Spawner, Stage, WhenFull, World,
};

/// A set that has come to nothing this often in a row lets others of its importance go first.
const TROUBLED_AFTER: u32 = 2;

/// A set's place in the queue. The greatest goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub(crate) forced: bool,
    pub(crate) importance: Importance,
    pub(crate) within_share: bool,
    untroubled: bool,
    /// The bits of its distance, which order as the distance does.
    distance: Reverse<u64>,
    id: Reverse<SetId>,
    pub(crate) slot: usize,
    pub(crate) pool: PoolId,
    player: Option<PlayerId>,
    /// It takes up none of its pool's cap, or may pass it.
    free: bool,
}

/// What one pass over the queue works with.
#[derive(Debug, Default)]
pub(crate) struct Pass {
    /// By slot: the distance to the nearest observer that claims it, and that one's player.
    pub(crate) nearest: Vec<(f64, Option<PlayerId>)>,
    pub(crate) ranks: Vec<Rank>,
    /// The groups held for each player, in pools that promise a share.
    shares: Vec<(PoolId, PlayerId, u32)>,
    pub(crate) pools: Vec<PoolPass>,
    pub(crate) victims: Vec<Victim>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PoolPass {
    /// Slots that sets on their way out will give back.
    pub(crate) freeing: Load,
    /// Slots spoken for by sets that wait for those. Nobody behind them may jump in.
    pub(crate) promised: Load,
    pub(crate) least_important: Option<Importance>,
    pub(crate) victims_listed: bool,
}

impl Pass {
    pub(crate) fn held_for(&self, pool: PoolId, player: Option<PlayerId>) -> u32 {
        let share = self.shares.iter().find(|share| (share.0, Some(share.1)) == (pool, player));
        share.map_or(0, |share| share.2)
    }

    pub(crate) fn hold_for(&mut self, pool: PoolId, player: Option<PlayerId>, groups: i64) {
        let Some(player) = player else { return };
        let add = |held: u32| (i64::from(held) + groups).clamp(0, u32::MAX.into()) as u32;
        match self.shares.iter_mut().find(|share| (share.0, share.1) == (pool, player)) {
            Some(share) => share.2 = add(share.2),
            None => self.shares.push((pool, player, add(0))),
        }
    }
}

impl Spawner {
    /// Ranks the waiting sets, in no order, and sums up what the admitted ones hold.
    pub(crate) fn survey(&self, world: &dyn World, pass: &mut Pass) {
        pass.nearest.clear();
        pass.nearest.resize(self.sets.slot_count(), (f64::INFINITY, None));
        for watcher in &self.watchers {
            for held in &watcher.held {
                if held.distance < pass.nearest[held.slot].0 {
                    pass.nearest[held.slot] = (held.distance, watcher.observer.player);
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
            untroubled: set.attempts < TROUBLED_AFTER,
            distance: Reverse(distance.abs().to_bits()),
            id: Reverse(set.id),
            slot,
            pool: set.terms.pool,
            player: nearest.1,
            free: forced || pool.fits(full, set.need()),
        }
    }

    fn is_within_share(&self, rank: &Rank, pass: &Pass) -> bool {
        let share = self.pools[rank.pool.index()].pool.share_per_player;
        rank.player.is_some() && pass.held_for(rank.pool, rank.player) < share
    }

    /// Admits waiting sets in order, as far as caps and pacing allow.
    pub(crate) fn admit(&mut self, world: &dyn World) {
        self.admit_at = HostTime::NEVER;
        if self.sets.count(Stage::Waiting) == 0 {
            return;
        }
        self.admit_at = self.now + self.settings.scan_interval;
        let mut pass = mem::take(&mut self.scratch.pass);
        self.survey(world, &mut pass);
        self.counters.work = self.counters.work.wrapping_add(pass.ranks.len() as u64);
        let mut queue = BinaryHeap::from(mem::take(&mut pass.ranks));
        while let Some(rank) = queue.pop() {
            let lane = self.lane_of(rank.pool);
            if rank.within_share && !self.is_within_share(&rank, &pass) {
                queue.push(Rank { within_share: false, ..rank });
            } else if self.pools[lane].lane.groups.next(self.now) > self.now {
                self.admit_soon(rank.pool);
                queue.retain(|behind| self.lane_of(behind.pool) != lane);
            } else if !self.take_turn(&rank, &mut pass, world) {
                self.turn_away(&rank, &mut queue);
            }
        }
        pass.ranks = queue.into_vec();
        self.scratch.pass = pass;
    }

    /// Deals with the set at the head of the queue. False if no room can be made for it.
    fn take_turn(&mut self, rank: &Rank, pass: &mut Pass, world: &dyn World) -> bool {
        let (slot, pool) = (rank.slot, rank.pool.index());
        let Some((need, distance)) = self.clear_for_turn(rank, world) else { return true };
        let state = &self.pools[pool];
        let promised = pass.pools[pool].promised;
        if rank.forced || (state.has_room(need) && (rank.free || promised == Load::NONE)) {
            self.counters.forced =
                self.counters.forced.wrapping_add((!state.has_room(need) && rank.forced).into());
            let lane = self.lane_of(rank.pool);
            self.pools[lane].lane.groups.take(self.now);
            self.counters.admitted = self.counters.admitted.wrapping_add(1);
            self.grant(slot, need);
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
    fn clear_for_turn(&mut self, rank: &Rank, world: &dyn World) -> Option<(Load, f64)> {
        let (slot, id) = (rank.slot, rank.id.0);
        let facts = world.set(id);
        if facts.is_none_or(|facts| self.refresh(slot, &facts)) {
            self.changed(id);
            return None;
        }
        let cleared = self.pass_guards(world, &self.sets[slot], facts?.place);
        let nearest = cleared.map_err(|hindrance| self.hold_back(slot, hindrance)).ok()?;
        let out_of_range =
            |claim: &Handed| claim.observer_range.is_some_and(|range| nearest > range);
        self.drop_handed(slot, |claim| out_of_range(claim).then_some(DropReason::NobodyNear));
        let set = &self.sets[slot];
        if !set.is_claimed() {
            self.sets.touch(slot);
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
    fn turn_away(&mut self, head: &Rank, queue: &mut BinaryHeap<Rank>) {
        let first_notice = self.notices.len();
        let mut refuse = |rank: &Rank| {
            if self.settings.when_full == WhenFull::Drop && rank.importance < Importance::High {
                self.drop_handed(rank.slot, |_| Some(DropReason::NoRoom));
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
        // The heap's own order must not show.
        if self.notices.len() > first_notice + 1 {
            self.notices.make_contiguous()[first_notice..].sort_by_key(|notice| match notice {
                Notice::ClaimDropped { set, .. } => Some(*set),
                _ => None,
            });
        }
    }
}
