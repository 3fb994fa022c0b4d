//! Fights in which each fighter has a place of its own, on a line between the sides. It walks
//! forward at its unit's speed until an enemy is well within its range, so those with the shortest
//! weapons end up in front and draw the fire.
//!
//! A place is the signed distance from the middle of the field, as the bits of a fixed-point number.
//! Two fighters are as far apart as the sum of their places.

use super::targeting::{Target, TargetLists, TargetPool};
use super::{Fight, FighterEntry, GroupEntry, NONE};
use crate::definition::ARMOURS;
use crate::number::{Fixed, from_f64, times, to_f64};
use crate::unit::UnitWeapon;
use crate::{Catalogue, Rules};

/// Fighters stop at from all of their range down to this much less, which gives a line its depth.
pub(crate) const DEPTH: f64 = 0.2;
/// Exposure is scaled up by this, so that a target far to the rear keeps some weight.
const WEIGHT: f64 = 1024.0;

/// The share of its range at which the fighter at this position in its group stops. Steps of the
/// golden ratio spread any number of them evenly.
fn stopping_share(position: usize) -> Fixed {
    let fraction =
        Fixed::from_bits((position as u32).wrapping_mul(0x9E37_79B9).wrapping_add(1 << 31).into());
    Fixed::ONE - times(fraction, from_f64(DEPTH))
}

fn apart(one: i64, other: i64) -> Fixed {
    Fixed::from_bits(one.saturating_add(other).max(0) as u64)
}

impl Fight {
    fn place(&self, slot: &FighterEntry) -> i64 {
        let distance = self.groups[slot.group as usize].arrival.saturating_sub(self.closed);
        ((distance.to_bits() / 2) as i64).saturating_sub_unsigned(slot.advance.to_bits())
    }

    fn place_of(&self, target: &Target) -> i64 {
        self.place(&self.slots[target.slot as usize])
    }

    /// How far each of a group's fighters has gone forward. It is empty if none has.
    pub(super) fn advances(&self, entry: &GroupEntry) -> impl Iterator<Item = Fixed> {
        let slots = &self.slots[if entry.advance.is_zero() { 0..0 } else { entry.range() }];
        slots.iter().filter(|slot| slot.group != NONE).map(|slot| slot.advance)
    }

    /// Puts the fighters of the group that joined last so far forward.
    pub(super) fn place_last_group(&mut self, advances: impl Iterator<Item = Fixed>) {
        let Some(entry) = self.groups.last() else { return };
        self.slots[entry.range()]
            .iter_mut()
            .zip(advances)
            .for_each(|(slot, advance)| slot.advance = advance);
    }

    /// Puts the foremost first in each pool, and weights each target by how near the front it is.
    pub(super) fn arrange_by_place(&self, rules: &Rules, targeting: &mut TargetLists) {
        let TargetLists { pools, targets, .. } = targeting;
        let range = |pool: &TargetPool| pool.targets.start as usize..pool.targets.end as usize;
        for pool in &*pools {
            targets[range(pool)]
                .sort_unstable_by_key(|target| (self.place_of(target), target.slot));
        }
        let depth = rules.catalogue().front_depth();
        for of_side in pools.chunk_by(|one, other| one.side == other.side) {
            let firsts =
                of_side.iter().map(|pool| self.place_of(&targets[pool.targets.start as usize]));
            let front = firsts.min().unwrap_or(0);
            for pool in of_side {
                let mut exposure_so_far = 0;
                for target in &mut targets[range(pool)] {
                    let behind = to_f64(apart(self.place_of(target), front.saturating_neg()));
                    let unit = self.slots[target.slot as usize].fighter.unit;
                    let exposure = f64::from(rules.catalogue().profile(unit).exposure);
                    exposure_so_far += 1 + (exposure * WEIGHT * libm::exp(-behind / depth)) as u64;
                    target.exposure_so_far = exposure_so_far;
                }
            }
        }
    }

    /// How far a fighter is from the nearest enemy that it can hurt, if there is one.
    pub(super) fn distance_to_enemy(
        &self,
        slot: &FighterEntry,
        catalogue: &Catalogue,
    ) -> Option<Fixed> {
        let fire: [Fixed; ARMOURS] =
            catalogue.profile(slot.fighter.unit).firepower(slot.fighter.ammunition, Fixed::ZERO);
        let enemies = self.enemies[usize::from(self.groups[slot.group as usize].side)];
        let is_target = |pool: &&TargetPool| {
            enemies & 1 << pool.side != 0 && !fire[usize::from(pool.armour)].is_zero()
        };
        let foremost =
            |pool: &TargetPool| self.place_of(&self.targeting.targets[pool.targets.start as usize]);
        let nearest = self.targeting.pools.iter().filter(is_target).map(foremost).min()?;
        Some(apart(self.place(slot), nearest))
    }

    /// Those of a pool's targets that are within a range of a fighter.
    pub(super) fn within_range_of<'a>(
        &self,
        slot: &FighterEntry,
        targets: &'a [Target],
        range: Fixed,
    ) -> &'a [Target] {
        let place = self.place(slot);
        &targets[..targets.partition_point(|target| apart(place, self.place_of(target)) <= range)]
    }

    /// The share of a weapon's damage that is left at the distance between two fighters.
    pub(super) fn accuracy(
        &self,
        rules: &Rules,
        weapon: &UnitWeapon,
        pair: [&FighterEntry; 2],
    ) -> Fixed {
        let distance = to_f64(apart(self.place(pair[0]), self.place(pair[1])));
        let loss = rules.falloff_per_metre(to_f64(weapon.range)) * distance;
        from_f64(1.0 - loss.min(rules.catalogue().falloff()))
    }

    /// Moves forward all who have no enemy well within range, and says whether there were any.
    pub(super) fn advance_fighters(&mut self, rules: &Rules) -> bool {
        let mut steps = core::mem::take(&mut self.steps);
        for shooter in &self.targeting.shooters {
            let slot = &self.slots[shooter.slot as usize];
            let profile = rules.catalogue().profile(slot.fighter.unit);
            let Some(distance) = self.distance_to_enemy(slot, rules.catalogue()) else { continue };
            let position = shooter.slot - self.groups[slot.group as usize].slots.start;
            let range = self.shortest_useful_range(slot, rules.catalogue());
            let short = distance.saturating_sub(times(range, stopping_share(position as usize)));
            let step = short.min(times(profile.speed, rules.seconds));
            steps.extend((!step.is_zero()).then_some((shooter.slot, step)));
        }
        self.work += self.targeting.shooters.len() as u64;
        let any_moved = !steps.is_empty();
        // All move at once, so that the order of joining favours nobody.
        for (at, step) in steps.drain(..) {
            let slot = &mut self.slots[at as usize];
            slot.advance = slot.advance.saturating_add(step);
            let entry = &mut self.groups[slot.group as usize];
            entry.advance = entry.advance.max(slot.advance);
        }
        self.steps = steps;
        if any_moved {
            self.targeting.expire();
        }
        any_moved
    }

    /// The range of the shortest of a fighter's loaded weapons that can hurt any enemy. It goes on
    /// until all of them are in range.
    fn shortest_useful_range(&self, slot: &FighterEntry, catalogue: &Catalogue) -> Fixed {
        let enemies = self.enemies[usize::from(self.groups[slot.group as usize].side)];
        let pools = || self.targeting.pools.iter().filter(|pool| enemies & 1 << pool.side != 0);
        let is_useful = |weapon: &&UnitWeapon| {
            weapon.is_loaded(slot.fighter.ammunition)
                && pools().any(|pool| !weapon.damage[usize::from(pool.armour)].is_zero())
        };
        let weapons = catalogue.profile(slot.fighter.unit).weapons.iter().filter(is_useful);
        weapons.map(|weapon| weapon.range).min().unwrap_or(Fixed::MAX)
    }
}
