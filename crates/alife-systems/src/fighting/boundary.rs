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

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Standoff {
    enemy: GroupId,
    /// Host time spent virtual before it.
    waited: Span,
}

/// Whether a real group is real for a reason of its own. One that is real only for the boundary's
/// sake claims nobody, or a fight far from every player could keep itself real for ever.
fn is_anchored(parts: &Parts, spawning: &Spawning, group: Group<'_>) -> bool {
    let why = parts
        .spawner
        .explain(&spawning.scene(&parts.world, &parts.navigation), set_of_group(group));
    let lingers = matches!(why.waits_for, Some(Wait::Linger { hold, .. }) if hold != Hold::Minimum);
    lingers || why.claimants.iter().any(|claimant| *claimant != Claimant::Claim(BOUNDARY))
}

impl Fights {
    /// The real enemy that a virtual group has halted before.
    pub fn opponent_of(&self, group: GroupId) -> Option<GroupId> {
        self.standoffs.get(&group).map(|standoff| standoff.enemy)
    }

    pub(super) fn face(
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
        self.hold(&mut parts.world, group);
        self.review(parts, spawning, group, Span::ZERO);
    }

    /// Goes over every standoff and every real fight, so much host time after the last time.
    pub fn review_boundary(&mut self, parts: &mut Parts, spawning: &Spawning, elapsed: Span) {
        self.witness.review(&parts.world);
        let mut last = None;
        while let Some(group) = self.next_standoff(last) {
            self.review(parts, spawning, group, elapsed);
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

    fn review(&mut self, parts: &mut Parts, spawning: &Spawning, id: GroupId, elapsed: Span) {
        let (world, Some(standoff)) = (&parts.world, self.standoffs.get_mut(&id)) else { return };
        let facing = |(group, enemy): &(Group<'_>, Group<'_>)| {
            // A margin, so that a pair at the edge of range does not halt and part by turns.
            let range = group.meeting_range().max(enemy.meeting_range()) * 1.2;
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
        let (set, anchored, threat) =
            (set_of_group(group), is_anchored(parts, spawning, enemy), enemy.place());
        let waits = !group.is_real() && !self.battle_of.contains_key(&id);
        standoff.waited = if waits { standoff.waited + elapsed } else { Span::ZERO };
        if standoff.waited >= self.settings.boundary_patience {
            self.end_standoff(parts, id);
            self.withdraw(parts, id, threat, Diversion::Withdrawal);
        } else if anchored {
            let mut claim = Claim::new(set, BOUNDARY);
            // It lapses by itself, in case the set has changed its name by the end.
            (claim.importance, claim.lasts) = (Importance::High, Some(Span::from_secs(5)));
            _ = spawning.claim(parts, claim);
            self.hold(&mut parts.world, id);
        } else {
            parts.spawner.release(set, BOUNDARY);
            self.hold(&mut parts.world, id);
        }
    }

    pub(super) fn end_standoff(&mut self, parts: &mut Parts, id: GroupId) {
        if self.standoffs.remove(&id).is_some() {
            if let Some(group) = parts.world.group(id) {
                parts.spawner.release(set_of_group(group), BOUNDARY);
            }
            self.hold(&mut parts.world, id);
        }
    }
}
