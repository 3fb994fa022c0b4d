//! What a boat needs of the water.

use glam::DVec2;

use super::error::within;
use super::{Depths, Error, lerp};

/// Squares smaller than this are not split further when a leg is sounded.
const FINEST_SOUNDING: f64 = 0.1;
/// Points that are within so many metres differ only by rounding.
const ROUNDING: f64 = 1e-6;

/// What a boat needs of the water, and how its routes are cut. All in metres.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Boat {
    /// The water must be deeper than this. From 0 to 100; 1 by default.
    pub draught: f64,
    /// How far that depth must reach to each side of a leg and around its ends. From 0 to 500;
    /// 2.5 by default.
    pub clearance: f64,
    /// The side of the chart's cells beside a bank. From 0.5 to 1,000; 2.5 by default. A channel
    /// is charted at any bearing if it is as wide as 2.2 clearances and 2.83 of these.
    pub detail: f64,
    /// The longest leg. From 10 to 1,000,000; 200 by default.
    pub longest_leg: f64,
    /// How near a dry goal the boat must get to have reached its shore. From 0 to 100,000; 100 by
    /// default.
    pub shore_reach: f64,
}

impl Default for Boat {
    fn default() -> Self {
        Self::new(1.0, 2.5)
    }
}

impl Boat {
    /// A boat of this draught and clearance, with the other figures at their defaults.
    pub const fn new(draught: f64, clearance: f64) -> Self {
        Self { draught, clearance, detail: 2.5, longest_leg: 200.0, shore_reach: 100.0 }
    }

    /// The coarsest `detail` that charts a channel of this width at any bearing. It is below zero if
    /// the boat has no room there.
    pub fn detail_for(&self, width: f64) -> f64 {
        (width - 2.2 * self.clearance) / 2.83
    }

    /// Names the first figure that is outside its limits.
    pub fn validate(&self) -> Result<(), Error> {
        within("draught", self.draught, 0.0, 100.0)?;
        within("clearance", self.clearance, 0.0, 500.0)?;
        within("detail", self.detail, 0.5, 1000.0)?;
        within("longest leg", self.longest_leg, 10.0, 1e6)?;
        within("shore reach", self.shore_reach, 0.0, 1e5)
    }

    /// Whether the boat has its draught and clearance all along a leg, to within 10 cm. This asks
    /// the depths themselves; [`Chart::is_clear`](super::Chart::is_clear) is much quicker.
    pub fn fits(&self, depths: &(impl Depths + ?Sized), from: [f64; 2], to: [f64; 2]) -> bool {
        let first = DVec2::from(depths.origin());
        let last = first + DVec2::from(depths.size());
        // A chart works in cells, so it rounds a point that is just off the map onto its edge.
        let onto_map = |at: [f64; 2]| {
            let nearest = DVec2::from(at).max(first).min(last);
            (nearest.distance(at.into()) <= ROUNDING).then_some(nearest)
        };
        let (Ok(()), Some(from), Some(to)) = (self.validate(), onto_map(from), onto_map(to)) else {
            return false;
        };
        let low = (from.min(to) - self.clearance).max(first);
        let high = (from.max(to) + self.clearance).min(last);
        self.fits_within(depths, [from, to], low, high)
    }

    fn fits_within(
        &self,
        depths: &(impl Depths + ?Sized),
        leg: [DVec2; 2],
        low: DVec2,
        high: DVec2,
    ) -> bool {
        let (middle, radius) = (lerp(low, high, 0.5), low.distance(high) / 2.0);
        if distance_to_leg(middle, leg) > self.clearance + radius + ROUNDING
            || depths.depth_range(low.into(), high.into())[0] > self.draught
        {
            return true;
        }
        let axis = usize::from(high.y - low.y > high.x - low.x);
        let (mut first_high, mut second_low) = (high, low);
        (first_high[axis], second_low[axis]) = (middle[axis], middle[axis]);
        // Far from the origin a rectangle can be too narrow to halve before it is small enough.
        let can_halve = low[axis] < middle[axis] && middle[axis] < high[axis];
        can_halve
            && radius * 2.0 > FINEST_SOUNDING
            && self.fits_within(depths, leg, low, first_high)
            && self.fits_within(depths, leg, second_low, high)
    }
}

fn distance_to_leg(at: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let (squared_length, along) = (from.distance_squared(to), (at - from).dot(to - from));
    let share = if squared_length > 0.0 { (along / squared_length).clamp(0.0, 1.0) } else { 0.0 };
    at.distance(lerp(from, to, share))
}
