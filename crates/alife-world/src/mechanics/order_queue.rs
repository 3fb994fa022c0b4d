//! Adding orders to a group's queue, and taking them off.

use alloc::vec::Vec;

use alife_core::GroupId;

use super::{knowledge, movement, routines};
use crate::entity::{Entity, OrderId};
use crate::error::Error;
use crate::event::Event;
use crate::orders::{
    Controller, Diversion, Failure, GroundQuestion, LiftStage, Order, Outcome, Phase, Plan,
    Position, Progress, Queue, QueuedOrder, Target, Task,
};
use crate::roster::{GroupKey, flag};
use crate::state::State;

pub(crate) fn give_order(
    state: &mut State,
    by: &Controller,
    group: GroupId,
    order: Order,
    position: Position,
) -> Result<OrderId, Error> {
    state.may_task(by, group)?;
    enqueue(state, group, order, position, by.is_stock())
}

/// Refuses an order that cannot be added, whoever gives it, or else returns the group's key.
pub(crate) fn check_new_order(
    state: &State,
    group: GroupId,
    order: &Order,
    position: Position,
) -> Result<GroupKey, Error> {
    let key = state.roster.groups.find(group)?;
    state.check_order(order)?;
    if position != Position::Only {
        state.check_queue_room(key)?;
    }
    Ok(key)
}

/// Adds an order, whoever holds the group. `stock` says that stock behaviour may take it back.
pub(super) fn enqueue(
    state: &mut State,
    group: GroupId,
    order: Order,
    position: Position,
    stock: bool,
) -> Result<OrderId, Error> {
    let key = check_new_order(state, group, &order, position)?;
    let id = state.orders.next_id()?;
    // An aircraft whose orders are replaced stays in the air.
    let airborne = state.roster.groups[key].is(flag::AIRBORNE);
    if position == Position::Only {
        drop_orders(state, key, Outcome::Cancelled, |_| true);
    }
    state.roster.groups[key].set(flag::AIRBORNE, airborne);
    state.orders.link_subject(group, &order);
    if order.by_contact || order.cautious || matches!(order.task.target(), Some(Target::Contact(_)))
    {
        knowledge::keep_contacts_of(state, state.roster.groups[key].side);
    }
    let plan = state.roster.groups[key].plan.get_or_insert_with(|| Plan::new(Queue::new()).into());
    let at = match position {
        Position::Last => plan.orders.len(),
        Position::Second => plan.orders.len().min(1),
        Position::First | Position::Only => 0,
    };
    plan.orders.reserve_exact(1);
    let queued = QueuedOrder { id, order, progress: Progress::None, stock, diversion: None };
    plan.orders.insert(at, queued);
    let in_garrison =
        plan.phase == Phase::Waiting && matches!(plan.order().task, Task::Garrison { .. });
    if at == 0 || in_garrison {
        movement::interrupt(state, key);
    }
    routines::schedule_new_order(state, key, at);
    Ok(id)
}

pub(crate) fn clear_orders(
    state: &mut State,
    by: &Controller,
    group: GroupId,
) -> Result<(), Error> {
    state.may_task(by, group)?;
    drop_orders(state, state.roster.groups.find(group)?, Outcome::Cancelled, |_| true);
    Ok(())
}

pub(crate) fn end_order(
    state: &mut State,
    by: &Controller,
    group: GroupId,
    order: OrderId,
    outcome: Outcome,
) -> Result<(), Error> {
    state.may_task(by, group)?;
    let key = state.roster.groups.find(group)?;
    if !state
        .roster
        .plan(key)
        .is_some_and(|plan| plan.orders.iter().any(|queued| queued.id == order))
    {
        return Err(Error::UnknownOrder { group, order });
    }
    drop_orders(state, key, outcome, |queued| queued.id == order);
    Ok(())
}

/// Ends the order in hand.
pub(super) fn finish(state: &mut State, key: GroupKey, outcome: Outcome) {
    if let Some(first) = state.roster.plan(key).map(|plan| plan.orders[0].id) {
        drop_orders(state, key, outcome, |queued| queued.id == first);
    }
}

pub(super) fn fail(state: &mut State, key: GroupKey, failure: Failure) {
    finish(state, key, Outcome::Failed(failure));
}

/// Ends the orders that `chosen` picks. One that repeats and is done goes to the back of the queue.
pub(super) fn drop_orders(
    state: &mut State,
    key: GroupKey,
    outcome: Outcome,
    chosen: impl Fn(&QueuedOrder) -> bool,
) {
    let ends_first = state.roster.plan(key).is_some_and(|plan| chosen(&plan.orders[0]));
    if ends_first {
        movement::interrupt(state, key);
    }
    let Some(mut plan) = state.roster.groups[key].plan.take() else { return };
    let group = state.roster.groups.id(key);
    let is_done = matches!(outcome, Outcome::Completed | Outcome::Closest);
    let (mut repeated, mut was_due) = (None, None);
    let mut lifts = Vec::new();
    for ended in plan.orders.drain_filter(|queued| chosen(queued)) {
        if let Task::Transport(lift) = &ended.order.task {
            lifts
                .extend(state.orders.lifts.remove(&ended.id).map(|(_, stage)| (lift.group, stage)));
        }
        state.emit(Event::OrderEnded { group, order: ended.id, outcome });
        state.orders.unlink_subject(group, &ended.order);
        if ended.order.repeats && is_done {
            was_due = ended.progress.date();
            repeated = Some(QueuedOrder { progress: Progress::None, ..ended });
        }
    }
    let has_repeated = ends_first && repeated.is_some();
    plan.orders.extend(repeated);
    // An order that stays may name the same entity as one that has ended.
    plan.orders.iter().for_each(|queued| state.orders.link_subject(group, &queued.order));
    if plan.orders.is_empty() {
        try_to_land(state, key);
    } else {
        state.roster.groups[key].plan = Some(plan);
    }
    if has_repeated {
        routines::continue_routine(state, key, was_due);
    }
    for (passengers, stage) in lifts {
        release_passengers(state, key, passengers, stage, outcome);
    }
}

/// Takes back what a transport that has ended told its passengers. If it failed with them aboard,
/// they are set down where they are, since they would otherwise ride for ever.
fn release_passengers(
    state: &mut State,
    carrier: GroupKey,
    passengers: GroupId,
    stage: LiftStage,
    outcome: Outcome,
) {
    let Some(passengers) = state.roster.groups.get(passengers) else { return };
    if let Some(order) = stage.passengers_order() {
        drop_orders(state, passengers, Outcome::Cancelled, |queued| queued.id == order);
    }
    let group = state.roster.groups.id(carrier);
    if matches!(outcome, Outcome::Failed(_))
        && state.roster.groups[passengers].carrier == Some(carrier)
        && let Ok(order) = enqueue(state, group, Order::unload(), Position::First, true)
        && let Some(plan) = state.roster.plan_mut(carrier)
    {
        plan.orders[0].diversion = Some(Diversion::Lift);
        state.emit(Event::Diverted { group, order, reason: Diversion::Lift });
    }
}

/// Fails every order that names an entity which has gone.
pub(super) fn fail_orders_naming(state: &mut State, gone: Entity) {
    while let Some(group) = state.orders.pop_group_naming(gone) {
        if let Some(key) = state.roster.groups.get(group) {
            let failed = Outcome::Failed(Failure::TargetGone);
            drop_orders(state, key, failed, |queued| queued.order.subject() == Some(gone));
        }
    }
}

/// Lands a group's aircraft if the ground allows. Over water they stay in the air, and so do those
/// that need a runway and have none.
pub(super) fn try_to_land(state: &mut State, key: GroupKey) {
    if !state.orders.asks_about_ground {
        if !state.must_keep_flying(key) || state.is_at_base(key) {
            movement::touch_down(state, key);
        }
    } else if state.roster.groups[key].is(flag::AIRBORNE) {
        let group = state.roster.groups.id(key);
        state.orders.ground_questions.push_back((group, GroundQuestion::Land));
    }
}
