//! Making a group wait with its order in hand, and saying when it wakes.

use alife_core::{Span, WorldTime};

use super::{order_queue, tracking};
use crate::orders::{Phase, Task};
use crate::roster::GroupKey;
use crate::state::State;

/// A chaser checks on its target no more often than this, in seconds.
const SHORTEST_CHASE_PAUSE: f64 = 3.0;
/// A chaser checks on its target at least this often, in seconds.
const LONGEST_CHASE_PAUSE: f64 = 120.0;

pub(super) fn wait(state: &mut State, key: GroupKey, phase: Phase, wake: WorldTime) {
    order_queue::try_to_land(state, key);
    if let Some(plan) = state.roster.plan_mut(key) {
        (plan.phase, plan.wake) = (phase, wake);
    }
    tracking::visit_by(state, key, wake);
}

/// Waits until something changes, or a chase runs out of time.
pub(super) fn wait_for_change(state: &mut State, key: GroupKey, phase: Phase) {
    let deadline = state.roster.plan(key).and_then(|plan| plan.orders[0].progress.deadline());
    wait(state, key, phase, deadline.unwrap_or(WorldTime::NEVER));
}

/// Sets when a group whose target can move next checks on it. It is false if the time has run out.
pub(super) fn schedule_target_check(state: &mut State, key: GroupKey, distance: f64) -> bool {
    let (now, speed) = (state.now, f64::from(state.roster.groups[key].speed).max(1.0));
    let Some(plan) = state.roster.plan_mut(key) else { return true };
    let deadline = match plan.order().task {
        Task::Chase { .. } => plan.orders[0].progress.deadline().unwrap_or(WorldTime::ZERO),
        Task::Board { .. } => WorldTime::NEVER,
        Task::Move { .. }
        | Task::Hold { .. }
        | Task::HoldUntil { .. }
        | Task::Patrol { .. }
        | Task::Garrison { .. }
        | Task::Unload => return true,
    };
    let pause = (distance / speed / 4.0).clamp(SHORTEST_CHASE_PAUSE, LONGEST_CHASE_PAUSE);
    let wake = deadline.min(now + Span::from_secs_f64(pause));
    plan.wake = wake;
    tracking::visit_by(state, key, wake);
    now < deadline
}
