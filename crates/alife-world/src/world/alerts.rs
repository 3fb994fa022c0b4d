//! What is needed to open fights at the range of weapons. A `Runtime` does all of it.

use alife_core::GroupId;

use super::World;
use crate::mechanics::weapon_ranges;
use crate::travel::WeaponRanges;
use crate::view::sight::{Cover, Profile};
use crate::view::{Group, Silhouette};

/// # Opening fire from afar
impl World {
    /// Says how far members and vehicles can fire. From now on, two hostile virtual groups that have
    /// met nobody are each alerted at the first whole second within the range of either. Take the
    /// alerts after every [`advance`](Self::advance), since a save does not keep those that wait.
    ///
    /// ```
    #[doc = example_world!()]
    /// let mut ranges = WeaponRanges::default();
    /// ranges.classes = vec![600.0; world.classes().len()];
    /// world.set_weapon_ranges(ranges);
    /// let blue = world.edit().add_group(NewGroup::new("sentry", "blue", [100.0, 100.0]))?;
    /// let red = world.edit().add_group(NewGroup::new("sentry", "red", [650.0, 100.0]))?;
    ///
    /// world.advance(Span::from_secs(5));
    /// assert_eq!([(); 3].map(|()| world.poll_alert()), [Some(blue), Some(red), None]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_weapon_ranges(&mut self, ranges: WeaponRanges) {
        weapon_ranges::set_weapon_ranges(&mut self.state, ranges);
    }

    /// The next group that has been alerted. It is then yours to watch: it gets no more alerts and
    /// causes none, until [`end_alert`](Self::end_alert) or [`meet_again`](Self::meet_again).
    pub fn poll_alert(&mut self) -> Option<GroupId> {
        self.state.meetings.alerts.pop_front()
    }

    /// From how many metres an observer with that [`sight`](Group::sight) would see a force in this
    /// cover, in the present light. Hills and walls are left out.
    pub fn sight_range(&self, sight: f64, target: Silhouette, cover: Cover) -> f64 {
        let profile = Profile::of_silhouette(&self.state.settings.knowledge, target);
        profile.exposure(&self.state, cover).range(sight)
    }

    /// Has the world watch a group again.
    pub fn end_alert(&mut self, group: GroupId) {
        weapon_ranges::end_alert(&mut self.state, group);
    }
}

impl<'a> Group<'a> {
    /// Visits each group at odds with this one that is within its meeting range or the weapon range
    /// of either, and at most `limit` metres off, with its distance. The order is not fixed.
    pub fn for_each_hostile_in_range(self, limit: f64, mut visit: impl FnMut(Group<'a>, f64)) {
        let (state, here, meeting_range) = (self.state, self.place(), self.meeting_range());
        let (row, weapons) = (&state.roster.groups[self.key], &state.meetings.weapons);
        let hostile = state.relations.at_odds_with(row.side);
        let mut consider = |key, distance: f64| {
            let range = row.weapon_range_with(&state.roster.groups[key]).max(meeting_range);
            if key != self.key && distance <= range.min(limit) {
                visit(Group { state, key }, distance);
            }
        };
        let near = weapons.search_radius(row).max(meeting_range).min(limit);
        state.for_each_group_within(here, near, hostile, &mut consider);
        if near < limit {
            weapons.for_each_candidate(here, 0.0, hostile, |key| {
                let distance = state.roster.groups[key].leg.at(state.now).distance(here.point);
                if distance > near {
                    consider(key, distance);
                }
            });
        }
    }
}
