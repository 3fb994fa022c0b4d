//! Real groups on the move. All of a group stands on its leader's spot.

use std::collections::BTreeMap;

use alife_runtime::navigation::ModeId;
use alife_runtime::world::{Activity, Force, Group, Pace, Travel, Vehicle, Waypoint};
use alife_runtime::{Body, GroupId, Place, Point, Pose, Runtime, Stage, World};
use serde::{Deserialize, Serialize};

use super::bodies::Bodies;
use crate::Error;

/// The leader is reported each second, and the others once in so many.
const FOLLOWERS_EVERY: u64 = 5;
/// How fast an aircraft turns as it circles, in degrees a second.
const CIRCLING_RATE: f64 = 9.0;

#[derive(Debug, Serialize, Deserialize)]
struct March {
    pose: Pose,
    /// A copy of the waypoints, with the next one last. The world drops a waypoint from some metres
    /// away, so following its own list would cut corners.
    route: Vec<Waypoint>,
    /// Seconds spent at a gate.
    waited: f64,
    /// Whether the followers have moved since they were last reported.
    unreported: bool,
}

impl March {
    /// Goes towards the next waypoint for up to so many seconds, and gives those left over.
    fn step(&mut self, seconds: f64, own_speed: f64) -> f64 {
        let Some(next) = self.route.last() else { return 0.0 };
        let (from, to) = (self.pose.place, next.place);
        let needs = match next.travel {
            Travel::Gate { seconds: wait } => f64::from(wait) - self.waited,
            Travel::Ferry { speed } => from.distance(to) / f64::from(speed),
            Travel::Own { factor: ground } | Travel::Wade { factor: ground } => {
                from.distance(to) / (own_speed * f64::from(ground))
            }
            _ => from.distance(to) / own_speed,
        };
        self.pose.heading = from.point.heading_to(to.point);
        self.unreported = true;
        if needs <= seconds {
            (self.pose.place, self.waited) = (to, 0.0);
            self.route.pop();
            return seconds - needs;
        }
        if let Travel::Gate { .. } = next.travel {
            self.waited += seconds;
        } else {
            self.pose.place = Place::new(from.map, from.point.lerp(to.point, seconds / needs));
        }
        0.0
    }
}

/// The body whose position is the group's: its leader, or the leader's vehicle. A group that rides
/// in another's vehicle has none.
fn pilot(group: Group<'_>) -> Option<Body> {
    match group.leader().vehicle() {
        None => Some(group.leader().id().into()),
        Some(vehicle) => (vehicle.group()?.id() == group.id()).then(|| vehicle.id().into()),
    }
}

fn speed(world: &World, group: Group<'_>) -> f64 {
    let pace = match group.orders().next().map(|(_, order)| order.pace) {
        Some(Pace::Slow) => world.settings().slow_pace,
        Some(Pace::Fast) => world.settings().fast_pace,
        _ => 1.0,
    };
    (group.speed() * pace).max(if group.is_stranded() { 0.0 } else { group.least_speed() })
}

fn cruising_height(group: Group<'_>) -> f64 {
    let aircraft = group.vehicles().find(|vehicle| vehicle.kind().force == Force::Air);
    aircraft.map_or(0.0, |aircraft| aircraft.kind().altitude)
}

/// The real groups that are on the move.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Marches(BTreeMap<GroupId, March>);

impl Marches {
    /// Has a group read its waypoints again before its next step.
    pub(super) fn forget_route(&mut self, group: GroupId) {
        self.0.entry(group).and_modify(|march| march.route.clear());
    }

    pub(super) fn forget_virtual_groups(&mut self, world: &World) {
        self.0.retain(|group, _| world.group(*group).is_some_and(|group| group.is_real()));
    }

    /// Takes a group along its route for so many seconds, and gives those that it had no route for.
    pub(super) fn advance(
        &mut self,
        bodies: &Bodies,
        runtime: &mut Runtime,
        id: GroupId,
        mut seconds: f64,
    ) -> Result<f64, Error> {
        let Some(group) = runtime.world().group(id) else { return Ok(0.0) };
        let (activity, speed) = (group.activity(), speed(runtime.world(), group));
        if activity != Activity::Travelling {
            return self.halt(bodies, runtime, id).map(|()| seconds);
        }
        let report = pilot(group).and_then(|pilot| bodies.report_on(runtime, pilot));
        let Some(report) = report.filter(|_| runtime.stage(id) != Stage::Despawning) else {
            return self.halt(bodies, runtime, id).map(|()| seconds);
        };
        let start = Pose { height: cruising_height(group), ..group.pose() };
        let fresh = || March { pose: start, route: Vec::new(), waited: 0.0, unreported: false };
        let march = self.0.entry(id).or_insert_with(fresh);
        if march.route.is_empty() {
            (march.pose, march.waited) = (start, 0.0);
            march.route.extend(group.waypoints().iter().rev());
        }
        while seconds > 0.0 && speed > 0.0 && !march.route.is_empty() {
            seconds = march.step(seconds, speed);
            runtime.report(report.clone().pose(march.pose))?;
            // Arriving can end the order, and even the group.
            let goes_on = |group: Group<'_>| group.activity() == Activity::Travelling;
            if !runtime.world().group(id).is_some_and(goes_on) {
                return self.halt(bodies, runtime, id).map(|()| seconds);
            }
        }
        let second = runtime.host_time().as_micros() / 1_000_000;
        if (second + id.get()).is_multiple_of(FOLLOWERS_EVERY) {
            self.report_followers(bodies, runtime, id)?;
        }
        Ok(seconds)
    }

    fn halt(
        &mut self,
        bodies: &Bodies,
        runtime: &mut Runtime,
        group: GroupId,
    ) -> Result<(), Error> {
        self.report_followers(bodies, runtime, group)?;
        self.0.remove(&group);
        Ok(())
    }

    fn report_followers(
        &mut self,
        bodies: &Bodies,
        runtime: &mut Runtime,
        id: GroupId,
    ) -> Result<(), Error> {
        let has_moved = self.0.get_mut(&id).is_some_and(|m| std::mem::take(&mut m.unreported));
        let Some(group) = runtime.world().group(id).filter(|_| has_moved) else { return Ok(()) };
        let walkers = group.members().filter(|member| member.vehicle().is_none());
        let walkers = walkers.map(|member| Body::from(member.id()));
        let moved: Vec<_> = walkers.chain(group.vehicles().map(|v| v.id().into())).collect();
        moved.into_iter().try_for_each(|body| self.report_place(bodies, runtime, body))
    }

    /// Says where a body is, if its group is on the march. Any other has not moved.
    pub(super) fn report_place(
        &self,
        bodies: &Bodies,
        runtime: &mut Runtime,
        body: Body,
    ) -> Result<(), Error> {
        let group = runtime.world().group_of(body).filter(|id| self.0.contains_key(id));
        let group = group.and_then(|group| runtime.world().group(group));
        if let Some((group, report)) = group.zip(bodies.report_on(runtime, body)) {
            let height = if matches!(body, Body::Vehicle(_)) { group.pose().height } else { 0.0 };
            runtime.report(report.pose(Pose { height, ..group.pose() }))?;
        }
        Ok(())
    }
}

/// Has aircraft that cannot hover circle for the seconds in which they have no route.
pub(super) fn keep_flying(
    bodies: &Bodies,
    runtime: &mut Runtime,
    id: GroupId,
    seconds: f64,
) -> Result<(), Error> {
    let world = runtime.world();
    let flies = |group: &Group<'_>| {
        seconds > 0.0
            && group.must_keep_flying()
            && !group.is_stranded()
            && !may_land(runtime, *group, group.place())
    };
    let Some(group) = world.group(id).filter(flies) else { return Ok(()) };
    let fly_on = |aircraft: Vehicle<'_>| {
        let Pose { place, height, heading, .. } = aircraft.pose();
        let heading = (heading + CIRCLING_RATE * seconds) % 360.0;
        let point = place.point + Point::from_heading(heading) * (speed(world, group) * seconds);
        let ahead = Some(Place::new(place.map, point)).filter(|it| world.check_place(*it).is_ok());
        let pose = Pose::new(ahead.unwrap_or(place), height, heading);
        Some(bodies.report_on(runtime, aircraft.id().into())?.pose(pose))
    };
    let reports: Vec<_> =
        group.vehicles().filter(|it| it.is_airborne()).filter_map(fly_on).collect();
    Ok(reports.into_iter().try_for_each(|report| runtime.report(report))?)
}

/// Whether a crew has nowhere to go, and may come down where it is. One that cannot hover needs a runway.
fn may_land(runtime: &Runtime, crew: Group<'_>, at: Place) -> bool {
    !is_busy(crew)
        && runtime.navigation().is_open(ModeId::FOOT, at)
        && (crew.least_speed() == 0.0 || crew.is_at_base())
}

fn is_busy(crew: Group<'_>) -> bool {
    matches!(crew.activity(), Activity::Planning | Activity::Travelling)
}

/// Brings down each real aircraft that has no pilot, or nowhere to go.
pub(super) fn land_idle_aircraft(bodies: &Bodies, runtime: &mut Runtime) -> Result<(), Error> {
    let idle =
        runtime.world().aircraft().filter(|it| it.is_real() && !it.group().is_some_and(is_busy));
    // One that can fly on waits over water until it is sent to land.
    let comes_down = |it: &Vehicle<'_>| {
        it.pose().height > 0.0
            && it
                .group()
                .is_none_or(|crew| crew.is_stranded() || may_land(runtime, crew, it.pose().place))
    };
    let falls = idle.filter(comes_down).filter_map(|it| {
        Some(bodies.report_on(runtime, it.id().into())?.pose(Pose { height: 0.0, ..it.pose() }))
    });
    Ok(falls.collect::<Vec<_>>().into_iter().try_for_each(|report| runtime.report(report))?)
}
