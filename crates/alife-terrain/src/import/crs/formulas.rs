//! UTM, Web Mercator and the size of a degree.
//!
//! Saves hold the fingerprints of maps that these formulas placed, so no result may change by a bit.

use libm::{asinh, atan2, atanh, cos, cosh, sin, sinh, sqrt, tan};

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
pub(in crate::import) fn metres_per_degree(latitude: f64) -> [f64; 2] {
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
pub(in crate::import) fn longitude_near(longitude: f64, near: f64) -> f64 {
    longitude - 360.0 * libm::round((longitude - near) / 360.0)
}

fn radians([longitude, latitude]: [f64; 2]) -> (f64, f64) {
    (longitude.to_radians(), latitude.clamp(-89.9, 89.9).to_radians())
}

pub(super) fn web_mercator(degrees: [f64; 2]) -> [f64; 2] {
    let (lambda, phi) = radians(degrees);
    [lambda, asinh(tan(phi))].map(|part| part * WGS_84.radius)
}

/// A UTM zone, on WGS 84 or on ED50.
#[derive(Debug, Clone, Copy)]
pub(super) struct Zone {
    pub(super) number: u32,
    pub(super) south: bool,
    pub(super) ed50: bool,
}

impl Zone {
    /// Metres east and north for a longitude and latitude on WGS 84.
    pub(super) fn project(self, degrees: [f64; 2]) -> [f64; 2] {
        let (mut lambda, mut phi) = radians(degrees);
        if self.ed50 {
            (lambda, phi) = to_ed50(lambda, phi);
        }
        let from_meridian = lambda.to_degrees() - (f64::from(self.number) * 6.0 - 183.0);
        // The series diverges far from the zone. Such a place only needs to come out far off the map.
        let lambda = longitude_near(from_meridian, 0.0).clamp(-45.0, 45.0).to_radians();
        let [x, y] = if self.ed50 { HAYFORD } else { WGS_84 }.transverse_mercator(lambda, phi);
        [500_000.0 + 0.9996 * x, 0.9996 * y + if self.south { 10_000_000.0 } else { 0.0 }]
    }
}

/// The metres in a straight line between two places, which holds at the poles too.
pub(super) fn chord(from: [f64; 2], to: [f64; 2]) -> f64 {
    let [from, to] = [from, to].map(|degrees| {
        let [longitude, latitude] = degrees.map(f64::to_radians);
        let radius = WGS_84.transverse_radius(latitude);
        let (across, polar) = (radius * cos(latitude), 1.0 - WGS_84.eccentricity_squared());
        [across * cos(longitude), across * sin(longitude), radius * polar * sin(latitude)]
    });
    sqrt(from.iter().zip(to).map(|(from, to)| (to - from) * (to - from)).sum())
}
