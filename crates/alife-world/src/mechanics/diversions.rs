//! Giving a group orders that nobody chose, such as running away.

use alife_core::GroupId;

use super::order_queue;
use crate::entity::OrderId;
use crate::error::Error;
use crate::event::Event;
use crate::orders::{Diversion, Order, Outcome, Position, QueuedOrder, Task};
use crate::state::State;

pub(crate) fn divert(
    state: &mut State,
    group: GroupId,
    order: Order,
    reason: Diversion,
) -> Result<OrderId, Error> {
    let key = state.roster.groups.find(group)?;
    let task = state.roster.plan(key).map(|plan| &plan.order().task);
    let holds = matches!(task, Some(Task::Hold { .. } | Task::HoldUntil { .. }));
    let order = order_queue::enqueue(state, group, order, Position::First, true)?;
    // A new flight or pursuit takes the place of the last, so that a long chase cannot fill the queue.
    end_diversion(state, group, Diversion::Flight);
    end_diversion(state, group, Diversion::Pursuit);
    report_diversion(state, group, order, reason);
    // With a full queue the group still runs, and then holds where it is.
    if holds
        && reason.is_retreat()
        && let way_back = Order::move_to(state.group_place(key))
        && let Ok(way_back) = order_queue::enqueue(state, group, way_back, Position::Second, true)
    {
        report_diversion(state, group, way_back, Diversion::Return);
    }
    Ok(order)
}

/// Cancels the orders that a group took up for this reason.
pub(crate) fn end_diversion(state: &mut State, group: GroupId, reason: Diversion) {
    let Some(key) = state.roster.groups.get(group) else { return };
    let is_for_it = |queued: &QueuedOrder| queued.diversion == Some(reason);
    if state.roster.plan(key).is_some_and(|plan| plan.orders.iter().any(is_for_it)) {
        order_queue::drop_orders(state, key, Outcome::Cancelled, is_for_it);
    }
}

fn report_diversion(state: &mut State, group: GroupId, order: OrderId, reason: Diversion) {
    set_diversion(state, group, order, reason);
    state.emit(Event::Diverted { group, order, reason });
}

pub(crate) fn set_diversion(state: &mut State, group: GroupId, order: OrderId, reason: Diversion) {
    let plan = state.roster.groups.get(group).and_then(|key| state.roster.plan_mut(key));
    if let Some(queued) = plan.and_then(|plan| plan.orders.iter_mut().find(|it| it.id == order)) {
        queued.diversion = Some(reason);
    }
}
