//! An event that a script or a scenario's event waits for.
//!
//! It is kept as it was written, since a key may pass from one entity to another, and sides have
//! other positions after a restart.

use alife_runtime::behaviour::{RuntimeEvent, View};
use alife_runtime::{Entity, EventPattern, WorldEvent};
use serde_json::Value;

use crate::description::{Description, EVENT, Owner};
use crate::positions::HostAxes;
use crate::read::{FreedKey, Reader};

#[derive(Debug, Clone)]
pub(crate) struct Subscription {
    written: Value,
    /// Every event of its kind. It is none if what was written names no event.
    kind: Option<EventPattern>,
    /// Whether it is a scenario's, in which numbers and switches are text.
    is_all_text: bool,
}

impl Subscription {
    pub(crate) fn new(written: Value, is_all_text: bool) -> Self {
        let name = written.as_str().or_else(|| Some(written.as_object()?.keys().next()?));
        let case = name.and_then(|name| Description::get().types[EVENT].field(name));
        let kind = case.map(|case| match &case.owner {
            Some(Owner::Behaviour { kind, .. }) => EventPattern::of_behaviour(kind),
            Some(Owner::World | Owner::Runtime | Owner::Protocol) | None => {
                EventPattern::new(&case.name)
            }
        });
        Self { written, kind, is_all_text }
    }

    pub(crate) fn wakes_for(&self, event: &WorldEvent) -> bool {
        use WorldEvent::{GroupAdded, MemberAdded, SiteAdded, VehicleAdded};
        let may_bring_a_key = matches!(
            event,
            GroupAdded { .. } | MemberAdded { .. } | VehicleAdded { .. } | SiteAdded { .. }
        );
        (may_bring_a_key && self.written.is_object())
            || self.kind.as_ref().is_some_and(|kind| kind.matches(event))
    }

    pub(crate) fn wakes_for_runtime(&self, event: &RuntimeEvent) -> bool {
        self.kind.as_ref().is_some_and(|kind| kind.matches_runtime(event))
    }

    /// The patterns that pick its events out of this tick's. `last` is what it stood for when all
    /// that it names was last there, since a fight ends some time after a group in it has died.
    pub(crate) fn patterns(
        &self,
        view: &View<'_>,
        freed: &[FreedKey<'_>],
        last: &mut Option<EventPattern>,
    ) -> Vec<EventPattern> {
        let is_concerned = view.events.iter().any(|(_, event)| self.wakes_for(event))
            || view.runtime_events.iter().any(|(_, event)| self.wakes_for_runtime(event));
        if !is_concerned && last.is_some() {
            return Vec::new();
        }
        let read = |freed| {
            let mut reader = Reader::new(view.world, HostAxes::default());
            (reader.is_all_text, reader.freed_keys) = (self.is_all_text, freed);
            reader.pattern(&self.written).ok()
        };
        // A key may have had two holders in one tick.
        let of_the_dead = if freed.is_empty() { None } else { read(freed) };
        *last = read(&[]).or(of_the_dead.clone()).or(last.take());
        of_the_dead.into_iter().chain(last.clone()).collect()
    }
}

/// The keys whose holders have left the world in this tick.
pub(crate) fn freed_keys<'a>(view: &View<'a>) -> Vec<FreedKey<'a>> {
    view.events.iter().filter_map(|(_, event)| freed_key(event)).collect()
}

fn freed_key(event: &WorldEvent) -> Option<FreedKey<'_>> {
    use WorldEvent::{GroupGone, Killed, MemberRemoved, VehicleGone};
    let (holder, group, belongings) = if let GroupGone { group, belongings, .. } = event {
        (Entity::from(*group), Some(*group), belongings)
    } else if let Killed { member, group, belongings, .. }
    | MemberRemoved { member, group, belongings, .. } = event
    {
        (Entity::from(*member), Some(*group), belongings)
    } else if let VehicleGone { vehicle, group, belongings, .. } = event {
        (Entity::from(*vehicle), *group, belongings)
    } else {
        return None;
    };
    Some(FreedKey { key: belongings.key()?, holder, group })
}
