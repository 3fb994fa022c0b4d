//! From the JSON Schemas that `schemars` derives to the description's types.

use std::collections::BTreeMap;

use alife_protocol::description::{Definition, DefinitionKind, Field, PositionKind, Type};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;

use crate::text::{first_paragraph, kebab_case, pascal_case, snake_case};

/// Gathers the types that some Rust types lead to.
pub(crate) struct Types {
    generator: SchemaGenerator,
    pub(crate) named: BTreeMap<String, Definition>,
}

/// The types that the protocol spells in its own way.
fn own_spelling(name: &str) -> Option<Type> {
    Some(match name {
        "Span" => Type::Duration,
        "WorldTime" | "HostTime" => Type::Time,
        "MapId" => Type::Map,
        "SideId" => Type::Side,
        "Sides" => Type::Sides,
        "UnitKind" => Type::UnitKind,
        "Entity" => Type::Entity,
        "Body" => Type::Body,
        "Place" => Type::Position(PositionKind::Place),
        "Pose" => Type::Position(PositionKind::Pose),
        "Point" => Type::Position(PositionKind::Point),
        "Message" => Type::Message,
        "EventPattern" => Type::EventPattern,
        _ => return None,
    })
}

/// The same for a field that is marked with `x-type`.
fn marked(schema: &Value) -> Option<Type> {
    Some(match schema["x-type"].as_str()? {
        "class" => Type::Class,
        "vehicle_kind" => Type::VehicleKind,
        "body" => Type::BodyNumber,
        "by_part" => Type::ByPart,
        "event" => Type::Event,
        other => panic!("there is no x-type `{other}`"),
    })
}

/// A schema without any `Option` around it, and whether it had one.
fn without_null(schema: &Value) -> (Value, bool) {
    let mut inner = schema.clone();
    if let Some([some, _null]) = schema["anyOf"].as_array().map(Vec::as_slice) {
        inner = some.clone();
        if schema["x-type"].is_string() {
            inner["x-type"] = schema["x-type"].clone();
        }
        return (inner, true);
    }
    if let Some([kind, _null]) = schema["type"].as_array().map(Vec::as_slice) {
        inner["type"] = kind.clone();
        return (inner, true);
    }
    // Any JSON may be null.
    let is_any =
        ["type", "$ref", "oneOf", "enum", "x-type"].iter().all(|key| schema[key].is_null());
    (inner, is_any)
}

fn about(schema: &Value) -> String {
    first_paragraph(schema["description"].as_str().unwrap_or_default())
}

fn integer(schema: &Value) -> Type {
    let format = schema["format"].as_str().unwrap_or("uint64");
    let bits: u32 = format.trim_start_matches(char::is_alphabetic).parse().unwrap_or(64);
    if format.starts_with('u') {
        Type::Integer {
            least: schema["minimum"].as_i64().unwrap_or(0),
            greatest: u64::MAX >> (64 - bits),
        }
    } else {
        Type::Integer { least: i64::MIN >> (64 - bits), greatest: u64::MAX >> (65 - bits) }
    }
}

impl Types {
    pub(crate) fn new() -> Self {
        // Every field is written, so the schema for writing lists them all as required, in their order.
        let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
        Self { generator, named: BTreeMap::new() }
    }

    /// The type of a Rust type, with all that it leads to.
    pub(crate) fn of<T: JsonSchema>(&mut self) -> Type {
        let schema = self.generator.subschema_for::<T>().to_value();
        self.type_of(&schema, "")
    }

    /// The definition of a Rust type as part of another, whose name its cases' records then have.
    pub(crate) fn part_of<T: JsonSchema>(&mut self, whole: &str, skipped: &[&str]) -> Definition {
        let mut schema = T::json_schema(&mut self.generator).to_value();
        if let Some(cases) = schema["oneOf"].as_array_mut() {
            let name = |case: &Value| {
                case["const"].as_str().or(case["required"][0].as_str()).map(snake_case)
            };
            cases.retain(|case| name(case).is_none_or(|name| !skipped.contains(&name.as_str())));
        }
        self.definition(&schema, whole)
    }

    /// `name` is what a record that has no name of its own is to be called.
    fn type_of(&mut self, schema: &Value, name: &str) -> Type {
        if let Some(marked) = marked(schema) {
            return marked;
        }
        if let Some(reference) = schema["$ref"].as_str() {
            return self.referred_to(reference.rsplit('/').next().unwrap());
        }
        if schema["oneOf"].is_array() || schema["enum"].is_array() {
            return self.define(name, schema);
        }
        let by_name = schema["patternProperties"].as_object().and_then(|it| it.values().next());
        let by_name = by_name.or(schema.get("additionalProperties")).filter(|it| **it != false);
        match (schema["type"].as_str(), by_name) {
            (None, _) => Type::Any,
            (Some("boolean"), _) => Type::Bool,
            (Some("integer"), _) => integer(schema),
            (Some("number"), _) => Type::Number,
            (Some("string"), _) => Type::Text,
            (Some("array"), _) => self.list(schema, name),
            (Some("object"), Some(item)) => Type::Table(self.item(item, name).into()),
            (Some("object"), None) => self.define(name, schema),
            _ => panic!("the protocol cannot carry {name}: {schema}"),
        }
    }

    fn item(&mut self, schema: &Value, name: &str) -> Type {
        let (schema, is_optional) = without_null(schema);
        let item = self.type_of(&schema, name);
        let is_list = matches!(
            item,
            Type::List(..) | Type::Table(_) | Type::Pairs(_) | Type::Bytes | Type::Sides
        );
        assert!(
            !is_list && (!is_optional || item == Type::Any),
            "put the items of {name} in a struct"
        );
        item
    }

    fn list(&mut self, schema: &Value, name: &str) -> Type {
        assert!(schema["prefixItems"].is_null(), "{name} is a tuple; make it a struct");
        let item = &schema["items"];
        if let Some([key, value]) = item["prefixItems"].as_array().map(Vec::as_slice) {
            assert!(key["type"] == "string", "{name} is a list of tuples; make them structs");
            return Type::Pairs(self.item(value, name).into());
        }
        if item["format"] == "uint8" {
            return Type::Bytes;
        }
        Type::List(
            self.item(item, name).into(),
            schema["maxItems"].as_u64().map(|length| length as usize),
        )
    }

    fn referred_to(&mut self, name: &str) -> Type {
        assert!(
            !name.ends_with(|last: char| last.is_ascii_digit()),
            "two types are called {name}; give one `schemars(rename)`"
        );
        let schema = self.generator.definitions()[name].clone();
        if schema["x-type"] == "id" {
            return Type::Id(name.into());
        }
        // All commands are one type, of which the world's are a part.
        if name == alife_protocol::description::COMMAND {
            return Type::Named(name.into());
        }
        own_spelling(name).unwrap_or_else(|| match self.named.contains_key(name) {
            true => Type::Named(name.into()),
            false => self.type_of(&schema, name),
        })
    }

    fn define(&mut self, name: &str, schema: &Value) -> Type {
        // The name goes in first, for the sake of a type that holds itself.
        let earlier = self.named.insert(name.into(), Definition::default());
        let mut definition = self.definition(schema, name);
        if let Some(earlier) = earlier {
            definition = merged(name, earlier, definition);
        }
        self.named.insert(name.into(), definition);
        Type::Named(name.into())
    }

    fn definition(&mut self, schema: &Value, name: &str) -> Definition {
        let Some(cases) = schema["oneOf"]
            .as_array()
            .cloned()
            .or(schema.get("enum").map(|_| vec![schema.clone()]))
        else {
            let names =
                schema["required"].as_array().into_iter().flatten().map(|it| it.as_str().unwrap());
            let fields =
                names.map(|field| self.field(name, field, &schema["properties"][field])).collect();
            return Definition { about: about(schema), kind: DefinitionKind::Record, fields };
        };
        let mut fields: Vec<Field> = cases.iter().flat_map(|case| self.cases(name, case)).collect();
        let are_words = fields.iter().all(|field| field.holds.is_none());
        for field in &mut fields {
            let serde_name = std::mem::take(&mut field.name);
            field.name = if are_words { kebab_case(&serde_name) } else { snake_case(&serde_name) };
            field.serde_name = Some(serde_name).filter(|serde_name| *serde_name != field.name);
        }
        let kind = if are_words { DefinitionKind::Words } else { DefinitionKind::Union };
        Definition { about: about(schema), kind, fields }
    }

    fn cases(&mut self, owner: &str, schema: &Value) -> Vec<Field> {
        let word = |word: &Value| Field { name: word.as_str().unwrap().into(), ..Field::default() };
        if let Some(words) = schema["enum"].as_array() {
            return words.iter().map(word).collect();
        }
        let case = match schema["required"][0].as_str() {
            Some(name) => self.field(owner, name, &schema["properties"][name]),
            None => word(&schema["const"]),
        };
        vec![Field { about: about(schema), ..case }]
    }

    fn field(&mut self, owner: &str, name: &str, schema: &Value) -> Field {
        let (inner, optional) = without_null(schema);
        let holds = match self.type_of(&inner, &format!("{owner}{}", pascal_case(name))) {
            Type::Position(PositionKind::Point) if name == "velocity" => {
                Type::Position(PositionKind::Velocity)
            }
            holds => holds,
        };
        let default =
            schema.get("default").filter(|default| !(optional && default.is_null())).cloned();
        // JSON has no NaN, which stands for a point that must be given.
        let default = default
            .filter(|default| !default.get(0).is_some_and(Value::is_null) || holds == Type::ByPart);
        // The world refuses a thing that has no name, and a member that has no class.
        let default = default.filter(|it| !(it == "" && ["name", "class"].contains(&name)));
        Field {
            name: name.into(),
            holds: Some(holds),
            optional,
            default,
            about: about(schema),
            ..Field::default()
        }
    }
}

/// Hosts and behaviours see a few events with different fields. Those that only one has are optional.
fn merged(name: &str, mut one: Definition, other: Definition) -> Definition {
    assert!(name.starts_with("Event") || one == other, "two types are called {name}");
    for field in &mut one.fields {
        field.optional |= other.field(&field.name).is_none();
    }
    let more = other.fields.into_iter().filter(|field| one.field(&field.name).is_none());
    let more: Vec<Field> = more.map(|field| Field { optional: true, ..field }).collect();
    one.fields.extend(more);
    one
}
