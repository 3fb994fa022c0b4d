//! Keeping a routine of repeating orders to its timetable, and to one order a second.
//!
//! The next `hold_until` of a routine is given its date ahead of time, so that a group which
//! reaches it late can tell that from being most of a day early.

use alife_core::{Span, WorldTime};

use super::tracking;
use crate::calendar::DAY;
use crate::orders::{Phase, Plan, Progress, Task};
use crate::roster::GroupKey;
use crate::state::State;

/// Dates the next `hold_until`, if one has just been put at this position behind other orders.
pub(super) fn schedule_new_order(state: &mut State, key: GroupKey, position: usize) {
    let is_timed = |plan: &Plan| matches!(plan.orders[position].order.task, Task::HoldUntil { .. });
    if position > 0 && state.roster.plan(key).is_some_and(is_timed) {
        date_next_hold(state, key, state.calendar_reading());
    }
}

/// Dates the first `hold_until` in the queue, if it repeats and has no date. The date is the first
/// such time of day from `earliest` on that leaves room for the timed holds before it.
fn date_next_hold(state: &mut State, key: GroupKey, mut earliest: Span) {
    let (now, rate) = (state.now, state.settings.calendar.rate);
    let Some(plan) = state.roster.plan_mut(key) else { return };
    for queued in &mut plan.orders {
        match queued.order.task {
            Task::Hold { span } => {
                let left = queued.progress.deadline().map_or(span, |deadline| deadline - now);
                earliest += Span::from_micros((left.as_micros() as f64 * rate) as u64);
            }
            Task::HoldUntil { time } => {
                let wait = (time.as_micros() + DAY - earliest.as_micros() % DAY) % DAY;
                let date = earliest + Span::from_micros(wait);
                // A save cannot tell a date of zero from none, so that one is never set.
                if queued.order.repeats && queued.progress.is_none() && date > Span::ZERO {
                    queued.progress = Progress::with_date(date);
                }
                return;
            }
            Task::Move { .. }
            | Task::Patrol { .. }
            | Task::Garrison { .. }
            | Task::Shell { .. }
            | Task::Strike { .. }
            | Task::Rearm { .. }
            | Task::Board { .. }
            | Task::Unload
            | Task::Follow { .. }
            | Task::Load(_)
            | Task::Deliver(_)
            | Task::Transport(_)
            | Task::Chase { .. } => {}
        }
    }
}

/// Notes that the order in hand is beginning, if it repeats.
pub(super) fn begin_routine_step(state: &mut State, key: GroupKey) {
    let Some(plan) = state.roster.plan(key).filter(|plan| plan.order().repeats) else { return };
    // The holds before it may have been cut short, and nobody waits for more than a day.
    let date = plan.orders[0].progress.date().map(|date| {
        let days_early = (date - state.calendar_reading()).as_micros().saturating_sub(1) / DAY;
        date - Span::from_micros(days_early * DAY)
    });
    let second = state.whole_seconds();
    let Some(plan) = state.roster.plan_mut(key) else { return };
    plan.began_second = second;
    if let Some(date) = date {
        plan.orders[0].progress = Progress::with_date(date);
    }
}

/// Goes on with a routine whose order in hand has gone to the back of the queue. `was_due` is that
/// order's date, if it had one.
pub(super) fn continue_routine(state: &mut State, key: GroupKey, was_due: Option<Span>) {
    if let Some(due) = was_due {
        // Whole days that were missed are not made up for.
        let days_late = (state.calendar_reading() - due).as_micros() / DAY;
        date_next_hold(state, key, due + Span::from_micros(days_late * DAY + 1));
    }
    let second = state.whole_seconds();
    // A routine begins at most one order a second, so that orders which take no time cannot spin.
    let wake = WorldTime::ZERO + Span::from_secs(state.now.as_micros() / 1_000_000 + 1);
    if let Some(plan) = state.roster.plan_mut(key).filter(|plan| plan.began_second == second) {
        (plan.phase, plan.wake) = (Phase::Pausing, wake);
        tracking::visit_by(state, key, wake);
    }
}
