//! Conversions between a map's metres and a host's own axes, units and origin.

use glam::DVec3;

use crate::Point;

crate::choice! {
    /// Which way a host's axes point, and how it measures yaw. In each, +X is east, and yaw is in
    /// degrees, turning as seen from above.
    pub enum Convention {
        /// Arma: +Y is north and +Z up, in metres. Yaw runs clockwise from +Y.
        #[default]
        ZUp = "z-up",
        /// Bevy and Godot: +Y is up and −Z north, in metres. Yaw runs anticlockwise from −Z.
        YUpRightHanded = "y-up-right-handed",
        /// Unity: +Y is up and +Z north, in metres. Yaw runs clockwise from +Z.
        YUpLeftHanded = "y-up-left-handed",
        /// Unreal: −Y is north and +Z up, in centimetres. Yaw runs clockwise from +X.
        ZUpLeftHandedCentimetres = "z-up-left-handed-centimetres",
        /// X-Ray: +Y is up and +Z north, in metres. Yaw runs anticlockwise from +Z.
        YUpLeftHandedAnticlockwise = "y-up-left-handed-anticlockwise",
    }
}

/// Why [`Axes`] could not be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AxesError {
    /// A coordinate of the origin is NaN or infinite.
    #[error("the origin must be finite")]
    Origin,
    /// The scale is out of range.
    #[error("there must be from 0.000001 to 1,000,000 units in a metre")]
    Scale,
}

/// How a host's coordinates lie on one map.
///
/// An *elevation* is in metres above the map's height zero. A [`Pose`](crate::Pose)'s height is above
/// the ground instead, so add the terrain's surface to it first.
///
/// ```
/// use alife_core::glam::DVec3;
/// use alife_core::{Axes, Convention, Point};
///
/// // An 8 km map with its middle at the origin of a Bevy world.
/// let axes = Axes::new(Convention::YUpRightHanded).with_origin([-4000.0, 0.0, 4000.0])?;
/// let player = DVec3::new(100.0, 2.0, -300.0);
/// assert_eq!(axes.to_map(player.into()), (Point::new(4100.0, 4300.0), 2.0));
/// assert_eq!(axes.yaw(90.0), -90.0);
/// # Ok::<(), alife_core::AxesError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Axes {
    convention: Convention,
    origin: [f64; 3],
    units_per_metre: f64,
}

impl Default for Axes {
    fn default() -> Self {
        Self::new(Convention::default())
    }
}

impl Axes {
    /// A convention with its usual unit, and the map's south-west corner at the host's origin.
    pub const fn new(convention: Convention) -> Self {
        let centimetres = matches!(convention, Convention::ZUpLeftHandedCentimetres);
        Self {
            convention,
            origin: [0.0; 3],
            units_per_metre: if centimetres { 100.0 } else { 1.0 },
        }
    }

    /// Says where the map's south-west corner is, at height zero, in the host's coordinates.
    ///
    /// # Errors
    /// If a coordinate is NaN or infinite.
    pub fn with_origin(self, origin: [f64; 3]) -> Result<Self, AxesError> {
        let finite = DVec3::from(origin).is_finite();
        finite.then_some(Self { origin, ..self }).ok_or(AxesError::Origin)
    }

    /// Says how many of the host's units make a metre. The origin's numbers stay as they are.
    ///
    /// # Errors
    /// If it is not from 0.000001 to 1,000,000.
    pub fn with_units_per_metre(self, units_per_metre: f64) -> Result<Self, AxesError> {
        let in_range = (1e-6..=1e6).contains(&units_per_metre);
        in_range.then_some(Self { units_per_metre, ..self }).ok_or(AxesError::Scale)
    }

    /// Which way the axes point.
    pub const fn convention(&self) -> Convention {
        self.convention
    }

    /// Where the map's south-west corner is, in the host's coordinates.
    pub const fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// A length of the host's, in metres.
    pub fn metres(&self, units: f64) -> f64 {
        units / self.units_per_metre
    }

    /// So many metres, in the host's units.
    pub fn units(&self, metres: f64) -> f64 {
        metres * self.units_per_metre
    }

    /// The point and the elevation of a host's position.
    pub fn to_map(&self, position: [f64; 3]) -> (Point, f64) {
        self.offset_to_map((DVec3::from(position) - DVec3::from(self.origin)).into())
    }

    /// The host's position for a point and an elevation.
    pub fn to_host(&self, point: Point, elevation: f64) -> [f64; 3] {
        let offset = DVec3::from(self.offset_to_host(point, elevation));
        (offset + DVec3::from(self.origin)).into()
    }

    /// The flat and the upward part of a host's offset or velocity, in metres.
    pub fn offset_to_map(&self, offset: [f64; 3]) -> (Point, f64) {
        let DVec3 { x, y, z } = DVec3::from(offset) / self.units_per_metre;
        // Subtracting, unlike negating, never makes −0, which would change a state hash.
        let (north, up) = match self.convention {
            Convention::ZUp => (y, z),
            Convention::YUpRightHanded => (0.0 - z, y),
            Convention::YUpLeftHanded | Convention::YUpLeftHandedAnticlockwise => (z, y),
            Convention::ZUpLeftHandedCentimetres => (0.0 - y, z),
        };
        (Point::new(x, north), up)
    }

    /// The host's offset or velocity for a flat and an upward part in metres.
    pub fn offset_to_host(&self, flat: Point, up: f64) -> [f64; 3] {
        let offset = match self.convention {
            Convention::ZUp => [flat.x, flat.y, up],
            Convention::YUpRightHanded => [flat.x, up, 0.0 - flat.y],
            Convention::YUpLeftHanded | Convention::YUpLeftHandedAnticlockwise => {
                [flat.x, up, flat.y]
            }
            Convention::ZUpLeftHandedCentimetres => [flat.x, 0.0 - flat.y, up],
        };
        (DVec3::from(offset) * self.units_per_metre).into()
    }

    /// The heading, in degrees clockwise from north and from 0 up to 360, for a host's yaw.
    pub fn heading(&self, yaw: f64) -> f64 {
        wrap_degrees(match self.convention {
            Convention::ZUp | Convention::YUpLeftHanded => yaw,
            Convention::YUpRightHanded | Convention::YUpLeftHandedAnticlockwise => -yaw,
            Convention::ZUpLeftHandedCentimetres => yaw + 90.0,
        })
    }

    /// The host's yaw, over −180 and up to 180 degrees, for a heading.
    pub fn yaw(&self, heading: f64) -> f64 {
        let yaw = wrap_degrees(match self.convention {
            Convention::ZUp | Convention::YUpLeftHanded => heading,
            Convention::YUpRightHanded | Convention::YUpLeftHandedAnticlockwise => -heading,
            Convention::ZUpLeftHandedCentimetres => heading - 90.0,
        });
        if yaw > 180.0 { yaw - 360.0 } else { yaw }
    }
}

fn wrap_degrees(degrees: f64) -> f64 {
    let rest = degrees % 360.0;
    if rest > 0.0 { rest } else { (rest + 360.0) % 360.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_convention_puts_a_known_point_where_its_engines_do() {
        let expected = [
            [3.0, 5.0, 7.0],
            [3.0, 7.0, -5.0],
            [3.0, 7.0, 5.0],
            [300.0, -500.0, 700.0],
            [3.0, 7.0, 5.0],
        ];
        assert_eq!(Convention::ALL.len(), expected.len());
        for (&convention, position) in Convention::ALL.iter().zip(expected) {
            let axes = Axes::new(convention);
            assert_eq!(axes.to_host(Point::new(3.0, 5.0), 7.0), position, "{convention}");
            assert_eq!(axes.to_map(position), (Point::new(3.0, 5.0), 7.0), "{convention}");
        }
    }

    #[test]
    fn a_yaw_faces_the_way_that_the_engine_would_turn() {
        for &convention in Convention::ALL {
            let axes = Axes::new(convention).with_units_per_metre(1.0).unwrap();
            for heading in [0.0, 30.0, 90.0, 180.0, 200.0, 270.0, 359.0] {
                let (sin, cos) = libm::sincos(axes.yaw(heading).to_radians());
                let forward = match convention {
                    Convention::ZUp => [sin, cos, 0.0],
                    Convention::YUpRightHanded => [-sin, 0.0, -cos],
                    Convention::YUpLeftHanded => [sin, 0.0, cos],
                    Convention::ZUpLeftHandedCentimetres => [cos, sin, 0.0],
                    Convention::YUpLeftHandedAnticlockwise => [-sin, 0.0, cos],
                };
                let (faced, _) = axes.offset_to_map(forward);
                assert!(faced.distance(Point::from_heading(heading)) < 1e-12, "{convention}");
                assert_eq!(axes.heading(axes.yaw(heading) - 720.0), heading, "{convention}");
            }
        }
    }

    #[test]
    fn the_origin_moves_positions_but_not_velocities() {
        let axes = Axes::new(Convention::ZUpLeftHandedCentimetres);
        let axes = axes.with_origin([-1000.0, 1000.0, 50.0]).unwrap();
        assert_eq!(axes.to_map([0.0, 0.0, 250.0]), (Point::new(10.0, 10.0), 2.0));
        assert_eq!(axes.to_host(Point::new(10.0, 10.0), 2.0), [0.0, 0.0, 250.0]);
        assert_eq!(axes.offset_to_map([100.0, -200.0, 0.0]), (Point::new(1.0, 2.0), 0.0));
    }

    #[test]
    fn no_convention_makes_a_negative_zero() {
        for &convention in Convention::ALL {
            let axes = Axes::new(convention);
            assert_eq!(axes.to_map([0.0; 3]).0.y.to_bits(), 0);
            assert_eq!(axes.heading(axes.yaw(0.0)).to_bits(), 0);
        }
    }

    #[test]
    fn a_senseless_origin_or_scale_is_refused() {
        assert_eq!(Axes::default().with_origin([0.0, f64::NAN, 0.0]), Err(AxesError::Origin));
        for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
            assert_eq!(Axes::default().with_units_per_metre(scale), Err(AxesError::Scale));
        }
    }
}
