//! Positions in the host's axes.

use alife_runtime::{Axes, Convention, Coordinates, MapId, Place, Point, Pose};

use crate::Error;

/// The host's coordinates. With none, x is east, y is north and z is above the ground, in metres.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct HostAxes<'a>(pub(crate) Option<&'a Coordinates>);

impl HostAxes<'_> {
    pub(crate) fn axes(self) -> Axes {
        self.0.map_or(Axes::new(Convention::ZUp), Coordinates::axes)
    }

    /// The position of the upward coordinate among x, y and z.
    pub(crate) fn upward(self) -> usize {
        let up = self.axes().offset_to_host(Point::default(), 1.0);
        up.iter().position(|part| *part != 0.0).unwrap_or(2)
    }

    pub(crate) fn to_map(self, map: MapId, [x, y, z]: [f64; 3]) -> Result<Pose, Error> {
        match self.0 {
            Some(coordinates) => Ok(coordinates.to_map(map, [x, y, z])?),
            None => Ok(Pose::new(Place::new(map, [x, y]), z.max(0.0), 0.0)),
        }
    }

    pub(crate) fn to_host(self, pose: Pose) -> Result<[f64; 3], Error> {
        match self.0 {
            Some(coordinates) => Ok(coordinates.to_host(pose)?),
            None => Ok([pose.place.point.x, pose.place.point.y, pose.height]),
        }
    }
}
