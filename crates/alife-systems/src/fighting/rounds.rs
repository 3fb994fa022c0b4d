//! Running the rounds that are due, and writing their losses into the world.

use std::cmp::Reverse;

use alife_combat::{Approach, Attack, Event, Fighter, GroupStatus, LastHit, Outcome};
use alife_core::{GroupId, MemberId, Place, Span, VehicleId};
use alife_world::{Diversion, Entity, Force, Group, Sides, World};

use super::fighters::{body_of, key_of, to_share};
use super::flight::running_speed;
use super::movers::{Conduct, is_moving};
use super::walls::{can_fire, can_touch};
use super::{FightId, Fights};
use crate::spawning::{Body, Few, Spawning};
use crate::{Parts, cannot_fail};

/// Those who could not hurt each other wait this long before they check for an enemy again.
const AFTER_STALEMATE: Span = Span::from_mins(1);

/// Writes a living fighter's wounds and ammunition into the world.
pub(super) fn write_back(world: &mut World, fighter: &Fighter) {
    match body_of(fighter.key).filter(|_| fighter.health > 0) {
        Some(Body::Member(id)) => {
            let Some(member) = world.member(id) else { return };
            let rounds = fighter.ammunition.unwrap_or(member.ammunition());
            cannot_fail(world.write_member_state(id, to_share(fighter.health), rounds));
        }
        Some(Body::Vehicle(id)) => {
            let Some(vehicle) = world.vehicle(id) else { return };
            let (fuel, damage) = (vehicle.fuel(), <[u16; 5]>::from(fighter.damage).map(to_share));
            let rounds = fighter.ammunition.unwrap_or(vehicle.ammunition());
            cannot_fail(world.write_vehicle_state(id, &damage, fuel, rounds));
        }
        None => {}
    }
}

/// Whether a biter can lay hold of its target, which a slower one cannot while the target moves.
fn can_catch(attacker: Group<'_>, target: Group<'_>) -> bool {
    !is_moving(target)
        || running_speed(attacker) > running_speed(target)
        || attacker.place().distance(target.place()) <= Approach::CAUGHT_WITHIN
}

impl Fights {
    /// How many meetings wait their turn, and how many fights have a round overdue.
    pub fn backlog(&self, world: &World) -> usize {
        let overdue = self.battles.values().filter(|battle| battle.next_round <= world.now());
        self.meetings.len() + overdue.count()
    }

    /// Takes up meetings with at most half of the tick's budget, and then runs the rounds that are
    /// due, longest waiting first, with the rest.
    pub fn advance(&mut self, parts: &mut Parts, spawning: &Spawning) {
        let (now, start, budget) = (parts.world.now(), self.work, u64::from(self.settings.budget));
        self.look_past_walls(parts, budget / 8);
        self.check_watched(parts, budget / 4);
        self.take_up_meetings(parts, spawning, budget / 2);
        let limit = self.work + budget - (self.work - start).min(budget / 2);
        self.remains.expire(now);
        while let Some(&Reverse((_, id))) =
            self.schedule.peek().filter(|next| next.0.0 <= now && self.work < limit)
        {
            self.schedule.pop();
            self.run_round(parts, id);
        }
    }

    fn run_round(&mut self, parts: &mut Parts, id: FightId) {
        self.follow_movers(parts, id);
        self.alert_neighbours(&parts.world, id);
        let Some(battle) = self.battles.get_mut(&id) else { return };
        let mut round_events = std::mem::take(&mut self.round_events);
        let Parts { world, navigation, .. } = &*parts;
        let can_hit = |attack: Attack| {
            let group = |key| world.group(GroupId::new(key)?);
            group(attack.by).zip(group(attack.on)).is_none_or(|(by, on)| match attack.melee {
                true => can_catch(by, on) && can_touch(navigation, by, on),
                false => can_fire(navigation, by, on),
            })
        };
        round_events.extend_from_slice(battle.fight.step_where(&self.rules, can_hit));
        self.work += battle.fight.work();
        // A fight that fell behind does not hurry to catch up.
        battle.next_round = (battle.next_round + self.rules.settings().round)
            .max(parts.world.now() + Span::from_micros(1));
        let (next_round, at, outcome) = (battle.next_round, battle.at, battle.fight.outcome());
        if parts.world.settings().supplies.ammunition {
            battle.fight.fighters().for_each(|fighter| write_back(&mut parts.world, fighter));
        }
        let facing = |key| self.facings.get(&GroupId::new(key)?);
        let was_pursued = |key| facing(key).is_some_and(|it| it.conduct == Conduct::Pursued);
        battle.count_losses(&parts.world, &round_events, was_pursued);
        parts.world.begin_losses();
        for event in round_events.drain(..) {
            self.carry_out(parts, id, at, event);
        }
        parts.world.end_losses();
        self.round_events = round_events;
        match outcome {
            Some(outcome) => self.finish(parts, id, outcome),
            None => self.schedule.push(Reverse((next_round, id))),
        }
    }

    fn carry_out(&mut self, parts: &mut Parts, id: FightId, at: Place, event: Event) {
        let entity = |key| body_of(key).map(Entity::from);
        match event {
            Event::Wounded { fighter, by, .. } | Event::Damaged { fighter, by, .. } => {
                let hit = self.battles.get(&id).and_then(|battle| battle.fight.fighter(fighter));
                hit.into_iter().for_each(|fighter| write_back(&mut parts.world, fighter));
                if let Some(body) = body_of(fighter) {
                    self.note_hit(&parts.world, body, entity(by));
                }
            }
            Event::Killed { fighter, by, .. }
            | Event::Downed { fighter, by, .. }
            | Event::Destroyed { fighter, by, .. } => {
                // Those who went down with their vehicle are already dead, and are refused.
                _ = match body_of(fighter) {
                    Some(Body::Member(member)) => parts.world.edit().kill(member, entity(by)),
                    Some(Body::Vehicle(vehicle)) => {
                        self.unseat_survivors(&mut parts.world, id, vehicle);
                        parts.world.edit().destroy(vehicle, entity(by))
                    }
                    None => Ok(()),
                };
            }
            Event::Broke { group, .. } => {
                let Some(group) = GroupId::new(group) else { return };
                // The round's losses come first, and a group that runs must know its speed.
                parts.world.end_losses();
                let opponent =
                    self.facings.get(&group).and_then(|it| parts.world.group(it.opponent));
                let from = opponent.map_or(at, Group::place);
                let state = self.battles.get(&id).and_then(|it| it.fight.group(group.get()));
                if state.is_some_and(|state| state.status == GroupStatus::Pursued) {
                    self.begin_pursuit(parts, id, group, from);
                } else {
                    self.end_part_in_fight(parts, group);
                    self.withdraw(parts, group, from, Diversion::Rout);
                }
            }
            Event::Escaped { group, .. } => {
                let Some(group) = GroupId::new(group) else { return };
                parts.world.end_losses();
                self.end_part_in_fight(parts, group);
                self.spare(&mut parts.world, group);
            }
            Event::Eliminated { .. } | Event::Ended(_) | _ => {}
        }
    }

    /// Those who fight beside their vehicle keep their seats in the world, until it is lost.
    fn unseat_survivors(&self, world: &mut World, id: FightId, wreck: VehicleId) {
        let Some(battle) = self.battles.get(&id) else { return };
        let stands = |member: &MemberId| {
            battle.fight.fighter(key_of(*member)).is_some_and(|it| it.health > 0)
        };
        while let Some(survivor) = (world.vehicle(wreck))
            .and_then(|vehicle| vehicle.members().map(|member| member.id()).find(stands))
            && world.edit().seat_member(survivor, None).is_ok()
        {}
    }

    /// Notes who has hit an aircraft. Gives who a crash now would be put down to.
    pub fn note_hit(
        &mut self,
        world: &World,
        body: Body,
        attacker: Option<Entity>,
    ) -> Option<Entity> {
        let Body::Vehicle(vehicle) = body else { return None };
        if let Some(by) = attacker
            .filter(|_| world.vehicle(vehicle).is_some_and(|v| v.kind().force == Force::Air))
        {
            self.last_hits.insert(vehicle, LastHit::new(by, world.now()));
        }
        self.last_hits.get(&vehicle)?.credit(world.now(), self.rules.settings())
    }

    pub(super) fn end_part_in_fight(&mut self, parts: &mut Parts, group: GroupId) {
        self.leave(parts, group);
        parts.world.end_diversion(group, Diversion::Pursuit);
        self.update_engaged(&mut parts.world, group);
        if parts.world.settings().supplies.ammunition {
            // A group that the round wiped out is refused, and has nothing to share.
            _ = parts.world.edit().pool_ammunition(group);
        }
    }

    fn finish(&mut self, parts: &mut Parts, id: FightId, outcome: Outcome) {
        let left: Few<_> =
            self.battles.get(&id).into_iter().flat_map(|battle| battle.groups()).collect();
        // From the back, which is the cheap end of a fight to leave by.
        left.iter().rev().for_each(|group| self.end_part_in_fight(parts, *group));
        if outcome == Outcome::Stalemate {
            for group in left {
                self.note_stalemate(parts, group);
                self.watched.put_off(group, parts.world.now() + AFTER_STALEMATE);
            }
        }
        let held = if let Outcome::Decided { holders, .. } = outcome { holders } else { 0 };
        let holders: Sides =
            parts.world.sides().filter(|side| held >> side.index() & 1 == 1).collect();
        self.battles.remove(&id).into_iter().for_each(|battle| self.close(parts, battle, holders));
    }
}
