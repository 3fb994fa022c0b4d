//! Acting on what the spawner says has happened.

use alife_core::{Place, Pose};
use alife_spawn::{Notice, SetId};
use alife_world::{Group, NewGroup, Sink, Source, World};

use super::sets::{Body, Set, anchor_of};
use super::{Request, Spawning, points};
use crate::event::Event;
use crate::{Parts, cannot_fail};

/// How far from its point a new group looks for ground, in metres.
const POINT_REACH: f64 = 100.0;

impl Spawning {
    /// Acts on one of the spawner's notices.
    pub fn on_spawner_notice(&mut self, parts: &mut Parts, notice: &Notice) {
        match *notice {
            Notice::Taken { set, .. } | Notice::Released { set, .. } => {
                anchor_of(set).into_iter().for_each(|entity| self.follow_ownership(parts, entity));
            }
            Notice::Spawned { body, pose, nearest_observer, first, incarnation, .. } => {
                let Some(body) = Body::of(body).filter(|body| parts.world.contains(*body)) else {
                    return;
                };
                self.on_spawned(&mut parts.world, body, pose);
                let (group, at) = (parts.world.group_of(body), pose.place);
                let event =
                    Event::Spawned { body, group, at, nearest_observer, first, incarnation };
                parts.events.push(parts.world.now(), event);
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
            Notice::Evicted { .. } | _ => {}
        }
    }

    /// Gives a body that has appeared its post, and a leader the route that its group is on.
    fn on_spawned(&mut self, world: &mut World, body: Body, pose: Pose) {
        // The world passed the pose when the spot was chosen, or when the host moved it.
        cannot_fail(body.write_pose(world, pose));
        self.real_posts.update(world, body);
        let leads_the_way =
            |group: &Group<'_>| body == group.leader().id().into() && !group.waypoints().is_empty();
        if let Some(led) = world.group_of(body).and_then(|id| world.group(id)).filter(leads_the_way)
        {
            self.ask_once(Request::Follow { group: led.id() });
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
        let place = mode
            .and_then(|mode| navigation.nearest_standing(mode, place, POINT_REACH))
            .unwrap_or(place);
        if let Ok(group) = world
            .edit()
            .add_group(NewGroup::new(template, faction, place).source(Source::SpawnPoint))
        {
            self.terms.adopt(group.into(), terms);
            spawner.changed(SetId(group.get()));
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
        // A group with an essential member is refused, and stays.
        _ = world.edit().remove_group(group, Sink::Retired);
    }
    for vehicle in set.vehicles {
        // A vehicle may have gone with its group already.
        _ = world.edit().remove_vehicle(vehicle);
    }
}
