//! Shapes on a map, and the rectangles around them.

use serde::{Deserialize, Serialize};

use crate::Point;

/// A rectangle with its sides east and north.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Bounds {
    /// Its south-west corner.
    pub low: Point,
    /// Its north-east corner.
    pub high: Point,
}

impl Bounds {
    /// The rectangle with these opposite corners.
    #[inline]
    pub fn around(a: Point, b: Point) -> Self {
        let low = Point::new(a.x.min(b.x), a.y.min(b.y));
        Self { low, high: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// Whether a point is in it or on its edge.
    #[inline]
    pub fn contains(self, at: Point) -> bool {
        (self.low.x..=self.high.x).contains(&at.x) && (self.low.y..=self.high.y).contains(&at.y)
    }

    /// Whether any part of a straight leg is in it.
    #[inline]
    pub fn meets_leg(self, from: Point, to: Point) -> bool {
        let side = |corner: Point| (to - from).perp_dot(corner - from);
        let sides = self.corners().map(side);
        self.meets(Self::around(from, to))
            && sides.iter().any(|side| *side >= 0.0)
            && sides.iter().any(|side| *side <= 0.0)
    }

    /// Whether the two share any point.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }

    /// The same with each side moved so many metres outward.
    #[inline]
    #[must_use]
    pub fn grown(self, metres: f64) -> Self {
        let margin = Point::new(metres, metres);
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// Its middle.
    #[inline]
    pub fn centre(self) -> Point {
        self.low.lerp(self.high, 0.5)
    }

    /// Its point that is nearest to another.
    #[inline]
    pub fn nearest(self, at: Point) -> Point {
        at.max(self.low).min(self.high)
    }

    /// Its corners, anticlockwise from the south-west one.
    #[inline]
    pub fn corners(self) -> [Point; 4] {
        let Self { low, high } = self;
        [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn distance_to_leg(self, from: Point, to: Point) -> f64 {
        if self.meets_leg(from, to) {
            return 0.0;
        }
        let ends = [from, to].map(|end| end.distance(self.nearest(end)));
        let corners = self.corners().map(|corner| corner.distance_to_segment(from, to));
        ends.into_iter().chain(corners).fold(f64::INFINITY, f64::min)
    }
}

impl Point {
    /// The point of a straight segment that is nearest to this one.
    #[inline]
    #[must_use]
    pub fn nearest_on_segment(self, from: Self, to: Self) -> Self {
        let share = (self - from).dot(to - from) / from.distance_squared(to);
        if share >= 1.0 {
            to
        } else if share > 0.0 {
            from.lerp(to, share)
        } else {
            from
        }
    }
}

/// A patch of a map, in metres.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A disc.
    #[non_exhaustive]
    Circle {
        /// Its middle.
        centre: Point,
        /// Its radius.
        radius: f64,
    },
    /// A strip with round ends, such as a wall or a bridge.
    #[non_exhaustive]
    Line {
        /// One end of its middle.
        from: Point,
        /// The other.
        to: Point,
        /// From edge to edge.
        width: f64,
    },
    /// A rectangle.
    Rectangle(Bounds),
}

impl Shape {
    /// A disc.
    pub fn circle(centre: impl Into<Point>, radius: f64) -> Self {
        Self::Circle { centre: centre.into(), radius }
    }

    /// A strip with round ends.
    pub fn line(from: impl Into<Point>, to: impl Into<Point>, width: f64) -> Self {
        Self::Line { from: from.into(), to: to.into(), width }
    }

    /// A rectangle from its south-west and north-east corners.
    pub fn rectangle(low: impl Into<Point>, high: impl Into<Point>) -> Self {
        Self::Rectangle(Bounds { low: low.into(), high: high.into() })
    }

    /// The rectangle around it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let (from, to, radius) = self.spine();
        Bounds::around(from, to).grown(radius)
    }

    /// Whether a point is in it or on its edge.
    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        match (&self, self.spine()) {
            (Self::Rectangle(bounds), _) => bounds.contains(at),
            (_, (from, to, radius)) => at.distance_to_segment(from, to) <= radius,
        }
    }

    /// A shape that holds every point within so many metres of this one.
    #[must_use]
    pub fn grown(&self, metres: f64) -> Self {
        match *self {
            Self::Circle { centre, radius } => Self::circle(centre, radius + metres),
            Self::Line { from, to, width } => Self::line(from, to, width + 2.0 * metres),
            Self::Rectangle(bounds) => Self::Rectangle(bounds.grown(metres)),
        }
    }

    /// The ends of its middle line, and how far it reaches from that line. For a rectangle they are
    /// its south-west and north-east corners, and 0.
    #[inline]
    pub fn spine(&self) -> (Point, Point, f64) {
        match *self {
            Self::Circle { centre, radius } => (centre, centre, radius),
            Self::Line { from, to, width } => (from, to, width / 2.0),
            Self::Rectangle(Bounds { low, high }) => (low, high, 0.0),
        }
    }

    /// Whether it shares any point with a rectangle.
    #[inline]
    pub fn meets(&self, other: Bounds) -> bool {
        if let Self::Circle { centre, radius } = *self {
            return other.nearest(centre).distance_squared(centre) <= radius * radius;
        }
        let (from, to, radius) = self.spine();
        self.bounds().meets(other)
            && (matches!(&self, Self::Rectangle(_)) || other.distance_to_leg(from, to) <= radius)
    }

    /// Whether any part of a straight leg is in it.
    #[inline]
    pub fn meets_leg(&self, start: Point, end: Point) -> bool {
        let (from, to, radius) = match *self {
            Self::Rectangle(bounds) => return bounds.meets_leg(start, end),
            Self::Circle { .. } | Self::Line { .. } => self.spine(),
        };
        let parts = |a: Point, b: Point, [c, d]: [Point; 2]| {
            (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
        };
        (parts(from, to, [start, end]) && parts(start, end, [from, to]))
            || [start, end].iter().any(|at| self.contains(*at))
            || [from, to].iter().any(|at| at.distance_to_segment(start, end) <= radius)
    }

    /// Whether the whole of `other` is surely in it.
    pub fn covers(&self, other: &Self) -> bool {
        self == other || other.bounds().corners().iter().all(|corner| self.contains(*corner))
    }
}
