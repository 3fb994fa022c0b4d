//! Players coming and going, and the seats that they get back after being offline.

use alloc::string::String;

use alife_core::{Place, PlayerId, VehicleId};

use super::{removal, seating};
use crate::entity::Entity;
use crate::error::Error;
use crate::event::Event;
use crate::relations::check_relation;
use crate::roster::{KeptSeat, PlayerKey, PlayerRow, Seat, VehicleKey};
use crate::state::State;

const MOST_PLAYERS: usize = 100_000;

pub(crate) fn join_player(state: &mut State, name: String) -> Result<PlayerId, Error> {
    let key = match state.roster.player_named(&name) {
        Some(known) => known,
        None if state.roster.players.len() >= MOST_PLAYERS => {
            return Err(Error::TooMany { what: "players", limit: MOST_PLAYERS as u64 });
        }
        None => state.roster.players.insert(PlayerRow { name, ..PlayerRow::default() }),
    };
    if !core::mem::replace(&mut state.roster.players[key].online, true) {
        give_seat_back(state, key);
    }
    Ok(state.roster.players.id(key))
}

pub(crate) fn disconnect_player(state: &mut State, player: PlayerId) -> Result<(), Error> {
    let key = state.roster.players.find(player)?;
    if let Some(vehicle) = take_offline(state, key) {
        seating::update_vehicle(state, vehicle);
        state.emit(Event::Reseated { vehicle: state.roster.vehicles.id(vehicle), group: None });
    }
    Ok(())
}

pub(crate) fn remove_player(state: &mut State, player: PlayerId) -> Result<(), Error> {
    disconnect_player(state, player)?;
    state.roster.players.remove(state.roster.players.find(player)?);
    removal::cut_links(state, Entity::Player(player));
    Ok(())
}

pub(crate) fn set_player_side(
    state: &mut State,
    id: PlayerId,
    side: Option<&str>,
) -> Result<(), Error> {
    let key = state.roster.players.find(id)?;
    state.roster.players[key].side = state.catalogue.optional_side(side)?;
    if let Some(vehicle) = state.roster.players[key].vehicle {
        state.roster.take_side_of_driving_player(vehicle);
    }
    Ok(())
}

pub(crate) fn place_player(state: &mut State, player: PlayerId, place: Place) -> Result<(), Error> {
    let key = state.roster.players.find(player)?;
    state.catalogue.check_place(place)?;
    state.roster.players[key].place = Some(place);
    Ok(())
}

pub(crate) fn set_standing(
    state: &mut State,
    player: PlayerId,
    side: &str,
    relation: Option<f64>,
) -> Result<(), Error> {
    let (key, side) = (state.roster.players.find(player)?, state.catalogue.side(side)?);
    relation.into_iter().try_for_each(check_relation)?;
    match relation {
        Some(relation) => state.roster.players[key].standing.insert(side, relation),
        None => state.roster.players[key].standing.remove(&side),
    };
    Ok(())
}

/// Puts a player on foot, or in a vehicle: in the seat kept for them, or else the first free one.
pub(crate) fn seat_player(
    state: &mut State,
    player: PlayerId,
    vehicle: Option<VehicleId>,
) -> Result<(), Error> {
    let key = state.roster.players.find(player)?;
    let target = vehicle.map(|vehicle| state.roster.vehicles.find(vehicle)).transpose()?;
    let left = state.roster.players[key].vehicle;
    if target == left {
        return Ok(());
    }
    if let (Some(vehicle), Some(target)) = (vehicle, target) {
        let free = state.roster.free_seats(target).next().ok_or(Error::NoSeat(vehicle))?;
        let seat = seat_to_give_back(state, key, target).unwrap_or(free);
        // Whoever took the seat meanwhile moves over.
        state.roster.vehicles[target].seats.swap(seat, free);
        state.roster.vehicles[target].seats[seat] = Seat::Player(key);
    }
    left.into_iter().for_each(|left| state.roster.vacate(left, Seat::Player(key)));
    state.roster.players[key].vehicle = target;
    for changed in [left, target].into_iter().flatten() {
        seating::update_vehicle(state, changed);
        state.emit(Event::Reseated { vehicle: state.roster.vehicles.id(changed), group: None });
    }
    Ok(())
}

/// The seat kept for a player in this vehicle, unless an enemy or another player has it.
fn seat_to_give_back(state: &State, key: PlayerKey, vehicle: VehicleKey) -> Option<usize> {
    let roster = &state.roster;
    let kept = roster.players[key].kept_seat.filter(|it| it.vehicle == roster.vehicles.id(vehicle));
    let seat = usize::from(kept?.seat);
    let gives_way = match *roster.vehicles[vehicle].seats.get(seat)? {
        Seat::Free => true,
        Seat::Member(member) => {
            !state.is_hostile_to_player(key, roster.groups[roster.members[member].group].side)
        }
        Seat::Player(_) => false,
    };
    gives_way.then_some(seat)
}

/// Takes a player offline and out of their seat, which is kept for them. It returns the vehicle, in
/// which nobody else moves until the caller brings it up to date.
pub(crate) fn take_offline(state: &mut State, key: PlayerKey) -> Option<VehicleKey> {
    if core::mem::take(&mut state.roster.players[key].online) {
        state.roster.players[key].kept_seat = None;
    }
    let vehicle = state.roster.players[key].vehicle.take()?;
    let seat =
        state.roster.vehicles[vehicle].seats.iter().position(|it| *it == Seat::Player(key))?;
    state.roster.take_side_of_driving_player(vehicle);
    state.roster.vacate(vehicle, Seat::Player(key));
    state.roster.players[key].kept_seat = Some(KeptSeat {
        vehicle: state.roster.vehicles.id(vehicle),
        seat: seat as u8,
        at: state.vehicle_pose(vehicle).place,
    });
    Some(vehicle)
}

/// Seats a player who has come back, if their vehicle is still where they left it.
fn give_seat_back(state: &mut State, key: PlayerKey) {
    let Some(kept) = state.roster.players[key].kept_seat else { return };
    let Some(vehicle) = state.roster.vehicles.get(kept.vehicle) else { return };
    let is_there = state.vehicle_pose(vehicle).place.distance(kept.at) <= state.settings.reach;
    let driver = state.roster.vehicles[vehicle].driver;
    let is_taken = driver
        .is_some_and(|group| state.is_hostile_to_player(key, state.roster.groups[group].side));
    if is_there && !is_taken && seat_to_give_back(state, key, vehicle).is_some() {
        // The only refusal is of a vehicle that has filled up meanwhile, and the
        // player then stays on foot.
        _ = seat_player(state, state.roster.players.id(key), Some(kept.vehicle));
    }
}
