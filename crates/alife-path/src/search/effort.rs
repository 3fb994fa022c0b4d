//! When a route is worth searching for cell by cell, and for how long.

use core::f64::consts::SQRT_2;

use super::{Job, Query, Route};
use crate::Quality;
use crate::hierarchy::layout::PITCH;

/// How many cells to settle before turning to the portals.
pub(super) fn first_look(job: &Job<'_>) -> u64 {
    let (map, Query { start, goal, exact, optimal_within, .. }) = (job.map, job.query);
    if exact {
        return u64::MAX;
    }
    let short = if start.span(goal) <= optimal_within { optimal_within } else { 0 };
    let home = map.layout.home(start);
    let cluster = &map.clusters[home];
    // A piece may have no portal, and then the limit must cover all of it.
    let together = home == map.layout.home(goal) && cluster.piece(start) == cluster.piece(goal);
    squares(4, if together { short.max(PITCH) } else { short })
}

/// A higher limit for a first look that gave up, when the portals show that the way is short.
pub(super) fn second_look(job: &Job<'_>, route: Route<'_>) -> Option<u64> {
    let Query { start, goal, optimal_within, .. } = job.query;
    let steps = route.cells.len() as u64 - 1;
    (optimal_within > 0
        && start.span(goal) <= optimal_within
        && steps <= 4 * u64::from(optimal_within))
    .then(|| squares(64, optimal_within))
}

/// A detour to a portal weighs most on a route of a few clusters. Where all ground costs the same,
/// the straight line is a tight bound: it clears most such routes, and makes the rest cheap enough
/// to search again by cells.
pub(super) fn is_doubtful(job: &Job<'_>, route: Route<'_>) -> bool {
    const MOST_STEPS: usize = 160;
    let (lowest, highest) = job.map.cost_range;
    let (straight, diagonal) = job.query.start.steps_to(job.query.goal);
    lowest == highest
        && job.map.quality != Quality::Performance
        && job.query.optimal_within > 0
        && job.query.variation == 0.0
        && route.cells.len() <= MOST_STEPS
        && route.length() > 1.09 * (f64::from(straight) + f64::from(diagonal) * SQRT_2)
}

fn squares(count: u64, side: u32) -> u64 {
    u64::from(side).pow(2).saturating_mul(count)
}
