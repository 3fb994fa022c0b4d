//! From what a script writes to the form that serde reads, with errors that name the field.

mod names;
mod patterns;
mod positions;
mod records;
mod scalars;

use std::fmt::Display;

use alife_runtime::{MapId, World, world};
use serde_json::{Map, Value, json};

pub(crate) use self::names::FreedKey;
pub use self::names::Names;
use crate::description::{DefinitionKind, Description, Type};
use crate::positions::HostAxes;
use crate::{Error, suggest};

type Read<T = Value> = Result<T, Error>;

/// Reads one value.
pub(crate) struct Reader<'a> {
    world: &'a World,
    host: HostAxes<'a>,
    /// Whether every number and switch comes as text, as those of a scenario do.
    pub(crate) is_all_text: bool,
    /// Which keys and names are taken as good.
    pub(crate) names: Names<'a>,
    /// Keys that stand for those who had them, in place of any who have them now.
    pub(crate) freed_keys: &'a [FreedKey<'a>],
    /// Whether an event pattern is only checked, and comes out as it was written.
    pub(crate) keeps_patterns: bool,
    /// A refusal of the world's. Reading stops with it at the field that caused it.
    pub(crate) refusal: Option<&'a world::Error>,
    description: &'static Description,
    /// The fields that lead to the value being read.
    path: Vec<String>,
    /// The map that a point is on, once a record around it or another point has said.
    point_map: Option<MapId>,
    /// Whether any field may be left out, as in an event pattern.
    is_partial: bool,
    /// The behaviour that a message is for.
    receiver: Option<String>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(world: &'a World, host: HostAxes<'a>) -> Self {
        Self {
            world,
            host,
            is_all_text: false,
            names: Names::Present,
            freed_keys: &[],
            keeps_patterns: false,
            refusal: None,
            description: Description::get(),
            path: Vec::new(),
            point_map: None,
            is_partial: false,
            receiver: None,
        }
    }

    /// Reads a value that is called `name` in errors.
    pub(crate) fn field(&mut self, name: impl Display, of: &Type, given: &Value) -> Read {
        self.within(name, |reader| reader.value(of, given))
    }

    fn within<T>(&mut self, name: impl Display, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(name.to_string());
        let value = read(self);
        self.path.pop();
        value
    }

    fn value(&mut self, of: &Type, given: &Value) -> Read {
        match of {
            Type::Bool => self.switch(given).map(Value::from),
            Type::Integer { least, greatest } => self.integer(given, *least, *greatest),
            Type::Number => self.number(given).map(Value::from),
            Type::Text => self.name_or_text(given).map(Value::from),
            Type::Bytes => self.bytes(given),
            Type::Duration => Ok(json!(self.span(given)?)),
            Type::Time => Ok(json!(self.span(given)?.as_micros())),
            Type::Id(kind) => self.id(kind, given).map(Value::from),
            Type::Map => Ok(json!(self.map(given)?)),
            Type::Side => Ok(json!(self.side(given)?)),
            Type::Sides => Ok(json!(self.sides(given)?)),
            Type::Class => self.class(given).map(Value::from),
            Type::VehicleKind => self.vehicle_kind(given).map(Value::from),
            Type::UnitKind => self.unit_kind(given),
            Type::Entity => Ok(json!(self.entity(given)?)),
            Type::Body => Ok(json!(self.body(given)?)),
            Type::BodyNumber => Ok(json!(alife_runtime::BodyId::from(self.body(given)?))),
            Type::Position(_) if self.is_partial => {
                Err(self.fault("cannot be in a pattern, as two positions are seldom the same"))
            }
            Type::Position(kind) => self.position(*kind, given),
            Type::ByPart => self.by_part(given),
            Type::Message => self.message(given),
            Type::EventPattern if self.keeps_patterns => self.pattern(given).map(|_| given.clone()),
            Type::Event | Type::EventPattern => Ok(json!(self.pattern(given)?)),
            Type::Any => Ok(self.any(given)),
            Type::List(item, length) => self.list(item, *length, given),
            Type::Table(item) => Ok(Value::Object(self.pairs(item, given)?.into_iter().collect())),
            Type::Pairs(item) => Ok(json!(self.pairs(item, given)?)),
            Type::Named(name) => {
                let definition = &self.description.types[name];
                match definition.kind {
                    DefinitionKind::Record => self.record(definition, given),
                    DefinitionKind::Union | DefinitionKind::Words => self.union(definition, given),
                }
            }
        }
    }

    fn list(&mut self, item: &Type, length: Option<usize>, given: &Value) -> Read {
        let items = self.items(item, given);
        if let Some(length) = length.filter(|length| *length != items.len() && !self.is_partial) {
            return Err(self.fault(format!("takes {length} items, not {}", items.len())));
        }
        items.iter().zip(1..).map(|(given, number)| self.field(number, item, given)).collect()
    }

    /// The items of a list. One item alone is a list of it, and Lua's empty table is an empty list.
    fn items<'v>(&self, item: &Type, given: &'v Value) -> &'v [Value] {
        match given {
            Value::Array(parts) if matches!(item, Type::Position(_)) && self.is_pair(parts) => {
                std::slice::from_ref(given)
            }
            Value::Array(items) => items,
            Value::Object(table) if table.is_empty() => &[],
            Value::Null => &[],
            Value::Bool(_) | Value::Number(_) | Value::String(_) | Value::Object(_) => {
                std::slice::from_ref(given)
            }
        }
    }

    /// Values by name, from a table or from a list of pairs.
    fn pairs(&mut self, item: &Type, given: &Value) -> Read<Vec<(String, Value)>> {
        let mut read = |name: &str, value| Ok((name.to_owned(), self.field(name, item, value)?));
        if let Some(table) = given.as_object() {
            return table.iter().map(|(name, value)| read(name, value)).collect();
        }
        let pairs = given
            .as_array()
            .and_then(|pairs| pairs.iter().map(as_pair).collect::<Option<Vec<_>>>());
        match pairs {
            Some(pairs) => pairs.into_iter().map(|(name, value)| read(name, value)).collect(),
            None => Err(self.wrong("values by name", given)),
        }
    }

    /// The field being read, as an error begins.
    fn subject(&self) -> String {
        if self.path.is_empty() { "it".into() } else { format!("`{}`", self.path.join(".")) }
    }

    fn fault(&self, predicate: impl Display) -> Error {
        Error::Invalid(format!("{} {predicate}", self.subject()))
    }

    fn cause(&self, cause: impl Display) -> Error {
        Error::Invalid(format!("{}: {cause}", self.subject()))
    }

    fn wrong(&self, wanted: impl Display, given: &Value) -> Error {
        self.fault(format!("takes {wanted}, not {}", shown(given)))
    }

    fn unknown<'k>(
        &self,
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Error {
        self.cause(suggest::unknown(what, &shortened(word), known))
    }

    /// Refuses a table that has any other key.
    fn only_keys(&self, table: &Map<String, Value>, known: &[&str]) -> Read<()> {
        match table.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(self.stray_key(key, known.iter().copied())),
            None => Ok(()),
        }
    }

    fn stray_key<'k>(&self, key: &str, known: impl IntoIterator<Item = &'k str>) -> Error {
        self.fault(format!("has no key `{}`{}", shortened(key), suggest::hint(key, known)))
    }
}

fn as_pair(pair: &Value) -> Option<(&str, &Value)> {
    let [name, value] = &pair.as_array()?[..] else { return None };
    Some((name.as_str()?, value))
}

/// An error must not repeat a megabyte of the input.
fn shortened(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

fn shown(given: &Value) -> String {
    match given {
        Value::Null => "nothing".into(),
        Value::Bool(_) | Value::Number(_) => given.to_string(),
        Value::String(text) => format!("`{}`", shortened(text)),
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "a table".into(),
    }
}
