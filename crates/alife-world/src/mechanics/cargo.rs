//! Moving goods on to a group and off it, as far as there is room.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::GroupId;

use super::goods;
use crate::entity::Entity;
use crate::error::Error;
use crate::event::Event;
use crate::orders::Failure;
use crate::roster::{GroupKey, VehicleKey};
use crate::state::State;

/// Which way goods go between a group and another party.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Load,
    Deliver,
}

/// Which goods are to move: one or all, and how many at most.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Selection<'a> {
    pub(crate) good: Option<&'a str>,
    pub(crate) count: Option<u64>,
}

/// Shares a count out among holders. Vehicles take it in proportion to their room, so that the loss
/// of one truck loses only its part, and a group carries only what they cannot.
fn share_out(state: &State, holders: &[Entity], good: &str, count: u64) -> Vec<(Entity, u64)> {
    let rooms: Vec<u64> = holders.iter().map(|it| state.room_for_good(*it, good)).collect();
    let room_on_wheels = |at: usize| match holders[at] {
        Entity::Vehicle(_) => u128::from(rooms[at]),
        Entity::Group(_)
        | Entity::Member(_)
        | Entity::Player(_)
        | Entity::Site(_)
        | Entity::Zone(_) => 0,
    };
    let mut room_left: u128 = (0..holders.len()).map(room_on_wheels).sum();
    let mut left = count;
    let mut share_of = |at: usize| {
        let share = match room_on_wheels(at) {
            0 => left,
            room => (u128::from(left) * room).div_ceil(room_left) as u64,
        };
        room_left -= room_on_wheels(at);
        let share = share.min(rooms[at]);
        left -= share;
        (holders[at], share)
    };
    (0..holders.len()).map(&mut share_of).collect()
}

/// Moves goods between two lists of holders that have none in common, in the order of their names.
fn move_between(
    state: &mut State,
    from: &[Entity],
    to: &[Entity],
    selection: Selection<'_>,
) -> Result<Vec<(String, u64)>, Failure> {
    let offered = state.goods_of(from.iter().copied()).into_iter();
    let chosen = offered.filter(|(good, _)| selection.good.is_none_or(|only| only == *good));
    let chosen: Vec<(String, u64)> = chosen.map(|(good, count)| (good.into(), count)).collect();
    let failure = if chosen.is_empty() { Failure::NoGoods } else { Failure::NoRoom };
    let (mut allowance, mut moved) = (selection.count.unwrap_or(u64::MAX), Vec::new());
    for (good, count) in chosen {
        let mut total = 0;
        for (taker, mut wanted) in share_out(state, to, &good, count.min(allowance)) {
            for &giver in from {
                let count = wanted.min(state.goods.count(giver, &good));
                if count > 0 && state.goods.transfer(giver, taker, &good, count as i64).is_ok() {
                    wanted -= count;
                    total += count;
                }
            }
        }
        allowance -= total;
        if total > 0 {
            moved.push((good, total));
        }
    }
    if moved.is_empty() { Err(failure) } else { Ok(moved) }
}

/// Moves goods between a group and another party, and tells of it. After a load the caller calls
/// [`goods::report_if_emptied`].
pub(super) fn exchange(
    state: &mut State,
    key: GroupKey,
    (direction, party): (Direction, Entity),
    selection: Selection<'_>,
) -> Result<(), Failure> {
    let group = state.roster.groups.id(key);
    let theirs = state.holders_for(party);
    let ours: Vec<Entity> = state.cargo_holders(key).filter(|it| !theirs.contains(it)).collect();
    let (from, to) = if direction == Direction::Load { (theirs, ours) } else { (ours, theirs) };
    for (good, count) in move_between(state, &from, &to, selection)? {
        let site = if let Entity::Site(site) = party { Some(site) } else { None };
        let at = state.group_place(key);
        state.emit(match direction {
            Direction::Load => Event::Loaded { group, from: party, site, good, count, at },
            Direction::Deliver => Event::Delivered { group, to: party, site, good, count, at },
        });
    }
    Ok(())
}

/// Loads or delivers at once. It is no error if nothing moves.
pub(crate) fn exchange_at_once(
    state: &mut State,
    group: GroupId,
    (direction, party): (Direction, Entity),
    selection: Selection<'_>,
) -> Result<(), Error> {
    let key = state.roster.groups.find(group)?;
    if !state.can_hold_goods(party) {
        return Err(Error::Unknown(party));
    }
    if exchange(state, key, (direction, party), selection).is_ok() && direction == Direction::Load {
        goods::report_if_emptied(state, party);
    }
    Ok(())
}

/// Moves what fits from a group's vehicles that cannot go on to those that can, and to its members.
pub(super) fn shift_from_stuck_vehicles(state: &mut State, key: GroupKey) {
    let is_stuck = |vehicle: &VehicleKey| state.vehicle_speed(*vehicle) == 0.0;
    let stuck = state.roster.vehicles_of(key).filter(is_stuck);
    let stuck: Vec<Entity> = stuck.map(|it| state.roster.vehicles.id(it).into()).collect();
    if !stuck.is_empty() {
        let sound: Vec<Entity> =
            state.cargo_holders(key).filter(|it| !stuck.contains(it)).collect();
        // What does not fit stays in the vehicle.
        _ = move_between(state, &stuck, &sound, Selection { good: None, count: None });
    }
}
