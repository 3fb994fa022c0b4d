//! Making, changing and ending a side's contacts, and passing that on to its friends.

use alife_core::{GroupId, Place, Point, Span, WorldTime};

use super::reviews::next_review;
use crate::contacts::{Contact, ContactEnd, ContactSource, SharedReport};
use crate::entity::{Entity, SideId};
use crate::event::Event;
use crate::relations::Attitude;
use crate::roster::GroupKey;
use crate::state::State;
use crate::view::{Group, Player};

/// A target that turns up after this long is news again.
const FOUND_AGAIN_AFTER: Span = Span::from_secs(60);
/// The least speed at which a contact grows vague, in metres a second.
const LEAST_DRIFT: f64 = 0.5;

/// The group that is this entity, or that it belongs to.
pub(super) fn group_of(state: &State, entity: Entity) -> Option<GroupKey> {
    let roster = &state.roster;
    match entity {
        Entity::Group(id) => roster.groups.get(id),
        Entity::Member(id) => Some(roster.members[roster.members.get(id)?].group),
        Entity::Vehicle(id) => roster.vehicles[roster.vehicles.get(id)?].driver,
        Entity::Player(_) | Entity::Site(_) | Entity::Zone(_) => None,
    }
}

/// The group or the player that a contact on this entity is kept under, and its side.
pub(super) fn target_of(state: &State, entity: Entity) -> Option<(Entity, Option<SideId>)> {
    if let Entity::Player(id) = entity {
        return Some((entity, state.roster.players[state.roster.players.get(id)?].side));
    }
    let key = group_of(state, entity)?;
    Some((state.roster.groups.id(key).into(), Some(state.roster.groups[key].side)))
}

pub(super) fn is_friendly(state: &State, from: SideId, to: SideId) -> bool {
    Attitude::of(state.relations.grade(from, to)) == Attitude::Friendly
}

/// Whether a side keeps contacts on a target of some side. One that is gone is judged by that alone.
pub(super) fn is_of_interest(
    state: &State,
    holder: SideId,
    target: Entity,
    side: Option<SideId>,
) -> bool {
    let player = if let Entity::Player(id) = target { state.roster.players.get(id) } else { None };
    state.knowledge.lookers.contains(holder)
        && match player {
            Some(player) => state.is_hostile_to_player(player, holder),
            None => side.is_some_and(|side| state.relations.at_odds_with(holder).contains(side)),
        }
}

/// What a side would know of a group or a player that it saw now.
pub(super) fn sighting(state: &State, side: SideId, target: Entity) -> Option<Contact> {
    let (theirs, place, velocity, airborne, strength) = match target {
        Entity::Group(id) => {
            let group = Group::find(state, id)?;
            let velocity = if group.is_real() { Point::default() } else { group.velocity() };
            (Some(group.side()), group.place(), velocity, group.is_airborne(), group.strength())
        }
        Entity::Player(id) => {
            let player = Player::find(state, id)?;
            let airborne = player.vehicle().is_some_and(|vehicle| vehicle.is_airborne());
            (player.side(), player.place()?, Point::default(), airborne, player.strength())
        }
        Entity::Member(_) | Entity::Vehicle(_) | Entity::Site(_) | Entity::Zone(_) => return None,
    };
    let mut contact = Contact {
        target,
        side: theirs,
        place,
        velocity,
        airborne,
        seen: state.now,
        in_sight: false,
        source: ContactSource::Seen,
        noticed_by: side,
        error: 0.0,
        drift: 0.0,
        expires: state.now + state.settings.knowledge.contact_lasts,
        strength: Some(strength),
    };
    if state.is_moved_by_host(target) {
        contact.velocity = velocity_since_last(state, side, target, place);
    }
    contact.drift = contact.velocity.length().max(LEAST_DRIFT);
    Some(contact)
}

/// How something that has no leg is moving, judged from where the side saw it a moment ago.
fn velocity_since_last(state: &State, side: SideId, target: Entity, place: Place) -> Point {
    let interval = state.settings.knowledge.interval;
    let last = state.knowledge.contacts.get((target, side)).map(|row| &row.contact);
    let is_usable = |last: &&Contact| {
        last.is_current(state.now) && last.noticed_by == side && last.place.map == place.map
    };
    last.filter(is_usable).map_or(Point::default(), |last| {
        // A contact in sight is not renewed while its target stands still.
        let elapsed = if last.in_sight { interval } else { state.now - last.seen };
        (place.point - last.place.point) / elapsed.as_secs_f64().max(1.0)
    })
}

/// Puts a contact in a side's table, and announces it if it is news.
fn store(state: &mut State, holder: SideId, contact: Contact, spotter: Option<GroupId>) {
    let (now, target, at, source) = (state.now, contact.target, contact.place, contact.source);
    let is_news = state.knowledge.contacts.get((target, holder)).is_none_or(|row| {
        let is_first_sight =
            row.contact.source == ContactSource::Heard && source != ContactSource::Heard;
        is_first_sight
            || (contact.seen - row.contact.seen > FOUND_AGAIN_AFTER && !row.contact.in_sight)
    });
    let review = (!contact.in_sight).then(|| next_review(&contact, now));
    state.knowledge.contacts.insert(
        state.catalogue.maps.entries(),
        holder,
        contact,
        spotter,
        review,
    );
    if is_news && state.knowledge.readers.contains(holder) {
        state.emit(Event::ContactFound { side: holder, target, at, source });
    }
}

fn share(state: &mut State, from: SideId, target: Entity, news: Result<&Contact, ContactEnd>) {
    for to in state.catalogue.side_ids() {
        if to != from && state.knowledge.readers.contains(to) && is_friendly(state, from, to) {
            let news = news.cloned();
            state.knowledge.shared.push_back(SharedReport {
                sent: state.now,
                from,
                to,
                target,
                news,
            });
        }
    }
}

/// Gives a side a contact that it came by itself.
pub(super) fn learn(state: &mut State, side: SideId, contact: Contact, spotter: Option<GroupId>) {
    share(state, side, contact.target, Ok(&contact));
    store(state, side, contact, spotter);
}

/// Gives a side one sighting of a target, unless one of its groups has that in sight already.
pub(super) fn report(state: &mut State, side: SideId, target: Entity, source: ContactSource) {
    let is_watched =
        state.knowledge.contacts.get((target, side)).is_some_and(|it| it.contact.in_sight);
    let contact =
        sighting(state, side, target).filter(|it| is_of_interest(state, side, target, it.side));
    if let Some(contact) = contact.filter(|_| !is_watched) {
        learn(state, side, Contact { source, ..contact }, None);
    }
}

/// A contact that was in sight until this time, as it is afterwards.
fn out_of_sight(state: &State, contact: &Contact, until: WorldTime) -> Contact {
    let seen = contact.seen.max(until);
    let expires = seen + state.settings.knowledge.contact_lasts;
    Contact { in_sight: false, seen, expires, ..contact.clone() }
}

/// Lets a contact begin to age that a friend no longer reports.
pub(super) fn let_age(state: &mut State, holder: SideId, target: Entity) {
    if let Some(row) = state.knowledge.contacts.get((target, holder)) {
        store(state, holder, out_of_sight(state, &row.contact, state.now), None);
    }
}

/// Takes the result of a glance: for each side, by position, the group that sees the target.
pub(super) fn update_sightings(state: &mut State, target: Entity, spotters: &[Option<GroupId>]) {
    let mut is_lost_by_some = false;
    let interval = state.settings.knowledge.interval.as_micros();
    let last_turn = WorldTime::from_micros(state.now.as_micros().saturating_sub(interval));
    for side in state.catalogue.side_ids().filter(|side| spotters[side.index()].is_none()) {
        if let Some(row) =
            state.knowledge.contacts.get((target, side)).filter(|it| it.spotter.is_some())
        {
            let present = target_of(state, target);
            if present.is_some_and(|(_, theirs)| !is_of_interest(state, side, target, theirs)) {
                end(state, side, target, ContactEnd::Peace);
            } else {
                learn(state, side, out_of_sight(state, &row.contact, last_turn), None);
            }
            is_lost_by_some = true;
        }
    }
    for side in state.catalogue.side_ids() {
        let Some(spotter) = spotters[side.index()] else { continue };
        let Some(fresh) = sighting(state, side, target) else { continue };
        let fresh = Contact { in_sight: true, ..fresh };
        let unchanged = state.knowledge.contacts.get((target, side)).filter(|row| {
            let old = &row.contact;
            row.spotter.is_some()
                && (old.place, old.velocity, old.airborne)
                    == (fresh.place, fresh.velocity, fresh.airborne)
                && (old.side, &old.strength) == (fresh.side, &fresh.strength)
        });
        match unchanged {
            None => learn(state, side, fresh, Some(spotter)),
            // A friend that has just lost it must be told again that it is in sight from here.
            Some(row) if is_lost_by_some => learn(state, side, row.contact.clone(), Some(spotter)),
            Some(row) if row.spotter != Some(spotter) => {
                store(state, side, row.contact.clone(), Some(spotter))
            }
            Some(_) => {}
        }
    }
}

/// Takes a contact out of a side's table, and announces that.
pub(super) fn discard(state: &mut State, side: SideId, target: Entity, reason: ContactEnd) {
    let removed = state.knowledge.contacts.remove((target, side));
    if let Some(contact) = removed.filter(|_| state.knowledge.readers.contains(side)) {
        state.emit(Event::ContactEnded { side, target, at: contact.place, reason });
    }
}

/// Ends a contact for a reason that the side's friends should know too.
pub(super) fn end(state: &mut State, side: SideId, target: Entity, reason: ContactEnd) {
    share(state, side, target, Err(reason));
    discard(state, side, target, reason);
}

/// Gives each side what its friends sent long enough ago.
pub(super) fn deliver_shared(state: &mut State) {
    let (now, delay) = (state.now, state.settings.knowledge.share_delay);
    while let Some(report) = state.knowledge.shared.pop_front_if(|it| it.sent + delay <= now) {
        let SharedReport { sent, from, to, target, news } = report;
        let held = state.knowledge.contacts.get((target, to));
        if held.is_some_and(|row| row.spotter.is_some()) || !is_friendly(state, from, to) {
            continue;
        }
        let held = held.map(|row| &row.contact);
        let gives_way_to = |time: WorldTime| {
            held.is_none_or(|held| held.noticed_by == from || (!held.in_sight && held.seen <= time))
        };
        match news {
            // A side's own sighting, sent back to it, would be stored with no spotter.
            Ok(contact) if contact.noticed_by == to => {}
            Ok(contact) if !is_of_interest(state, to, target, contact.side) => {}
            Ok(contact) if contact.in_sight || gives_way_to(contact.seen) => {
                let strength = contact.strength.or_else(|| held?.strength.clone());
                store(state, to, Contact { strength, ..contact }, None);
            }
            Err(reason) if reason == ContactEnd::Gone || gives_way_to(sent) => {
                discard(state, to, target, reason);
            }
            Ok(_) | Err(_) => {}
        }
    }
}
