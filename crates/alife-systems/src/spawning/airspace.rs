//! The room that aircraft keep when they appear in the air.

use alife_core::Pose;
use alife_spawn::{Fit, Footprint};

/// Above this many metres a vehicle is in the air.
const GROUND_CLEARANCE: f64 = 2.0;
/// Aircraft this many metres above one another are clear, however near they are on the map.
const VERTICAL_GAP: f64 = 30.0;
/// The spots of a formation are this many times as far apart in the air as on the ground.
pub(super) const FORMATION_SCALE: f64 = 13.0;

pub(super) fn is_flying(footprint: Footprint, at: Pose) -> bool {
    footprint == Footprint::Aircraft && at.height > GROUND_CLEARANCE
}

/// The metres that an aircraft in the air keeps from another at its height.
pub(super) fn gap(fit: Fit) -> f64 {
    if fit == Fit::Roomy { 100.0 } else { 30.0 }
}

pub(super) fn are_too_near(one: Pose, other: Pose, fit: Fit) -> bool {
    (one.height - other.height).abs() < VERTICAL_GAP && one.place.distance(other.place) < gap(fit)
}
