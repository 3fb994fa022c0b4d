//! The commands that tell a side something.

use alloc::vec::Vec;

use alife_core::Place;

use super::reports;
use crate::contacts::{ContactEnd, ContactSource, Knowledge};
use crate::entity::{Entity, SideId, Sides};
use crate::error::{Error, check_metres};
use crate::event::Event;
use crate::state::State;

/// The most weight that one mark of danger can have.
const MOST_DANGER: f64 = 1000.0;

/// Works out which sides look, after a change of who asked, of relations or of the settings.
pub(crate) fn update_sides(state: &mut State) {
    let all = state.catalogue.side_ids();
    let readers: Sides =
        if state.settings.knowledge.always { all.clone().collect() } else { state.knowledge.asked };
    let looks = |side: &SideId| {
        let mut listeners = all.clone().filter(|reader| readers.contains(*reader));
        listeners.any(|reader| reader == *side || reports::is_friendly(state, *side, reader))
    };
    let lookers: Sides = all.clone().filter(looks).collect();
    if lookers.is_empty() {
        let Knowledge { is_scanned_by_owner, surveys, glances, work, .. } = state.knowledge;
        state.knowledge =
            Knowledge { is_scanned_by_owner, surveys, glances, work, ..Knowledge::default() };
    } else {
        let knowledge = &mut state.knowledge;
        (knowledge.readers, knowledge.lookers, knowledge.must_review_all) =
            (readers, lookers, true);
    }
}

pub(crate) fn keep_contacts(state: &mut State, side: &str, keep: bool) -> Result<(), Error> {
    let side = state.catalogue.side(side)?;
    if keep {
        keep_contacts_of(state, side);
    } else if state.knowledge.asked.contains(side) {
        state.knowledge.asked.0 &= !Sides::from(side).0;
        update_sides(state);
    }
    Ok(())
}

/// Has a side keep contacts from now on.
pub(crate) fn keep_contacts_of(state: &mut State, side: SideId) {
    if !state.knowledge.asked.contains(side) {
        state.knowledge.asked = state.knowledge.asked | side;
        update_sides(state);
    }
}

pub(crate) fn report_sighting(state: &mut State, side: &str, seen: Entity) -> Result<(), Error> {
    let side = state.catalogue.side(side)?;
    state.require(seen)?;
    let unfit = || Error::invalid("what is sighted", "must be a group, a part of one, or a player");
    let (target, _) = reports::target_of(state, seen).ok_or_else(unfit)?;
    state
        .place_of(target)
        .ok_or_else(|| Error::invalid("a sighted player", "must have a place"))?;
    keep_contacts_of(state, side);
    reports::report(state, side, target, ContactSource::Reported);
    Ok(())
}

pub(crate) fn report_clear(
    state: &mut State,
    side: &str,
    at: Place,
    radius: f64,
) -> Result<(), Error> {
    let side = state.catalogue.side(side)?;
    state.catalogue.check_place(at)?;
    check_metres("the radius of a clear area", radius)?;
    let mut cleared = Vec::new();
    state.knowledge.contacts.for_each_within(side, at, radius, |contact, _| {
        cleared.extend((!contact.in_sight).then_some(contact.target));
    });
    cleared.sort_unstable();
    cleared.into_iter().for_each(|target| reports::end(state, side, target, ContactEnd::Cleared));
    Ok(())
}

/// Refuses a mark of danger that makes no sense, or else returns its side.
pub(crate) fn check_danger(
    state: &State,
    side: &str,
    at: Place,
    weight: f64,
) -> Result<SideId, Error> {
    let side = state.catalogue.side(side)?;
    state.catalogue.check_place(at)?;
    if !(0.0..=MOST_DANGER).contains(&weight) {
        return Err(Error::invalid("the weight of a danger", "must be from 0 to 1000"));
    }
    Ok(side)
}

pub(crate) fn mark_danger(
    state: &mut State,
    side: &str,
    at: Place,
    weight: f64,
) -> Result<(), Error> {
    let side = check_danger(state, side, at, weight)?;
    state.emit(Event::DangerMarked { side, at, weight });
    Ok(())
}
