//! Transforms as poses, and poses as transforms.

use alife_runtime::{Coordinates, Error, MapId, Point, Pose};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{DQuat, DVec3};
use bevy_transform::components::Transform;

use crate::OnMap;

const EAST: Point = Point::new(1.0, 0.0);
const NORTH: Point = Point::new(0.0, 1.0);

fn direction(coordinates: &Coordinates, flat: Point) -> DVec3 {
    DVec3::from(coordinates.axes().offset_to_host(flat, 0.0)).normalize()
}

pub(crate) fn to_host(coordinates: &Coordinates, pose: Pose) -> Result<Transform, Error> {
    // A turn about this axis takes north to east, whichever hand the axes have.
    let clockwise = direction(coordinates, NORTH).cross(direction(coordinates, EAST));
    let rotation = DQuat::from_axis_angle(clockwise, pose.heading.to_radians()).as_quat();
    let translation = DVec3::from(coordinates.to_host(pose)?).as_vec3();
    Ok(Transform::from_translation(translation).with_rotation(rotation))
}

pub(crate) fn to_map(coordinates: &Coordinates, map: MapId, at: Transform) -> Result<Pose, Error> {
    let forward = at.rotation.as_dquat() * direction(coordinates, NORTH);
    let (faced, _) = coordinates.axes().offset_to_map(forward.to_array());
    let pose = coordinates.to_map(map, at.translation.as_dvec3().to_array())?;
    Ok(Pose { heading: Point::default().heading_to(faced), ..pose })
}

/// Where an entity is in world space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Placement {
    pub(crate) map: MapId,
    pub(crate) transform: Transform,
}

/// Finds placements without `GlobalTransform`, which may be a frame old, or never propagated.
#[derive(SystemParam)]
pub(crate) struct Placements<'w, 's> {
    transforms: Query<'w, 's, &'static Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
    maps: Query<'w, 's, &'static OnMap>,
}

impl Placements<'_, '_> {
    pub(crate) fn of(&self, entity: Entity) -> Option<Placement> {
        let ancestors = self.parents.iter_ancestors(entity);
        let above = ancestors.filter_map(|ancestor| self.transforms.get(ancestor).ok());
        let own = *self.transforms.get(entity).ok()?;
        Some(Placement {
            map: self.maps.get(entity).copied().unwrap_or_default().0,
            transform: above.fold(own, |below, above| above.mul_transform(below)),
        })
    }
}
