//! Keeping the spatial index, the schedule of visits and the contacts true as groups change.

use alife_core::{GroupId, WorldTime};

use super::knowledge;
use crate::event::Event;
use crate::leg::MICROSECOND;
use crate::roster::{GroupKey, VehicleKey, flag};
use crate::state::State;
use crate::travel::MeetingSearch;

#[inline]
fn meeting_search(state: &mut State) -> MeetingSearch<'_> {
    MeetingSearch {
        now: state.now,
        groups: &mut state.roster.groups,
        meetings: &mut state.meetings,
        index: &state.index,
        relations: &state.relations,
    }
}

/// Has the group visited at this time, or sooner.
#[inline]
pub(super) fn visit_by(state: &mut State, key: GroupKey, time: WorldTime) {
    let time = time.max(state.now + MICROSECOND);
    state.schedule.visit_by(key, &mut state.roster.groups[key], time);
}

/// Moves the group's anchor to suit its leg, and works out when it must next be visited.
pub(super) fn reschedule(state: &mut State, key: GroupKey) {
    let row = &state.roster.groups[key];
    let Some(handle) = row.handle.filter(|_| !row.is(flag::BEING_VISITED)) else { return };
    let (anchor, until) = row.leg.anchor(state.now);
    state.index.move_group(row.map, handle, anchor);
    state.meetings.weapons.move_group(key, row, anchor);
    let anchor_ends = if row.is(flag::MOVING) { until } else { WorldTime::NEVER };
    let order_wakes = row.plan.as_ref().map_or(WorldTime::NEVER, |plan| plan.wake);
    let hostile_nears = meeting_search(state).watch(key, anchor, anchor_ends);
    visit_by(state, key, anchor_ends.min(order_wakes).min(hostile_nears));
}

/// Puts a group in its map's index, where those around it will see it.
pub(crate) fn index_group(state: &mut State, key: GroupKey) {
    let row = &mut state.roster.groups[key];
    let (anchor, _) = row.leg.anchor(state.now);
    state.index.insert_group(key, row, anchor);
    state.meetings.weapons.insert(state.catalogue.maps.entries(), key, row, anchor);
    row.set(flag::MOVED_SINCE_LOOK, true);
    knowledge::on_group_indexed(state, key);
    reschedule(state, key);
}

/// Takes a group out of its map's index, and has those who saw it there look again.
pub(super) fn unindex_group(state: &mut State, key: GroupKey) {
    wake_neighbours(state, key);
    knowledge::on_group_unindexed(state, key);
    state.meetings.weapons.remove(key, &state.roster.groups[key]);
    state.index.remove_group(&mut state.roster.groups[key]);
}

pub(crate) fn index_parked(state: &mut State, key: VehicleKey) {
    state.index.insert_parked(key, &mut state.roster.vehicles[key]);
}

pub(super) fn unindex_parked(state: &mut State, key: VehicleKey) {
    state.index.remove_parked(&mut state.roster.vehicles[key]);
}

pub(crate) fn look_next_second(state: &mut State, key: GroupKey) {
    state.meetings.look_next_second(key, &mut state.roster.groups[key]);
}

/// Wakes those who sleep in range of a group that is about to move or vanish.
#[inline]
pub(super) fn wake_neighbours(state: &mut State, key: GroupKey) {
    meeting_search(state).wake_neighbours(key);
}

pub(crate) fn meet_again(state: &mut State, group: GroupId) {
    meeting_search(state).forget_contacts(group);
}

/// Finds the contacts of a whole second, and tells of those that have changed.
pub(super) fn update_contacts(state: &mut State) {
    if state.settings.night_visibility != 1.0 {
        state.update_meeting_ranges();
    }
    meeting_search(state).look_all();
    meeting_search(state).raise_alerts();
    let mut have_looked = core::mem::take(&mut state.meetings.have_looked);
    for (key, looks_again) in have_looked.drain(..) {
        state.roster.groups[key].set(flag::WILL_LOOK | flag::HAS_LOOKED, false);
        if looks_again { look_next_second(state, key) } else { reschedule(state, key) }
    }
    have_looked.shrink_to(1 << 16);
    state.meetings.have_looked = have_looked;
    for (key, contact) in state.meetings.drain_changes() {
        let group = state.roster.groups.id(key);
        let event = match contact {
            Some((other, distance)) => Event::Met { group, other, distance },
            None => Event::Parted { group },
        };
        state.events.push((state.now, event));
    }
}
