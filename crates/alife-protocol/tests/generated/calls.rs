//! Commands and questions as the methods of a typed language.

use alife_protocol::Description;
use alife_protocol::description::{Field, Type};

/// These questions are named by verbs, and so need no `get` before them.
const VERBS: [&str; 5] = ["can_reach", "explain", "find", "forbids", "roll"];
const WORLD_COMMANDS: &str = include_str!("../../../alife-world/src/command.rs");

/// What a command's method returns.
pub(crate) enum Gives {
    Nothing,
    /// An id, with the name of its type.
    Id(String),
    /// The whole reply.
    Reply,
}

/// A reply's id has no type in the description, so this reads the command's signature in Rust.
pub(crate) fn gives(command: &Field) -> Gives {
    if ["batch", "hand_over"].contains(&command.name.as_str()) {
        return Gives::Reply;
    }
    let signature = WORLD_COMMANDS.split_once(&format!(": fn {}(", command.name));
    let result = signature.and_then(|(_, rest)| rest.split_once(") -> ")?.1.split(' ').next());
    result.filter(|name| *name != "()").map_or(Gives::Nothing, |name| Gives::Id(name.into()))
}

pub(crate) fn question_method(question: &Field) -> String {
    let is_verb = VERBS.contains(&question.name.as_str());
    format!("{}{}", if is_verb { "" } else { "get_" }, question.name)
}

/// The fields of a command or a question, with those that may be left out last.
pub(crate) fn parameters<'a>(description: &'a Description, call: &Field) -> Vec<&'a Field> {
    let Some(Type::Named(record)) = &call.holds else { return Vec::new() };
    let mut fields: Vec<&Field> = description.types[record].fields.iter().collect();
    // In the order added, a call that gives them by position still means the same in a later release.
    fields.sort_by_key(|field| (!field.is_needed(), field.number));
    fields
}
