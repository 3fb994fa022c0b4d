//! Adding, moving and changing vehicles.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Pose, VehicleId};

use super::{casualties, movement, seating, tracking};
use crate::entity::{Entity, SideId};
use crate::error::{Error, check_share};
use crate::event::{Event, Fate};
use crate::roster::{
    GroupKey, NewVehicle, Part, VehicleKey, VehicleRow, check_index_room, to_steps,
};
use crate::state::State;

/// Gives a new group its vehicles, and seats its members in them.
pub(super) fn create_vehicles_for(state: &mut State, group: GroupKey, kinds: &[u16], pose: Pose) {
    let fleet: Vec<_> = kinds.iter().map(|kind| state.roster.create_vehicle(*kind, pose)).collect();
    let mut next = state.roster.groups[group].leader;
    // The first pass fills the drivers' seats, the second the crews' and the third the passengers'.
    for pass in 0..3 {
        for &vehicle in &fleet {
            let kind = state.roster.kind_of(vehicle);
            let seats_by_pass = [0..1, 1..kind.crew, kind.crew..kind.seats];
            for seat in seats_by_pass[pass].clone() {
                let Some(member) = next else { break };
                state.roster.fill_seat(member, vehicle, seat.into());
                next = state.roster.members[member].next;
            }
        }
    }
    for (at, &vehicle) in fleet.iter().enumerate() {
        // Only the first stands exactly where the group was put, height and all.
        state.roster.vehicles[vehicle].posted = at == 0;
        seating::attach_vehicle(state, vehicle, group);
    }
}

/// Refuses a vehicle that cannot be added, or else returns the number of its kind, and its side.
pub(crate) fn check_new_vehicle(
    state: &State,
    new: &NewVehicle,
) -> Result<(u16, Option<SideId>), Error> {
    let kind = state.catalogue.vehicles.find(&new.kind)?;
    let side = state.catalogue.optional_side(new.side.as_deref())?;
    state.catalogue.check_pose(new.pose)?;
    check_index_room("vehicles", state.roster.vehicles.len() + 1)?;
    new.key.iter().try_for_each(|key| state.attachments.check_key_is_free(key, None))?;
    Ok((kind, side))
}

pub(crate) fn add_vehicle(state: &mut State, new: NewVehicle) -> Result<VehicleId, Error> {
    let (kind, side) = check_new_vehicle(state, &new)?;
    let key = state.roster.create_vehicle(kind, new.pose);
    let row = &mut state.roster.vehicles[key];
    (row.side, row.locked, row.posted) = (side, new.locked, true);
    tracking::index_parked(state, key);
    let vehicle = state.roster.vehicles.id(key);
    if new.key.is_some() {
        state.attachments.set_key(vehicle.into(), new.key)?;
    }
    state.emit(Event::VehicleAdded { vehicle });
    Ok(vehicle)
}

/// Takes a vehicle out of the world, by its id.
pub(crate) fn remove_vehicle(
    state: &mut State,
    vehicle: VehicleId,
    fate: Fate,
    by: Option<Entity>,
) -> Result<(), Error> {
    casualties::end_vehicle(state, state.roster.vehicles.find(vehicle)?, fate, by);
    Ok(())
}

pub(crate) fn place_parked_vehicle(
    state: &mut State,
    vehicle: VehicleId,
    pose: Pose,
) -> Result<(), Error> {
    let key = state.roster.vehicles.find(vehicle)?;
    state.catalogue.check_pose(pose)?;
    if state.roster.vehicles[key].real || state.roster.vehicles[key].driver.is_some() {
        return Err(Error::invalid("a vehicle that is moved", "must be virtual and parked"));
    }
    tracking::unindex_parked(state, key);
    state.roster.vehicles[key].pose = pose;
    tracking::index_parked(state, key);
    state.emit(Event::Changed { entity: vehicle.into() });
    Ok(())
}

/// Changes a vehicle, brings its driver's group up to date, and tells of the change.
pub(crate) fn alter_vehicle(
    state: &mut State,
    vehicle: VehicleId,
    change: impl FnOnce(&mut VehicleRow),
) -> Result<(), Error> {
    write_vehicle(state, state.roster.vehicles.find(vehicle)?, change);
    state.emit(Event::Changed { entity: vehicle.into() });
    Ok(())
}

/// Changes a vehicle and brings its driver's group up to date, with no event.
pub(super) fn write_vehicle(
    state: &mut State,
    key: VehicleKey,
    change: impl FnOnce(&mut VehicleRow),
) {
    let driver = state.roster.vehicles[key].driver;
    driver.into_iter().for_each(|group| movement::halt_before_change(state, group));
    change(&mut state.roster.vehicles[key]);
    if let Some(group) = driver {
        seating::update_group(state, group);
        movement::resume(state, group);
    }
}

pub(crate) fn set_damage(
    state: &mut State,
    vehicle: VehicleId,
    part: Part,
    damage: f64,
) -> Result<(), Error> {
    check_share("damage", damage)?;
    if part == Part::Hull && damage == 1.0 {
        casualties::end_vehicle(state, state.roster.vehicles.find(vehicle)?, Fate::Destroyed, None);
        return Ok(());
    }
    alter_vehicle(state, vehicle, |row| row.damage[part as usize] = to_steps(damage))
}

pub(crate) fn set_fuel(state: &mut State, vehicle: VehicleId, fuel: f64) -> Result<(), Error> {
    check_share("fuel", fuel)?;
    alter_vehicle(state, vehicle, |row| row.fuel = fuel)
}

pub(crate) fn write_pylons(
    state: &mut State,
    vehicle: VehicleId,
    pylons: Vec<String>,
) -> Result<(), Error> {
    state.roster.vehicles.find(vehicle)?;
    state.roster.pylons.insert(vehicle, pylons);
    Ok(())
}

pub(crate) fn set_pylons(
    state: &mut State,
    vehicle: VehicleId,
    pylons: Vec<String>,
) -> Result<(), Error> {
    write_pylons(state, vehicle, pylons)?;
    state.emit(Event::Changed { entity: vehicle.into() });
    Ok(())
}
