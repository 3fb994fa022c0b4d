//! Keeping groups and parked vehicles on ground that they can stand on.
//!
//! The world knows no terrain, so it takes any place. Whatever is put in water, in a wall or beside
//! the links of an interior, or is left there by an edit or a load, is moved from here.

use alife_core::{GroupId, Place, Pose, VehicleId};
use alife_navigation::{Bounds, Element, Map, ModeId, Navigation};
use alife_world::{Ban, Event, Filter, Force, Group, SideId, Vehicle, World};

use crate::{Parts, routing};

/// A pose this many metres up is on something that only the host knows of, such as a pier or a roof.
const RAISED: f64 = 1.0;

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

/// Whether a body can stay at a pose that it was given or reported at. The links of an interior are
/// only a sketch of its rooms, so there the host's word stands.
pub(crate) fn holds_post(navigation: &Navigation, mode: ModeId, pose: Pose) -> bool {
    pose.height >= RAISED
        || navigation.is_open(mode, pose.place)
        || (navigation.is_indoors(pose.place) && !navigation.is_blocked(pose.place))
}

/// Whether a place is off the road and steeper than a land mode climbs.
pub(crate) fn is_too_steep(navigation: &Navigation, mode: ModeId, place: Place) -> bool {
    let mode = navigation.mode(mode).filter(|mode| mode.element == Element::Land);
    let terrain = navigation.map(place.map).and_then(|map| map.terrain());
    mode.zip(terrain).is_some_and(|(mode, terrain)| {
        let limit = alife_core::Point::from_heading(mode.max_slope);
        terrain.gradient(place.point).length() * limit.y > limit.x
            && terrain.road(place.point).is_none()
    })
}

/// The mode whose ground a vehicle needs under it. An aircraft that has landed needs a walker's, and
/// a column keeps to that of its group, which may wade deeper than one of its vehicles.
pub(crate) fn mode_under(navigation: &Navigation, vehicle: Vehicle<'_>) -> ModeId {
    let own = navigation.mode_id(&vehicle.kind().mode).unwrap_or(ModeId::FOOT);
    let is_on_land =
        |mode: &ModeId| navigation.mode(*mode).is_some_and(|it| it.element == Element::Land);
    match vehicle.kind().force {
        Force::Air if vehicle.is_airborne() => ModeId::HELICOPTER,
        Force::Air => ModeId::FOOT,
        Force::Naval => own,
        _ => {
            let column = vehicle.group().map(|group| routing::mode_of(navigation, group));
            column.filter(is_on_land).unwrap_or(own)
        }
    }
}

/// The same for a group, which is where its first vehicle is.
fn mode_under_group(navigation: &Navigation, group: Group<'_>) -> ModeId {
    match group.vehicles().next() {
        Some(first) => mode_under(navigation, first),
        None => routing::mode_of(navigation, group),
    }
}

/// Whether a group is crossing water in a borrowed boat, or has stopped in one.
pub fn is_in_borrowed_boat(navigation: &Navigation, group: Group<'_>) -> bool {
    let (mode, place) = (routing::mode_of(navigation, group), group.place());
    let is_at_sea = || {
        let terrain = navigation.map(place.map).and_then(|map| map.terrain());
        !navigation.can_stand(mode, place) && terrain.is_some_and(|it| it.depth(place.point) > 0.0)
    };
    let has_boat = match navigation.settings().crossing {
        alife_navigation::Crossing::Never => false,
        alife_navigation::Crossing::Always => true,
        _ => group.faction().boats || group.faction().civilian,
    };
    let boards =
        navigation.mode(mode).is_some_and(|it| it.element == Element::Land && it.boards_boats);
    group.carrier().unwrap_or(group).is_ferried() || (has_boat && boards && is_at_sea())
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
pub fn notice(parts: &mut Parts, event: &Event) {
    match *event {
        Event::GroupAdded { group, .. }
        | Event::Teleported { group, .. }
        | Event::SetDown { group, .. } => check_group(parts, group, Cause::Put),
        Event::Released { group, .. }
        | Event::Transferred { to: group, .. }
        | Event::VehicleGone { group: Some(group), .. } => check_group(parts, group, Cause::Left),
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
pub(crate) fn after_edit(parts: &mut Parts, map: alife_core::MapId, bounds: Bounds) {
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
    groups.into_iter().for_each(|(group, pose)| _ = world.place_group(group, pose));
    parked.into_iter().for_each(|(vehicle, pose)| _ = world.place_parked_vehicle(vehicle, pose));
}

fn parked_vehicles(world: &World) -> impl Iterator<Item = Vehicle<'_>> {
    world.vehicles().filter(|vehicle| vehicle.group().is_none())
}

fn is_misplaced(navigation: &Navigation, group: Group<'_>, cause: Cause) -> bool {
    let (mode, place) = (mode_under_group(navigation, group), group.place());
    if group.is_real() || group.carrier().is_some() || navigation.is_open(mode, place) {
        return false;
    }
    let post = match group.leader().vehicle() {
        Some(vehicle) => vehicle.is_posted().then(|| vehicle.pose()),
        None => group.leader().post(),
    };
    let is_posted = post.is_some_and(|post| match cause {
        Cause::Put => post.height >= RAISED,
        Cause::Left => holds_post(navigation, mode, post),
        Cause::GroundChanged => false,
    });
    // A route may lead through the shallows, or straight over anything with pathfinding off.
    let next = group.waypoints().first().map(|next| next.travel);
    let is_crossing = match cause {
        Cause::Put => false,
        Cause::Left => {
            matches!(next, Some(alife_world::Travel::Wade { .. }))
                || (next.is_some() && !navigation.settings().pathfinding)
                || is_in_borrowed_boat(navigation, group)
        }
        Cause::GroundChanged => group.is_ferried(),
    };
    !is_posted && (!is_crossing || navigation.is_blocked(place))
}

fn check_group(parts: &mut Parts, id: GroupId, cause: Cause) {
    let Some(group) = parts.world.group(id) else { return };
    if !is_misplaced(&parts.navigation, group, cause) {
        return;
    }
    let (mode, pose) = (mode_under_group(&parts.navigation, group), group.pose());
    let ground = nearest_ground(parts, (mode, Some(group.side())), pose.place, f64::INFINITY);
    if let Some(place) = ground {
        _ = parts.world.place_group(id, Pose::new(place, 0.0, pose.heading));
    }
}

fn check_parked(parts: &mut Parts, id: VehicleId, cause: Cause) {
    let is_parked = |vehicle: &Vehicle<'_>| !vehicle.is_real() && vehicle.group().is_none();
    let Some(vehicle) = parts.world.vehicle(id).filter(is_parked) else { return };
    let (mode, pose) = (mode_under(&parts.navigation, vehicle), vehicle.pose());
    let stays = match cause {
        Cause::Put if pose.height >= RAISED => true,
        Cause::Left => holds_post(&parts.navigation, mode, pose),
        _ => parts.navigation.is_open(mode, pose.place),
    };
    if stays {
        return;
    }
    if let Some(place) = nearest_ground(parts, (mode, vehicle.side()), pose.place, f64::INFINITY) {
        _ = parts.world.place_parked_vehicle(id, Pose::new(place, 0.0, pose.heading));
    }
}
