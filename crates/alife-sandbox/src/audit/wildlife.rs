//! Wildlife: it changes the members of no real group, and each birth that it announces happens.

use std::collections::{BTreeMap, BTreeSet};

use alife_runtime::world::Source;
use alife_runtime::{Event, GroupId, Message, Runtime, WorldEvent};
use alife_wildlife::{Born, PreyAttacked, Starved, Wildlife};

use super::Breach;

#[derive(Debug, Default)]
pub(super) struct Herds {
    /// The groups that were real when the last event happened.
    real: BTreeSet<GroupId>,
    /// The young that have been announced and have not yet joined.
    expected: BTreeMap<GroupId, u32>,
    events_dropped: u64,
}

impl Herds {
    /// Starts afresh once events have been lost, since it goes by them alone.
    fn forget_if_events_were_lost(&mut self, runtime: &Runtime) {
        let events_dropped = runtime.counters().events_dropped;
        if events_dropped != self.events_dropped {
            *self = Self { events_dropped, ..Self::default() };
        }
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "only births and owners matter")]
    pub(super) fn notice(&mut self, runtime: &Runtime, event: &Event) -> Result<(), Breach> {
        match event {
            Event::World(WorldEvent::Taken { group, .. }) => _ = self.real.insert(*group),
            Event::World(
                WorldEvent::Released { group, .. } | WorldEvent::GroupGone { group, .. },
            ) => {
                self.real.remove(group);
            }
            Event::World(WorldEvent::MemberAdded { group, source: Source::Born, .. }) => {
                let left = self.expected.remove(group).filter(|count| *count > 1);
                self.expected.extend(left.map(|count| (*group, count - 1)));
            }
            Event::Behaviour { from, event, .. } if from == Wildlife::NAME => {
                self.forget_if_events_were_lost(runtime);
                if let Ok(Born { group, count, .. }) = event.read() {
                    *self.expected.entry(group).or_default() += count;
                }
                if let Some(group) = changed_group(event).filter(|it| self.real.contains(it)) {
                    return Err(Breach::RealHerdChanged { group, event: event.kind().into() });
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn check(&mut self, runtime: &Runtime) -> Result<(), Breach> {
        self.forget_if_events_were_lost(runtime);
        match self.expected.first_key_value() {
            Some((&group, &count)) => Err(Breach::BirthsMissing { group, count }),
            None => Ok(()),
        }
    }
}

/// The group that gains or loses members by an event.
fn changed_group(event: &Message) -> Option<GroupId> {
    let attack = event.read::<PreyAttacked>().ok().filter(|it| it.count > 0);
    (attack.map(|it| it.prey))
        .or_else(|| event.read::<Born>().ok().map(|it| it.group))
        .or_else(|| event.read::<Starved>().ok().map(|it| it.group))
}
