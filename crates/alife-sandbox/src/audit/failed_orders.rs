//! Groups that fail the same order without end.
//!
//! An order is gone by the time that its failure is told of. So orders count as the same when one
//! group fails them for one reason, from one place, and completes none in between.

use std::collections::{BTreeMap, VecDeque};

use alife_runtime::world::{Failure, Outcome};
use alife_runtime::{Event, GroupId, Place, Runtime, Span, WorldEvent, WorldTime};

use super::Breach;

/// So many such failures within [`WINDOW`] are a breach. A group that waits twice as long after each
/// stays under it.
const TOO_MANY: usize = 20;
const WINDOW: Span = Span::from_hours(24);
/// A group that has moved this far between two failures is not stuck, so its count starts again.
const PROGRESS_METRES: f64 = 100.0;

#[derive(Debug)]
struct Streak {
    at: Place,
    failures: VecDeque<(WorldTime, Failure)>,
}

#[derive(Debug, Default)]
pub(super) struct FailedOrders(BTreeMap<GroupId, Streak>);

impl FailedOrders {
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "only the end of an order or a group matters"
    )]
    pub(super) fn notice(&mut self, runtime: &Runtime, event: &Event) -> Result<(), Breach> {
        let Event::World(event) = event else { return Ok(()) };
        match *event {
            WorldEvent::GroupGone { group, .. }
            | WorldEvent::OrderEnded { group, outcome: Outcome::Completed, .. } => {
                self.0.remove(&group);
            }
            // A target can be gone only once, so no two of those orders are the same.
            WorldEvent::OrderEnded { group, outcome: Outcome::Failed(failure), .. }
                if failure != Failure::TargetGone =>
            {
                return self.count(runtime, group, failure);
            }
            _ => {}
        }
        Ok(())
    }

    fn count(&mut self, runtime: &Runtime, group: GroupId, failure: Failure) -> Result<(), Breach> {
        let now = runtime.world().now();
        let Some(at) = runtime.world().place_of(group) else { return Ok(()) };
        let streak = self.0.entry(group).or_insert(Streak { at, failures: VecDeque::new() });
        if streak.at.distance(at) > PROGRESS_METRES {
            *streak = Streak { at, failures: VecDeque::new() };
        }
        streak.failures.retain(|(time, _)| now - *time < WINDOW);
        streak.failures.push_back((now, failure));
        let times = streak.failures.iter().filter(|(_, earlier)| *earlier == failure).count();
        if times < TOO_MANY {
            return Ok(());
        }
        self.0.remove(&group);
        Err(Breach::KeepsFailing { group, failure, times, at })
    }
}
