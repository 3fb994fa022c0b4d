//! Puts a file's features on the map, or says why they do not fit it.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Point;

use super::crs::{DatumShift, Kind, Projection};
use super::fault::{Fault, quoted};
use super::frame::Frame;
use super::shapes::{Collection, Position};
use super::tags::Tagged;
use super::{FeatureUnits, ImportSettings};
use crate::feature::Features;

const NEEDS_PROJECTION: &str =
    "for longitude and latitude, give the grid's `projection`, such as 33N or EPSG:27700";
const NEEDS_DATUM: &str = "longitude and latitude cannot be placed, as the grid's datum is not \
    known; give `projection` as an EPSG code or as a PROJ string with `+towgs84`, or save the \
    features in the grid's coordinates";
/// Two systems are the same if they put the map's middle within so many metres of one place.
const SAME_PLACE: f64 = 5.0;

/// The south-west and north-east corners of everything in the file.
fn bounds(file: &Collection) -> Option<[Position; 2]> {
    let shapes = file.features.iter().flat_map(|feature| &feature.shapes);
    shapes.flat_map(|shape| shape.positions()).fold(None, |bounds, [x, y]| {
        let [[west, south], [east, north]] = bounds.unwrap_or([[x, y]; 2]);
        Some([[west.min(x), south.min(y)], [east.max(x), north.max(y)]])
    })
}

fn describe(corners: [Position; 2]) -> String {
    let [[west, south], [east, north]] = corners.map(|at| at.map(|it| libm::round(it * 1e3) / 1e3));
    format!("from {west}, {south} to {east}, {north}")
}

/// Whether a file's `crs` is a projection in which the map lies somewhere else than in the grid's.
fn has_another_projection(file: &Collection, frame: &Frame, grid: &Projection) -> bool {
    if !matches!(file.system.kind, Kind::Projected(_)) {
        return false;
    }
    let middle_in = |projection: &Projection, unit: Option<f64>| {
        Some(Point::from(projection.project(grid.middle)?) * (1.0 / unit.unwrap_or(1.0)))
    };
    let own = frame.projection_into(&file.system).and_then(|it| middle_in(&it, file.system.unit));
    own.zip(middle_in(grid, frame.system.unit)).is_some_and(|(a, b)| a.distance(b) > SAME_PLACE)
}

/// What a file's positions are.
enum Source {
    Map,
    Grid,
    /// Longitude and latitude, with their shift to WGS 84 if they are on another datum.
    Degrees(Box<(Projection, Option<DatumShift>)>),
}

impl Source {
    fn of(
        file: &Collection,
        fits_globe: bool,
        frame: &Frame,
        settings: &ImportSettings,
    ) -> Result<Self, Fault> {
        let units =
            if file.is_always_degrees { FeatureUnits::Degrees } else { settings.feature_units };
        match (units, frame.projection_into(&frame.system)) {
            (FeatureUnits::Map, _) => Ok(Self::Map),
            (FeatureUnits::Degrees, None) => Err(Fault::new(why_not_degrees(frame))),
            (FeatureUnits::Degrees, Some(grid)) => Ok(Self::Degrees((grid, None).into())),
            (FeatureUnits::Auto, Some(grid)) if fits_globe => {
                let datum = file.system.datum.filter(|_| file.system.kind == Kind::Degrees);
                let shift = datum.and_then(|datum| DatumShift::to(datum, grid.middle));
                let shift = shift.filter(|it| !it.is_negligible).and_then(DatumShift::reversed);
                let is_grids_own =
                    frame.system.kind == Kind::Degrees && frame.system.datum == datum;
                Ok(match shift {
                    Some(_) if is_grids_own => Self::Grid,
                    shift => Self::Degrees((grid, shift).into()),
                })
            }
            (FeatureUnits::Auto, Some(grid)) if has_another_projection(file, frame, &grid) => {
                Err(Fault::new(
                    "its `crs` is not the grid's projection; save it in that or in longitude and \
                     latitude, or set `feature_units` to `grid`",
                ))
            }
            _ => Ok(Self::Grid),
        }
    }

    fn place(&self, at: Position, frame: &Frame) -> Option<Point> {
        match self {
            Self::Map => Some(at.into()),
            Self::Grid => Some(frame.place(at)),
            Self::Degrees(way) => {
                let (projection, shift) = &**way;
                let at = shift.as_ref().map_or(Some(at), |shift| shift.apply_rounded(at))?;
                frame.place_degrees(projection, at)
            }
        }
    }
}

fn why_not_degrees(frame: &Frame) -> &'static str {
    if frame.system.is_on_globe() { NEEDS_DATUM } else { NEEDS_PROJECTION }
}

pub(super) fn place(
    file: &Collection,
    frame: &Frame,
    settings: &ImportSettings,
    notes: &mut Vec<String>,
) -> Result<Features, Fault> {
    let Some(bounds) = bounds(file) else { return Ok(Features::default()) };
    let fits_globe = bounds.iter().all(|[x, y]| x.abs() <= 360.0 && y.abs() <= 90.0);
    let source = Source::of(file, fits_globe, frame, settings)?;
    let is_on_map = matches!(source, Source::Map);
    let is_in_degrees = matches!(source, Source::Degrees(_)) || frame.system.kind == Kind::Degrees;

    let (mut features, mut any_known, mut any_lost) = (Features::default(), false, false);
    let mut unreadable = Vec::new();
    for feature in &file.features {
        let (tagged, mut is_known) = (Tagged { properties: &feature.properties, settings }, false);
        for shape in &feature.shapes {
            // A position that the projection cannot show is on the far side of the world, and so off the map.
            match shape.placed(|at| source.place(at, frame)) {
                Some(shape) => is_known |= tagged.add(shape, &mut features),
                None => any_lost = true,
            }
        }
        any_known |= is_known;
        let length = tagged.unreadable_length().filter(|_| is_known);
        unreadable.extend(length.map(|(key, text)| format!("`{key}` of {}", quoted(text))));
    }
    if let Some(first) = unreadable.first() {
        notes.push(format!(
            "{} of its features have the usual size for want of a length, such as a {first}",
            unreadable.len()
        ));
    }
    if !any_known && !any_lost {
        return Err(Fault::new(format!(
            "none of its {} features has a known tag such as `highway`; name your own under `tags`",
            file.features.len()
        )));
    }
    let size = frame.raster.size();
    let was_empty = features == Features::default() && !any_lost;
    let features = features.clipped(size);
    let is_empty = features == Features::default();
    // Degrees that were read as metres would all fall in the corner of a grid that starts at the origin.
    let [[west, south], [east, north]] = bounds;
    let is_speck = (east - west).max(north - south) < 2.0 && size.x.min(size.y) > 200.0;
    let is_misread = fits_globe && !is_in_degrees && settings.feature_units == FeatureUnits::Auto;
    if is_misread && is_speck && !is_empty && bounds[0] != bounds[1] {
        let lie = describe(bounds);
        return Err(Fault::new(format!(
            "its features lie {lie}, too close for metres; {}",
            why_not_degrees(frame)
        )));
    }
    if is_empty && !was_empty {
        let map = describe(if is_on_map { [[0.0; 2], size.into()] } else { frame.corners });
        let hint = match (fits_globe, is_in_degrees) {
            (true, false) => why_not_degrees(frame),
            (true, true) if file.is_always_degrees => "it is of another place",
            (true, true) => "longitude comes before latitude",
            (false, _) if !is_on_map && (0.0..=size.x).contains(&east) => {
                "for metres from the map's corner, set `feature_units` to `map`"
            }
            (false, _) => "if they are in other units, set `feature_units`",
        };
        let lie = describe(bounds);
        return Err(Fault::new(format!(
            "all its features miss the map: they lie {lie}, and the map {map}; {hint}"
        )));
    }
    Ok(features)
}
