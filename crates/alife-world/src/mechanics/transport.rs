//! The order to transport a group: fetching it, waiting until it is aboard, and setting it down.
//!
//! The passengers are told what to do by diversions, which the end of the order takes back. Each
//! time that the carrier takes the order up, its stage is checked against where they really are.

use alloc::vec::Vec;

use alife_core::{GroupId, Span, WorldTime};

use super::{diversions, ground, movement, order_queue, seating, supplies, waiting};
use crate::entity::OrderId;
use crate::event::Event;
use crate::orders::{
    Diversion, Failure, GroundQuestion, LiftStage, Order, Outcome, Phase, RouteEnd, Task, Unloading,
};
use crate::roster::{GroupKey, MemberKey, VehicleKey};
use crate::state::State;

/// How often a carrier checks whether its passengers are aboard.
const BOARDING_CHECK: Span = Span::from_secs(2);

/// A transport that is in hand.
#[derive(Clone, Copy)]
struct Transport {
    order: OrderId,
    carrier: GroupKey,
    passengers: GroupKey,
    stage: Option<LiftStage>,
    deadline: WorldTime,
}

impl Transport {
    fn of(state: &State, carrier: GroupKey) -> Option<Self> {
        let first = &state.roster.plan(carrier)?.orders[0];
        let Task::Transport(lift) = &first.order.task else { return None };
        Some(Self {
            order: first.id,
            carrier,
            passengers: state.roster.groups.get(lift.group)?,
            stage: state.orders.lifts.get(&first.id).map(|(_, stage)| *stage),
            deadline: first.progress.deadline().unwrap_or(WorldTime::ZERO),
        })
    }

    fn group(self, state: &State) -> GroupId {
        state.roster.groups.id(self.passengers)
    }

    fn is_aboard(self, state: &State) -> bool {
        state.roster.groups[self.passengers].carrier == Some(self.carrier)
    }

    fn passengers_have(self, state: &State, order: OrderId) -> bool {
        let plan = state.roster.plan(self.passengers);
        plan.is_some_and(|plan| plan.orders.iter().any(|queued| queued.id == order))
    }

    /// Goes on to another stage, and ends what the passengers were told for the last one.
    fn enter(self, state: &mut State, stage: LiftStage) {
        let carrier = state.roster.groups.id(self.carrier);
        let last = state.orders.lifts.insert(self.order, (carrier, stage));
        if let Some(order) = last.and_then(|(_, last)| last.passengers_order()) {
            order_queue::drop_orders(state, self.passengers, Outcome::Completed, |it| {
                it.id == order
            });
        }
    }

    fn divert_passengers(self, state: &mut State, order: Order) -> Option<OrderId> {
        diversions::divert(state, self.group(state), order, Diversion::Lift).ok()
    }

    /// The vehicle that the passengers are to make for, or why they cannot ride.
    fn vehicle(self, state: &State) -> Result<VehicleKey, Failure> {
        let roster = &state.roster;
        let (ours, theirs) = (&roster.groups[self.carrier], &roster.groups[self.passengers]);
        if state.relations.at_odds_with(ours.side).contains(theirs.side) {
            return Err(Failure::Hostile);
        }
        if theirs.first_vehicle.is_some() || theirs.carrier.is_some() {
            return Err(Failure::CannotBoard);
        }
        let usable = roster.vehicles_of(self.carrier).filter(|it| !roster.refuses_boarding(*it));
        let seats: usize = usable.clone().map(|it| roster.free_seats(it).count()).sum();
        let on_foot = |member: &MemberKey| roster.members[*member].vehicle.is_none();
        let walkers = roster.members_of(self.passengers).filter(on_foot).count();
        usable.clone().next().filter(|_| seats >= walkers).ok_or(Failure::NoSeat)
    }

    fn wait_for_boarding(self, state: &mut State) {
        let wake = self.deadline.min(state.now + BOARDING_CHECK);
        waiting::wait(state, self.carrier, Phase::Waiting, wake);
    }
}

/// Takes the order up, and says whether the carrier is now to head for its goal.
pub(super) fn take_up(state: &mut State, key: GroupKey) -> Result<bool, Failure> {
    let transport = Transport::of(state, key).ok_or(Failure::TargetGone)?;
    if state.now >= transport.deadline {
        return Err(Failure::TimedOut);
    }
    match transport.stage {
        Some(LiftStage::SettingDown { at, .. }) if transport.is_aboard(state) => {
            if at.is_none() {
                try_to_set_down(state, transport, true);
            }
            return Ok(at.is_some());
        }
        // The host has let them out by itself.
        Some(LiftStage::SettingDown { .. }) => set_down_here(state, transport),
        _ if transport.is_aboard(state) => {
            transport.enter(state, LiftStage::Carrying);
            return Ok(true);
        }
        Some(LiftStage::Boarding(order)) if transport.passengers_have(state, order) => {
            transport.wait_for_boarding(state);
        }
        Some(LiftStage::Boarding(_)) => {
            return Err(transport.vehicle(state).err().unwrap_or(Failure::CannotBoard));
        }
        Some(LiftStage::Fetching(_)) => return transport.vehicle(state).map(|_| true),
        Some(LiftStage::Carrying) | None => {
            transport.vehicle(state)?;
            let wait = Order::hold(transport.deadline - state.now);
            let wait = transport.divert_passengers(state, wait);
            transport.enter(state, LiftStage::Fetching(wait));
            return Ok(true);
        }
    }
    Ok(false)
}

/// Has a carrier whose passengers are still coming go on waiting, and says whether it does.
pub(super) fn stay_if_boarding(state: &mut State, key: GroupKey) -> bool {
    let Some(transport) = Transport::of(state, key) else { return false };
    let Some(LiftStage::Boarding(order)) = transport.stage else { return false };
    if state.now < transport.deadline && transport.passengers_have(state, order) {
        transport.wait_for_boarding(state);
    } else {
        movement::interrupt(state, key);
    }
    true
}

/// Acts on a carrier's having come to the end of its route.
pub(super) fn arrive(state: &mut State, key: GroupKey) {
    let (Some(transport), Some(plan)) = (Transport::of(state, key), state.roster.plan(key)) else {
        return;
    };
    let (end, has_moved) = (plan.end, plan.goals_without_moving == 0);
    let distance = state.group_place(key).distance(state.group_place(transport.passengers));
    let is_fetching = matches!(transport.stage, Some(LiftStage::Fetching(_)));
    match (transport.stage, end) {
        // They got in or out on the way.
        _ if is_fetching == transport.is_aboard(state) => movement::interrupt(state, key),
        (Some(LiftStage::SettingDown { .. }), _) => try_to_set_down(state, transport, false),
        (_, RouteEnd::Failed(failure)) => order_queue::fail(state, key, failure),
        (_, RouteEnd::Goal) if is_fetching && has_moved && distance > state.settings.reach => {
            movement::interrupt(state, key)
        }
        _ if is_fetching => call_aboard(state, transport),
        _ => {
            let is_short_of_goal = end != RouteEnd::Goal;
            transport.enter(state, LiftStage::SettingDown { at: None, is_short_of_goal });
            try_to_set_down(state, transport, true);
        }
    }
}

fn call_aboard(state: &mut State, transport: Transport) {
    let order = transport.vehicle(state).and_then(|vehicle| {
        let board = Order::board(state.roster.vehicles.id(vehicle));
        transport.divert_passengers(state, board).ok_or(Failure::CannotBoard)
    });
    match order {
        Ok(order) => {
            transport.enter(state, LiftStage::Boarding(order));
            transport.wait_for_boarding(state);
        }
        Err(failure) => order_queue::fail(state, transport.carrier, failure),
    }
}

fn try_to_set_down(state: &mut State, transport: Transport, may_move: bool) {
    if state.orders.asks_about_ground {
        ground::ask(state, transport.carrier, GroundQuestion::Unload { may_move });
        // The order must end in time even if the answer is lost in a restart.
        waiting::wake_by(
            state,
            transport.carrier,
            transport.deadline.min(state.now + BOARDING_CHECK),
        );
    } else {
        set_down_here(state, transport);
    }
}

fn is_short_of_goal(state: &State, transport: Transport) -> Option<bool> {
    match state.orders.lifts.get(&transport.order)?.1 {
        LiftStage::SettingDown { is_short_of_goal, .. } => Some(is_short_of_goal),
        LiftStage::Fetching(_) | LiftStage::Boarding(_) | LiftStage::Carrying => None,
    }
}

fn set_down_here(state: &mut State, transport: Transport) {
    let is_short = is_short_of_goal(state, transport) == Some(true);
    let (group, at) =
        (state.roster.groups.id(transport.carrier), state.group_place(transport.carrier));
    state.emit(Event::Arrived { group, order: transport.order, at });
    if transport.is_aboard(state) {
        let members: Vec<MemberKey> = state.roster.members_of(transport.passengers).collect();
        seating::set_down(state, members);
    }
    let outcome = if is_short { Outcome::Closest } else { Outcome::Completed };
    order_queue::finish(state, transport.carrier, outcome);
    supplies::resupply_at_site(state, transport.carrier);
}

/// Takes the answer to where the passengers can be set down.
pub(super) fn answer_unloading(state: &mut State, key: GroupKey, unloading: Unloading) {
    let Some(transport) = Transport::of(state, key) else { return };
    let Some(is_short_of_goal) = is_short_of_goal(state, transport) else { return };
    match unloading {
        Unloading::Here => set_down_here(state, transport),
        Unloading::Nowhere => order_queue::fail(state, key, Failure::NoGround),
        Unloading::At(place) => {
            let is_far = state.group_place(key).distance(place) > 2.0 * state.settings.reach;
            let (at, is_short_of_goal) = (Some(place), is_short_of_goal || is_far);
            transport.enter(state, LiftStage::SettingDown { at, is_short_of_goal });
            movement::interrupt(state, key);
        }
    }
}
