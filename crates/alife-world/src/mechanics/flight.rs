//! Keeping aircraft that cannot hover on the move.
//!
//! Whatever halts such an aircraft notes that it did. Before any time passes, the aircraft is put on a
//! circle, which it keeps to until it has a route again or lands.

use alloc::format;

use alife_core::{Place, Point, Span, WorldTime};

use super::movement;
use crate::error::Error;
use crate::leg::{Leg, MICROSECOND};
use crate::orders::GroundQuestion;
use crate::roster::{GroupKey, flag};
use crate::state::State;

/// A circle is flown as eight straight legs of this time.
const CIRCLE_LEG: Span = Span::from_secs(5);
const CIRCLE_TURN: f32 = 45.0;

/// Puts every aircraft that has been halted in the air on a circle.
#[inline]
pub(super) fn keep_flying(state: &mut State) {
    while let Some((group, since)) = state.halted_aircraft.pop_first() {
        match state.roster.groups.get(group).filter(|key| state.is_halted_in_the_air(*key)) {
            Some(key) if state.roster.groups[key].speed == 0.0 => come_down(state, key),
            Some(key) => fly_on(state, key, since),
            None => {}
        }
    }
}

/// Flies straight on until the next corner of the circle. Corners come at set times on the clock, so
/// that an aircraft which is halted again and again still goes round.
fn fly_on(state: &mut State, key: GroupKey, start: WorldTime) {
    let mut end = WorldTime::from_micros(
        (state.now.as_micros() + 1).next_multiple_of(CIRCLE_LEG.as_micros()),
    );
    let (from, metres) =
        (state.group_place(key), state.circling_speed(key) * (end - start).as_secs_f64());
    let ahead = |heading| from.point + Point::from_heading(heading) * metres;
    let mut to = ahead(state.roster.heading(key));
    if state.catalogue.check_place(Place::new(from.map, to)).is_err() {
        let middle = Point::from(state.catalogue.maps.entries()[from.map.index()].size) * 0.5;
        let inward = Place::new(from.map, ahead(from.point.heading_to(middle)));
        to = state.catalogue.nearest_allowed(inward).point;
        end = end
            .min(start + Span::from_secs_f64(from.point.distance(to) / state.circling_speed(key)));
    }
    let row = &mut state.roster.groups[key];
    row.heading = from.point.heading_to(to) as f32;
    row.set(flag::AIRBORNE, true);
    state.roster.clear_posts(key);
    movement::set_leg(state, key, Leg { from: from.point, to, start, end }, true);
}

/// Turns at the end of a leg of a circle.
pub(super) fn turn_corner(state: &mut State, key: GroupKey) {
    let heading = &mut state.roster.groups[key].heading;
    *heading = (*heading + CIRCLE_TURN) % 360.0;
    movement::halt(state, key);
}

/// Brings down an aircraft that has no fuel or no engine, wherever it is.
fn come_down(state: &mut State, key: GroupKey) {
    state.roster.clear_posts(key);
    let asks = state.orders.asks_about_ground;
    state.roster.groups[key].set(flag::AIRBORNE, asks);
    if asks {
        let group = state.roster.groups.id(key);
        state.orders.ground_questions.push_back((group, GroundQuestion::Land));
    }
}

/// Whether an aircraft that cannot hover is on a leg that is too slow for it.
fn is_too_slow(state: &State, key: GroupKey) -> bool {
    let leg = state.roster.groups[key].leg;
    // A leg's time is rounded to a microsecond, and one at a gate has no length.
    let seconds = (leg.end - leg.start - MICROSECOND).as_secs_f64();
    state.roster.is_on_own_leg(key)
        && leg.from != leg.to
        && leg.from.distance(leg.to) < 0.999 * state.least_speed(key) * seconds
}

/// Finds the aircraft that were halted when the world was saved, and fits those that were flying to
/// the present definition.
pub(crate) fn after_load(state: &mut State) {
    state.for_every_group(|state, key| {
        if state.is_circling(key) && !state.must_keep_flying(key) {
            movement::halt(state, key);
        } else if is_too_slow(state, key) {
            movement::change_speed(state, key);
        } else if state.is_halted_in_the_air(key) {
            state.note_halt(key);
        }
    });
}

/// Checks that an aircraft which cannot hover neither hangs in the air nor flies too slowly.
pub(crate) fn audit(state: &State, key: GroupKey) -> Result<(), Error> {
    let group = state.roster.groups.id(key);
    let hangs = state.is_halted_in_the_air(key)
        && state.roster.groups[key].speed > 0.0
        && !state.halted_aircraft.contains_key(&group);
    if hangs || is_too_slow(state, key) {
        return Err(Error::Inconsistent(format!("group {group} flies below its least speed")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use alife_core::Pose;

    use super::*;
    use crate::{Definition, MapDefinition, NewGroup, SideDefinition, World};

    #[test]
    fn the_audit_finds_a_jet_that_hangs_or_dawdles() {
        let mut definition = Definition::default();
        definition.maps.push(MapDefinition::new("plain", [9000.0; 2]));
        definition.sides.push(SideDefinition::new("blue"));
        let mut world = World::new(&definition).unwrap();
        let aloft = Pose::new([4000.0; 2], 900.0, 0.0);
        let jet = world.edit().add_group(NewGroup::new("plane", "blue", aloft)).unwrap();
        assert_eq!(world.audit(), Ok(()));
        let mut hanging = world.clone();
        hanging.state.halted_aircraft.clear();
        assert!(hanging.audit().is_err());

        world.advance(Span::from_millis(25));
        assert_eq!(world.audit(), Ok(()));
        let key = world.state.roster.groups.get(jet).unwrap();
        world.state.roster.groups[key].leg.end += Span::from_secs(5);
        assert!(world.audit().is_err());
    }
}
