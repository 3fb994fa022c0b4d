//! The keys of a definition struct, from the schema that `schemars` derives for it.

use alife_core::{Point, Span};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::key::{Key, Shape};
use crate::spot::Spot;

pub(super) fn fields<T: JsonSchema>() -> Vec<Key> {
    // Every field is written, so the schema for writing lists them all as required, in their order.
    let generator = SchemaSettings::draft07().for_serialize().into_generator();
    let root = generator.into_root_schema_for::<T>().to_value();
    keys_of_struct(&root, &root)
}

fn keys_of_struct(schema: &Value, root: &Value) -> Vec<Key> {
    let names = schema["required"].as_array().unwrap();
    assert_eq!(names.len(), schema["properties"].as_object().unwrap().len(), "{schema}");
    let names = names.iter().map(|name| name.as_str().unwrap());
    names.flat_map(|name| keys_of_field(name, &schema["properties"][name], root)).collect()
}

/// A field is one key, unless it is a struct, whose keys then go under its name.
fn keys_of_field(name: &str, field: &Value, root: &Value) -> Vec<Key> {
    let (schema, takes_none) = without_null(field);
    let shape = shape_of(&schema, root);
    if let Shape::Table(keys) = shape {
        return keys.into_iter().map(|key| key.under(name)).collect();
    }
    let description = field["description"].as_str().unwrap_or_default().replace('\n', " ");
    let default = Some(&field["default"]).filter(|value| name != "name" && !is_empty(value));
    let default = default.map(Value::to_string);
    vec![Key { default, takes_none, ..Key::new(name, shape, &description) }]
}

fn is_empty(value: &Value) -> bool {
    ["null", "\"\"", "[]", "{}"].contains(&value.to_string().as_str())
}

/// The schema of a field's type without any `Option` around it, and whether it had one.
fn without_null(field: &Value) -> (Value, bool) {
    if let Some([inner, _null]) = field["anyOf"].as_array().map(Vec::as_slice) {
        return (inner.clone(), true);
    }
    if let Some([kind, _null]) = field["type"].as_array().map(Vec::as_slice) {
        let mut inner = field.clone();
        inner["type"] = kind.clone();
        return (inner, true);
    }
    // This draft allows nothing beside a reference, so one that has a description is wrapped.
    (field["allOf"].get(0).unwrap_or(field).clone(), false)
}

fn shape_of(schema: &Value, root: &Value) -> Shape {
    if let Some(reference) = schema["$ref"].as_str() {
        return match reference.rsplit('/').next().unwrap() {
            name if name == Span::schema_name() => Shape::Duration,
            name if name == Point::schema_name() => Shape::Point,
            name if name == Spot::schema_name() => Shape::Position,
            _ => shape_of(root.pointer(reference.trim_start_matches('#')).unwrap(), root),
        };
    }
    if let Some(words) = schema["enum"].as_array() {
        return Shape::Choice(words.iter().map(|word| word.as_str().unwrap().into()).collect());
    }
    match schema["type"].as_str().unwrap_or_default() {
        "" => Shape::OfProtocol,
        "boolean" => Shape::Switch,
        "integer" => Shape::Count,
        "number" => Shape::Number,
        "string" => Shape::Text,
        "array" => Shape::List(shape_of(&schema["items"], root).into()),
        "object" if schema["properties"].is_object() => Shape::Table(keys_of_struct(schema, root)),
        "object" => Shape::ByName(shape_of(&schema["additionalProperties"], root).into()),
        _ => panic!("the reference has no words for {schema}"),
    }
}
