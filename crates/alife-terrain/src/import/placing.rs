//! Puts a file's features on the map, or says why they do not fit it.

use alloc::format;
use alloc::string::String;

use alife_core::Point;

use super::fault::Fault;
use super::frame::Frame;
use super::geojson::{Collection, Position};
use super::projection::Projection;
use super::tags::Tagged;
use super::{FeatureUnits, ImportSettings};
use crate::feature::Features;

const NEEDS_PROJECTION: &str =
    "for longitude and latitude, give the grid's `projection`, such as 33N";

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

pub(super) fn place(
    file: &Collection,
    frame: &Frame,
    settings: &ImportSettings,
) -> Result<Features, Fault> {
    let Some(bounds) = bounds(file) else { return Ok(Features::default()) };
    let fits_globe = bounds.iter().all(|[x, y]| x.abs() <= 360.0 && y.abs() <= 90.0);
    let from_degrees = match (settings.feature_units, frame.projection) {
        (FeatureUnits::Degrees, None) => return Err(Fault::new(NEEDS_PROJECTION)),
        (FeatureUnits::Degrees, projection) => projection,
        (FeatureUnits::Auto, projection) if fits_globe => projection,
        (FeatureUnits::Auto, Some(grid))
            if file.projection.is_some_and(|own| own != grid && own != Projection::Degrees) =>
        {
            return Err(Fault::new(
                "its `crs` is not the grid's projection; save it in that or in longitude and latitude",
            ));
        }
        _ => None,
    };
    let is_on_map = settings.feature_units == FeatureUnits::Map;
    let place = |at: Position| match from_degrees {
        Some(projection) => frame.place_degrees(projection, at),
        None if is_on_map => Point::from(at),
        None => frame.place(at),
    };

    let (mut features, mut any_known) = (Features::default(), false);
    for feature in &file.features {
        let tagged = Tagged { properties: &feature.properties, settings };
        for shape in &feature.shapes {
            any_known |= tagged.add(shape.placed(place), &mut features);
        }
    }
    if !any_known {
        return Err(Fault::new(format!(
            "none of its {} features has a known tag such as `highway`; name your own under `tags`",
            file.features.len()
        )));
    }
    let size = frame.raster.size();
    let was_empty = features == Features::default();
    let features = features.clipped(size);
    let is_empty = features == Features::default();
    // Degrees read as metres would huddle in the corner of a grid that starts at the origin.
    let [[west, south], [east, north]] = bounds;
    let is_speck = (east - west).max(north - south) < 2.0 && size.x.min(size.y) > 200.0;
    let is_misread =
        fits_globe && from_degrees.is_none() && settings.feature_units == FeatureUnits::Auto;
    if is_misread && is_speck && !is_empty && bounds[0] != bounds[1] {
        let lie = describe(bounds);
        return Err(Fault::new(format!(
            "its features lie {lie}, too close for metres; {NEEDS_PROJECTION}"
        )));
    }
    if is_empty && !was_empty {
        let map = describe(if is_on_map { [[0.0; 2], size.into()] } else { frame.corners });
        let hint = match (fits_globe, from_degrees) {
            (true, None) => NEEDS_PROJECTION,
            (true, Some(_)) => "longitude comes before latitude",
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
