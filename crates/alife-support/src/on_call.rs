//! The groups that are on call, and when each next looks for something to do.

use alloc::collections::{BTreeMap, BTreeSet};

use alife_world::{GroupId, Span, WorldTime};
use serde::{Deserialize, Serialize};

const REVIEW_EVERY: Span = Span::from_secs(10);
/// A group that cannot rearm waits this long to try again, and twice as long each time after.
const FIRST_RETRY: Span = Span::from_mins(1);
const MOST_DOUBLINGS: u8 = 7;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Duty {
    review_at: WorldTime,
    /// How many orders to rearm have failed in a row.
    failures: u8,
    rearm_from: WorldTime,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct OnCall {
    duties: BTreeMap<GroupId, Duty>,
    reviews: BTreeSet<(WorldTime, GroupId)>,
}

impl OnCall {
    pub(crate) fn from_saved(duties: BTreeMap<GroupId, Duty>) -> Self {
        let reviews = duties.iter().map(|(group, duty)| (duty.review_at, *group)).collect();
        Self { duties, reviews }
    }

    pub(crate) fn saved(&self) -> &BTreeMap<GroupId, Duty> {
        &self.duties
    }

    pub(crate) fn contains(&self, group: GroupId) -> bool {
        self.duties.contains_key(&group)
    }

    pub(crate) fn groups(&self) -> impl ExactSizeIterator<Item = GroupId> + '_ {
        self.duties.keys().copied()
    }

    pub(crate) fn add(&mut self, group: GroupId, now: WorldTime) {
        if !self.contains(group) {
            self.duties.insert(group, Duty { review_at: now, failures: 0, rearm_from: now });
            self.reviews.insert((now, group));
        }
    }

    pub(crate) fn remove(&mut self, group: GroupId) {
        if let Some(duty) = self.duties.remove(&group) {
            self.reviews.remove(&(duty.review_at, group));
        }
    }

    pub(crate) fn review_at(&mut self, group: GroupId, time: WorldTime) {
        if let Some(duty) = self.duties.get_mut(&group) {
            self.reviews.remove(&(duty.review_at, group));
            duty.review_at = time;
            self.reviews.insert((time, group));
        }
    }

    pub(crate) fn next_review(&self) -> Option<WorldTime> {
        self.reviews.first().map(|(time, _)| *time)
    }

    /// The group that has waited longest for a review that is due. Its next one is set.
    pub(crate) fn take_due(&mut self, now: WorldTime) -> Option<GroupId> {
        let &(_, group) = self.reviews.first().filter(|(time, _)| *time <= now)?;
        self.review_at(group, now + REVIEW_EVERY);
        Some(group)
    }

    pub(crate) fn may_rearm(&self, group: GroupId, now: WorldTime) -> bool {
        self.duties.get(&group).is_some_and(|duty| duty.rearm_from <= now)
    }

    /// Notes how an order went that was no part of a mission.
    pub(crate) fn note_outcome(&mut self, group: GroupId, has_failed: bool, now: WorldTime) {
        let Some(duty) = self.duties.get_mut(&group) else { return };
        if has_failed {
            duty.rearm_from = now + FIRST_RETRY * (1 << duty.failures.min(MOST_DOUBLINGS));
            duty.failures = duty.failures.saturating_add(1);
        } else {
            duty.failures = 0;
        }
    }
}
