//! The exchange with whoever plans routes and knows the ground.

use alloc::format;
use alloc::vec::Vec;

use alife_core::{GroupId, Place};

use super::{execution, ground, movement, order_queue, transport};
use crate::error::Error;
use crate::geometry::grid_point;
use crate::orders::{
    Failure, Outcome, Phase, Progress, RouteAction, RouteEnd, RouteRequest, Task, Unloading,
    Waypoint,
};
use crate::roster::GroupKey;
use crate::state::State;

pub(crate) fn poll_route_request(state: &mut State) -> Option<RouteRequest> {
    loop {
        let (group, action) = state.orders.route_requests.pop_front()?;
        if action == RouteAction::Cancel {
            return Some(RouteRequest::Cancel { group });
        }
        let Some(key) = state
            .roster
            .groups
            .get(group)
            .filter(|key| state.roster.phase(*key) == Some(Phase::WantsRoute))
        else {
            continue;
        };
        let Some(to) = state.destination(key) else {
            movement::interrupt(state, key);
            continue;
        };
        state.roster.plan_mut(key)?.phase = Phase::AwaitsRoute;
        return Some(RouteRequest::Plan { group, from: state.group_place(key), to });
    }
}

pub(crate) fn set_route(
    state: &mut State,
    group: GroupId,
    route: &[Waypoint],
    end: RouteEnd,
) -> Result<(), Error> {
    let key = state.roster.groups.find(group)?;
    if state.roster.phase(key) != Some(Phase::AwaitsRoute) {
        return Err(Error::invalid(format!("group {group}"), "has not asked for a route"));
    }
    state.check_route(state.group_place(key), route)?;
    execution::take_route(state, key, route, end);
    Ok(())
}

/// Interrupts every group that is stalled, or has a leg still to travel for which `broken` is true.
pub(crate) fn replan(
    state: &mut State,
    mut broken: impl FnMut(&State, GroupKey, Place, &Waypoint) -> bool,
) {
    let is_affected = |key: &GroupKey| {
        let Some(plan) = state.roster.plan(*key) else { return false };
        let mut legs = plan.legs_to_travel(state.group_place(*key));
        plan.phase == Phase::Stalled || legs.any(|(from, to)| broken(state, *key, from, to))
    };
    let affected: Vec<_> = state.roster.groups.keys().filter(is_affected).collect();
    affected.into_iter().for_each(|key| movement::interrupt(state, key));
}

pub(crate) fn replan_group(state: &mut State, group: GroupId) -> Result<(), Error> {
    movement::interrupt(state, state.roster.groups.find(group)?);
    Ok(())
}

/// The group and its task, if it is still waiting with an order in hand.
fn awaiting_answer(state: &State, group: GroupId) -> Option<(GroupKey, &Task)> {
    let key = state.roster.groups.get(group)?;
    let plan = state.roster.plan(key).filter(|plan| plan.phase == Phase::Waiting)?;
    Some((key, &plan.order().task))
}

pub(crate) fn answer_unloading(state: &mut State, group: GroupId, unloading: Unloading) {
    if let Some((key, Task::Transport(_))) = awaiting_answer(state, group) {
        return transport::answer_unloading(state, key, unloading);
    }
    let Some((key, Task::Unload)) = awaiting_answer(state, group) else { return };
    match unloading {
        Unloading::Here => ground::unload_here(state, key),
        Unloading::Nowhere => order_queue::finish(state, key, Outcome::Failed(Failure::NoGround)),
        Unloading::At(place) => {
            if let Some(plan) = state.roster.plan_mut(key) {
                plan.orders[0].progress = Progress::UnloadAt(grid_point(place.point));
            }
            execution::head_for_goal(state, key);
        }
    }
}

pub(crate) fn answer_boarding(state: &mut State, group: GroupId, can_get_in: bool) {
    match awaiting_answer(state, group) {
        Some((key, Task::Board { .. })) if can_get_in => ground::board_here(state, key),
        Some((key, Task::Board { .. })) => ground::go_round_to_board(state, key),
        _ => {}
    }
}
