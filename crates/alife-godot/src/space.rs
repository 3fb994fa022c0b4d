//! Godot's vectors and transforms as places on the maps, which lie side by side in its one space.

use alife_runtime::{Axes, Coordinates, MapId, Pose, Runtime};
use godot::prelude::*;

use crate::Result;

/// The metres between one map and the next, until a game moves them.
const GAP: f64 = 100.0;

/// What a position is in a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Positions {
    Vector2,
    Vector3,
    /// The protocol's own table, which has 64 bits for each part and names its map.
    Dictionary,
}

/// A position and a yaw in degrees, in the game's axes.
pub(crate) type HostPose = ([f64; 3], Option<f64>);

#[derive(Debug)]
pub(crate) struct Space {
    pub(crate) coordinates: Coordinates,
    pub(crate) positions: Positions,
    /// Each map, with its extent in metres.
    maps: Vec<(MapId, [f64; 2])>,
}

impl Space {
    pub(crate) fn new(
        runtime: &Runtime,
        axes: Axes,
        above_ground: bool,
        positions: Positions,
    ) -> Result<Self> {
        let mut coordinates = Coordinates::new(axes, runtime.navigation());
        let (mut maps, mut origin) = (Vec::new(), axes.origin());
        for map in runtime.world().maps() {
            let id = runtime.world().map_named(&map.name)?;
            maps.push((id, map.size));
            if positions != Positions::Dictionary {
                coordinates.set_origin(id, origin)?;
                origin[0] += axes.units(map.size[0] + GAP);
            }
        }
        let coordinates = if above_ground { coordinates.above_ground() } else { coordinates };
        Ok(Self { coordinates, positions, maps })
    }

    /// The map that a position is on, or else the nearest, so that a refusal names the one that was meant.
    pub(crate) fn map_at(&self, position: [f64; 3]) -> MapId {
        if let [(only, _)] = self.maps[..] {
            return only;
        }
        let distance = |(map, [width, height]): &(MapId, [f64; 2])| {
            let Ok(pose) = self.coordinates.to_map(*map, position) else { return f64::INFINITY };
            let (east, north) = (pose.place.point.x, pose.place.point.y);
            (east - east.clamp(0.0, *width)).abs() + (north - north.clamp(0.0, *height)).abs()
        };
        let nearest =
            self.maps.iter().map(|it| (distance(it), it.0)).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(MapId::FIRST, |(_, map)| map)
    }

    pub(crate) fn pose(&self, given: &Variant) -> Result<Pose> {
        let (position, yaw) = host_pose(given).ok_or("a position is a vector or a transform")?;
        let pose = self.coordinates.to_map(self.map_at(position), position)?;
        Ok(Pose { heading: yaw.map_or(0.0, |yaw| self.coordinates.axes().heading(yaw)), ..pose })
    }

    pub(crate) fn vector_at(&self, pose: impl Into<Pose>) -> Variant {
        self.coordinates.to_host(pose).map_or(Variant::nil(), |at| self.variant((at, None)))
    }

    pub(crate) fn transform_at(&self, pose: Pose) -> Variant {
        let yaw = Some(self.coordinates.axes().yaw(pose.heading));
        self.coordinates.to_host(pose).map_or(Variant::nil(), |at| self.variant((at, yaw)))
    }

    /// A vector, or with a yaw a transform.
    pub(crate) fn variant(&self, (position, yaw): HostPose) -> Variant {
        let ([x, y, z], yaw) =
            (position.map(|part| part as f32), yaw.map(|it| it.to_radians() as f32));
        match (self.positions == Positions::Vector2, yaw) {
            (true, None) => Vector2::new(x, y).to_variant(),
            (true, Some(yaw)) => {
                Transform2D::from_angle_origin(yaw, Vector2::new(x, y)).to_variant()
            }
            (false, None) => Vector3::new(x, y, z).to_variant(),
            (false, Some(yaw)) => {
                let basis = Basis::from_axis_angle(Vector3::UP, yaw);
                Transform3D::new(basis, Vector3::new(x, y, z)).to_variant()
            }
        }
    }
}

/// The parts of a vector or a transform.
pub(crate) fn host_pose(given: &Variant) -> Option<HostPose> {
    let flat = |at: Vector2| [at.x, at.y, 0.0].map(f64::from);
    let solid = |at: Vector3| at.to_array().map(f64::from);
    Some(match given.get_type() {
        VariantType::VECTOR2 => (flat(given.to()), None),
        VariantType::VECTOR3 => (solid(given.to()), None),
        VariantType::TRANSFORM2D => {
            let transform: Transform2D = given.to();
            (flat(transform.origin), Some(f64::from(transform.rotation()).to_degrees()))
        }
        VariantType::TRANSFORM3D => {
            let transform: Transform3D = given.to();
            let back = transform.basis.col_c();
            (
                solid(transform.origin),
                Some(f64::from(Vector2::new(back.z, back.x).angle()).to_degrees()),
            )
        }
        _ => return None,
    })
}
