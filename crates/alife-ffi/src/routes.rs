//! Routes, in a world or without one.

use std::ffi::c_char;

use alife_core::settings::Settings;
use alife_runtime::navigation::{Navigation, NavigationSettings, Request, Travel};
use alife_runtime::{MapId, Place};

use crate::coordinates::Coordinates;
use crate::guard::{self, Guard, Handle, call};
use crate::maps::read_maps;
use crate::memory::{self, Buffer};
use crate::settings::read_pairs;
use crate::status::{Failure, Result};
use crate::words::Words;
use crate::{Alife, AlifeBool, AlifeDefinition, AlifeEdit, AlifePose, AlifeStatus};

/// How a leg is travelled.
pub type AlifeTravel = u32;
/// By the mover's own means. `rate` is the share of its top speed that it makes.
pub const ALIFE_TRAVEL_OWN: AlifeTravel = 0;
/// Through the shallows between land and a boat. `rate` is the same share.
pub const ALIFE_TRAVEL_WADE: AlifeTravel = 1;
/// In a borrowed boat. `rate` is in units a second.
pub const ALIFE_TRAVEL_FERRY: AlifeTravel = 2;
/// Through a gate. `rate` is the seconds that it takes.
pub const ALIFE_TRAVEL_GATE: AlifeTravel = 3;

/// The end of one leg of a route.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeWaypoint {
    /// The struct's size.
    pub size: u32,
    /// How it is reached from the one before.
    pub travel: AlifeTravel,
    /// Where it is, on the ground.
    pub pose: AlifePose,
    /// How quickly.
    pub rate: f64,
}

pub(crate) fn waypoint(
    coordinates: &Coordinates,
    place: Place,
    travel: AlifeTravel,
    rate: f64,
) -> AlifeWaypoint {
    let rate = if travel == ALIFE_TRAVEL_FERRY { coordinates.axes.units(rate) } else { rate };
    AlifeWaypoint { size: 0, travel, pose: coordinates.host(place), rate }
}

/// A route that is wanted.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeTrip {
    /// The struct's size.
    pub size: u32,
    /// Whether the mover gets a boat where there is no way by land.
    pub has_boat: AlifeBool,
    /// Foot, wheeled, tracked, boat, helicopter, plane, or a scenario's own. Null is foot.
    pub mode: *const c_char,
    /// Where it starts.
    pub from: AlifePose,
    /// Where it is going.
    pub to: AlifePose,
}

/// Where a route ends.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeRoute {
    /// The struct's size.
    pub size: u32,
    /// Reached, shore, closest or stayed.
    pub outcome: *const c_char,
    /// Why it falls short, if it does: no-way, no-boat, no-gate and so on.
    pub reason: *const c_char,
    /// Its length, gates left out.
    pub length: f64,
}

unsafe fn plan(
    (navigation, coordinates, words): (&Navigation, &Coordinates, &Words),
    trip: *const AlifeTrip,
    summary: *mut AlifeRoute,
    waypoints: Buffer<AlifeWaypoint>,
) -> Result {
    let trip = memory::read(trip, "trip")?;
    let mode = navigation.mode_id(memory::optional_text(trip.mode, "mode")?.unwrap_or("foot"))?;
    let request = Request::new(mode, coordinates.place(trip.from)?, coordinates.place(trip.to)?);
    let route = navigation.route(request.has_boat(trip.has_boat != 0))?;
    let outcome = words.get(route.outcome().name());
    let reason = words.get(route.outcome().reason().map_or("", |reason| reason.name()));
    let length = coordinates.axes.units(route.length());
    memory::write(summary, "route", AlifeRoute { size: 0, outcome, reason, length })?;
    waypoints.fill(route.waypoints().iter().map(|next| {
        let (travel, rate) = match next.travel {
            Travel::Own { factor, .. } => (ALIFE_TRAVEL_OWN, factor.into()),
            Travel::Wade { factor, .. } => (ALIFE_TRAVEL_WADE, factor.into()),
            Travel::Ferry { speed, .. } => (ALIFE_TRAVEL_FERRY, speed.into()),
            Travel::Gate { time, .. } => (ALIFE_TRAVEL_GATE, time.as_secs_f64()),
            _ => (ALIFE_TRAVEL_OWN, 1.0),
        };
        waypoint(coordinates, next.place, travel, rate)
    }))
}

/// Plans a route over a world's maps at once, and changes nothing. The start is not a waypoint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_route(
    alife: *mut Alife,
    trip: *const AlifeTrip,
    route: *mut AlifeRoute,
    waypoints: *mut AlifeWaypoint,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(alife, |game| {
        let buffer = Buffer::new(waypoints, capacity, count, "waypoints")?;
        plan((game.runtime.navigation(), &game.coordinates, &game.words), trip, route, buffer)
    })
}

/// Maps and routes with no world on them.
#[derive(Debug)]
pub struct AlifeRouter(Guard<Router>);

#[derive(Debug)]
pub(crate) struct Router {
    navigation: Navigation,
    coordinates: Coordinates,
    words: Words,
}

impl Handle for AlifeRouter {
    type State = Router;
    fn new(guard: Guard<Router>) -> Self {
        Self(guard)
    }
    fn guard(&mut self) -> &mut Guard<Router> {
        &mut self.0
    }
}

impl Router {
    unsafe fn new(given: &AlifeDefinition) -> Result<Self> {
        if memory::optional_text(given.scenario, "scenario")?.is_some() || given.side_count > 0 {
            return Err(Failure::invalid("a router is made from maps, with no scenario or sides"));
        }
        let mut settings = NavigationSettings::default();
        for (key, value) in read_pairs(given.settings, given.setting_count as usize, "settings")? {
            let own = key.strip_prefix("routes.");
            let own =
                own.ok_or_else(|| Failure::invalid(format!("a router has no setting `{key}`")))?;
            settings.set(own, &value).map_err(Failure::invalid)?;
        }
        let maps = read_maps(given.maps, given.map_count, &given.axes)?;
        let builder = Navigation::builder().settings(settings);
        let navigation =
            maps.iter().fold(builder, |builder, own| builder.map(own.map.clone())).build()?;
        let mut coordinates = Coordinates::new(&given.axes, &navigation)?;
        for (map, own) in (0..).map_while(MapId::from_index).zip(maps) {
            coordinates.set_origin(map, own.origin)?;
        }
        Ok(Self { navigation, coordinates, words: Words::default() })
    }
}

/// As `alife_create`, from a definition with only maps, axes and `routes.` settings. The first route
/// of each mode builds that mode's grid, which can take seconds on a big map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_router_create(
    definition: *const AlifeDefinition,
    handle: *mut *mut AlifeRouter,
    error: *mut c_char,
    error_capacity: usize,
) -> AlifeStatus {
    guard::create(handle, error, error_capacity, || {
        Router::new(&memory::read(definition, "definition")?)
    })
}

/// As `alife_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_router_destroy(router: *mut AlifeRouter) {
    guard::destroy(router);
}

/// As `alife_error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_router_error(router: *mut AlifeRouter) -> *const c_char {
    guard::error(router)
}

/// As `alife_route`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_router_route(
    router: *mut AlifeRouter,
    trip: *const AlifeTrip,
    route: *mut AlifeRoute,
    waypoints: *mut AlifeWaypoint,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(router, |Router { navigation, coordinates, words }| {
        let buffer = Buffer::new(waypoints, capacity, count, "waypoints")?;
        plan((navigation, coordinates, words), trip, route, buffer)
    })
}

/// Changes the ground for the routes that follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_router_edit_terrain(
    router: *mut AlifeRouter,
    edit: *const AlifeEdit,
) -> AlifeStatus {
    call(router, |router| {
        router.navigation.edit(memory::read(edit, "edit")?.on(&router.coordinates)?)?;
        Ok(())
    })
}
