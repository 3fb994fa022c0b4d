//! Finding ground, or water, that a group can stand on and get somewhere from.

use alife_core::{Chance, MapId, Place, Point};
use alife_navigation::{Map, ModeId, Navigation, Request};

/// How many standing places are sampled to find an area's connected regions.
const PROBES: usize = 32;
const PROBE_TRIES: usize = 4096;
/// A region is left out if the largest one has more than this many times its probes.
const LEAST_SHARE: usize = 4;
const TRIES: usize = 256;
/// How far a point is moved off a cliff or out of a house, in metres.
const NUDGE: f64 = 30.0;

/// Part of one map: a disc, or all of it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Area {
    pub(crate) map: MapId,
    pub(crate) disc: Option<(Point, f64)>,
}

/// The way of moving of what is to be placed, and what else a place must satisfy.
pub(crate) struct Mover<'a> {
    pub(crate) navigation: &'a Navigation,
    pub(crate) mode: ModeId,
    pub(crate) allows: &'a (dyn Fn(Place) -> bool + Sync),
}

/// The main connected regions of an area, each as some places in it.
#[derive(Debug)]
pub(crate) struct StandingGround {
    area: Area,
    regions: Vec<Vec<Place>>,
}

/// The first point that was drawn for one group and is allowed, and what is needed to draw more.
#[derive(Debug, Clone)]
pub(crate) struct FirstDraw {
    pub(crate) place: Option<Place>,
    tries_left: usize,
    pub(crate) chance: Chance,
}

impl Mover<'_> {
    /// Gives nothing if the area has no place to stand.
    pub(crate) fn survey(&self, area: Area, mut chance: Chance) -> Option<StandingGround> {
        let probes = (0..PROBE_TRIES).filter_map(|_| self.try_once(area, &mut chance)).take(PROBES);
        let mut regions: Vec<Vec<Place>> = Vec::new();
        for probe in probes {
            match regions.iter_mut().find(|region| self.can_go(probe, region[0])) {
                Some(region) => region.push(probe),
                None => regions.push(vec![probe]),
            }
        }
        // The probes may all miss a narrow strip, such as a stream for a boat.
        if let (Some((centre, radius)), true) = (area.disc, regions.is_empty()) {
            let nearest =
                self.navigation.nearest_standing(self.mode, Place::new(area.map, centre), radius);
            regions.extend(nearest.filter(|place| (self.allows)(*place)).map(|place| vec![place]));
        }
        let largest = regions.iter().map(Vec::len).max()?;
        regions.retain(|region| region.len() * LEAST_SHARE >= largest);
        Some(StandingGround { area, regions })
    }

    /// Begins on a [`place`](Self::place), and tells where it is likely to be without reading the ground.
    pub(crate) fn first_draw(&self, ground: &StandingGround, mut chance: Chance) -> FirstDraw {
        let mut tries = 0..TRIES;
        let place = tries.find_map(|_| self.draw(ground.area, &mut chance));
        FirstDraw { place, tries_left: tries.len(), chance }
    }

    /// A random place, with all of the main regions' ground equally likely.
    pub(crate) fn place(&self, ground: &StandingGround, first: &mut FirstDraw) -> Place {
        let FirstDraw { place, tries_left, chance } = first;
        let is_in_a_region =
            |place: &Place| ground.regions.iter().any(|region| self.can_go(*place, region[0]));
        let later = (0..*tries_left).filter_map(|_| self.draw(ground.area, chance));
        let drawn = place.iter().copied().chain(later);
        let found = drawn.filter_map(|place| self.settle(ground.area, place)).find(is_in_a_region);
        let known = &ground.regions[0];
        found.unwrap_or_else(|| known[chance.below(known.len() as u64) as usize])
    }

    /// A standing place at or beside `goal`, if there is a way to it.
    pub(crate) fn reachable_near(&self, from: Place, goal: Place) -> Option<Place> {
        let standing = self.navigation.nearest_standing(self.mode, goal, NUDGE)?;
        // A place is left where it is only if it is good, unless routes ignore the ground.
        let is_sure = standing == goal && self.navigation.settings().pathfinding;
        let is_open =
            (self.allows)(standing) && (is_sure || self.navigation.can_stand(self.mode, standing));
        (is_open && self.can_go(from, standing)).then_some(standing)
    }

    fn can_go(&self, from: Place, to: Place) -> bool {
        self.navigation.is_reachable(Request::new(self.mode, from, to))
    }

    fn try_once(&self, area: Area, chance: &mut Chance) -> Option<Place> {
        self.settle(area, self.draw(area, chance)?)
    }

    /// A random point of an area, if it is allowed.
    fn draw(&self, area: Area, chance: &mut Chance) -> Option<Place> {
        let point = match (self.navigation.map(area.map)?, area.disc) {
            (Map::Places { points, .. }, _) => *chance.pick(points)?,
            (_, Some((centre, radius))) => chance.point_within(centre, radius),
            (map, None) => {
                Point::new(chance.range(0.0, map.size().x), chance.range(0.0, map.size().y))
            }
        };
        Some(Place::new(area.map, point)).filter(|place| (self.allows)(*place))
    }

    /// The standing place at or beside a point that was drawn.
    fn settle(&self, area: Area, place: Place) -> Option<Place> {
        if !self.navigation.can_stand(self.mode, place) {
            return None;
        }
        let standing = self.navigation.nearest_standing(self.mode, place, NUDGE)?;
        let is_inside =
            area.disc.is_none_or(|(centre, radius)| standing.point.distance(centre) <= radius);
        (is_inside && (standing == place || (self.allows)(standing))).then_some(standing)
    }
}
