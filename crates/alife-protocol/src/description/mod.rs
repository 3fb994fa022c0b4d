//! The one description of every command, question, answer, request and event.
//!
//! It is generated from the Rust types, and kept as JSON beside this file. Reading and writing follow
//! it, and so does the generator of each binding.

mod layout;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use alife_runtime::save::Digest;
pub use layout::{FIRST_NEW_KIND, Layout, Member, PositionKind, ROOT_STRUCTS};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The name of the type of all commands.
pub const COMMAND: &str = "Command";
/// The name of the type of what a command gives back.
pub const REPLY: &str = "Reply";
/// The name of the type of all questions.
pub const QUESTION: &str = "Question";
/// The name of the type of all answers to them.
pub const ANSWER: &str = "Answer";
/// The name of the type of all events.
pub const EVENT: &str = "Event";
/// The name of the type of all requests.
pub const REQUEST: &str = "Request";
/// The name of the type of a message to or from a behaviour.
pub const MESSAGE: &str = "Message";

/// Every type that the protocol carries.
///
/// ```
/// use alife_protocol::description::{Description, EVENT};
///
/// let events = &Description::get().types[EVENT];
/// assert!(events.field("fight_ended").is_some());
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Description {
    /// The types that have a name.
    pub types: BTreeMap<String, Definition>,
    /// The type of each kind of message that a stock behaviour takes, by the behaviour's name and then
    /// by the kind.
    pub messages: BTreeMap<String, BTreeMap<String, Type>>,
}

/// A type that has a name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Definition {
    /// What it is.
    pub about: String,
    /// How its fields make it up.
    pub kind: DefinitionKind,
    /// Its fields, cases or words, in the order that Rust declares them.
    pub fields: Vec<Field>,
}

/// How a [`Definition`]'s fields make it up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DefinitionKind {
    /// It has all of them.
    #[default]
    Record,
    /// It is one of them, which may hold a value.
    Union,
    /// It is one of their names.
    Words,
}

/// A field of a record, a case of a union, or a word.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Field {
    /// What every language calls it.
    pub name: String,
    /// Its place among the fields of all types, in the order that they were added. It never changes, and
    /// C's structs are in this order.
    pub number: u32,
    /// What it holds. A word holds nothing, and neither do some cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<Type>,
    /// Whether it may have no value.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// What it is when it is left out, in the form that serde gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Value>,
    /// What serde calls it, if that is not its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub serde_name: Option<String>,
    /// Where a command goes, or an event comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<Owner>,
    /// What it means.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub about: String,
}

/// Where a command goes, or an event comes from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    /// The world.
    World,
    /// The runtime.
    Runtime,
    /// The protocol itself.
    Protocol,
    /// A stock behaviour.
    Behaviour {
        /// Its name.
        name: String,
        /// The kind of its message.
        kind: String,
        /// Whether the event is one case of that message, and not the whole of it.
        is_case: bool,
    },
}

/// What a field holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    /// True or false.
    Bool,
    /// A whole number.
    Integer {
        /// The least that it can be.
        least: i64,
        /// The greatest.
        greatest: u64,
    },
    /// Any number.
    Number,
    /// Text.
    Text,
    /// Bytes.
    Bytes,
    /// A length of time.
    Duration,
    /// A moment on the world's or the host's clock.
    Time,
    /// An id, with the name of its Rust type.
    Id(String),
    /// One of the world's maps.
    Map,
    /// A side.
    Side,
    /// A set of sides.
    Sides,
    /// A class of member.
    Class,
    /// A kind of vehicle.
    VehicleKind,
    /// Either of those two.
    UnitKind,
    /// Anything that has an id, with its kind.
    Entity,
    /// A member or a vehicle.
    Body,
    /// The same, which Rust holds as the spawn lifecycle's number for it.
    BodyNumber,
    /// A place, a pose, a point or a velocity.
    Position(PositionKind),
    /// A number for some of a vehicle's parts.
    ByPart,
    /// A message to or from a behaviour.
    Message,
    /// An event.
    Event,
    /// A kind of event, and the values of some of its fields.
    EventPattern,
    /// Any JSON.
    Any,
    /// A list, with its length if that is fixed.
    List(Box<Type>, Option<usize>),
    /// Values by name.
    Table(Box<Type>),
    /// The same, which Rust holds as a list of pairs.
    Pairs(Box<Type>),
    /// One of the description's [`types`](Description::types).
    Named(String),
}

impl Description {
    /// The description of this release.
    pub fn get() -> &'static Self {
        static CURRENT: LazyLock<Description> = LazyLock::new(|| {
            serde_json::from_str(include_str!("description.json")).expect("a test generates it")
        });
        &CURRENT
    }

    /// The greatest [number](Field::number) of any field.
    pub fn size(&self) -> u32 {
        self.types.values().flat_map(|it| &it.fields).map(|field| field.number).max().unwrap_or(0)
    }

    /// A digest of the fields up to a number. A binding keeps the [size](Self::size) and the fingerprint
    /// of the description that it was made from, and fits any library that gives the same for that size.
    pub fn fingerprint(&self, size: u32) -> u32 {
        let mut digest = Digest::new();
        for (name, definition) in &self.types {
            let mut fields: Vec<_> =
                definition.fields.iter().filter(|it| it.number <= size).collect();
            fields.sort_by_key(|field| field.number);
            for field in fields {
                let layout = self.member(definition, field).map(|member| member.to_string());
                let line = format!(
                    "{} {name}.{} {}\n",
                    field.number,
                    field.name,
                    layout.unwrap_or_default()
                );
                digest.add_bytes(line.as_bytes());
            }
        }
        digest.finish() as u32
    }
}

impl Definition {
    /// The field with this name, in any case, and with or without its hyphens and underscores.
    pub fn field(&self, name: &str) -> Option<&Field> {
        let exact = self.fields.iter().find(|field| field.name == name);
        exact.or_else(|| self.fields.iter().find(|field| letters(&field.name).eq(letters(name))))
    }

    /// The field that may be written in place of the whole record: its only one, or the only one
    /// that cannot be left out.
    pub fn main_field(&self) -> Option<&Field> {
        let mut needed = self.fields.iter().filter(|field| field.is_needed());
        match (&self.fields[..], needed.next(), needed.next()) {
            ([only], ..) => Some(only),
            (_, only, None) => only,
            _ => None,
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name.as_str())
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> + '_ {
    name.chars().filter(|it| !matches!(it, '-' | '_')).map(|it| it.to_ascii_lowercase())
}

impl Field {
    /// Whether it cannot be left out of a record.
    pub fn is_needed(&self) -> bool {
        !self.optional && self.default.is_none()
    }

    /// What serde calls it.
    pub fn serde_name(&self) -> &str {
        self.serde_name.as_deref().unwrap_or(&self.name)
    }
}
