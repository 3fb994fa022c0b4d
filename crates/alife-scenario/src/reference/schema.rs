//! The reference as a JSON Schema, for editors.

use alife_core::{Point, Span};
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::{Key, Shape, list, map_keys, settings};
use crate::scenario;
use crate::spot::Spot;

pub(super) fn text() -> String {
    let mut root = table(&settings());
    let common = &mut root["properties"]["behaviour"];
    let mut conduct = common.clone();
    conduct["properties"].as_object_mut().unwrap().remove("budget");
    let parts = conduct["properties"].as_object_mut().unwrap();
    for (name, part) in parts {
        *part = json!({ "$ref": format!("#/properties/behaviour/properties/{name}") });
    }
    common["properties"]["faction"] = json!({ "type": "object", "additionalProperties": conduct });
    for name in scenario::lists() {
        let items = match name {
            "map" => json!({ "$ref": "#/properties/terrain" }),
            _ => table(&list(name)),
        };
        root["properties"][name] = json!({ "type": "array", "items": items });
    }
    assert_eq!(root["properties"]["terrain"], table(&map_keys()));
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "An alife scenario".into();
    format!("{root:#}\n")
}

fn table(keys: &[Key]) -> Value {
    let mut root = empty_table();
    for key in keys {
        let slot = key.path.split('.').fold(&mut root, |table, step| {
            table["properties"].as_object_mut().unwrap().entry(step).or_insert_with(empty_table)
        });
        *slot = property(key);
    }
    root
}

fn empty_table() -> Value {
    json!({ "type": "object", "additionalProperties": false, "properties": {} })
}

fn property(key: &Key) -> Value {
    let mut schema = of_shape(&key.shape);
    if let (Shape::Count | Shape::Number, Some((least, greatest))) = (&key.shape, key.range) {
        (schema["minimum"], schema["maximum"]) = (least.into(), greatest.into());
    }
    if key.takes_none && !matches!(key.shape, Shape::Text | Shape::Position | Shape::OfProtocol) {
        schema = json!({ "anyOf": [schema, { "const": "none" }] });
    }
    let unit = key.unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
    schema["description"] = format!("{}{unit}", key.description).into();
    if let Some(default) = &key.default {
        schema["default"] = serde_json::from_str(default).unwrap();
    }
    schema
}

fn of_shape(shape: &Shape) -> Value {
    match shape {
        Shape::Switch => json!({ "type": "boolean" }),
        Shape::Count => json!({ "type": "integer", "minimum": 0 }),
        Shape::Number => json!({ "type": "number" }),
        Shape::Duration => of_type::<Span>(),
        Shape::Text => json!({ "type": "string" }),
        Shape::Choice(words) => json!({ "enum": words }),
        Shape::Point => of_type::<Point>(),
        Shape::OfProtocol => json!({ "type": ["object", "string"] }),
        Shape::Position => of_type::<Spot>(),
        // One name alone is a list of one.
        Shape::List(item) if matches!(**item, Shape::Text) => {
            json!({ "type": ["array", "string"], "items": of_shape(item) })
        }
        Shape::List(item) => json!({ "type": "array", "items": of_shape(item) }),
        Shape::Table(keys) => table(keys),
        Shape::ByName(value) => {
            json!({ "type": "object", "additionalProperties": of_shape(value) })
        }
    }
}

fn of_type<T: JsonSchema>() -> Value {
    T::json_schema(&mut SchemaGenerator::default()).to_value()
}
