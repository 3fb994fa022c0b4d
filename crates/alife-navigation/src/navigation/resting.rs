//! Where a mover can stay, and where it goes when it cannot: to land, off a bank, or from a threat.

use alife_core::{Place, Point, Pose};

use crate::{Bounds, Crossing, Element, Map, ModeId, Navigation};

/// A pose this many metres up is on something that only the game knows of.
const RAISED: f64 = 1.0;
/// How far a boat that lies against the bank is pushed off to where it has room, in metres.
const PUSH_OFF: f64 = 15.0;
/// Land with room all round is looked for within this many times that room of the shore.
const INLAND: f64 = 4.0;
/// The degrees off the line straight away from a threat at which a refuge is tried, in order.
const RETREAT_TURNS: [f64; 5] = [0.0, 40.0, -40.0, 80.0, -80.0];
/// A refuge may be off its point by the length of the retreat over this.
const RETREAT_SLACK: f64 = 5.0;

impl Navigation {
    /// Whether a pose is 1 m or more above the ground, as on a pier, a deck or a roof.
    pub fn is_raised(pose: Pose) -> bool {
        pose.height >= RAISED
    }

    /// Whether a mover can stay at a pose that the game gave it: one that [is open](Self::is_open) or
    /// [raised](Self::is_raised), or indoors and not blocked, since links only sketch the rooms.
    pub fn supports(&self, mode: ModeId, pose: Pose) -> bool {
        Self::is_raised(pose)
            || self.is_open(mode, pose.place)
            || (self.is_indoors(pose.place) && !self.is_blocked(pose.place))
    }

    /// Whether a place is off the road and steeper than a land mode climbs.
    pub fn is_too_steep(&self, mode: ModeId, place: Place) -> bool {
        let mode = self.mode(mode).filter(|mode| mode.element == Element::Land);
        let terrain = self.map(place.map).and_then(Map::terrain);
        mode.zip(terrain).is_some_and(|(mode, terrain)| {
            // These are the sine and the cosine of the limit, so no tangent is needed.
            let Point { x: sine, y: cosine } = Point::from_heading(mode.max_slope);
            terrain.gradient(place.point).length() * cosine > sine
                && terrain.road(place.point).is_none()
        })
    }

    /// Whether a land mover at a place must be in a borrowed boat: the water is too deep for it, and
    /// it gets a boat. `has_boat` is as in a [`Request`](crate::Request).
    pub fn is_in_borrowed_boat(&self, mode: ModeId, place: Place, has_boat: bool) -> bool {
        let gets_boat = match self.settings().crossing {
            Crossing::Auto => has_boat,
            Crossing::Always => true,
            Crossing::Never => false,
        };
        let boards =
            self.mode(mode).is_some_and(|it| it.element == Element::Land && it.boards_boats);
        let terrain = self.map(place.map).and_then(Map::terrain);
        gets_boat
            && boards
            && !self.can_stand(mode, place)
            && terrain.is_some_and(|terrain| terrain.depth(place.point) > 0.0)
    }

    /// Where a boat sets out from: a little way off, if it lies against the bank, or else its place.
    pub fn pushed_off(&self, mode: ModeId, place: Place) -> Place {
        let afloat = self.nearest_standing(mode, place, PUSH_OFF);
        afloat.filter(|afloat| self.is_open_between(mode, place, *afloat)).unwrap_or(place)
    }

    /// The nearest place to `shore` that `accept` takes and that has land for `room` metres all
    /// round, if there is one close by.
    pub fn landing_place(
        &self,
        shore: Place,
        room: f64,
        accept: impl Fn(Place) -> bool,
    ) -> Option<Place> {
        let has_room = |at: Place| {
            let mut around = (0..8).map(|turn| Point::from_heading(f64::from(turn) * 45.0) * room);
            around.all(|offset| self.is_open(ModeId::FOOT, Place::new(at.map, at.point + offset)))
        };
        self.nearest_open(ModeId::FOOT, shore, room * INLAND, |at| accept(at) && has_room(at))
    }

    /// Somewhere to run to, about so many metres from a place and as straight away from a threat as
    /// the ground and `accept` allow. An aircraft does not leave the map for it.
    pub fn refuge(
        &self,
        mode: ModeId,
        from: Place,
        threat: Point,
        metres: f64,
        accept: impl Fn(Place) -> bool,
    ) -> Option<Place> {
        let away = threat.heading_to(from.point);
        let bounds = Bounds::around(Point::default(), self.map(from.map)?.size());
        let off_map = |place: Place| bounds.nearest(place.point).distance(place.point);
        let strays = |place: Place| self.flies(mode) && off_map(place) > off_map(from);
        RETREAT_TURNS.into_iter().find_map(|turn| {
            let point = from.point + Point::from_heading(away + turn) * metres;
            self.nearest_standing(mode, Place::new(from.map, point), metres / RETREAT_SLACK)
                .filter(|place| !strays(*place) && accept(*place))
        })
    }
}
