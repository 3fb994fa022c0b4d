//! Letting time pass, and the changes of settings and of the calendar that touch every group.

use alife_core::settings::Settings;
use alife_core::{GroupId, MemberId, SiteId, Span, WorldTime};

use super::{
    casualties, flight, goods, jobs, knowledge, movement, order_start, production, seating,
    standing, tracking, visits,
};
use crate::calendar::{Calendar, check_time_of_day};
use crate::entity::{Entity, JobId};
use crate::error::Error;
use crate::orders::Task;
use crate::roster::GroupKey;
use crate::settings::WorldSettings;
use crate::state::State;
use crate::view::sight::OpenGround;

const SECOND: u64 = 1_000_000;
/// How often orders begin when the world runs by itself.
const OWN_TICK: u64 = 25_000;

/// Something that ends by itself. Those that end at the same time do so in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Expiry {
    Lease(GroupId),
    Truce(GroupId),
    Recovery(MemberId),
    Loot(Entity),
    Job(JobId),
    SiteTimer(SiteId),
}

pub(crate) fn advance(state: &mut State, span: Span) {
    let until = (state.now + span).min(WorldTime::from_micros(u64::MAX / 2));
    let grain = if state.orders.asks_for_routes { SECOND } else { OWN_TICK };
    while state.now < until {
        let micros = state.now.as_micros();
        if !state.orders.asks_for_routes && micros.is_multiple_of(OWN_TICK) {
            order_start::start_orders(state);
        }
        step(state, until.min(WorldTime::from_micros((micros / grain + 1) * grain)));
    }
}

fn step(state: &mut State, now: WorldTime) {
    flight::keep_flying(state);
    visits::visit_until(state, now);
    flight::keep_flying(state);
    while let Some(expiry) = next_expiry(state) {
        match expiry {
            Expiry::Lease(group) => standing::expire_lease(state, group),
            Expiry::Truce(group) => standing::end_truce(state, group),
            Expiry::Recovery(member) => casualties::recover(state, member),
            Expiry::Loot(holder) => goods::end_loot(state, holder),
            Expiry::Job(job) => jobs::lapse(state, job),
            Expiry::SiteTimer(site) => production::run_timer(state, site),
        }
    }
    if now.as_micros().is_multiple_of(SECOND) {
        state.roster.recent_dead.expire(now);
        tracking::update_contacts(state);
    }
    if !state.knowledge.is_scanned_by_owner {
        knowledge::scan(state, &OpenGround);
    }
}

/// The earliest of the things whose time has come.
fn next_expiry(state: &State) -> Option<Expiry> {
    let soonest = [
        state.leases.soonest().map(|(time, group)| (time, Expiry::Lease(group))),
        state.truces.soonest().map(|(time, group)| (time, Expiry::Truce(group))),
        state.roster.recoveries.soonest().map(|(time, member)| (time, Expiry::Recovery(member))),
        state.loot.soonest().map(|(time, holder)| (time, Expiry::Loot(holder))),
        state.jobs.soonest().map(|(time, job)| (time, Expiry::Job(job))),
        state.economies.timers.soonest().map(|(time, site)| (time, Expiry::SiteTimer(site))),
    ];
    let (time, expiry) = soonest.into_iter().flatten().min()?;
    (time <= state.now).then_some(expiry)
}

pub(crate) fn configure(state: &mut State, settings: WorldSettings) -> Result<(), Error> {
    settings.validate()?;
    if settings.calendar != state.settings.calendar {
        state.calendar = Calendar::new(state.now, state.calendar_reading(), settings.calendar.rate);
    }
    let speeds = |s: &WorldSettings| (s.speed, s.slow_pace, s.fast_pace, s.supplies.clone());
    let speeds_change = speeds(&settings) != speeds(&state.settings);
    if speeds_change {
        state.for_every_group(movement::halt_before_change);
    }
    let old = core::mem::replace(&mut state.settings, settings);
    if state.settings.supplies.thirst && !old.supplies.thirst {
        let now = state.whole_seconds();
        state.for_every_group(|state, key| state.roster.groups[key].watered_secs = now);
    }
    if speeds_change {
        state.for_every_group(seating::update_group);
        state.for_every_group(movement::resume);
    }
    if old.supplies.from_stock != state.settings.supplies.from_stock {
        production::update_all_timers(state);
    }
    if old.calendar != state.settings.calendar {
        state.for_every_group(retime_hold);
    }
    if old.knowledge != state.settings.knowledge {
        knowledge::update_sides(state);
    }
    state.update_meeting_ranges();
    Ok(())
}

pub(crate) fn set_time_of_day(state: &mut State, time: Span) -> Result<(), Error> {
    check_time_of_day(time)?;
    let reading = state.calendar.next_reading_for(time, state.now);
    state.calendar = Calendar::new(state.now, reading, state.settings.calendar.rate);
    state.for_every_group(retime_hold);
    Ok(())
}

/// Has a group that holds until a time of day work out again when that is.
fn retime_hold(state: &mut State, key: GroupKey) {
    if state
        .roster
        .plan(key)
        .is_some_and(|plan| matches!(plan.order().task, Task::HoldUntil { .. }))
    {
        movement::interrupt(state, key);
    }
}
