//! GeoJSON, in the file's own coordinates.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use geojson::{Geometry, GeometryValue};
use serde_json::{Map, Value};

use super::crs::CoordinateSystem;
use super::fault::{Fault, quoted};
use super::shapes::{Collection, Feature, Position, Properties, Shape};
use super::text::property;
use crate::builder::COORDINATES;

const GEOMETRY_TYPES: [&str; 7] = [
    "Point",
    "LineString",
    "Polygon",
    "MultiPoint",
    "MultiLineString",
    "MultiPolygon",
    "GeometryCollection",
];

/// Reads collections, bare arrays and single features.
pub(super) fn read(documents: Vec<Value>) -> Result<Collection, Fault> {
    let mut collection = Collection::default();
    let mut crs = Value::Null;
    for document in documents {
        add(document, &mut collection.features, &mut crs)?;
    }
    collection.system = CoordinateSystem::parse(crs["properties"]["name"].as_str().unwrap_or(""));
    Ok(collection)
}

fn add(mut value: Value, features: &mut Vec<Feature>, crs: &mut Value) -> Result<(), Fault> {
    if let Some(named) = value.get_mut("crs") {
        *crs = named.take();
    }
    let list = if value.is_array() { Some(&mut value) } else { value.get_mut("features") };
    if let Some(Value::Array(items)) = list {
        return items.drain(..).try_for_each(|item| add(item, features, crs));
    }
    let mut feature = Feature { properties: Vec::new(), shapes: Vec::new() };
    let outcome = match value.get_mut("geometry").map(Value::take) {
        Some(geometry) => read_geometry(geometry, &mut feature.shapes),
        None if value["type"] == "Feature" => Ok(()),
        None => Err(Fault::new("it is neither a GeoJSON feature nor a collection of them")),
    };
    outcome.map_err(|fault| fault.at(format!("feature {}", features.len() + 1)))?;
    if let Some(properties) = value["properties"].as_object() {
        add_properties(properties, &mut feature.properties);
    }
    features.push(feature);
    Ok(())
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is another project's")]
pub(super) fn add_properties(from: &Map<String, Value>, to: &mut Properties) {
    for (key, value) in from {
        let is = |name: &str| key.trim().eq_ignore_ascii_case(name);
        match value {
            // Overpass nests the tags, and GDAL packs the rarer ones as `"key"=>"value",…`.
            Value::Object(tags) if is("tags") => add_properties(tags, to),
            Value::String(tags) if is("other_tags") => {
                let pairs = tags.trim_matches('"').split("\",\"");
                let pairs = pairs.filter_map(|pair| pair.split_once("\"=>\""));
                to.extend(pairs.map(|(key, value)| (key.to_lowercase(), value.into())));
            }
            Value::String(text) => to.extend(property(key, text)),
            Value::Bool(flag) => to.extend(property(key, if *flag { "yes" } else { "no" })),
            Value::Number(number) => {
                to.extend(number.as_f64().and_then(|it| property(key, &it.to_string())));
            }
            _ => {}
        }
    }
}

fn read_geometry(mut geometry: Value, shapes: &mut Vec<Shape<Position>>) -> Result<(), Fault> {
    if make_standard(&mut geometry)? {
        let invalid = |error| Fault::new(format!("its geometry is not valid: {error}"));
        add_shapes(&serde_json::from_value(geometry).map_err(invalid)?, shapes);
    }
    Ok(())
}

/// Respells what scripts write loosely and the `geojson` crate refuses: a type in another case,
/// numbers in quotes, and a third coordinate that is null. Says whether the geometry holds anything.
fn make_standard(geometry: &mut Value) -> Result<bool, Fault> {
    let Value::Object(members) = geometry else { return Ok(!geometry.is_null()) };
    members.remove("bbox");
    if let Some(Value::String(kind)) = members.get_mut("type")
        && let Some(name) = GEOMETRY_TYPES.iter().find(|name| name.eq_ignore_ascii_case(kind))
    {
        *kind = name.to_string();
    }
    if let Some(Value::Array(parts)) = members.get_mut("geometries") {
        for mut part in core::mem::take(parts) {
            parts.extend(make_standard(&mut part)?.then_some(part));
        }
    }
    members.get_mut("coordinates").map_or(Ok(true), make_positions_standard)
}

/// Leaves each position as two numbers, and takes out the empty lists.
fn make_positions_standard(value: &mut Value) -> Result<bool, Fault> {
    if let Some(lists) = value.as_array_mut().filter(|it| it.first().is_none_or(Value::is_array)) {
        for mut list in core::mem::take(lists) {
            lists.extend(make_positions_standard(&mut list)?.then_some(list));
        }
        return Ok(!lists.is_empty());
    }
    let number = |axis: usize| {
        let number = value[axis].as_f64().or_else(|| value[axis].as_str()?.trim().parse().ok());
        number.filter(|number| number.abs() <= COORDINATES[1])
    };
    let wrong = || Fault::new(format!("{} is not a position `[x, y]`", quoted(&value.to_string())));
    let (x, y) = number(0).zip(number(1)).ok_or_else(wrong)?;
    *value = [x, y].into();
    Ok(true)
}

fn add_shapes(geometry: &Geometry, shapes: &mut Vec<Shape<Position>>) {
    let position = |at: &geojson::Position| [at[0], at[1]];
    let path = |path: &Vec<_>| path.iter().map(position).collect::<Vec<_>>();
    let point = |at| Shape::Point(position(at));
    let line = |points| Shape::Line(path(points));
    let polygon = |rings: &Vec<_>| Shape::Polygon(rings.iter().map(path).collect());
    match &geometry.value {
        GeometryValue::Point { coordinates } => shapes.push(point(coordinates)),
        GeometryValue::LineString { coordinates } => shapes.push(line(coordinates)),
        GeometryValue::Polygon { coordinates } => shapes.push(polygon(coordinates)),
        GeometryValue::MultiPoint { coordinates } => shapes.extend(coordinates.iter().map(point)),
        GeometryValue::MultiLineString { coordinates } => {
            shapes.extend(coordinates.iter().map(line))
        }
        GeometryValue::MultiPolygon { coordinates } => {
            shapes.extend(coordinates.iter().map(polygon))
        }
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().for_each(|part| add_shapes(part, shapes));
        }
    }
}
