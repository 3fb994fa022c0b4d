//! Contacts that come from sounds, and from being shot at.

use alife_core::{Chance, Place, Point};

use super::reports::{self, target_of};
use super::search::SEARCH_WORK;
use crate::contacts::{Contact, ContactSource};
use crate::entity::{Entity, SideId};
use crate::state::State;
use crate::view::Group;

/// A sound is placed to within this many metres, and this share of the listener's distance.
const LEAST_ERROR: f64 = 20.0;
const ERROR_PER_METRE: f64 = 0.1;
/// Whoever was heard is taken to move off at a walk, in metres a second.
const WALK: f64 = 1.4;

/// Has each enemy side with a group or a player in earshot learn roughly where a sound's maker is.
pub(crate) fn hear(state: &mut State, by: Entity, at: Place, range: f64) {
    let Some((target, theirs)) = target_of(state, by) else { return };
    for side in state.catalogue.side_ids() {
        let is_watched =
            || state.knowledge.contacts.get((target, side)).is_some_and(|it| it.contact.in_sight);
        if reports::is_of_interest(state, side, target, theirs) && !is_watched() {
            state.knowledge.work += SEARCH_WORK;
            if let Some(distance) = nearest_listener(state, side, at, range) {
                place_roughly(state, side, (target, theirs), at, distance);
            }
        }
    }
}

fn nearest_listener(state: &State, side: SideId, at: Place, range: f64) -> Option<f64> {
    let (mut nearest, mut radius) = (f64::INFINITY, 0.0);
    // Widening by steps keeps a loud sound cheap where many are near.
    while nearest > radius && radius < range {
        radius = (radius * 4.0 + 250.0).min(range);
        state.for_each_group_within(at, radius, side.into(), |key, distance| {
            if distance < nearest && (Group { state, key }).can_act() {
                nearest = distance;
            }
        });
    }
    let players = state.roster.players.keys().map(|key| &state.roster.players[key]);
    let ours = players.filter(|row| row.online && row.side == Some(side));
    let distances = ours.filter_map(|row| Some(row.place?.distance(at)));
    Some(distances.fold(nearest, f64::min)).filter(|distance| *distance <= range)
}

/// Has the side of somebody who was killed learn roughly where the killer is.
pub(super) fn notice_killer(state: &mut State, by: Entity, victim: SideId, at: Place) {
    let (Some((target, theirs)), Some(place)) = (target_of(state, by), state.place_of(by)) else {
        return;
    };
    let is_watched =
        state.knowledge.contacts.get((target, victim)).is_some_and(|it| it.contact.in_sight);
    if reports::is_of_interest(state, victim, target, theirs) && !is_watched && place.map == at.map
    {
        place_roughly(state, victim, (target, theirs), place, place.distance(at));
    }
}

fn place_roughly(
    state: &mut State,
    side: SideId,
    (target, theirs): (Entity, Option<SideId>),
    at: Place,
    distance: f64,
) {
    let (now, error) = (state.now, LEAST_ERROR + distance * ERROR_PER_METRE);
    let mut chance =
        Chance::new(now.as_micros()).subject(at.point.x.to_bits()).subject(at.point.y.to_bits());
    let corner = Point::from(state.catalogue.maps.entries()[at.map.index()].size);
    let guess = chance.point_within(at.point, error);
    // Moving the guess towards the map never takes it farther from the truth.
    let guess = guess.max(at.point.min(Point::default())).min(at.point.max(corner));
    let mut contact = Contact {
        target,
        side: theirs,
        place: Place::new(at.map, guess),
        velocity: Point::default(),
        airborne: false,
        seen: now,
        in_sight: false,
        source: ContactSource::Heard,
        noticed_by: side,
        error,
        drift: WALK,
        expires: now + state.settings.knowledge.contact_lasts,
        strength: None,
    };
    if let Some(known) = state.knowledge.contacts.get((target, side)).map(|row| &row.contact) {
        if known.is_current(now) {
            return;
        }
        (contact.strength, contact.airborne) = (known.strength.clone(), known.airborne);
        if known.radius(now) < error && known.place.distance(at) <= known.radius(now) {
            (contact.place, contact.error) = (known.place, known.radius(now));
        }
    }
    reports::learn(state, side, contact, None);
}
