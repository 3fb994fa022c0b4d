//! Where things are: on which map, where on it, and how high.

use core::fmt;

use glam::{DVec2, DVec3, Vec2};
use serde::{Deserialize, Serialize};

use crate::Point;

/// One of a world's maps, numbered from 1 in the order that they were added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MapId(core::num::NonZeroU16);

impl MapId {
    /// The map that a bare point is on.
    pub const FIRST: Self = Self(core::num::NonZeroU16::MIN);

    /// The map with this number, unless it is 0.
    pub fn new(number: u16) -> Option<Self> {
        core::num::NonZeroU16::new(number).map(Self)
    }

    /// The map at this position in a list of maps.
    pub fn from_index(index: usize) -> Option<Self> {
        Self::new(u16::try_from(index).ok()?.checked_add(1)?)
    }

    /// The map's number.
    pub const fn get(self) -> u16 {
        self.0.get()
    }

    /// The map's position in a list of maps.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Default for MapId {
    fn default() -> Self {
        Self::FIRST
    }
}

impl fmt::Display for MapId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A point and the map that it is on.
///
/// ```
/// use alife_core::{MapId, Place};
///
/// let yard = Place::from([30.0, 40.0]);
/// assert_eq!(yard.map, MapId::FIRST);
/// assert_eq!(yard.distance([0.0, 0.0].into()), 50.0);
///
/// let cellar = Place::new(MapId::new(2).unwrap(), [30.0, 40.0]);
/// assert_eq!(yard.distance(cellar), f64::INFINITY);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Place {
    /// Which map.
    pub map: MapId,
    /// Where on it.
    pub point: Point,
}

impl Place {
    /// A point on a map.
    pub fn new(map: MapId, point: impl Into<Point>) -> Self {
        Self { map, point: point.into() }
    }

    /// The flat distance in metres, which is infinite between two maps.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        if self.map == other.map { self.point.distance(other.point) } else { f64::INFINITY }
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self::new(MapId::FIRST, point)
    }
}

impl From<[f64; 2]> for Place {
    fn from(point: [f64; 2]) -> Self {
        Self::new(MapId::FIRST, point)
    }
}

impl From<DVec2> for Place {
    fn from(point: DVec2) -> Self {
        Self::new(MapId::FIRST, point)
    }
}

impl From<Vec2> for Place {
    fn from(point: Vec2) -> Self {
        Self::new(MapId::FIRST, point)
    }
}

impl From<Place> for DVec2 {
    /// The point, without its map.
    fn from(place: Place) -> Self {
        place.point.into()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point.fmt(f)?;
        if self.map == MapId::FIRST { Ok(()) } else { write!(f, " on map {}", self.map) }
    }
}

/// A place with a height and a heading. Like [`Point`] and [`Place`], it will gain no fields.
///
/// ```
/// use alife_core::Pose;
/// use alife_core::glam::DVec3;
///
/// let helicopter = Pose::new([30.0, 40.0], 120.0, 90.0);
/// assert_eq!(DVec3::from(helicopter), DVec3::new(30.0, 40.0, 120.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Pose {
    /// Where.
    pub place: Place,
    /// Metres above the ground, or above the surface of water.
    pub height: f64,
    /// Degrees clockwise from north.
    pub heading: f64,
}

impl Pose {
    /// A pose from its parts.
    pub fn new(place: impl Into<Place>, height: f64, heading: f64) -> Self {
        Self { place: place.into(), height, heading }
    }

    /// Whether no part is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.place.point.is_finite() && self.height.is_finite() && self.heading.is_finite()
    }
}

impl<T: Into<Place>> From<T> for Pose {
    /// On the ground, facing north.
    fn from(place: T) -> Self {
        Self::new(place, 0.0, 0.0)
    }
}

impl From<DVec3> for Pose {
    /// Metres east, north and above the ground, on the first map and facing north. A position in an
    /// engine's own axes goes through [`Axes`](crate::Axes) instead.
    fn from(position: DVec3) -> Self {
        Self::new(position.truncate(), position.z, 0.0)
    }
}

impl From<Pose> for DVec3 {
    /// Metres east, north and above the ground, without the map and the heading.
    fn from(pose: Pose) -> Self {
        DVec2::from(pose.place).extend(pose.height)
    }
}
