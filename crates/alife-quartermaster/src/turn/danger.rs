//! Judging a route by what the side believes of danger along it.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec;

use alife_world::{Command, Group, Place, Point, SideId, Site};

use super::Turn;
use crate::memory::{Errand, Mission};

/// The threat along a route is read every so many metres.
const STEP: f64 = 100.0;
/// Within this many metres of its own sites, a side goes only by the enemies that it knows of. Its
/// losses there are its garrisons', and would otherwise end the supply of any site that is attacked.
const APPROACHES: f64 = 600.0;
/// How far from a place its side's sites are looked for, in metres.
const SITE_SEARCH: f64 = 2000.0;
/// The way ahead is judged again only while an enemy is known to be within this many metres.
const LOOKOUT: f64 = 3000.0;
/// It is then judged for at least so many metres. What lies beyond has its turn later.
const JUDGED_AHEAD: f64 = 2.0 * LOOKOUT;
/// The ground that an enemy threatens is marked every so many metres.
const MARK_SPACING: f64 = 400.0;
/// So many marks cover the ground around a tank.
const MOST_MARKS: usize = 96;

impl<'a> Turn<'a> {
    fn is_near_own_site(&self, side: SideId, place: Place) -> bool {
        let is_near = |site: Site<'_>| {
            site.owner() == Some(side) && site.place().distance(place) <= site.radius() + APPROACHES
        };
        self.world.nearest_site(place, SITE_SEARCH, is_near).is_some()
    }

    fn threat(&self, side: SideId, place: Place) -> f64 {
        let threat = self.view.side(side).threat(place);
        match threat > 0.0 && self.is_near_own_site(side, place) {
            true => threat - self.view.senses.danger(side, place),
            false => threat,
        }
    }

    /// The greatest threat that an errand may pass through.
    fn tolerance(&self, mission: &Mission) -> f64 {
        let risk =
            if mission.escort.is_some() { self.settings.escorted_risk } else { self.settings.risk };
        let is_desperate = matches!(&mission.errand, Errand::Haul(haul) if haul.is_desperate);
        if is_desperate { 2.0 * risk } else { risk }
    }

    /// The worst place on a route, if the errand may not pass through it.
    pub(super) fn danger_on(
        &self,
        group: Group<'a>,
        mission: &Mission,
        route: &[Place],
    ) -> Option<Place> {
        let (side, tolerance) = (group.side(), self.tolerance(mission));
        if self.view.side(side).threat_along(route).peak <= tolerance {
            return None;
        }
        // A group that is in danger already may go anywhere that is no worse.
        let mut worst = (tolerance.max(self.threat(side, group.place()) * 1.05), None);
        for leg in route.windows(2) {
            let (from, to) = (if leg[0].map == leg[1].map { leg[0] } else { leg[1] }, leg[1]);
            if self.view.side(side).threat_along(&[from, to]).peak <= worst.0 {
                continue;
            }
            let steps = (from.distance(to) / STEP) as u32 + 1;
            for step in 1..=steps {
                let place = Place::new(
                    to.map,
                    from.point.lerp(to.point, f64::from(step) / f64::from(steps)),
                );
                let threat = self.threat(side, place);
                if threat > worst.0 {
                    worst = (threat, Some(place));
                }
            }
        }
        worst.1
    }

    pub(super) fn is_heading_into_danger(&self, group: Group<'a>, mission: &Mission) -> bool {
        let side = self.view.side(group.side());
        if group.diversion().is_some() || side.contacts_near(group.place(), LOOKOUT).is_empty() {
            return false;
        }
        let (mut route, mut metres) = (vec![group.place()], 0.0);
        for next in group.waypoints().iter().map(|waypoint| waypoint.place) {
            metres += Some(route[route.len() - 1].distance(next))
                .filter(|it| it.is_finite())
                .unwrap_or(0.0);
            route.push(next);
            if metres > JUDGED_AHEAD {
                break;
            }
        }
        self.danger_on(group, mission, &route).is_some()
    }

    /// Routes go round remembered danger, and know nothing of contacts. So this adds to the memory
    /// the ground around a place that known enemies threaten, and says whether there was any to add.
    pub(super) fn steer_routes_from(&mut self, group: Group<'a>, worst: Place) -> bool {
        if !group.force().is_land() {
            return false;
        }
        let (side, mut marks) = (group.side(), 0);
        let (mut seen, mut open) = (BTreeSet::from([(0, 0)]), VecDeque::from([(0, 0)]));
        while let Some((east, north)) = open.pop_front().filter(|_| marks < MOST_MARKS) {
            let offset = Point::new(f64::from(east), f64::from(north)) * MARK_SPACING;
            let place = Place::new(worst.map, worst.point + offset);
            let Some(weight) = self.unremembered_threat(side, place) else { continue };
            self.commands.push(Command::mark_danger(self.world.side_name(side), place, weight));
            marks += 1;
            let around =
                [(east + 1, north), (east - 1, north), (east, north + 1), (east, north - 1)];
            open.extend(around.into_iter().filter(|next| seen.insert(*next)));
        }
        marks > 0
    }

    /// What contacts add to the danger that is remembered at a place, if that is worth a mark.
    fn unremembered_threat(&self, side: SideId, place: Place) -> Option<f64> {
        self.world.check_place(place).ok()?;
        let remembered = self.view.senses.danger(side, place);
        let weight = self.view.side(side).threat(place) - 2.0 * remembered;
        (weight > 0.1 && !self.is_near_own_site(side, place)).then_some(weight.min(1.0))
    }
}
