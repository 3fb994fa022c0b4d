//! Who can be hit and who can fire. It follows from the fight's state alone, so it is never saved,
//! and is taken again only after a death or a change.

use alloc::vec::Vec;
use core::ops::Range;

use super::membership::make_room;
use super::{Fight, NOBODY, Party, Slot};
use crate::definition::ARMOURS;
use crate::group::SIDES;
use crate::unit::Profile;
use crate::{Catalogue, FULL, Fighter, GroupStatus, Rules, Seat, fixed};

/// Bits after the point in [`Shooter::shots`], which so allows 256 aimed shots a round.
pub(super) const SHOT_BITS: u32 = 24;

/// The targets of one side with one armour, nearest first.
#[derive(Debug, Clone)]
pub(super) struct Pool {
    pub side: u8,
    pub armour: u8,
    pub targets: Range<u32>,
    /// The most wounds that a point of damage gives any of them.
    frailty: u64,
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
    pub shots: u32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Census {
    /// The fingerprint of the rules that it was taken under, while it is up to date.
    taken_under: Option<u64>,
    /// The groups that have not broken, by side and then nearest first.
    order: Vec<u32>,
    pub pools: Vec<Pool>,
    pub targets: Vec<Target>,
    pub shooters: Vec<Shooter>,
    /// The sides with anyone on the field.
    pub sides: u32,
    pub last_arrival: u64,
}

impl Census {
    pub(super) fn expire(&mut self) {
        self.taken_under = None;
    }

    pub(super) fn make_room(&mut self, fighters: usize, groups: usize) {
        make_room(&mut self.order, groups);
        make_room(&mut self.pools, fighters.min(groups.min(SIDES) * ARMOURS));
        make_room(&mut self.targets, fighters);
        make_room(&mut self.shooters, fighters);
    }
}

impl Slot {
    /// Whether it can be fired on: on foot, or a vehicle that is not abandoned.
    #[inline(always)]
    pub(super) fn is_target(&self, profile: &Profile) -> bool {
        self.fighter.health > 0
            && self.ride == NOBODY
            && (!profile.is_vehicle() || self.occupied || self.fighter.autonomous)
    }
}

impl Fight {
    pub(super) fn take_census(&mut self, rules: &Rules) {
        if self.census.taken_under == Some(rules.fingerprint) {
            return;
        }
        self.sweep();
        self.seat_riders(rules.catalogue());
        let mut census = core::mem::take(&mut self.census);
        let unbroken = |&at: &u32| self.parties[at as usize].status != GroupStatus::Retreating;
        census.order.clear();
        census.order.extend((0..self.parties.len() as u32).filter(unbroken));
        census.order.sort_unstable_by_key(|&at| {
            let party = &self.parties[at as usize];
            (party.side, party.arrival, at)
        });
        self.list_targets(rules.catalogue(), &mut census);
        self.list_shooters(rules, &mut census);
        census.taken_under = Some(rules.fingerprint);
        self.census = census;
    }

    /// Whether a fighter of a group that has not broken can use its weapons.
    #[inline(always)]
    pub(super) fn can_fire(&self, slot: &Slot, catalogue: &Catalogue) -> bool {
        let fighter = &slot.fighter;
        if fighter.health == 0 {
            false
        } else if slot.ride != NOBODY {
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

    fn holds_ground(&self, slot: &Slot) -> bool {
        self.parties[slot.group as usize].status != GroupStatus::Retreating
    }

    /// For each armour, the sides that some enemy could hurt in it.
    fn endangered(&self, catalogue: &Catalogue) -> [u32; ARMOURS] {
        let mut sides = [0; ARMOURS];
        for slot in self.slots.iter().filter(|s| s.fighter.health > 0 && self.holds_ground(s)) {
            let enemies = self.enemies[usize::from(self.parties[slot.group as usize].side)];
            let fire = catalogue.profile(slot.fighter.unit).firepower(slot.fighter.ammunition, 0);
            for (sides, _) in sides.iter_mut().zip(fire).filter(|(_, fire)| *fire > 0) {
                *sides |= enemies;
            }
        }
        sides
    }

    fn seat_riders(&mut self, catalogue: &Catalogue) {
        let (mut any_seats, mut endangered) = (false, None);
        for slot in &mut self.slots {
            (slot.ride, slot.crewed, slot.occupied) = (NOBODY, false, false);
            any_seats |= slot.fighter.seat.is_some();
        }
        self.parties.iter_mut().for_each(|party| party.standing = false);
        for at in 0..if any_seats { self.slots.len() } else { 0 } {
            let rider = &self.slots[at];
            let Some(seat) = rider.fighter.seat else { continue };
            let Some(ride) = self.slot_index.get(seat.vehicle()) else { continue };
            let vehicle = &self.slots[ride];
            let is_vehicle = |slot: &Slot| catalogue.profile(slot.fighter.unit).is_vehicle();
            let both_whole = rider.fighter.health > 0 && vehicle.fighter.health > 0;
            if !both_whole || !is_vehicle(vehicle) || is_vehicle(rider) {
                continue;
            }
            if self.holds_ground(rider) && self.holds_ground(vehicle) {
                let armour = catalogue.profile(vehicle.fighter.unit).armour as usize;
                let side = 1 << self.parties[vehicle.group as usize].side;
                if matches!(seat, Seat::Dismount(_))
                    && endangered.get_or_insert_with(|| self.endangered(catalogue))[armour] & side
                        != 0
                {
                    continue;
                }
                self.parties[rider.group as usize].standing = true;
                self.slots[ride].occupied = true;
                self.slots[ride].crewed |= matches!(seat, Seat::Crew(_));
            }
            self.slots[at].ride = ride as u32;
        }
    }

    fn list_targets(&mut self, catalogue: &Catalogue, census: &mut Census) {
        census.pools.clear();
        census.targets.clear();
        (census.sides, census.last_arrival) = (0, 0);
        let mut rest = census.order.as_slice();
        while let Some(&first) = rest.first() {
            let side = self.parties[first as usize].side;
            let count = rest.partition_point(|&at| self.parties[at as usize].side == side);
            let allies;
            (allies, rest) = rest.split_at(count);
            // The pass for infantry finds which other armours need one.
            let mut armours_seen = 1;
            for armour in 0..ARMOURS as u8 {
                if armours_seen & 1 << armour == 0 {
                    continue;
                }
                let start = census.targets.len();
                let (mut exposure_so_far, mut frailty) = (0, 0);
                for &at in allies {
                    let party = &mut self.parties[at as usize];
                    for (slot, candidate) in party.slots.clone().zip(&self.slots[party.range()]) {
                        let profile = catalogue.profile(candidate.fighter.unit);
                        armours_seen |= 1 << profile.armour as u8;
                        if profile.armour as u8 == armour && candidate.is_target(profile) {
                            exposure_so_far += profile.exposure as u64;
                            frailty = frailty.max(profile.frailty);
                            census.targets.push(Target { slot, exposure_so_far });
                            party.standing = true;
                        }
                    }
                }
                let targets = start as u32..census.targets.len() as u32;
                if !targets.is_empty() {
                    census.pools.push(Pool { side, armour, targets, frailty });
                }
            }
        }
        for party in self.parties.iter().filter(|party| party.standing) {
            census.sides |= 1 << party.side;
            census.last_arrival = census.last_arrival.max(party.arrival);
        }
    }

    fn list_shooters(&self, rules: &Rules, census: &mut Census) {
        census.shooters.clear();
        let side_of = |at: &u32| self.parties[*at as usize].side;
        for allies in census.order.chunk_by(|a, b| side_of(a) == side_of(b)) {
            let enemies = self.enemies[usize::from(side_of(&allies[0]))];
            let mut frailty = [0; ARMOURS];
            for pool in census.pools.iter().filter(|pool| enemies & 1 << pool.side != 0) {
                let armour = usize::from(pool.armour);
                frailty[armour] = pool.frailty.max(frailty[armour]);
            }
            // Most fighters are like some other, so earlier answers are kept by unit.
            let mut known = [(None, 0); 8];
            for party in allies.iter().map(|&at| &self.parties[at as usize]) {
                for slot in party.slots.clone() {
                    let candidate = &self.slots[slot as usize];
                    if !self.can_fire(candidate, rules.catalogue()) {
                        continue;
                    }
                    let Fighter { unit, skill, ammunition, .. } = candidate.fighter;
                    let kind = Some((unit, skill, ammunition, party.edge));
                    let (known_kind, shots) = &mut known[unit.index() % 8];
                    if *known_kind != kind {
                        (*known_kind, *shots) =
                            (kind, aimed_shots(candidate, party, &frailty, rules));
                    }
                    if *shots > 0 {
                        census.shooters.push(Shooter { slot, shots: *shots });
                    }
                }
            }
        }
    }
}

/// The seconds of ordinary fire that a fighter gets out of one round.
pub(super) fn effort(slot: &Slot, party: &Party, rules: &Rules) -> u64 {
    fixed::times(rules.seconds, party.edge * slot.fighter.aim() / 100)
}

fn aimed_shots(slot: &Slot, party: &Party, frailty: &[u64; ARMOURS], rules: &Rules) -> u32 {
    let ammunition = slot.fighter.ammunition;
    let firepower = rules.catalogue().profile(slot.fighter.unit).firepower(ammunition, 0);
    let wounds = firepower.iter().zip(frailty).map(|(&fire, &frail)| fixed::times(fire, frail));
    let most_wounds = wounds.fold(0, u64::max);
    if most_wounds == 0 {
        return 0;
    }
    // Whoever counts rounds takes aim every round, so that they are spent evenly.
    let least = if ammunition.is_some() { fixed::ONE } else { 1 };
    let shots = fixed::times(most_wounds, effort(slot, party, rules)).max(least);
    shots.div_ceil(fixed::ONE >> SHOT_BITS).try_into().unwrap_or(u32::MAX)
}
