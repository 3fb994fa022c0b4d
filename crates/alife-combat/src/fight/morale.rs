//! When a group breaks: its morale is spent, and its side is losing. Without the second condition,
//! adding weak units to a strong group would make it run from a fight that it is winning.

use super::{Fight, Party, Slot, sides_in};
use crate::definition::ARMOURS;
use crate::group::SIDES;
use crate::{Armour, Event, GroupStatus, Rules, fixed};

/// One side's means, by armour.
#[derive(Clone, Copy, Default)]
struct Strength {
    /// The damage that it would take to kill them all, through their cover.
    bulk: [u64; ARMOURS],
    /// The damage that they could do in a hundred seconds.
    fire: [u64; ARMOURS],
}

impl Party {
    fn wavers(&self) -> bool {
        self.status == GroupStatus::Fighting && self.shaken >= self.heart
    }
}

impl Fight {
    pub(super) fn break_the_beaten(&mut self, rules: &Rules) {
        let wavering = self.parties.iter().filter(|party| party.wavers());
        let wavering = wavering.fold(0, |sides, party| sides | 1 << party.side);
        if wavering == 0 {
            return;
        }
        self.take_census(rules);
        self.work += self.slots.len() as u64;
        let strengths = self.strengths(rules);
        let losing = sides_in(wavering).filter(|&side| self.is_losing(side, &strengths));
        let losing = losing.fold(0_u32, |sides, side| sides | 1 << side);
        for party in &mut self.parties {
            let fears = |Slot { fighter, .. }: &Slot| {
                fighter.health > 0 && !rules.catalogue().profile(fighter.unit).is_fearless()
            };
            let is_beaten = party.wavers() && party.standing && losing & 1 << party.side != 0;
            if is_beaten && self.slots[party.range()].iter().any(fears) {
                party.status = GroupStatus::Retreating;
                self.events.push(Event::Broke { group: party.key });
                self.census.expire();
            }
        }
    }

    fn strengths(&self, rules: &Rules) -> [Strength; SIDES] {
        let mut strengths = [Strength::default(); SIDES];
        for party in self.parties.iter().filter(|party| party.standing) {
            // Summed before cover and edge, which are the same for the whole group.
            let mut own = Strength::default();
            for slot in &self.slots[party.range()] {
                let fighter = &slot.fighter;
                let profile = rules.catalogue().profile(fighter.unit);
                if slot.is_target(profile) {
                    let bulk = u64::from(fighter.health) * u64::from(profile.worth);
                    own.bulk[profile.armour as usize] += bulk;
                }
                if self.can_fire(slot, rules.catalogue()) {
                    let firepower = profile.firepower(fighter.ammunition, 0);
                    for (total, fire) in own.fire.iter_mut().zip(firepower) {
                        *total = total.saturating_add(fire.saturating_mul(fighter.aim()));
                    }
                }
            }
            let side = &mut strengths[usize::from(party.side)];
            let shelter = fixed::over(fixed::ONE, party.openness);
            for armour in 0..ARMOURS {
                let shelter = if armour == Armour::Air as usize { fixed::ONE } else { shelter };
                side.bulk[armour] += fixed::times(own.bulk[armour], shelter);
                let fire = fixed::times(own.fire[armour], party.edge);
                side.fire[armour] = side.fire[armour].saturating_add(fire);
            }
        }
        strengths
    }

    /// Whether a side and its friends would be wiped out before those who fire on it.
    fn is_losing(&self, side: usize, strengths: &[Strength; SIDES]) -> bool {
        let such = |test: &dyn Fn(usize) -> bool| {
            let sides = sides_in(self.census.sides).filter(|&other| test(other));
            sides.fold(0_u32, |sides, other| sides | 1 << other)
        };
        let foes = such(&|other| self.enemies[other] & 1 << side != 0);
        let armed_friends = such(&|other| self.enemies[other] & foes != 0) & !foes;
        let friends = armed_friends | 1 << side;
        endurance(friends, foes, strengths) < endurance(foes, armed_friends, strengths)
    }
}

/// How long the `targets` would last under the fire of the `attackers` as it is now.
fn endurance(targets: u32, attackers: u32, strengths: &[Strength; SIDES]) -> u128 {
    let time_for = |armour: usize| {
        let bulk: u128 = sides_in(targets).map(|at| u128::from(strengths[at].bulk[armour])).sum();
        let fire: u128 = sides_in(attackers).map(|at| u128::from(strengths[at].fire[armour])).sum();
        if bulk == 0 { 0 } else { (bulk << 48).checked_div(fire).unwrap_or(u128::MAX) }
    };
    (0..ARMOURS).map(time_for).fold(0, u128::saturating_add)
}
