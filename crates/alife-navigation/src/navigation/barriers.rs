//! What stands between two places that are close: walls, water, and rooms that no link joins.

use alife_core::{Place, Pose};

use crate::{ModeId, Navigation, Outcome, Request, Route};

/// The height of a standing person's eyes, in metres.
pub const EYE_HEIGHT: f64 = 1.7;
/// A way round is short if it is at most this many metres longer than the straight line.
const SHORT_DETOUR: f64 = 100.0;

fn at_eye_level(pose: Pose) -> Pose {
    Pose { height: pose.height + EYE_HEIGHT, ..pose }
}

impl Navigation {
    /// Whether two people who stand at these poses have a [line of sight](Self::line_of_sight).
    pub fn can_see(&self, from: Pose, to: Pose) -> bool {
        self.line_of_sight(at_eye_level(from), at_eye_level(to))
    }

    /// Whether two who stand at these poses can fire on each other: no wall hides them. Indoors they
    /// close in along the links, so any way between them will do.
    pub fn can_fire(&self, from: Pose, to: Pose) -> bool {
        if self.is_indoors(from.place) {
            return self.are_linked(from.place, to.place);
        }
        !self.crosses_block(from.place, to.place)
            || !self.is_behind_wall(at_eye_level(from), at_eye_level(to))
    }

    /// Whether a mover can get close enough to a place to touch what is there, by a way that is at
    /// most 100 m longer than the straight line. Indoors any way along the links will do.
    pub fn can_touch(&self, mode: ModeId, from: Place, to: Place) -> bool {
        if self.is_indoors(from) {
            return self.are_linked(from, to);
        }
        // The mover may be wading, or in a borrowed boat.
        let start = self.nearest_open(mode, from, SHORT_DETOUR, |_| true);
        start.is_some_and(|start| self.has_short_way(mode, start, to))
    }

    /// Whether a mover can get into a vehicle that is close by: not through a wall, nor over a river,
    /// though it wades out to a boat. It always can while pathfinding is off.
    pub fn can_board(&self, mode: ModeId, from: Place, vehicle: Place) -> bool {
        if !self.settings().pathfinding {
            return true;
        }
        if self.is_open(mode, from) && self.is_open(mode, vehicle) {
            self.has_short_way(mode, from, vehicle)
        } else {
            self.is_blocked(vehicle) || !self.crosses_block(from, vehicle)
        }
    }

    /// Whether a mover can go from one place to the other, straight or nearly so.
    fn has_short_way(&self, mode: ModeId, from: Place, to: Place) -> bool {
        if self.is_open_between(mode, from, to) {
            return true;
        }
        let (request, longest) = (Request::new(mode, from, to), from.distance(to) + SHORT_DETOUR);
        let is_short =
            |route: Route| route.outcome() == Outcome::Reached && route.length() <= longest;
        self.is_reachable(request) && self.route(request).is_ok_and(is_short)
    }

    /// Whether the links of an interior join two places, which may be beside them.
    fn are_linked(&self, from: Place, to: Place) -> bool {
        let to = self.nearest_standing(ModeId::FOOT, to, f64::INFINITY);
        to.is_some_and(|to| self.is_reachable(Request::new(ModeId::FOOT, from, to)))
    }
}
