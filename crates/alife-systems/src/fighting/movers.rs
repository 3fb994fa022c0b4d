//! Groups that fight without halting. Their distance in a fight is their distance in the world, and
//! they leave it when they have drawn away.

use alife_combat::{Approach, GroupStatus};
use alife_core::{GroupId, Point, Stance};
use alife_world::{Diversion, Group, World};
use serde::{Deserialize, Serialize};

use super::flight::keeps_its_place;
use super::{FightId, Fights};
use crate::spawning::Few;
use crate::{Parts, cannot_fail};

/// A fight in which nobody moves reads its groups' orders only once in so many rounds.
const ROUNDS_BETWEEN_REVIEWS: u64 = 4;

/// Whom a group in a fight faces.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Facing {
    pub(super) opponent: GroupId,
    /// How far apart the two can fight, in metres.
    pub(super) range: f64,
    pub(super) conduct: Conduct,
}

/// What a group does in a fight, where its stance does not say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Conduct {
    Usual,
    /// It was sent after one who runs.
    Chasing,
    /// It fled, and has been overtaken or has nowhere to go.
    Caught,
    /// It broke, and runs under fire.
    Pursued,
}

/// Whether a fight holds a group where it is. A carried group does as its carrier does.
pub(super) fn halts_to_fight(group: Group<'_>) -> bool {
    group.stance().halts() && !group.must_keep_flying() && !group.is_on_sortie()
}

pub(super) fn is_moving(group: Group<'_>) -> bool {
    group.velocity() != Point::default()
}

impl Fights {
    fn conduct_of(&self, group: Group<'_>) -> Conduct {
        let facing = self.facings.get(&group.carrier().unwrap_or(group).id());
        facing.map_or(Conduct::Usual, |facing| facing.conduct)
    }

    pub(super) fn set_conduct(&mut self, group: GroupId, conduct: Conduct) {
        self.facings.entry(group).and_modify(|facing| facing.conduct = conduct);
    }

    /// Whether the fight that a group is in holds it now.
    pub(super) fn is_held(&self, group: Group<'_>) -> bool {
        match self.conduct_of(group) {
            Conduct::Usual => halts_to_fight(group),
            Conduct::Chasing => {
                halts_to_fight(group) && group.diversion() != Some(Diversion::Pursuit)
            }
            Conduct::Caught => true,
            Conduct::Pursued => false,
        }
    }

    /// A group's stance as a fight needs it. One that holds its fire fires back and does not pursue.
    pub(super) fn fighting_stance(&self, group: Group<'_>) -> Stance {
        let stance = group.stance();
        let is_caught = stance == Stance::Flee && self.conduct_of(group) == Conduct::Caught;
        let stays = matches!(stance, Stance::Engage | Stance::Ambush) && keeps_its_place(group);
        if is_caught || stays { Stance::HoldFire } else { stance }
    }

    /// Brings a fight up to date with its groups' stances and places, before a round.
    pub(super) fn follow_movers(&mut self, parts: &mut Parts, id: FightId) {
        let Some(battle) = self.battles.get(&id) else { return };
        // A pursuit is short, and its time stands for the ground that is covered.
        if battle.fight.groups().any(|group| group.status == GroupStatus::Pursued) {
            return;
        }
        let groups: Few<_> = battle.groups().collect();
        let views = || groups.iter().filter_map(|group| parts.world.group(*group));
        let are_all_held = views().all(Group::is_engaged);
        if are_all_held && !battle.fight.rounds().is_multiple_of(ROUNDS_BETWEEN_REVIEWS) {
            return;
        }
        if !are_all_held || views().any(|group| group.stance() == Stance::Flee) {
            groups.iter().for_each(|group| self.review_flight(parts, id, *group));
        }
        // A stance can change with the order in hand, which gives no event.
        groups.iter().for_each(|group| self.update_stance(&mut parts.world, id, *group));
        if !groups.iter().filter_map(|group| parts.world.group(*group)).any(is_moving) {
            return;
        }
        let gone: Few<_> = groups
            .into_iter()
            .filter(|group| !self.update_distance(&parts.world, id, *group))
            .collect();
        gone.into_iter().for_each(|group| self.end_part_in_fight(parts, group));
    }

    fn update_stance(&mut self, world: &mut World, id: FightId, group: GroupId) {
        let Some(view) = world.group(group) else { return };
        let (stance, is_right) =
            (self.fighting_stance(view), view.is_engaged() == self.is_held(view));
        if let Some(battle) = self.battles.get_mut(&id) {
            cannot_fail(battle.fight.set_stance(group.get(), stance));
        }
        if !is_right {
            self.update_engaged(world, group);
        }
    }

    /// Gives a group its distance for the next round. It is false for a mover that has drawn away.
    fn update_distance(&mut self, world: &World, id: FightId, group: GroupId) -> bool {
        let Some(view) = world.group(group) else { return true };
        let Some((enemy, range)) = self.review_opponent(world, id, view) else { return true };
        let metres = view.place().distance(enemy.place());
        if is_moving(view) && metres > range * Approach::PARTING_RANGE {
            return false;
        }
        if is_moving(view) {
            let battle = self.battles.get_mut(&id);
            battle
                .into_iter()
                .for_each(|it| cannot_fail(it.fight.set_distance(group.get(), metres)));
        } else if is_moving(enemy) {
            self.bring_within(group, metres);
        }
        true
    }

    /// Puts a group in a fight at most so many metres from the enemy.
    pub(super) fn bring_within(&mut self, group: GroupId, metres: f64) {
        let Some(battle) = self.fight_of(group).and_then(|id| self.battles.get_mut(&id)) else {
            return;
        };
        if battle.fight.group(group.get()).is_some_and(|it| metres < it.distance) {
            cannot_fail(battle.fight.set_distance(group.get(), metres));
        }
    }

    /// The enemy that a group faces now, and their range. Only when the last one has left or is out
    /// of range is the whole fight searched.
    fn review_opponent<'a>(
        &mut self,
        world: &'a World,
        id: FightId,
        group: Group<'a>,
    ) -> Option<(Group<'a>, f64)> {
        let facing = *self.facings.get(&group.id())?;
        let hostile = world.at_odds_with(group.side());
        let is_foe = |other: &Group<'_>| {
            hostile.contains(other.side()) && self.fight_of(other.id()) == Some(id)
        };
        let apart = |other: &Group<'_>| group.place().distance(other.place());
        let nearer = |one: &Group<'_>, other: &Group<'_>| apart(one).total_cmp(&apart(other));
        let last = world.group(facing.opponent);
        let known = last.into_iter().chain(group.contact()).filter(is_foe).min_by(nearer);
        let is_lost = |enemy: &Group<'_>| {
            is_moving(group) && apart(enemy) > facing.range * Approach::PARTING_RANGE
        };
        let enemy = match known.filter(|enemy| !is_lost(enemy)) {
            Some(enemy) => enemy,
            None => {
                let battle = self.battles.get(&id)?;
                let everyone = battle.groups().filter_map(|other| world.group(other));
                let nearest = everyone.filter(is_foe).min_by(nearer);
                self.work += battle.groups.len() as u64;
                nearest?
            }
        };
        self.facings.insert(group.id(), Facing { opponent: enemy.id(), ..facing });
        Some((enemy, facing.range))
    }
}
