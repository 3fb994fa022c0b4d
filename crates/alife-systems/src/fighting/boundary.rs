//! Where virtual groups meet real ones. No damage crosses: the virtual group halts and is claimed,
//! and withdraws if it cannot be made real in time.

use alife_core::{GroupId, Span};
use alife_spawn::{Claim, Claimant, Hold, Importance, Wait};
use alife_world::{Diversion, Group};
use serde::{Deserialize, Serialize};

use super::{Fights, may_fight};
use crate::Parts;
use crate::claim_keys::BOUNDARY;
use crate::spawning::{Spawning, set_of_group};

/// A standoff ends at this many times the meeting range, so that a pair at the edge of that range
/// does not halt and part by turns.
const PARTING_RANGE: f64 = 1.2;
/// A standoff's claim lapses by itself after this long, in case the set has changed its id meanwhile.
const CLAIM_LASTS: Span = Span::from_secs(5);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Standoff {
    enemy: GroupId,
    /// How much host time the group has waited to be made real.
    waited: Span,
}

/// Whether a real group is real for a reason of its own. One that is real only for the boundary's
/// sake claims nobody, or a fight far from every player could keep itself real for ever.
fn is_real_for_itself(parts: &Parts, spawning: &Spawning, group: Group<'_>) -> bool {
    let why =
        parts.spawner.explain(&spawning.view(&parts.world, &parts.navigation), set_of_group(group));
    let lingers = matches!(why.waits_for, Some(Wait::Linger { hold, .. }) if hold != Hold::Minimum);
    lingers || why.claimants.iter().any(|claimant| *claimant != Claimant::Claim(BOUNDARY))
}

impl Fights {
    /// The real enemy that a virtual group has halted before.
    pub fn opponent_of(&self, group: GroupId) -> Option<GroupId> {
        self.standoffs.get(&group).map(|standoff| standoff.enemy)
    }

    pub(super) fn begin_standoff(
        &mut self,
        parts: &mut Parts,
        spawning: &Spawning,
        group: GroupId,
        enemy: GroupId,
    ) {
        let Some(group) =
            parts.world.group(group).map(|group| group.carrier().unwrap_or(group).id())
        else {
            return;
        };
        self.standoffs.entry(group).or_insert(Standoff { enemy, waited: Span::ZERO }).enemy = enemy;
        self.update_engaged(&mut parts.world, group);
        self.review_standoff(parts, spawning, group, Span::ZERO);
    }

    /// Goes over every standoff and every real fight, so much host time after the last time.
    pub fn review_boundary(&mut self, parts: &mut Parts, spawning: &Spawning, elapsed: Span) {
        self.recorder.review(&parts.world);
        let mut last = None;
        while let Some(group) = self.next_standoff(last) {
            self.review_standoff(parts, spawning, group, elapsed);
            last = Some(group);
        }
    }

    fn next_standoff(&self, after: Option<GroupId>) -> Option<GroupId> {
        use std::ops::Bound::{Excluded, Unbounded};
        self.standoffs
            .range((after.map_or(Unbounded, Excluded), Unbounded))
            .next()
            .map(|(group, _)| *group)
    }

    fn review_standoff(
        &mut self,
        parts: &mut Parts,
        spawning: &Spawning,
        id: GroupId,
        elapsed: Span,
    ) {
        let (world, Some(standoff)) = (&parts.world, self.standoffs.get_mut(&id)) else { return };
        let facing = |(group, enemy): &(Group<'_>, Group<'_>)| {
            let range = group.meeting_range().max(enemy.meeting_range()) * PARTING_RANGE;
            let at_odds = world.at_odds_with(group.side()).contains(enemy.side());
            enemy.is_real()
                && at_odds
                && may_fight(world, *group)
                && enemy.can_act()
                && group.place().distance(enemy.place()) <= range
        };
        let Some((group, enemy)) = world.group(id).zip(world.group(standoff.enemy)).filter(facing)
        else {
            self.end_standoff(parts, id);
            return parts.world.meet_again(id);
        };
        let (set, may_claim, threat) =
            (set_of_group(group), is_real_for_itself(parts, spawning, enemy), enemy.place());
        let waits = !group.is_real() && !self.battle_of.contains_key(&id);
        standoff.waited = if waits { standoff.waited + elapsed } else { Span::ZERO };
        if standoff.waited >= self.settings.boundary_patience {
            self.end_standoff(parts, id);
            self.withdraw(parts, id, threat, Diversion::Withdrawal);
        } else if may_claim {
            let mut claim = Claim::new(set, BOUNDARY);
            (claim.importance, claim.lasts) = (Importance::High, Some(CLAIM_LASTS));
            // If the spawner refuses the claim, the group waits out its patience and withdraws.
            _ = spawning.claim(parts, claim);
            self.update_engaged(&mut parts.world, id);
        } else {
            parts.spawner.release(set, BOUNDARY);
            self.update_engaged(&mut parts.world, id);
        }
    }

    pub(super) fn end_standoff(&mut self, parts: &mut Parts, id: GroupId) {
        if self.standoffs.remove(&id).is_some() {
            if let Some(group) = parts.world.group(id) {
                parts.spawner.release(set_of_group(group), BOUNDARY);
            }
            self.update_engaged(&mut parts.world, id);
        }
    }
}
