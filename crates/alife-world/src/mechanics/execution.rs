//! Taking a group to the goal of its order: getting a route, following it, and arriving.
//!
//! These functions call each other in a ring, since arriving at one goal may set off for the next.

use alife_core::WorldTime;

use super::detours::ZoneCheck;
use super::{
    cargo, detours, following, ground, hauling, movement, order_queue, seating, sorties, supplies,
    transport, waiting,
};
use crate::entity::OrderId;
use crate::event::Event;
use crate::orders::{Failure, Outcome, Phase, Progress, RouteAction, RouteEnd, Task, Waypoint};
use crate::roster::{GroupKey, flag};
use crate::state::State;
use crate::zones::{Ban, Zone};

/// Arrives if the goal is near enough, and otherwise gets the group ready and asks for a route.
pub(super) fn head_for_goal(state: &mut State, key: GroupKey) {
    let Some((goal, radius)) = state.goal(key) else {
        return order_queue::fail(state, key, Failure::TargetGone);
    };
    let (here, side) = (state.group_place(key), state.roster.groups[key].side);
    if here.distance(goal) <= radius + 0.01 {
        return arrive_without_moving(state, key, RouteEnd::Goal);
    }
    if !waiting::schedule_target_check(state, key, here.distance(goal)) {
        return order_queue::fail(state, key, Failure::TimedOut);
    }
    if state.roster.groups[key].carrier.is_some() {
        return waiting::wait_for_change(state, key, Phase::Riding);
    }
    let shuts_out = |zone: &Zone| zone.contains(goal) && !zone.contains(here);
    if state.zones_banning(Ban::Entry, side).any(shuts_out) {
        return order_queue::fail(state, key, Failure::Forbidden);
    }
    if !state.roster.groups[key].is(flag::REAL) {
        supplies::resupply_at_site(state, key);
        if state.roster.plan(key).is_some_and(|plan| plan.order().task.consignment().is_some()) {
            cargo::shift_from_stuck_vehicles(state, key);
        }
        if let Err(failure) = seating::prepare_to_move(state, key) {
            return order_queue::fail(state, key, failure);
        }
        if state.roster.groups[key].is(flag::STARTING)
            && state.roster.phase(key) == Some(Phase::Starting)
        {
            // Getting ready changed its seats, so it is already due to begin again.
            return;
        }
        if state.roster.groups[key].speed == 0.0 {
            return waiting::wait_for_change(state, key, Phase::Stalled);
        }
    }
    request_route(state, key);
}

/// Asks for a route, or takes a straight line if nobody plans routes.
fn request_route(state: &mut State, key: GroupKey) {
    if let Some(plan) = state.roster.plan_mut(key) {
        plan.phase = Phase::WantsRoute;
    }
    if state.orders.asks_for_routes {
        return state
            .orders
            .route_requests
            .push_back((state.roster.groups.id(key), RouteAction::Plan));
    }
    match state.destination(key).filter(|to| to.map == state.roster.groups[key].map) {
        Some(to) => take_route(state, key, &[Waypoint::new(to)], RouteEnd::Goal),
        None => order_queue::fail(state, key, Failure::Unreachable),
    }
}

/// Puts a group on a route that has been found for it, unless a zone forbids that.
pub(super) fn take_route(state: &mut State, key: GroupKey, route: &[Waypoint], end: RouteEnd) {
    match detours::check_zones(state, key, route) {
        ZoneCheck::Clear => {}
        ZoneCheck::GoRound => return request_route(state, key),
        ZoneCheck::Forbidden => return order_queue::fail(state, key, Failure::Forbidden),
    }
    if state.is_circling(key) {
        movement::halt(state, key);
    }
    let here = state.group_place(key);
    let is_detour = state.orders.detour_point(state.roster.groups.id(key)).is_some();
    let goal = state.goal(key).filter(|(_, radius)| *radius > 0.0 && !is_detour);
    let is_column = state.roster.vehicles_of(key).nth(1).is_some();
    let Some(plan) = state.roster.plan_mut(key) else { return };
    if is_column && plan.steps.is_empty() {
        // The vehicles behind need to know where the first leg began.
        plan.steps.push(Waypoint::new(here));
        plan.cursor = 1;
    }
    let steps_before = plan.steps.len();
    let added = plan.append_route(here, route, goal);
    let end = if added.enters_goal { RouteEnd::Goal } else { end };
    if added.metres < 0.01 {
        plan.steps.truncate(steps_before);
        return if is_detour {
            end_detour_leg(state, key)
        } else {
            arrive_without_moving(state, key, end)
        };
    }
    if !is_detour && let Some(last) = plan.steps.last_mut() {
        last.stop = true;
        if plan.lap > 0 {
            plan.lap += 1;
        }
    }
    (plan.phase, plan.end, plan.goals_without_moving) = (Phase::Travelling, end, 0);
    movement::set_off(state, key, state.now);
}

/// Goes on from the step that the group has just reached.
pub(super) fn pass_step(state: &mut State, key: GroupKey, time: WorldTime) {
    let Some(plan) = state.roster.plan_mut(key) else { return };
    let stop = plan.steps[plan.cursor as usize].stop;
    plan.cursor += 1;
    let is_last = plan.cursor as usize == plan.steps.len();
    if is_last {
        movement::halt(state, key);
    }
    match (stop, is_last) {
        (true, _) => arrive(state, key, time),
        (false, true) => end_detour_leg(state, key),
        (false, false) => movement::start_next_leg(state, key, time),
    }
}

/// Tries for the goal again from the point beside a zone that the group has reached.
fn end_detour_leg(state: &mut State, key: GroupKey) {
    if let Some(detour) = state.orders.detours.get_mut(&state.roster.groups.id(key)) {
        detour.via = None;
    }
    head_for_goal(state, key);
}

/// Arrives without having moved.
fn arrive_without_moving(state: &mut State, key: GroupKey, end: RouteEnd) {
    let Some(plan) = state.roster.plan_mut(key) else { return };
    plan.forget_route();
    plan.end = end;
    plan.goals_without_moving += 1;
    arrive(state, key, state.now);
}

/// Acts on a group's having come to the end of its route, or to a point of its patrol, at `time`.
fn arrive(state: &mut State, key: GroupKey, time: WorldTime) {
    let Some(plan) = state.roster.plan(key) else { return };
    let is_near_goal = |slack: f64| {
        let here = state.group_place(key);
        state.goal(key).is_some_and(|(goal, radius)| here.distance(goal) - radius <= slack)
    };
    let (order, has_moved) = (plan.orders[0].id, plan.goals_without_moving == 0);
    let done = if plan.end == RouteEnd::Closest { Outcome::Closest } else { Outcome::Completed };
    match (&plan.order().task, plan.end) {
        (Task::Patrol { .. }, _) => {
            if has_moved {
                report_arrival(state, key, order);
            }
            continue_patrol(state, key, time);
        }
        (Task::Follow { .. }, _) => following::arrive(state, key),
        (Task::Load(_) | Task::Deliver(_), _) => hauling::arrive(state, key),
        (Task::Transport(_), _) => transport::arrive(state, key),
        (Task::Strike { .. }, _) => sorties::arrive_to_strike(state, key),
        (Task::Rearm { .. }, _) => sorties::arrive_to_rearm(state, key),
        (Task::Unload, _) => ground::try_to_unload(state, key, false),
        (Task::Board { .. }, _) if is_near_goal(state.settings.reach * 0.75) => {
            ground::try_to_board(state, key)
        }
        (Task::Chase { .. }, _) if is_near_goal(1.0) => {
            report_arrival(state, key, order);
            order_queue::finish(state, key, Outcome::Completed);
        }
        // The target has moved on, or is out of reach for now.
        (Task::Chase { .. }, _) | (Task::Board { .. }, RouteEnd::Goal) => {
            let wake = if has_moved { state.now } else { plan.wake };
            waiting::wait(state, key, Phase::Waiting, wake);
        }
        (_, RouteEnd::Failed(failure)) => order_queue::fail(state, key, failure),
        (Task::Board { .. }, _) => order_queue::fail(state, key, Failure::Unreachable),
        (_, RouteEnd::Short) => {
            state.emit(Event::Stalled { group: state.roster.groups.id(key), order });
            waiting::wait(state, key, Phase::Stalled, WorldTime::NEVER);
        }
        (Task::Garrison { .. }, _) => enter_garrison(state, key, done),
        (
            Task::Move { .. } | Task::Shell { .. } | Task::Hold { .. } | Task::HoldUntil { .. },
            _,
        ) => {
            report_arrival(state, key, order);
            order_queue::finish(state, key, done);
        }
    }
}

fn report_arrival(state: &mut State, key: GroupKey, order: OrderId) {
    let (group, at) = (state.roster.groups.id(key), state.group_place(key));
    state.emit(Event::Arrived { group, order, at });
    supplies::resupply_at_site(state, key);
}

/// Has a group that is at its site stay there, or ends the order as `done` if another is behind it.
fn enter_garrison(state: &mut State, key: GroupKey, done: Outcome) {
    let Some(plan) = state.roster.plan_mut(key) else { return };
    let (order, is_relieved) = (plan.orders[0].id, plan.orders.len() > 1);
    if core::mem::replace(&mut plan.orders[0].progress, Progress::InGarrison).is_none() {
        report_arrival(state, key, order);
    }
    if is_relieved {
        order_queue::finish(state, key, done);
    } else {
        waiting::wait(state, key, Phase::Waiting, WorldTime::NEVER);
    }
}

/// Turns for a patrol's next point: along the lap that it knows, or by a new route.
fn continue_patrol(state: &mut State, key: GroupKey, time: WorldTime) {
    let Some(plan) = state.roster.plan_mut(key) else { return };
    let Task::Patrol { places } = &plan.order().task else { return };
    let points = places.len();
    let next_point = (plan.orders[0].progress.patrol_point() + 1) % points;
    plan.orders[0].progress = Progress::PatrolPoint(next_point as u32);
    if usize::from(plan.goals_without_moving) >= points {
        let failure =
            if let RouteEnd::Failed(failure) = plan.end { failure } else { Failure::Unreachable };
        return order_queue::fail(state, key, failure);
    }
    if next_point == 0 && plan.orders.len() > 1 {
        return order_queue::finish(state, key, Outcome::Completed);
    }
    plan.reuse_or_begin_lap(points);
    if (plan.cursor as usize) < plan.steps.len() {
        movement::set_off(state, key, time);
    } else {
        movement::halt(state, key);
        head_for_goal(state, key);
    }
}
