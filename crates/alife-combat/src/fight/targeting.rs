//! The lists of who can be hit and who can fire. They follow from the fight's state alone, so they are
//! never saved, and are rebuilt only after a death or a change.

use alloc::vec::Vec;
use core::ops::Range;

use fixed::types::U8F24;

use super::membership::reserve_total;
use super::{Fight, FighterEntry, GroupEntry, NONE};
use crate::definition::ARMOURS;
use crate::group::SIDES;
use crate::number::{Fixed, times};
use crate::unit::UnitProfile;
use crate::{Catalogue, FULL, Fighter, GroupStatus, Rules, Seat};

/// Aimed shots in a round, of which there are fewer than 256.
pub(super) type Shots = U8F24;

/// The targets of one side with one armour, nearest first.
#[derive(Debug, Clone)]
pub(super) struct TargetPool {
    pub side: u8,
    pub armour: u8,
    pub targets: Range<u32>,
    /// The most wounds that a point of damage gives any of them.
    wounds_per_damage: Fixed,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Target {
    pub slot: u32,
    /// The exposure of this target and all before it in its pool.
    pub exposure_so_far: u64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Shooter {
    pub slot: u32,
    /// Aimed shots a round: at least the wounds that it could give its frailest enemy. Rolling for
    /// these first spares most fighters, in most rounds, the choice of a target.
    pub shots: Shots,
}

#[derive(Debug, Clone, Default)]
pub(super) struct TargetLists {
    /// The fingerprint of the rules that the lists were built under, or `None` if they are out of date.
    built_under: Option<u64>,
    /// The groups that have not broken, by side and then nearest first.
    order: Vec<u32>,
    pub pools: Vec<TargetPool>,
    pub targets: Vec<Target>,
    pub shooters: Vec<Shooter>,
    /// The sides with anyone on the field.
    pub sides: u32,
    pub last_arrival: Fixed,
    /// Whether any group on the field is pursued.
    pub has_pursued: bool,
}

impl TargetLists {
    pub(super) fn expire(&mut self) {
        self.built_under = None;
    }

    pub(super) fn reserve_total(&mut self, fighters: usize, groups: usize) {
        reserve_total(&mut self.order, groups);
        reserve_total(&mut self.pools, fighters.min(groups.min(SIDES) * ARMOURS));
        reserve_total(&mut self.targets, fighters);
        reserve_total(&mut self.shooters, fighters);
    }
}

impl FighterEntry {
    /// Whether it can be fired on: on foot, or a vehicle that is not abandoned.
    #[inline(always)]
    pub(super) fn is_target(&self, profile: &UnitProfile) -> bool {
        self.fighter.health > 0
            && self.ride == NONE
            && (!profile.is_vehicle() || self.occupied || self.fighter.autonomous)
    }
}

impl Fight {
    pub(super) fn update_target_lists(&mut self, rules: &Rules) {
        if self.targeting.built_under == Some(rules.fingerprint) {
            return;
        }
        self.compact();
        self.seat_riders(rules.catalogue());
        let mut targeting = core::mem::take(&mut self.targeting);
        let unbroken = |&at: &u32| self.groups[at as usize].status != GroupStatus::Retreating;
        targeting.order.clear();
        targeting.order.extend((0..self.groups.len() as u32).filter(unbroken));
        targeting.order.sort_unstable_by_key(|&at| {
            let entry = &self.groups[at as usize];
            (entry.side, entry.arrival, at)
        });
        self.list_targets(rules.catalogue(), &mut targeting);
        if rules.catalogue().has_positions() {
            self.arrange_by_place(rules, &mut targeting);
        }
        self.apply_flanking(rules);
        if targeting.has_pursued {
            self.update_pursuit_speeds(rules);
        }
        self.list_shooters(rules, &mut targeting);
        targeting.built_under = Some(rules.fingerprint);
        self.targeting = targeting;
    }

    /// Whether a fighter of a group that has not broken can use its weapons.
    #[inline(always)]
    pub(super) fn can_fire(&self, slot: &FighterEntry, catalogue: &Catalogue) -> bool {
        let fighter = &slot.fighter;
        if fighter.health == 0 {
            false
        } else if slot.ride != NONE {
            let vehicle = &self.slots[slot.ride as usize];
            matches!(fighter.seat, Some(Seat::Passenger(_) | Seat::Dismount(_)))
                && catalogue.profile(vehicle.fighter.unit).passengers_fire
                && self.holds_ground(vehicle)
        } else if catalogue.profile(fighter.unit).is_vehicle() {
            (slot.crewed || fighter.autonomous) && fighter.damage.turret < FULL
        } else {
            true
        }
    }

    fn holds_ground(&self, slot: &FighterEntry) -> bool {
        self.groups[slot.group as usize].status != GroupStatus::Retreating
    }

    /// For each armour, the sides that some enemy could hurt in it.
    fn endangered(&self, catalogue: &Catalogue) -> [u32; ARMOURS] {
        let mut sides = [0; ARMOURS];
        for slot in self.slots.iter().filter(|s| s.fighter.health > 0 && self.holds_ground(s)) {
            let enemies = self.enemies[usize::from(self.groups[slot.group as usize].side)];
            let fire = catalogue
                .profile(slot.fighter.unit)
                .firepower(slot.fighter.ammunition, Fixed::ZERO);
            for (sides, _) in sides.iter_mut().zip(fire).filter(|(_, fire)| !fire.is_zero()) {
                *sides |= enemies;
            }
        }
        sides
    }

    fn seat_riders(&mut self, catalogue: &Catalogue) {
        let (mut any_seats, mut endangered) = (false, None);
        for slot in &mut self.slots {
            (slot.ride, slot.crewed, slot.occupied) = (NONE, false, false);
            any_seats |= slot.fighter.seat.is_some();
        }
        self.groups.iter_mut().for_each(|entry| entry.on_field = false);
        for at in 0..if any_seats { self.slots.len() } else { 0 } {
            let rider = &self.slots[at];
            let Some(seat) = rider.fighter.seat else { continue };
            let Some(ride) = self.fighter_index.get(seat.vehicle()) else { continue };
            let vehicle = &self.slots[ride];
            let is_vehicle =
                |slot: &FighterEntry| catalogue.profile(slot.fighter.unit).is_vehicle();
            let both_whole = rider.fighter.health > 0 && vehicle.fighter.health > 0;
            if !both_whole || !is_vehicle(vehicle) || is_vehicle(rider) {
                continue;
            }
            if self.holds_ground(rider) && self.holds_ground(vehicle) {
                let armour = catalogue.profile(vehicle.fighter.unit).armour as usize;
                let side = 1 << self.groups[vehicle.group as usize].side;
                if matches!(seat, Seat::Dismount(_))
                    && endangered.get_or_insert_with(|| self.endangered(catalogue))[armour] & side
                        != 0
                {
                    continue;
                }
                self.groups[rider.group as usize].on_field = true;
                self.slots[ride].occupied = true;
                self.slots[ride].crewed |= matches!(seat, Seat::Crew(_));
            }
            self.slots[at].ride = ride as u32;
        }
    }

    fn list_targets(&mut self, catalogue: &Catalogue, targeting: &mut TargetLists) {
        targeting.pools.clear();
        targeting.targets.clear();
        (targeting.sides, targeting.last_arrival) = (0, Fixed::ZERO);
        let mut rest = targeting.order.as_slice();
        while let Some(&first) = rest.first() {
            let side = self.groups[first as usize].side;
            let count = rest.partition_point(|&at| self.groups[at as usize].side == side);
            let allies;
            (allies, rest) = rest.split_at(count);
            // The pass for infantry finds which other armours need one.
            let mut armours_seen = 1;
            for armour in 0..ARMOURS as u8 {
                if armours_seen & 1 << armour == 0 {
                    continue;
                }
                let start = targeting.targets.len();
                let (mut exposure_so_far, mut wounds_per_damage) = (0, Fixed::ZERO);
                for &at in allies {
                    let entry = &mut self.groups[at as usize];
                    for (slot, candidate) in entry.slots.clone().zip(&self.slots[entry.range()]) {
                        let profile = catalogue.profile(candidate.fighter.unit);
                        armours_seen |= 1 << profile.armour as u8;
                        if profile.armour as u8 == armour && candidate.is_target(profile) {
                            exposure_so_far += profile.exposure as u64;
                            wounds_per_damage = wounds_per_damage.max(profile.wounds_per_damage);
                            targeting.targets.push(Target { slot, exposure_so_far });
                            entry.on_field = true;
                        }
                    }
                }
                let targets = start as u32..targeting.targets.len() as u32;
                if !targets.is_empty() {
                    targeting.pools.push(TargetPool { side, armour, targets, wounds_per_damage });
                }
            }
        }
        targeting.has_pursued = false;
        for entry in self.groups.iter().filter(|entry| entry.on_field) {
            targeting.has_pursued |= entry.status == GroupStatus::Pursued;
            targeting.sides |= 1 << entry.side;
            targeting.last_arrival = targeting.last_arrival.max(entry.arrival);
        }
    }

    fn list_shooters(&self, rules: &Rules, targeting: &mut TargetLists) {
        targeting.shooters.clear();
        let side_of = |at: &u32| self.groups[*at as usize].side;
        for allies in targeting.order.chunk_by(|a, b| side_of(a) == side_of(b)) {
            let enemies = self.enemies[usize::from(side_of(&allies[0]))];
            let mut wounds_per_damage = [Fixed::ZERO; ARMOURS];
            for pool in targeting.pools.iter().filter(|pool| enemies & 1 << pool.side != 0) {
                let armour = usize::from(pool.armour);
                wounds_per_damage[armour] = pool.wounds_per_damage.max(wounds_per_damage[armour]);
            }
            // Most fighters are like some other, so earlier answers are kept by unit.
            let mut known = [(None, Shots::ZERO); 8];
            let entries = allies.iter().map(|&at| &self.groups[at as usize]);
            for entry in entries.filter(|entry| entry.returns_fire()) {
                for slot in entry.slots.clone() {
                    let candidate = &self.slots[slot as usize];
                    if !self.can_fire(candidate, rules.catalogue()) {
                        continue;
                    }
                    let Fighter { unit, skill, ammunition, .. } = candidate.fighter;
                    let kind = Some((unit, skill, ammunition, entry.fire_factor));
                    let (known_kind, shots) = &mut known[unit.index() % 8];
                    if *known_kind != kind {
                        (*known_kind, *shots) =
                            (kind, aimed_shots(candidate, entry, &wounds_per_damage, rules));
                    }
                    if !shots.is_zero() {
                        targeting.shooters.push(Shooter { slot, shots: *shots });
                    }
                }
            }
        }
    }
}

/// The seconds of ordinary fire that a fighter gets out of one round.
pub(super) fn firing_seconds(slot: &FighterEntry, entry: &GroupEntry, rules: &Rules) -> Fixed {
    times(rules.seconds, entry.fire_factor * slot.fighter.aim() / 100)
}

fn aimed_shots(
    slot: &FighterEntry,
    entry: &GroupEntry,
    wounds_per_damage: &[Fixed; ARMOURS],
    rules: &Rules,
) -> Shots {
    let ammunition = slot.fighter.ammunition;
    let firepower = rules.catalogue().profile(slot.fighter.unit).firepower(ammunition, Fixed::ZERO);
    let wounds = firepower
        .iter()
        .zip(wounds_per_damage)
        .map(|(&fire, &wounds_per_damage)| times(fire, wounds_per_damage));
    let most_wounds = wounds.fold(Fixed::ZERO, Fixed::max);
    if most_wounds.is_zero() {
        return Shots::ZERO;
    }
    // A fighter with limited ammunition aims in every round, so that it is spent evenly.
    let least = if ammunition.is_some() { Fixed::ONE } else { Fixed::DELTA };
    let shots = times(most_wounds, firing_seconds(slot, entry, rules)).max(least);
    // Rounding up keeps the shots from being fewer than the wounds that they may give.
    shots.saturating_add(Fixed::from(Shots::DELTA) - Fixed::DELTA).saturating_to_num()
}
