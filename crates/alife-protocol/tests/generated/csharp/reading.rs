//! A function for each type that copies it out of its C struct, on a 64-bit processor.

use alife_protocol::Description;
use alife_protocol::description::{
    ANSWER, Definition, DefinitionKind, EVENT, Field, Layout, MESSAGE, Member, PositionKind, Type,
};

use super::types::outputs;
use super::{block, case_name, record_of, type_name};
use crate::text::pascal_case;

const POINTER: usize = 8;
/// An `AlifePose` has four numbers and then its map, which is 0 if there is no position.
const MAP_OF_POSE: usize = 32;

fn size(layout: &Layout) -> usize {
    match layout {
        Layout::Bool => 4,
        Layout::Bytes | Layout::Entity | Layout::List(_) => 2 * POINTER,
        Layout::Table(_) => 3 * POINTER,
        Layout::Position(_) => MAP_OF_POSE + POINTER,
        _ => POINTER,
    }
}

/// The members of a definition's struct, each with its offset.
fn offsets<'a>(description: &Description, of: &'a Definition) -> Vec<(Member<'a>, usize)> {
    let mut end = if of.kind == DefinitionKind::Union { POINTER } else { 0 };
    let place = |member: Member<'a>| {
        let size = if member.is_behind_pointer { POINTER } else { size(&member.layout) };
        let offset = end.next_multiple_of(size.min(POINTER));
        end = offset + size;
        (member, offset)
    };
    description.members(of).into_iter().map(place).collect()
}

/// An expression for the value at an offset of `data`.
fn value(description: &Description, of: &Type, data: &str, at: usize) -> String {
    let items = |method: &str, item: &Type| {
        let (step, read) = (size(&description.layout(item)), value(description, item, "item", 0));
        format!("{data}.{method}({at}, {step}, item => {read})")
    };
    let name = type_name(description, of);
    match of {
        Type::Bool => format!("{data}.Bool({at})"),
        Type::Integer { .. } => format!("({name}){data}.Whole({at})"),
        Type::Number | Type::Duration | Type::Time => format!("{data}.Number({at})"),
        Type::Text | Type::Side | Type::Class | Type::VehicleKind | Type::UnitKind => {
            format!("{data}.Text({at})")
        }
        Type::Bytes => format!("{data}.Bytes({at})"),
        Type::Id(_) => format!("new {name}({data}.Whole({at}))"),
        Type::Map => format!("new {name}((uint){data}.Whole({at}))"),
        Type::Entity | Type::Body | Type::BodyNumber => format!("{data}.Entity({at})"),
        Type::Position(PositionKind::Velocity) => format!("{data}.Velocity({at})"),
        Type::Position(_) => format!("{data}.Place({at})"),
        Type::EventPattern | Type::Any => format!("{data}.Any({at})"),
        Type::Sides => items("List", &Type::Text),
        Type::ByPart => items("Table", &Type::Number),
        Type::List(item, _) => items("List", item),
        Type::Table(item) | Type::Pairs(item) => items("Table", item),
        Type::Message => format!("Read{MESSAGE}({data}.At({at}))"),
        Type::Event => format!("Read{EVENT}({data}.At({at}))"),
        Type::Named(name) if description.types[name].kind == DefinitionKind::Words => {
            format!("Read{name}({data}.Text({at}))")
        }
        Type::Named(name) => format!("Read{name}({data}.At({at}))"),
    }
}

fn member_value(description: &Description, member: &Member<'_>, at: usize) -> String {
    let holds = member.field.holds.as_ref().expect("a member holds something");
    let read = match member.is_behind_pointer {
        true => value(description, holds, &format!("data.At({at})"), 0),
        false => value(description, holds, "data", at),
    };
    if !member.field.optional {
        return read;
    }
    let mark = if matches!(member.layout, Layout::Position(_)) { at + MAP_OF_POSE } else { at };
    format!("data.Has({mark}) ? {read} : default({}?)", type_name(description, holds))
}

fn record(description: &Description, name: &str, of: &Definition, before: &str) -> String {
    let field = |(member, at): &(Member<'_>, usize)| {
        let name = pascal_case(&member.field.name);
        format!("{name} = {},\n", member_value(description, member, *at))
    };
    let fields: String = offsets(description, of).iter().map(field).collect();
    let made = block(&format!("return new {name}"), &fields);
    let head = format!("internal static {name} Read{name}(Data data)");
    block(&head, &format!("{before}{};", made.trim()))
}

/// A function that chooses by a word. Each arm is the word and what it gives.
fn choice(head: &str, word: &str, arms: impl Iterator<Item = (String, String)>) -> String {
    let arms: String = arms.map(|(word, gives)| format!("\"{word}\" => {gives},\n")).collect();
    let arms = arms + "var other => throw Data.Unknown(other),";
    format!("{};\n", block(&format!("internal static {head} => {word} switch"), &arms).trim_end())
}

fn union(description: &Description, name: &str, of: &Definition) -> String {
    let (members, mut text) = (offsets(description, of), String::new());
    for case in &of.fields {
        let own = case_name(name, case);
        let head = format!("internal static {own} Read{own}(Data data)");
        let member = members.iter().find(|(member, _)| member.field.name == case.name);
        text += &match (member, record_of(description, case)) {
            (Some((_, at)), Some(held)) => {
                let before = format!("data = data.At({at});\n");
                record(description, &own, &description.types[held], &before)
            }
            (Some((member, at)), None) => {
                let value = member_value(description, member, *at);
                format!("\n{head} => new {own} {{ Value = {value} }};\n")
            }
            // One box serves every value of a case that holds nothing, so that it makes no garbage.
            (None, _) => format!("\nprivate static readonly I{name} Only{own} = new {own}();\n"),
        };
    }
    let arm = |case: &Field| {
        let own = case_name(name, case);
        let gives =
            if case.holds.is_some() { format!("Read{own}(data)") } else { format!("Only{own}") };
        (case.name.clone(), gives)
    };
    text + &choice(
        &format!("I{name} Read{name}(Data data)"),
        "data.Text(0)",
        of.fields.iter().map(arm),
    )
}

pub(super) fn all(description: &Description) -> String {
    let (size, fingerprint) = (description.size(), description.fingerprint(description.size()));
    let mut text = format!("internal const uint Size = {size}, Fingerprint = {fingerprint};\n");
    let answers = offsets(description, &description.types[ANSWER]).into_iter();
    let answer =
        |(it, at): (Member<'_>, _)| (it.field.name.clone(), member_value(description, &it, at));
    text += &choice("object? ReadAnswer(Data data)", "data.Text(0)", answers.map(answer));
    for name in outputs(description) {
        let of = &description.types[name];
        text += &match of.kind {
            DefinitionKind::Record => record(description, name, of, ""),
            DefinitionKind::Union => union(description, name, of),
            DefinitionKind::Words => {
                let arm =
                    |it: &Field| (it.name.clone(), format!("{name}.{}", pascal_case(&it.name)));
                choice(
                    &format!("{name} Read{name}(string word)"),
                    "word",
                    of.fields.iter().map(arm),
                )
            }
        };
    }
    block("internal static class Protocol", &text)
}
