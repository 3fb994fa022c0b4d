//! Circles and rectangles.
//!
//! Boxes are tested with the same operations as points. Rounding never reverses an order, so a
//! box's verdict holds for every point in it, to the last bit.

use glam::Vec2;

/// Within this distance of zero, no squared distance overflows.
pub(crate) const LIMIT: f32 = 1e18;

#[inline]
pub(crate) fn is_valid(point: [f32; 2]) -> bool {
    (point[0].abs() <= LIMIT) & (point[1].abs() <= LIMIT)
}

/// A value for each axis. Unlike an array's `map`, this is always inlined.
#[inline(always)]
pub(crate) fn per_axis<T>(value: impl Fn(usize) -> T) -> [T; 2] {
    [value(0), value(1)]
}

#[inline]
pub(crate) fn squared_distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    Vec2::from(a).distance_squared(b.into())
}

/// What a query looks in.
pub(crate) trait Shape: Copy {
    /// A box around every point that the shape contains.
    fn bounds(&self) -> Rect;
    fn contains(&self, point: [f32; 2]) -> bool;
    /// False only if the shape contains no point of `area`.
    fn touches(&self, area: Rect) -> bool;
    /// True only if the shape contains every point of `area`.
    fn covers(&self, area: Rect) -> bool;
    /// The shape as a value, for a kernel that has its own test for each.
    #[cfg(target_arch = "x86_64")]
    fn outline(&self) -> Outline;
}

#[cfg(target_arch = "x86_64")]
pub(crate) enum Outline {
    Circle(Circle),
    Rect(Rect),
}

/// A box with its edges.
#[derive(Clone, Copy)]
pub(crate) struct Rect {
    pub(crate) min: [f32; 2],
    pub(crate) max: [f32; 2],
}

impl Rect {
    #[inline]
    pub(crate) fn at(point: [f32; 2]) -> Self {
        Self { min: point, max: point }
    }

    /// A box around all that passes the test of being within `radius` of a point in this one.
    #[inline]
    pub(crate) fn widened(self, radius: f32) -> Self {
        // The test rounds, and takes distances below 1e-18 for less than they are.
        let reach = radius * 1.000_001 + 1e-18;
        let [min, max] = self.corners();
        Self { min: (min - reach).into(), max: (max + reach).into() }
    }

    #[inline]
    pub(crate) fn squared_gap(self, other: Self) -> f32 {
        let ([min, max], [other_min, other_max]) = (self.corners(), other.corners());
        (other_min - max).max(min - other_max).max(Vec2::ZERO).length_squared()
    }

    #[inline]
    fn corners(self) -> [Vec2; 2] {
        [self.min.into(), self.max.into()]
    }
}

impl Shape for Rect {
    #[inline]
    fn bounds(&self) -> Rect {
        *self
    }

    #[inline]
    fn contains(&self, point: [f32; 2]) -> bool {
        self.covers(Self::at(point))
    }

    #[inline]
    fn touches(&self, area: Rect) -> bool {
        self.covers(Self { min: area.max, max: area.min })
    }

    #[inline]
    fn covers(&self, area: Rect) -> bool {
        let along = |a: usize| (self.min[a] <= area.min[a]) & (area.max[a] <= self.max[a]);
        along(0) & along(1)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    fn outline(&self) -> Outline {
        Outline::Rect(*self)
    }
}

/// A disc with its rim.
#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub(crate) centre: [f32; 2],
    pub(crate) squared_radius: f32,
}

impl Circle {
    /// `None` if the centre is no valid point, or the radius is negative or NaN.
    #[inline]
    pub(crate) fn new(centre: [f32; 2], radius: f32) -> Option<Self> {
        (is_valid(centre) && radius >= 0.0)
            .then_some(Self { centre, squared_radius: radius * radius })
    }
}

impl Shape for Circle {
    #[inline]
    fn bounds(&self) -> Rect {
        Rect::at(self.centre).widened(libm::sqrtf(self.squared_radius))
    }

    #[inline]
    fn contains(&self, point: [f32; 2]) -> bool {
        squared_distance(point, self.centre) <= self.squared_radius
    }

    #[inline]
    fn touches(&self, area: Rect) -> bool {
        Rect::at(self.centre).squared_gap(area) <= self.squared_radius
    }

    #[inline]
    fn covers(&self, area: Rect) -> bool {
        let (centre, [min, max]) = (Vec2::from(self.centre), area.corners());
        (max - centre).max(centre - min).length_squared() <= self.squared_radius
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    fn outline(&self) -> Outline {
        Outline::Circle(*self)
    }
}
