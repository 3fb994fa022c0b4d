//! Going round the zones that a side may not enter.
//!
//! The planner knows nothing of zones. A route that would enter one is put aside, and the group is
//! sent by a point beside the zone instead, an eighth of the way round at a time.

use alife_core::{Place, Point};

use crate::geometry::circle_entry;
use crate::orders::{Detour, Travel, Waypoint};
use crate::roster::GroupKey;
use crate::state::State;
use crate::zones::Ban;

const MOST_TRIES: u8 = 24;

/// What is to be done with a route.
pub(crate) enum ZoneCheck {
    /// It enters no forbidden zone, and can be taken.
    Clear,
    /// It is put aside. The group needs a route to the point that its detour now holds.
    GoRound,
    /// No way round was found.
    Forbidden,
}

/// Checks a route against the zones that the group may not enter, and updates the group's detour.
pub(super) fn check_zones(state: &mut State, key: GroupKey, route: &[Waypoint]) -> ZoneCheck {
    let group = state.roster.groups.id(key);
    let last = state.orders.detours.get(&group).copied().unwrap_or_default();
    let Some((centre, radius, entered)) = first_trespass(state, key, route) else {
        if last.via.is_none() {
            state.orders.detours.remove(&group);
        }
        return ZoneCheck::Clear;
    };
    let goal = state.goal(key).map_or(entered, |(goal, _)| goal.point);
    let (outward, onward) = (entered - centre.point, goal - centre.point);
    let is_clockwise = outward.x * onward.y - outward.y * onward.x <= 0.0;
    // If even the way to the last point led in, the group swings wider, and now and then the other
    // way.
    let failures = if last.via.is_some() { last.tries % 4 } else { 0 };
    let turn = if is_clockwise == (failures == 3) { -45.0 } else { 45.0 };
    let distance = radius * (1.5 + f64::from(failures) * 0.5) + 1.0;
    let direction = Point::from_heading(centre.point.heading_to(entered) + turn);
    let via = Place::new(centre.map, centre.point + direction * distance);
    if last.tries >= MOST_TRIES || state.catalogue.check_place(via).is_err() {
        return ZoneCheck::Forbidden;
    }
    state.orders.detours.insert(group, Detour { via: Some(via), tries: last.tries + 1 });
    ZoneCheck::GoRound
}

/// The first forbidden zone that a route enters: its centre, its radius and where it enters.
fn first_trespass(state: &State, key: GroupKey, route: &[Waypoint]) -> Option<(Place, f64, Point)> {
    let here = state.group_place(key);
    let zones = || {
        state
            .zones_banning(Ban::Entry, state.roster.groups[key].side)
            .filter(|zone| !zone.contains(here))
    };
    zones().next()?;
    let mut from = here;
    route.iter().find_map(|step| {
        let is_gate = matches!(step.travel, Travel::Gate { .. });
        let (start, to) = (if is_gate { step.place } else { from }.point, step.place.point);
        from = step.place;
        let entries = zones().filter(|zone| zone.centre.map == step.place.map).filter_map(|zone| {
            Some((circle_entry(start, to, zone.centre.point, zone.radius)?, zone))
        });
        let (share, zone) = entries.min_by(|one, other| one.0.total_cmp(&other.0))?;
        Some((zone.centre, zone.radius, start.lerp(to, share)))
    })
}
