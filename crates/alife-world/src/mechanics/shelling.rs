//! The order to shell, and firing one shot. Where a shot lands and what it does are for whoever reads
//! the `Fired` event.

use alloc::vec::Vec;

use alife_core::Span;

use super::{knowledge, order_queue, waiting};
use crate::event::Event;
use crate::orders::{Failure, Outcome, Phase, Progress, Target, Task};
use crate::roster::{GroupKey, VehicleKey, flag};
use crate::state::{Aim, Delivery, State};
use crate::stimulus::{Stimulus, StimulusKind};

/// How many rounds each gun fires when the order does not say.
const ROUNDS_EACH: u32 = 6;
/// Enemies this many metres further off than the target still hear where a gun is.
const HEARD_BEYOND_TARGET: f64 = 1000.0;
/// How far the first salvo carries as a stimulus, in metres. It draws attention as a fight does.
const GUNFIRE_RANGE: f64 = 1500.0;

/// The target of the order in hand, the rounds that it asks for, and how many have been fired.
fn order_in_hand(state: &State, key: GroupKey) -> Option<(Target, u16, u32)> {
    let first = &state.roster.plan(key)?.orders[0];
    let Task::Shell { target, rounds } = &first.order.task else { return None };
    Some((**target, *rounds, first.progress.rounds_fired()))
}

/// Begins to lay the guns, which takes as long as loading them does.
pub(super) fn begin(state: &mut State, key: GroupKey) {
    let Some((target, ..)) = order_in_hand(state, key) else { return };
    match next_salvo(state, key, target) {
        Ok((.., interval)) => waiting::wait(state, key, Phase::Waiting, state.now + interval),
        Err(failure) => end(state, key, failure),
    }
}

/// Where to aim, the guns that can fire, and how long the slowest of them takes to load.
fn next_salvo(
    state: &State,
    key: GroupKey,
    target: Target,
) -> Result<(Aim, Vec<VehicleKey>, Span), Failure> {
    state.ready_ordnance(key, Delivery::Gun)?;
    let aim = state.aim(key, target)?;
    let guns: Vec<_> = state.guns_bearing(key, aim.place)?.collect();
    let interval = guns.iter().map(|(_, gun)| gun.interval).max().unwrap_or_default();
    Ok((aim, guns.into_iter().map(|(vehicle, _)| vehicle).collect(), interval))
}

/// Fires a salvo, unless a fight keeps the crews from their guns, and waits for the next.
pub(super) fn wake(state: &mut State, key: GroupKey) {
    let Some((target, rounds, mut fired)) = order_in_hand(state, key) else { return };
    let (aim, guns, interval) = match next_salvo(state, key, target) {
        Ok(salvo) => salvo,
        Err(failure) => return end(state, key, failure),
    };
    let by_default = ROUNDS_EACH * state.armed_vehicles(key, Delivery::Gun).count() as u32;
    let wanted = if rounds == 0 { by_default } else { rounds.into() };
    if !state.roster.groups[key].is(flag::ENGAGED) {
        give_position_away(state, key, aim, fired == 0);
        for gun in guns.into_iter().take(wanted.saturating_sub(fired) as usize) {
            fire(state, key, gun, aim);
            fired += 1;
        }
    }
    if fired >= wanted {
        return order_queue::finish(state, key, Outcome::Completed);
    }
    if let Some(plan) = state.roster.plan_mut(key) {
        plan.orders[0].progress = Progress::RoundsFired(fired);
    }
    waiting::wait(state, key, Phase::Waiting, state.now + interval);
}

fn give_position_away(state: &mut State, key: GroupKey, aim: Aim, is_first: bool) {
    let (group, here) = (state.roster.groups.id(key), state.group_place(key));
    if state.knowledge.is_on() {
        knowledge::hear(state, group.into(), here, here.distance(aim.place) + HEARD_BEYOND_TARGET);
    }
    if is_first {
        let gunfire = Stimulus::new(StimulusKind::Gunfire, here, GUNFIRE_RANGE).by(group);
        state.emit(Event::Stimulus(gunfire));
    }
}

fn end(state: &mut State, key: GroupKey, failure: Failure) {
    let Some((_, rounds, fired)) = order_in_hand(state, key) else { return };
    order_queue::finish(state, key, outcome_of(failure, rounds, fired));
}

/// How an order ends that can go no further, when it asked for so many shots and has made so many.
/// Once it has fired, it is done if the target is gone, or if it asked for whatever there was.
pub(super) fn outcome_of(failure: Failure, asked: u16, made: u32) -> Outcome {
    let is_done = failure == Failure::NoTarget || (failure == Failure::NoAmmunition && asked == 0);
    if made > 0 && is_done { Outcome::Completed } else { Outcome::Failed(failure) }
}

/// Fires one shot from a vehicle that is loaded.
pub(super) fn fire(state: &mut State, key: GroupKey, vehicle: VehicleKey, aim: Aim) {
    let Some(ordnance) = &state.roster.kind_of(vehicle).ordnance else { return };
    let from = state.group_place(key);
    let metres = from.distance(aim.place);
    let (flight, cost) = (ordnance.time_of_flight(metres), ordnance.cost);
    let id = state.roster.vehicles.id(vehicle);
    let event = Event::Fired {
        group: state.roster.groups.id(key),
        vehicle: id,
        side: state.roster.groups[key].side,
        kind: state.roster.vehicles[vehicle].kind.into(),
        from,
        aim: state.lead(aim, flight),
        scatter: ordnance.scatter_at(metres, aim.is_observed),
        lands: state.now + flight,
    };
    state.roster.vehicles[vehicle].ammunition -= cost;
    state.emit(event);
    state.emit(Event::Changed { entity: id.into() });
}
