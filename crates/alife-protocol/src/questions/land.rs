//! Answers about the ground: where one can stand, routes, and overlays.

use alife_runtime::navigation::{Bounds, Outcome, Request, Waypoint};
use alife_runtime::{Figure, GroupId, Layer, MapId, Mark, Place, Runtime, Senses, Span};

use super::{Circle, MOST_ITEMS, answer, found, limited, on_a_map};
use crate::Error;

/// How far the search for standing ground goes, in metres, since its cost grows with the area.
const FARTHEST_STANDING: f64 = 5000.0;

pub(super) fn foot() -> String {
    "foot".into()
}

pub(super) fn a_short_walk() -> f64 {
    100.0
}

pub(super) fn standing_near(
    runtime: &Runtime,
    at: Place,
    mode: &str,
    radius: f64,
) -> Result<Option<Place>, Error> {
    runtime.navigation().mode_id(mode)?;
    if !(0.0..=FARTHEST_STANDING).contains(&radius) {
        return Err(Error::Invalid(format!("`radius` must be from 0 to {FARTHEST_STANDING} m")));
    }
    Ok(runtime.senses().open_near(mode, on_a_map(runtime.world(), at)?, radius, &|_| true))
}

answer! {
    /// A route.
    RouteInfo {
        /// Whether it gets there, and if not, why.
        outcome: Outcome,
        /// Its length in metres, gates left out.
        metres: f64,
        /// How long a group would take at its normal pace, with nothing in the way.
        time: Option<Span>,
        /// The end of each leg.
        waypoints: Vec<Waypoint>,
    }
}

/// The fields of the question `route`.
pub(super) struct Journey {
    pub(super) to: Place,
    pub(super) from: Option<Place>,
    pub(super) group: Option<GroupId>,
    pub(super) mode: Option<String>,
    pub(super) has_boat: bool,
}

pub(super) fn route(runtime: &Runtime, journey: Journey) -> Result<RouteInfo, Error> {
    let Journey { to, from, group, mode, has_boat } = journey;
    let (world, navigation) = (runtime.world(), runtime.navigation());
    let group = group.map(|id| found(world.group(id), id)).transpose()?;
    let from = from.or(group.map(|group| group.place()));
    let from = from.ok_or_else(|| Error::Invalid("`route` needs `from` or `group`".into()))?;
    let (from, to) = (on_a_map(world, from)?, on_a_map(world, to)?);
    let request = match (group, mode) {
        (Some(_), Some(_)) => {
            return Err(Error::Invalid("`route` takes `group` or `mode`, not both".into()));
        }
        (Some(group), None) => runtime.route_request(group, from, to),
        (None, mode) => Request::new(navigation.mode_id(&mode.unwrap_or_else(foot))?, from, to),
    };
    let route = navigation.route(request.has_boat(has_boat || request.has_boat))?;
    let speed = group.map(|group| group.speed() * world.settings().speed).filter(|it| *it > 0.0);
    Ok(RouteInfo {
        outcome: route.outcome(),
        metres: route.length(),
        time: speed.map(|speed| Span::from_secs_f64(route.seconds(speed))),
        waypoints: route.waypoints().to_vec(),
    })
}

answer! {
    /// One layer of a map, as plain shapes.
    Overlay {
        /// The map.
        map: MapId,
        /// What to draw.
        marks: Vec<Mark>,
    }
}

pub(super) fn overlay(
    runtime: &Runtime,
    layer: Layer,
    side: Option<alife_runtime::world::SideId>,
    map: Option<MapId>,
    circle: Option<Circle>,
) -> Result<Overlay, Error> {
    let map = map.or(circle.map(|(centre, _)| centre.map)).unwrap_or_default();
    let is_wanted = |figure: Figure| {
        circle.zip(bounds_of(figure)).is_none_or(|((centre, radius), bounds)| {
            centre.distance(Place::new(map, bounds.nearest(centre.point))) <= radius
        })
    };
    let mut marks = Vec::new();
    let visit = |mark: Mark| {
        if marks.len() <= MOST_ITEMS && is_wanted(mark.figure) {
            marks.push(mark);
        }
    };
    match side {
        Some(side) => runtime.side_overlay(runtime.world().side_name(side), layer, map, visit)?,
        None => runtime.overlay(layer, map, visit),
    }
    Ok(Overlay { map, marks: limited(marks)? })
}

fn bounds_of(figure: Figure) -> Option<Bounds> {
    match figure {
        Figure::Dot(point) => Some(Bounds::around(point, point)),
        Figure::Circle { centre, radius } => Some(Bounds::around(centre, centre).grown(radius)),
        Figure::Line { from, to } => Some(Bounds::around(from, to)),
        Figure::Rectangle { low, high } => Some(Bounds::around(low, high)),
        _ => None,
    }
}
