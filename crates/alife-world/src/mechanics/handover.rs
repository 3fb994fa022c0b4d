//! Holding groups for a fight, handing them to the host, and writing back what became of them.
//!
//! What is written back gives no `Changed` event, since the caller is the one who knows.

use alife_core::{GroupId, MemberId, Place, Pose, VehicleId};

use super::{casualties, execution, movement, order_queue, seating, tracking, vehicles};
use crate::error::{Error, check_share};
use crate::event::Event;
use crate::leg::Leg;
use crate::orders::{Outcome, Phase, Travel, Waypoint};
use crate::roster::{BEEN_REAL, FULL_SHARE, GroupKey, Part, flag, to_steps};
use crate::state::State;

/// How many waypoints ahead a real group may turn out to be.
const LOOK_AHEAD: usize = 8;

pub(crate) fn set_engaged(state: &mut State, group: GroupId, engaged: bool) -> Result<(), Error> {
    let key = state.roster.groups.find(group)?;
    if state.roster.groups[key].is(flag::ENGAGED) == engaged
        || (engaged && state.must_keep_flying(key))
    {
        return Ok(());
    }
    state.roster.groups[key].set(flag::ENGAGED, engaged);
    state.emit(if engaged { Event::Engaged { group } } else { Event::Disengaged { group } });
    match (engaged, state.roster.groups[key].carrier) {
        (true, None) => movement::halt(state, key),
        (false, None) => movement::resume(state, key),
        (_, Some(_)) => {}
    }
    Ok(())
}

pub(crate) fn set_real(state: &mut State, group: GroupId, real: bool) -> Result<(), Error> {
    let key = state.roster.groups.find(group)?;
    if state.roster.groups[key].is(flag::REAL) == real {
        return Ok(());
    }
    state.roster.groups[key].set(flag::REAL, real);
    state.emit(if real { Event::Taken { group } } else { Event::Released { group } });
    if real {
        if state.roster.groups[key].carrier.is_none() {
            movement::halt(state, key);
        }
    } else {
        order_queue::drop_orders(state, key, Outcome::Cancelled, |queued| queued.order.temporary);
        movement::interrupt(state, key);
        let leader = state.roster.groups[key].leader;
        if leader.is_some_and(|it| state.roster.members[it].vehicle.is_some()) {
            seating::move_to_own_vehicle(state, key);
        }
    }
    tracking::meet_again(state, group);
    Ok(())
}

pub(crate) fn set_vehicle_real(
    state: &mut State,
    vehicle: VehicleId,
    real: bool,
) -> Result<(), Error> {
    let key = state.roster.vehicles.find(vehicle)?;
    state.roster.vehicles[key].real = real;
    Ok(())
}

pub(crate) fn write_member_pose(
    state: &mut State,
    member: MemberId,
    pose: Pose,
) -> Result<(), Error> {
    let key = state.roster.members.find(member)?;
    state.catalogue.check_pose(pose)?;
    let group = state.roster.members[key].group;
    state.roster.members[key].traits |= BEEN_REAL;
    if state.roster.members[key].vehicle.is_none() && !state.roster.groups[group].is(flag::MOVING) {
        state.roster.posts.insert(member, pose);
        state.roster.groups[group].set(flag::HAS_POSTS, true);
        if state.roster.groups[group].leader == Some(key) {
            follow_leader(state, group, pose);
        }
    }
    Ok(())
}

pub(crate) fn write_vehicle_pose(
    state: &mut State,
    vehicle: VehicleId,
    pose: Pose,
) -> Result<(), Error> {
    let key = state.roster.vehicles.find(vehicle)?;
    state.catalogue.check_pose(pose)?;
    state.roster.vehicles[key].been_real = true;
    match state.roster.vehicles[key].driver {
        Some(group) if state.roster.groups[group].is(flag::MOVING) => return Ok(()),
        Some(group) => {
            state.roster.groups[group].set(flag::HAS_POSTS, true);
            (state.roster.vehicles[key].pose, state.roster.vehicles[key].posted) = (pose, true);
        }
        None => {
            tracking::unindex_parked(state, key);
            state.roster.vehicles[key].pose = pose;
            tracking::index_parked(state, key);
        }
    }
    for seat in 0..state.roster.vehicles[key].seats.len() {
        let Some(member) = state.roster.vehicles[key].seats[seat].member() else { continue };
        let group = state.roster.members[member].group;
        if state.roster.groups[group].leader == Some(member) {
            follow_leader(state, group, pose);
        }
    }
    Ok(())
}

/// Moves a real group to where its leader has been reported.
fn follow_leader(state: &mut State, key: GroupKey, pose: Pose) {
    let (row, from) = (&state.roster.groups[key], state.group_place(key));
    if !row.is(flag::REAL) || row.carrier.is_some() || from == pose.place {
        return;
    }
    state.roster.groups[key].heading = pose.heading as f32;
    if from.map == pose.place.map {
        // One look a second is cheaper than working out after each report when an enemy could come.
        tracking::look_next_second(state, key);
        movement::set_leg(state, key, Leg::still(pose.place.point, state.now), false);
    } else {
        movement::jump(state, key, pose.place, state.now);
    }
    track_progress(state, key, from, pose.place);
}

/// Ticks off the waypoints that a real group has passed on its way between two reports.
fn track_progress(state: &mut State, key: GroupKey, from: Place, to: Place) {
    let Some(plan) = state.roster.plan(key).filter(|plan| plan.phase == Phase::Travelling) else {
        return;
    };
    let ahead = plan.ahead();
    // A group that has changed map is known to have been only where it is now.
    let from = if from.map == to.map { from } else { to };
    let came_within = |place: Place, radius: f64| {
        place.map == to.map && place.point.distance_to_segment(from.point, to.point) <= radius
    };
    let tolerance = state.settings.waypoint_radius;
    let is_at_goal = ahead.last().is_some_and(|last| last.stop)
        && state.goal(key).is_some_and(|(goal, radius)| came_within(goal, radius.max(tolerance)));
    let has_passed = |at: &usize| {
        let waypoint = ahead[*at].place;
        came_within(waypoint, tolerance)
            || ahead.get(at + 1).is_some_and(|next| is_on_leg(to, waypoint, next, tolerance * 2.0))
    };
    let last_passed = if is_at_goal {
        ahead.len().checked_sub(1)
    } else {
        (0..ahead.len().min(LOOK_AHEAD)).rfind(has_passed)
    };
    if let (Some(skipped), Some(plan)) = (last_passed, state.roster.plan_mut(key)) {
        plan.cursor += skipped as u32;
        execution::pass_step(state, key, state.now);
    }
}

/// Whether a place is beyond the start of a leg, and within so many metres of the leg.
fn is_on_leg(place: Place, start: Place, end: &Waypoint, metres: f64) -> bool {
    if matches!(end.travel, Travel::Gate { .. }) || start.map != place.map {
        return false;
    }
    let (point, start, end) = (place.point, start.point, end.place.point);
    (point - start).dot(end - start) > 0.0 && point.distance_to_segment(start, end) <= metres
}

pub(crate) fn write_member_state(
    state: &mut State,
    member: MemberId,
    health: f64,
    ammunition: u16,
) -> Result<(), Error> {
    let key = state.roster.members.find(member)?;
    check_share("health", health)?;
    if health > 0.0 {
        casualties::write_health(state, key, to_steps(health));
    }
    state.roster.members[key].ammunition = ammunition;
    Ok(())
}

pub(crate) fn write_vehicle_state(
    state: &mut State,
    vehicle: VehicleId,
    damage: &[f64],
    fuel: f64,
    ammunition: u16,
) -> Result<(), Error> {
    let key = state.roster.vehicles.find(vehicle)?;
    damage.iter().try_for_each(|damage| check_share("damage", *damage))?;
    check_share("fuel", fuel)?;
    let row = &mut state.roster.vehicles[key];
    let mut steps = row.damage;
    steps.iter_mut().zip(damage).for_each(|(part, damage)| *part = to_steps(*damage));
    steps[Part::Hull as usize] = steps[Part::Hull as usize].min(FULL_SHARE - 1);
    row.ammunition = ammunition;
    // Only damage and fuel bear on its group's speed, and most reports change neither.
    if (row.damage, row.fuel) != (steps, fuel) {
        vehicles::write_vehicle(state, key, |row| (row.damage, row.fuel) = (steps, fuel));
    }
    Ok(())
}
