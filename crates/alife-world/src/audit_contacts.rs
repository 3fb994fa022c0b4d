//! Checking what sides know.

use alloc::format;

use crate::contacts::{Contact, ContactRow};
use crate::entity::Entity;
use crate::error::Error;
use crate::state::State;

fn ensure(holds: bool, contact: &Contact, fault: &str) -> Result<(), Error> {
    let error = || Error::Inconsistent(format!("the contact on {} {fault}", contact.target));
    holds.then_some(()).ok_or_else(error)
}

pub(crate) fn audit_contacts(state: &State) -> Result<(), Error> {
    state.knowledge.contacts.iter().try_for_each(|row| audit_row(state, row))?;
    state.knowledge.shared.iter().try_for_each(|report| {
        let Ok(contact) = &report.news else { return Ok(()) };
        ensure(
            contact.target == report.target && report.sent <= state.now,
            contact,
            "was never sent",
        )?;
        audit_values(state, contact)
    })
}

fn audit_values(state: &State, contact: &Contact) -> Result<(), Error> {
    let is_target = matches!(contact.target, Entity::Group(_) | Entity::Player(_));
    ensure(is_target, contact, "is on neither a group nor a player")?;
    ensure(state.catalogue.check_place(contact.place).is_ok(), contact, "is off the map")?;
    ensure(contact.seen <= state.now.min(contact.expires), contact, "is from the future")?;
    let figures = [contact.error, contact.drift, contact.power(), contact.velocity.length()];
    let are_sound = figures.iter().all(|figure| (0.0..=1e12).contains(figure));
    ensure(are_sound, contact, "has an impossible figure")
}

fn audit_row(state: &State, row: &ContactRow) -> Result<(), Error> {
    let (contact, knowledge) = (&row.contact, &state.knowledge);
    audit_values(state, contact)?;
    let will_fade = row.review.is_some_and(|time| time <= contact.expires);
    ensure(contact.in_sight != will_fade, contact, "is wrong about whether it fades")?;
    // What has happened since the last scan is dealt with by the next.
    let is_up_to_date = knowledge.notes.is_empty() && !knowledge.must_review_all;
    let is_own = contact.in_sight && contact.noticed_by == row.holder;
    let has_fit_spotter = row.spotter.is_some() == is_own || (contact.in_sight && !is_up_to_date);
    ensure(has_fit_spotter, contact, "is wrong about its spotter")?;
    let is_gone = contact.group().is_some_and(|group| !state.contains(group));
    ensure(!(is_own && is_gone && is_up_to_date), contact, "is in sight though it is gone")
}
