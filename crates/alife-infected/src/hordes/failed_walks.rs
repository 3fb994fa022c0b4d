//! Hordes that could not set off for their goal. Each waits twice as long before it takes another,
//! or every shot in earshot would have one that is shut in plan a route.

use alloc::collections::BTreeMap;

use alife_core::{GroupId, Span, WorldTime};
use alife_world::{Event, Outcome};
use serde::{Deserialize, Serialize};

const FIRST_WAIT: Span = Span::from_secs(10);
/// The wait stops doubling after so many failures, at about a day.
const MOST_DOUBLINGS: u8 = 13;

/// Each group's failures in a row, and when it may try again.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct FailedWalks(BTreeMap<GroupId, (u8, WorldTime)>);

impl FailedWalks {
    pub(super) fn may_try(&self, group: GroupId, now: WorldTime) -> bool {
        self.0.get(&group).is_none_or(|(_, until)| now >= *until)
    }

    pub(super) fn note_failure(&mut self, group: GroupId, now: WorldTime) {
        let (failures, until) = self.0.entry(group).or_default();
        *until = now + FIRST_WAIT * (1 << (*failures).min(MOST_DOUBLINGS));
        *failures = failures.saturating_add(1);
    }

    /// Whether an event ends any group's wait.
    pub(super) fn is_ended_by(&self, event: &Event) -> bool {
        if let Event::OrderEnded { group, outcome: Outcome::Completed, .. }
        | Event::GroupGone { group, .. }
        | Event::Teleported { group, .. } = event
        {
            return self.0.contains_key(group);
        }
        matches!(event, Event::ZonesChanged { .. }) && !self.0.is_empty()
    }

    /// Ends the waits for which [`is_ended_by`](Self::is_ended_by) has passed this event.
    pub(super) fn end_for(&mut self, event: &Event) {
        if let Event::OrderEnded { group, .. }
        | Event::GroupGone { group, .. }
        | Event::Teleported { group, .. } = event
        {
            self.0.remove(group);
        } else {
            self.0.clear();
        }
    }
}
