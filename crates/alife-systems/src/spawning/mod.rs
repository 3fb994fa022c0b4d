//! Groups and spawn sets: showing the world to the spawner, and acting on what it says.

mod claims;
mod occupancy;
mod points;
mod report;
mod request;
mod scene;
mod sets;
mod spots;
mod terms;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use alife_core::{GroupId, Place};
use alife_navigation::Navigation;
use alife_spawn::{Guards, Notice, Policy, SetId};
use alife_world::{Entity, Event as WorldEvent, NewGroup, Sink, Source, World};
pub use claims::{Claim, HOST_CLAIMS};
pub use points::{SpawnPoint, follow_points};
pub use report::Report;
pub use request::Request;
pub use scene::Scene;
use serde::{Deserialize, Serialize};
pub(crate) use sets::Few;
use sets::Set;
pub use sets::{Body, anchor_of, set_of, set_of_group};
pub use terms::{SpawnTerms, TermsBook};

use crate::event::Event;
use crate::settings::HostSettings;
use crate::{Parts, placement};

/// The join's own state.
#[derive(Debug, Clone, Default)]
pub struct Spawning {
    /// On what terms each set spawns.
    pub terms: TermsBook,
    /// What the host answers for itself.
    pub settings: HostSettings,
    /// The resume tier.
    pub live: SpawningResume,
    /// Whose sets have changed since the spawner was last told.
    touched: Vec<Entity>,
}

/// What the host has, and what it has yet to hear.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SpawningResume {
    real: BTreeSet<GroupId>,
    /// Bodies that the host says are fighting or stalking, and that it holds active.
    alert: BTreeSet<Body>,
    active: BTreeSet<Body>,
    /// Where each body that is on its way out of both the world and the host was.
    departing: BTreeMap<Body, (GroupId, Place)>,
    requests: VecDeque<Request>,
}

impl Spawning {
    /// The world as the spawner sees it.
    pub fn scene<'a>(&'a self, world: &'a World, navigation: &'a Navigation) -> Scene<'a> {
        Scene { world, navigation, spawning: self, behaviours: None, occupancy: Default::default() }
    }

    /// The guards that an entity's spawns must pass.
    pub fn guards<'a>(&self, parts: &'a Parts, entity: Entity) -> Option<&'a Guards> {
        let (scene, set) =
            (self.scene(&parts.world, &parts.navigation), set_of(&parts.world, entity));
        Some(parts.spawner.guards(alife_spawn::World::set(&scene, set.ok()?)?.terms.source))
    }

    /// The groups that the host owns.
    pub fn real_groups(&self) -> impl ExactSizeIterator<Item = GroupId> + '_ {
        self.live.real.iter().copied()
    }

    /// Whether the host owns a group, or did until it was lost a moment ago.
    pub fn has_taken(&self, group: GroupId) -> bool {
        self.live.real.contains(&group)
    }

    /// Whether the host says that a real group's leader is fighting or stalking.
    pub fn is_alert(&self, group: alife_world::Group<'_>) -> bool {
        self.live.alert.contains(&group.leader().id().into())
    }

    /// The next thing that the host must do.
    pub fn poll_request(&mut self) -> Option<Request> {
        self.live.requests.pop_front()
    }

    fn ask_once(&mut self, request: Request) {
        if !self.live.requests.contains(&request) {
            self.live.requests.push_back(request);
        }
    }

    /// Takes note of something that happened in the world.
    pub fn notice(&mut self, Parts { world, spawner, .. }: &mut Parts, event: &WorldEvent) {
        let mut touch =
            |entities: &[Option<Entity>]| self.touched.extend(entities.iter().flatten());
        match *event {
            WorldEvent::GroupAdded { group, .. } => {
                let always = |group| self.terms.of_group(group).policy == Policy::AlwaysReal;
                touch(&[world
                    .group(group)
                    .filter(|group| group.is_real() || always(*group))
                    .map(|_| group.into())]);
            }
            WorldEvent::GroupGone { group, .. } => {
                touch(&[Some(group.into())]);
                self.live.real.remove(&group);
                self.terms.forget(group.into());
            }
            WorldEvent::MemberAdded { group, .. } => touch(&[Some(group.into())]),
            WorldEvent::Transferred { from, to, .. } => {
                touch(&[Some(from.into()), Some(to.into())])
            }
            WorldEvent::Killed { group, member, aboard, .. } => {
                touch(&[Some(group.into()), aboard.map(Entity::from)]);
                self.forget(member.into());
            }
            WorldEvent::MemberRemoved { group, member, at, aboard, .. } => {
                touch(&[Some(group.into()), aboard.map(Entity::from)]);
                self.forget(member.into());
                if spawner.incarnation(Body::from(member).into()).is_some() {
                    self.live.departing.insert(member.into(), (group, at));
                }
            }
            WorldEvent::VehicleGone { vehicle, group, .. } => {
                touch(&[Some(vehicle.into()), group.map(Entity::from)]);
                self.forget(vehicle.into());
                self.terms.forget(vehicle.into());
            }
            WorldEvent::Reseated { vehicle, group, .. } => {
                touch(&[Some(vehicle.into()), group.map(Entity::from)]);
                let members = group
                    .and_then(|group| world.group(group))
                    .into_iter()
                    .flat_map(|group| group.members());
                members.for_each(|member| self.ask_update(spawner, member.id().into()));
            }
            WorldEvent::Changed { entity: Entity::Member(member), .. }
            | WorldEvent::Downed { member, .. } => {
                self.ask_update(spawner, member.into());
            }
            WorldEvent::Changed { entity: Entity::Vehicle(vehicle), .. } => {
                self.ask_update(spawner, vehicle.into())
            }
            WorldEvent::Changed { entity, .. } => touch(&[Some(entity)]),
            WorldEvent::Rerouted { group, .. } => self.ask_once(Request::Follow { group }),
            _ => {}
        }
    }

    fn ask_update(&mut self, spawner: &alife_spawn::Spawner, body: Body) {
        if spawner.incarnation(body.into()).is_some() {
            self.ask_once(Request::Update { body });
        }
    }

    fn forget(&mut self, body: Body) {
        self.live.alert.remove(&body);
        self.live.active.remove(&body);
    }

    /// Tells the spawner of the sets that have changed, and makes ownership follow.
    pub fn reconcile(&mut self, parts: &mut Parts) {
        if self.touched.is_empty() {
            return;
        }
        let mut touched = std::mem::take(&mut self.touched);
        touched.dedup();
        for &entity in &touched {
            // A set is named for one of its own, so each of them may have named the set that it left.
            for name in Set::around(&parts.world, entity).names().chain(sets::own_name(entity)) {
                if parts.spawner.stage(name) != alife_spawn::Stage::Virtual
                    || self.terms.has_always_real()
                {
                    parts.spawner.changed(name);
                }
            }
        }
        parts.spawner.reconcile(&self.scene(&parts.world, &parts.navigation));
        for entity in touched.drain(..) {
            self.follow_ownership(parts, entity);
        }
        self.touched = touched;
    }

    /// Makes everything in an entity's set real or virtual, as the spawner has it.
    fn follow_ownership(&mut self, parts: &mut Parts, entity: Entity) {
        let Parts { world, spawner, events, .. } = parts;
        let Ok(name) = set_of(world, entity) else { return };
        let (set, owned) = (Set::around(world, entity), spawner.is_owned(name));
        for &vehicle in &set.vehicles {
            _ = world.set_vehicle_real(vehicle, owned);
        }
        for group in set.groups {
            _ = world.set_real(group, owned);
            if owned { _ = self.live.real.insert(group) } else { _ = self.live.real.remove(&group) }
        }
        events.totals.peak_real_groups =
            events.totals.peak_real_groups.max(self.live.real.len() as u64);
        set.vehicles.into_iter().for_each(|vehicle| placement::check_released(parts, vehicle));
    }

    /// Acts on one of the spawner's notices.
    pub fn heed(&mut self, parts: &mut Parts, notice: &Notice) {
        match *notice {
            Notice::Taken { set, .. } | Notice::Released { set, .. } => {
                anchor_of(set).into_iter().for_each(|entity| self.follow_ownership(parts, entity));
            }
            Notice::Spawned { body, pose, nearest_observer, first, incarnation, .. } => {
                let Some(body) = Body::of(body).filter(|body| parts.world.contains(*body)) else {
                    return;
                };
                _ = body.write_pose(&mut parts.world, pose);
                let group = parts.world.group_of(body);
                let leads_the_way = |group: &alife_world::Group<'_>| {
                    body == group.leader().id().into() && !group.waypoints().is_empty()
                };
                if let Some(led) = group.and_then(|id| parts.world.group(id)).filter(leads_the_way)
                {
                    self.ask_once(Request::Follow { group: led.id() });
                }
                parts.events.push(
                    parts.world.now(),
                    Event::Spawned {
                        body,
                        group,
                        at: pose.place,
                        nearest_observer,
                        first,
                        incarnation,
                    },
                );
            }
            Notice::Despawned { body, .. } => {
                let Some(body) = Body::of(body) else { return };
                self.forget(body);
                let departed =
                    self.live.departing.remove(&body).map(|(group, at)| (Some(group), at));
                let living = parts.world.place_of(body).map(|at| (parts.world.group_of(body), at));
                if let Some((group, at)) = living.or(departed) {
                    parts.events.push(parts.world.now(), Event::Despawned { body, group, at });
                }
            }
            Notice::Failed { body, hindrance, .. } => {
                let event = Body::of(body).map(|body| Event::SpawnFailed { body, hindrance });
                event.into_iter().for_each(|event| parts.events.push(parts.world.now(), event));
            }
            Notice::ClaimDropped { set, key, reason, .. } => {
                let dropped = anchor_of(set).zip(u32::try_from(key).ok());
                let event =
                    dropped.map(|(entity, key)| Event::ClaimDropped { entity, key, reason });
                event.into_iter().for_each(|event| parts.events.push(parts.world.now(), event));
            }
            Notice::Retire { set, body, .. } => {
                retire(&mut parts.world, set, body.and_then(Body::of))
            }
            Notice::Create { ref template, place, terms, .. } => {
                self.create(parts, template, place, terms)
            }
            _ => {}
        }
    }

    /// Makes the group that a spawn point picked, which it names as `faction/template`.
    fn create(
        &mut self,
        Parts { world, navigation, spawner, .. }: &mut Parts,
        pick: &str,
        place: Place,
        terms: alife_spawn::Terms,
    ) {
        let Some((faction, template)) = points::split_pick(world, pick) else { return };
        let mode =
            world.template_mode(template).ok().and_then(|mode| navigation.mode_id(mode).ok());
        let place =
            mode.and_then(|mode| navigation.nearest_standing(mode, place, 100.0)).unwrap_or(place);
        if let Ok(group) = world
            .edit()
            .add_group(NewGroup::new(template, faction, place).source(Source::SpawnPoint))
        {
            self.terms.adopt(group.into(), terms);
            spawner.changed(SetId(group.get()));
        }
    }

    /// Forgets the departing bodies that the spawner has given up on.
    pub fn tidy(&mut self, spawner: &alife_spawn::Spawner) {
        if spawner.open_tickets() == 0 {
            self.live.departing.retain(|body, _| spawner.incarnation((*body).into()).is_some());
        }
    }
}

/// Removes a vehicle that settled badly, or a whole set.
fn retire(world: &mut World, set: SetId, body: Option<Body>) {
    let set = match (body, anchor_of(set)) {
        (Some(Body::Vehicle(vehicle)), _) => Set::parked(vehicle),
        (None, Some(entity)) => Set::around(world, entity),
        _ => return,
    };
    for group in set.groups {
        _ = world.edit().remove_group(group, Sink::Retired);
    }
    for vehicle in set.vehicles {
        _ = world.edit().remove_vehicle(vehicle);
    }
}
