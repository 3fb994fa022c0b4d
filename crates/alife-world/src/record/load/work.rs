//! Taking up the work in hand, or starting it afresh.

use alloc::vec::Vec;

use super::tables::ensure_sound;
use crate::error::Error;
use crate::event::{ContentFields, Event};
use crate::mechanics::{handover, movement, players, tracking};
use crate::orders::Phase;
use crate::record::format::ResumeRecord;
use crate::roster::{GroupKey, Seating, flag};
use crate::state::State;

/// Works out what follows from the rest, and takes up the work in hand.
pub(super) fn load_work(state: &mut State, resume: Option<&ResumeRecord>) -> Result<(), Error> {
    for key in state.roster.groups.slots() {
        if state.roster.groups.holds(key) {
            derive_group(state, key, resume.is_some())?;
        }
    }
    let Some(resume) = resume else { return Ok(()) };
    for group in &resume.engaged {
        let key = state.roster.groups.find(*group)?;
        state.roster.groups[key].set(flag::ENGAGED, true);
    }
    for group in &resume.alerted {
        let key = state.roster.groups.find(*group)?;
        state.roster.groups[key].set(flag::ALERTED, true);
    }
    for &(group, contact) in &resume.contacts {
        let key = state.roster.groups.find(group)?;
        state.roster.groups[key].contact = Some(contact);
        tracking::look_next_second(state, key);
    }
    for key in resume
        .starting
        .iter()
        .filter_map(|group| state.roster.groups.get(*group))
        .collect::<Vec<_>>()
    {
        state.roster.groups[key].set(flag::STARTING, true);
    }
    let second = state.whole_seconds();
    for group in &resume.repeating {
        let plan = state.roster.plan_mut(state.roster.groups.find(*group)?);
        plan.into_iter().for_each(|plan| plan.began_second = second);
    }
    for &(died, entity, killer) in &resume.recent_dead {
        state.roster.recent_dead.add(died, entity, killer);
    }
    state.orders.starting = resume.starting.iter().copied().collect();
    state.orders.route_requests = resume.route_requests.iter().copied().collect();
    state.orders.ground_questions = resume.ground_questions.iter().copied().collect();
    resume.events.iter().try_for_each(|(_, event)| check_event(state, event))?;
    state.events = resume.events.clone();
    Ok(())
}

/// Refuses a saved event that names content which is not defined, since its reader may look that
/// up.
fn check_event(state: &State, event: &Event) -> Result<(), Error> {
    if let Event::Stimulus(stimulus) = event {
        return state.check_stimulus(*stimulus);
    }
    let mut event = event.clone();
    let ContentFields { class, vehicle_kind, .. } = event.content_fields();
    let is_defined = class.is_none_or(|at| *at < state.catalogue.classes.entries().len())
        && vehicle_kind.is_none_or(|at| *at < state.catalogue.vehicles.entries().len());
    ensure_sound(is_defined, "an event names what is not defined")
}

/// Works out what a group's row does not save, and puts the group in the index.
fn derive_group(state: &mut State, key: GroupKey, resuming: bool) -> Result<(), Error> {
    let group = state.roster.groups.id(key);
    let Seating { carrier, speed, is_short_of_seats } = state.derive_seating(key);
    carrier.into_iter().for_each(|carrier| state.roster.groups[carrier].set(flag::CARRYING, true));
    for queued in state.roster.groups[key].plan.iter().flat_map(|plan| &plan.orders) {
        state.check_order(&queued.order)?;
        state.orders.link_subject(group, &queued.order);
    }
    let row = &mut state.roster.groups[key];
    (row.carrier, row.speed) = (carrier, speed);
    row.set(flag::SHORT_OF_SEATS, is_short_of_seats);
    state.roster.update_sharing_flag(key);
    state.roster.groups[key].weapon_range = state.derive_weapon_range(key);
    tracking::index_group(state, key);
    if !resuming {
        match state.roster.phase(key) {
            Some(Phase::Starting | Phase::WantsRoute | Phase::AwaitsRoute) => {
                movement::interrupt(state, key)
            }
            // The group is held until `restart` lets it go, once its passengers are known.
            Some(Phase::Travelling) if !state.roster.groups[key].is(flag::MOVING) => {
                state.roster.groups[key].set(flag::ENGAGED, true)
            }
            Some(
                Phase::Travelling
                | Phase::Waiting
                | Phase::Stalled
                | Phase::Riding
                | Phase::Pausing,
            )
            | None => {}
        }
    }
    Ok(())
}

/// Takes back all that the host had, and lets go of all that fights held.
pub(super) fn restart(state: &mut State) -> Result<(), Error> {
    // No passenger takes the wheel, since the player is expected back at once.
    for player in state.roster.players.keys().collect::<Vec<_>>() {
        players::take_offline(state, player);
    }
    for vehicle in state.roster.vehicles.slots() {
        state.roster.vehicles[vehicle].real = false;
    }
    let groups = &state.roster.groups;
    let held = groups.keys().filter(|key| groups[*key].is(flag::REAL | flag::ENGAGED));
    for group in held.map(|key| groups.id(key)).collect::<Vec<_>>() {
        handover::set_real(state, group, false)?;
        handover::set_engaged(state, group, false)?;
    }
    state.orders.route_requests.clear();
    state.events.clear();
    Ok(())
}
