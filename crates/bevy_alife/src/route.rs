//! The way ahead of each real group, in the game's coordinates.

use std::collections::BTreeMap;
use std::sync::Arc;

use alife_runtime::world::{self, Group, Travel};
use alife_runtime::{Coordinates, GroupId, MapId};
use bevy_ecs::prelude::*;
use bevy_math::{DVec3, Vec3};

/// The end of one leg of a [`Route`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where, on the ground.
    pub position: Vec3,
    /// On which map.
    pub map: MapId,
    /// How it is reached from the one before: on foot or wheels, by boat, or through a gate.
    pub travel: Travel,
}

/// What is left of the way to the goal of a body's group. Walking it is up to the game.
///
/// Waypoints drop off as the group's leader comes by them, and orders complete as they would off
/// screen.
#[derive(Component, Debug, Clone, Default)]
pub struct Route {
    /// Shared by the whole group.
    waypoints: Option<Arc<[Waypoint]>>,
    speed: f32,
}

impl Route {
    /// Where to head for now. With nothing, stay put.
    pub fn next(&self) -> Option<Vec3> {
        self.waypoints().first().map(|waypoint| waypoint.position)
    }

    /// Every waypoint ahead, the next first.
    pub fn waypoints(&self) -> &[Waypoint] {
        self.waypoints.as_deref().unwrap_or_default()
    }

    /// The group's speed on the best ground, in the game's units a second.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether both are the same copy, which is quicker to tell than whether they are equal.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let start = |route: &Self| route.waypoints.as_ref().map(|list| list.as_ptr());
        self.speed == other.speed && start(self) == start(other)
    }
}

/// Each real group's route, with the waypoints that it was made from.
#[derive(Debug, Default)]
pub(crate) struct Routes(BTreeMap<GroupId, (Vec<world::Waypoint>, Route)>);

impl Routes {
    /// Brings a group's route up to date.
    pub(crate) fn refresh(&mut self, coordinates: &Coordinates, group: Group<'_>) {
        let (source, route) = self.0.entry(group.id()).or_default();
        route.speed = coordinates.axes().units(group.speed()) as f32;
        if source.as_slice() == group.waypoints() {
            return;
        }
        group.waypoints().clone_into(source);
        let in_game = source.iter().filter_map(|waypoint| {
            let position = DVec3::from(coordinates.to_host(waypoint.place).ok()?).as_vec3();
            Some(Waypoint { position, map: waypoint.place.map, travel: waypoint.travel })
        });
        route.waypoints = Some(in_game.collect());
    }

    pub(crate) fn of(&self, group: Option<GroupId>) -> Route {
        let known = group.and_then(|group| self.0.get(&group));
        known.map(|(_, route)| route.clone()).unwrap_or_default()
    }

    pub(crate) fn retain(&mut self, is_real: impl Fn(GroupId) -> bool) {
        self.0.retain(|&group, _| is_real(group));
    }
}
