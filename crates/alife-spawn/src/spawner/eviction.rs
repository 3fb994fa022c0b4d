//! Making room in a full pool by despawning sets that matter less.

use core::cmp::Reverse;

use super::Spawner;
use crate::queue::{AdmissionPass, Rank, Victim};
use crate::{Importance, Load, Notice, PoolId, Stage, World};

impl Spawner {
    /// Whether the set will fit once those on their way out have gone, with more evicted if need
    /// be. If all that may be evicted are not enough, none is.
    pub(super) fn make_room(
        &mut self,
        rank: &Rank,
        need: Load,
        pass: &mut AdmissionPass,
        world: &dyn World,
    ) -> bool {
        let (state, tally) = (&self.pools[rank.pool.index()], pass.pools[rank.pool.index()]);
        let mut used = state.used.minus(tally.freeing).plus(tally.promised);
        if state.pool.fits(used, need) {
            return true;
        }
        let outranks = |other: Importance| {
            other < rank.importance || (other == rank.importance && rank.within_share)
        };
        if !tally.least_important.is_some_and(outranks) {
            return false;
        }
        if !tally.victims_listed {
            self.list_victims(rank.pool, pass, world);
        }
        for at in 0..pass.victims.len() {
            let victim = pass.victims[at];
            if victim.pool != rank.pool || !outranks(victim.importance) {
                continue;
            }
            let granted = self.sets[victim.slot].granted;
            let left = pass.held_for(victim.pool, victim.player).saturating_sub(granted.groups);
            let can_spare = victim.player.is_none() || left >= state.pool.share_per_player;
            if victim.importance < rank.importance || can_spare {
                pass.victims[at].chosen = true;
                pass.hold_for(victim.pool, victim.player, -i64::from(granted.groups));
                used = used.minus(granted);
                if state.pool.fits(used, need) {
                    self.evict_chosen(rank, pass);
                    return true;
                }
            }
        }
        pass.victims.retain(|victim| !victim.chosen);
        false
    }

    fn list_victims(&self, pool: PoolId, pass: &mut AdmissionPass, world: &dyn World) {
        pass.pools[pool.index()].victims_listed = true;
        for (slot, set) in self.sets.iter() {
            let staying = set.stage != Stage::Despawning && !set.leaving;
            let holds = set.terms.pool == pool && set.granted != Load::NONE;
            if !staying || !holds || set.is_forced() {
                continue;
            }
            let Some(facts) = world.set(set.id) else { continue };
            let distance = self.nearest_observer(world, facts.place);
            if distance > self.settings.eviction_distance
                && self.indefinite_hold(set.id, &facts).is_none()
            {
                pass.victims.push(Victim {
                    importance: set.importance(),
                    distance: Reverse(distance.to_bits()),
                    id: set.id,
                    slot,
                    pool,
                    player: pass.nearest[slot].1,
                    chosen: false,
                });
            }
        }
        pass.victims.sort_unstable();
    }

    fn evict_chosen(&mut self, rank: &Rank, pass: &mut AdmissionPass) {
        let by = self.sets[rank.slot].id;
        let freeing = &mut pass.pools[rank.pool.index()].freeing;
        pass.victims.retain(|victim| {
            if victim.chosen {
                *freeing = freeing.plus(self.sets[victim.slot].granted);
                self.sets[victim.slot].leaving = true;
                self.sets.schedule_review(victim.slot);
                self.counters.evicted = self.counters.evicted.wrapping_add(1);
                self.notices.push_back(Notice::Evicted { set: victim.id, by });
            }
            !victim.chosen
        });
    }
}
