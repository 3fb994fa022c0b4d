//! Finding the groups that are in range of a place, and one of them that sees it.

use alloc::vec::Vec;

use alife_core::{GroupId, Place};

use crate::contacts::SURVEY_DISTANCE;
use crate::entity::{SideId, Sides};
use crate::roster::GroupKey;
use crate::state::State;
use crate::storage::Key;
use crate::view::Group;
use crate::view::sight::{Cover, Exposure, Eye, Landscape, Profile};

/// More than any rounding of a range, in metres.
pub(super) const ROUNDING: f64 = 1.0;
/// The work of a search of the index. Each group that it finds costs one more.
pub(super) const SEARCH_WORK: u64 = 20;
/// Only so many of a side's nearest groups in range are tried for a line of sight.
const MOST_SPOTTERS_TRIED: usize = 8;
/// A search for a spotter starts within this many metres if there may be a crowd, so that it is not
/// read whole.
const FIRST_RADIUS: f64 = 200.0;
/// The work of one line of sight.
const LINE_WORK: u64 = 30;

/// Visits each group of these sides that is within a radius, or is far-sighted and within its own
/// range times `scale` plus `margin`, with its distance. The order is not fixed.
pub(super) fn for_each_in_range(
    state: &State,
    (centre, radius): (Place, f64),
    (scale, margin): (f64, f64),
    sides: Sides,
    mut visit: impl FnMut(GroupKey, f64),
) {
    state.for_each_group_within(centre, radius, sides, &mut visit);
    let Some(watchers) = &state.knowledge.watchers else { return };
    watchers.far.for_each_candidate(centre, scale, margin + SURVEY_DISTANCE, sides, |slot| {
        let distance = state.group_place(Key::at(slot)).distance(centre);
        let range = watchers.get(slot).bounds.range() * scale + margin + ROUNDING;
        if distance > radius && distance <= range && state.roster.groups.holds(Key::at(slot)) {
            visit(Key::at(slot), distance);
        }
    });
}

/// A search for somebody who sees one thing.
pub(super) struct Search<'a> {
    state: &'a State,
    landscape: &'a dyn Landscape,
    profile: Profile,
    exposure: Exposure,
    /// The group that is looked at.
    subject: Option<GroupKey>,
    /// The share of its range within which an observer must be.
    nearness: f64,
    /// How far off the nearest spotter or would-be spotter is, but at most as far as the thing is
    /// seen in the open.
    pub(super) nearest: f64,
    pub(super) work: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(state: &'a State, landscape: &'a dyn Landscape, profile: Profile) -> Self {
        let exposure = profile.exposure(state, landscape.cover(profile.pose.place));
        let (nearness, nearest) = (1.0, f64::INFINITY);
        Self { state, landscape, profile, exposure, subject: None, nearness, nearest, work: 0 }
    }

    /// The same search for observers who are within a share of their range.
    pub(super) fn within_share(self, nearness: f64) -> Self {
        Self { nearness, ..self }
    }

    /// The same search for a group, which cannot be its own spotter.
    pub(super) fn of_group(self, subject: Option<GroupKey>) -> Self {
        Self { subject, ..self }
    }

    pub(super) fn is_seen_by(&mut self, eye: Eye) -> bool {
        self.is_in_range(eye) && self.has_line_from(eye)
    }

    fn is_in_range(&self, eye: Eye) -> bool {
        let distance = eye.pose.place.distance(self.profile.pose.place);
        distance < self.exposure.range(eye.sight) * self.nearness
    }

    /// Where a group looks from, if it is in range and the host does not look for it.
    fn eye_in_range(&self, key: GroupKey) -> Option<Eye> {
        let group = Group { state: self.state, key };
        let is_left_to_host = group.is_real() && self.state.settings.knowledge.host_reports;
        let eye = (!is_left_to_host && Some(key) != self.subject).then(|| Eye::of_group(group));
        eye.filter(|eye| self.is_in_range(*eye))
    }

    fn has_line_from(&mut self, eye: Eye) -> bool {
        self.work += LINE_WORK;
        self.landscape.line_of_sight(eye.pose, self.profile.pose)
    }

    /// A group of this side that sees it. `last` is tried first.
    pub(super) fn find_spotter(&mut self, side: SideId, last: Option<GroupId>) -> Option<GroupId> {
        let (state, groups) = (self.state, &self.state.roster.groups);
        let watchers = state.knowledge.watchers.as_ref();
        let watcher = self.subject.zip(watchers).map(|(key, all)| all.get(key.slot()));
        // In a crowd, whoever saw the last one is likely to see this one, which saves reading them all.
        let likely = watchers.filter(|_| watcher.is_some_and(|it| it.is_in_crowd));
        for id in
            [last, likely.and_then(|all| all.last_spotters[side.index()])].into_iter().flatten()
        {
            let key = groups.get(id).filter(|key| groups[*key].side == side);
            if let Some(eye) = key.and_then(|key| self.eye_in_range(key))
                && self.has_line_from(eye)
            {
                self.nearest = self.nearest.min(eye.pose.place.distance(self.profile.pose.place));
                return Some(id);
            }
        }
        let centre = self.profile.pose.place;
        let usual_sight = state.settings.knowledge.sight.max(f64::MIN_POSITIVE);
        let usual_range = self.exposure.range(usual_sight);
        // A group may step out of its cover, so its next glance goes by those who would see it then.
        let widest = match watcher.is_some_and(|it| !it.is_in_crowd) {
            true => self.profile.exposure(state, Cover::Open).range(usual_sight),
            false => usual_range,
        };
        let has_far_observers = watcher.is_none_or(|it| it.may_be_seen_from_afar);
        self.nearest = self.nearest.min(widest);
        let (mut near, mut tries_left) = (Vec::new(), MOST_SPOTTERS_TRIED);
        let first = if watcher.is_none_or(|it| it.is_in_crowd) { FIRST_RADIUS } else { widest };
        let (mut inner, mut outer) = (f64::NEG_INFINITY, first.min(widest));
        loop {
            let mut add = |key: GroupKey, distance: f64| {
                near.extend((distance > inner).then(|| (distance, groups.id(key), key)));
            };
            if outer < widest || !has_far_observers {
                state.for_each_group_within(centre, outer, side.into(), add);
            } else {
                let far = (self.exposure.share, 0.0);
                for_each_in_range(state, (centre, widest), far, side.into(), &mut add);
            }
            self.work += SEARCH_WORK + near.len() as u64;
            near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (distance, id, key) in near.drain(..) {
                self.nearest = self.nearest.min(distance);
                if distance > usual_range && !has_far_observers {
                    return None;
                }
                let Some(eye) = self.eye_in_range(key) else { continue };
                if self.has_line_from(eye) {
                    return Some(id);
                }
                tries_left = Some(tries_left - 1).filter(|left| *left > 0)?;
            }
            if outer >= widest {
                return None;
            }
            (inner, outer) = (outer, (outer * 4.0).min(widest));
        }
    }
}
