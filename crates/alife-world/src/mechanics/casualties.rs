//! Members who are hurt, downed, killed or removed, and the vehicles and groups that end.

use alloc::vec::Vec;

use alife_core::MemberId;

use super::removal::GoodsRecipient;
use super::{order_queue, removal, seating, tracking};
use crate::content::Force;
use crate::entity::Entity;
use crate::error::{Error, check_share};
use crate::event::{Event, Fate};
use crate::orders::Outcome;
use crate::roster::{FULL_SHARE, GroupKey, Killer, MemberKey, Sink, VehicleKey, to_steps};
use crate::state::State;

/// The health that a downed member gets up with.
pub(super) const RECOVERED_HEALTH: u16 = FULL_SHARE / 4;

pub(crate) fn set_health(state: &mut State, member: MemberId, health: f64) -> Result<(), Error> {
    check_share("health", health)?;
    if health == 0.0 {
        return kill(state, member, None);
    }
    write_health(state, state.roster.members.find(member)?, to_steps(health));
    state.emit(Event::Changed { entity: member.into() });
    Ok(())
}

/// Sets a health above 0. A member who was down gets up, and faces whoever is near.
pub(super) fn write_health(state: &mut State, key: MemberKey, health: u16) {
    if core::mem::replace(&mut state.roster.members[key].health, health) == 0 {
        let group = state.roster.members[key].group;
        state.roster.recoveries.remove(state.roster.members.id(key));
        seating::update_group(state, group);
        tracking::meet_again(state, state.roster.groups.id(group));
    }
}

/// Gets a downed member up, now that its time has come.
pub(super) fn recover(state: &mut State, member: MemberId) {
    state.roster.recoveries.remove(member);
    if let Some(key) = state.roster.members.get(member) {
        write_health(state, key, RECOVERED_HEALTH);
        state.emit(Event::Changed { entity: member.into() });
    }
}

/// Kills a member. A virtual aircraft in flight crashes if nobody is left to fly it.
pub(crate) fn kill(state: &mut State, member: MemberId, by: Option<Entity>) -> Result<(), Error> {
    let key = state.roster.members.find(member)?;
    let flying = |vehicle: &_| state.is_airborne(*vehicle) && !state.roster.vehicles[*vehicle].real;
    let aircraft = state.roster.members[key].vehicle.filter(flying);
    kill_or_down(state, key, by, None);
    if let Some(pilotless) = aircraft.filter(|v| state.roster.vehicles[*v].driver.is_none()) {
        end_vehicle(state, pilotless, Fate::Destroyed, by);
    }
    Ok(())
}

/// Kills a member, or downs it if it is essential. Its goods go to the wreck that it dies in, or
/// else stay with its corpse.
fn kill_or_down(
    state: &mut State,
    key: MemberKey,
    by: Option<Entity>,
    wreck: Option<GoodsRecipient>,
) {
    let row = state.roster.members[key].clone();
    if row.essential() {
        return down(state, key, by);
    }
    let roster = &mut state.roster;
    let (member, killer) = (roster.members.id(key), roster.describe_killer(by));
    roster.ledger.dead += 1;
    roster.recent_dead.add(state.now, member.into(), roster.member_as_killer(key));
    let at = state.member_place(key);
    let recipient = wreck.unwrap_or(GoodsRecipient::Remains(member.into(), at));
    let belongings = removal::take_belongings(state, member.into(), recipient);
    let roster = &state.roster;
    let event = Event::Killed {
        group: roster.groups.id(row.group),
        member,
        side: roster.groups[row.group].side,
        at,
        class: row.class.into(),
        aboard: row.vehicle.map(|vehicle| roster.vehicles.id(vehicle)),
        force: row.vehicle.map_or(Force::Infantry, |vehicle| roster.kind_of(vehicle).force),
        by,
        by_group: killer.group,
        by_side: killer.side,
        by_kind: killer.kind,
        belongings,
    };
    state.emit(event);
    delete_member(state, key, Fate::Destroyed, by, recipient);
}

/// Downs an essential member until it recovers, unless it is down already.
fn down(state: &mut State, key: MemberKey, by: Option<Entity>) {
    let roster = &mut state.roster;
    if roster.members[key].health == 0 {
        return;
    }
    let (member, group_key) = (roster.members.id(key), roster.members[key].group);
    let group = roster.groups.id(group_key);
    let Killer { group: by_group, side: by_side, kind: by_kind } = roster.describe_killer(by);
    roster.members[key].health = 0;
    roster.recoveries.insert(member, (), state.now + state.settings.recovery);
    state.emit(Event::Downed { group, member, by, by_group, by_side, by_kind });
    if state.roster.groups[group_key].leader == Some(key) {
        replace_leader(state, group_key);
    }
    seating::update_group(state, group_key);
}

pub(crate) fn remove_member(state: &mut State, member: MemberId, sink: Sink) -> Result<(), Error> {
    let key = state.roster.members.find(member)?;
    state.roster.check_removable(key, sink)?;
    remove_alive(state, key, sink);
    Ok(())
}

/// Takes a living member out of the world.
pub(super) fn remove_alive(state: &mut State, key: MemberKey, sink: Sink) {
    state.roster.ledger.removed[sink as usize] += 1;
    let (group, member) =
        (state.roster.groups.id(state.roster.members[key].group), state.roster.members.id(key));
    let aboard = state.roster.members[key].vehicle.map(|vehicle| state.roster.vehicles.id(vehicle));
    let at = state.member_place(key);
    let belongings = removal::take_belongings(state, member.into(), GoodsRecipient::Nobody);
    state.emit(Event::MemberRemoved { group, member, at, aboard, sink, belongings });
    delete_member(state, key, Fate::Removed, None, GoodsRecipient::Nobody);
}

fn delete_member(
    state: &mut State,
    key: MemberKey,
    fate: Fate,
    by: Option<Entity>,
    recipient: GoodsRecipient,
) {
    let (id, group) = (state.roster.members.id(key), state.roster.members[key].group);
    let vehicle = state.roster.leave_seat(key);
    let was_leader = state.roster.detach_member(key);
    state.roster.delete_member(key);
    removal::cut_links(state, id.into());
    if let Some(vehicle) = vehicle {
        seating::update_vehicle(state, vehicle);
    }
    after_losing_members(state, group, was_leader, fate, by, recipient);
}

/// Brings a group up to date after it has lost members. If none is left, `recipient` gets its
/// goods.
pub(super) fn after_losing_members(
    state: &mut State,
    group: GroupKey,
    lost_leader: bool,
    fate: Fate,
    by: Option<Entity>,
    recipient: GoodsRecipient,
) {
    if state.roster.groups[group].size == 0 {
        return remove_empty_group(state, group, fate, by, recipient);
    }
    if lost_leader {
        replace_leader(state, group);
    }
    seating::update_group(state, group);
}

fn replace_leader(state: &mut State, group: GroupKey) {
    if let Some(leader) = state.roster.choose_leader(group) {
        state.emit(Event::LeaderChanged {
            group: state.roster.groups.id(group),
            leader: state.roster.members.id(leader),
        });
    }
}

/// Takes a group with no members left out of the world.
fn remove_empty_group(
    state: &mut State,
    key: GroupKey,
    fate: Fate,
    by: Option<Entity>,
    recipient: GoodsRecipient,
) {
    let (group, at) = (state.roster.groups.id(key), state.group_place(key));
    order_queue::drop_orders(state, key, Outcome::Cancelled, |_| true);
    tracking::unindex_group(state, key);
    let side = state.roster.remove_group(key);
    state.leases.remove(group);
    state.truces.remove(group);
    let Killer { group: by_group, side: by_side, kind: by_kind } = state.roster.describe_killer(by);
    let belongings = removal::take_belongings(state, group.into(), recipient);
    state.emit(Event::GroupGone {
        group,
        side,
        at,
        fate,
        by,
        by_group,
        by_side,
        by_kind,
        belongings,
    });
    removal::cut_links(state, group.into());
}

/// Takes a vehicle out of the world. Those aboard share its fate if it is destroyed.
pub(super) fn end_vehicle(state: &mut State, key: VehicleKey, fate: Fate, by: Option<Entity>) {
    let (vehicle, at) = (state.roster.vehicles.id(key), state.vehicle_pose(key).place);
    let group = state.roster.vehicles[key].driver.map(|group| state.roster.groups.id(group));
    let Killer { group: by_group, side: by_side, kind: by_kind } = state.roster.describe_killer(by);
    let wreck = (fate == Fate::Destroyed).then_some(GoodsRecipient::Remains(vehicle.into(), at));
    let belongings =
        removal::take_belongings(state, vehicle.into(), wreck.unwrap_or(GoodsRecipient::Nobody));
    state.emit(Event::VehicleGone {
        vehicle,
        kind: state.roster.vehicles[key].kind.into(),
        group,
        side: state.roster.vehicles[key].side,
        at,
        fate,
        by,
        by_group,
        by_side,
        by_kind,
        belongings,
    });
    if fate == Fate::Destroyed {
        state.roster.recent_dead.add(
            state.now,
            vehicle.into(),
            state.roster.vehicle_as_killer(key),
        );
        // The driver dies last, so that nobody is made to take the wheel in between.
        for member in state.roster.members_aboard(key).collect::<Vec<_>>().into_iter().rev() {
            kill_or_down(state, member, by, wreck);
        }
    }
    seating::empty_vehicle(state, key);
    tracking::unindex_parked(state, key);
    state.roster.delete_vehicle(key);
    removal::cut_links(state, vehicle.into());
}
