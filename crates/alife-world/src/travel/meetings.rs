//! The ranges at which groups meet, and the lists of those who look for an enemy.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use alife_core::GroupId;

use super::crowd::Crowd;
use super::weapon_ranges::WeaponIndex;
use crate::content::Catalogue;
use crate::roster::{GroupKey, GroupRow, flag};
use crate::settings::WorldSettings;
use crate::storage::Table;

/// The meeting range when nothing sets one, in metres.
const DEFAULT_RANGE: f64 = 255.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct Meetings {
    /// The longest range of any group, by day or night.
    pub(crate) longest_range: f64,
    /// Each template's range now.
    ranges: Vec<f64>,
    /// The groups that look at the next whole second.
    pub(super) will_look: Vec<GroupKey>,
    /// The groups that have looked this second, each with whether it must look again at the next.
    pub(crate) have_looked: Vec<(GroupKey, bool)>,
    /// The groups whose contact has changed this second, each with the new one and its distance.
    pub(super) changes: Vec<(GroupKey, Option<(GroupId, f64)>)>,
    /// The last list of possible hostiles, kept for its memory.
    pub(super) spare: Vec<GroupKey>,
    pub(super) crowd: Crowd,
    pub(crate) weapons: WeaponIndex,
    /// The groups that have been alerted and not yet taken.
    pub(crate) alerts: VecDeque<GroupId>,
    /// By slot, whether a group is among those being alerted. It is all false between seconds.
    pub(super) is_listed: Vec<bool>,
    pub(crate) watches: u64,
    pub(crate) looks: u64,
}

impl Meetings {
    /// How near a hostile must be for a group of this template to meet it.
    pub(crate) fn range(&self, template: u16) -> f64 {
        self.ranges[usize::from(template)]
    }

    /// Works out the ranges afresh. The groups that a change could affect look again.
    pub(crate) fn update_ranges(
        &mut self,
        groups: &mut Table<GroupRow>,
        catalogue: &Catalogue,
        settings: &WorldSettings,
        is_night: bool,
    ) {
        let by_day = catalogue.templates.entries().iter().map(|template| {
            let range = template.definition.meeting_range.or(settings.meeting_range);
            range.unwrap_or(DEFAULT_RANGE) * settings.visibility
        });
        let longest = by_day.clone().fold(0.0, f64::max);
        let light = if is_night { settings.night_visibility } else { 1.0 };
        let ranges = by_day.map(|range| range * light);
        if longest == self.longest_range && ranges.clone().eq(self.ranges.iter().copied()) {
            return;
        }
        let widens = longest > self.longest_range;
        (self.longest_range, self.ranges) = (longest, ranges.collect());
        for key in groups.slots() {
            if groups.holds(key) && (widens || groups[key].is(flag::RESTS_NEAR_HOSTILE)) {
                self.look_next_second(key, &mut groups[key]);
            }
        }
    }

    /// Has the group look at the next whole second.
    pub(crate) fn look_next_second(&mut self, key: GroupKey, row: &mut GroupRow) {
        if !row.is(flag::WILL_LOOK) {
            row.set(flag::WILL_LOOK, true);
            self.will_look.push(key);
        }
    }

    /// Takes out the changes of contact. They are sorted by slot, since the order of the looks
    /// depends on the schedule, which is not saved.
    pub(crate) fn drain_changes(
        &mut self,
    ) -> impl Iterator<Item = (GroupKey, Option<(GroupId, f64)>)> {
        self.changes.sort_unstable_by_key(|(key, _)| key.slot());
        self.changes.drain(..)
    }
}
