//! Where things are, in metres east and north of a map's south-west corner.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A point on a map, or the offset between two. Written `[x, y]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    /// Metres east.
    pub x: f64,
    /// Metres north.
    pub y: f64,
}

impl Point {
    /// A point `x` metres east and `y` metres north.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The offset of one metre along a heading, in degrees clockwise from north.
    pub fn from_heading(degrees: f64) -> Self {
        let (east, north) = libm::sincos(degrees.to_radians());
        Self::new(east, north)
    }

    /// Whether neither coordinate is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The dot product of two offsets.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The length of an offset.
    #[inline]
    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The square of the flat distance, which is cheaper to compare.
    #[inline]
    pub fn distance_squared(self, other: Self) -> f64 {
        (other - self).dot(other - self)
    }

    /// The flat distance in metres.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The flat distance to the nearest point of the segment from `start` to `end`.
    pub fn distance_to_segment(self, start: Self, end: Self) -> f64 {
        let span = start.distance_squared(end);
        let along = if span > 0.0 { (self - start).dot(end - start) / span } else { 0.0 };
        self.distance(start.lerp(end, along.clamp(0.0, 1.0)))
    }

    /// The point that share of the way to `other`.
    #[must_use]
    #[inline]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The heading that faces `other`, in degrees clockwise from north, from 0 up to 360.
    pub fn heading_to(self, other: Self) -> f64 {
        (libm::atan2(other.x - self.x, other.y - self.y).to_degrees() + 360.0) % 360.0
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl fmt::Display for Point {
    /// As `x,y`, in whole metres unless the format gives a precision.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(0);
        write!(f, "{:.decimals$},{:.decimals$}", self.x, self.y)
    }
}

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

impl fmt::Display for MapId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A point and the map that it is on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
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

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point.fmt(f)?;
        if self.map == MapId::FIRST { Ok(()) } else { write!(f, " on map {}", self.map) }
    }
}

/// A place with a height and a heading. Like [`Point`] and [`Place`], it will gain no fields.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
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
