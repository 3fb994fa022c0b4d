//! Aiming, hitting and wounding. Shooters and targets are those listed before the
//! round, so whoever falls in it still fires.

use alife_core::Chance;
use fixed::types::U40F24;

use super::targeting::{Shooter, Shots, Target, firing_seconds};
use super::{Fight, NONE};
use crate::definition::ARMOURS;
use crate::number::{Fixed, roll_below, times};
use crate::unit::UnitWeapon;
use crate::{Armour, Event, FULL, GroupStatus, Rules};

/// A shot or a bite that is about to wound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {
    /// The key of the attacker's group.
    pub by: u64,
    /// The key of the target's group.
    pub on: u64,
    /// Whether the weapon must touch its target.
    pub melee: bool,
}

type CanHit<'a> = &'a dyn Fn(Attack) -> bool;

impl Fight {
    pub(super) fn fire(&mut self, rules: &Rules, mut chance: Chance, can_hit: CanHit<'_>) {
        let shooters = core::mem::take(&mut self.targeting.shooters);
        self.firing = shooters.len() as u32;
        self.work += shooters.len() as u64;
        for &shooter in &shooters {
            // Adding a random fraction rounds up as often as the fraction of a shot deserves.
            let luck = U40F24::from_bits(chance.bits() >> (u64::BITS - Shots::FRAC_NBITS));
            let shots: u64 = (U40F24::from(shooter.shots) + luck).to_num();
            if shots > 0 {
                self.work += shots;
                (0..shots).for_each(|_| self.shoot(shooter, rules, &mut chance, can_hit));
            }
        }
        self.targeting.shooters = shooters;
    }

    fn shoot(&mut self, shooter: Shooter, rules: &Rules, chance: &mut Chance, can_hit: CanHit<'_>) {
        let Some((target, weapon)) = self.aim(shooter.slot as usize, rules, chance) else { return };
        let shots = Fixed::from(shooter.shots);
        let (slot, victim) = (&self.slots[shooter.slot as usize], &self.slots[target]);
        let (ours, theirs) =
            (&self.groups[slot.group as usize], &self.groups[victim.group as usize]);
        let is_surprised = !ours.tactics.wait().is_zero()
            && roll_below(chance, Fixed::ONE) >= ours.readiness(rules);
        let is_left_behind = theirs.status == GroupStatus::Pursued
            && ours.speed_in_pursuit <= theirs.speed_in_pursuit;
        if is_surprised || is_left_behind {
            return;
        }
        let profile = rules.catalogue().profile(victim.fighter.unit);
        let mut wounds = times(weapon.damage[profile.armour as usize], profile.wounds_per_damage);
        wounds = times(wounds, firing_seconds(slot, ours, rules));
        if rules.catalogue().has_positions() {
            wounds = times(wounds, self.accuracy(rules, weapon, [slot, victim]));
        }
        if profile.armour != Armour::Air {
            wounds = times(wounds, theirs.openness);
        }
        if roll_below(chance, shots) < wounds
            && can_hit(Attack { by: ours.key, on: theirs.key, melee: weapon.melee })
        {
            self.wound(target, shooter.slot, rules, chance);
        }
        let fighter = &mut self.slots[shooter.slot as usize].fighter;
        if let Some(left) = &mut fighter.ammunition {
            let fired = times(weapon.rate, rules.seconds).saturating_div(shots);
            let fired: u64 = fired.saturating_add(roll_below(chance, Fixed::ONE)).to_num();
            let affordable = left.checked_div(weapon.cost).unwrap_or(0);
            let before = *left;
            *left -= fired.min(affordable.into()) as u16 * weapon.cost;
            let mut weapons = rules.catalogue().profile(fighter.unit).weapons.iter();
            if weapons.any(|weapon| *left < weapon.cost && weapon.cost <= before) {
                self.targeting.expire();
            }
        }
    }

    /// Picks an enemy in range, as likely as its exposure times the damage that it would take.
    fn aim<'a>(
        &self,
        at: usize,
        rules: &'a Rules,
        chance: &mut Chance,
    ) -> Option<(usize, &'a UnitWeapon)> {
        let slot = &self.slots[at];
        let entry = &self.groups[slot.group as usize];
        let has_positions = rules.catalogue().has_positions();
        let distance = match has_positions {
            true => self.distance_to_enemy(slot, rules.catalogue())?,
            false => entry.arrival.saturating_sub(self.closed),
        };
        let mut best: [Option<&UnitWeapon>; ARMOURS] = [None; ARMOURS];
        for weapon in &rules.catalogue().profile(slot.fighter.unit).weapons {
            if weapon.range >= distance && weapon.is_loaded(slot.fighter.ammunition) {
                for (armour, best) in best.iter_mut().enumerate() {
                    if weapon.damage[armour] > best.map_or(Fixed::ZERO, |best| best.damage[armour])
                    {
                        *best = Some(weapon);
                    }
                }
            }
        }
        let enemies = self.enemies[usize::from(entry.side)];
        let (mut chosen, mut total) = (None, 0);
        for pool in self.targeting.pools.iter().filter(|pool| enemies & 1 << pool.side != 0) {
            let Some(weapon) = best[usize::from(pool.armour)] else { continue };
            let targets =
                &self.targeting.targets[pool.targets.start as usize..pool.targets.end as usize];
            let targets = match has_positions {
                true => self.within_range_of(slot, targets, weapon.range),
                false => self.within_range(targets, weapon.range),
            };
            let Some(last) = targets.last() else { continue };
            let damage = weapon.damage[usize::from(pool.armour)];
            let weight = u128::from(last.exposure_so_far) * u128::from(damage.to_bits());
            // Each pool replaces the choice so far with the chance of its weight in the total.
            total += weight;
            if total == weight || (total >> 24) * u128::from(chance.bits() >> 40) < weight {
                chosen = Some((targets, last.exposure_so_far, weapon));
            }
        }
        let (targets, exposure, weapon) = chosen?;
        let mut draw = || {
            let pick = chance.below(exposure);
            let target =
                targets.get(targets.partition_point(|each| each.exposure_so_far <= pick))?;
            Some((target.slot as usize, &self.slots[target.slot as usize].fighter))
        };
        let (mut at, mut worst) = draw()?;
        for _ in 1..rules.catalogue().focus() {
            // Only fighters of the same unit are compared, so that exposure alone shares out fire between
            // units. Subtracting one wraps a health of 0, so those who fell in this round come last.
            let (other_at, other) = draw()?;
            if other.unit == worst.unit
                && other.health.wrapping_sub(1) < worst.health.wrapping_sub(1)
            {
                (at, worst) = (other_at, other);
            }
        }
        Some((at, weapon))
    }

    fn within_range<'a>(&self, targets: &'a [Target], range: Fixed) -> &'a [Target] {
        let limit = self.closed.saturating_add(range);
        if self.targeting.last_arrival <= limit {
            return targets;
        }
        let entry = |target: &Target| &self.groups[self.slots[target.slot as usize].group as usize];
        &targets[..targets.partition_point(|target| entry(target).arrival <= limit)]
    }

    fn wound(&mut self, at: usize, by: u32, rules: &Rules, chance: &mut Chance) {
        let slot = &mut self.slots[at];
        let profile = rules.catalogue().profile(slot.fighter.unit);
        if slot.fighter.health == 0 {
            return;
        }
        if core::mem::replace(&mut slot.hit_by, by) == NONE {
            self.hit.push(at as u32);
        }
        let mut loss = profile.wound;
        if profile.is_vehicle() {
            let damage = &mut slot.fighter.damage;
            let flies = profile.armour == Armour::Air;
            let (part, is_vital) = match chance.below(4) {
                0 => (&mut damage.engine, flies),
                1 => (&mut damage.mobility, flies),
                2 => (&mut damage.turret, false),
                _ => (&mut damage.fuel, true),
            };
            // A part takes more than the hull, so that it can fail first.
            *part = (*part + loss + loss / 2).min(FULL);
            if is_vital && *part == FULL {
                loss = FULL;
            }
            damage.hull = (damage.hull + loss).min(FULL);
            if damage.turret == FULL {
                self.targeting.expire();
            }
        }
        self.take_health(at, loss, rules);
    }

    fn take_health(&mut self, at: usize, loss: u16, rules: &Rules) {
        let slot = &mut self.slots[at];
        let profile = rules.catalogue().profile(slot.fighter.unit);
        let loss = loss.min(slot.fighter.health);
        slot.fighter.health -= loss;
        if !profile.is_fearless() {
            let entry = &mut self.groups[slot.group as usize];
            entry.morale_lost = entry
                .morale_lost
                .saturating_add(u64::from(loss) * u64::from(profile.morale_weight));
        }
    }

    /// Turns the round's hits into events, and lets riders share the fate of their vehicles.
    pub(super) fn report_hits(&mut self, rules: &Rules) {
        let (mut any_fell, mut any_wreck) = (false, false);
        // In the order of joining, a caller can find all the fallen in one pass over its own lists.
        self.hit.sort_unstable();
        for position in 0..self.hit.len() {
            let at = self.hit[position] as usize;
            let event = self.event_for(at, self.slots[at].hit_by, rules);
            any_fell |= self.slots[at].fighter.health == 0;
            any_wreck |= matches!(event, Event::Destroyed { .. });
            self.events.push(event);
        }
        for at in 0..if any_wreck { self.slots.len() } else { 0 } {
            let vehicle = self.slots.get(self.slots[at].ride as usize);
            if let Some(wreck) = vehicle.filter(|vehicle| vehicle.fighter.health == 0) {
                let by = wreck.hit_by;
                self.take_health(at, FULL, rules);
                self.events.push(self.event_for(at, by, rules));
            }
        }
        for at in self.hit.drain(..) {
            self.slots[at as usize].hit_by = NONE;
        }
        if any_fell {
            self.work += self.slots.len() as u64;
            self.targeting.expire();
        }
    }

    fn event_for(&self, at: usize, by: u32, rules: &Rules) -> Event {
        let (slot, by) = (&self.slots[at], self.slots[by as usize].fighter.key);
        let (group, state) = (self.groups[slot.group as usize].key, &slot.fighter);
        let fighter = state.key;
        match (rules.catalogue().profile(state.unit).is_vehicle(), state.health) {
            (true, 0) => Event::Destroyed { group, fighter, by },
            (true, _) => Event::Damaged { group, fighter, by, damage: state.damage },
            (false, 0) if state.essential => Event::Downed { group, fighter, by },
            (false, 0) => Event::Killed { group, fighter, by, aboard: slot.ride != NONE },
            (false, health) => Event::Wounded { group, fighter, by, health },
        }
    }
}
