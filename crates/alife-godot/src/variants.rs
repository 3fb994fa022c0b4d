//! A script's values as the protocol's, and back.

use alife_protocol::description::{DefinitionKind, EVENT, MESSAGE, Type};
use alife_protocol::{Description, Value, json};
use godot::prelude::*;

use crate::Result;
use crate::space::{Positions, Space, host_pose};

/// A dictionary that holds itself would otherwise never end.
const MOST_LEVELS: u32 = 120;

/// With no space, a position is refused.
pub(crate) fn to_json(given: &Variant, space: Option<&Space>) -> Result<Value> {
    nested_to_json(given, space, 0)
}

fn nested_to_json(given: &Variant, space: Option<&Space>, level: u32) -> Result<Value> {
    if level == MOST_LEVELS {
        return Err(format!("a value is nested over {MOST_LEVELS} deep, or holds itself").into());
    }
    let inner = |item: &Variant| nested_to_json(item, space, level + 1);
    if let Some((space, (position @ [x, y, z], yaw))) = space.zip(host_pose(given)) {
        let mut table = json!({ "x": x, "y": y, "z": z });
        // A velocity has no map, and is a vector too.
        if let Some(map) = Some(space.map_at(position)).filter(|map| map.index() > 0) {
            table["map"] = json!(map);
        }
        yaw.into_iter().for_each(|yaw| table["yaw"] = json!(yaw));
        return Ok(table);
    }
    Ok(match given.get_type() {
        VariantType::NIL => Value::Null,
        VariantType::BOOL => given.to::<bool>().into(),
        VariantType::INT => given.to::<i64>().into(),
        VariantType::FLOAT => match given.to::<f64>() {
            f64::INFINITY => "forever".into(),
            number if number.is_finite() => number.into(),
            number => return Err(format!("alife cannot take the number {number}").into()),
        },
        VariantType::STRING | VariantType::STRING_NAME => given.stringify().to_string().into(),
        VariantType::PACKED_BYTE_ARRAY => given.to::<PackedByteArray>().to_vec().into(),
        VariantType::DICTIONARY => {
            let table: AnyDictionary = given.to();
            let entry =
                |(key, item): (Variant, Variant)| Ok((key.stringify().to_string(), inner(&item)?));
            table.iter_shared().map(entry).collect::<Result<_>>()?
        }
        VariantType::ARRAY => {
            given.to::<AnyArray>().iter_shared().map(|it| inner(&it)).collect::<Result<_>>()?
        }
        packed if packed.ord() > VariantType::ARRAY.ord() => {
            inner(&godot::global::type_convert(given, VariantType::ARRAY.ord().into()))?
        }
        other => return Err(format!("alife cannot take a value of the type {other:?}").into()),
    })
}

fn list(items: impl Iterator<Item = Variant>) -> Variant {
    items.collect::<VarArray>().to_variant()
}

pub(crate) fn dictionary<'a>(entries: impl IntoIterator<Item = (&'a str, Variant)>) -> Variant {
    let mut table = VarDictionary::new();
    for (key, value) in entries {
        table.set(key, &value);
    }
    table.to_variant()
}

/// A value as JSON has it.
fn plain(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(is_on) => is_on.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => list(items.iter().map(plain)),
        Value::Object(table) => dictionary(table.iter().map(|(key, item)| (&**key, plain(item)))),
    }
}

/// A value that the protocol has written, with Godot's own types for positions, times and bytes.
pub(crate) fn to_variant(of: &Type, value: &Value, space: &Space) -> Variant {
    let each = |item: &Type, value: &Value| to_variant(item, value, space);
    match (of, value) {
        (_, Value::Null) => Variant::nil(),
        (Type::Number | Type::Duration | Type::Time, _) => {
            value.as_f64().unwrap_or(f64::INFINITY).to_variant()
        }
        (Type::Bytes, Value::String(text)) => PackedByteArray::from(text.as_bytes()).to_variant(),
        (Type::Bytes, Value::Array(bytes)) => {
            let bytes = bytes.iter().filter_map(Value::as_u64).map(|byte| byte as u8);
            bytes.collect::<PackedByteArray>().to_variant()
        }
        (Type::Position(_), _) if space.positions != Positions::Dictionary => {
            let position = ["x", "y", "z"].map(|axis| value[axis].as_f64().unwrap_or_default());
            space.variant((position, value["yaw"].as_f64()))
        }
        (Type::List(item, _), Value::Array(items)) => list(items.iter().map(|it| each(item, it))),
        (Type::Table(item) | Type::Pairs(item), Value::Object(table)) => {
            dictionary(table.iter().map(|(key, it)| (&**key, each(item, it))))
        }
        (Type::Named(name), _) => named(name, value, space),
        (Type::Event, _) => named(EVENT, value, space),
        (Type::Message, _) => named(MESSAGE, value, space),
        _ => plain(value),
    }
}

/// A record has all its keys, with null for no value, since a missing key is an error in a script.
pub(crate) fn named(name: &str, value: &Value, space: &Space) -> Variant {
    let definition = &Description::get().types[name];
    let Value::Object(table) = value else { return plain(value) };
    let is_record = definition.kind == DefinitionKind::Record;
    let fields = definition.fields.iter().filter(|it| is_record || table.contains_key(&it.name));
    dictionary(fields.filter_map(|field| {
        Some((&*field.name, to_variant(field.holds.as_ref()?, &value[&field.name], space)))
    }))
}

/// The name of a union's case.
pub(crate) fn case_name(value: &Value) -> &str {
    let key = || value.as_object()?.keys().next().map(String::as_str);
    value.as_str().or_else(key).unwrap_or_default()
}
