//! Keeping groups and parked vehicles on ground that they can stand on.
//!
//! The world knows no terrain, so it takes any place. Whatever is put in water, in a wall or beside
//! the links of an interior, or is left there by an edit or a load, is moved from here.

use alife_core::{GroupId, MapId, Place, Pose, VehicleId};
use alife_navigation::{Bounds, Map, ModeId, Navigation};
use alife_world::{Ban, Event, Filter, Group, SideId, Travel, Vehicle, World};

use crate::{Parts, cannot_fail, modes};

/// Why the ground under something is looked at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cause {
    /// A command put it there.
    Put,
    /// The host, or a save, left it there.
    Left,
    /// The ground itself has changed.
    GroundChanged,
}

/// The nearest open place within so many metres, outside the zones that would keep a side out.
pub(crate) fn nearest_ground(
    Parts { world, navigation, .. }: &Parts,
    (mode, side): (ModeId, Option<SideId>),
    place: Place,
    within: f64,
) -> Option<Place> {
    let bars = |at| side.is_some_and(|side| world.forbids(Ban::Entry, side, at));
    let is_inside = bars(place);
    navigation.nearest_open(mode, place, within, |at| {
        world.check_place(at).is_ok() && (is_inside || !bars(at))
    })
}

/// Takes note of something that happened in the world.
#[expect(clippy::wildcard_enum_match_arm, reason = "most events put nothing anywhere")]
pub fn on_event(parts: &mut Parts, event: &Event) {
    match *event {
        Event::GroupAdded { group, .. }
        | Event::Teleported { group, .. }
        | Event::SetDown { group, .. } => check_group(parts, group, Cause::Put),
        Event::Released { group, .. }
        // Each of these may leave the group with another way of moving.
        | Event::LeaderChanged { group, .. }
        | Event::Killed { group, aboard: Some(_), .. }
        | Event::MemberRemoved { group, aboard: Some(_), .. }
        | Event::VehicleGone { group: Some(group), .. } => check_group(parts, group, Cause::Left),
        Event::Transferred { from, to, .. } => {
            [from, to].into_iter().for_each(|group| check_group(parts, group, Cause::Left));
        }
        Event::VehicleAdded { vehicle, .. } => check_parked(parts, vehicle, Cause::Put),
        Event::Reseated { vehicle, group, .. } => {
            check_parked(parts, vehicle, Cause::Left);
            group.into_iter().for_each(|group| check_group(parts, group, Cause::Left));
        }
        _ => {}
    }
}

/// Moves a vehicle that the host has given back, if nobody drives it and it cannot stay there.
pub(crate) fn check_released(parts: &mut Parts, vehicle: VehicleId) {
    check_parked(parts, vehicle, Cause::Left);
}

/// Moves whatever an edit within these bounds has left where it cannot stand.
pub(crate) fn after_edit(parts: &mut Parts, map: MapId, bounds: Bounds) {
    let centre = Place::new(map, bounds.low.lerp(bounds.high, 0.5));
    let (radius, world) = (bounds.low.distance(bounds.high) / 2.0 + 1.0, &parts.world);
    let groups = world.groups_within(centre, radius, &Filter::default());
    let mut parked = Vec::new();
    world.for_each_parked_within(centre, radius, |vehicle, _| parked.push(vehicle.id()));
    parked.sort_unstable();
    groups.into_iter().for_each(|group| check_group(parts, group, Cause::Left));
    parked.into_iter().for_each(|vehicle| check_parked(parts, vehicle, Cause::Left));
}

/// Moves whatever a restart has left where it cannot stand.
pub fn after_restart(parts: &mut Parts, terrain_changed: bool) {
    let cause = if terrain_changed { Cause::GroundChanged } else { Cause::Left };
    if terrain_changed {
        bring_onto_open_maps(parts);
    }
    let Parts { world, navigation, .. } = &*parts;
    let groups = world.groups().filter(|group| is_misplaced(navigation, *group, cause));
    let groups: Vec<_> = groups.map(Group::id).collect();
    let parked: Vec<_> = parked_vehicles(world).map(Vehicle::id).collect();
    groups.into_iter().for_each(|group| check_group(parts, group, cause));
    parked.into_iter().for_each(|vehicle| check_parked(parts, vehicle, cause));
}

/// An open map has no edge to its ground, so those beyond one that has shrunk are looked for apart.
fn bring_onto_open_maps(Parts { world, navigation, .. }: &mut Parts) {
    let moved = |pose: Pose| {
        let Some(&Map::Open(size)) = navigation.map(pose.place.map) else { return None };
        let at = pose.place.point;
        let place = Place::new(pose.place.map, [at.x.clamp(0.0, size.x), at.y.clamp(0.0, size.y)]);
        (place != pose.place).then_some(Pose { place, ..pose })
    };
    let drivers = world.groups().filter(|group| group.carrier().is_none());
    let groups: Vec<_> = drivers.filter_map(|it| Some((it.id(), moved(it.pose())?))).collect();
    let parked: Vec<_> =
        parked_vehicles(world).filter_map(|it| Some((it.id(), moved(it.pose())?))).collect();
    // Nothing is real after a restart, and each pose is on its map.
    groups.into_iter().for_each(|(group, pose)| cannot_fail(world.place_group(group, pose)));
    parked
        .into_iter()
        .for_each(|(vehicle, pose)| cannot_fail(world.place_parked_vehicle(vehicle, pose)));
}

fn parked_vehicles(world: &World) -> impl Iterator<Item = Vehicle<'_>> {
    world.vehicles().filter(|vehicle| vehicle.group().is_none())
}

/// The pose that a group's leader, or the vehicle that it rides in, was given or reported at.
fn post_of(group: Group<'_>) -> Option<Pose> {
    match group.leader().vehicle() {
        Some(vehicle) => vehicle.is_posted().then(|| vehicle.pose()),
        None => group.leader().post(),
    }
}

/// Whether a group is on closed ground because its route leads over it: through the shallows, by a
/// borrowed boat, or straight over anything with pathfinding off.
fn is_crossing(navigation: &Navigation, group: Group<'_>) -> bool {
    let next = group.waypoints().first().map(|next| next.travel);
    matches!(next, Some(Travel::Wade { .. }))
        || (next.is_some() && !navigation.settings().pathfinding)
        || modes::is_in_borrowed_boat(navigation, group)
}

fn is_misplaced(navigation: &Navigation, group: Group<'_>, cause: Cause) -> bool {
    if group.is_real() || group.carrier().is_some() {
        return false;
    }
    let (mode, place) = (modes::under_group(navigation, group), group.place());
    if navigation.is_open(mode, place) {
        return false;
    }
    let keeps_post = post_of(group).is_some_and(|post| match cause {
        Cause::Put => Navigation::is_raised(post),
        // A post on open ground is no reason for the group itself to stay on closed ground.
        Cause::Left if navigation.is_indoors(place) && !navigation.is_blocked(place) => {
            navigation.supports(mode, post)
        }
        Cause::Left => Navigation::is_raised(post),
        Cause::GroundChanged => false,
    });
    let may_go_on = match cause {
        Cause::Put => false,
        Cause::Left => is_crossing(navigation, group),
        Cause::GroundChanged => group.is_ferried(),
    };
    !keeps_post && (!may_go_on || navigation.is_blocked(place))
}

fn check_group(parts: &mut Parts, id: GroupId, cause: Cause) {
    let Some(group) = parts.world.group(id) else { return };
    if !is_misplaced(&parts.navigation, group, cause) {
        return;
    }
    let (mode, pose) = (modes::under_group(&parts.navigation, group), group.pose());
    let is_open = |post: &Place| cause == Cause::Left && parts.navigation.is_open(mode, *post);
    let start = post_of(group).map(|post| post.place).filter(is_open).unwrap_or(pose.place);
    if let Some(place) = nearest_ground(parts, (mode, Some(group.side())), start, f64::INFINITY) {
        // The group is virtual, and the world has passed the place.
        cannot_fail(parts.world.place_group(id, Pose::new(place, 0.0, pose.heading)));
    }
}

fn check_parked(parts: &mut Parts, id: VehicleId, cause: Cause) {
    let is_parked = |vehicle: &Vehicle<'_>| !vehicle.is_real() && vehicle.group().is_none();
    let Some(vehicle) = parts.world.vehicle(id).filter(is_parked) else { return };
    let navigation = &parts.navigation;
    let (mode, pose) = (modes::under_vehicle(navigation, vehicle), vehicle.pose());
    let stays = match cause {
        Cause::Put => Navigation::is_raised(pose) || navigation.is_open(mode, pose.place),
        Cause::Left => navigation.supports(mode, pose),
        Cause::GroundChanged => navigation.is_open(mode, pose.place),
    };
    if stays {
        return;
    }
    if let Some(place) = nearest_ground(parts, (mode, vehicle.side()), pose.place, f64::INFINITY) {
        // The vehicle is virtual and parked, and the world has passed the place.
        cannot_fail(parts.world.place_parked_vehicle(id, Pose::new(place, 0.0, pose.heading)));
    }
}
