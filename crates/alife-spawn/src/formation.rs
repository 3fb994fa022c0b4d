//! Where the bodies of a group stand when the ground is open: vehicles in line, members on a spiral.

use alife_core::Point;

/// Turning by this many degrees from one body to the next spreads any number of them evenly.
const GOLDEN_ANGLE: f64 = 137.507_764;
/// The least spacing of members, in metres.
const LEAST_SPACING: f64 = 1.0;
/// The spacing of vehicles that find no room in their line, in metres.
const VEHICLE_SPACING: f64 = 8.0;
/// How many spots of the spiral are offered.
const SPIRAL_SPOTS: usize = 48;
/// Far out on the spiral, so many more are offered, in strides of this share of the first's number.
const OUTER_SPOTS: usize = 64;
const STRIDES_PER_FIRST: usize = 4;
/// A body whose spots are refused starts on this many different ones in turn.
const ALTERNATIVES: usize = 4;

/// The spots that one body tries, as offsets from where its group stands, best first.
///
/// ```
/// use alife_spawn::{Formation, Point};
///
/// // The second truck of a column that faces north tries the head of the line, then 20 m back.
/// let mut spots = Formation::of_vehicle(1, 0.0, 20.0, 0).offsets();
/// assert_eq!(spots.next(), Some(Point::new(0.0, 0.0)));
/// assert_eq!(spots.next(), Some(Point::new(0.0, -20.0)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Formation {
    /// How many places in line come first, and the step from each to the next.
    in_line: usize,
    step: Point,
    /// The spiral's spacing in metres, and the number of its first spot to try.
    spacing: f64,
    first: usize,
}

impl Formation {
    /// For the member with this `rank`, counted from 0, in a group of `size` whose members stand
    /// `spacing` metres apart. `setbacks` is as [`Others::setbacks`](crate::Others::setbacks).
    pub fn of_member(rank: usize, size: usize, spacing: f64, setbacks: u32) -> Self {
        Self {
            in_line: 0,
            step: Point::default(),
            spacing: spacing.max(LEAST_SPACING),
            first: rank + setbacks as usize % ALTERNATIVES * size,
        }
    }

    /// For the vehicle with this `rank` in a column that faces `heading` and keeps `gap` metres.
    pub fn of_vehicle(rank: usize, heading: f64, gap: f64, setbacks: u32) -> Self {
        let alternative = setbacks as usize % ALTERNATIVES;
        Self {
            in_line: if alternative == 0 { rank + 1 } else { 0 },
            step: Point::from_heading(heading) * -gap,
            spacing: VEHICLE_SPACING,
            first: alternative * (rank + 1),
        }
    }

    /// The offsets, in metres.
    pub fn offsets(self) -> impl Iterator<Item = Point> {
        let line = (0..self.in_line).map(move |places| self.step * places as f64);
        let next = self.first + SPIRAL_SPOTS;
        // A large group may overlap other crowds, so its members stride outward to where those end.
        let outer = if self.first < SPIRAL_SPOTS { 0 } else { OUTER_SPOTS };
        let outer = (0..outer).map(move |strides| next + strides * self.first / STRIDES_PER_FIRST);
        let spiral = (self.first..next).chain(outer).map(move |number| {
            let metres = self.spacing * libm::sqrt(number as f64);
            Point::from_heading(number as f64 * GOLDEN_ANGLE) * metres
        });
        line.chain(spiral)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    fn first_spot(formation: Formation) -> Point {
        formation.offsets().next().unwrap()
    }

    #[test]
    fn members_start_a_spacing_apart_with_the_leader_in_the_middle() {
        let spots: Vec<_> =
            (0..200).map(|rank| first_spot(Formation::of_member(rank, 200, 2.0, 0))).collect();
        assert_eq!(spots[0].length(), 0.0);
        for (rank, spot) in spots.iter().enumerate() {
            assert!(spots[..rank].iter().all(|other| other.distance(*spot) > 1.99), "{rank}");
            assert!(spot.length() < 30.0);
        }
    }

    #[test]
    fn only_the_members_of_a_large_group_are_offered_spots_far_beyond_their_own() {
        let furthest = |rank| {
            let offsets = Formation::of_member(rank, rank + 1, 2.0, 0).offsets();
            offsets.map(Point::length).fold(0.0, f64::max)
        };
        assert!(furthest(7) < 15.0);
        assert!(furthest(10_000) > 800.0);
    }

    #[test]
    fn a_refused_body_starts_on_another_spot() {
        let member = |setbacks| first_spot(Formation::of_member(2, 8, 2.0, setbacks));
        let vehicle = |setbacks| first_spot(Formation::of_vehicle(0, 90.0, 20.0, setbacks));
        for setbacks in 0..8 {
            assert!(member(setbacks).distance(member(setbacks + 1)) > 1.0);
            assert!(vehicle(setbacks).distance(vehicle(setbacks + 1)) > 7.0);
        }
    }
}
