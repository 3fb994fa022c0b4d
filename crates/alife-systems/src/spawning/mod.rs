//! Groups and spawn sets: showing the world to the spawner, and acting on what it says.

mod airspace;
mod claims;
mod notices;
mod occupancy;
mod points;
mod request;
mod sets;
mod spots;
mod terms;
mod view;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use alife_core::{GroupId, Place, Pose};
use alife_navigation::Navigation;
use alife_spawn::{Guards, Policy};
use alife_world::{Entity, Event as WorldEvent, World};
pub use claims::{Claim, HOST_CLAIMS};
use occupancy::RealPosts;
pub use points::{SpawnPoint, follow_points};
pub use request::Request;
use serde::{Deserialize, Serialize};
pub(crate) use sets::Few;
use sets::Set;
pub use sets::{Body, anchor_of, set_of, set_of_group};
pub use terms::{SpawnTerms, TermsBook};
pub use view::{SpawnVeto, SpawnView};

use crate::settings::HostSettings;
use crate::{Parts, cannot_fail, placement};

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
    real_posts: RealPosts,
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
    pub fn view<'a>(&'a self, world: &'a World, navigation: &'a Navigation) -> SpawnView<'a> {
        SpawnView { world, navigation, spawning: self, veto: None, own_posts: Default::default() }
    }

    /// Takes up the resume tier of a save, in the world that was saved with it.
    pub fn resume(&mut self, world: &World, saved: SpawningResume) {
        self.live = saved;
        self.real_posts = RealPosts::default();
        self.live.real.iter().for_each(|group| self.real_posts.update_group(world, *group));
    }

    /// Takes note that a real body's pose has been written to the world.
    pub(crate) fn note_move(&mut self, body: Body, pose: Pose) {
        self.real_posts.note_pose(body, pose);
    }

    /// Takes note of whether the host says that a body is alert, and holds it active.
    pub(crate) fn note_state(&mut self, body: Body, alert: Option<bool>, active: Option<bool>) {
        for (bodies, is_on) in [(&mut self.live.alert, alert), (&mut self.live.active, active)] {
            if is_on == Some(true) {
                bodies.insert(body);
            } else if is_on == Some(false) {
                bodies.remove(&body);
            }
        }
    }

    /// The guards that an entity's spawns must pass.
    pub fn guards<'a>(&self, parts: &'a Parts, entity: Entity) -> Option<&'a Guards> {
        let (spawn_view, set) =
            (self.view(&parts.world, &parts.navigation), set_of(&parts.world, entity));
        Some(parts.spawner.guards(alife_spawn::World::set(&spawn_view, set.ok()?)?.terms.source))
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

    /// Adds a request that does not come from the spawner.
    pub(crate) fn ask(&mut self, request: Request) {
        self.live.requests.push_back(request);
    }

    fn ask_once(&mut self, request: Request) {
        if !self.live.requests.contains(&request) {
            self.live.requests.push_back(request);
        }
    }

    /// Takes note of something that happened in the world.
    #[expect(clippy::wildcard_enum_match_arm, reason = "most events change no set")]
    pub fn on_event(&mut self, Parts { world, spawner, .. }: &mut Parts, event: &WorldEvent) {
        self.real_posts.on_event(world, event);
        let mut touch =
            |entities: &[Option<Entity>]| self.touched.extend(entities.iter().flatten());
        match *event {
            WorldEvent::GroupAdded { group, .. } => {
                let is_wanted = |group: alife_world::Group<'_>| {
                    group.is_real() || self.terms.of_group(group).policy == Policy::AlwaysReal
                };
                if world.group(group).is_some_and(is_wanted) {
                    touch(&[Some(group.into())]);
                }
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
            // A set takes the id of one of its groups or vehicles, so any of those may have named a set
            // that has now changed.
            for name in Set::around(&parts.world, entity).names().chain(sets::own_name(entity)) {
                if parts.spawner.stage(name) != alife_spawn::Stage::Virtual
                    || self.terms.has_always_real()
                {
                    parts.spawner.changed(name);
                }
            }
        }
        parts.spawner.reconcile(&self.view(&parts.world, &parts.navigation));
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
            cannot_fail(world.set_vehicle_real(vehicle, owned));
        }
        for group in set.groups {
            cannot_fail(world.set_real(group, owned));
            if owned {
                self.live.real.insert(group);
            } else {
                self.live.real.remove(&group);
            }
        }
        events.totals.peak_real_groups =
            events.totals.peak_real_groups.max(self.live.real.len() as u64);
        set.vehicles.into_iter().for_each(|vehicle| placement::check_released(parts, vehicle));
    }

    /// Forgets the departing bodies that the spawner has given up on.
    pub fn forget_departed(&mut self, spawner: &alife_spawn::Spawner) {
        if spawner.open_tickets() == 0 {
            self.live.departing.retain(|body, _| spawner.incarnation((*body).into()).is_some());
        }
    }
}
