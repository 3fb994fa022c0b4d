//! Points in metres east and north of a map's south-west corner. glam does their arithmetic.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// A point on a map, or the offset between two. Written `[x, y]`.
///
/// ```
/// use alife_core::Point;
/// use alife_core::glam::{DVec2, Vec2};
///
/// let camp = Point::new(300.0, 400.0);
/// let scout = Point::from(Vec2::new(300.0, 100.0));
/// assert_eq!((scout.distance(camp), scout.heading_to(camp)), (300.0, 0.0));
/// assert_eq!(DVec2::from(camp - scout), DVec2::new(0.0, 300.0));
/// ```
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

    /// The same point as glam's vector.
    #[inline]
    pub const fn as_dvec2(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    /// The nearest vector of single precision, which is within a millimetre up to 32 km.
    #[inline]
    pub fn as_vec2(self) -> Vec2 {
        self.as_dvec2().as_vec2()
    }

    /// Whether neither coordinate is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.as_dvec2().is_finite()
    }

    /// The dot product of two offsets.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.as_dvec2().dot(other.into())
    }

    /// The cross product of two offsets. It is positive when `other` points to the left of this one.
    #[inline]
    pub fn perp_dot(self, other: Self) -> f64 {
        self.as_dvec2().perp_dot(other.into())
    }

    /// The offset turned a quarter turn to the left.
    #[must_use]
    #[inline]
    pub fn perp(self) -> Self {
        self.as_dvec2().perp().into()
    }

    /// The lesser of each coordinate. Where either is NaN, it is `other`'s.
    #[must_use]
    #[inline]
    pub fn min(self, other: Self) -> Self {
        self.as_dvec2().min(other.into()).into()
    }

    /// The greater of each coordinate. Where either is NaN, it is `other`'s.
    #[must_use]
    #[inline]
    pub fn max(self, other: Self) -> Self {
        self.as_dvec2().max(other.into()).into()
    }

    /// The length of an offset.
    #[inline]
    pub fn length(self) -> f64 {
        self.as_dvec2().length()
    }

    /// The square of the flat distance, which is cheaper to compare.
    #[inline]
    pub fn distance_squared(self, other: Self) -> f64 {
        self.as_dvec2().distance_squared(other.into())
    }

    /// The flat distance in metres.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        self.as_dvec2().distance(other.into())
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
        // glam's own `lerp` rounds both ends, so a point that stands still would drift.
        self + (other - self) * share
    }

    /// The heading that faces `other`, in degrees clockwise from north, from 0 up to 360.
    pub fn heading_to(self, other: Self) -> f64 {
        let offset = other - self;
        (libm::atan2(offset.x, offset.y).to_degrees() + 360.0) % 360.0
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        (self.as_dvec2() + other.as_dvec2()).into()
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        (self.as_dvec2() - other.as_dvec2()).into()
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        (self.as_dvec2() * factor).into()
    }
}

impl Div<f64> for Point {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        (self.as_dvec2() / divisor).into()
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        (-self.as_dvec2()).into()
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

impl From<DVec2> for Point {
    #[inline]
    fn from(vector: DVec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Vec2> for Point {
    #[inline]
    fn from(vector: Vec2) -> Self {
        vector.as_dvec2().into()
    }
}

impl From<Point> for DVec2 {
    #[inline]
    fn from(point: Point) -> Self {
        point.as_dvec2()
    }
}

impl fmt::Display for Point {
    /// As `x,y`, in whole metres unless the format gives a precision.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(0);
        write!(f, "{:.decimals$},{:.decimals$}", self.x, self.y)
    }
}
