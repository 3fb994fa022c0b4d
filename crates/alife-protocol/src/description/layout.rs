//! How values that the library gives lie in memory, which the C library and each binding must agree on.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    ANSWER, Definition, DefinitionKind, Description, EVENT, Field, MESSAGE, REPLY, REQUEST, Type,
};

/// In C, the kind of an event or a request is this plus the [number](Field::number) of its case,
/// unless `alife.h` has given it one.
pub const FIRST_NEW_KIND: u32 = 1000;

/// The types whose structs the C library's functions give.
pub const ROOT_STRUCTS: [&str; 4] = [ANSWER, EVENT, REPLY, REQUEST];
/// Words that C, C++ or the headers of Windows have taken.
const RESERVED: &str = "and auto bool case catch char class const default delete do double else enum
    explicit export extern far float for friend goto if inline int interface long namespace near new not
    operator or private protected public register requires return short signed small static struct switch
    template this throw try typename union unsigned using virtual void volatile while";

/// What a position says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PositionKind {
    /// A point on the ground of a map.
    Place,
    /// A place, with a height and a heading.
    Pose,
    /// A point on the map that a record around it names.
    Point,
    /// A level velocity.
    Velocity,
}

/// The C type of a value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Layout {
    /// An `AlifeBool`.
    Bool,
    /// A `uint64_t`.
    Unsigned,
    /// An `int64_t`.
    Signed,
    /// A `uint64_t` that is 0 for none.
    Id,
    /// A `double`.
    Number,
    /// A pointer to text.
    Text,
    /// A pointer to bytes, and their count.
    Bytes,
    /// An `AlifeEntity`.
    Entity,
    /// An `AlifePose`.
    Position(PositionKind),
    /// A pointer to an `AlifeValue`.
    Any,
    /// A pointer to the struct of a record or a union.
    Struct(String),
    /// A pointer to items, and their count.
    List(Box<Layout>),
    /// A pointer to names, a pointer to items, and their count.
    Table(Box<Layout>),
}

/// A member of the struct of a record or a union.
#[derive(Debug, Clone, PartialEq)]
pub struct Member<'a> {
    /// The field or the case that it is for.
    pub field: &'a Field,
    /// The type of its value.
    pub layout: Layout,
    /// Whether the struct holds a pointer to that, which is null for none. It does so for an optional
    /// number or switch, since those have no value to spare.
    pub is_behind_pointer: bool,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bool => "bool",
            Self::Unsigned => "unsigned",
            Self::Signed => "signed",
            Self::Id => "id",
            Self::Number => "number",
            Self::Text => "text",
            Self::Bytes => "bytes",
            Self::Entity => "entity",
            Self::Position(PositionKind::Place | PositionKind::Point) => "place",
            Self::Position(PositionKind::Pose) => "pose",
            Self::Position(PositionKind::Velocity) => "velocity",
            Self::Any => "any",
            Self::Struct(name) => name,
            Self::List(item) => return write!(f, "list of {item}"),
            Self::Table(item) => return write!(f, "table of {item}"),
        })
    }
}

impl fmt::Display for Member<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_behind_pointer { "pointer to " } else { "" }, self.layout)
    }
}

impl Field {
    /// Its name in C, which has an underscore after it if it is a reserved word.
    pub fn c_name(&self) -> String {
        let is_reserved = RESERVED.split_whitespace().any(|word| word == self.name);
        format!("{}{}", self.name, if is_reserved { "_" } else { "" })
    }
}

impl Description {
    /// The records and unions that the library can give, by name.
    pub fn structs(&self) -> Vec<(&str, &Definition)> {
        let mut found = BTreeMap::new();
        let mut waiting = Vec::from(ROOT_STRUCTS.map(|root| Layout::Struct(root.into())));
        while let Some(layout) = waiting.pop() {
            if let Layout::List(item) | Layout::Table(item) = layout {
                waiting.push(*item);
            } else if let Layout::Struct(name) = layout
                && let Some((name, definition)) = self.types.get_key_value(&name)
                && found.insert(name.as_str(), definition).is_none()
            {
                waiting.extend(self.members(definition).into_iter().map(|member| member.layout));
            }
        }
        found.into_iter().collect()
    }

    /// The C type of a value of a type.
    pub fn layout(&self, of: &Type) -> Layout {
        match of {
            Type::Bool => Layout::Bool,
            Type::Integer { least: ..0, .. } => Layout::Signed,
            Type::Integer { .. } => Layout::Unsigned,
            Type::Number | Type::Duration | Type::Time => Layout::Number,
            Type::Text | Type::Side | Type::Class | Type::VehicleKind | Type::UnitKind => {
                Layout::Text
            }
            Type::Bytes => Layout::Bytes,
            Type::Id(_) | Type::Map => Layout::Id,
            Type::Sides => Layout::List(Layout::Text.into()),
            Type::Entity | Type::Body | Type::BodyNumber => Layout::Entity,
            Type::Position(kind) => Layout::Position(*kind),
            Type::ByPart => Layout::Table(Layout::Number.into()),
            Type::Message => Layout::Struct(MESSAGE.into()),
            Type::Event => Layout::Struct(EVENT.into()),
            Type::EventPattern | Type::Any => Layout::Any,
            Type::List(item, _) => Layout::List(self.layout(item).into()),
            Type::Table(item) | Type::Pairs(item) => Layout::Table(self.layout(item).into()),
            Type::Named(name) if self.types[name].kind == DefinitionKind::Words => Layout::Text,
            Type::Named(name) => Layout::Struct(name.clone()),
        }
    }

    pub(super) fn member<'a>(&self, of: &Definition, field: &'a Field) -> Option<Member<'a>> {
        let layout = self.layout(field.holds.as_ref()?);
        let may_be_absent = field.optional || of.kind == DefinitionKind::Union;
        let is_plain =
            matches!(layout, Layout::Bool | Layout::Unsigned | Layout::Signed | Layout::Number);
        Some(Member { field, layout, is_behind_pointer: may_be_absent && is_plain })
    }

    /// The members of a definition's struct, in order. A union's struct has the name of its case, as
    /// `kind`, ahead of them.
    pub fn members<'a>(&self, of: &'a Definition) -> Vec<Member<'a>> {
        let mut members: Vec<_> = of.fields.iter().filter_map(|it| self.member(of, it)).collect();
        members.sort_by_key(|member| member.field.number);
        members
    }
}
