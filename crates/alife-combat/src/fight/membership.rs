//! Joining, leaving, merging, and changes from outside.

use alloc::vec::Vec;

use alife_core::Chance;

use super::{Fight, NOBODY, Party, Slot};
use crate::error::within;
use crate::{Catalogue, Error, FULL, Fighter, Group, GroupState, GroupStatus, Rules, Seat, fixed};

/// Groups differ in what they will bear by up to this share either way.
const TEMPERAMENT: u64 = fixed::ONE * 3 / 10;

pub(super) fn make_room<T>(buffer: &mut Vec<T>, total: usize) {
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
        let distance = fixed::from_f64(group.distance.unwrap_or(rules.settings().range));
        let party = Party {
            key: group.key,
            side: group.side,
            status: GroupStatus::Fighting,
            gone: false,
            standing: false,
            slots: 0..0,
            openness: fixed::from_f64(group.openness()),
            edge: fixed::from_f64(group.edge),
            arrival: self.closed.saturating_add(distance),
            heart: 0,
            shaken: 0,
        };
        let catalogue = rules.catalogue();
        let mut luck = Chance::new(!self.seed).subject(self.rounds);
        luck = luck.subject(self.party_index.len() as u64);
        self.admit(party, fighters.into_iter().map(|fighter| fighter.checked(catalogue)))?;
        if let Some(party) = self.parties.last_mut() {
            let bearable = self.slots[party.range()].iter().map(|slot| {
                let profile = catalogue.profile(slot.fighter.unit);
                let worth = u64::from(slot.fighter.health) * u64::from(profile.worth);
                fixed::times(worth, profile.nerve)
            });
            let temperament = fixed::ONE - TEMPERAMENT + luck.below(2 * TEMPERAMENT);
            party.heart = fixed::times(bearable.sum(), temperament).max(FULL.into());
            let lost = fixed::over((FULL - group.morale).into(), FULL.into());
            party.shaken = fixed::times(party.heart, lost);
        }
        self.quiet = 0;
        Ok(())
    }

    /// Takes a group and its fighters out; read them first. Others who rode in its vehicles are on
    /// foot from now on.
    ///
    /// # Errors
    /// If the group is not in the fight.
    pub fn leave(&mut self, group: u64) -> Result<GroupState, Error> {
        let at = self.party_index.remove(group).ok_or(Error::UnknownGroup(group))?;
        let party = &mut self.parties[at];
        party.gone = true;
        for slot in self.slots[party.range()].iter_mut().filter(|slot| slot.group != NOBODY) {
            self.slot_index.remove(slot.fighter.key);
            slot.group = NOBODY;
        }
        // A departure can end a fight but never reopens one.
        self.census.expire();
        Ok(party.state(self.closed))
    }

    /// Takes one fighter out, at no cost to its group's morale.
    ///
    /// # Errors
    /// If the fighter is not in the fight.
    pub fn remove(&mut self, fighter: u64) -> Result<Fighter, Error> {
        let at = self.slot_index.remove(fighter).ok_or(Error::UnknownFighter(fighter))?;
        self.slots[at].group = NOBODY;
        self.census.expire();
        Ok(self.slots[at].fighter)
    }

    /// Replaces the state of the fighter with the same key: to heal, rearm, seat or kill it. Those
    /// aboard a vehicle that this destroys fall with it. No events follow, since the caller knows.
    ///
    /// # Errors
    /// If the fighter is not in the fight, or [`join`](Self::join) would refuse its values.
    pub fn update(&mut self, rules: &Rules, fighter: Fighter) -> Result<(), Error> {
        let key = fighter.key;
        let at = self.slot_index.get(key).ok_or(Error::UnknownFighter(key))?;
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
        check_size(self.slot_index.len() + other.slot_index.len())?;
        check_size(self.party_index.len() + other.party_index.len())?;
        if let Some(twice) = other.groups().find(|group| self.group(group.key).is_some()) {
            return Err(Error::DuplicateGroup(twice.key));
        }
        if let Some(twice) = other.fighters().find(|fighter| self.fighter(fighter.key).is_some()) {
            return Err(Error::DuplicateFighter(twice.key));
        }
        for party in other.parties.iter().filter(|party| !party.gone) {
            let arrival = self.closed.saturating_add(party.arrival.saturating_sub(other.closed));
            let fighters = super::present(&other.slots[party.range()]).copied().map(Ok);
            self.admit(Party { arrival, ..party.clone() }, fighters)?;
        }
        for (ours, theirs) in self.enemies.iter_mut().zip(other.enemies) {
            *ours |= theirs;
        }
        self.quiet = 0;
        self.changed();
        other.reset(other.seed);
        Ok(())
    }

    /// Appends a group and its fighters, all or none, and reserves what rounds will need for them.
    pub(super) fn admit(
        &mut self,
        party: Party,
        fighters: impl Iterator<Item = Result<Fighter, Error>>,
    ) -> Result<(), Error> {
        if self.party_index.get(party.key).is_some() {
            return Err(Error::DuplicateGroup(party.key));
        }
        check_size(self.party_index.len() + 1)?;
        if self.slots.len() > 2 * Self::MOST_FIGHTERS {
            self.sweep();
        }
        let start = self.slots.len();
        if let Err(refusal) = self.append(fighters) {
            for slot in self.slots.drain(start..) {
                self.slot_index.remove(slot.fighter.key);
            }
            return Err(refusal);
        }
        self.party_index.insert(party.key, self.parties.len());
        self.parties.push(Party { slots: start as u32..self.slots.len() as u32, ..party });
        let (fighters, groups) = (self.slot_index.len(), self.party_index.len());
        self.census.make_room(fighters, groups);
        make_room(&mut self.struck, fighters);
        make_room(&mut self.events, fighters + groups + 1);
        self.changed();
        Ok(())
    }

    fn append(
        &mut self,
        fighters: impl Iterator<Item = Result<Fighter, Error>>,
    ) -> Result<(), Error> {
        let group = self.parties.len() as u32;
        for fighter in fighters {
            let fighter = fighter?;
            check_size(self.slot_index.len() + 1)?;
            if !self.slot_index.insert(fighter.key, self.slots.len()) {
                return Err(Error::DuplicateFighter(fighter.key));
            }
            let (ride, struck_by) = (NOBODY, NOBODY);
            self.slots.push(Slot {
                fighter,
                group,
                ride,
                struck_by,
                crewed: false,
                occupied: false,
            });
        }
        Ok(())
    }

    /// Closes the gaps that departures left, once for any number of them.
    pub(super) fn sweep(&mut self) {
        if self.slots.len() == self.slot_index.len() && self.parties.len() == self.party_index.len()
        {
            return;
        }
        self.census.expire();
        self.parties.retain(|party| !party.gone);
        let mut kept = 0;
        for (group, party) in self.parties.iter_mut().enumerate() {
            self.party_index.moved(party.key, group);
            let start = kept;
            for at in party.range() {
                if self.slots[at].group != NOBODY {
                    self.slots[at].group = group as u32;
                    if kept != at {
                        self.slots.swap(kept, at);
                        self.slot_index.moved(self.slots[kept].fighter.key, kept);
                    }
                    kept += 1;
                }
            }
            party.slots = start as u32..kept as u32;
        }
        self.slots.truncate(kept);
    }
}

fn is_vehicle(catalogue: &Catalogue, fighter: &Fighter) -> bool {
    catalogue.profile(fighter.unit).is_vehicle()
}
