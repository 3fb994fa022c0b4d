//! Dropping contacts that have faded, that have been looked for in vain, or that are of no enemy.

use alloc::vec::Vec;

use alife_core::{Place, Span, WorldTime};

use super::reports;
use super::search::Search;
use crate::contacts::{Contact, ContactEnd};
use crate::entity::SideId;
use crate::event::Event;
use crate::state::State;
use crate::view::sight::{Landscape, Profile};

/// A contact is not cleared sooner than this, since whatever has just slipped out of sight is near.
const LEAST_AGE_TO_CLEAR: Span = Span::from_secs(60);
/// Whoever clears a contact is within this share of the range at which they would see it at rest.
const CLEARING_SHARE: f64 = 0.7;

/// The least and the greatest wait between two reviews of a contact.
const REVIEW_WAITS: [Span; 2] = [Span::from_secs(15), Span::from_secs(60)];

/// When a contact that is out of sight is next checked for having faded or been cleared. The older
/// it is, the less that presses.
pub(super) fn next_review(contact: &Contact, now: WorldTime) -> WorldTime {
    let age = contact.age(now);
    let wait = Span::from_micros(age.as_micros() / 8).clamp(REVIEW_WAITS[0], REVIEW_WAITS[1]);
    (now + wait.max(LEAST_AGE_TO_CLEAR - age)).min(contact.expires)
}

/// Reviews the contact that is the most overdue, if any is.
pub(super) fn review_next(state: &mut State, landscape: &dyn Landscape) -> Option<()> {
    let now = state.now;
    let key @ (target, side) = state.knowledge.contacts.due_for_review(now)?;
    let contact = &state.knowledge.contacts.get(key)?.contact;
    let (next, mut work) = (next_review(contact, now), 1);
    if now >= contact.expires {
        fade(state, side, contact.clone());
    } else if is_looked_for_in_vain(state, landscape, side, contact, &mut work) {
        reports::end(state, side, target, ContactEnd::Cleared);
    } else {
        state.knowledge.contacts.review_at(key, next);
    }
    state.knowledge.work += work;
    Some(())
}

/// Drops a contact, and leaves what remains of its threat in the side's memory of danger.
fn fade(state: &mut State, side: SideId, contact: Contact) {
    reports::discard(state, side, contact.target, ContactEnd::Faded);
    let is_on_land =
        !contact.airborne && contact.strength.as_ref().is_none_or(|it| it.force.is_land());
    let weight = contact.power() * Contact::LAST_CONFIDENCE;
    if is_on_land && weight > 0.0 && state.knowledge.readers.contains(side) {
        state.emit(Event::DangerMarked { side, at: contact.place, weight });
    }
}

/// Whether the side sees both where a contact was and where it was heading. Where the target really
/// is plays no part, so one that hides well enough is cleared too.
fn is_looked_for_in_vain(
    state: &State,
    landscape: &dyn Landscape,
    side: SideId,
    contact: &Contact,
    work: &mut u64,
) -> bool {
    let mut is_seen = |place: Place| {
        let profile = Profile::at_rest(place, contact.strength.as_ref());
        let mut search = Search::new(state, landscape, profile).within_share(CLEARING_SHARE);
        let spotter = search.find_spotter(side, None);
        *work += search.work;
        spotter.is_some()
    };
    let expected = contact.expected_place(state.now);
    contact.age(state.now) >= LEAST_AGE_TO_CLEAR
        && is_seen(contact.place)
        && (expected == contact.place || is_seen(expected))
}

/// Fits every contact to the present relations, and to the sides that now look.
pub(super) fn review_relations(state: &mut State) {
    let rows = state.knowledge.contacts.iter();
    for key @ (target, side) in rows.map(|it| (it.contact.target, it.holder)).collect::<Vec<_>>() {
        let Some(row) = state.knowledge.contacts.get(key) else { continue };
        let (contact, source) = (&row.contact, row.contact.noticed_by);
        let is_still_shared = source != side
            && state.knowledge.readers.contains(side)
            && reports::is_friendly(state, source, side);
        if !reports::is_of_interest(state, side, target, contact.side) {
            reports::discard(state, side, target, ContactEnd::Peace);
        } else if row.spotter.is_some() && !state.contains(target) {
            reports::end(state, side, target, ContactEnd::Gone);
        } else if row.spotter.is_some() {
            // A new friend has not heard of it yet.
            reports::learn(state, side, contact.clone(), row.spotter);
        } else if contact.in_sight
            && !(is_still_shared && reports::is_of_interest(state, source, target, contact.side))
        {
            reports::let_age(state, side, target);
        }
    }
    let mut stale = core::mem::take(&mut state.knowledge.stale_owners);
    stale.retain(|&(site, side), believed| {
        let sites = state.sites.table();
        let owner = sites.get(site).map(|key| sites[key].owner);
        let is_friend =
            |it: Option<SideId>| it.is_some_and(|it| reports::is_friendly(state, it, side));
        state.knowledge.readers.contains(side)
            && !is_friend(*believed)
            && owner.is_some_and(|it| !is_friend(it))
    });
    state.knowledge.stale_owners = stale;
}
