//! Evenly spread points, for looking over a whole map cheaply.

use alife_core::Point;

/// A grid of 128 by 128 points over a map of this size.
pub(crate) fn sample_points(size: Point) -> impl Iterator<Item = Point> {
    const STEPS: u32 = 128;
    let share = |step: u32| (f64::from(step) + 0.5) / f64::from(STEPS);
    (0..STEPS * STEPS)
        .map(move |n| Point::new(size.x * share(n % STEPS), size.y * share(n / STEPS)))
}
