//! Groups and routes: asking, delivering, replanning, and what sides remember of the ground.

use std::collections::BTreeMap;

use alife_core::{GroupId, Place, Span, Stance};
use alife_navigation::{
    DurableRecord, Edit, Gate, Headway, Memory, Navigation, NavigationSettings, Outcome, Reason,
    Request, ResumeRecord, Route,
};
use alife_world::{
    Activity, Failure, Force, Group, Loading, RouteEnd, RouteRequest, Travel, Waypoint, World,
};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::knowledge::{Alarms, memory_of};
use crate::modes::{has_boat, mode_of};
use crate::{Parts, cannot_fail};

/// Planning may be left out of a tick this short, since nobody notices so small a delay.
const SHORT_TICK: Span = Span::from_millis(25);

/// The join's own state, all of it in the resume tier.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Routing {
    /// Where routes end for those who cannot stop just anywhere.
    pub landing: crate::landing::Landing,
    headway: BTreeMap<GroupId, Headway>,
    /// What sides remember of their losses.
    pub alarms: Alarms,
    #[serde(skip)]
    waypoints: Vec<Waypoint>,
}

/// Checks that every class and vehicle has a way of moving that navigation knows.
pub fn check_modes(world: &World, navigation: &Navigation) -> Result<(), Error> {
    let classes = world.classes().iter().map(|class| &class.mode);
    for mode in classes.chain(world.vehicle_kinds().iter().map(|kind| &kind.mode)) {
        navigation.mode_id(mode)?;
    }
    Ok(())
}

/// Builds now what the groups' ways of moving would otherwise build when first needed.
pub fn prepare(world: &World, navigation: &Navigation) -> Result<(), Error> {
    let mut modes = Vec::new();
    for mode in world.groups().map(|group| mode_of(navigation, group)) {
        if !modes.contains(&mode) {
            modes.push(mode);
        }
    }
    Ok(navigation.prepare(&modes)?)
}

/// Loads navigation's part of a save under the settings and the gates that go with it, or changes
/// nothing.
pub fn restore(
    navigation: &mut Navigation,
    settings: &NavigationSettings,
    gates: Vec<Gate>,
    durable: &DurableRecord,
    resume: Option<&ResumeRecord>,
) -> Result<(), Error> {
    let present = navigation.settings().clone();
    if present == *settings && navigation.gates() == gates {
        return Ok(navigation.restore(durable, resume)?);
    }
    // Either change restarts the search under way, so undoing one means loading that again.
    let before = (navigation.durable_record(), navigation.resume_record());
    let present_gates = navigation.gates().to_vec();
    navigation.configure(settings.clone())?;
    navigation.set_gates(gates).and_then(|()| navigation.restore(durable, resume)).or_else(
        |error| {
            navigation.configure(present)?;
            navigation.set_gates(present_gates)?;
            navigation.restore(&before.0, Some(&before.1))?;
            Err(error.into())
        },
    )
}

/// Carries route memory over from the sides of a save to those of the world that it is loaded into.
pub fn follow_sides(record: &mut DurableRecord, saved: &[String], loading: &Loading<'_>) {
    record.renumber_sides(|side| {
        let name = saved.get(usize::from(side))?;
        loading.side(name).map(memory_of)
    });
}

/// The request that takes a group from one place to another.
pub fn request_for(navigation: &Navigation, group: Group<'_>, from: Place, to: Place) -> Request {
    let mode = mode_of(navigation, group);
    let is_boat = group.force() == Force::Naval;
    let start = if is_boat { navigation.pushed_off(mode, from) } else { from };
    Request::new(mode, start, to)
        .side(memory_of(group.side()))
        .variation(group.id().get())
        .has_boat(has_boat(group) || group.is_real())
}

/// A request that goes round its side's danger if that is wanted. With none to go round, the plain
/// search is quicker.
pub(crate) fn with_caution(navigation: &Navigation, request: Request, is_wanted: bool) -> Request {
    request.cautious(is_wanted && navigation.has_danger(request.side))
}

fn end_of(route: &Route, afloat: bool) -> RouteEnd {
    match route.outcome() {
        Outcome::Closest(Reason::NoBoat) | Outcome::Stayed(Reason::NoBoat) => {
            RouteEnd::Failed(Failure::NoBoat)
        }
        Outcome::Closest(_) if afloat => RouteEnd::Short,
        Outcome::Closest(_) => RouteEnd::Closest,
        Outcome::Stayed(Reason::NotAfloat) => RouteEnd::Failed(Failure::Stranded),
        Outcome::Stayed(_) => RouteEnd::Failed(Failure::Unreachable),
        Outcome::Reached | Outcome::Shore | _ => RouteEnd::Goal,
    }
}

pub(crate) fn for_world(waypoint: &alife_navigation::Waypoint) -> Waypoint {
    use alife_navigation::Travel as Leg;
    let travel = match waypoint.travel {
        Leg::Wade { factor } => Travel::Wade { factor },
        Leg::Ferry { speed } => Travel::Ferry { speed },
        Leg::Gate { time, .. } => Travel::Gate { seconds: time.as_secs_f64() as f32 },
        Leg::Own { factor } => Travel::Own { factor },
        _ => Travel::Own { factor: 1.0 },
    };
    Waypoint::by(waypoint.place, travel)
}

fn for_navigation(waypoint: &Waypoint) -> Option<alife_navigation::Waypoint> {
    use alife_navigation::Travel as Leg;
    let travel = match waypoint.travel {
        Travel::Own { factor } => Leg::Own { factor },
        Travel::Wade { factor } => Leg::Wade { factor },
        Travel::Ferry { speed } => Leg::Ferry { speed },
        Travel::Gate { .. } | _ => return None,
    };
    Some(alife_navigation::Waypoint::new(waypoint.place, travel))
}

/// Changes the ground. Groups whose routes that breaks plan again, and those left where they cannot
/// stand are moved.
pub fn edit(parts: &mut Parts, edit: Edit) -> Result<(), Error> {
    let Parts { world, navigation, .. } = parts;
    let bounds = navigation.edit(edit.clone())?;
    world.replan(|group, from, to| {
        let breaks = |to| navigation.breaks(&edit, mode_of(navigation, group), from, to);
        to.place.map == edit.map
            && bounds.meets_leg(from.point, to.place.point)
            && for_navigation(to).is_some_and(breaks)
    });
    if edit.height > 0.0
        || edit.change == alife_navigation::Change::Clear
        || navigation.is_indoors(Place::new(edit.map, bounds.low))
    {
        world.landscape_changed();
    }
    crate::placement::after_edit(parts, edit.map, bounds);
    Ok(())
}

/// Gives a group its route, or fails its order if the world refuses that.
fn deliver(world: &mut World, group: GroupId, waypoints: &[Waypoint], end: RouteEnd) {
    if world.set_route(group, waypoints, end).is_err() {
        fail(world, group);
    }
}

fn fail(world: &mut World, group: GroupId) {
    // This is refused only if the group no longer waits for a route, and then it needs no answer.
    _ = world.set_route(group, &[], RouteEnd::Failed(Failure::Unreachable));
}

impl Routing {
    /// Passes on what groups ask for, plans within the tick's budget, and delivers what is ready.
    /// A route whose key is no group's goes to `for_others`.
    pub fn plan(
        &mut self,
        Parts { world, navigation, .. }: &mut Parts,
        tick: Span,
        mut for_others: impl FnMut(u64, &Route),
    ) {
        while let Some(request) = world.poll_route_request() {
            match request {
                RouteRequest::Plan { group, from, to, .. } => {
                    let Some(view) = world.group(group) else { continue };
                    let is_cautious = view.orders().next().is_some_and(|(_, order)| order.cautious)
                        || (view.stance() == Stance::Flee && view.diversion().is_none());
                    let request = request_for(navigation, view, from, to);
                    let request = with_caution(navigation, request, is_cautious);
                    if navigation.request(group.get(), request).is_err() {
                        fail(world, group);
                    }
                }
                RouteRequest::Cancel { group, .. } => {
                    navigation.cancel(group.get());
                }
                _ => {}
            }
        }
        // The tick that ends on a whole second looks for enemies and begins fights, so it is
        // spared the planning.
        let is_heavy = (world.now() + tick).as_micros().is_multiple_of(1_000_000);
        if !is_heavy || tick > SHORT_TICK {
            navigation.advance(world.now());
        }
        while let Some((key, route)) = navigation.poll() {
            let Some(group) = GroupId::new(key).and_then(|group| world.group(group)) else {
                for_others(key, route);
                continue;
            };
            let is_boat = group.force() == Force::Naval;
            let pushes_off = is_boat && !group.is_real() && route.start() != group.place();
            let (group, end) = (group.id(), end_of(route, is_boat));
            self.waypoints.clear();
            self.waypoints.extend(pushes_off.then(|| Waypoint::new(route.start())));
            self.waypoints.extend(route.waypoints().iter().map(for_world));
            deliver(world, group, &self.waypoints, end);
        }
    }

    /// Gives a detour to each real group that has made no headway for too long.
    pub fn watch(
        &mut self,
        Parts { world, navigation, .. }: &mut Parts,
        real: impl Iterator<Item = GroupId>,
    ) {
        let travels =
            |group: &Group<'_>| group.is_real() && group.activity() == Activity::Travelling;
        self.headway.retain(|group, _| world.group(*group).filter(travels).is_some());
        if navigation.settings().memory == Memory::Off {
            return;
        }
        for id in real {
            let Some(group) = world.group(id).filter(travels) else { continue };
            let Some(next) = group.waypoints().first() else { continue };
            let (headway, mode) = (self.headway.entry(id).or_default(), mode_of(navigation, group));
            if navigation.watch(headway, memory_of(group.side()), mode, group.place(), next.place) {
                cannot_fail(world.replan_group(id));
            }
        }
    }
}
