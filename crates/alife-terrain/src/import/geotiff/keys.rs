//! The keys in which a GeoTIFF gives its coordinate system.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use tiff_reader::Ifd;

use super::{numbers, text};
use crate::import::crs::{CoordinateSystem, HeightUnit, Kind};
use crate::import::units::{FOOT, SURVEY_FOOT};

const DIRECTORY_TAG: u16 = 34735;
const NUMBERS_TAG: u16 = 34736;
const TEXT_TAG: u16 = 34737;

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const MAJOR_AXIS: u16 = 2057;
const MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const TO_WGS_84: u16 = 2062;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const UNIT: u16 = 3076;
const UNIT_SIZE: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// Each method's parameters go by several keys: those of a natural origin, a false one or a centre.
const LATITUDE: &[u16] = &[3081, 3085, 3089];
const LONGITUDE: &[u16] = &[3095, 3080, 3084, 3088];
const EASTING: &[u16] = &[3082, 3086, 3090];
const NORTHING: &[u16] = &[3083, 3087, 3091];
const SCALE: &[u16] = &[3092, 3093];
const FIRST_PARALLEL: &[u16] = &[3078];
const SECOND_PARALLEL: &[u16] = &[3079];
const AZIMUTH: &[u16] = &[3094];
const GRID_ANGLE: &[u16] = &[3096];

pub(super) struct Keys<'a> {
    /// Each key, the tag that holds its value or 0, a count, and the value or its index.
    entries: Vec<[u16; 4]>,
    numbers: Vec<f64>,
    text: &'a str,
}

fn metres_in(unit: u16) -> Option<f64> {
    match unit {
        9001 => Some(1.0),
        9002 => Some(FOOT),
        9003 => Some(SURVEY_FOOT),
        9036 => Some(1000.0),
        1033 => Some(0.01),
        1025 => Some(0.001),
        _ => None,
    }
}

impl<'a> Keys<'a> {
    pub(super) fn of(image: &'a Ifd) -> Self {
        let directory = numbers(image, DIRECTORY_TAG);
        let entries = directory.as_chunks::<4>().0.iter().skip(1);
        Self {
            entries: entries.map(|entry| entry.map(|number| number as u16)).collect(),
            numbers: numbers(image, NUMBERS_TAG),
            text: text(image, TEXT_TAG).unwrap_or_default(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn pixel_is_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub(super) fn has_vertical_system(&self) -> bool {
        self.code(VERTICAL_SYSTEM).is_some()
    }

    /// A key's code. The code 0 means that it is undefined.
    fn code(&self, key: u16) -> Option<u16> {
        let entry = self.entries.iter().find(|entry| entry[..2] == [key, 0])?;
        Some(entry[3]).filter(|code| *code != 0)
    }

    fn epsg_code(&self, key: u16) -> Option<u32> {
        self.code(key).filter(|code| *code != USER_DEFINED).map(u32::from)
    }

    fn list(&self, key: u16) -> Option<&[f64]> {
        let entry = self.entries.iter().find(|entry| entry[..2] == [key, NUMBERS_TAG])?;
        self.numbers.get(usize::from(entry[3])..)?.get(..usize::from(entry[2]))
    }

    fn number(&self, keys: &[u16]) -> Option<f64> {
        keys.iter().find_map(|key| self.list(*key)?.first().copied())
    }

    pub(super) fn system(&self) -> CoordinateSystem {
        let system = match self.code(MODEL) {
            Some(GEOGRAPHIC_MODEL) => self.geographic(),
            None if self.code(PROJECTED_SYSTEM).is_none() => CoordinateSystem::default(),
            _ => self.projected(),
        };
        match self.height_unit() {
            HeightUnit::Unstated => system,
            heights @ (HeightUnit::Known(_) | HeightUnit::Unknown(_)) => {
                CoordinateSystem { heights, ..system }
            }
        }
    }

    fn datum(&self) -> Option<u32> {
        let of_system = || proj_core::lookup_datum_code_for_crs(self.epsg_code(GEOGRAPHIC_SYSTEM)?);
        self.epsg_code(DATUM).or_else(of_system)
    }

    fn geographic(&self) -> CoordinateSystem {
        let kind = match self.epsg_code(ANGULAR_UNIT) {
            // The sexagesimal units only say how degrees are shown.
            None | Some(9102 | 9107..=9108 | 9110 | 9122) => Kind::Degrees,
            Some(unit) => Kind::Unknown(format!("the unit EPSG:{unit}")),
        };
        CoordinateSystem { datum: self.datum(), ..CoordinateSystem::of_kind(kind) }
    }

    fn projected(&self) -> CoordinateSystem {
        let unit = self.code(UNIT).and_then(metres_in).or(self.number(&[UNIT_SIZE]));
        let unit = unit.filter(|metres| *metres > 0.0);
        let mut system = match self.epsg_code(PROJECTED_SYSTEM) {
            Some(code) => CoordinateSystem::of_epsg(code),
            None => self.user_defined(unit.unwrap_or(1.0)),
        };
        // An uncommon unit is known only if it is a registered system's own.
        let has_own_unit = self.epsg_code(PROJECTED_SYSTEM).is_some()
            && system.unit.is_some_and(|metres| metres != 1.0);
        if let Some(code) = self.code(UNIT).filter(|_| unit.is_none() && !has_own_unit) {
            system.kind = Kind::Unknown(format!("the unit EPSG:{code}"));
        }
        CoordinateSystem { unit: unit.or(system.unit), ..system }
    }

    fn user_defined(&self, unit: f64) -> CoordinateSystem {
        // GDAL and ArcGIS add well-known text where the keys fall short.
        let cited = self.text.split_once("ESRI PE String = ");
        let cited = cited.and_then(|(_, rest)| rest.split('|').next()).map(CoordinateSystem::parse);
        if let Some(system) = cited.clone().filter(CoordinateSystem::is_on_globe) {
            return system;
        }
        let projection = match (self.epsg_code(PROJECTION), self.code(METHOD)) {
            (Some(code @ 16001..=16060), _) => format!("+proj=utm +zone={}", code - 16000),
            (Some(code @ 16101..=16160), _) => format!("+proj=utm +zone={} +south", code - 16100),
            (_, Some(method)) => match self.method(method, unit) {
                Some(projection) => projection,
                None => {
                    let what = format!("GeoTIFF's projection method {method}");
                    return CoordinateSystem::of_kind(Kind::Unknown(what));
                }
            },
            (Some(code), None) => {
                return CoordinateSystem::of_kind(Kind::Unlisted(format!("EPSG:{code}")));
            }
            (None, None) => {
                let names_a_system = self.code(MODEL) == Some(PROJECTED_MODEL)
                    && self.code(PROJECTED_SYSTEM).is_some();
                let kind = match names_a_system {
                    true => Kind::Unlisted("a projection that it does not describe".into()),
                    false => Kind::Local,
                };
                return cited.unwrap_or(CoordinateSystem::of_kind(kind));
            }
        };
        let system = CoordinateSystem::of_proj_string(&format!("{projection} {}", self.earth()));
        CoordinateSystem { datum: self.datum(), ..system }
    }

    /// A projection as the start of a PROJ string, in metres.
    fn method(&self, method: u16, unit: f64) -> Option<String> {
        let number = |keys| self.number(keys).unwrap_or(0.0);
        let (latitude, scale) = (number(LATITUDE), self.number(SCALE).unwrap_or(1.0));
        let first = number(FIRST_PARALLEL);
        let second = self.number(SECOND_PARALLEL).unwrap_or(first);
        let origin = format!("+lat_0={latitude} +k_0={scale}");
        let conic = format!("+lat_0={latitude} +lat_1={first} +lat_2={second}");
        let (longitude, azimuth) = (number(LONGITUDE), number(AZIMUTH));
        let angle = self.number(GRID_ANGLE).unwrap_or(azimuth);
        let oblique = format!("{origin} +lonc={longitude} +alpha={azimuth} +gamma={angle}");
        let pole = 90.0_f64.copysign(latitude);
        let projection = match method {
            1 => format!("tmerc {origin}"),
            3 => format!("omerc {oblique} +no_uoff"),
            7 if first != 0.0 => format!("merc +lat_ts={first}"),
            7 if latitude != 0.0 && scale == 1.0 => format!("merc +lat_ts={latitude}"),
            7 => format!("merc +k_0={scale}"),
            8 => format!("lcc {conic}"),
            9 => format!("lcc {origin} +lat_1={latitude}"),
            10 => format!("laea {origin}"),
            11 => format!("aea {conic}"),
            12 => format!("aeqd {origin}"),
            13 => format!("eqdc {conic}"),
            14 => format!("stere {origin}"),
            15 => format!("stere +lat_0={pole} +lat_ts={latitude} +k_0={scale}"),
            16 => format!("sterea {origin}"),
            17 => format!("eqc +lat_0={latitude} +lat_ts={first}"),
            18 => format!("cass {origin}"),
            19 => format!("gnom {origin}"),
            20 => "mill".into(),
            21 => format!("ortho {origin}"),
            22 => format!("poly {origin}"),
            23 => "robin".into(),
            24 => "sinu".into(),
            26 => format!("nzmg {origin}"),
            27 => format!("tmerc {origin} +axis=wsu"),
            28 => format!("cea +lat_ts={first}"),
            9815 if azimuth == 90.0 && angle == 90.0 => format!("somerc {origin}"),
            9815 => format!("omerc {oblique}"),
            _ => return None,
        };
        let [east, north] = [EASTING, NORTHING].map(|keys| number(keys) * unit);
        Some(format!("+proj={projection} +lon_0={longitude} +x_0={east} +y_0={north}"))
    }

    /// The ellipsoid, the meridian and any shift, as the end of a PROJ string.
    fn earth(&self) -> String {
        let registered =
            self.datum().and_then(proj_core::lookup_datum_epsg).map(|it| it.ellipsoid());
        let major = self.number(&[MAJOR_AXIS]).or(registered.map(|it| it.semi_major_axis()));
        let flattened = || {
            let inverse = self.number(&[INVERSE_FLATTENING]).filter(|inverse| *inverse > 0.0)?;
            Some(major? * (1.0 - 1.0 / inverse))
        };
        let minor = self.number(&[MINOR_AXIS]).or_else(flattened).or(registered.map(|it| it.b()));
        let mut words = match major {
            Some(major) => format!("+a={major} +b={}", minor.unwrap_or(major)),
            None => "+ellps=WGS84".into(),
        };
        if let Some(meridian) = self.number(&[PRIME_MERIDIAN]).filter(|degrees| *degrees != 0.0) {
            words += &format!(" +pm={meridian}");
        }
        if let Some(shift) = self.list(TO_WGS_84) {
            let parts: Vec<String> = shift.iter().map(|part| format!("{part}")).collect();
            words += &format!(" +towgs84={}", parts.join(","));
        }
        words
    }

    fn height_unit(&self) -> HeightUnit {
        match (self.code(VERTICAL_UNIT), self.epsg_code(VERTICAL_SYSTEM)) {
            (Some(unit), _) => metres_in(unit)
                .map_or(HeightUnit::Unknown(format!("the unit EPSG:{unit}")), HeightUnit::Known),
            // GeoTIFF 1.0 has codes of its own here, for ellipsoids and datums, which name no unit.
            (None, None | Some(5001..=5033 | 5101..=5106)) => HeightUnit::Unstated,
            (None, Some(code)) => HeightUnit::of_epsg(code),
        }
    }
}
