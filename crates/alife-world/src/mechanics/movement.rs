//! Virtual movement: putting a group on a leg, halting it, and interrupting its order.

use alloc::vec::Vec;

use alife_core::{MapId, Place, Span, WorldTime};

use super::{knowledge, tracking};
use crate::content::Force;
use crate::event::Event;
use crate::leg::{Leg, MICROSECOND};
use crate::orders::{Phase, RouteAction, Task};
use crate::roster::{GroupKey, flag};
use crate::state::State;

/// The least time between two points of a patrol, so that a tiny lap cannot flood a tick.
const SHORTEST_PATROL_LEG: Span = Span::from_millis(100);

/// Lays the leg to the next step of the route, unless something holds the group.
pub(super) fn start_next_leg(state: &mut State, key: GroupKey, start: WorldTime) {
    let row = &state.roster.groups[key];
    let Some(plan) = row.plan.as_ref().filter(|plan| plan.phase == Phase::Travelling) else {
        return;
    };
    let Some(step) = plan.steps.get(plan.cursor as usize) else { return };
    if row.is(flag::REAL | flag::ENGAGED) || row.carrier.is_some() {
        return;
    }
    let from = row.leg.at(state.now);
    let leg = if let Some(wait) = step.travel.gate_time() {
        Leg { end: start + wait + MICROSECOND, ..Leg::still(from, start) }
    } else {
        if row.speed == 0.0 {
            return interrupt(state, key);
        }
        let speed = state.leg_speed(key, step.travel, plan.order().pace);
        let next = state.turning_point(key, step.place.point, speed).unwrap_or(step.place.point);
        let length = from.distance(next);
        // The leg is cut short where the fuel runs out, or where thirst changes the speed.
        let range = state.fuel_range(key).min(state.seconds_at_one_speed(key) * speed);
        let to = if length > range { from.lerp(next, range / length) } else { next };
        let ends_at_patrol_point = step.stop && matches!(plan.order().task, Task::Patrol { .. });
        // An aircraft that cannot hover has its turns to make a lap take time.
        let may_dawdle = ends_at_patrol_point && state.least_speed(key) == 0.0;
        let least = if may_dawdle { SHORTEST_PATROL_LEG } else { MICROSECOND };
        let duration = Span::from_secs_f64(length.min(range) / speed).max(least);
        Leg { from, to, start, end: start + duration }
    };
    if !row.is(flag::MOVING) {
        let is_aircraft = |vehicle| state.roster.kind_of(vehicle).force == Force::Air;
        let flies = state.roster.vehicles_of(key).any(is_aircraft);
        state.roster.groups[key].set(flag::AIRBORNE, flies);
        state.roster.clear_posts(key);
    }
    if leg.from != leg.to && state.least_speed(key) > 0.0 {
        // Its next turn starts from this heading, when the leg is over and no longer shows it.
        state.roster.groups[key].heading = leg.from.heading_to(leg.to) as f32;
    }
    set_leg(state, key, leg, true);
}

/// Sends a group down its route. A virtual group starts a leg, and the host is told about a real
/// one.
pub(super) fn set_off(state: &mut State, key: GroupKey, time: WorldTime) {
    if state.roster.groups[key].is(flag::REAL) {
        state.emit(Event::Rerouted { group: state.roster.groups.id(key) });
    }
    start_next_leg(state, key, time);
}

/// Gives a leg to a group and to all that it carries.
pub(super) fn set_leg(state: &mut State, key: GroupKey, leg: Leg, moving: bool) {
    set_leg_alone(state, key, leg, moving);
    if state.roster.groups[key].is(flag::CARRYING) {
        // The list is not held while it is changed, so each passenger group is found afresh.
        for at in 0.. {
            let Some(passenger) = state.roster.carried_groups(key).nth(at) else {
                return state.roster.groups[key].set(flag::CARRYING, at > 0);
            };
            set_leg_alone(state, passenger, leg, moving);
        }
    }
}

fn set_leg_alone(state: &mut State, key: GroupKey, leg: Leg, moving: bool) {
    tracking::wake_neighbours(state, key);
    let row = &mut state.roster.groups[key];
    row.leg = leg;
    row.set(flag::MOVING, moving);
    knowledge::on_leg_changed(state, key);
    tracking::reschedule(state, key);
}

/// Stops a group where it is now, with its route kept.
pub(super) fn halt(state: &mut State, key: GroupKey) {
    state.note_halt(key);
    if !state.roster.groups[key].is(flag::MOVING) {
        return;
    }
    let leg = &state.roster.groups[key].leg;
    let (from, here) = (leg.from, leg.at(state.now));
    if state.settings.supplies.fuel {
        burn_fuel(state, key, from.distance(here));
    }
    state.roster.groups[key].heading = state.roster.heading(key) as f32;
    set_leg(state, key, Leg::still(here, state.now), false);
}

/// Puts a group's aircraft on the ground where they are.
pub(super) fn touch_down(state: &mut State, key: GroupKey) {
    if state.is_circling(key) {
        halt(state, key);
    }
    state.roster.groups[key].set(flag::AIRBORNE, false);
}

/// Sends a halted group on, unless something still holds it.
pub(super) fn resume(state: &mut State, key: GroupKey) {
    if !state.roster.groups[key].is(flag::MOVING) {
        start_next_leg(state, key, state.now);
    }
}

/// Lays the rest of the leg again, at the speed that now holds.
pub(super) fn change_speed(state: &mut State, key: GroupKey) {
    halt_before_change(state, key);
    resume(state, key);
}

/// Halts a group and burns the fuel for what it has travelled, before its speed or fuel changes. A
/// group that is waiting out a gate goes on waiting.
pub(super) fn halt_before_change(state: &mut State, key: GroupKey) {
    let leg = state.roster.groups[key].leg;
    if state.roster.is_on_own_leg(key) && leg.from != leg.to {
        halt(state, key);
    }
}

pub(super) fn burn_fuel(state: &mut State, key: GroupKey, metres: f64) {
    let mut next = state.roster.groups[key].first_vehicle;
    while let Some(vehicle) = next {
        let range = state.roster.kind_of(vehicle).range;
        let row = &mut state.roster.vehicles[vehicle];
        let had_fuel = row.fuel > 0.0;
        // Less than a metre's worth counts as none, or rounding would give ever shorter legs.
        let left = row.fuel - metres / range;
        row.fuel = if left * range >= 1.0 { left } else { 0.0 };
        next = row.next;
        if had_fuel && row.fuel == 0.0 {
            state.roster.groups[key].speed = 0.0;
            state.emit(Event::OutOfFuel { vehicle: state.roster.vehicles.id(vehicle) });
        }
    }
}

/// Stops whatever the group is doing, so that it takes up its first order afresh.
pub(crate) fn interrupt(state: &mut State, key: GroupKey) {
    if state.roster.groups[key].carrier.is_none() {
        halt(state, key);
    }
    let (group, row) = (state.roster.groups.id(key), &mut state.roster.groups[key]);
    let (is_real, is_queued) = (row.is(flag::REAL), row.is(flag::STARTING));
    let Some(plan) = row.plan.as_deref_mut() else { return };
    let phase = core::mem::replace(&mut plan.phase, Phase::Starting);
    plan.forget_route();
    (plan.wake, plan.goals_without_moving) = (WorldTime::NEVER, 0);
    row.set(flag::STARTING, true);
    if !is_queued {
        state.orders.starting.push_back(group);
    }
    state.orders.detours.remove(&group);
    match phase {
        Phase::AwaitsRoute => state.orders.route_requests.push_back((group, RouteAction::Cancel)),
        Phase::Travelling if is_real => state.emit(Event::Rerouted { group }),
        Phase::Starting
        | Phase::WantsRoute
        | Phase::Travelling
        | Phase::Waiting
        | Phase::Stalled
        | Phase::Riding
        | Phase::Pausing => {}
    }
}

/// Puts a group, and all that it carries, somewhere else at once.
pub(super) fn jump(state: &mut State, key: GroupKey, to: Place, time: WorldTime) {
    let passengers: Vec<_> = state.roster.carried_groups(key).collect();
    for group in [key].into_iter().chain(passengers) {
        relocate(state, group, to.map, Leg::still(to.point, time), false);
    }
}

fn relocate(state: &mut State, key: GroupKey, map: MapId, leg: Leg, moving: bool) {
    tracking::unindex_group(state, key);
    state.roster.groups[key].map = map;
    set_leg_alone(state, key, leg, moving);
    tracking::index_group(state, key);
}

/// Puts a group that has just been taken aboard on its carrier's leg.
pub(super) fn ride_with(state: &mut State, key: GroupKey, carrier: GroupKey) {
    let row = &mut state.roster.groups[carrier];
    row.set(flag::CARRYING, true);
    let (map, leg, moving) = (row.map, row.leg, row.is(flag::MOVING));
    relocate(state, key, map, leg, moving);
}
