//! Beginning orders, and waking the groups that wait with one.

use alife_core::{Span, WorldTime};

use super::{
    execution, following, ground, hauling, knowledge, movement, order_queue, routines, shelling,
    sorties, transport, waiting,
};
use crate::leg::MICROSECOND;
use crate::orders::{Failure, Outcome, Phase, Progress, QueuedOrder, Task};
use crate::roster::{GroupKey, flag};
use crate::state::State;

pub(crate) fn start_orders(state: &mut State) {
    // Whoever joins the queue meanwhile waits, so that orders which take no time cannot spin.
    for _ in 0..state.orders.starting.len().min(state.settings.orders_per_tick as usize) {
        let Some(key) =
            state.orders.starting.pop_front().and_then(|id| state.roster.groups.get(id))
        else {
            continue;
        };
        state.roster.groups[key].set(flag::STARTING, false);
        if state.roster.phase(key) == Some(Phase::Starting) {
            state.orders.begun += 1;
            begin(state, key);
        }
    }
}

/// Begins the order in hand, or takes it up again after an interruption.
fn begin(state: &mut State, key: GroupKey) {
    routines::begin_routine_step(state, key);
    // The order may have a stance that hides the group, or ends its hiding.
    knowledge::check_again(state, key);
    let (now, calendar) = (state.now, state.calendar);
    let is_carried = state.roster.groups[key].carrier.is_some();
    let Some(plan) = state.roster.plan_mut(key) else { return };
    let QueuedOrder { order, progress, .. } = &mut plan.orders[0];
    // A save cannot tell a time of zero from none, so each is at least a microsecond.
    let deadline_after = |span: Span| (now + span).max(WorldTime::ZERO + MICROSECOND);
    match order.task {
        Task::Hold { span } => {
            let deadline = progress.deadline().unwrap_or(deadline_after(span));
            *progress = Progress::with_deadline(deadline);
            waiting::wait(state, key, Phase::Waiting, deadline);
        }
        Task::HoldUntil { time } => {
            let next_date = || calendar.next_reading_for(time, now).max(MICROSECOND);
            let date = progress.date().unwrap_or_else(next_date);
            *progress = Progress::with_date(date);
            waiting::wait(state, key, Phase::Waiting, calendar.time_of_reading(date, now));
        }
        Task::Chase { limit, .. } => {
            if progress.is_none() {
                *progress = Progress::with_deadline(deadline_after(limit));
            }
            execution::head_for_goal(state, key);
        }
        Task::Follow { limit, .. } => {
            *progress =
                Progress::with_deadline(progress.deadline().unwrap_or(deadline_after(limit)));
            if !following::end_if_over(state, key) {
                execution::head_for_goal(state, key);
            }
        }
        Task::Load(ref goods) | Task::Deliver(ref goods) => {
            let deadline = progress.deadline().unwrap_or(deadline_after(goods.limit));
            *progress = Progress::with_deadline(deadline);
            match hauling::prepare(state, key) {
                Ok(()) => execution::head_for_goal(state, key),
                Err(failure) => order_queue::fail(state, key, failure),
            }
        }
        Task::Transport(ref lift) => {
            let deadline = progress.deadline().unwrap_or(deadline_after(lift.limit));
            *progress = Progress::with_deadline(deadline);
            match transport::take_up(state, key) {
                Ok(true) => execution::head_for_goal(state, key),
                Ok(false) => {}
                Err(failure) => order_queue::fail(state, key, failure),
            }
        }
        Task::Unload => {
            *progress = Progress::None;
            ground::try_to_unload(state, key, true);
        }
        Task::Shell { .. } => shelling::begin(state, key),
        Task::Strike { .. } => {
            if sorties::can_go_on_striking(state, key) {
                execution::head_for_goal(state, key);
            }
        }
        Task::Rearm { .. } => {
            if sorties::can_go_on_rearming(state, key) {
                execution::head_for_goal(state, key);
            }
        }
        Task::Board { .. } => execution::head_for_goal(state, key),
        Task::Move { .. } | Task::Patrol { .. } | Task::Garrison { .. } => {
            if is_carried {
                waiting::wait_for_change(state, key, Phase::Riding);
            } else {
                execution::head_for_goal(state, key);
            }
        }
    }
}

/// Wakes a group whose hold or pause is over, or that must check on the target that it follows.
pub(super) fn wake(state: &mut State, key: GroupKey) {
    let Some(plan) = state.roster.plan(key) else { return };
    if plan.phase == Phase::Pausing {
        return movement::interrupt(state, key);
    }
    if matches!(plan.order().task, Task::Shell { .. }) {
        return shelling::wake(state, key);
    }
    if matches!(plan.order().task, Task::Rearm { .. }) {
        return sorties::finish_rearming(state, key);
    }
    if matches!(plan.order().task, Task::Hold { .. } | Task::HoldUntil { .. }) {
        return order_queue::finish(state, key, Outcome::Completed);
    }
    let is_following = matches!(plan.order().task, Task::Follow { .. });
    if (is_following && (following::end_if_over(state, key) || following::stay_if_near(state, key)))
        || transport::stay_if_boarding(state, key)
    {
        return;
    }
    let (Some(plan), Some((goal, radius))) = (state.roster.plan(key), state.goal(key)) else {
        return order_queue::fail(state, key, Failure::TargetGone);
    };
    let distance = state.group_place(key).distance(goal);
    // A route is good enough while it ends near the target, by a margin that shrinks as it nears.
    let on_track = match (plan.phase, plan.steps.last()) {
        (Phase::Travelling, Some(last)) => {
            last.place.distance(goal) <= radius + distance.min(1e4) / 8.0
        }
        (phase, _) => matches!(phase, Phase::WantsRoute | Phase::AwaitsRoute),
    };
    if !(distance > radius && on_track && waiting::schedule_target_check(state, key, distance)) {
        movement::interrupt(state, key);
    }
}
