//! GeoJSON as shapes with properties, in the file's own coordinates.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use super::fault::{Fault, quoted};
use super::projection::Projection;
use super::text::decode;
use crate::builder::COORDINATES;

pub(super) type Position = [f64; 2];

pub(super) enum Shape<P> {
    Point(P),
    Line(Vec<P>),
    Polygon(Vec<Vec<P>>),
}

impl Shape<Position> {
    pub(super) fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let (loose, rings): (&[_], &[Vec<_>]) = match self {
            Self::Point(at) => (core::slice::from_ref(at), &[]),
            Self::Line(line) => (line, &[]),
            Self::Polygon(rings) => (&[], rings),
        };
        loose.iter().chain(rings.iter().flatten()).copied()
    }

    pub(super) fn placed<P>(&self, place: impl Fn(Position) -> P) -> Shape<P> {
        let line = |line: &Vec<Position>| line.iter().map(|at| place(*at)).collect();
        match self {
            Self::Point(at) => Shape::Point(place(*at)),
            Self::Line(points) => Shape::Line(line(points)),
            Self::Polygon(rings) => Shape::Polygon(rings.iter().map(line).collect()),
        }
    }
}

pub(super) struct Feature {
    /// Keys in lower case, and values as text.
    pub(super) properties: Vec<(String, String)>,
    pub(super) shapes: Vec<Shape<Position>>,
}

#[derive(Default)]
pub(super) struct Collection {
    pub(super) features: Vec<Feature>,
    /// What the file's `crs` names, if it is known.
    pub(super) projection: Option<Projection>,
}

impl Collection {
    /// Reads a collection, a bare array, one feature, or a feature on each line.
    pub(super) fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let text = decode(bytes);
        // Python writes these as properties, though JSON lacks them. The padding keeps columns right.
        let blank = |text: String, word: &str| {
            let nothing = format!("{:1$}", "[]", word.len());
            let text = text.replace(&format!("\": {word}"), &format!("\": {nothing}"));
            text.replace(&format!("\":{word}"), &format!("\":{nothing}"))
        };
        let words = ["NaN", "Infinity", "-Infinity"];
        Self::parse(&text).or_else(|fault| match words.iter().any(|word| text.contains(word)) {
            true => Self::parse(&words.into_iter().fold(text.to_string(), blank)),
            false => Err(fault),
        })
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let mut collection = Self::default();
        // RFC 8142 starts each feature of a sequence with a record separator.
        let records = text.split('\x1E').map(serde_json::Deserializer::from_str);
        let mut documents = records.flat_map(serde_json::Deserializer::into_iter).peekable();
        if documents.peek().is_none() {
            return Err(Fault::new("it is empty"));
        }
        for document in documents {
            collection.add(&document.map_err(not_json)?)?;
        }
        Ok(collection)
    }

    fn add(&mut self, value: &Value) -> Result<(), Fault> {
        if let Some(name) = value["crs"]["properties"]["name"].as_str() {
            self.projection = Projection::named(name);
        }
        if let Some(items) = value.as_array().or(value["features"].as_array()) {
            return items.iter().try_for_each(|item| self.add(item));
        }
        let mut feature = Feature { properties: Vec::new(), shapes: Vec::new() };
        let outcome = match value.get("geometry") {
            Some(geometry) => add_shapes(geometry, &mut feature.shapes),
            None if value["type"] == "Feature" => Ok(()),
            None => Err(Fault::new("it is neither a GeoJSON feature nor a collection of them")),
        };
        outcome.map_err(|fault| fault.at(format!("feature {}", self.features.len() + 1)))?;
        if let Some(properties) = value["properties"].as_object() {
            add_properties(properties, &mut feature.properties);
        }
        self.features.push(feature);
        Ok(())
    }
}

fn not_json(error: serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or(&message);
    let what = if error.is_eof() { "it is cut short" } else { "it is not valid JSON" };
    Fault::new(format!("{what}: {cause}")).at(format!(
        "line {}, column {}",
        error.line(),
        error.column()
    ))
}

fn add_properties(from: &Map<String, Value>, to: &mut Vec<(String, String)>) {
    for (key, value) in from {
        let key: String = key.trim().to_lowercase().nfc().collect();
        match value {
            // Overpass nests the tags, and GDAL packs the rarer ones as `"key"=>"value",…`.
            Value::Object(tags) if key == "tags" => add_properties(tags, to),
            Value::String(tags) if key == "other_tags" => {
                let pairs = tags.trim_matches('"').split("\",\"");
                let pairs = pairs.filter_map(|pair| pair.split_once("\"=>\""));
                to.extend(pairs.map(|(key, value)| (key.to_lowercase(), value.into())));
            }
            Value::String(text) => {
                // Fixed-width exports pad with NULs, and a name must be safe to print.
                let text: String = text.replace(char::is_control, " ").nfc().collect();
                to.extend(Some(text.trim()).filter(|it| !it.is_empty()).map(|it| (key, it.into())));
            }
            Value::Bool(flag) => to.push((key, if *flag { "yes" } else { "no" }.into())),
            Value::Number(number) => to.extend(number.as_f64().map(|it| (key, it.to_string()))),
            _ => {}
        }
    }
}

fn list<T>(value: &Value, item: impl Fn(&Value) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    let not_a_list =
        || Fault::new(format!("{} is not a list of coordinates", quoted(&value.to_string())));
    value.as_array().ok_or_else(not_a_list)?.iter().map(item).collect()
}

fn position(value: &Value) -> Result<Position, Fault> {
    let number = |axis: usize| {
        let number = value[axis].as_f64().or_else(|| value[axis].as_str()?.trim().parse().ok());
        number.filter(|number| number.abs() <= COORDINATES[1])
    };
    let wrong = || Fault::new(format!("{} is not a position `[x, y]`", quoted(&value.to_string())));
    number(0).zip(number(1)).map(Into::into).ok_or_else(wrong)
}

fn add_shapes(geometry: &Value, shapes: &mut Vec<Shape<Position>>) -> Result<(), Fault> {
    let point = |value: &Value| position(value).map(Shape::Point);
    let line = |value: &Value| list(value, position).map(Shape::Line);
    let polygon = |value: &Value| list(value, |ring| list(ring, position)).map(Shape::Polygon);
    let (kind, coordinates) = (geometry["type"].as_str().unwrap_or(""), &geometry["coordinates"]);
    match kind.to_lowercase().as_str() {
        _ if geometry.is_null() || coordinates.as_array().is_some_and(Vec::is_empty) => {}
        "point" => shapes.push(point(coordinates)?),
        "linestring" => shapes.push(line(coordinates)?),
        "polygon" => shapes.push(polygon(coordinates)?),
        "multipoint" => shapes.extend(list(coordinates, point)?),
        "multilinestring" => shapes.extend(list(coordinates, line)?),
        "multipolygon" => shapes.extend(list(coordinates, polygon)?),
        "geometrycollection" => {
            let mut parts = geometry["geometries"].as_array().into_iter().flatten();
            parts.try_for_each(|part| add_shapes(part, shapes))?;
        }
        _ => return Err(Fault::new(format!("{} is not a type of geometry", quoted(kind)))),
    }
    Ok(())
}
