//! The Lua module's tables, and its annotations for editors.

use alife_protocol::Description;
use alife_protocol::description::{
    ANSWER, COMMAND, Definition, DefinitionKind, Field, Layout, Member, PositionKind, QUESTION,
    Type,
};

use crate::c_header::{NewKind, structs};
use crate::text::comment;

const NOTICE: &str = "-- Generated from the protocol's description.\n";

fn reading(layout: &Layout) -> String {
    match layout {
        Layout::Struct(name) => format!("layout = \"struct\", of = \"{name}\""),
        Layout::List(item) => format!("layout = \"list\", item = {{ {} }}", reading(item)),
        Layout::Table(item) => format!("layout = \"table\", item = {{ {} }}", reading(item)),
        plain => format!("layout = \"{plain}\""),
    }
}

fn member(member: &Member<'_>) -> String {
    let (name, c_name) = (&member.field.name, member.field.c_name());
    let c_name = if c_name == *name { String::new() } else { format!(", c_name = \"{c_name}\"") };
    let pointer = if member.is_behind_pointer { ", is_behind_pointer = true" } else { "" };
    format!("        {{ name = \"{name}\"{c_name}, {}{pointer} }},\n", reading(&member.layout))
}

pub(crate) fn tables(description: &Description, kinds: &[NewKind<'_>]) -> String {
    let mut text = format!("{NOTICE}local structs = {{\n");
    for (name, definition) in description.structs() {
        text += &format!("    {name} = {{\n");
        if definition.kind == DefinitionKind::Union {
            text += "        is_union = true,\n";
        }
        text.extend(description.members(definition).iter().map(member));
        text += "    },\n";
    }
    text += "}\nlocal kinds = {\n";
    text.extend(kinds.iter().map(|NewKind { union, name, number }| {
        format!("    {{ type = \"Alife{union}Kind\", word = \"{name}\", number = {number} }},\n")
    }));
    let (size, declarations) = (description.size(), structs(description, false));
    let fingerprint = description.fingerprint(size);
    text + &format!(
        "}}\nreturn {{\n    size = {size},\n    fingerprint = {fingerprint},\n    structs = structs,\n    \
         kinds = kinds,\n    declarations = [[\n{declarations}]],\n}}\n"
    )
}

/// A type as a script reads it, or with `is_given` as it may write it.
fn annotation(of: &Type, is_given: bool) -> String {
    let either =
        |given: &str, read: &str| if is_given { given.to_owned() } else { read.to_owned() };
    match of {
        Type::Bool => "boolean".into(),
        Type::Integer { .. } => "integer".into(),
        Type::Number => "number".into(),
        Type::Side | Type::Class | Type::VehicleKind | Type::UnitKind => "string".into(),
        Type::Text => either("string|number|boolean", "string"),
        Type::Bytes => either("string|integer[]", "string"),
        Type::Duration | Type::Time => either("number|string", "number"),
        Type::Id(_) | Type::Map => either("integer|string|table", "integer"),
        Type::Sides => either("string|string[]", "string[]"),
        Type::Entity | Type::Body | Type::BodyNumber => either("string|table", "alife.Entity"),
        Type::Position(PositionKind::Velocity) => {
            either("alife.Position|number[]", "alife.Position")
        }
        Type::Position(_) => either("alife.Position|string|table", "alife.Position"),
        Type::ByPart => "table<string, number>".into(),
        Type::Message => either("alife.given.Message|string", "alife.Message"),
        Type::Event => "alife.Event".into(),
        Type::EventPattern => "string|table".into(),
        Type::Any => "any".into(),
        Type::List(item, _) if is_given => format!("({0})[]|{0}", annotation(item, true)),
        Type::List(item, _) => format!("({})[]", annotation(item, false)),
        Type::Table(item) | Type::Pairs(item) => {
            format!("table<string, {}>", annotation(item, is_given))
        }
        Type::Named(name) => either(&format!("alife.given.{name}"), &format!("alife.{name}")),
    }
}

fn class(name: &str, definition: &Definition, is_given: bool) -> String {
    let name = format!("alife.{}{name}", if is_given { "given." } else { "" });
    let is_union = definition.kind != DefinitionKind::Record;
    // A record's main field may be written in its place, so none is demanded of one that has such a field.
    let is_loose = is_union || (is_given && definition.main_field().is_some());
    let class_name = if is_union { format!("{name}.Case") } else { name.clone() };
    let mut text = format!("\n{}", comment("---", &definition.about));
    if is_union {
        text += &format!("---@alias {name}\n");
        let words = definition.fields.iter().filter(|case| case.holds.is_none());
        text.extend(words.map(|word| format!("---| \"{}\"\n", word.name)));
        if definition.kind == DefinitionKind::Words {
            return text;
        }
        text += &format!("---| {class_name}\n\n");
    }
    text += &format!("---@class {class_name}\n");
    for field in &definition.fields {
        let Some(holds) = &field.holds else { continue };
        let may_be_nil = is_loose || field.optional || (is_given && field.default.is_some());
        text += &comment("---", &field.about);
        let mark = if may_be_nil { "?" } else { "" };
        text += &format!("---@field [\"{}\"]{mark} {}\n", field.name, annotation(holds, is_given));
    }
    text
}

fn reach<'a>(description: &'a Description, of: &Type, found: &mut Vec<&'a str>) {
    let name = match of {
        Type::List(item, _) | Type::Table(item) | Type::Pairs(item) => {
            return reach(description, item, found);
        }
        Type::Named(name) => name,
        Type::Message => "Message",
        Type::Event => "Event",
        _ => return,
    };
    let (name, definition) = description.types.get_key_value(name).unwrap();
    if !found.contains(&name.as_str()) {
        found.push(name);
        definition
            .fields
            .iter()
            .flat_map(|it| &it.holds)
            .for_each(|it| reach(description, it, found));
    }
}

fn classes(description: &Description, roots: &[&str], is_given: bool) -> String {
    let mut names = Vec::new();
    roots.iter().for_each(|root| reach(description, &Type::Named((*root).into()), &mut names));
    names.sort_unstable();
    names.iter().map(|name| class(name, &description.types[*name], is_given)).collect()
}

pub(crate) fn annotations(description: &Description) -> String {
    let mut text = format!("---@meta\n{NOTICE}");
    text += "\n--- A position in the host's axes.\n---@class alife.Position\n";
    text.extend(["x", "y", "z", "yaw", "map"].map(|part| format!("---@field {part}? number\n")));
    text += "\n--- A table with one key, which is a kind such as `group`, and an id.\n";
    text += "---@alias alife.Entity table<string, integer>\n";
    text += &classes(description, &[COMMAND, QUESTION], true);
    text += &classes(description, &[ANSWER, "Event", "Reply", "Request"], false);

    let arguments = |case: &Field| annotation(case.holds.as_ref().unwrap(), true);
    text += "\n---@class alife.World\nlocal World = {}\n\n";
    for case in &description.types[COMMAND].fields {
        let (name, fields) = (&case.name, arguments(case));
        text += &format!(
            "---@overload fun(self, name: \"{name}\", fields?: {fields}|string|number, controller?: string): \
             integer|true?, string?, string?\n"
        );
    }
    text += "function World:command(name, fields, controller) end\n\n";
    let (questions, answers) = (&description.types[QUESTION], &description.types[ANSWER]);
    for (case, answer) in questions.fields.iter().zip(&answers.fields) {
        let (name, fields) = (&case.name, arguments(case));
        let answer = annotation(answer.holds.as_ref().unwrap(), false);
        text += &format!(
            "---@overload fun(self, name: \"{name}\", fields?: {fields}|string|number): {answer}?, string?, string?\n"
        );
    }
    text + "function World:ask(name, fields) end\n"
}
