//! What the Lua module knows of `alife.h`, generated from the same Rust declarations.

use cbindgen::Bindings;
use cbindgen::ir::{Field, ItemContainer, Literal, Struct, Type};

use crate::header::{bindings, check_current, generate};

/// Every other 64-bit field is an id, where 0 is none.
const COUNTS: [&str; 9] = [
    "groups",
    "members",
    "events_dropped",
    "number",
    "created",
    "used",
    "destroyed",
    "expired",
    "held",
];

/// A field as the module sees it.
struct LuaField<'a> {
    name: &'a str,
    about: String,
    /// Its C type, or `text`. For a list or an array, that of its items.
    type_name: String,
    length: Option<&'a str>,
    /// For a list, the field after it.
    count: Option<&'a str>,
}

fn type_name(bindings: &Bindings, of: &Type) -> String {
    match of {
        Type::Primitive(primitive) => primitive.to_repr_c(&bindings.config).into(),
        Type::Path(path) => path.name().into(),
        Type::Array(item, _) => type_name(bindings, item),
        Type::Ptr { ty, .. } => {
            Some(type_name(bindings, ty)).filter(|it| it != "char").unwrap_or("text".into())
        }
        Type::FuncPtr { .. } => panic!("the library never calls back"),
    }
}

fn lua_fields<'a>(bindings: &Bindings, of: &'a Struct) -> Vec<LuaField<'a>> {
    let is_list = |field: &Field| matches!(&field.ty, Type::Ptr { ty, .. } if matches!(**ty, Type::Ptr { .. }) || type_name(bindings, ty) != "char");
    let (mut fields, mut rest) = (Vec::new(), of.fields.iter());
    while let Some(field) = rest.next() {
        fields.push(LuaField {
            name: &field.name,
            about: field.documentation.doc_comment.concat().trim().into(),
            type_name: type_name(bindings, &field.ty),
            length: if let Type::Array(_, length) = &field.ty {
                Some(length.as_str())
            } else {
                None
            },
            count: is_list(field).then(|| rest.next().unwrap().name.as_str()),
        });
    }
    fields
}

/// The module reads an `AlifeValue` by hand, since it holds itself.
fn structs(bindings: &Bindings) -> impl Iterator<Item = &Struct> {
    let all = bindings
        .items
        .iter()
        .filter_map(|item| if let ItemContainer::Struct(it) = item { Some(it) } else { None });
    all.filter(|it| it.export_name != "AlifeValue")
}

/// The words of each type of constant, with their numbers.
fn choices(bindings: &Bindings) -> Vec<(String, Vec<(String, &str)>)> {
    let mut choices: Vec<(String, Vec<(String, &str)>)> = Vec::new();
    for constant in bindings.constants.iter().filter(|it| matches!(it.ty, Type::Path(_))) {
        let (of, Literal::Expr(number)) = (type_name(bindings, &constant.ty), &constant.value)
        else {
            panic!("{} is not a plain number", constant.export_name);
        };
        let stem = of.trim_start_matches("Alife").trim_end_matches("Kind").to_uppercase();
        let word =
            constant.export_name.strip_prefix(&format!("ALIFE_{stem}_")).unwrap().to_lowercase();
        match choices.iter_mut().find(|(known, _)| *known == of) {
            Some((_, words)) => words.push((word, number)),
            None => choices.push((of, vec![(word, number)])),
        }
    }
    choices
}

fn field_table(field: &LuaField<'_>) -> String {
    let LuaField { name, type_name, length, count, .. } = field;
    let length = length.map(|length| format!(", length = {length}")).unwrap_or_default();
    let is_id = type_name == "uint64_t" && count.is_none() && !COUNTS.contains(name);
    let count = count.map(|count| format!(", count = \"{count}\"")).unwrap_or_default();
    let is_id = if is_id { ", is_id = true" } else { "" };
    format!("        {{ name = \"{name}\", type = \"{type_name}\"{length}{count}{is_id} }},\n")
}

#[test]
fn the_lua_header_is_current() {
    let bindings = bindings(|_| {});
    let mut text = String::from("-- Generated along with alife.h.\nlocal choices = {\n");
    for (of, words) in choices(&bindings) {
        let words: String = words
            .iter()
            .map(|(word, number)| format!("        [\"{word}\"] = {number},\n"))
            .collect();
        text += &format!("    {of} = {{\n{words}    }},\n");
    }
    text += "}\nlocal structs = {\n";
    for of in structs(&bindings) {
        let fields: String = lua_fields(&bindings, of).iter().map(field_table).collect();
        text += &format!("    {} = {{\n{fields}    }},\n", of.export_name);
    }
    let header = generate(|config| {
        (config.header, config.include_guard) = (None, None);
        (config.cpp_compat, config.documentation) = (false, false);
    });
    // LuaJIT has no preprocessor.
    let declarations = header.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let declarations: String = declarations.map(|line| format!("{line}\n")).collect();
    text += &format!(
        "}}\nreturn {{ abi_version = {}, choices = choices, structs = structs, declarations = [[\n{declarations}]] }}\n",
        alife_ffi::ALIFE_ABI_VERSION
    );
    check_current("lua/alife/header.lua", &text);
}

/// The keys that a field has in a flat table, each with its type.
fn keys(bindings: &Bindings, field: &LuaField<'_>) -> Vec<(String, String)> {
    let LuaField { name, type_name, length, count, .. } = field;
    let inner = structs(bindings).find(|it| it.export_name == *type_name);
    let plain = match type_name.as_str() {
        "text" => "string".into(),
        "AlifeBool" => "boolean".into(),
        other if other.starts_with("Alife") => other.into(),
        _ => String::from("number"),
    };
    match (type_name.as_str(), inner) {
        ("AlifePair", _) => vec![((*name).into(), "table".into())],
        _ if count.is_some() => vec![((*name).into(), format!("{plain}[]|string|ffi.cdata*"))],
        _ if length.is_some() => vec![((*name).into(), format!("{plain}[]"))],
        ("AlifePose", _) if *name != "pose" => vec![((*name).into(), plain)],
        ("AlifeEntity", _) => vec![
            ((*name).into(), "number".into()),
            (format!("{name}_kind"), "AlifeEntityKind".into()),
        ],
        (_, Some(inner)) => {
            lua_fields(bindings, inner).iter().flat_map(|it| keys(bindings, it)).collect()
        }
        _ if ["size", "has"].contains(name) => Vec::new(),
        _ => vec![((*name).into(), plain)],
    }
}

#[test]
fn the_annotations_of_the_lua_header_are_current() {
    let bindings = bindings(|_| {});
    let mut text = String::from("---@meta\n-- Generated along with alife.h.\n");
    for (of, words) in choices(&bindings) {
        let words: Vec<String> = words.iter().map(|(word, _)| format!("\"{word}\"")).collect();
        text += &format!("\n---@alias {of} {}|string\n", words.join("|"));
    }
    for of in structs(&bindings) {
        text += &format!(
            "\n---{}\n---@class {}\n",
            of.documentation.doc_comment.concat(),
            of.export_name
        );
        for field in lua_fields(&bindings, of) {
            for (key, holds) in keys(&bindings, &field) {
                text += &format!("---@field {key}? {holds} {}\n", field.about);
            }
        }
        if ["AlifeEvent", "AlifeRequest"].contains(&of.export_name.as_str()) {
            text += "---@field fields table All that the protocol says of it.\n";
        }
    }
    check_current("lua/annotations/structs.lua", &text);
}
