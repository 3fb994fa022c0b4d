//! Making a group wait with its order in hand, and saying when it wakes.

use alife_core::{Span, WorldTime};

use super::{order_queue, tracking};
use crate::entity::Entity;
use crate::orders::{LiftStage, Phase, Task};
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

/// Has a group check on its order at this time, whatever it is doing.
pub(super) fn wake_by(state: &mut State, key: GroupKey, wake: WorldTime) {
    if let Some(plan) = state.roster.plan_mut(key) {
        plan.wake = wake;
    }
    tracking::visit_by(state, key, wake);
}

/// Waits until something changes, or its order runs out of time.
pub(super) fn wait_for_change(state: &mut State, key: GroupKey, phase: Phase) {
    let deadline = state.roster.plan(key).and_then(|plan| plan.orders[0].progress.deadline());
    wait(state, key, phase, deadline.unwrap_or(WorldTime::NEVER));
}

/// Sets when a group whose target can move next checks on it. It is false if the time has run out.
pub(super) fn schedule_target_check(state: &mut State, key: GroupKey, distance: f64) -> bool {
    let (now, speed) = (state.now, f64::from(state.roster.groups[key].speed).max(1.0));
    let Some(first) = state.roster.plan(key).map(|plan| &plan.orders[0]) else { return true };
    let limit = first.progress.deadline().unwrap_or(WorldTime::ZERO);
    let (deadline, can_move) = match &first.order.task {
        Task::Chase { .. } | Task::Follow { .. } => (limit, true),
        Task::Board { .. } => (WorldTime::NEVER, true),
        Task::Load(goods) | Task::Deliver(goods) => {
            (limit, !matches!(goods.holder, Entity::Site(_)) && state.contains(goods.holder))
        }
        Task::Transport(_) => {
            let stage = state.orders.lifts.get(&first.id);
            (limit, matches!(stage, Some((_, LiftStage::Fetching(_)))))
        }
        Task::Move { .. }
        | Task::Hold { .. }
        | Task::HoldUntil { .. }
        | Task::Patrol { .. }
        | Task::Garrison { .. }
        | Task::Shell { .. }
        | Task::Strike { .. }
        | Task::Rearm { .. }
        | Task::Unload => return true,
    };
    let pause = (distance / speed / 4.0).clamp(SHORTEST_CHASE_PAUSE, LONGEST_CHASE_PAUSE);
    let wake = if can_move { deadline.min(now + Span::from_secs_f64(pause)) } else { deadline };
    wake_by(state, key, wake);
    now < deadline
}
