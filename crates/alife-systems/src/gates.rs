//! Distance through gates, which is all that claims and noise know of other maps.

use alife_core::Place;
use alife_navigation::Navigation;

/// How many gates in a row a claim or a noise passes.
const MOST_HOPS: u8 = 3;
/// By how many gates a behaviour senses into one map.
const MOST_SENSED: u32 = 32;

/// Visits the far end of each gate that lies within a radius, with the distance to it.
pub fn exits(navigation: &Navigation, from: Place, radius: f64, visit: &mut dyn FnMut(Place, f64)) {
    navigation.exits(from, radius, MOST_HOPS, visit);
}

/// The same for what behaviours sense, where only the nearest few ways into a map matter.
pub fn sensed_exits(
    navigation: &Navigation,
    from: Place,
    radius: f64,
    visit: &mut dyn FnMut(Place, f64),
) {
    navigation.nearest_exits(from, radius, MOST_HOPS, MOST_SENSED, visit);
}

/// The metres between two places, through gates if they are on different maps.
pub fn distance(navigation: &Navigation, from: Place, to: Place) -> f64 {
    if from.map == to.map {
        from.distance(to)
    } else {
        navigation.distance_through_gates(from, to, MOST_HOPS)
    }
}
