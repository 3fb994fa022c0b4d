//! Asking for routes, and taking them.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::orders::Phase;
use crate::roster::{GroupKey, flag};
use crate::{Error, Event, Failure, GroupId, Place, Point, Span, World};

const MOST_WAYPOINTS: usize = 1_000_000;

/// How the leg to a waypoint is travelled.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its field")]
pub enum Travel {
    /// By the group's own means, at this share of its best speed.
    Own { factor: f32 },
    /// Through the shallows between land and a boat, at this share of its best speed.
    Wade { factor: f32 },
    /// In a borrowed boat, at so many metres a second.
    Ferry { speed: f32 },
    /// Through a gate, in so many seconds. The group waits at the near end meanwhile.
    Gate { seconds: f32 },
}

/// The end of one leg of a route.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    /// Where.
    pub place: Place,
    /// How it is reached from the one before.
    pub travel: Travel,
    /// Whether it is a goal of the order, rather than a bend on the way.
    pub(crate) stop: bool,
}

impl Waypoint {
    /// A waypoint that is reached at the group's best speed.
    pub fn new(place: impl Into<Place>) -> Self {
        Self::by(place, Travel::Own { factor: 1.0 })
    }

    /// A waypoint that is reached in a given way.
    pub fn by(place: impl Into<Place>, travel: Travel) -> Self {
        Self { place: place.into(), travel, stop: false }
    }
}

/// Where a route ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RouteEnd {
    /// At the goal, or as good as. The order completes.
    Goal,
    /// At the closest point to a goal out of reach. The order completes there, and says so.
    Closest,
    /// Short of the goal. The group holds there, and the order does not complete.
    Short,
    /// Where the order fails.
    Failed(Failure),
}

/// What the world wants of whoever plans its routes. A group has at most one route asked for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum RouteRequest {
    /// Plan a route for the group, and give it to [`World::set_route`].
    #[non_exhaustive]
    Plan { group: GroupId, from: Place, to: Place },
    /// The route asked for earlier is no longer wanted.
    #[non_exhaustive]
    Cancel { group: GroupId },
}

/// The share of the way from `from` to `to` at which the line first comes within a circle.
pub(super) fn entry(from: Point, to: Point, centre: Point, radius: f64) -> Option<f64> {
    let (along, offset) = (to - from, from - centre);
    let (a, b, c) = (along.dot(along), offset.dot(along), offset.dot(offset) - radius * radius);
    if c <= 0.0 {
        return Some(0.0);
    }
    let share = (-b - libm::sqrt(b * b - a * c)) / a;
    (0.0..=1.0).contains(&share).then_some(share)
}

impl World {
    /// Turns straight lines off. From now on call [`start_orders`](Self::start_orders) each tick, and
    /// answer every [`poll_route_request`](Self::poll_route_request).
    pub fn ask_for_routes(&mut self) {
        self.asks_for_routes = true;
    }

    /// The next route to plan or to cancel.
    pub fn poll_route_request(&mut self) -> Option<RouteRequest> {
        loop {
            let (group, wanted) = self.route_requests.pop_front()?;
            if !wanted {
                return Some(RouteRequest::Cancel { group });
            }
            let Some(key) =
                self.groups.get(group).filter(|key| self.phase(*key) == Some(Phase::WantsRoute))
            else {
                continue;
            };
            let Some(to) = self.destination(key) else {
                self.interrupt(key);
                continue;
            };
            self.plan_mut(key)?.phase = Phase::AwaitsRoute;
            return Some(RouteRequest::Plan { group, from: self.group_place(key), to });
        }
    }

    /// Answers a request with the waypoints that follow the start.
    pub fn set_route(
        &mut self,
        group: GroupId,
        route: &[Waypoint],
        end: RouteEnd,
    ) -> Result<(), Error> {
        let key = self.groups.find(group)?;
        if self.phase(key) != Some(Phase::AwaitsRoute) {
            return Err(Error::invalid(
                alloc::format!("group {group}"),
                "has not asked for a route",
            ));
        }
        self.check_route(self.group_place(key), route)?;
        self.lay_route(key, route, end);
        Ok(())
    }

    pub(crate) fn check_route(&self, mut from: Place, route: &[Waypoint]) -> Result<(), Error> {
        if route.len() > MOST_WAYPOINTS {
            return Err(Error::TooMany { what: "waypoints", limit: MOST_WAYPOINTS as u64 });
        }
        for (number, step) in (1..).zip(route) {
            self.check_place(step.place)?;
            let fault = match step.travel {
                Travel::Gate { seconds } if (0.0..=1e9).contains(&seconds) => None,
                Travel::Gate { .. } => Some("needs a time from 0 to 1,000,000,000 s"),
                _ if step.place.map != from.map => Some("needs a gate to change map by"),
                Travel::Own { factor: speed }
                | Travel::Wade { factor: speed }
                | Travel::Ferry { speed } => {
                    (!(1e-4..=100.0).contains(&speed)).then_some("needs a speed from 0.0001 to 100")
                }
            };
            if let Some(cause) = fault {
                return Err(Error::invalid(alloc::format!("the leg to waypoint {number}"), cause));
            }
            from = step.place;
        }
        Ok(())
    }

    pub(crate) fn lay_route(&mut self, key: GroupKey, route: &[Waypoint], mut end: RouteEnd) {
        if self.go_round_zones(key, route) {
            return;
        }
        let (group, here) = (self.groups.id(key), self.group_place(key));
        let is_detour = self.detours.get(&group).is_some_and(|detour| detour.via.is_some());
        let goal = self.goal(key).filter(|(_, radius)| *radius > 0.0 && !is_detour);
        let in_column = self.fleet(key).nth(1).is_some();
        let Some(plan) = self.plan_mut(key) else { return };
        if in_column && plan.steps.is_empty() {
            // Those behind need to know where the first leg began.
            plan.steps.push(Waypoint::new(here));
            plan.cursor = 1;
        }
        let (known, mut from, mut length) = (plan.steps.len(), here, 0.0);
        plan.make_room(route.len());
        for step in route.iter().map(|step| Waypoint { stop: false, ..*step }) {
            let is_gate = matches!(step.travel, Travel::Gate { .. });
            // Nobody stops half way over water because the goal is near.
            let stops_short = goal.filter(|(goal, _)| {
                matches!(step.travel, Travel::Own { .. }) && goal.map == from.map
            });
            let cut = stops_short
                .and_then(|(goal, radius)| entry(from.point, step.place.point, goal.point, radius));
            let place = cut.map_or(step.place, |share| {
                Place::new(from.map, from.point.lerp(step.place.point, share))
            });
            if place != from {
                length += if is_gate { f64::INFINITY } else { from.distance(place) };
                plan.steps.push(Waypoint { place, ..step });
            }
            from = place;
            if cut.is_some() {
                end = RouteEnd::Goal;
                break;
            }
        }
        if length < 0.01 {
            plan.steps.truncate(known);
            return if is_detour { self.end_detour_leg(key) } else { self.go_nowhere(key, end) };
        }
        if let (Some(last), false) = (plan.steps.last_mut(), is_detour) {
            last.stop = true;
            plan.lap += u16::from(plan.lap > 0);
        }
        (plan.phase, plan.end, plan.fruitless) = (Phase::Travelling, end, 0);
        self.set_off(key, self.now);
    }

    /// Sends a group down its route: along a leg if it is virtual, and by word if it is real.
    pub(crate) fn set_off(&mut self, key: GroupKey, time: crate::WorldTime) {
        if self.groups[key].is(flag::REAL) {
            self.tell(Event::Rerouted { group: self.groups.id(key) });
        }
        self.next_leg(key, time);
    }

    /// Has every group plan again whose way ahead has a leg for which `broken` is true, and every
    /// group that is stalled. It reads all routes, so it is for rare changes such as a blown bridge.
    pub fn replan(&mut self, mut broken: impl FnMut(crate::Group<'_>, Place, &Waypoint) -> bool) {
        let mut affected = Vec::new();
        for key in self.groups.keys() {
            let Some(plan) = self.plan(key) else { continue };
            let (group, mut from) = (self.view(key), self.group_place(key));
            let (behind, ahead) = plan.steps.split_at(plan.cursor as usize);
            let mut breaks =
                |step: &Waypoint| broken(group, core::mem::replace(&mut from, step.place), step);
            // A patrol will come round to the part behind it again.
            let lap = behind.windows(2).filter(|_| plan.lap > 0);
            if plan.phase == Phase::Stalled || ahead.iter().any(&mut breaks) || { lap }
                .any(|pair| broken(group, pair[0].place, &pair[1]))
            {
                affected.push(key);
            }
        }
        affected.into_iter().for_each(|key| self.interrupt(key));
    }

    /// Has one group plan again, with its orders untouched.
    pub fn replan_group(&mut self, group: GroupId) -> Result<(), Error> {
        self.interrupt(self.groups.find(group)?);
        Ok(())
    }
}

impl Travel {
    pub(crate) fn gate_time(self) -> Option<Span> {
        match self {
            Self::Gate { seconds } => Some(Span::from_secs_f64(seconds.into())),
            _ => None,
        }
    }
}
