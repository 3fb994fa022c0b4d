//! Groups that fight without halting. Their distance in a fight is their distance in the world, and
//! they leave it when they have drawn away.

use alife_core::{GroupId, Point};
use alife_world::{Group, World};
use serde::{Deserialize, Serialize};

use super::{FightId, Fights};
use crate::spawning::Few;
use crate::{Parts, cannot_fail};

/// A mover leaves at this many times the range at which it fights, so that one at the edge of that
/// range does not join and leave by turns.
const PARTING_RANGE: f64 = 1.2;

/// Whom a group in a fight faces.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Facing {
    pub(super) opponent: GroupId,
    /// How far apart the two can fight, in metres.
    pub(super) range: f64,
}

/// Whether a fight holds a group where it is. A carried group does as its carrier does.
pub(super) fn halts_to_fight(group: Group<'_>) -> bool {
    group.stance().halts() && !group.must_keep_flying() && !group.is_on_sortie()
}

fn is_moving(group: Group<'_>) -> bool {
    group.velocity() != Point::default()
}

impl Fights {
    /// Brings a fight up to date with its groups' stances and places, before a round.
    pub(super) fn follow_movers(&mut self, parts: &mut Parts, id: FightId) {
        let Some(battle) = self.battles.get(&id) else { return };
        let groups: Few<_> = battle.groups().collect();
        // A stance can change with the order in hand, which gives no event.
        groups.iter().for_each(|group| self.update_engaged(&mut parts.world, *group));
        if !groups.iter().filter_map(|group| parts.world.group(*group)).any(is_moving) {
            return;
        }
        let gone: Few<_> = groups
            .into_iter()
            .filter(|group| !self.update_distance(&parts.world, id, *group))
            .collect();
        gone.into_iter().for_each(|group| self.end_part_in_fight(parts, group));
    }

    /// Gives a group its distance for the next round. It is false for a mover that has drawn away.
    fn update_distance(&mut self, world: &World, id: FightId, group: GroupId) -> bool {
        let Some(view) = world.group(group) else { return true };
        let Some((enemy, range)) = self.review_opponent(world, id, view) else { return true };
        let metres = view.place().distance(enemy.place());
        if is_moving(view) && metres > range * PARTING_RANGE {
            return false;
        }
        let Some(battle) = self.battles.get_mut(&id) else { return true };
        let is_nearer = battle.fight.group(group.get()).is_some_and(|it| metres < it.distance);
        if is_moving(view) || (is_moving(enemy) && is_nearer) {
            cannot_fail(battle.fight.set_distance(group.get(), metres));
        }
        true
    }

    /// The enemy that a group faces now, and their range. Only when the last one has left or is out
    /// of range is the whole fight searched.
    fn review_opponent<'a>(
        &mut self,
        world: &'a World,
        id: FightId,
        group: Group<'a>,
    ) -> Option<(Group<'a>, f64)> {
        let facing = self.facings.get(&group.id()).copied();
        let range = facing.map_or(group.meeting_range(), |facing| facing.range);
        let hostile = world.at_odds_with(group.side());
        let is_foe = |other: &Group<'_>| {
            hostile.contains(other.side()) && self.fight_of(other.id()) == Some(id)
        };
        let apart = |other: &Group<'_>| group.place().distance(other.place());
        let nearer = |one: &Group<'_>, other: &Group<'_>| apart(one).total_cmp(&apart(other));
        let last = facing.and_then(|facing| world.group(facing.opponent));
        let known = last.into_iter().chain(group.contact()).filter(is_foe).min_by(nearer);
        let is_lost = |enemy: &Group<'_>| is_moving(group) && apart(enemy) > range * PARTING_RANGE;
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
        self.facings.insert(group.id(), Facing { opponent: enemy.id(), range });
        Some((enemy, range))
    }
}
