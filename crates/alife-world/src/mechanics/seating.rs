//! Who sits where, and what follows from it.
//!
//! A vehicle belongs to the group of the member in its first seat. A group whose members all sit in
//! another group's vehicles is carried, and shares that group's leg. Any other mixture is fine at
//! rest, and is sorted out when a virtual group sets off.

use alloc::vec::Vec;

use alife_core::Pose;

use super::{movement, tracking};
use crate::content::Force;
use crate::event::Event;
use crate::orders::Failure;
use crate::roster::{GroupKey, MemberKey, Roster, Seat, Seating, VehicleKey, flag};
use crate::state::State;

/// Brings a vehicle and everyone in it up to date after its seats changed.
pub(super) fn update_vehicle(state: &mut State, key: VehicleKey) {
    let old = state.roster.vehicles[key].driver;
    fill_driving_seat(&mut state.roster, key);
    let new = state.roster.group_at_wheel(key);
    if new != old {
        // Both groups halt first, so that the vehicle burns fuel only for the way that it has come.
        [old, new].into_iter().flatten().for_each(|group| movement::interrupt(state, group));
        detach_vehicle(state, key);
        if let Some(group) = new {
            attach_vehicle(state, key, group);
            move_to_own_vehicle(state, group);
        }
    }
    state.roster.take_side_of_driving_player(key);
    // The drivers come first, so that none of them is still thought to be carried.
    [new, old].into_iter().flatten().for_each(|group| update_group(state, group));
    let mut last_updated = new;
    for at in 0..state.roster.vehicles[key].seats.len() {
        let Some(member) = state.roster.vehicles[key].seats[at].member() else { continue };
        let group = state.roster.members[member].group;
        if last_updated != Some(group) {
            last_updated = Some(group);
            update_group(state, group);
        }
    }
}

/// Moves a member to a vehicle's first seat if that is free. One of the last driver's group is
/// chosen before any other.
fn fill_driving_seat(roster: &mut Roster, key: VehicleKey) {
    let row = &roster.vehicles[key];
    let is_of_another_group =
        |member: &MemberKey| Some(roster.members[*member].group) != row.driver;
    if row.seats[0] == Seat::Free
        && let Some(member) = roster.members_aboard(key).min_by_key(is_of_another_group)
    {
        roster.leave_seat(member);
        roster.fill_seat(member, key, 0);
    }
}

/// Puts a vehicle at the end of the column of the group that now drives it.
pub(crate) fn attach_vehicle(state: &mut State, key: VehicleKey, group: GroupKey) {
    tracking::unindex_parked(state, key);
    match state.roster.vehicles_of(group).last() {
        Some(last) => state.roster.vehicles[last].next = Some(key),
        None => state.roster.groups[group].first_vehicle = Some(key),
    }
    let row = &mut state.roster.vehicles[key];
    (row.driver, row.next, row.side) = (Some(group), None, Some(state.roster.groups[group].side));
    if row.posted {
        state.roster.groups[group].set(flag::HAS_POSTS, true);
    }
}

/// Takes a vehicle out of its group's column, and parks it exactly where it is.
fn detach_vehicle(state: &mut State, key: VehicleKey) {
    let Some(group) = state.roster.vehicles[key].driver else { return };
    let (pose, real) = (state.vehicle_pose(key), state.roster.vehicles[key].real);
    let is_just_ahead = |other: &VehicleKey| state.roster.vehicles[*other].next == Some(key);
    let previous = state.roster.vehicles_of(group).find(is_just_ahead);
    let row = &mut state.roster.vehicles[key];
    // A virtual aircraft whose crew gets out alive must have landed.
    let height = if real || row.posted { pose.height } else { 0.0 };
    (row.pose, row.posted, row.driver) = (Pose { height, ..pose }, true, None);
    let next = row.next.take();
    match previous {
        Some(previous) => state.roster.vehicles[previous].next = next,
        None => state.roster.groups[group].first_vehicle = next,
    }
    tracking::index_parked(state, key);
}

/// Puts a virtual group where its only vehicle stands. A boat may be afloat while the group boarded
/// it from the bank.
pub(super) fn move_to_own_vehicle(state: &mut State, key: GroupKey) {
    let row = &state.roster.groups[key];
    let Some(vehicle) = row.first_vehicle.map(|first| &state.roster.vehicles[first]) else {
        return;
    };
    let is_alone = vehicle.next.is_none() && vehicle.posted;
    let is_free = row.carrier.is_none() && !row.is(flag::REAL | flag::MOVING);
    if is_alone && is_free && vehicle.pose.place != state.group_place(key) {
        movement::jump(state, key, vehicle.pose.place, state.now);
    }
}

/// Brings a group up to date after its members, their seats or its vehicles changed.
pub(super) fn update_group(state: &mut State, key: GroupKey) {
    if state.roster.groups[key].size == 0 || state.roster.defer_update(key) {
        return;
    }
    state.roster.update_sharing_flag(key);
    super::weapon_ranges::update_weapon_range(state, key);
    let Seating { carrier, speed, is_short_of_seats } = state.derive_seating(key);
    if carrier != state.roster.groups[key].carrier {
        movement::interrupt(state, key);
        movement::halt(state, key);
        state.roster.groups[key].carrier = carrier;
        if let Some(carrier) = carrier {
            movement::ride_with(state, key, carrier);
        }
    }
    let row = &mut state.roster.groups[key];
    if row.speed != speed || row.is(flag::SHORT_OF_SEATS) != is_short_of_seats {
        let was_stuck = row.speed == 0.0;
        row.speed = speed;
        row.set(flag::SHORT_OF_SEATS, is_short_of_seats);
        if was_stuck || speed == 0.0 || is_short_of_seats {
            movement::interrupt(state, key);
        } else {
            movement::change_speed(state, key);
        }
    }
    if state.roster.groups[key].first_vehicle.is_none() {
        state.roster.groups[key].set(flag::AIRBORNE, false);
    }
    // A standing group may be left with only an aircraft that cannot hover.
    if speed > 0.0 && state.is_halted_in_the_air(key) {
        state.note_halt(key);
    }
    if carrier.is_none() {
        interrupt_if_partly_carried(state, key);
    }
}

/// Stops a group that has some members in another's vehicle, and stops the other too, so that
/// neither drives off with a part of the other.
fn interrupt_if_partly_carried(state: &mut State, key: GroupKey) {
    let mut next = state.roster.groups[key].leader;
    while let Some(member) = next {
        next = state.roster.members[member].next;
        let Some(vehicle) = state.roster.members[member].vehicle else { continue };
        let driver = state.roster.vehicles[vehicle].driver;
        if driver == Some(key) {
            continue;
        }
        for group in [Some(key), driver].into_iter().flatten() {
            if state.roster.is_under_way(group) {
                movement::interrupt(state, group);
            }
        }
    }
}

pub(crate) fn end_losses(state: &mut State) {
    for group in state.roster.end_losses() {
        if state.roster.groups.holds(group) {
            update_group(state, group);
        }
    }
}

/// Seats a walker in a vehicle that its group drives or rides in, if there is room.
pub(super) fn find_seat(state: &mut State, member: MemberKey) {
    let group = state.roster.members[member].group;
    let roster = &state.roster;
    let drivers = roster.groups[group].carrier.unwrap_or(group);
    let is_usable = |vehicle: &VehicleKey| {
        !roster.refuses_boarding(*vehicle) && state.vehicle_speed(*vehicle) > 0.0
    };
    let first_free_seat = |vehicle| Some((vehicle, roster.free_seats(vehicle).next()?));
    let free = roster.vehicles_of(drivers).filter(is_usable).find_map(first_free_seat);
    if let Some((vehicle, seat)) = free {
        state.roster.fill_seat(member, vehicle, seat);
        after_reseating(state, vehicle, group);
    }
}

/// Brings a vehicle and a group up to date after some of the group got in or out, and tells of it.
pub(super) fn after_reseating(state: &mut State, vehicle: VehicleKey, group: GroupKey) {
    update_vehicle(state, vehicle);
    update_group(state, group);
    let group = Some(state.roster.groups.id(group));
    state.emit(Event::Reseated { vehicle: state.roster.vehicles.id(vehicle), group });
}

/// Puts these members on their feet.
pub(super) fn set_down(state: &mut State, members: Vec<MemberKey>) {
    let roster = &mut state.roster;
    let get_out = |member| Some((roster.leave_seat(member)?, roster.members[member].group));
    let mut changes: Vec<(VehicleKey, GroupKey)> =
        members.into_iter().filter_map(get_out).collect();
    changes.sort_by_key(|(vehicle, group)| (group.slot(), vehicle.slot()));
    changes.dedup();
    changes.iter().for_each(|(vehicle, _)| update_vehicle(state, *vehicle));
    changes.iter().for_each(|(vehicle, group)| after_reseating(state, *vehicle, *group));
    changes.dedup_by_key(|(_, group)| *group);
    for (_, group) in changes {
        let is_on_foot = |member| state.roster.members[member].vehicle.is_none();
        if state.roster.members_of(group).all(is_on_foot) {
            state.emit(Event::SetDown { group: state.roster.groups.id(group) });
        }
    }
}

/// Turns everyone out of a vehicle.
pub(super) fn empty_vehicle(state: &mut State, vehicle: VehicleKey) {
    for at in 0..state.roster.vehicles[vehicle].seats.len() {
        if let Seat::Player(player) = state.roster.vehicles[vehicle].seats[at] {
            state.roster.vehicles[vehicle].seats[at] = Seat::Free;
            state.roster.players[player].vehicle = None;
        }
    }
    set_down(state, state.roster.members_aboard(vehicle).collect());
}

/// Gets a group out of vehicles that it does not drive, and parts of other groups out of its own.
pub(super) fn separate_from_others(state: &mut State, key: GroupKey) {
    let roster = &state.roster;
    // The flag saves reading every member of a group each time that it sets off.
    if !roster.groups[key].is(flag::SHARES_VEHICLES) {
        debug_assert!(!roster.shares_vehicles(key), "the flag is kept up to date");
        return;
    }
    let is_partly_aboard =
        |member: &MemberKey| roster.groups[roster.members[*member].group].carrier != Some(key);
    let theirs = roster.other_groups_members_aboard(key).filter(is_partly_aboard);
    let to_set_down = roster.members_in_others_vehicles(key).chain(theirs).collect();
    set_down(state, to_set_down);
}

/// Readies a virtual group to move: it leaves what cannot come, and fills the seats that can.
pub(super) fn prepare_to_move(state: &mut State, key: GroupKey) -> Result<(), Failure> {
    separate_from_others(state, key);
    let Some(first) = state.roster.groups[key].first_vehicle else { return Ok(()) };
    let force = state.roster.kind_of(first).force;
    let is_stuck = |vehicle| state.vehicle_speed(vehicle) == 0.0;
    if !force.is_land() && state.roster.vehicles_of(key).any(is_stuck) {
        return Err(Failure::Stranded);
    }
    while let Some(vehicle) = vehicle_to_leave(state, key, force) {
        empty_vehicle(state, vehicle);
    }
    if state.roster.groups[key].is(flag::SHORT_OF_SEATS) {
        separate_from_others(state, key);
        for member in state.roster.members_of(key).collect::<Vec<_>>() {
            if state.roster.members[member].vehicle.is_none() {
                find_seat(state, member);
            }
        }
    }
    let walkers = state.roster.groups[key].is(flag::SHORT_OF_SEATS);
    if walkers && !force.is_land() { Err(Failure::NoSeat) } else { Ok(()) }
}

/// The first of a group's vehicles that cannot move, or cannot travel with this kind of force.
fn vehicle_to_leave(state: &State, key: GroupKey, force: Force) -> Option<VehicleKey> {
    state.roster.vehicles_of(key).find(|vehicle| {
        state.vehicle_speed(*vehicle) == 0.0
            || !state.roster.kind_of(*vehicle).force.travels_with(force)
    })
}
