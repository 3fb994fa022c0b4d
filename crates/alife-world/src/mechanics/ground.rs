//! The steps of an order that depend on the ground: landing, unloading and getting into a vehicle.
//!
//! The world knows no terrain. By itself it takes any ground to be fit, and in a runtime it asks.

use alife_core::{GroupId, WorldTime};

use super::{boarding, movement, order_queue};
use crate::error::Error;
use crate::orders::{Failure, GroundQuestion, Outcome, Phase, Progress, Task};
use crate::roster::GroupKey;
use crate::state::State;

fn is_at_rest(state: &State, key: GroupKey) -> bool {
    matches!(state.roster.phase(key), None | Some(Phase::Waiting | Phase::Stalled | Phase::Riding))
}

pub(crate) fn ask_to_land(state: &mut State, group: GroupId) {
    if let Some(key) = state.roster.groups.get(group).filter(|key| is_at_rest(state, *key)) {
        order_queue::try_to_land(state, key);
    }
}

pub(crate) fn land(state: &mut State, group: GroupId) {
    let is_falling = |key| state.roster.groups[key].speed == 0.0 && state.must_keep_flying(key);
    let can_land = |key: &GroupKey| is_at_rest(state, *key) || is_falling(*key);
    if let Some(key) = state.roster.groups.get(group).filter(can_land) {
        movement::touch_down(state, key);
    }
}

/// Puts a question about the ground, and has the group wait for the answer.
pub(super) fn ask(state: &mut State, key: GroupKey, question: GroundQuestion) {
    if let Some(plan) = state.roster.plan_mut(key) {
        (plan.phase, plan.wake) = (Phase::Waiting, WorldTime::NEVER);
    }
    state.orders.ground_questions.push_back((state.roster.groups.id(key), question));
}

pub(super) fn try_to_unload(state: &mut State, key: GroupKey, may_move: bool) {
    if state.orders.asks_about_ground {
        ask(state, key, GroundQuestion::Unload { may_move });
    } else {
        unload_here(state, key);
    }
}

pub(super) fn unload_here(state: &mut State, key: GroupKey) {
    let refused = Outcome::Failed(Failure::CannotBoard);
    let outcome = boarding::unload(state, key).map_or(refused, |()| Outcome::Completed);
    order_queue::finish(state, key, outcome);
}

pub(super) fn try_to_board(state: &mut State, key: GroupKey) {
    match state.goal(key) {
        Some((at, _)) if state.orders.asks_about_ground => {
            ask(state, key, GroundQuestion::Board { at })
        }
        _ => board_here(state, key),
    }
}

pub(super) fn board_here(state: &mut State, key: GroupKey) {
    let Some(&Task::Board { vehicle }) = state.roster.plan(key).map(|plan| &plan.order().task)
    else {
        return;
    };
    let outcome =
        match state.roster.vehicles.find(vehicle).and_then(|it| boarding::board(state, key, it)) {
            Ok(()) => Outcome::Completed,
            Err(Error::NoSeat(_)) => Outcome::Failed(Failure::NoSeat),
            Err(_) => Outcome::Failed(Failure::CannotBoard),
        };
    order_queue::finish(state, key, outcome);
}

/// A group stops some way short of a vehicle. With a wall between, it tries once to go all the way.
pub(super) fn go_round_to_board(state: &mut State, key: GroupKey) {
    let Some(plan) = state.roster.plan_mut(key) else { return };
    if plan.orders[0].progress.is_none() {
        plan.orders[0].progress = Progress::GoingUpToVehicle;
        movement::interrupt(state, key);
    } else {
        order_queue::fail(state, key, Failure::Unreachable);
    }
}
