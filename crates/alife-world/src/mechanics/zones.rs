//! Adding and removing zones.

use alloc::vec::Vec;

use super::{answers, removal, tracking};
use crate::entity::{Sides, ZoneId};
use crate::error::Error;
use crate::event::Event;
use crate::state::State;
use crate::zones::{Ban, Zone};

pub(crate) fn add_zone(state: &mut State, zone: Zone) -> Result<ZoneId, Error> {
    state.check_zone(&zone)?;
    let (centre, radius, bans_entry) = (zone.centre, zone.radius, zone.bans.contains(&Ban::Entry));
    let id = state.zones.insert(zone)?;
    if bans_entry {
        answers::replan(state, |_, _, from, to| {
            to.place.map == centre.map
                && centre.point.distance_to_segment(from.point, to.place.point) < radius
        });
    }
    state.emit(Event::ZonesChanged);
    Ok(id)
}

pub(crate) fn remove_zone(state: &mut State, id: ZoneId) -> Result<(), Error> {
    let zone = state.zones.remove(id)?;
    removal::cut_links(state, id.into());
    if zone.bans.contains(&Ban::Fighting) {
        // Those who met in peace may now fight, and so may those who face them from outside.
        let radius = zone.radius + state.meetings.longest_range;
        let mut nearby = Vec::new();
        state.for_each_group_within(zone.centre, radius, Sides::ALL, |key, _| {
            nearby.push(state.roster.groups.id(key))
        });
        nearby.into_iter().for_each(|group| tracking::meet_again(state, group));
    }
    state.emit(Event::ZonesChanged);
    Ok(())
}
