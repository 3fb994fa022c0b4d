//! When a group breaks: its morale is spent, and its side is losing. Without the second condition,
//! adding weak units to a strong group would make it run from a fight that it is winning.

use super::{Fight, FighterEntry, GroupEntry, sides_in};
use crate::definition::ARMOURS;
use crate::group::SIDES;
use crate::number::{Fixed, scale, times};
use crate::{Armour, Event, GroupStatus, Rules};

/// What one side can take and deal, by armour.
#[derive(Clone, Copy, Default)]
struct Strength {
    /// The damage that it would take to kill them all, through their cover.
    staying_power: [u64; ARMOURS],
    /// The damage that they could do in a hundred seconds.
    fire: [Fixed; ARMOURS],
}

impl GroupEntry {
    fn has_lost_morale(&self) -> bool {
        self.status == GroupStatus::Fighting && self.morale_lost >= self.morale_capacity
    }
}

impl Fight {
    pub(super) fn rout_beaten_groups(&mut self, rules: &Rules) {
        let demoralised = self.groups.iter().filter(|entry| entry.has_lost_morale());
        let demoralised = demoralised.fold(0, |sides, entry| sides | 1 << entry.side);
        if demoralised == 0 {
            return;
        }
        self.update_target_lists(rules);
        self.work += self.slots.len() as u64;
        let strengths = self.strengths(rules);
        let losing = sides_in(demoralised).filter(|&side| self.is_losing(side, &strengths));
        let losing = losing.fold(0_u32, |sides, side| sides | 1 << side);
        for entry in &mut self.groups {
            let fears = |FighterEntry { fighter, .. }: &FighterEntry| {
                fighter.health > 0 && !rules.catalogue().profile(fighter.unit).is_fearless()
            };
            let is_beaten =
                entry.has_lost_morale() && entry.on_field && losing & 1 << entry.side != 0;
            if is_beaten && self.slots[entry.range()].iter().any(fears) {
                entry.status = GroupStatus::Retreating;
                self.events.push(Event::Broke { group: entry.key });
                self.targeting.expire();
            }
        }
    }

    fn strengths(&self, rules: &Rules) -> [Strength; SIDES] {
        let mut strengths = [Strength::default(); SIDES];
        for entry in self.groups.iter().filter(|entry| entry.on_field) {
            // Summed before cover and edge, which are the same for the whole group.
            let mut own = Strength::default();
            for slot in &self.slots[entry.range()] {
                let fighter = &slot.fighter;
                let profile = rules.catalogue().profile(fighter.unit);
                if slot.is_target(profile) {
                    let staying_power =
                        u64::from(fighter.health) * u64::from(profile.morale_weight);
                    own.staying_power[profile.armour as usize] += staying_power;
                }
                if entry.returns_fire() && self.can_fire(slot, rules.catalogue()) {
                    let firepower = profile.firepower(fighter.ammunition, Fixed::ZERO);
                    for (total, fire) in own.fire.iter_mut().zip(firepower) {
                        *total = total.saturating_add(fire.saturating_mul_int(fighter.aim()));
                    }
                }
            }
            let side = &mut strengths[usize::from(entry.side)];
            let shelter = entry.openness.recip();
            for armour in 0..ARMOURS {
                let shelter = if armour == Armour::Air as usize { Fixed::ONE } else { shelter };
                side.staying_power[armour] += scale(own.staying_power[armour], shelter);
                let fire = times(own.fire[armour], entry.fire_factor);
                side.fire[armour] = side.fire[armour].saturating_add(fire);
            }
        }
        strengths
    }

    /// Whether a side and its friends would be wiped out before those who fire on it.
    fn is_losing(&self, side: usize, strengths: &[Strength; SIDES]) -> bool {
        let sides_where = |test: &dyn Fn(usize) -> bool| {
            let sides = sides_in(self.targeting.sides).filter(|&other| test(other));
            sides.fold(0_u32, |sides, other| sides | 1 << other)
        };
        let foes = sides_where(&|other| self.enemies[other] & 1 << side != 0);
        let armed_friends = sides_where(&|other| self.enemies[other] & foes != 0) & !foes;
        let friends = armed_friends | 1 << side;
        endurance(friends, foes, strengths) < endurance(foes, armed_friends, strengths)
    }
}

/// How long the `targets` would last under the fire of the `attackers` as it is now.
fn endurance(targets: u32, attackers: u32, strengths: &[Strength; SIDES]) -> u128 {
    let time_for = |armour: usize| {
        let staying_power: u128 =
            sides_in(targets).map(|at| u128::from(strengths[at].staying_power[armour])).sum();
        let fire: u128 =
            sides_in(attackers).map(|at| u128::from(strengths[at].fire[armour].to_bits())).sum();
        if staying_power == 0 {
            0
        } else {
            (staying_power << 48).checked_div(fire).unwrap_or(u128::MAX)
        }
    };
    (0..ARMOURS).map(time_for).fold(0, u128::saturating_add)
}
