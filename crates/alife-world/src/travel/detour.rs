//! Going round the zones that a side may not enter.
//!
//! The planner knows nothing of zones. A route that would enter one is put aside, and the group is
//! sent by a point beside the zone instead, an eighth of the way round at a time.

use serde::{Deserialize, Serialize};

use super::route::entry;
use crate::roster::GroupKey;
use crate::{Ban, Failure, Outcome, Place, Point, Travel, Waypoint, World};

const MOST_TRIES: u8 = 24;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Detour {
    /// Where the group heads before it tries for its goal again.
    pub(crate) via: Option<Place>,
    pub(crate) tries: u8,
}

impl World {
    /// Where the next route must lead.
    pub(crate) fn destination(&self, key: GroupKey) -> Option<Place> {
        let via = self.detours.get(&self.groups.id(key)).and_then(|detour| detour.via);
        via.or_else(|| Some(self.goal(key)?.0))
    }

    /// The first forbidden zone that a route enters: its centre, its radius and where it enters.
    fn first_trespass(&self, key: GroupKey, route: &[Waypoint]) -> Option<(Place, f64, Point)> {
        let here = self.group_place(key);
        let zones = || {
            self.zones_banning(Ban::Entry, self.groups[key].side)
                .filter(|zone| !zone.contains(here))
        };
        zones().next()?;
        let mut from = here;
        route.iter().find_map(|step| {
            let is_gate = matches!(step.travel, Travel::Gate { .. });
            let (start, to) = (if is_gate { step.place } else { from }.point, step.place.point);
            from = step.place;
            let entries = zones()
                .filter(|zone| zone.centre.map == step.place.map)
                .filter_map(|zone| Some((entry(start, to, zone.centre.point, zone.radius)?, zone)));
            let (share, zone) = entries.min_by(|one, other| one.0.total_cmp(&other.0))?;
            Some((zone.centre, zone.radius, start.lerp(to, share)))
        })
    }

    /// Whether the route was put aside, for another or for good.
    pub(super) fn go_round_zones(&mut self, key: GroupKey, route: &[Waypoint]) -> bool {
        let group = self.groups.id(key);
        let old = self.detours.get(&group).copied().unwrap_or_default();
        let Some((centre, radius, entered)) = self.first_trespass(key, route) else {
            if old.via.is_none() {
                self.detours.remove(&group);
            }
            return false;
        };
        let goal = self.goal(key).map_or(entered, |(goal, _)| goal.point);
        let (out, onward) = (entered - centre.point, goal - centre.point);
        let clockwise = out.x * onward.y - out.y * onward.x <= 0.0;
        // If even the way to the last such point led in, swing wider, and now and then the other way.
        let (turn, width) = match old.via {
            None => (45.0, 1.5),
            Some(_) => (
                if old.tries % 4 == 3 { -45.0 } else { 45.0 },
                1.5 + f64::from(old.tries % 4) * 0.5,
            ),
        };
        let heading = centre.point.heading_to(entered) + if clockwise { turn } else { -turn };
        let via = Place::new(
            centre.map,
            centre.point + Point::from_heading(heading) * (radius * width + 1.0),
        );
        if old.tries >= MOST_TRIES || self.check_place(via).is_err() {
            self.finish(key, Outcome::Failed(Failure::Forbidden));
        } else {
            self.detours.insert(group, Detour { via: Some(via), tries: old.tries + 1 });
            self.want_route(key);
        }
        true
    }

    pub(crate) fn end_detour_leg(&mut self, key: GroupKey) {
        if let Some(detour) = self.detours.get_mut(&self.groups.id(key)) {
            detour.via = None;
        }
        self.head_for_goal(key);
    }
}
