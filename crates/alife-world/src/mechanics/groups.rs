//! Making, splitting, merging, moving and removing groups.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use alife_core::{GroupId, MemberId, Pose, Stance};

use super::{casualties, members, movement, seating, standing, tracking, vehicles};
use crate::content::Template;
use crate::entity::Entity;
use crate::error::Error;
use crate::event::{Event, Fate};
use crate::leg::Leg;
use crate::roster::{GroupKey, GroupRow, NewGroup, Sink, check_group_size, check_index_room, flag};
use crate::state::State;

/// Refuses a group that cannot be added, or else returns how many members and vehicles it will have.
pub(crate) fn check_new_group(state: &State, new: &NewGroup) -> Result<(usize, usize), Error> {
    let (catalogue, roster) = (&state.catalogue, &state.roster);
    let template = &catalogue.templates[catalogue.templates.find(&new.template)?];
    catalogue.faction(&new.faction)?;
    catalogue.check_pose(new.pose)?;
    state.check_new_members(&new.members, new.key.as_deref())?;
    let size = size_of_group(new, template);
    if size < template.vehicles.len() {
        return Err(Error::invalid("a group", "needs a member to drive each vehicle"));
    }
    check_group_size(size)?;
    roster.members.room_for(size)?;
    check_index_room("groups", roster.groups.len() + 1)?;
    check_index_room("vehicles", roster.vehicles.len() + template.vehicles.len())?;
    Ok((size, template.vehicles.len()))
}

fn size_of_group(new: &NewGroup, template: &Template) -> usize {
    if new.members.is_empty() { template.classes.len() } else { new.members.len() }
}

pub(crate) fn add_group(state: &mut State, new: NewGroup) -> Result<GroupId, Error> {
    check_new_group(state, &new)?;
    let catalogue = Arc::clone(&state.catalogue);
    let number = catalogue.templates.find(&new.template)?;
    let template = &catalogue.templates[number];
    let (faction, side) = catalogue.faction(&new.faction)?;
    let row = GroupRow {
        leg: Leg::still(new.pose.place.point, state.now),
        map: new.pose.place.map,
        heading: new.pose.heading as f32,
        template: number,
        watered_secs: state.whole_seconds(),
        side,
        stance: new.stance,
        faction,
        role: state.roster.role_number(new.role.as_deref())?,
        ..GroupRow::default()
    };
    let key = insert_group(state, row);
    let mut last = None;
    for at in 0..size_of_group(&new, template) {
        let member = match new.members.get(at) {
            Some(member) => members::create_member(state, member, new.source)?,
            None => state.roster.create_member(template.classes[at], new.source),
        };
        state.roster.append_member(key, member, last);
        last = Some(member);
    }
    state.roster.choose_leader(key);
    vehicles::create_vehicles_for(state, key, &template.vehicles, new.pose);
    state.note_halt(key);
    seating::update_group(state, key);
    let id = state.roster.groups.id(key);
    if new.key.is_some() {
        state.attachments.set_key(id.into(), new.key)?;
    }
    state.emit(Event::GroupAdded { group: id });
    Ok(id)
}

fn insert_group(state: &mut State, row: GroupRow) -> GroupKey {
    let key = state.roster.insert_group(row);
    tracking::index_group(state, key);
    key
}

pub(crate) fn check_removal(state: &State, group: GroupId, sink: Sink) -> Result<GroupKey, Error> {
    let key = state.roster.groups.find(group)?;
    let roster = &state.roster;
    roster.members_of(key).try_for_each(|member| roster.check_removable(member, sink))?;
    Ok(key)
}

pub(crate) fn remove_group(state: &mut State, group: GroupId, sink: Sink) -> Result<(), Error> {
    let key = check_removal(state, group, sink)?;
    while let Some(vehicle) = state.roster.groups[key].first_vehicle {
        casualties::end_vehicle(state, vehicle, Fate::Removed, None);
    }
    for member in state.roster.members_of(key).collect::<Vec<_>>().into_iter().rev() {
        casualties::remove_alive(state, member, sink);
    }
    Ok(())
}

/// Refuses a split that cannot be made, or else returns the group's key and who leaves, in order.
pub(crate) fn check_split(
    state: &State,
    group: GroupId,
    members: &[MemberId],
) -> Result<(GroupKey, Vec<MemberId>), Error> {
    let from = state.roster.groups.find(group)?;
    let mut leaving = members.to_vec();
    leaving.sort_unstable();
    leaving.dedup();
    for member in &leaving {
        if state.roster.members[state.roster.members.find(*member)?].group != from {
            return Err(Error::invalid(format!("member {member}"), "is in another group"));
        }
    }
    if leaving.is_empty() || leaving.len() == usize::from(state.roster.groups[from].size) {
        return Err(Error::invalid("a split", "must leave someone in each group"));
    }
    check_index_room("groups", state.roster.groups.len() + 1)?;

    Ok((from, leaving))
}

pub(crate) fn split(
    state: &mut State,
    group: GroupId,
    members: &[MemberId],
) -> Result<GroupId, Error> {
    let (from, leaving) = check_split(state, group, members)?;
    let parent = &state.roster.groups[from];
    let row = GroupRow {
        leg: Leg::still(parent.leg.at(state.now), state.now),
        flags: parent.flags & (flag::REAL | flag::HAS_POSTS | flag::AIRBORNE),
        heading: state.roster.heading(from) as f32,
        map: parent.map,
        side: parent.side,
        stance: parent.stance,
        template: parent.template,
        faction: parent.faction,
        role: parent.role,
        watered_secs: parent.watered_secs,
        ..GroupRow::default()
    };
    let key = insert_group(state, row);
    let id = state.roster.groups.id(key);
    state.emit(Event::GroupAdded { group: id });
    let is_leaving = |member: &_| leaving.binary_search(&state.roster.members.id(*member)).is_ok();
    let moving: Vec<_> = state.roster.members_of(from).filter(is_leaving).collect();
    members::move_members(state, &moving, key);
    state.roster.choose_leader(key);
    if let Some(until) = state.truces.until(group) {
        standing::set_truce(state, id, until - state.now)?;
    }
    Ok(id)
}

pub(crate) fn check_merge(
    state: &State,
    into: GroupId,
    from: GroupId,
) -> Result<[GroupKey; 2], Error> {
    let (to, source) = (state.roster.groups.find(into)?, state.roster.groups.find(from)?);
    if to == source {
        return Err(Error::invalid("a group", "cannot merge with itself"));
    }
    members::check_can_join(state, to, source, state.roster.groups[source].size.into())?;
    Ok([to, source])
}

pub(crate) fn merge(state: &mut State, into: GroupId, from: GroupId) -> Result<(), Error> {
    let [to, source] = check_merge(state, into, from)?;
    let members: Vec<_> = state.roster.members_of(source).collect();
    members::move_members(state, &members, to);
    Ok(())
}

pub(crate) fn check_placing(state: &State, group: GroupId, pose: Pose) -> Result<GroupKey, Error> {
    let key = state.roster.groups.find(group)?;
    state.catalogue.check_pose(pose)?;
    if state.roster.groups[key].is(flag::REAL) {
        return Err(Error::Real(group.into()));
    }
    Ok(key)
}

pub(crate) fn place_group(state: &mut State, group: GroupId, pose: Pose) -> Result<(), Error> {
    let key = check_placing(state, group, pose)?;
    let from = state.group_place(key);
    seating::separate_from_others(state, key);
    movement::interrupt(state, key);
    state.roster.clear_posts(key);
    state.roster.groups[key].heading = pose.heading as f32;
    movement::jump(state, key, pose.place, state.now);
    state.emit(Event::Teleported { group, from, at: pose.place });
    Ok(())
}

pub(crate) fn set_faction(state: &mut State, group: GroupId, faction: &str) -> Result<(), Error> {
    let key = state.roster.groups.find(group)?;
    let (faction, side) = state.catalogue.faction(faction)?;
    tracking::unindex_group(state, key);
    state.roster.set_faction(key, faction, side);
    state.roster.groups[key].weapon_range = state.derive_weapon_range(key);
    tracking::index_group(state, key);
    state.emit(Event::Changed { entity: group.into() });
    Ok(())
}

pub(crate) fn set_role(state: &mut State, group: GroupId, role: Option<&str>) -> Result<(), Error> {
    let key = state.roster.groups.find(group)?;
    state.roster.groups[key].role = state.roster.role_number(role)?;
    state.emit(Event::Changed { entity: group.into() });
    Ok(())
}

pub(crate) fn set_stance(
    state: &mut State,
    group: GroupId,
    stance: Option<Stance>,
) -> Result<(), Error> {
    let key = state.roster.groups.find(group)?;
    if core::mem::replace(&mut state.roster.groups[key].stance, stance) != stance {
        state.emit(Event::Changed { entity: group.into() });
    }
    Ok(())
}

/// Sets the rounds that a member or a vehicle carries.
pub(crate) fn set_ammunition(state: &mut State, holder: Entity, rounds: u16) -> Result<(), Error> {
    match holder {
        Entity::Member(member) => {
            members::alter_member(state, member, |row| row.ammunition = rounds)
        }
        Entity::Vehicle(vehicle) => {
            vehicles::alter_vehicle(state, vehicle, |row| row.ammunition = rounds)
        }
        Entity::Group(_) | Entity::Player(_) | Entity::Site(_) | Entity::Zone(_) => {
            Err(Error::invalid("ammunition", "is carried by members and vehicles"))
        }
    }
}
