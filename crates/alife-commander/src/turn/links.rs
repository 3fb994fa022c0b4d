//! Each site's neighbours, the real time that it takes to get to each, and searches along those links.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_world::behaviour::{Trip, TripPlan};
use alife_world::{Force, Place, Point, SiteId, Span};

use super::attack::START_LINE;
use super::{FOOT, Turn, WALKING_SPEED};
use crate::memory::{Holder, Link, Request};

/// The search for a site's neighbours widens through these radii, in metres.
const RADII: [f64; 5] = [4000.0, 12_000.0, 36_000.0, 108_000.0, 1e8];
/// Until a route is planned, a walk is taken to last so many seconds for each metre in a straight line.
const GUESSED_PACE: f64 = 1.05;
/// What is added to that guess where there is no way on foot, for the wait for a lift.
const WAIT_FOR_LIFT: f64 = 1800.0;
/// A link's route is planned again after this long, since bridges fall and gates close.
const MEASURE_EVERY: Span = Span::from_hours(6);
/// No route is asked for while so many requests are open.
const MOST_OPEN: usize = 8;
/// The shares of a road's length at which places on it are kept.
const ROAD_PLACES: [f64; 3] = [0.25, 0.45, 0.65];
/// A search round a site reads at most so many.
const MOST_AROUND: usize = 24;

/// A site that a search has reached.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reached {
    pub(super) site: SiteId,
    pub(super) metres: f64,
    pub(super) seconds: f64,
    /// The neighbour of the search's own site through which it was reached.
    pub(super) by_way_of: SiteId,
}

/// Which eighth of the compass a direction is in.
fn octant(way: Point) -> usize {
    usize::from(way.x < 0.0) * 4
        + usize::from(way.y < 0.0) * 2
        + usize::from(way.x.abs() < way.y.abs())
}

/// Where a route first comes within [`START_LINE`] of its end, unless it starts there or comes by a gate.
fn approach_of(route: &[Place]) -> Option<Place> {
    let end = *route.last()?;
    let leg = route.windows(2).find(|leg| leg[1].distance(end) <= START_LINE)?;
    let [from, to] = [leg[0], leg[1]].map(|place| place.distance(end));
    let share =
        (from.is_finite() && from > START_LINE).then(|| (from - START_LINE) / (from - to))?;
    Some(Place::new(end.map, leg[0].point.lerp(leg[1].point, share)))
}

impl Turn<'_> {
    /// The far ends of the gates from a place's map, nearest first.
    pub(super) fn exits(&self, from: Place) -> Vec<(Place, f64)> {
        let mut exits = Vec::new();
        if self.world.maps().len() > 1 {
            self.view.senses.exits(from, 1e8, &mut |exit, metres| exits.push((exit, metres)));
        }
        exits.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.map.cmp(&b.0.map)));
        exits
    }

    /// Links a site to the nearest in each eighth of the compass, unless another lies between them.
    /// That joins all the sites of a map. Each map beyond a gate gets one link more.
    pub(super) fn link(&mut self, site: SiteId) {
        let Some(here) = self.site(site).map(|state| state.place) else { return };
        let sites = &self.memory.working.sites;
        let mut nearest = [None::<(f64, SiteId, Point)>; 8];
        for radius in RADII {
            let mut read = 0;
            self.world.for_each_site_within(here, radius, |other, metres| {
                read += 1;
                let (id, point) = (other.id(), other.place().point);
                let best = &mut nearest[octant(point - here.point)];
                if id != site
                    && sites.contains_key(&id)
                    && best.is_none_or(|it| (metres, id) < (it.0, it.1))
                {
                    *best = Some((metres, id, point));
                }
            });
            self.spend(10 + read);
            if nearest.iter().all(Option::is_some) {
                break;
            }
        }
        let lies_between = |point: Point, end: Point| (here.point - point).dot(end - point) < 0.0;
        let is_direct = |end: Point| !nearest.iter().flatten().any(|it| lies_between(it.2, end));
        let direct = nearest.iter().flatten().filter(|it| is_direct(it.2));
        let mut found: Vec<_> = direct.map(|(metres, id, _)| (*id, *metres, None)).collect();

        let mut maps = BTreeSet::from([here.map]);
        for (exit, to_gate) in self.exits(here) {
            let is_listed = |other: alife_world::Site<'_>| sites.contains_key(&other.id());
            // Of each map's sites only the nearest to the gate is linked through it.
            if maps.insert(exit.map)
                && let Some(other) = self.world.nearest_site(exit, 1e8, is_listed)
                && self.is_nearest_to_gate(site, other.place())
            {
                found.push((other.id(), to_gate + exit.distance(other.place()), Some(exit)));
            }
        }
        for (other, metres, entry) in found {
            self.add_link(site, other, metres, entry);
            self.add_link(other, site, metres, None);
        }
        self.change_site(site, |state| state.is_linked = true);
    }

    /// Whether a site is the first that someone from a place on another map comes to. With a gate that
    /// leads only one way, any is.
    fn is_nearest_to_gate(&self, site: SiteId, from: Place) -> bool {
        let sites = &self.memory.working.sites;
        let map = sites.get(&site).map(|state| state.place.map);
        let entry = self.exits(from).into_iter().find(|(exit, _)| Some(exit.map) == map);
        entry.is_none_or(|(entry, _)| {
            let nearest = self.world.nearest_site(entry, 1e8, |it| sites.contains_key(&it.id()));
            nearest.is_some_and(|it| it.id() == site)
        })
    }

    fn add_link(&mut self, from: SiteId, to: SiteId, metres: f64, entry: Option<Place>) {
        self.change_site(from, |state| match state.links.iter_mut().find(|link| link.to == to) {
            Some(link) => link.entry = link.entry.or(entry),
            None => {
                let seconds = metres * GUESSED_PACE;
                state.links.push(Link {
                    to,
                    metres,
                    seconds,
                    measured: None,
                    entry,
                    approach: None,
                    road: Vec::new(),
                });
            }
        });
    }

    fn change_link(&mut self, from: SiteId, to: SiteId, change: impl FnOnce(&mut Link)) {
        self.change_site(from, |state| {
            _ = state.links.iter_mut().find(|it| it.to == to).map(change)
        });
    }

    /// Asks for the routes of those of a site's links that are due, and for their roads if it uses those.
    pub(super) fn measure_links(&mut self, from: SiteId, with_roads: bool) {
        let Some(state) = self.site(from) else { return };
        let is_due =
            |link: &&Link| link.measured.is_none_or(|time| self.now - time >= MEASURE_EVERY);
        let due: Vec<SiteId> = state.links.iter().filter(is_due).map(|link| link.to).collect();
        let (start, now) = (state.place, self.now);
        for to in due {
            let Some(end) = self.site(to).map(|state| state.place) else { continue };
            if self.memory.working.tickets.len() >= MOST_OPEN {
                return;
            }
            // One of its own groups shows whether the side finds boats.
            let some =
                self.memory.forces.all().keys().take(16).filter_map(|id| self.known.group(*id));
            let walker =
                some.into_iter().find(|it| it.force() == Force::Infantry && it.speed() > 0.0);
            let (trip, speed) = match walker {
                Some(group) => (Trip::of_group(group.id(), end).starting_at(start), group.speed()),
                None => (Trip::by_mode(FOOT, WALKING_SPEED, start, end), WALKING_SPEED),
            };
            let ticket = self.commands.send(trip);
            self.memory.working.tickets.insert(ticket, Request::Walk { from, to, speed });
            if with_roads {
                let ticket = self.commands.send(Trip::by_mode("wheeled", 20.0, start, end));
                self.memory.working.tickets.insert(ticket, Request::Drive { from, to });
            }
            self.change_link(from, to, |link| link.measured = Some(now));
        }
    }

    pub(super) fn on_walk_planned(
        &mut self,
        [from, to]: [SiteId; 2],
        speed: f64,
        plan: Option<&TripPlan>,
    ) {
        let Some((plan, goal)) = plan.zip(self.site(to)) else { return };
        let is_near = |place: Place| place.distance(goal.place) <= goal.radius;
        let arrives = plan.arrives || plan.waypoints.last().is_some_and(|it| is_near(it.place));
        let start = self.site(from).map(|state| state.place);
        let route: Vec<Place> =
            start.into_iter().chain(plan.waypoints.iter().map(|it| it.place)).collect();
        let back: Vec<Place> = route.iter().rev().copied().collect();
        for (one, other, route) in [(from, to, route), (to, from, back)] {
            self.change_link(one, other, |link| {
                link.approach = approach_of(&route).filter(|_| arrives);
                link.seconds = match arrives {
                    true => plan.time.as_secs_f64() * speed / WALKING_SPEED,
                    false => link.metres * GUESSED_PACE + WAIT_FOR_LIFT,
                };
            });
        }
    }

    pub(super) fn on_drive_planned(&mut self, [from, to]: [SiteId; 2], plan: Option<&TripPlan>) {
        let Some((plan, mut last)) = plan.zip(self.site(from).map(|state| state.place)) else {
            return;
        };
        let (mut road, mut driven) = (Vec::new(), 0.0);
        let mut marks = ROAD_PLACES.iter().map(|share| share * plan.metres).peekable();
        for next in plan.waypoints.iter().map(|waypoint| waypoint.place) {
            let metres = if next.map == last.map { last.distance(next) } else { 0.0 };
            while let Some(mark) = marks.next_if(|mark| metres > 0.0 && *mark <= driven + metres) {
                road.push(Place::new(
                    next.map,
                    last.point.lerp(next.point, (mark - driven) / metres),
                ));
            }
            (last, driven) = (next, driven + metres);
        }
        self.change_link(from, to, |link| link.road = road);
    }

    /// A site and those round it, the quickest to walk from first.
    pub(super) fn sites_around(&self, centre: SiteId) -> Vec<Reached> {
        self.search_around(centre, false)
    }

    /// The same for those who can `slip_past` an enemy's site, or not.
    pub(super) fn search_around(&self, centre: SiteId, slip_past: bool) -> Vec<Reached> {
        let first = Reached { site: centre, metres: 0.0, seconds: 0.0, by_way_of: centre };
        let (mut open, mut reached) = (BTreeMap::from([((0_u64, centre), first)]), Vec::new());
        while reached.len() < MOST_AROUND
            && let Some((_, next)) = open.pop_first()
        {
            let is_reached = |site: SiteId| reached.iter().any(|it: &Reached| it.site == site);
            let Some(state) = self.site(next.site).filter(|_| !is_reached(next.site)) else {
                continue;
            };
            self.spend(2 * state.links.len() as u64);
            // An army's way does not lead through an enemy's site. One with no ground has no choice.
            let is_blocked = next.site != centre
                && state.holder == Holder::Enemy
                && !slip_past
                && !self.is_insurgent()
                && self.memory.working.totals.own_sites > 0
                && self.impatience() == 1.0;
            for link in state.links.iter().filter(|link| !is_blocked && !is_reached(link.to)) {
                let further = Reached {
                    site: link.to,
                    metres: next.metres + link.metres,
                    seconds: next.seconds + link.seconds,
                    by_way_of: if next.site == centre { link.to } else { next.by_way_of },
                };
                open.insert((further.seconds as u64, link.to), further);
            }
            reached.push(next);
        }
        reached
    }
}
