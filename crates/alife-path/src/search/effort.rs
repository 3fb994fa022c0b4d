//! When a route is worth searching for cell by cell, and by which method.

use core::f32::consts::SQRT_2;

use super::cells::Aim;
use super::sweep::Window;
use super::{Job, Query, Route};
use crate::hierarchy::layout::PITCH;
use crate::{Cell, Quality};

/// On even ground, a route over portals of at most this many steps may be searched again.
const DOUBTFUL_STEPS: usize = 160;
/// On uneven ground, the best way is sought within this many cells of the rectangle around it.
const POLISH_MARGIN: u32 = 4;

/// One way to look for a route.
#[derive(Debug, Clone, Copy)]
pub(super) enum Look {
    /// With the margin of a window whose rim is open, so that a wider one can follow.
    Sweep(Window, Option<u32>),
    /// It gives up after settling so many cells.
    Cells(Aim, u64),
    Portals,
}

/// How a search begins.
pub(super) fn first_look(job: &Job<'_>) -> Look {
    let Query { start, goal, exact, optimal_within, .. } = job.query;
    let is_short = start.span(goal) <= optimal_within;
    match is_short || are_together(job) {
        _ if exact => Look::Cells(Aim::Cheapest, u64::MAX),
        true if is_uneven(job) => sweep(job, first_margin(job)),
        true => by_cells(job, 4),
        false => Look::Portals,
    }
}

/// What follows a sweep whose best way left its window. Most often that way is a long one, which
/// the portals find sooner; they are left out once they have had their turn.
pub(super) fn wider_look(job: &Job<'_>, margin: u32, has_route: bool) -> Look {
    let goes_on = has_route || margin == first_margin(job) || are_together(job);
    if goes_on { sweep(job, 2 * margin + 1) } else { Look::Portals }
}

/// How to improve on a route over portals. A detour to a portal weighs most on a short one.
pub(super) fn second_look(job: &Job<'_>, route: Route<'_>, met_marks: bool) -> Option<Look> {
    let Query { start, goal, optimal_within, .. } = job.query;
    let steps = route.cells.len() as u64 - 1;
    if optimal_within == 0 {
        return None;
    }
    if start.span(goal) <= optimal_within && 2 * steps <= 3 * u64::from(optimal_within) {
        return Some(if is_uneven(job) {
            sweep(job, steps as u32 / 2 + 2)
        } else {
            by_cells(job, 64)
        });
    }
    if job.map.quality == Quality::Performance {
        return None;
    }
    if is_uneven(job) || met_marks {
        return Some(Look::Sweep(Window::around(route.cells, POLISH_MARGIN, false)?, None));
    }
    // Here the straight line is a tight bound: it clears most routes, and makes the rest cheap.
    let (straight, diagonal) = start.steps_to(goal);
    let line = f64::from(straight) + f64::from(diagonal) * f64::from(SQRT_2);
    (route.cells.len() <= DOUBTFUL_STEPS && route.length() > 1.09 * line)
        .then_some(Look::Cells(Aim::Close, u64::MAX))
}

/// Whether the straight line would steer A* badly.
fn is_uneven(job: &Job<'_>) -> bool {
    job.map.cost_range.0 < job.map.cost_range.1 || job.query.variation != 0.0
}

/// Whether the ends are joined within one cluster. That piece of it may have no portal.
fn are_together(job: &Job<'_>) -> bool {
    let (map, Query { start, goal, .. }) = (job.map, job.query);
    let home = map.layout.home(start);
    let cluster = &map.clusters[home];
    home == map.layout.home(goal) && cluster.piece(start) == cluster.piece(goal)
}

fn sweep(job: &Job<'_>, margin: u32) -> Look {
    Window::around(&[job.query.start, job.query.goal], margin, true)
        .map_or_else(|| by_cells(job, 64), |window| Look::Sweep(window, Some(margin)))
}

/// A search of so many times the square of what is short, and at least of a whole cluster.
fn by_cells(job: &Job<'_>, squares: u64) -> Look {
    let side = u64::from(job.query.optimal_within.max(PITCH));
    Look::Cells(Aim::Cheapest, side.pow(2).saturating_mul(squares))
}

/// A margin beyond which even the cheapest ground would seldom repay the way there.
fn first_margin(job: &Job<'_>) -> u32 {
    let Query { start, goal, .. } = job.query;
    let middle = Cell::new(start.x.midpoint(goal.x), start.y.midpoint(goal.y));
    let [a, b, c] = [start, middle, goal].map(|cell| f32::from(job.map.grid.cost(cell)));
    let (usual, lowest) = (a.max(b).max(c), f32::from(job.map.cost_range.0));
    let share = (usual - lowest) / usual.min(SQRT_2 * usual - lowest);
    (start.span(goal) as f32 / 2.0 * share) as u32 + 1
}
