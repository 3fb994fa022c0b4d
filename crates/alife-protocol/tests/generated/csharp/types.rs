//! An enum for each set of words, a struct for each record and each case, and an interface for each union.

use std::collections::BTreeSet;

use alife_protocol::Description;
use alife_protocol::description::{
    ANSWER, COMMAND, Definition, DefinitionKind, EVENT, Field, MESSAGE, QUESTION, REPLY, REQUEST,
    Type,
};

use super::{about, block, case_name, record_of, type_name, xml};
use crate::text::pascal_case;

/// The types that can be reached from some fields. A record that is only ever a union's case is left out.
pub(super) fn reached<'a>(
    description: &'a Description,
    from: impl IntoIterator<Item = &'a Type>,
) -> BTreeSet<&'a str> {
    let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(from));
    while let Some(of) = waiting.pop() {
        let name = match of {
            Type::List(item, _) | Type::Table(item) | Type::Pairs(item) => {
                waiting.push(item);
                continue;
            }
            Type::Named(name) => name,
            Type::Message => MESSAGE,
            Type::Event => EVENT,
            _ => continue,
        };
        if found.insert(name) {
            waiting.extend(held_by(description, name));
        }
    }
    found
}

/// The types of a record's fields, or of those of a union's cases.
pub(super) fn held_by<'a>(description: &'a Description, name: &str) -> Vec<&'a Type> {
    let definition = &description.types[name];
    let held = |field: &'a Field| match record_of(description, field) {
        Some(record) if definition.kind == DefinitionKind::Union => held_by(description, record),
        _ => field.holds.iter().collect(),
    };
    definition.fields.iter().flat_map(held).collect()
}

/// The types that a program reads.
pub(super) fn outputs(description: &Description) -> BTreeSet<&str> {
    let answers = description.types[ANSWER].fields.iter().filter_map(|it| it.holds.as_ref());
    let roots = [EVENT, REPLY, REQUEST];
    let others = roots.iter().flat_map(|root| held_by(description, root));
    reached(description, answers.chain(others)).into_iter().chain(roots).collect()
}

/// The types that a program writes.
fn inputs(description: &Description) -> BTreeSet<&str> {
    let messages = description.messages.values().flat_map(|kinds| kinds.values());
    let others = [COMMAND, QUESTION].into_iter().flat_map(|root| held_by(description, root));
    reached(description, messages.chain(others))
}

/// A field that has a default is null until a program sets it.
pub(super) fn field_type(description: &Description, field: &Field, is_input: bool) -> String {
    let is_nullable = field.optional || (is_input && field.default.is_some());
    let holds = field.holds.as_ref().expect("each field of a record holds something");
    format!("{}{}", type_name(description, holds), if is_nullable { "?" } else { "" })
}

/// `start` is the call that writes it, up to its fields.
fn record_members(
    description: &Description,
    of: &Definition,
    is_input: bool,
    start: &str,
) -> String {
    let mut text = String::new();
    let mut written = String::new();
    for field in &of.fields {
        let (holds, name) = (field_type(description, field, is_input), pascal_case(&field.name));
        text += &xml("summary", &about(field));
        text += &format!("public {holds} {name} {{ get; set; }}\n");
        written += &format!(".Field(\"{}\", {name})", field.name);
    }
    text + &json_members(&format!("json.{start}{written}.End()"))
}

fn json_members(write: &str) -> String {
    format!(
        "\nvoid IJson.Write(JsonWriter json) => {write};\n\
         public override string ToString() => JsonWriter.ToText(this);\n"
    )
}

fn union(description: &Description, name: &str, of: &Definition, is_input: bool) -> String {
    let cases = format!("{} Its cases are the structs whose names start with `{name}`.", of.about);
    let mut text = format!("\n{}public interface I{name} {{ }}\n", xml("summary", &cases));
    for case in &of.fields {
        let members = match (record_of(description, case), &case.holds) {
            (Some(record), _) => {
                let start = format!("BeginCase(\"{}\")", case.name);
                record_members(description, &description.types[record], is_input, &start)
            }
            (None, Some(holds)) => {
                let write = format!("json.Begin().Field(\"{}\", Value).End()", case.name);
                let holds = type_name(description, holds);
                format!("public {holds} Value {{ get; set; }}\n{}", json_members(&write))
            }
            (None, None) => json_members(&format!("json.Write(\"{}\")", case.name)),
        };
        let (comment, case) = (xml("summary", &case.about), case_name(name, case));
        text += &block(&format!("{comment}public struct {case} : I{name}, IJson"), &members);
    }
    text
}

fn id(name: &str) -> String {
    let number = if name == "MapId" { "uint" } else { "ulong" };
    let members = format!(
        "public {name}({number} value) => Value = value;\n\
         public {number} Value {{ get; }}\n\n\
         public static bool operator ==({name} left, {name} right) => left.Value == right.Value;\n\
         public static bool operator !=({name} left, {name} right) => left.Value != right.Value;\n\
         public bool Equals({name} other) => Value == other.Value;\n\
         public override bool Equals(object? other) => other is {name} id && Equals(id);\n\
         public override int GetHashCode() => Value.GetHashCode();\n{}",
        json_members("json.Write(Value)")
    );
    let comment = xml("summary", "An id, from 1. The default value is none.");
    block(&format!("{comment}public readonly struct {name} : IEquatable<{name}>, IJson"), &members)
}

pub(super) fn all(description: &Description) -> String {
    let held =
        description.types.values().flat_map(|it| &it.fields).filter_map(|it| it.holds.as_ref());
    let ids =
        held.filter_map(|of| if let Type::Id(name) = of { Some(name.as_str()) } else { None });
    let mut text: String =
        ids.chain(["MapId"]).collect::<BTreeSet<_>>().into_iter().map(id).collect();

    let inputs = inputs(description);
    for name in inputs.union(&outputs(description)) {
        let (of, is_input) = (&description.types[*name], inputs.contains(name));
        let comment = xml("summary", &of.about);
        text += &match of.kind {
            DefinitionKind::Words => {
                let word = |it: &Field| {
                    format!("{}{},\n", xml("summary", &it.about), pascal_case(&it.name))
                };
                let words: String = of.fields.iter().map(word).collect();
                block(&format!("{comment}public enum {name}"), &words)
            }
            DefinitionKind::Record => block(
                &format!("{comment}public struct {name} : IJson"),
                &record_members(description, of, is_input, "Begin()"),
            ),
            DefinitionKind::Union => union(description, name, of, is_input),
        };
    }
    text
}
