//! The orders to strike from the air and to rearm.

use alloc::vec::Vec;

use alife_core::{GroupId, SiteId, Span};

use super::{diversions, movement, order_queue, refills, shelling, supplies, waiting};
use crate::event::Event;
use crate::orders::{Diversion, Failure, Order, Outcome, Passes, Phase, Progress, Target, Task};
use crate::roster::GroupKey;
use crate::state::{Aim, Delivery, State};

/// An aircraft still lets go when the target has moved this many metres beyond its range.
const RELEASE_SLACK: f64 = 300.0;
/// A strike gives up when it has so often found that the target has moved on.
const MOST_MISSES: u8 = 12;
/// Each pass comes in on a heading this many degrees from the last one's way out.
const VEER: f64 = 30.0;

fn strike_in_hand(state: &State, key: GroupKey) -> Option<(Target, u16, Passes)> {
    let first = &state.roster.plan(key)?.orders[0];
    let Task::Strike { target, passes } = &first.order.task else { return None };
    Some((**target, *passes, first.progress.passes()))
}

/// Where to aim, and from how far.
fn next_pass(state: &State, key: GroupKey, target: Target) -> Result<(Aim, f64), Failure> {
    state.ready_ordnance(key, Delivery::Aircraft)?;
    let aim = state.aim(key, target)?;
    Ok((aim, state.ordnance_to_strike(key, aim.place)?.range))
}

/// Ends a strike that can go no further. It says whether the strike goes on.
pub(super) fn can_go_on_striking(state: &mut State, key: GroupKey) -> bool {
    let Some((target, asked, passes)) = strike_in_hand(state, key) else { return false };
    let failure = next_pass(state, key, target).err();
    if let Some(failure) = failure {
        end_strike(state, key, shelling::outcome_of(failure, asked, passes.made.into()));
    }
    failure.is_none()
}

/// Makes a pass, or turns back for one.
pub(super) fn arrive_to_strike(state: &mut State, key: GroupKey) {
    let Some((target, asked, mut passes)) = strike_in_hand(state, key) else { return };
    let (aim, range) = match next_pass(state, key, target) {
        Ok(pass) => pass,
        Err(failure) => {
            return end_strike(
                state,
                key,
                shelling::outcome_of(failure, asked, passes.made.into()),
            );
        }
    };
    let here = state.group_place(key);
    if passes.away.is_some() {
        passes.away = None;
    } else if here.distance(aim.place) > range + RELEASE_SLACK {
        passes.misses = passes.misses.saturating_add(1);
    } else {
        let loaded = state.loaded_vehicles(key, Delivery::Aircraft).map(|(vehicle, _)| vehicle);
        for aircraft in loaded.collect::<Vec<_>>() {
            shelling::fire(state, key, aircraft, aim);
        }
        let back = if state.least_speed(key) > 0.0 { 0.0 } else { 180.0 };
        let heading = here.point.heading_to(aim.place.point) + back + VEER;
        passes.away = Some(heading as u16 % 360);
        passes.made = passes.made.saturating_add(1);
    }
    if asked > 0 && passes.made >= asked {
        return end_strike(state, key, Outcome::Completed);
    }
    if passes.misses > MOST_MISSES {
        return end_strike(state, key, Outcome::Failed(Failure::Unreachable));
    }
    if let Some(plan) = state.roster.plan_mut(key) {
        plan.orders[0].progress = Progress::Passes(passes);
    }
    movement::interrupt(state, key);
}

/// Ends a strike, and sends its aircraft home unless they have more to do and the means to do it.
fn end_strike(state: &mut State, key: GroupKey, outcome: Outcome) {
    let is_in_the_air = state.roster.vehicles_of(key).any(|vehicle| state.is_airborne(vehicle));
    let is_aircraft = state.armed_vehicles(key, Delivery::Aircraft).next().is_some();
    let next = state.roster.plan(key).and_then(|plan| plan.orders.get(1));
    let goes_home = match next.map(|queued| &queued.order.task) {
        Some(Task::Rearm { .. }) => false,
        Some(Task::Strike { .. }) => is_aircraft && state.shots(key).0 == 0,
        Some(_) => is_aircraft && state.lacks_ordnance(key),
        None => is_in_the_air || (is_aircraft && state.lacks_ordnance(key)),
    };
    finish_and_go_home(state, key, outcome, goes_home);
}

fn finish_and_go_home(state: &mut State, key: GroupKey, outcome: Outcome, goes_home: bool) {
    let Some(ended) = state.roster.plan(key).map(|plan| plan.orders[0].id) else { return };
    // The way home is queued first, since an aircraft that is left with no order lands.
    if let Some(base) = state.nearest_base(key).filter(|_| goes_home) {
        let (group, order) =
            (state.roster.groups.id(key), Order::rearm(state.sites.table().id(base)));
        // A group whose queue is full is refused, and goes on with that.
        _ = diversions::divert(state, group, order, Diversion::Rearm);
    }
    order_queue::drop_orders(state, key, outcome, |queued| queued.id == ended);
}

fn base_in_hand(state: &State, key: GroupKey) -> Option<SiteId> {
    let Task::Rearm { site } = state.roster.plan(key)?.order().task else { return None };
    Some(site)
}

/// Ends an order to rearm at a site that will not do. A group that chose the site by itself chooses
/// another. It says whether the order goes on.
pub(super) fn can_go_on_rearming(state: &mut State, key: GroupKey) -> bool {
    let Some(site) = base_in_hand(state, key).and_then(|site| state.sites.table().get(site)) else {
        return true;
    };
    let site = &state.sites.table()[site];
    let is_welcome = state.is_served_by(state.roster.groups[key].side, site.owner);
    if is_welcome && state.suits_as_base(key, site) {
        return true;
    }
    let chose_it = state.roster.plan(key).is_some_and(|plan| plan.orders[0].diversion.is_some());
    finish_and_go_home(state, key, Outcome::Failed(Failure::NoBase), chose_it);
    false
}

/// Has those who are to rearm at a site that has changed hands think again.
pub(super) fn on_captured(state: &mut State, site: SiteId) {
    let Some(first) = GroupId::new(1) else { return };
    let naming = state
        .orders
        .subjects()
        .range((site.into(), first)..)
        .take_while(|(it, _)| *it == site.into());
    let groups = naming.filter_map(|(_, group)| state.roster.groups.get(*group));
    for key in groups.filter(|key| base_in_hand(state, *key) == Some(site)).collect::<Vec<_>>() {
        movement::interrupt(state, key);
    }
}

/// Starts the time that rearming takes, or goes on with it.
pub(super) fn arrive_to_rearm(state: &mut State, key: GroupKey) {
    if !can_go_on_rearming(state, key) {
        return;
    }
    let site = base_in_hand(state, key).and_then(|site| state.sites.table().get(site));
    let is_there = site.map(|site| &state.sites.table()[site]).is_some_and(|site| {
        site.place.distance(state.group_place(key)) <= site.radius + state.settings.reach
    });
    if !is_there {
        return order_queue::fail(state, key, Failure::Unreachable);
    }
    let kinds = state.roster.vehicles_of(key).map(|vehicle| state.roster.kind_of(vehicle));
    let longest = kinds.filter_map(|kind| Some(kind.ordnance.as_ref()?.rearm)).max();
    let takes = longest.filter(|_| state.lacks_ordnance(key)).unwrap_or(Span::ZERO);
    let now = state.now;
    let Some(plan) = state.roster.plan_mut(key) else { return };
    // Even a group that lacks nothing stays a moment, in which its aircraft land.
    let done = plan.orders[0].progress.deadline().unwrap_or(now + takes.max(Span::from_secs(1)));
    plan.orders[0].progress = Progress::with_deadline(done);
    waiting::wait(state, key, Phase::Waiting, done);
}

/// Rearms a group whose time at its base is up.
pub(super) fn finish_rearming(state: &mut State, key: GroupKey) {
    let Some(site) = base_in_hand(state, key).filter(|_| can_go_on_rearming(state, key)) else {
        return;
    };
    let before = state.shots(key).0;
    movement::halt(state, key);
    supplies::resupply_from(state, key, site);
    if state.settings.supplies.from_stock {
        refills::rearm(state, key, site.into(), refills::Ordnance::Included);
    } else {
        refill_ordnance(state, key);
    }
    let got_nothing = state.lacks_ordnance(key) && state.shots(key).0 == before;
    let outcome =
        if got_nothing { Outcome::Failed(Failure::NoAmmunition) } else { Outcome::Completed };
    order_queue::finish(state, key, outcome);
}

fn refill_ordnance(state: &mut State, key: GroupKey) {
    for vehicle in state.roster.vehicles_of(key).collect::<Vec<_>>() {
        let kind = state.roster.kind_of(vehicle);
        let (full, has_ordnance) = (kind.ammunition, kind.ordnance.is_some());
        if has_ordnance && state.roster.vehicles[vehicle].ammunition < full {
            state.roster.vehicles[vehicle].ammunition = full;
            state.emit(Event::Changed { entity: state.roster.vehicles.id(vehicle).into() });
        }
    }
}
