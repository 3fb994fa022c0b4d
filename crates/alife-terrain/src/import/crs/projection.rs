//! From longitude and latitude on WGS 84 to a grid's own coordinates, and how far those are from
//! metres on the ground.

use alloc::boxed::Box;

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::formulas::{self, Zone};
use super::{CoordinateSystem, DatumShift, Kind};

const ED50: u32 = 6230;
/// `proj4rs` calls the platform's trigonometry, so what it gives is rounded to a centimetre.
const STEPS_IN_A_METRE: f64 = 100.0;
/// National and continental grids stretch the ground by less than this, and are taken as they are.
const TOLERATED_STRETCH: f64 = 0.02;
/// The same for the projections that map the whole world, whose metres nobody takes for real ones.
const TOLERATED_WORLD_STRETCH: f64 = 0.005;

/// A projection, and the longitude and latitude on its own datum that it takes.
struct Plane {
    proj: Proj,
    geographic: Proj,
}

impl Plane {
    fn new(definition: &str) -> Option<Self> {
        // With no datum on one side, `proj4rs` shifts nothing.
        let geographic = Proj::from_proj_string("+proj=longlat +ellps=WGS84").ok()?;
        Some(Self { proj: Proj::from_proj_string(definition).ok()?, geographic })
    }

    fn to_metres(&self, [longitude, latitude]: [f64; 2]) -> Option<[f64; 2]> {
        let (longitude, latitude) = (longitude.to_radians(), latitude.to_radians());
        let (x, y) = transform_xy(&self.geographic, &self.proj, longitude, latitude).ok()?;
        (x + y).is_finite().then(|| [x, y].map(|units| units * self.proj.to_meter()))
    }

    fn to_degrees(&self, metres: [f64; 2]) -> Option<[f64; 2]> {
        let [x, y] = metres.map(|metres| metres / self.proj.to_meter());
        let (longitude, latitude) = transform_xy(&self.proj, &self.geographic, x, y).ok()?;
        (longitude + latitude).is_finite().then(|| [longitude, latitude].map(f64::to_degrees))
    }

    fn is_on_wgs84_ellipsoid(&self) -> bool {
        let (major, minor) = self.proj.ellipse_parameters();
        major == 6_378_137.0 && (minor - 6_356_752.314).abs() < 0.01
    }

    fn is_on_sphere(&self) -> bool {
        let (major, minor) = self.proj.ellipse_parameters();
        major == minor
    }

    fn is_web_mercator(&self) -> bool {
        let proj = &self.proj;
        let is_spherical =
            proj.projname() == "webmerc" || (proj.projname() == "merc" && self.is_on_sphere());
        is_spherical
            && (proj.ellipse_parameters().0, proj.scaling_factor()) == (6_378_137.0, 1.0)
            && [proj.longitude_of_origin(), proj.false_easting(), proj.false_northing()] == [0.0; 3]
    }

    /// Its UTM zone, whatever the system is called.
    fn zone(&self, ed50: bool) -> Option<Zone> {
        let proj = &self.proj;
        let number = (proj.longitude_of_origin().to_degrees() + 183.0) / 6.0;
        let south = proj.false_northing() == 10_000_000.0;
        let is_utm = matches!(proj.projname(), "utm" | "tmerc" | "etmerc")
            && (proj.scaling_factor(), proj.false_easting()) == (0.9996, 500_000.0)
            && [proj.latitude_of_origin(), proj.from_greenwich()] == [0.0; 2]
            && (south || proj.false_northing() == 0.0)
            && proj.is_normalized_axis()
            && (number - libm::round(number)).abs() < 1e-9;
        is_utm.then(|| Zone { number: libm::round(number) as u32, south, ed50 })
    }
}

/// Ground metres in one metre of a projection, east and north, at a place given in its metres.
/// Gives nothing if that place is not on the globe.
pub(in crate::import) fn ground_scale(definition: &str, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
    const STEP: f64 = 500.0;
    let plane = Plane::new(definition)?;
    if plane.is_web_mercator() {
        return Some(formulas::web_mercator_scale(y));
    }
    // Terrain Builder puts every map at the edge of a zone, and other tools put theirs anywhere.
    if plane.zone(false).is_some() {
        return Some([1.0; 2]);
    }
    let scale_along = |[east, north]: [f64; 2]| {
        let ends = [[x - east, y - north], [x + east, y + north]].map(|at| plane.to_degrees(at));
        let scale = formulas::chord(ends[0]?, ends[1]?) / (2.0 * STEP);
        Some(libm::round(scale * 1e5) / 1e5)
    };
    let scale = [scale_along([STEP, 0.0])?, scale_along([0.0, STEP])?];
    let is_world = matches!(plane.proj.projname(), "merc" | "webmerc" | "eqc");
    let tolerated = if is_world { TOLERATED_WORLD_STRETCH } else { TOLERATED_STRETCH };
    Some(if scale.iter().all(|side| (side - 1.0).abs() <= tolerated) { [1.0; 2] } else { scale })
}

enum Method {
    Degrees,
    WebMercator,
    Utm(Zone),
    Library(Box<Plane>),
}

/// Turns longitude and latitude on WGS 84 into a system's degrees or metres.
pub(in crate::import) struct Projection {
    shift: Option<DatumShift>,
    method: Method,
    /// The longitude and latitude that it was made for.
    pub(in crate::import) middle: [f64; 2],
}

impl Projection {
    /// The projection for a map whose middle is at those degrees or metres of the system. Gives
    /// nothing if the system, or its datum, is not tied to WGS 84.
    pub(in crate::import) fn new(system: &CoordinateSystem, middle: [f64; 2]) -> Option<Self> {
        let shift_near = |middle| DatumShift::to(system.datum?, middle);
        let definition = match &system.kind {
            Kind::Projected(definition) => definition,
            Kind::Degrees => {
                let shift = shift_near(middle).filter(|shift| !shift.is_negligible);
                return Some(Self { shift, method: Method::Degrees, middle });
            }
            Kind::Unstated | Kind::Local | Kind::Unlisted(_) | Kind::Unknown(_) => return None,
        };
        let mut plane = Plane::new(definition)?;
        let middle = plane.to_degrees(middle)?;
        let unshifted = |method| Some(Self { shift: None, method, middle });
        if plane.is_web_mercator() {
            return unshifted(Method::WebMercator);
        }
        if let Some(zone) = plane.zone(true).filter(|_| system.datum == Some(ED50)) {
            return unshifted(Method::Utm(zone));
        }
        let shift = shift_near(middle);
        let own_shift = shift.is_none() && states_a_shift(definition, &plane);
        let counts_as_wgs84 = match &shift {
            Some(shift) => shift.is_negligible && plane.is_on_wgs84_ellipsoid(),
            None => !own_shift && (plane.is_on_wgs84_ellipsoid() || plane.is_on_sphere()),
        };
        if counts_as_wgs84 {
            return unshifted(plane.zone(false).map_or(Method::Library(plane.into()), Method::Utm));
        }
        if own_shift {
            plane.geographic = Proj::from_proj_string("+proj=longlat +datum=WGS84").ok()?;
        }
        (own_shift || shift.is_some()).then(|| Self {
            shift,
            method: Method::Library(plane.into()),
            middle,
        })
    }

    /// Gives nothing for a place that the projection cannot show.
    pub(in crate::import) fn project(&self, degrees: [f64; 2]) -> Option<[f64; 2]> {
        match (&self.method, &self.shift) {
            (Method::Degrees, None) => Some(degrees),
            (Method::Degrees, Some(shift)) => shift.apply_rounded(degrees),
            (Method::WebMercator, _) => Some(formulas::web_mercator(degrees)),
            (Method::Utm(zone), _) => Some(zone.project(degrees)),
            (Method::Library(plane), shift) => {
                let degrees = shift.as_ref().map_or(Some(degrees), |it| it.apply(degrees))?;
                let round = |metres: f64| libm::round(metres * STEPS_IN_A_METRE) / STEPS_IN_A_METRE;
                Some(plane.to_metres(degrees)?.map(round))
            }
        }
    }
}

/// Whether a definition ties its datum to WGS 84 by itself, and not by saying that they are one.
fn states_a_shift(definition: &str, plane: &Plane) -> bool {
    let value = |key: &str| definition.split(' ').find_map(|word| word.strip_prefix(key));
    match value("+towgs84=") {
        Some(_) if !plane.is_on_wgs84_ellipsoid() => true,
        Some(shift) => {
            shift.split(',').any(|part| part.parse().is_ok_and(|it: f64| it.abs() > 3.0))
        }
        None => value("+datum=").is_some_and(|datum| !matches!(datum, "WGS84" | "NAD83")),
    }
}
