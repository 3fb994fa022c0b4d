//! When a route is worth searching for cell by cell, and by which method.

use core::f32::consts::SQRT_2;
use core::ops::RangeInclusive;

use super::cells::Accuracy;
use super::sweep::Window;
use super::{Query, Route, SearchInput};
use crate::hierarchy::layout::PITCH;
use crate::{Cell, Quality};

/// On even ground, a route over portals of at most this length may be searched again.
const LONGEST_TO_REFINE: f64 = 250.0;
/// It is left as it is if it is at most this many times the straight line.
const NEAR_THE_LINE: f64 = 1.035;
/// One of more steps than this is searched again only if it is at most so many times the straight
/// line. The search for one that winds would cover too much ground.
const STEPS_ALWAYS_CHEAP: u64 = 170;
const FAIRLY_DIRECT: f64 = 1.125;
/// On uneven ground, the best way is sought within so many cells of the rectangle around it: as many
/// as fit a window.
const REFINE_MARGINS: RangeInclusive<u32> = 4..=12;

/// One way to look for a route.
#[derive(Debug, Clone, Copy)]
pub(super) enum Method {
    /// With the margin of a window whose rim is open, so that a wider one can follow.
    Sweep(Window, Option<u32>),
    /// It gives up after settling so many cells.
    Cells(Accuracy, u64),
    Portals,
}

/// How a search begins.
pub(super) fn first(input: &SearchInput<'_>) -> Method {
    let Query { start, goal, exact, optimal_within, .. } = input.query;
    let is_short = start.span(goal) <= optimal_within;
    match is_short || are_together(input) {
        _ if exact => Method::Cells(Accuracy::Cheapest, u64::MAX),
        true if is_uneven(input) => sweep(input, first_margin(input)),
        true => by_cells(input, 4),
        false => Method::Portals,
    }
}

/// What follows a sweep whose best way left its window. Most often that way is a long one, which
/// the portals find sooner; they are left out once they have had their turn.
pub(super) fn after_narrow_sweep(input: &SearchInput<'_>, margin: u32, has_route: bool) -> Method {
    let goes_on = has_route || margin == first_margin(input) || are_together(input);
    if goes_on { sweep(input, 2 * margin + 1) } else { Method::Portals }
}

/// How to improve on a route over portals. A detour to a portal weighs most on a short one.
pub(super) fn refinement(
    input: &SearchInput<'_>,
    route: Route<'_>,
    met_marks: bool,
) -> Option<Method> {
    let Query { start, goal, optimal_within, .. } = input.query;
    let steps = route.cells.len() as u64 - 1;
    if optimal_within == 0 {
        return None;
    }
    if start.span(goal) <= optimal_within && 2 * steps <= 3 * u64::from(optimal_within) {
        return Some(if is_uneven(input) {
            sweep(input, steps as u32 / 2 + 2)
        } else {
            by_cells(input, 64)
        });
    }
    if input.map.quality == Quality::Performance {
        return None;
    }
    if is_uneven(input) || met_marks {
        let mut margins = REFINE_MARGINS.rev();
        let window = margins.find_map(|margin| Window::around(route.cells, margin, false))?;
        return Some(Method::Sweep(window, None));
    }
    // On even ground the straight line is a tight bound, so most routes need no second search.
    let (straight, diagonal) = start.steps_to(goal);
    let line = f64::from(straight) + f64::from(diagonal) * f64::from(SQRT_2);
    let is_worth_it = |length: f64| {
        let is_cheap = steps <= STEPS_ALWAYS_CHEAP || length <= FAIRLY_DIRECT * line;
        is_cheap && (NEAR_THE_LINE * line..=LONGEST_TO_REFINE).contains(&length)
    };
    (steps as f64 <= LONGEST_TO_REFINE && is_worth_it(route.length()))
        .then_some(Method::Cells(Accuracy::Close, u64::MAX))
}

/// Whether the straight line would steer A* badly.
fn is_uneven(input: &SearchInput<'_>) -> bool {
    input.map.cost_range.0 < input.map.cost_range.1 || input.query.variation != 0.0
}

/// Whether the ends are joined within one cluster. That piece of it may have no portal.
fn are_together(input: &SearchInput<'_>) -> bool {
    let (map, Query { start, goal, .. }) = (input.map, input.query);
    let home = map.layout.home(start);
    let cluster = &map.clusters[home];
    home == map.layout.home(goal) && cluster.piece(start) == cluster.piece(goal)
}

fn sweep(input: &SearchInput<'_>, margin: u32) -> Method {
    // With a closed rim the first window nearly always gives a route, though it may not be the best.
    Window::around(&[input.query.start, input.query.goal], margin, !input.query.in_stretches)
        .map_or_else(|| by_cells(input, 64), |window| Method::Sweep(window, Some(margin)))
}

/// A search of so many times the square of what is short, and at least of a whole cluster.
fn by_cells(input: &SearchInput<'_>, squares: u64) -> Method {
    let side = u64::from(input.query.optimal_within.max(PITCH));
    Method::Cells(Accuracy::Cheapest, side.pow(2).saturating_mul(squares))
}

/// A margin beyond which even the cheapest ground would seldom repay the way there.
fn first_margin(input: &SearchInput<'_>) -> u32 {
    let Query { start, goal, .. } = input.query;
    let middle = Cell::new(start.x.midpoint(goal.x), start.y.midpoint(goal.y));
    let [a, b, c] = [start, middle, goal].map(|cell| f32::from(input.map.grid.cost(cell)));
    let (usual, lowest) = (a.max(b).max(c), f32::from(input.map.cost_range.0));
    let share = (usual - lowest) / usual.min(SQRT_2 * usual - lowest);
    (start.span(goal) as f32 / 2.0 * share) as u32 + 1
}
