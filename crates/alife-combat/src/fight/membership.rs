//! Joining, leaving, merging, and changes from outside.

use alloc::vec::Vec;

use alife_core::Chance;

use super::{Fight, FighterEntry, GroupEntry, NONE, Tactics};
use crate::error::within;
use crate::number::{Fixed, from_f64, roll_below, scale};
use crate::unit::FARTHEST;
use crate::{Catalogue, Error, FULL, Fighter, Group, GroupState, GroupStatus, Rules, Seat};

/// Groups differ in the losses that they will bear by up to this share either way.
const TEMPERAMENT: Fixed = Fixed::const_from_int(3).strict_div_int(10);

pub(super) fn reserve_total<T>(buffer: &mut Vec<T>, total: usize) {
    buffer.reserve(total.saturating_sub(buffer.len()));
}

fn check_size(count: usize) -> Result<(), Error> {
    within("the size of the fight", count as f64, 0.0, Fight::MOST_FIGHTERS as f64).map(drop)
}

impl Fight {
    /// Adds a group with its fighters, or nothing.
    ///
    /// # Errors
    /// If a key is taken, a value is out of range, a unit is not in the catalogue, a vehicle has a
    /// seat, or the fight would pass 1,000,000 fighters or groups.
    pub fn join(
        &mut self,
        rules: &Rules,
        group: Group,
        fighters: impl IntoIterator<Item = Fighter>,
    ) -> Result<(), Error> {
        group.check()?;
        let distance = from_f64(group.distance.unwrap_or(rules.settings().range));
        let entry = GroupEntry {
            key: group.key,
            side: group.side,
            status: GroupStatus::Fighting,
            gone: false,
            on_field: false,
            slots: 0..0,
            openness: from_f64(group.openness()),
            edge: from_f64(group.edge),
            fire_factor: Fixed::ONE,
            speed_in_pursuit: Fixed::ZERO,
            tactics: Tactics::new(&group, rules),
            arrival: self.closed.saturating_add(distance),
            advance: Fixed::ZERO,
            morale_capacity: 0,
            morale_lost: 0,
        };
        let catalogue = rules.catalogue();
        let mut luck = Chance::new(!self.seed).subject(self.rounds);
        luck = luck.subject(self.group_index.len() as u64);
        self.admit(entry, fighters.into_iter().map(|fighter| fighter.checked(catalogue)))?;
        if let Some(entry) = self.groups.last_mut() {
            let bearable = self.slots[entry.range()].iter().map(|slot| {
                let profile = catalogue.profile(slot.fighter.unit);
                let morale_weight =
                    u64::from(slot.fighter.health) * u64::from(profile.morale_weight);
                scale(morale_weight, profile.nerve)
            });
            let temperament = Fixed::ONE - TEMPERAMENT + roll_below(&mut luck, 2 * TEMPERAMENT);
            entry.morale_capacity = scale(bearable.sum(), temperament).max(FULL.into());
            let lost = Fixed::from(FULL - group.morale) / u64::from(FULL);
            entry.morale_lost = scale(entry.morale_capacity, lost);
        }
        self.quiet = Fixed::ZERO;
        Ok(())
    }

    /// Takes a group and its fighters out; read them first. Others who rode in its vehicles are on
    /// foot from now on.
    ///
    /// # Errors
    /// If the group is not in the fight.
    pub fn leave(&mut self, group: u64) -> Result<GroupState, Error> {
        let at = self.group_index.remove(group).ok_or(Error::UnknownGroup(group))?;
        let entry = &mut self.groups[at];
        entry.gone = true;
        for slot in self.slots[entry.range()].iter_mut().filter(|slot| slot.group != NONE) {
            self.fighter_index.remove(slot.fighter.key);
            slot.group = NONE;
        }
        // A departure can end a fight but never reopens one.
        self.targeting.expire();
        Ok(entry.state(self.closed))
    }

    /// Puts a group so many metres from the enemy, for one that moves by itself. It goes on closing
    /// from there.
    ///
    /// # Errors
    /// If the group is not in the fight, or the distance is not from 0 to 100,000.
    pub fn set_distance(&mut self, group: u64, metres: f64) -> Result<(), Error> {
        let at = self.group_index.get(group).ok_or(Error::UnknownGroup(group))?;
        let metres = within("distance", metres, 0.0, FARTHEST)?;
        let entry = &mut self.groups[at];
        entry.arrival = self.closed.saturating_add(from_f64(metres));
        if !core::mem::take(&mut entry.advance).is_zero() {
            self.slots[entry.range()].iter_mut().for_each(|slot| slot.advance = Fixed::ZERO);
        }
        self.targeting.expire();
        Ok(())
    }

    /// Takes one fighter out, at no cost to its group's morale.
    ///
    /// # Errors
    /// If the fighter is not in the fight.
    pub fn remove(&mut self, fighter: u64) -> Result<Fighter, Error> {
        let at = self.fighter_index.remove(fighter).ok_or(Error::UnknownFighter(fighter))?;
        self.slots[at].group = NONE;
        self.targeting.expire();
        Ok(self.slots[at].fighter)
    }

    /// Replaces the state of the fighter with the same key: to heal, rearm, seat or kill it. Those
    /// aboard a vehicle that this destroys fall with it. No events follow, since the caller knows.
    ///
    /// # Errors
    /// If the fighter is not in the fight, or [`join`](Self::join) would refuse its values.
    pub fn update(&mut self, rules: &Rules, fighter: Fighter) -> Result<(), Error> {
        let key = fighter.key;
        let at = self.fighter_index.get(key).ok_or(Error::UnknownFighter(key))?;
        let fighter = fighter.checked(rules.catalogue())?;
        let before = core::mem::replace(&mut self.slots[at].fighter, fighter);
        if before.health > 0 && fighter.health == 0 && is_vehicle(rules.catalogue(), &fighter) {
            let everyone = self.slots.iter_mut().map(|slot| &mut slot.fighter);
            for rider in everyone.filter(|other| other.seat.map(Seat::vehicle) == Some(key)) {
                rider.health = 0;
            }
        }
        if before != fighter {
            self.changed();
        }
        Ok(())
    }

    /// Moves all of `other` into this fight, and leaves it empty for reuse. Groups keep their
    /// distances and morale, and a side is hostile to those that it was hostile to in either.
    ///
    /// # Errors
    /// If a key is in both fights, or together they would be too large.
    pub fn merge(&mut self, other: &mut Self) -> Result<(), Error> {
        check_size(self.fighter_index.len() + other.fighter_index.len())?;
        check_size(self.group_index.len() + other.group_index.len())?;
        if let Some(twice) = other.groups().find(|group| self.group(group.key).is_some()) {
            return Err(Error::DuplicateGroup(twice.key));
        }
        if let Some(twice) = other.fighters().find(|fighter| self.fighter(fighter.key).is_some()) {
            return Err(Error::DuplicateFighter(twice.key));
        }
        for entry in other.groups.iter().filter(|entry| !entry.gone) {
            let arrival = self.closed.saturating_add(entry.arrival.saturating_sub(other.closed));
            let fighters = super::present(&other.slots[entry.range()]).copied().map(Ok);
            self.admit(GroupEntry { arrival, ..entry.clone() }, fighters)?;
            self.place_last_group(other.advances(entry));
        }
        for (ours, theirs) in self.enemies.iter_mut().zip(other.enemies) {
            *ours |= theirs;
        }
        self.quiet = Fixed::ZERO;
        self.changed();
        other.reset(other.seed);
        Ok(())
    }

    /// Appends a group and its fighters, all or none, and reserves what rounds will need for them.
    pub(super) fn admit(
        &mut self,
        entry: GroupEntry,
        fighters: impl Iterator<Item = Result<Fighter, Error>>,
    ) -> Result<(), Error> {
        if self.group_index.get(entry.key).is_some() {
            return Err(Error::DuplicateGroup(entry.key));
        }
        check_size(self.group_index.len() + 1)?;
        if self.slots.len() > 2 * Self::MOST_FIGHTERS {
            self.compact();
        }
        let start = self.slots.len();
        if let Err(refusal) = self.append(fighters) {
            for slot in self.slots.drain(start..) {
                self.fighter_index.remove(slot.fighter.key);
            }
            return Err(refusal);
        }
        self.group_index.insert(entry.key, self.groups.len());
        self.groups.push(GroupEntry { slots: start as u32..self.slots.len() as u32, ..entry });
        let (fighters, groups) = (self.fighter_index.len(), self.group_index.len());
        self.targeting.reserve_total(fighters, groups);
        reserve_total(&mut self.hit, fighters);
        reserve_total(&mut self.steps, fighters);
        reserve_total(&mut self.events, fighters + groups + 1);
        self.changed();
        Ok(())
    }

    fn append(
        &mut self,
        fighters: impl Iterator<Item = Result<Fighter, Error>>,
    ) -> Result<(), Error> {
        let group = self.groups.len() as u32;
        for fighter in fighters {
            let fighter = fighter?;
            check_size(self.fighter_index.len() + 1)?;
            if !self.fighter_index.insert(fighter.key, self.slots.len()) {
                return Err(Error::DuplicateFighter(fighter.key));
            }
            let (ride, hit_by) = (NONE, NONE);
            self.slots.push(FighterEntry {
                fighter,
                group,
                ride,
                hit_by,
                advance: Fixed::ZERO,
                crewed: false,
                occupied: false,
            });
        }
        Ok(())
    }

    /// Closes the gaps that departures left, once for any number of them.
    pub(super) fn compact(&mut self) {
        if self.slots.len() == self.fighter_index.len()
            && self.groups.len() == self.group_index.len()
        {
            return;
        }
        self.targeting.expire();
        self.groups.retain(|entry| !entry.gone);
        let mut kept = 0;
        for (group, entry) in self.groups.iter_mut().enumerate() {
            self.group_index.moved(entry.key, group);
            let start = kept;
            for at in entry.range() {
                if self.slots[at].group != NONE {
                    self.slots[at].group = group as u32;
                    if kept != at {
                        self.slots.swap(kept, at);
                        self.fighter_index.moved(self.slots[kept].fighter.key, kept);
                    }
                    kept += 1;
                }
            }
            entry.slots = start as u32..kept as u32;
        }
        self.slots.truncate(kept);
    }
}

fn is_vehicle(catalogue: &Catalogue, fighter: &Fighter) -> bool {
    catalogue.profile(fighter.unit).is_vehicle()
}
