//! Members joining a group, leading it, moving to another, and being changed.

use alloc::string::String;

use alife_core::{GroupId, MemberId};

use super::removal::GoodsRecipient;
use super::{casualties, seating};
use crate::error::Error;
use crate::event::{Event, Fate};
use crate::roster::{GroupKey, MemberKey, MemberRow, NewMember, Source, check_group_size};
use crate::state::State;

/// Creates a member whose description has been checked. It is in no group yet.
pub(super) fn create_member(
    state: &mut State,
    new: &NewMember,
    source: Source,
) -> Result<MemberKey, Error> {
    let key = state.roster.create_member(state.catalogue.classes.find(&new.class)?, source);
    let (id, row) = (state.roster.members.id(key), &mut state.roster.members[key]);
    row.rank = new.rank.unwrap_or(row.rank);
    row.set_essential(new.essential);
    state.roster.kits.extend(new.kit.clone().map(|kit| (id, kit)));
    state.roster.posts.extend(new.post.map(|post| (id, post)));
    state.attachments.set_key(id.into(), new.key.clone())?;
    Ok(key)
}

/// Refuses a member that cannot be added to a group, or else returns the group's key.
pub(crate) fn check_new_member(
    state: &State,
    group: GroupId,
    new: &NewMember,
) -> Result<GroupKey, Error> {
    let key = state.roster.groups.find(group)?;
    state.check_new_members(core::slice::from_ref(new), None)?;
    check_group_size(usize::from(state.roster.groups[key].size) + 1)?;
    state.roster.members.room_for(1)?;
    Ok(key)
}

pub(crate) fn add_member(
    state: &mut State,
    group: GroupId,
    new: NewMember,
    source: Source,
) -> Result<MemberId, Error> {
    let key = check_new_member(state, group, &new)?;
    let member = create_member(state, &new, source)?;
    state.roster.append_member(key, member, state.roster.members_of(key).last());
    let id = state.roster.members.id(member);
    state.emit(Event::MemberAdded { group, member: id, source });
    seating::find_seat(state, member);
    seating::update_group(state, key);
    Ok(id)
}

pub(crate) fn set_leader(state: &mut State, leader: MemberId) -> Result<(), Error> {
    let key = state.roster.members.find(leader)?;
    state.roster.make_leader(key);
    let group = state.roster.groups.id(state.roster.members[key].group);
    state.emit(Event::LeaderChanged { group, leader });
    Ok(())
}

pub(crate) fn transfer(state: &mut State, member: MemberId, to: GroupId) -> Result<(), Error> {
    let (key, to) = (state.roster.members.find(member)?, state.roster.groups.find(to)?);
    if state.roster.members[key].group != to {
        check_can_join(state, to, state.roster.members[key].group, 1)?;
        move_members(state, &[key], to);
    }
    Ok(())
}

/// Refuses to move so many members to a group that is too full or too far away.
pub(crate) fn check_can_join(
    state: &State,
    to: GroupKey,
    from: GroupKey,
    count: usize,
) -> Result<(), Error> {
    check_group_size(usize::from(state.roster.groups[to].size) + count)?;
    let (one, other) = (state.roster.groups.id(to).into(), state.roster.groups.id(from).into());
    state.check_reach((one, state.group_place(to)), (other, state.group_place(from)))
}

/// Moves members of one group to another, in their seats.
pub(super) fn move_members(state: &mut State, members: &[MemberKey], to: GroupKey) {
    let Some(from) = members.first().map(|member| state.roster.members[*member].group) else {
        return;
    };
    let (from_id, to_id) = (state.roster.groups.id(from), state.roster.groups.id(to));
    let (mut last, mut leader_left) = (state.roster.members_of(to).last(), false);
    for &member in members {
        leader_left |= state.roster.detach_member(member);
        state.roster.append_member(to, member, last.replace(member));
        state.emit(Event::Transferred {
            member: state.roster.members.id(member),
            from: from_id,
            to: to_id,
        });
    }
    for &member in members {
        match state.roster.members[member].vehicle {
            Some(vehicle) => seating::update_vehicle(state, vehicle),
            None => seating::find_seat(state, member),
        }
    }
    seating::update_group(state, to);
    let recipient = GoodsRecipient::Group(to_id);
    casualties::after_losing_members(state, from, leader_left, Fate::Merged, None, recipient);
}

/// Changes a member in a way that touches nothing else.
pub(crate) fn alter_member(
    state: &mut State,
    member: MemberId,
    change: impl FnOnce(&mut MemberRow),
) -> Result<(), Error> {
    let key = state.roster.members.find(member)?;
    change(&mut state.roster.members[key]);
    state.emit(Event::Changed { entity: member.into() });
    Ok(())
}

pub(crate) fn set_essential(
    state: &mut State,
    member: MemberId,
    essential: bool,
) -> Result<(), Error> {
    let key = state.roster.members.find(member)?;
    if !essential && state.roster.members[key].health == 0 {
        casualties::write_health(state, key, casualties::RECOVERED_HEALTH);
    }
    alter_member(state, member, |row| row.set_essential(essential))
}

pub(crate) fn set_kit(
    state: &mut State,
    member: MemberId,
    kit: Option<String>,
) -> Result<(), Error> {
    state.roster.members.find(member)?;
    match kit {
        Some(kit) => state.roster.kits.insert(member, kit),
        None => state.roster.kits.remove(&member),
    };
    state.emit(Event::Changed { entity: member.into() });
    Ok(())
}
