//! Conservation, counted from events and compared with the world.

use std::collections::BTreeSet;

use alife_runtime::{Body, Event, MemberId, Runtime, WorldEvent};

use super::Breach;

#[derive(Debug)]
pub(super) struct Headcount {
    living: BTreeSet<MemberId>,
    gone: BTreeSet<Body>,
    created: u64,
    dead: u64,
    removed: u64,
    events_dropped: u64,
}

impl Headcount {
    pub(super) fn new(runtime: &Runtime) -> Self {
        let ledger = runtime.world().ledger();
        Self {
            living: runtime.world().members().map(|member| member.id()).collect(),
            gone: BTreeSet::new(),
            created: ledger.created(),
            dead: ledger.dead(),
            removed: ledger.removed(),
            events_dropped: runtime.counters().events_dropped,
        }
    }

    pub(super) fn is_gone(&self, body: Body) -> bool {
        self.gone.contains(&body)
    }

    fn count_in(&mut self, member: MemberId) -> Result<(), Breach> {
        if self.is_gone(member.into()) {
            return Err(Breach::Raised(member.into()));
        }
        self.created += u64::from(self.living.insert(member));
        Ok(())
    }

    /// A new group's event does not list its members, so one may be first heard of as it leaves.
    fn count_out(&mut self, member: MemberId) -> Result<(), Breach> {
        self.count_in(member)?;
        self.living.remove(&member);
        self.gone.insert(member.into());
        Ok(())
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "a change that this misses fails the count")]
    pub(super) fn notice(&mut self, runtime: &Runtime, event: &Event) -> Result<(), Breach> {
        match *event {
            Event::Spawned { body, .. } if self.is_gone(body) => Err(Breach::Raised(body)),
            Event::World(WorldEvent::GroupAdded { group, .. }) => {
                let members = runtime.world().group(group).into_iter().flat_map(|g| g.members());
                { members }.try_for_each(|member| self.count_in(member.id()))
            }
            Event::World(
                WorldEvent::MemberAdded { member, .. } | WorldEvent::Transferred { member, .. },
            ) => self.count_in(member),
            Event::World(WorldEvent::Killed { member, .. }) => {
                self.dead += 1;
                self.count_out(member)
            }
            Event::World(WorldEvent::MemberRemoved { member, .. }) => {
                self.removed += 1;
                self.count_out(member)
            }
            Event::World(WorldEvent::VehicleGone { vehicle, .. }) => {
                self.gone.insert(vehicle.into());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check(&mut self, runtime: &Runtime) -> Result<(), Breach> {
        if runtime.counters().events_dropped != self.events_dropped {
            *self = Self { gone: std::mem::take(&mut self.gone), ..Self::new(runtime) };
        }
        let world = runtime.world();
        if let Some(lost) = self.living.iter().find(|member| !world.contains(**member)) {
            return Err(Breach::Lost(*lost));
        }
        // Every counted member is in the world, so a larger total means that an uncounted one is too.
        if world.members().count() != self.living.len()
            && let Some(extra) = world.members().map(|m| m.id()).find(|m| !self.living.contains(m))
        {
            let raised = self.is_gone(extra.into());
            return Err(if raised {
                Breach::Raised(extra.into())
            } else {
                Breach::Conjured(extra)
            });
        }
        let ledger = world.ledger();
        let columns = [
            ("created", ledger.created(), self.created),
            ("dead", ledger.dead(), self.dead),
            ("removed", ledger.removed(), self.removed),
        ];
        match columns.into_iter().find(|(_, ledger, counted)| ledger != counted) {
            Some((what, ledger, counted)) => Err(Breach::Miscounted { what, ledger, counted }),
            None => Ok(()),
        }
    }
}
