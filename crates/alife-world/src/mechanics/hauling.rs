//! The orders to load and to deliver, from the moment that the group is there.

use alife_core::{Span, WorldTime};

use super::cargo::{self, Direction, Selection};
use super::{goods, order_queue, supplies, waiting};
use crate::entity::Entity;
use crate::event::Event;
use crate::orders::{Consignment, Failure, Outcome, Phase, RouteEnd, Task};
use crate::roster::GroupKey;
use crate::state::State;

/// How often a repeating load that found nothing looks again.
const GOODS_CHECK: Span = Span::from_secs(60);

fn consignment(state: &State, key: GroupKey) -> Option<(Direction, &Consignment)> {
    let task = &state.roster.plan(key)?.order().task;
    let direction =
        if matches!(task, Task::Load(_)) { Direction::Load } else { Direction::Deliver };
    Some((direction, task.consignment()?))
}

/// Readies a group to set off, or says why its order cannot be done.
pub(super) fn prepare(state: &mut State, key: GroupKey) -> Result<(), Failure> {
    let Some((direction, goods)) = consignment(state, key) else { return Ok(()) };
    if state.is_held_against(goods.holder, state.roster.groups[key].side) {
        return Err(Failure::Hostile);
    }
    let cargo = state.goods_of(state.cargo_holders(key));
    let has_goods = goods.good.as_deref().map_or(!cargo.is_empty(), |it| cargo.contains_key(it));
    let repeats = state.roster.plan(key).is_some_and(|plan| plan.order().repeats);
    if direction == Direction::Deliver && !has_goods && !repeats {
        return Err(Failure::NoGoods);
    }
    Ok(())
}

/// Whether the group is near enough to hand goods over. A boat serves a site from offshore.
fn is_in_reach(state: &State, key: GroupKey, holder: Entity) -> bool {
    let Some((goal, radius)) = state.goal(key) else { return false };
    let sites = state.sites.table();
    let site = if let Entity::Site(site) = holder { sites.get(site) } else { None };
    let edge = site.map_or(0.0, |site| sites[site].radius).max(radius);
    let is_aloft = state.holders_for(holder).into_iter().any(|it| {
        let vehicle =
            if let Entity::Vehicle(id) = it { state.roster.vehicles.get(id) } else { None };
        vehicle.is_some_and(|vehicle| state.is_airborne(vehicle))
    });
    !is_aloft && state.group_place(key).distance(goal) <= edge + state.settings.reach
}

/// Acts on a group's having come to the end of its route.
pub(super) fn arrive(state: &mut State, key: GroupKey) {
    let (Some(plan), Some((direction, goods))) = (state.roster.plan(key), consignment(state, key))
    else {
        return;
    };
    let (goods, end, order) = (goods.clone(), plan.end, plan.orders[0].id);
    let (has_moved, repeats) = (plan.goals_without_moving == 0, plan.order().repeats);
    let deadline = plan.orders[0].progress.deadline().unwrap_or(WorldTime::ZERO);
    if !is_in_reach(state, key, goods.holder) {
        return match end {
            // The other party has moved on.
            RouteEnd::Goal if has_moved => waiting::wait(state, key, Phase::Waiting, state.now),
            RouteEnd::Failed(failure) => order_queue::fail(state, key, failure),
            RouteEnd::Goal | RouteEnd::Closest | RouteEnd::Short => {
                order_queue::fail(state, key, Failure::Unreachable)
            }
        };
    }
    if state.is_held_against(goods.holder, state.roster.groups[key].side) {
        return order_queue::fail(state, key, Failure::Hostile);
    }
    if has_moved {
        let (group, at) = (state.roster.groups.id(key), state.group_place(key));
        state.emit(Event::Arrived { group, order, at });
    }
    // It fills its tanks before it loads, or it could take all the stock and have none to drive on.
    if let (Direction::Load, Entity::Site(site)) = (direction, goods.holder) {
        supplies::resupply_from(state, key, site);
    }
    let selection = Selection { good: goods.good.as_deref(), count: goods.count };
    let moved = cargo::exchange(state, key, (direction, goods.holder), selection);
    if let (Direction::Deliver, Entity::Site(site)) = (direction, goods.holder) {
        supplies::resupply_from(state, key, site);
    }
    if let (Direction::Deliver, Entity::Group(group), Ok(())) = (direction, goods.holder, moved)
        && state.settings.supplies.from_stock
        && group != state.roster.groups.id(key)
    {
        // It has just taken goods, so it is there.
        _ = supplies::draw_supplies(state, group);
    }
    match moved {
        Err(Failure::NoGoods)
            if repeats && direction == Direction::Load && state.now < deadline =>
        {
            waiting::wait(state, key, Phase::Waiting, deadline.min(state.now + GOODS_CHECK));
        }
        // A routine would lose an order that failed, and one bad round must not end it.
        Err(failure) if !repeats => order_queue::fail(state, key, failure),
        Ok(()) | Err(_) => order_queue::finish(state, key, Outcome::Completed),
    }
    if moved.is_ok() && direction == Direction::Load {
        goods::report_if_emptied(state, goods.holder);
    }
}

/// Fails the orders to load or deliver at a site, for those to whom it is now an enemy's.
pub(super) fn turn_back_from(state: &mut State, site: Entity) {
    for group in state.orders.groups_naming(site) {
        let Some(key) = state.roster.groups.get(group) else { continue };
        if state.is_held_against(site, state.roster.groups[key].side) {
            order_queue::drop_orders(state, key, Outcome::Failed(Failure::Hostile), |queued| {
                queued.order.task.consignment().is_some_and(|goods| goods.holder == site)
            });
        }
    }
}
