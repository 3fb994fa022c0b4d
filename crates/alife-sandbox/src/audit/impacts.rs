//! Shells and bombs: one that lands among real groups must have been a request to the host.

use alife_runtime::world::Ban;
use alife_runtime::{Event, Filter, GroupId, Place, Runtime, Span, WorldEvent, WorldTime};

use super::Breach;

/// The host may have been told of a shot this long before it lands, and so before the audit began.
const LONGEST_WARNING: Span = Span::from_secs(5);
/// A shot lands later than the host was told if the fights' budget is spent, but never this much later.
const LONGEST_DELAY: Span = Span::from_mins(1);

#[derive(Debug, Default)]
pub(super) struct Impacts {
    began: Option<WorldTime>,
    /// A skip can pass minutes between two checks, and a shot may have landed at the start of them.
    last_check: WorldTime,
    /// Where and when the host was asked to land shots.
    requested: Vec<(Place, WorldTime)>,
    /// The shots that have landed by a real group since the last check.
    landed: Vec<(Place, GroupId)>,
}

impl Impacts {
    pub(super) fn request(&mut self, at: Place, time: WorldTime) {
        self.requested.push((at, time));
    }

    pub(super) fn notice(&mut self, runtime: &Runtime, event: &Event) {
        let world = runtime.world();
        if let Event::Impact { at, radius, side, .. } = *event
            && !world.forbids(Ban::Fighting, side, at)
        {
            let near = world.groups_within(at, radius, &Filter::default().real(true));
            self.landed.extend(near.into_iter().map(|group| (at, group)));
        } else if let Event::World(
            WorldEvent::Taken { group, .. } | WorldEvent::GroupAdded { group, .. },
        ) = *event
        {
            // It was still virtual when the shot landed.
            self.landed.retain(|(_, near)| *near != group);
        }
    }

    /// Call it when every request has been handed in.
    pub(super) fn check(&mut self, runtime: &Runtime) -> Result<(), Breach> {
        let now = runtime.world().now();
        let was_listening =
            self.began.is_some_and(|began| self.last_check - began > LONGEST_WARNING);
        self.last_check = now;
        self.began.get_or_insert(now);
        let is_unasked =
            |(at, _): &(Place, GroupId)| self.requested.iter().all(|(asked, _)| asked != at);
        let unasked = self.landed.drain(..).find(is_unasked).filter(|_| was_listening);
        self.requested.retain(|(_, time)| *time + LONGEST_DELAY > now);
        unasked.map_or(Ok(()), |(at, group)| Err(Breach::ImpactUntold { group, at }))
    }
}
