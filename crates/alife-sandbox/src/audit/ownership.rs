//! One owner at a time: between the host's reports, what is real stays as it was.

use std::ops::Range;

use alife_runtime::world::{Group, Part};
use alife_runtime::{Body, Entity, Event, GroupId, Place, Runtime, WorldEvent};

use super::Breach;

#[derive(Debug)]
struct Watched {
    group: GroupId,
    place: Place,
    healths: Range<usize>,
    /// Whether an event has given it a reason to differ.
    excused: bool,
}

#[derive(Debug, Default)]
pub(super) struct Ownership {
    /// In order of id.
    watched: Vec<Watched>,
    healths: Vec<(Entity, f64)>,
}

fn healths(group: Group<'_>) -> impl Iterator<Item = (Entity, f64)> {
    let members = group.members().map(|member| (member.id().into(), member.health()));
    members.chain(group.vehicles().map(|v| (v.id().into(), 1.0 - v.damage(Part::Hull))))
}

impl Ownership {
    pub(super) fn mark(&mut self, runtime: &Runtime) {
        self.watched.clear();
        self.healths.clear();
        for group in runtime.real_groups().filter_map(|group| runtime.world().group(group)) {
            let start = self.healths.len();
            self.healths.extend(healths(group));
            let healths = start..self.healths.len();
            let (group, place) = (group.id(), group.place());
            self.watched.push(Watched { group, place, healths, excused: false });
        }
    }

    fn find(&mut self, group: GroupId) -> Option<&mut Watched> {
        let at = self.watched.binary_search_by_key(&group, |watched| watched.group).ok()?;
        self.watched.get_mut(at).filter(|watched| !watched.excused)
    }

    fn excuse(&mut self, group: GroupId) {
        self.find(group).into_iter().for_each(|watched| watched.excused = true);
    }

    fn excuse_with_passengers(&mut self, runtime: &Runtime, group: GroupId) {
        let passengers = runtime.world().group(group).into_iter().flat_map(Group::passengers);
        passengers.map(Group::id).chain([group]).for_each(|group| self.excuse(group));
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "a reason that this misses fails the check")]
    pub(super) fn notice(&mut self, runtime: &Runtime, event: &Event) -> Result<(), Breach> {
        let world = runtime.world();
        // A vehicle's pose is written as it comes and goes. That moves each group led from it, and
        // their passengers.
        if let Event::Spawned { body: Body::Vehicle(id), .. }
        | Event::Despawned { body: Body::Vehicle(id), .. } = *event
        {
            for rider in world.vehicle(id).into_iter().flat_map(|vehicle| vehicle.members()) {
                self.excuse_with_passengers(runtime, rider.group().id());
            }
        }
        // Those who stay may now ride with another carrier, or with none.
        if let Event::World(WorldEvent::Transferred { from, .. }) = *event {
            self.excuse_with_passengers(runtime, from);
        }
        // Another group may have taken the wheel, and a passenger is where its carrier is.
        if let Event::World(
            WorldEvent::Reseated { vehicle, .. }
            | WorldEvent::Killed { aboard: Some(vehicle), .. }
            | WorldEvent::MemberRemoved { aboard: Some(vehicle), .. },
        ) = *event
            && let Some(driver) = world.vehicle(vehicle).and_then(|vehicle| vehicle.group())
        {
            self.excuse_with_passengers(runtime, driver.id());
        }
        let excused = match *event {
            Event::Spawned { group, .. } => group,
            // A group that was seated from afar is at its vehicle once the host lets its leader go.
            Event::Despawned { body: Body::Member(_), group, .. } => group.filter(|id| {
                world.group(*id).is_some_and(|group| group.leader().vehicle().is_some())
            }),
            Event::World(WorldEvent::Killed { group, member, by_group: Some(killers), .. })
                if self.find(group).is_some()
                    && world.group(killers).is_some_and(|killers| !killers.is_real()) =>
            {
                return Err(Breach::HurtWhileReal(member.into()));
            }
            Event::World(
                WorldEvent::Taken { group, .. }
                | WorldEvent::Released { group, .. }
                | WorldEvent::LeaderChanged { group, .. }
                | WorldEvent::Downed { group, .. }
                | WorldEvent::SetDown { group, .. }
                | WorldEvent::Transferred { to: group, .. },
            ) => Some(group),
            // Those who are left may all be aboard, and so are where their carrier is.
            Event::World(
                WorldEvent::Killed { group, .. } | WorldEvent::MemberRemoved { group, .. },
            ) => world.group(group).and_then(Group::carrier).map(|_| group),
            Event::World(WorldEvent::Reseated { group, .. }) => group,
            Event::World(WorldEvent::Changed { entity, .. }) => world.group_of(entity),
            _ => None,
        };
        excused.into_iter().for_each(|group| self.excuse_with_passengers(runtime, group));
        Ok(())
    }

    pub(super) fn check(&mut self, runtime: &Runtime) -> Result<(), Breach> {
        for watched in self.watched.drain(..).filter(|watched| !watched.excused) {
            let Some(group) = runtime.world().group(watched.group) else { continue };
            let (from, to) = (watched.place, group.place());
            if from != to {
                return Err(Breach::MovedWhileReal { group: watched.group, from, to });
            }
            let before = &self.healths[watched.healths];
            for (body, health) in healths(group) {
                if before.iter().any(|(known, was)| *known == body && health < *was) {
                    return Err(Breach::HurtWhileReal(body));
                }
            }
        }
        Ok(())
    }
}
