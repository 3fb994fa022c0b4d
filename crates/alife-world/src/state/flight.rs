//! Questions about aircraft: their least speed, their turns and their bases.

use alife_core::{Place, Point};

use super::State;
use crate::content::Force;
use crate::orders::{Pace, Phase, Travel};
use crate::roster::{GroupKey, flag};
use crate::sites::{SiteKey, SiteRow};

/// The most degrees that an aircraft which cannot hover turns at once.
const SHARPEST_TURN: f64 = 60.0;
/// How many seconds it flies between two such turns.
const TURN_SECONDS: f64 = 2.0;
/// No site is further off than this, in metres.
const ANYWHERE: f64 = 2e7;

impl State {
    /// The speed below which a group's aircraft cannot stay up, or 0.
    #[inline]
    pub(crate) fn least_speed(&self, key: GroupKey) -> f64 {
        // This is asked for each leg, so a world with no aircraft is spared reading its vehicles.
        if self.roster.aircraft.is_empty() {
            return 0.0;
        }
        let kinds = self.roster.vehicles_of(key).map(|vehicle| self.roster.kind_of(vehicle));
        let aircraft = kinds.take_while(|kind| kind.force == Force::Air);
        aircraft.map(|kind| kind.least_airspeed()).fold(0.0, f64::max)
    }

    /// Whether a group is in the air, in aircraft of its own that cannot hover.
    #[inline]
    pub(crate) fn must_keep_flying(&self, key: GroupKey) -> bool {
        self.least_speed(key) > 0.0
            && self.roster.vehicles_of(key).any(|vehicle| self.is_airborne(vehicle))
    }

    /// Whether a group is on a leg that belongs to no route.
    #[inline]
    pub(crate) fn is_circling(&self, key: GroupKey) -> bool {
        self.roster.is_on_own_leg(key) && self.roster.phase(key) != Some(Phase::Travelling)
    }

    /// Whether a virtual group is in the air and on no leg, though it cannot hover.
    pub(crate) fn is_halted_in_the_air(&self, key: GroupKey) -> bool {
        !self.roster.groups[key].is(flag::MOVING | flag::REAL) && self.must_keep_flying(key)
    }

    /// Notes that a group is being halted, if it must not stay so. Its leg may have ended earlier in
    /// the tick, and it is to lose no time by that.
    #[inline]
    pub(crate) fn note_halt(&mut self, key: GroupKey) {
        if self.least_speed(key) > 0.0 {
            let row = &self.roster.groups[key];
            let since = if row.is(flag::MOVING) { row.leg.end.min(self.now) } else { self.now };
            self.halted_aircraft.entry(self.roster.groups.id(key)).or_insert(since);
        }
    }

    pub(crate) fn circling_speed(&self, key: GroupKey) -> f64 {
        self.leg_speed(key, Travel::Own { factor: 1.0 }, Pace::Slow)
    }

    /// The velocity with which a group that was halted in the air goes on, as soon as time passes.
    #[inline]
    pub(crate) fn velocity_after_halt(&self, key: GroupKey) -> Point {
        let flies_on = |key| self.is_halted_in_the_air(key) && self.roster.groups[key].speed > 0.0;
        let driver = self.roster.groups[key].carrier.unwrap_or(key);
        if self.halted_aircraft.is_empty() || !flies_on(driver) {
            return Point::default();
        }
        Point::from_heading(self.roster.heading(driver)) * self.circling_speed(driver)
    }

    /// Where an aircraft that cannot hover must fly first, if `to` lies too far off its heading.
    pub(crate) fn turning_point(&self, key: GroupKey, to: Point, speed: f64) -> Option<Point> {
        if !self.must_keep_flying(key) {
            return None;
        }
        let (from, heading) = (self.group_place(key), self.roster.heading(key));
        let (ahead, way) = (Point::from_heading(heading), to - from.point);
        // This is a little under the cosine of the sharpest turn.
        if ahead.dot(way) >= 0.49 * way.length() {
            return None;
        }
        let turn = if ahead.perp_dot(way) > 0.0 { -SHARPEST_TURN } else { SHARPEST_TURN };
        let step =
            |turn: f64| from.point + Point::from_heading(heading + turn) * (speed * TURN_SECONDS);
        // The turns make a hexagon. A point inside it cannot be reached without flying on first.
        let is_inside = step(2.0 * turn).distance(to) < speed * TURN_SECONDS;
        let point = step(if is_inside { 0.0 } else { turn });
        self.catalogue.check_place(Place::new(from.map, point)).is_ok().then_some(point)
    }

    /// Whether a site is of a kind at which all of a group's vehicles can rearm.
    pub(crate) fn suits_as_base(&self, key: GroupKey, site: &SiteRow) -> bool {
        let mut vehicles = self.roster.vehicles_of(key);
        vehicles.all(|vehicle| self.roster.kind_of(vehicle).is_based_at(&site.kind))
    }

    /// Whether a group is at a base that suits it, and that no enemy holds.
    pub(crate) fn is_at_base(&self, key: GroupKey) -> bool {
        let foes = self.relations.at_odds_with(self.roster.groups[key].side);
        let here = self.group_place(key);
        let is_there = |site: SiteKey| {
            let site = &self.sites.table()[site];
            site.place.distance(here) <= site.radius
                && site.owner.is_none_or(|owner| !foes.contains(owner))
                && self.suits_as_base(key, site)
        };
        // A town may overlap an airfield, so the nearest site of all is not enough.
        self.sites.nearest(here, self.sites.widest_radius, is_there).is_some()
    }

    /// The nearest base that suits a group and is its side's or a friend's. A gun that cannot move
    /// has only the site that it stands in.
    pub(crate) fn nearest_base(&self, key: GroupKey) -> Option<SiteKey> {
        let (row, here) = (&self.roster.groups[key], self.group_place(key));
        self.sites.nearest(here, ANYWHERE, |site| {
            let site = &self.sites.table()[site];
            site.owner.is_some()
                && self.is_served_by(row.side, site.owner)
                && self.suits_as_base(key, site)
                && (row.speed > 0.0 || site.place.distance(here) <= site.radius)
        })
    }
}
