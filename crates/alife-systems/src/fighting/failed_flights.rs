//! Groups that tried to run and found no way. Each waits twice as long before it tries again.

use std::collections::BTreeMap;

use alife_core::{GroupId, Span, WorldTime};
use alife_world::{Diversion, Event, OrderId, Outcome};
use serde::{Deserialize, Serialize};

const FIRST_WAIT: Span = Span::from_secs(10);
/// A flight that is over so soon, and short of its goal, has got nowhere.
const BRIEFEST_FLIGHT: Span = Span::from_secs(2);
/// The wait stops doubling after so many failures, at about a day.
const MOST_DOUBLINGS: u8 = 13;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Attempts {
    latest: OrderId,
    began: WorldTime,
    failures: u8,
    waits_until: WorldTime,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct FailedFlights(BTreeMap<GroupId, Attempts>);

impl FailedFlights {
    pub(super) fn may_try(&self, group: GroupId, now: WorldTime) -> bool {
        self.0.get(&group).is_none_or(|attempts| now >= attempts.waits_until)
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "only a flight's start and end matter")]
    pub(super) fn on_event(&mut self, now: WorldTime, event: &Event) {
        match *event {
            Event::Diverted { group, order, reason: Diversion::Flight, .. } => {
                let first = Attempts { latest: order, began: now, failures: 0, waits_until: now };
                let attempts = self.0.entry(group).or_insert(first);
                (attempts.latest, attempts.began) = (order, now);
            }
            Event::OrderEnded { group, order, outcome, .. } => {
                let Some(attempts) = self.0.get_mut(&group) else { return };
                let is_flight = attempts.latest == order;
                let got_nowhere =
                    outcome == Outcome::Closest && now - attempts.began <= BRIEFEST_FLIGHT;
                if is_flight && (got_nowhere || matches!(outcome, Outcome::Failed(_))) {
                    attempts.waits_until =
                        now + FIRST_WAIT * (1 << attempts.failures.min(MOST_DOUBLINGS));
                    attempts.failures = attempts.failures.saturating_add(1);
                } else if outcome == Outcome::Completed || (is_flight && attempts.failures == 0) {
                    self.0.remove(&group);
                }
            }
            Event::GroupGone { group, .. } | Event::Teleported { group, .. } => {
                self.0.remove(&group);
            }
            Event::ZonesChanged { .. } => self.0.clear(),
            _ => {}
        }
    }
}
