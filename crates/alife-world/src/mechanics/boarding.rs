//! Getting into vehicles and out of them, and what refuses that.

use alloc::vec;
use alloc::vec::Vec;

use alife_core::{GroupId, MemberId, VehicleId};

use super::seating;
use crate::error::Error;
use crate::roster::{GroupKey, MemberKey, Roster, Seat, VehicleKey, flag};
use crate::state::State;

fn check_can_board(state: &State, group: GroupKey, vehicle: VehicleKey) -> Result<(), Error> {
    let roster = &state.roster;
    let (id, row, side) =
        (roster.vehicles.id(vehicle), &roster.vehicles[vehicle], roster.groups[group].side);
    if roster.refuses_boarding(vehicle) {
        return Err(Error::Locked(id));
    }
    let is_an_enemys = match row.driver {
        Some(driver) => {
            driver != group
                && state.relations.at_odds_with(side).contains(roster.groups[driver].side)
        }
        None => {
            matches!(row.seats[0], Seat::Player(player) if state.is_hostile_to_player(player, side))
        }
    };
    if is_an_enemys {
        return Err(Error::EnemyVehicle(id));
    }
    let travels_with = |own| roster.kind_of(own).force.travels_with(roster.kind_of(vehicle).force);
    if row.driver.is_none() && !roster.vehicles_of(group).all(travels_with) {
        return Err(Error::MixedVehicles(id));
    }
    Ok(())
}

/// The free seats of a vehicle, and then those of the carrier's other vehicles that can be boarded.
fn open_seats(
    roster: &Roster,
    first: VehicleKey,
    carrier: Option<GroupKey>,
) -> impl Iterator<Item = (VehicleKey, usize)> {
    let others = carrier.into_iter().flat_map(|carrier| roster.vehicles_of(carrier));
    let others = others.filter(move |other| *other != first && !roster.refuses_boarding(*other));
    let vehicles = [first].into_iter().chain(others);
    vehicles.flat_map(|vehicle| roster.free_seats(vehicle).map(move |seat| (vehicle, seat)))
}

/// A group's walkers, and the seats that they would take.
type Boarding = (Vec<MemberKey>, Vec<(VehicleKey, usize)>);

/// Finds seats for a group's walkers. As passengers they must all fit, in this vehicle or in the
/// others that its driver's group has.
fn plan_boarding(state: &State, group: GroupKey, vehicle: VehicleKey) -> Result<Boarding, Error> {
    check_can_board(state, group, vehicle)?;
    let roster = &state.roster;
    let carrier = roster.vehicles[vehicle].driver.filter(|driver| *driver != group);
    let is_walking = |member: &MemberKey| roster.members[*member].vehicle.is_none();
    let walkers: Vec<_> = roster.members_of(group).filter(is_walking).collect();
    let seats: Vec<_> = open_seats(roster, vehicle, carrier).take(walkers.len()).collect();
    let can_board = match carrier {
        None => walkers.is_empty() || !seats.is_empty(),
        Some(carrier) => {
            // A group with members in some other vehicle would be set down as soon as it moved.
            let mut vehicles = roster.members_of(group).filter_map(|it| roster.members[it].vehicle);
            seats.len() == walkers.len()
                && vehicles.all(|it| roster.vehicles[it].driver == Some(carrier))
        }
    };
    if !can_board {
        return Err(Error::NoSeat(roster.vehicles.id(vehicle)));
    }
    Ok((walkers, seats))
}

pub(super) fn board(state: &mut State, group: GroupKey, vehicle: VehicleKey) -> Result<(), Error> {
    let (walkers, seats) = plan_boarding(state, group, vehicle)?;
    for (member, (vehicle, seat)) in walkers.into_iter().zip(&seats) {
        state.roster.fill_seat(member, *vehicle, *seat);
    }
    for run in seats.chunk_by(|one, other| one.0 == other.0) {
        seating::after_reseating(state, run[0].0, group);
    }
    Ok(())
}

pub(crate) fn check_mount(state: &State, group: GroupId, vehicle: VehicleId) -> Result<(), Error> {
    let (key, target) = (state.roster.groups.find(group)?, state.roster.vehicles.find(vehicle)?);
    let there = state.vehicle_pose(target).place;
    state.check_reach((group.into(), state.group_place(key)), (vehicle.into(), there))?;
    plan_boarding(state, key, target).map(drop)
}

pub(crate) fn mount(state: &mut State, group: GroupId, vehicle: VehicleId) -> Result<(), Error> {
    check_mount(state, group, vehicle)?;
    board(state, state.roster.groups.find(group)?, state.roster.vehicles.find(vehicle)?)
}

pub(crate) fn check_dismount(state: &State, group: GroupId) -> Result<GroupKey, Error> {
    let key = state.roster.groups.find(group)?;
    if let Some(drone) =
        state.roster.vehicles_of(key).find(|vehicle| state.roster.kind_of(*vehicle).drone)
    {
        return Err(Error::Locked(state.roster.vehicles.id(drone)));
    }
    Ok(key)
}

pub(crate) fn dismount(state: &mut State, group: GroupId) -> Result<(), Error> {
    let key = check_dismount(state, group)?;
    seating::set_down(state, state.roster.members_of(key).collect());
    Ok(())
}

/// Sets down a group's passengers, or with none the group itself.
pub(super) fn unload(state: &mut State, key: GroupKey) -> Result<(), Error> {
    let passengers: Vec<_> = state.roster.other_groups_members_aboard(key).collect();
    if passengers.is_empty() {
        return dismount(state, state.roster.groups.id(key));
    }
    seating::set_down(state, passengers);
    Ok(())
}

/// Puts one member in a vehicle, or on its feet. It is the host's word, so locks do not matter.
pub(crate) fn seat_member(
    state: &mut State,
    member: MemberId,
    vehicle: Option<VehicleId>,
) -> Result<(), Error> {
    let key = state.roster.members.find(member)?;
    let target = vehicle.map(|vehicle| state.roster.vehicles.find(vehicle)).transpose()?;
    if target == state.roster.members[key].vehicle {
        return Ok(());
    }
    let (Some(vehicle), Some(target)) = (vehicle, target) else {
        seating::set_down(state, vec![key]);
        return Ok(());
    };
    let seat = state.roster.free_seats(target).next().ok_or(Error::NoSeat(vehicle))?;
    let group = state.roster.members[key].group;
    if !state.roster.groups[group].is(flag::REAL) {
        let there = state.vehicle_pose(target).place;
        state.check_reach((member.into(), state.member_place(key)), (vehicle.into(), there))?;
    }
    let left = state.roster.leave_seat(key);
    state.roster.fill_seat(key, target, seat);
    left.into_iter().chain([target]).for_each(|vehicle| seating::update_vehicle(state, vehicle));
    left.into_iter()
        .chain([target])
        .for_each(|vehicle| seating::after_reseating(state, vehicle, group));
    Ok(())
}
