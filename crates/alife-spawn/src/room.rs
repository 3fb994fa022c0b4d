//! How much room bodies need from each other.

use alife_core::Pose;

/// Bodies this many metres above one another are on different floors, or one is in the air.
const HEADROOM: f64 = 2.5;

/// How much room a body takes.
///
/// ```
/// use alife_spawn::{Fit, Footprint, Pose};
///
/// let (truck, beside) = (Pose::from([100.0, 100.0]), Pose::from([103.0, 100.0]));
/// assert!(Footprint::Person.crowds(beside, Footprint::Vehicle, truck, Fit::Roomy));
/// assert!(!Footprint::Person.crowds(beside, Footprint::Vehicle, truck, Fit::Tight));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Footprint {
    /// A person or a creature.
    Person,
    /// A vehicle on land or water.
    Vehicle,
    /// A vehicle with wings or rotors. Nothing takes more room.
    Aircraft,
}

/// How near other bodies a spot may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// With room to spare.
    Roomy,
    /// As near as a host could have left them: for exact posts, and where space is short.
    Tight,
}

impl Footprint {
    /// In metres.
    fn radius(self, fit: Fit) -> f64 {
        match (self, fit) {
            (Self::Person, Fit::Roomy) => 0.6,
            (Self::Vehicle, Fit::Roomy) => 4.0,
            (Self::Aircraft, Fit::Roomy) => 8.0,
            (Self::Person, Fit::Tight) => 0.25,
            (Self::Vehicle | Self::Aircraft, Fit::Tight) => 1.25,
        }
    }

    /// The metres that a body of this size keeps from an `other`.
    pub fn gap(self, other: Self, fit: Fit) -> f64 {
        self.radius(fit) + other.radius(fit)
    }

    /// Whether a body of this size `at` one pose is too near an `other` that is `there`.
    pub fn crowds(self, at: Pose, other: Self, there: Pose, fit: Fit) -> bool {
        (there.height - at.height).abs() < HEADROOM
            && there.place.distance(at.place) < self.gap(other, fit)
    }
}

#[cfg(test)]
mod tests {
    use super::Footprint::{Aircraft, Person, Vehicle};
    use super::*;

    #[test]
    fn bodies_keep_the_distances_that_the_manual_gives() {
        let crowds = |one: Footprint, other, metres: f64, fit| {
            one.crowds([0.0, 0.0].into(), other, [metres, 0.0].into(), fit)
        };
        for (one, other, roomy, tight) in [
            (Person, Person, 1.2, 0.5),
            (Person, Vehicle, 4.6, 1.5),
            (Vehicle, Vehicle, 8.0, 2.5),
            (Vehicle, Aircraft, 12.0, 2.5),
        ] {
            for (fit, metres) in [(Fit::Roomy, roomy), (Fit::Tight, tight)] {
                assert!(crowds(one, other, metres - 0.01, fit), "{one:?} {other:?} {fit:?}");
                assert!(!crowds(one, other, metres + 0.01, fit), "{one:?} {other:?} {fit:?}");
            }
        }
    }

    #[test]
    fn an_aircraft_overhead_is_in_nobodys_way() {
        let ground = Pose::from([0.0, 0.0]);
        assert!(!Person.crowds(ground, Aircraft, Pose { height: 50.0, ..ground }, Fit::Roomy));
    }
}
