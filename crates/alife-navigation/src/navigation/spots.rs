//! Where a body can be put. These questions are exact, whatever the cells of the route grid.

use std::collections::{BTreeSet, VecDeque};

use alife_core::{Place, Point};

use crate::{Element, ModeId, Navigation, Request};

/// The metres between the depths that are sampled along a boat's way.
const SOUNDING: f64 = 2.0;
/// Open ground within this many metres is taken even if it leads nowhere, such as a small island.
const CLOSE_BY: f64 = 50.0;
/// How far from the edge of open ground a mover is put, in metres, where there is room.
const MARGIN: f64 = 1.0;
/// How many points of each ring are tried in a search for open ground.
const BEARINGS: u32 = 64;
/// The metres between the spots of a search that follows the ground. It fits through a 3 m gap.
const STEP: f64 = 1.25;

impl Navigation {
    /// Whether a [`Block`](crate::Change::Block) edit covers a place.
    pub fn is_blocked(&self, place: impl Into<Place>) -> bool {
        let place = place.into();
        self.atlas.check_place(place).is_ok_and(|sheet| sheet.edits.blocks_point(place.point))
    }

    /// Whether the straight line between two places of one map meets a
    /// [`Block`](crate::Change::Block) edit.
    pub fn crosses_block(&self, from: Place, to: Place) -> bool {
        let sheet = self.atlas.check_place(from).ok().filter(|_| from.map == to.map);
        sheet.is_some_and(|sheet| sheet.edits.blocks_leg(from.point, to.point))
    }

    /// Whether a mover can be at a place: it [can stand](Self::can_stand) there, and unless it flies
    /// the place is not blocked.
    pub fn is_open(&self, mode: ModeId, place: impl Into<Place>) -> bool {
        let place = place.into();
        self.can_stand(mode, place) && (self.flies(mode) || !self.is_blocked(place))
    }

    /// Whether every point of the straight line between two places of one map
    /// [is open](Self::is_open).
    pub fn is_open_between(&self, mode: ModeId, from: Place, to: Place) -> bool {
        if from.map != to.map || !self.is_open(mode, from) || !self.is_open(mode, to) {
            return false;
        }
        let (sheet, rules) = (self.atlas.sheet(from.map), &self.atlas.modes[mode.slot()]);
        let (start, end) = (from.point, to.point);
        if let Some(interior) = &sheet.interior {
            return interior.is_straight_between(&sheet.edits, start, end);
        }
        let is_afloat = || {
            let steps = (start.distance(end) / SOUNDING) as u32 + 1;
            let point = |step: u32| start.lerp(end, f64::from(step) / f64::from(steps));
            (1..steps).all(|step| self.can_stand(mode, Place::new(from.map, point(step))))
        };
        match rules.element {
            Element::Air => true,
            _ if sheet.edits.blocks_leg(start, end) => false,
            _ if sheet.map.terrain().is_none() => true,
            Element::Water => is_afloat(),
            Element::Land => sheet.ground().is_dry(rules.wading, start, end),
        }
    }

    /// The nearest place within so many metres that [is open](Self::is_open) and that `accept`
    /// takes, which is `place` itself if that will do. It is not beyond a wall, unless `place` is in
    /// one. A rock in the sea is passed over for land that a mover can go on from.
    pub fn nearest_open(
        &self,
        mode: ModeId,
        place: impl Into<Place>,
        within: f64,
        accept: impl Fn(Place) -> bool,
    ) -> Option<Place> {
        let place = place.into();
        let sheet = self.atlas.check_place(place).ok()?;
        let fits = |at: &Place| self.is_open(mode, *at) && accept(*at);
        if fits(&place) {
            return Some(place);
        }
        if let Some(interior) = &sheet.interior {
            let on_map = |point| Place::new(place.map, point);
            let footing = interior.footing(&sheet.edits, place.point, None)?;
            let found = interior.find_spot(&sheet.edits, footing, |at| fits(&on_map(at)));
            return found.map(on_map).filter(|at| at.distance(place) <= within);
        }
        // A boat needs room to each side, which its chart knows of.
        let sails = self.mode(mode)?.element == Element::Water;
        let charted = sails.then(|| self.nearest_standing(mode, place, within)).flatten();
        if charted.as_ref().is_some_and(fits) {
            return charted;
        }
        let in_block = self.is_blocked(place);
        // An open map has ground beyond its edge, but routes keep to the map.
        let is_on_map = |at: &Place| sails || self.flies(mode) || sheet.bounds().contains(at.point);
        let fits_this_side =
            |at: &Place| is_on_map(at) && fits(at) && (in_block || !self.crosses_block(place, *at));
        if let Some(close) = nearest_on_rings(place, within.min(CLOSE_BY), fits_this_side) {
            return Some(close);
        }
        if within <= CLOSE_BY {
            return None;
        }
        let whole_map = sheet.bounds().corners().map(|corner| corner.distance(place.point));
        let within = within.min(whole_map.into_iter().fold(0.0, f64::max));
        let on_grid = self.nearest_standing(mode, place, within).filter(fits);
        let leads_on = |at: &Place| {
            in_block || on_grid.is_none_or(|to| self.is_reachable(Request::new(mode, *at, to)))
        };
        let radius = on_grid.map_or(within, |found| found.distance(place));
        nearest_on_rings(place, radius, fits_this_side).filter(leads_on).or(on_grid)
    }

    /// Offers `accept` the spots that a mover could get to from `from`, about a metre apart and
    /// nearest first by the way there, and gives the first that it takes. At most `limit` are offered.
    pub fn find_spot(
        &self,
        mode: ModeId,
        from: Place,
        limit: usize,
        mut accept: impl FnMut(Place) -> bool,
    ) -> Option<Place> {
        let sheet = self.atlas.check_place(from).ok().filter(|_| self.is_open(mode, from))?;
        let on_map = |point: Point| Place::new(from.map, point);
        if let Some(interior) = &sheet.interior {
            let (footing, mut left) = (interior.footing(&sheet.edits, from.point, None)?, limit);
            let found = interior.find_spot(&sheet.edits, footing, |at| {
                left = left.saturating_sub(1);
                left == 0 || accept(on_map(at))
            });
            return found.filter(|_| left > 0).map(on_map);
        }
        let spot = |[x, y]: [i32; 2]| on_map(from.point + Point::new(x.into(), y.into()) * STEP);
        let (mut seen, mut queue) = (BTreeSet::from([[0, 0]]), VecDeque::from([[0, 0]]));
        for _ in 0..limit {
            let here @ [x, y] = queue.pop_front()?;
            if accept(spot(here)) {
                return Some(spot(here));
            }
            for next in [[x, y - 1], [x + 1, y], [x, y + 1], [x - 1, y]] {
                if !seen.contains(&next) && self.is_open_between(mode, spot(here), spot(next)) {
                    seen.insert(next);
                    queue.push_back(next);
                }
            }
        }
        None
    }

    pub(super) fn flies(&self, mode: ModeId) -> bool {
        self.mode(mode).is_some_and(|mode| mode.element == Element::Air)
    }
}

/// The first place that fits on ever wider rings, moved a little further in if that fits too.
fn nearest_on_rings(centre: Place, within: f64, fits: impl Fn(&Place) -> bool) -> Option<Place> {
    let directions = || {
        let heading = |bearing| f64::from(bearing) * 360.0 / f64::from(BEARINGS);
        (0..BEARINGS).map(move |bearing| Point::from_heading(heading(bearing)))
    };
    let directions: Vec<Point> = directions().collect();
    let along =
        |direction: Point, metres| Place::new(centre.map, centre.point + direction * metres);
    let (mut inner, mut outer) = (0.0, within.min(0.5));
    while inner < within {
        // Several bearings may hit on one ring, and the edge is nearest along one of them.
        let edges = directions.iter().filter(|it| fits(&along(**it, outer))).map(|direction| {
            let (mut closed, mut open) = (inner, outer);
            while open - closed > 0.02 {
                let middle = f64::midpoint(closed, open);
                if fits(&along(*direction, middle)) { open = middle } else { closed = middle }
            }
            (open, *direction)
        });
        if let Some((metres, direction)) = edges.min_by(|one, other| one.0.total_cmp(&other.0)) {
            let further = along(direction, (metres + MARGIN).min(within));
            return Some(if fits(&further) { further } else { along(direction, metres) });
        }
        (inner, outer) = (outer, (outer * 1.1 + 0.5).min(within));
    }
    None
}
