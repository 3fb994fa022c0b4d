//! A straight piece of a route, which gives a position for any time.

use core::hint::select_unpredictable;

use alife_core::{Point, Span, WorldTime};

/// How far a group may be from its *anchor*, which is the point that stands for it in the spatial
/// index, in metres. Queries widen by this and then test exact positions, so a moving group updates
/// the index only once in twice this distance.
pub(crate) const SLACK: f64 = 170.0;

/// The smallest step of world time.
pub(crate) const MICROSECOND: Span = Span::from_micros(1);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Leg {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) start: WorldTime,
    pub(crate) end: WorldTime,
}

impl Leg {
    pub(crate) fn still(point: Point, since: WorldTime) -> Self {
        Self { from: point, to: point, start: since, end: since }
    }

    #[inline]
    pub(crate) fn at(&self, time: WorldTime) -> Point {
        // Processors convert a signed number to a float faster than an unsigned one.
        let micros = |span: Span| span.as_micros() as i64 as f64;
        let share = micros(time - self.start) / micros(self.end - self.start);
        let on_the_way = self.from.lerp(self.to, share);
        // Moving and idle groups come in no order, so a branch here would often be mispredicted.
        // Choosing between the bits, rather than the floats, avoids one.
        let choose = |end: f64, before: f64| {
            f64::from_bits(select_unpredictable(time >= self.end, end.to_bits(), before.to_bits()))
        };
        Point::new(choose(self.to.x, on_the_way.x), choose(self.to.y, on_the_way.y))
    }

    /// Whether its position changes after this time.
    #[inline]
    pub(crate) fn moves_after(&self, time: WorldTime) -> bool {
        time < self.end && self.from != self.to
    }

    /// Metres a second.
    pub(crate) fn speed(&self) -> f64 {
        if self.end > self.start {
            self.from.distance(self.to) / (self.end - self.start).as_secs_f64()
        } else {
            0.0
        }
    }

    /// A point that stays within [`SLACK`] of the position from `time` on, and until when.
    pub(crate) fn anchor(&self, time: WorldTime) -> (Point, WorldTime) {
        // It stays a little under the slack, to allow for the index's single precision.
        let half = SLACK - 2.0;
        if self.from.distance_squared(self.to) <= 4.0 * half * half || self.end <= self.start {
            return (self.from.lerp(self.to, 0.5), self.end);
        }
        let lead = Span::from_secs_f64(half / self.speed());
        (self.at(time + lead), self.end.min(time + lead * 2))
    }
}
