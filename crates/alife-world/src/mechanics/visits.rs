//! Visiting the groups that are due: finishing their legs, and waking their orders.

use core::hint::black_box;

use alife_core::WorldTime;

use super::{execution, flight, movement, order_start, tracking};
use crate::event::Event;
use crate::leg::{Leg, MICROSECOND};
use crate::orders::{Plan, Task, Travel};
use crate::roster::{GroupKey, GroupRow, flag};
use crate::state::State;
use crate::storage::{Key, Sweep};
use crate::travel::{BATCH, prefetch_groups};

/// Moves the clock on, and visits the groups that are due, in the order of the table.
pub(super) fn visit_until(state: &mut State, now: WorldTime) {
    let sweep = Sweep::new(state.now, now);
    let slots = state.schedule.take_reminders(&sweep);
    state.now = now;
    for batch in slots.chunks(BATCH) {
        prefetch_for_visits(state, batch);
        for key in batch.iter().copied().map(Key::at) {
            if state.schedule.is_due(key, &state.roster.groups[key], &sweep, now) {
                visit(state, key);
            }
        }
    }
    state.schedule.recycle(slots);
}

/// Reads ahead what the visits will read. A visit follows link after link and would wait for each
/// in turn. These loops are so short that the processor waits for a whole batch at once.
fn prefetch_for_visits(state: &State, slots: &[u32]) {
    let rows = || slots.iter().map(|slot| &state.roster.groups[Key::at(*slot)]);
    let plans = || rows().filter_map(|row| row.plan.as_deref());
    prefetch_groups(&state.roster.groups, slots.iter().copied().map(Key::at));
    for plan in plans() {
        black_box((plan.cursor, plan.orders[0].progress, plan.orders[0].id));
    }
    for plan in plans() {
        let step = |ahead: usize| plan.steps.get(plan.cursor as usize + ahead);
        black_box((step(0).map(|step| step.place.map), step(1).map(|step| step.stop)));
    }
    for row in rows() {
        black_box(state.index.anchor(row));
    }
    // One that comes to the end of its route reads its next goal, and how it moves.
    let ends_route = |row: &&GroupRow| {
        let is_on_last_leg = |plan: &Plan| plan.cursor as usize + 1 >= plan.steps.len();
        row.leg.end <= state.now && row.plan.as_deref().is_some_and(is_on_last_leg)
    };
    for row in rows().filter(ends_route) {
        let order = row.plan.as_deref().and_then(|plan| plan.orders.first());
        if let Some(Task::Patrol { places }) = order.map(|it| &it.order.task) {
            black_box((places.first().copied(), places.last().copied()));
        }
        black_box(row.leader.map(|leader| state.roster.members[leader].class));
        black_box(row.first_vehicle.map(|vehicle| state.roster.vehicles[vehicle].fuel));
    }
}

fn visit(state: &mut State, key: GroupKey) {
    let row = &mut state.roster.groups[key];
    row.next_visit = WorldTime::NEVER;
    row.set(flag::BEING_VISITED, true);
    finish_ended_legs(state, key);
    if state.roster.plan(key).is_some_and(|plan| plan.wake <= state.now) {
        order_start::wake(state, key);
    }
    state.roster.groups[key].set(flag::BEING_VISITED, false);
    tracking::reschedule(state, key);
}

/// Finishes the legs that have ended.
fn finish_ended_legs(state: &mut State, key: GroupKey) {
    // Each leg starts when the last one ended, so where groups are does not depend on the tick.
    while state.roster.is_on_own_leg(key) && state.roster.groups[key].leg.end <= state.now {
        finish_leg(state, key);
    }
}

fn finish_leg(state: &mut State, key: GroupKey) {
    state.legs_finished += 1;
    let Leg { from, to, end, .. } = state.roster.groups[key].leg;
    if state.settings.supplies.fuel {
        movement::burn_fuel(state, key, from.distance(to));
    }
    state.roster.groups[key].leg.from = to;
    if state.is_circling(key) {
        return flight::turn_corner(state, key);
    }
    let Some(step) =
        state.roster.plan(key).and_then(|plan| plan.steps.get(plan.cursor as usize).copied())
    else {
        return movement::interrupt(state, key);
    };
    if matches!(step.travel, Travel::Gate { .. }) {
        if wait_to_meet(state, key) {
            return;
        }
        let (group, from) = (state.roster.groups.id(key), state.group_place(key));
        movement::jump(state, key, step.place, end);
        state.emit(Event::Crossed { group, from, at: step.place });
    } else if step.place.point != to {
        // The leg was cut short, for fuel or for thirst.
        return movement::start_next_leg(state, key, end);
    } else if step.stop {
        state.roster.groups[key].heading = from.heading_to(to) as f32;
    }
    execution::pass_step(state, key, end);
}

/// Holds a group at its gate until just after the next whole second, if it would otherwise leave
/// before it meets an enemy who has come into range. It says whether it did.
fn wait_to_meet(state: &mut State, key: GroupKey) -> bool {
    let (groups, here) = (&state.roster.groups, state.group_place(key));
    let would_meet = |one: &GroupRow, other: &GroupRow, distance: f64| {
        one.contact.is_none_or(|contact| groups.get(contact).is_none())
            && distance <= state.meetings.range(one.template)
            && state.relations.enemies_of(one.side).contains(other.side)
    };
    let (ours, mut must_wait) = (&groups[key], false);
    let hostile = state.relations.at_odds_with(ours.side);
    state.for_each_group_within(here, state.meetings.longest_range, hostile, |other, distance| {
        let theirs = &groups[other];
        must_wait |= other != key
            && (would_meet(ours, theirs, distance) || would_meet(theirs, ours, distance));
    });
    if must_wait {
        let second = WorldTime::from_micros(state.now.as_micros().next_multiple_of(1_000_000));
        let wait = Leg { end: second + MICROSECOND, ..Leg::still(here.point, state.now) };
        movement::set_leg(state, key, wait, true);
    }
    must_wait
}
