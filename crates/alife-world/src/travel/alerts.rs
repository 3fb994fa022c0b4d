//! Finding hostile groups that have come within the weapon range of either.
//!
//! Whether they see each other is not the world's to say. So it raises one alert for each, at the
//! first whole second in range, and then ignores them until their alerts are ended. Groups that have
//! met someone, or are real, get none.

use alloc::vec::Vec;

use alife_core::Place;

use super::search::MeetingSearch;
use super::weapon_ranges::from_range_steps;
use crate::roster::{GroupKey, GroupRow, flag};

impl GroupRow {
    /// Whether it could be alerted, or cause another to be.
    #[inline]
    pub(super) fn awaits_alert(&self) -> bool {
        !self.is(flag::ALERTED | flag::REAL) && self.contact.is_none()
    }

    /// Within how many metres either of two groups could fire on the other.
    #[inline]
    pub(crate) fn weapon_range_with(&self, other: &Self) -> f64 {
        from_range_steps(self.weapon_range.max(other.weapon_range))
    }
}

impl MeetingSearch<'_> {
    /// Alerts those who have looked this second and are in range of another, and those others.
    pub(crate) fn raise_alerts(&mut self) {
        // Flags change only at the end, so that the order of the looks decides nothing.
        let mut alerted = Vec::new();
        for at in 0..self.meetings.have_looked.len() {
            let (key, _) = self.meetings.have_looked[at];
            if self.groups[key].awaits_alert() {
                self.find_alerts_around(key, &mut alerted);
            }
        }
        alerted.sort_unstable_by_key(|key| key.slot());
        for key in alerted {
            self.meetings.is_listed[key.slot() as usize] = false;
            self.groups[key].set(flag::ALERTED, true);
            self.meetings.alerts.push_back(self.groups.id(key));
        }
    }

    fn find_alerts_around(&mut self, key: GroupKey, alerted: &mut Vec<GroupKey>) {
        let row = &self.groups[key];
        let here = row.place(self.now);
        let radius = self.meetings.weapons.search_radius(row);
        if radius == 0.0 && self.meetings.weapons.ranges.vehicles.is_empty() {
            return;
        }
        let mut found = self.possible_hostiles(key, here.point, radius);
        self.add_long_ranged_hostiles(key, here, 0.0, &mut found);
        let (row, is_listed) = (&self.groups[key], &mut self.meetings.is_listed);
        for &other in &found {
            let has = |key: GroupKey| is_listed.get(key.slot() as usize) == Some(&true);
            // In a crowd most are listed already, and their rows need not be read.
            if has(key) && has(other) {
                continue;
            }
            let (theirs, range) = (&self.groups[other], row.weapon_range_with(&self.groups[other]));
            let squared = theirs.leg.at(self.now).distance_squared(here.point);
            if range > 0.0 && squared <= range * range && theirs.awaits_alert() {
                for key in [key, other] {
                    let slot = key.slot() as usize;
                    is_listed.resize(is_listed.len().max(slot + 1), false);
                    if !core::mem::replace(&mut is_listed[slot], true) {
                        alerted.push(key);
                    }
                }
            }
        }
        self.meetings.spare = found;
    }

    /// Adds to a list the hostiles whose long range may come within `margin` of a place.
    #[inline]
    pub(super) fn add_long_ranged_hostiles(
        &self,
        key: GroupKey,
        centre: Place,
        margin: f64,
        found: &mut Vec<GroupKey>,
    ) {
        let hostile = self.relations.at_odds_with(self.groups[key].side);
        self.meetings.weapons.for_each_candidate(centre, margin, hostile, |other| {
            found.extend(Some(other).filter(|other| *other != key));
        });
    }
}
