//! Distance through gates, which is all that claims and noise know of other maps.

use alife_core::Place;
use alife_navigation::Gate;

/// How many gates in a row a claim or a noise passes.
const MOST_HOPS: u8 = 3;

/// Visits the far end of each gate that lies within a radius, with the distance to it.
pub fn exits(gates: &[Gate], from: Place, radius: f64, visit: &mut dyn FnMut(Place, f64)) {
    hop(gates, from, (0.0, radius), &mut [usize::MAX; MOST_HOPS as usize], 0, visit);
}

fn hop(
    gates: &[Gate],
    from: Place,
    (so_far, radius): (f64, f64),
    passed: &mut [usize],
    depth: usize,
    visit: &mut dyn FnMut(Place, f64),
) {
    for (number, gate) in gates.iter().enumerate() {
        let [one, other] = gate.ends;
        for (near, far) in [(one, other), (other, one)] {
            let distance = so_far + from.distance(near);
            if near.map != far.map
                && distance.is_finite()
                && distance <= radius
                && !passed[..depth].contains(&number)
            {
                visit(far, distance);
                passed[depth] = number;
                if depth + 1 < passed.len() {
                    hop(gates, far, (distance, radius), passed, depth + 1, visit);
                }
            }
        }
    }
}

/// The metres between two places, through gates if they are on different maps.
pub fn distance(gates: &[Gate], from: Place, to: Place) -> f64 {
    let mut least = from.distance(to);
    if from.map != to.map {
        exits(gates, from, f64::INFINITY, &mut |exit, so_far| {
            least = least.min(so_far + exit.distance(to))
        });
    }
    least
}
