//! From longitude and latitude to a grid's own coordinates.

use alloc::string::String;

use libm::{asinh, atan2, atanh, cos, cosh, sin, sinh, sqrt, tan};

pub(super) const FOOT: f64 = 0.3048;
pub(super) const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

#[derive(Clone, Copy)]
struct Ellipsoid {
    radius: f64,
    flattening: f64,
}

const WGS_84: Ellipsoid = Ellipsoid { radius: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };
const HAYFORD: Ellipsoid = Ellipsoid { radius: 6_378_388.0, flattening: 1.0 / 297.0 };
/// Metres from WGS 84 to ED50 along the earth-centred axes: the mean for western Europe.
const TO_ED50: [f64; 3] = [87.0, 98.0, 121.0];

impl Ellipsoid {
    fn eccentricity_squared(self) -> f64 {
        self.flattening * (2.0 - self.flattening)
    }

    /// The radius of curvature from east to west.
    fn transverse_radius(self, latitude: f64) -> f64 {
        self.radius / sqrt(1.0 - self.eccentricity_squared() * sin(latitude) * sin(latitude))
    }

    /// Krüger's series for the transverse Mercator, good to a millimetre within a zone.
    fn transverse_mercator(self, longitude: f64, latitude: f64) -> [f64; 2] {
        let (n, e) = (self.flattening / (2.0 - self.flattening), sqrt(self.eccentricity_squared()));
        let conformal = sinh(asinh(tan(latitude)) - e * atanh(e * sin(latitude)));
        let xi = atan2(conformal, cos(longitude));
        let eta = atanh(sin(longitude) / sqrt(1.0 + conformal * conformal));
        let terms = [
            (2.0, n * (0.5 + n * (-2.0 / 3.0 + n * 5.0 / 16.0))),
            (4.0, n * n * (13.0 / 48.0 - n * 0.6)),
            (6.0, n * n * n * 61.0 / 240.0),
        ];
        let sum = terms.iter().fold([eta, xi], |[x, y], (k, alpha)| {
            [x + alpha * cos(k * xi) * sinh(k * eta), y + alpha * sin(k * xi) * cosh(k * eta)]
        });
        sum.map(|part| part * self.radius / (1.0 + n) * (1.0 + n * n / 4.0))
    }
}

fn to_ed50(longitude: f64, latitude: f64) -> (f64, f64) {
    let radius = WGS_84.transverse_radius(latitude);
    let x = radius * cos(latitude) * cos(longitude) + TO_ED50[0];
    let y = radius * cos(latitude) * sin(longitude) + TO_ED50[1];
    let z = radius * (1.0 - WGS_84.eccentricity_squared()) * sin(latitude) + TO_ED50[2];
    let nearer = |guess: f64| {
        let lift = HAYFORD.eccentricity_squared() * HAYFORD.transverse_radius(guess) * sin(guess);
        atan2(z + lift, sqrt(x * x + y * y))
    };
    (atan2(y, x), nearer(nearer(nearer(latitude))))
}

/// Metres in a degree of longitude and in a degree of latitude.
pub(super) fn metres_per_degree(latitude: f64) -> [f64; 2] {
    let latitude = latitude.to_radians();
    let across = WGS_84.transverse_radius(latitude);
    let ratio = across / WGS_84.radius;
    let along = across * ratio * ratio * (1.0 - WGS_84.eccentricity_squared());
    [across * cos(latitude), along].map(f64::to_radians)
}

/// Ground metres in one metre of Web Mercator, east and north, at that northing.
pub(super) fn web_mercator_scale(northing: f64) -> [f64; 2] {
    let latitude = libm::atan(sinh(northing / WGS_84.radius));
    let [east, north] = metres_per_degree(latitude.to_degrees());
    [east, north * cos(latitude)].map(|metres| metres / WGS_84.radius.to_radians())
}

/// The same longitude, within 180° of `near`.
pub(super) fn longitude_near(longitude: f64, near: f64) -> f64 {
    longitude - 360.0 * libm::round((longitude - near) / 360.0)
}

/// A coordinate system that longitude and latitude can be turned into. ETRS89, NAD83 and GDA94
/// count as WGS 84, which they are within two metres of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Projection {
    Degrees,
    WebMercator,
    Utm { zone: u32, south: bool, ed50: bool },
}

impl Projection {
    pub(super) fn of_epsg(code: u32) -> Option<Self> {
        let utm = |south, ed50| Some(Self::Utm { zone: code % 100, south, ed50 });
        match code {
            4326 | 4258 | 4269 | 4283 | 4979 => Some(Self::Degrees),
            3857 | 900_913 => Some(Self::WebMercator),
            32601..=32660 | 25828..=25838 | 26901..=26923 => utm(false, false),
            32701..=32760 | 28348..=28358 => utm(true, false),
            23028..=23038 => utm(false, true),
            _ => None,
        }
    }

    /// Reads `33N`, `UTM zone 33 south`, `EPSG:32633` or an OGC name.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name: String = name.to_lowercase().split([' ', '_']).collect();
        let last = name.rsplit([':', '/']).next()?;
        if last == "crs84" || last == "wgs84" {
            return Some(Self::Degrees);
        }
        let zone =
            || Self::of_zone(name.trim_start_matches("utm").trim_start_matches("zone"), false);
        last.parse().ok().and_then(Self::of_epsg).or_else(zone)
    }

    fn of_zone(text: &str, ed50: bool) -> Option<Self> {
        let hemisphere = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let zone = text[..text.len() - hemisphere.len()].parse().ok()?;
        let south = ["n", "north", "s", "south"].iter().position(|word| *word == hemisphere)? > 1;
        (1..=60).contains(&zone).then_some(Self::Utm { zone, south, ed50 })
    }

    /// The projection and the metres in one unit, as far as the text of a `.prj` gives them.
    pub(super) fn of_prj(text: &str) -> (Option<Self>, Option<f64>) {
        let text: String = text.trim().to_lowercase().split([' ', '_']).collect();
        if text.starts_with("geog") {
            return (Some(Self::Degrees), None);
        }
        let Some(title) = text.split('"').nth(1).filter(|_| text.starts_with("proj")) else {
            return (None, None);
        };
        let has = |words: &[&str]| words.iter().any(|word| title.contains(word));
        let ed50 = has(&["ed50", "ed1950"]);
        let is_known_datum = ed50 || has(&["wgs", "etrs", "nad83", "nad1983", "sirgas"]);
        let projection = match title.split_once("utmzone") {
            Some((_, zone)) if is_known_datum => Self::of_zone(zone, ed50),
            _ => has(&["webmercator", "pseudo-mercator"]).then_some(Self::WebMercator),
        };
        let last_unit =
            text.rsplit_once("unit[").and_then(|(_, unit)| unit.split([',', ']']).nth(1));
        (projection, last_unit.and_then(|metres| metres.parse().ok()))
    }

    pub(super) fn project(self, [longitude, latitude]: [f64; 2]) -> [f64; 2] {
        let (mut lambda, mut phi) =
            (longitude.to_radians(), latitude.clamp(-89.9, 89.9).to_radians());
        match self {
            Self::Degrees => [longitude, latitude],
            Self::WebMercator => [lambda, asinh(tan(phi))].map(|part| part * WGS_84.radius),
            Self::Utm { zone, south, ed50 } => {
                if ed50 {
                    (lambda, phi) = to_ed50(lambda, phi);
                }
                let from_meridian = lambda.to_degrees() - (f64::from(zone) * 6.0 - 183.0);
                // The series runs wild far from the zone, where all that matters is being far.
                let lambda = longitude_near(from_meridian, 0.0).clamp(-45.0, 45.0).to_radians();
                let [x, y] = if ed50 { HAYFORD } else { WGS_84 }.transverse_mercator(lambda, phi);
                [500_000.0 + 0.9996 * x, 0.9996 * y + if south { 10_000_000.0 } else { 0.0 }]
            }
        }
    }
}
