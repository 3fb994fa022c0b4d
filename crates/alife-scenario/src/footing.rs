//! Finding ground, or water, that a group can stand on and get somewhere from.

use alife_core::{Chance, MapId, Place, Point};
use alife_navigation::{Map, ModeId, Navigation, Request};

/// How many standing places are sampled to learn how an area hangs together.
const PROBES: usize = 32;
const PROBE_TRIES: usize = 4096;
/// A stretch of ground with less than this share of the largest one's probes is a pocket.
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

/// Who is to be placed, and what else a place must satisfy.
pub(crate) struct Mover<'a> {
    pub(crate) navigation: &'a Navigation,
    pub(crate) mode: ModeId,
    pub(crate) allows: &'a (dyn Fn(Place) -> bool + Sync),
}

/// The main stretches of an area, each known by some places on it.
#[derive(Debug)]
pub(crate) struct Footing {
    area: Area,
    stretches: Vec<Vec<Place>>,
}

impl Mover<'_> {
    /// Gives nothing if the area has no place to stand.
    pub(crate) fn survey(&self, area: Area, mut chance: Chance) -> Option<Footing> {
        let probes = (0..PROBE_TRIES).filter_map(|_| self.try_once(area, &mut chance)).take(PROBES);
        let mut stretches: Vec<Vec<Place>> = Vec::new();
        for probe in probes {
            match stretches.iter_mut().find(|stretch| self.can_go(probe, stretch[0])) {
                Some(stretch) => stretch.push(probe),
                None => stretches.push(vec![probe]),
            }
        }
        // A sliver that no probe hit, such as a stream for a boat.
        if let (Some((centre, radius)), true) = (area.disc, stretches.is_empty()) {
            let nearest =
                self.navigation.nearest_standing(self.mode, Place::new(area.map, centre), radius);
            stretches
                .extend(nearest.filter(|place| (self.allows)(*place)).map(|place| vec![place]));
        }
        let largest = stretches.iter().map(Vec::len).max()?;
        stretches.retain(|stretch| stretch.len() * LEAST_SHARE >= largest);
        Some(Footing { area, stretches })
    }

    /// A place spread evenly over the main stretches.
    pub(crate) fn place(&self, footing: &Footing, chance: &mut Chance) -> Place {
        let is_on_a_stretch =
            |place: &Place| footing.stretches.iter().any(|stretch| self.can_go(*place, stretch[0]));
        let found =
            (0..TRIES).filter_map(|_| self.try_once(footing.area, chance)).find(is_on_a_stretch);
        let known = &footing.stretches[0];
        found.unwrap_or_else(|| known[chance.below(known.len() as u64) as usize])
    }

    /// A standing place at or beside `goal`, if there is a way to it.
    pub(crate) fn reachable_near(&self, from: Place, goal: Place) -> Option<Place> {
        let standing = self.navigation.nearest_standing(self.mode, goal, NUDGE)?;
        let is_open = (self.allows)(standing) && self.navigation.can_stand(self.mode, standing);
        (is_open && self.can_go(from, standing)).then_some(standing)
    }

    fn can_go(&self, from: Place, to: Place) -> bool {
        self.navigation.is_reachable(Request::new(self.mode, from, to))
    }

    fn try_once(&self, area: Area, chance: &mut Chance) -> Option<Place> {
        let point = match (self.navigation.map(area.map)?, area.disc) {
            (Map::Places { points, .. }, _) => *chance.pick(points)?,
            (_, Some((centre, radius))) => chance.point_within(centre, radius),
            (map, None) => {
                Point::new(chance.range(0.0, map.size().x), chance.range(0.0, map.size().y))
            }
        };
        let place = Place::new(area.map, point);
        if !(self.allows)(place) || !self.navigation.can_stand(self.mode, place) {
            return None;
        }
        let standing = self.navigation.nearest_standing(self.mode, place, NUDGE)?;
        let is_inside =
            area.disc.is_none_or(|(centre, radius)| standing.point.distance(centre) <= radius);
        (is_inside && (standing == place || (self.allows)(standing))).then_some(standing)
    }
}
