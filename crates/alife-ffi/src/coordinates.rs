//! The host's axes, units and origins.

use alife_protocol::Protocol;
use alife_runtime::navigation::Navigation;
use alife_runtime::{Axes, Convention, MapId, Place, Pose};

use crate::guard::call;
use crate::status::{Failure, Result, choose, unless_zero};
use crate::{Alife, AlifeBool, AlifeStatus, memory};

/// Which way the host's axes point. In each, +X is east.
pub type AlifeConvention = u32;
/// Arma: +Y is north and +Z up, in metres. Yaw runs clockwise from +Y.
pub const ALIFE_CONVENTION_Z_UP: AlifeConvention = 0;
/// Godot and Bevy: +Y is up and -Z north, in metres. Yaw runs anticlockwise from -Z.
pub const ALIFE_CONVENTION_Y_UP_RIGHT_HANDED: AlifeConvention = 1;
/// Unity: +Y is up and +Z north, in metres. Yaw runs clockwise from +Z.
pub const ALIFE_CONVENTION_Y_UP_LEFT_HANDED: AlifeConvention = 2;
/// Unreal: -Y is north and +Z up, in centimetres. Yaw runs clockwise from +X.
pub const ALIFE_CONVENTION_Z_UP_LEFT_HANDED_CENTIMETRES: AlifeConvention = 3;
/// X-Ray: +Y is up and +Z north, in metres. Yaw runs anticlockwise from +Z.
pub const ALIFE_CONVENTION_Y_UP_LEFT_HANDED_ANTICLOCKWISE: AlifeConvention = 4;

/// The host's coordinates, which every struct and every argument is in. It never grows.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeAxes {
    /// Which way they point.
    pub convention: AlifeConvention,
    /// Whether the upward coordinate counts from the ground. Set it if your ground is not the map's.
    pub above_ground: AlifeBool,
    /// The host's units in a metre, or 0 for the convention's.
    pub units_per_metre: f64,
    /// Where the south-west corner of a map is, at height zero.
    pub origin: [f64; 3],
}

/// A position and a facing, in the host's coordinates. It never grows.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AlifePose {
    /// Along the host's X axis.
    pub x: f64,
    /// Along its Y axis.
    pub y: f64,
    /// Along its Z axis.
    pub z: f64,
    /// In degrees, as the convention measures it.
    pub yaw: f64,
    /// The map's number, from 1. Coming in, 0 is the first; going out, 0 means no position.
    pub map: u32,
}

impl AlifeAxes {
    /// The axes of a map whose corner is so far from the origin.
    pub(crate) fn shifted(&self, offset: [f64; 3]) -> Result<Axes> {
        let conventions = [
            Convention::ZUp,
            Convention::YUpRightHanded,
            Convention::YUpLeftHanded,
            Convention::ZUpLeftHandedCentimetres,
            Convention::YUpLeftHandedAnticlockwise,
        ];
        let axes = Axes::new(choose("convention", self.convention, &conventions)?);
        let scale = unless_zero(self.units_per_metre).unwrap_or(axes.units(1.0));
        let origin = std::array::from_fn(|axis| self.origin[axis] + offset[axis]);
        let axes = axes.with_units_per_metre(scale).and_then(|axes| axes.with_origin(origin));
        axes.map_err(Failure::invalid)
    }
}

/// The runtime's coordinates, in the header's types.
#[derive(Debug)]
pub(crate) struct Coordinates {
    pub(crate) axes: Axes,
    maps: alife_runtime::Coordinates,
}

fn map_id(number: u32) -> Result<MapId> {
    let map = u16::try_from(number.max(1)).ok().and_then(MapId::new);
    map.ok_or_else(|| Failure::invalid(format!("there is no map {number}")))
}

impl Coordinates {
    pub(crate) fn new(given: &AlifeAxes, navigation: &Navigation) -> Result<Self> {
        let axes = given.shifted([0.0; 3])?;
        let maps = alife_runtime::Coordinates::new(axes, navigation);
        Ok(Self { axes, maps: if given.above_ground == 0 { maps } else { maps.above_ground() } })
    }

    /// The protocol, in these coordinates.
    pub(crate) fn protocol(&self) -> Protocol<'_> {
        Protocol::in_axes(&self.maps)
    }

    pub(crate) fn set_origin(&mut self, map: MapId, origin: [f64; 3]) -> Result {
        Ok(self.maps.set_origin(map, origin)?)
    }

    pub(crate) fn pose(&self, pose: AlifePose) -> Result<Pose> {
        let AlifePose { x, y, z, yaw, map } = pose;
        if ![x, y, z, yaw].iter().all(|number| number.is_finite()) {
            let text = format!("a pose must be finite, not {x}, {y}, {z} with a yaw of {yaw}");
            return Err(Failure::invalid(text));
        }
        Ok(Pose { heading: self.axes.heading(yaw), ..self.maps.to_map(map_id(map)?, [x, y, z])? })
    }

    pub(crate) fn place(&self, pose: AlifePose) -> Result<Place> {
        Ok(self.pose(pose)?.place)
    }

    pub(crate) fn host(&self, pose: impl Into<Pose>) -> AlifePose {
        let pose = pose.into();
        let Ok([x, y, z]) = self.maps.to_host(pose) else { return AlifePose::default() };
        AlifePose { x, y, z, yaw: self.axes.yaw(pose.heading), map: pose.place.map.get().into() }
    }
}

/// Says where the south-west corner of `origin.map` is from now on, as after an origin shift.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_set_origin(
    alife: *mut Alife,
    origin: *const AlifePose,
) -> AlifeStatus {
    call(alife, |game| {
        let AlifePose { x, y, z, map, .. } = memory::array(origin, 1, "origin")?[0];
        game.coordinates.set_origin(map_id(map)?, [x, y, z])
    })
}

/// Gives a pose in the terms of scenarios: metres east in `x`, north in `y` and above the
/// ground in `z`, and a heading clockwise from north in `yaw`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_to_map(
    alife: *mut Alife,
    pose: *const AlifePose,
    on_map: *mut AlifePose,
) -> AlifeStatus {
    call(alife, |game| {
        let Pose { place, height, heading } =
            game.coordinates.pose(memory::array(pose, 1, "pose")?[0])?;
        let (point, map) = (place.point, place.map.get().into());
        memory::give(
            on_map,
            "on_map",
            AlifePose { x: point.x, y: point.y, z: height, yaw: heading, map },
        )
    })
}

/// The reverse of `alife_to_map`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_to_host(
    alife: *mut Alife,
    on_map: *const AlifePose,
    pose: *mut AlifePose,
) -> AlifeStatus {
    call(alife, |game| {
        let AlifePose { x, y, z, yaw, map } = memory::array(on_map, 1, "on_map")?[0];
        let on_map = Pose::new(Place::new(map_id(map)?, [x, y]), z, yaw);
        game.runtime.world().check_pose(on_map)?;
        memory::give(pose, "pose", game.coordinates.host(on_map))
    })
}
