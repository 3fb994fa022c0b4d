//! The keys of a definition struct, described by its own doc comments.

use std::fs;
use std::path::Path;

use alife_combat::{Armour, DamageDefinition};
use alife_navigation::Element;
use alife_runtime::horde::outbreak::Weapon;
use alife_runtime::horde::{ItemRoll, WeightedClass};
use alife_spawn::{Importance, ObserverKind, Pacing, Policy};
use alife_world::{Ban, Force, PoolingRule};
use serde::Serialize;
use serde_json::Value;

use super::{Key, Shape};
use crate::players::TeleportPlan;

pub(super) fn fields<T: Default + Serialize>() -> Vec<Key> {
    let defaults = serde_json::to_value(T::default()).unwrap();
    let mut declared = declared::<T>();
    // The world's macro for definitions gives each a name.
    if defaults.get("name").is_some() && declared.iter().all(|[name, ..]| name != "name") {
        declared.push(["name", "String", "What other tables and saves call it."].map(String::from));
    }
    assert_eq!(declared.len(), defaults.as_object().unwrap().len(), "{declared:?}");
    let keys = |[name, written, description]: [String; 3]| {
        let nested = |keys: Vec<Key>| keys.into_iter().map(|key| key.under(&name)).collect();
        match inside(&written, "Option<", ">").unwrap_or(&written) {
            "DamageDefinition" => nested(fields::<DamageDefinition>()),
            "Pacing" => nested(fields::<Pacing>()),
            plain => {
                let default =
                    Some(&defaults[&name]).filter(|value| name != "name" && !is_empty(value));
                let default = default.map(Value::to_string);
                let key = Key::new(&name, shape(plain), &description);
                vec![Key { default, takes_none: plain != written, ..key }]
            }
        }
    };
    declared.into_iter().flat_map(keys).collect()
}

fn is_empty(value: &Value) -> bool {
    ["null", "\"\"", "[]", "{}"].contains(&value.to_string().as_str())
}

fn inside<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.strip_prefix(start)?.strip_suffix(end)
}

/// The name, type and doc comment of each field, from the file that the type's path names.
fn declared<T>() -> Vec<[String; 3]> {
    let path: Vec<&str> = std::any::type_name::<T>().split("::").collect();
    let [package, modules @ .., name] = &path[..] else { panic!("{path:?}") };
    let file = format!("../{}/src/{}.rs", package.replace('_', "-"), modules.join("/"));
    let source = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
    let opening = format!("{name} {{");
    let opens = |line: &&str| *line == opening || line.ends_with(&format!("struct {opening}"));
    let body = source.lines().map(str::trim).skip_while(|line| !opens(line)).skip(1);
    let (mut fields, mut doc) = (Vec::new(), Vec::new());
    for line in body.take_while(|line| *line != "}").filter(|line| !line.starts_with('#')) {
        if let Some(words) = line.strip_prefix("/// ") {
            doc.push(words);
        } else if let Some((name, written)) = line.trim_end_matches(',').split_once(": ") {
            let (name, written) =
                (name.rsplit(' ').next().unwrap(), written.split(" = ").next().unwrap());
            fields.push([name.into(), written.into(), std::mem::take(&mut doc).join(" ")]);
        }
    }
    fields
}

fn shape(written: &str) -> Shape {
    macro_rules! choices {
        ($($choice:ident),+) => {$(
            if written == stringify!($choice) {
                return Shape::Choice($choice::ALL.iter().map(|choice| choice.name()).collect());
            }
        )+};
    }
    choices!(Armour, Ban, Element, Force, Importance, ObserverKind, Policy, PoolingRule);
    match written {
        "Vec<WeightedClass>" => return Shape::Tables(fields::<WeightedClass>()),
        "Vec<ItemRoll>" => return Shape::Tables(fields::<ItemRoll>()),
        "Vec<TeleportPlan>" => return Shape::Tables(fields::<TeleportPlan>()),
        "Vec<Weapon>" => return Shape::Tables(fields::<Weapon>()),
        _ => {}
    }
    if let Some(item) = inside(written, "Vec<", ">").or(inside(written, "[", "; 2]")) {
        return Shape::List(shape(item).into());
    }
    if let Some(value) = inside(written, "BTreeMap<String, ", ">") {
        return Shape::ByName(shape(value).into());
    }
    match written {
        "bool" => Shape::Switch,
        "u8" | "u16" | "u32" | "u64" => Shape::Count,
        "f32" | "f64" => Shape::Number,
        "Span" => Shape::Duration,
        "String" => Shape::Text,
        "Point" => Shape::Point,
        "Spot" => Shape::Position,
        _ => panic!("the reference has no words for `{written}`"),
    }
}
