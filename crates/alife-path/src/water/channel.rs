//! Straight pieces of river, whose banks are known without sounding.

use glam::DVec2;

/// A straight piece of river or canal, with round ends and one depth. All in metres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Channel {
    ends: [[f64; 2]; 2],
    width: f64,
    pub(super) depth: f64,
}

impl Channel {
    /// The water within half of `width` of the line between two points.
    pub const fn new(from: [f64; 2], to: [f64; 2], width: f64, depth: f64) -> Self {
        Self { ends: [from, to], width, depth }
    }
}

/// A channel's outline, measured from some corner.
#[derive(Debug, Clone, Copy)]
pub(super) struct Banks {
    south: DVec2,
    north: DVec2,
    radius: f64,
    /// From the middle line to the western bank, square to both.
    westward: DVec2,
    /// How far east the middle line goes for each metre north.
    lean: f64,
}

impl Banks {
    pub(super) fn new(channel: &Channel, corner: DVec2) -> Self {
        let [from, to] = channel.ends.map(|end| DVec2::from(end) - corner);
        let (south, north) = if from.y <= to.y { (from, to) } else { (to, from) };
        let (along, radius) = (north - south, channel.width / 2.0);
        let westward = along.perp().normalize_or_zero() * radius;
        Self { south, north, radius, westward, lean: along.x / along.y }
    }

    /// How far west and east the water reaches all the way between two latitudes. The first may be
    /// beyond the second.
    #[inline]
    pub(super) fn between(&self, south: f64, north: f64) -> Option<[f64; 2]> {
        let is_within = south >= self.south.y - self.radius && north <= self.north.y + self.radius;
        // The outline is convex, so it is narrowest at one of the two.
        is_within.then(|| {
            let west = self.bank(south, -1.0).max(self.bank(north, -1.0));
            [west, self.bank(south, 1.0).min(self.bank(north, 1.0))]
        })
    }

    /// Where the western bank (−1) or the eastern (1) crosses a latitude.
    #[inline]
    fn bank(&self, y: f64, side: f64) -> f64 {
        let round = |end: DVec2| {
            let squared = self.radius * self.radius - (y - end.y) * (y - end.y);
            end.x + side * libm::sqrt(squared.max(0.0))
        };
        let (start, end) = (self.south - self.westward * side, self.north - self.westward * side);
        if y <= start.y {
            round(self.south)
        } else if y >= end.y {
            round(self.north)
        } else {
            start.x + (y - start.y) * self.lean
        }
    }
}
