//! A rectangle of the map, its border included.

use alife_core::Point;

use crate::clip::{nearest_within, shares_within};

#[derive(Clone, Copy)]
pub(crate) struct Rectangle {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Rectangle {
    /// The rectangle between two corners, each moved onto a map of that size.
    #[inline]
    pub(crate) fn on_map(corner: Point, opposite: Point, size: Point) -> Self {
        let (a, b) = (nearest_within(corner, size), nearest_within(opposite, size));
        Self { low: a.min(b), high: a.max(b) }
    }

    #[inline]
    pub(crate) fn centre(&self) -> Point {
        self.low.lerp(self.high, 0.5)
    }

    #[inline]
    pub(crate) fn corners(&self) -> [Point; 4] {
        let Self { low, high } = *self;
        [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
    }

    /// Whether a segment's bounding box, widened by `reach`, overlaps it: a quick first test.
    #[inline]
    pub(crate) fn may_meet(&self, [a, b]: [Point; 2], reach: f64) -> bool {
        a.x.min(b.x) - reach <= self.high.x
            && a.x.max(b.x) + reach >= self.low.x
            && a.y.min(b.y) - reach <= self.high.y
            && a.y.max(b.y) + reach >= self.low.y
    }

    #[inline]
    pub(crate) fn meets(&self, [a, b]: [Point; 2]) -> bool {
        self.may_meet([a, b], 0.0)
            && shares_within(a - self.low, b - self.low, self.high - self.low).is_some()
    }

    #[inline]
    pub(crate) fn nearest_to(&self, at: Point) -> Point {
        self.low + nearest_within(at - self.low, self.high - self.low)
    }
}
