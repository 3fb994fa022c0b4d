//! The order to follow, while the group is with its target or can get no nearer.

use alife_core::{Span, WorldTime};

use super::{order_queue, waiting};
use crate::orders::{Failure, Outcome, Phase, RouteEnd};
use crate::roster::GroupKey;
use crate::state::State;

/// How often a follower that has caught up checks whether its target has moved off.
const CHECK: Span = Span::from_secs(3);
/// How long one that can get no nearer waits before it plans again.
const RETRY: Span = Span::from_secs(30);

fn deadline(state: &State, key: GroupKey) -> WorldTime {
    let deadline = state.roster.plan(key).and_then(|plan| plan.orders[0].progress.deadline());
    deadline.unwrap_or(WorldTime::ZERO)
}

/// How far the group is beyond the distance that it keeps, in metres.
fn lag(state: &State, key: GroupKey) -> f64 {
    let here = state.group_place(key);
    state.goal(key).map_or(f64::INFINITY, |(goal, radius)| here.distance(goal) - radius)
}

/// Ends the order if its time is up, and says whether it did. It was done if the group kept up.
pub(super) fn end_if_over(state: &mut State, key: GroupKey) -> bool {
    let is_over = state.now >= deadline(state, key);
    if is_over && lag(state, key) <= state.settings.reach {
        order_queue::finish(state, key, Outcome::Completed);
    } else if is_over {
        order_queue::fail(state, key, Failure::TimedOut);
    }
    is_over
}

fn wait(state: &mut State, key: GroupKey, span: Span) {
    let wake = deadline(state, key).min(state.now + span);
    waiting::wait(state, key, Phase::Waiting, wake);
}

/// Has a follower that is with its target go on waiting, and says whether it does.
pub(super) fn stay_if_near(state: &mut State, key: GroupKey) -> bool {
    let is_near = lag(state, key) <= state.settings.waypoint_radius;
    let stays = is_near && state.roster.phase(key) == Some(Phase::Waiting);
    if stays {
        wait(state, key, CHECK);
    }
    stays
}

/// Acts on a follower's having come to the end of its route.
pub(super) fn arrive(state: &mut State, key: GroupKey) {
    let Some(plan) = state.roster.plan(key) else { return };
    let has_moved = plan.goals_without_moving == 0;
    match plan.end {
        _ if lag(state, key) <= state.settings.waypoint_radius => wait(state, key, CHECK),
        RouteEnd::Failed(failure) => order_queue::fail(state, key, failure),
        RouteEnd::Goal if has_moved => wait(state, key, Span::ZERO),
        RouteEnd::Goal | RouteEnd::Closest | RouteEnd::Short => wait(state, key, RETRY),
    }
}
