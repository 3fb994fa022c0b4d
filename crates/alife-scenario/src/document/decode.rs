//! From tables to definition structs, with a problem for each key that is at fault.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Deref;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};

use super::{Node, Value};
use crate::problem::{Origin, Problems};
use crate::suggest;

/// A definition, and the table that it was read from.
#[derive(Debug, Clone)]
pub(crate) struct Entry<T> {
    pub(crate) value: T,
    pub(crate) node: Node,
    /// Whether every key was read. Those that were not have their defaults.
    pub(crate) is_whole: bool,
}

impl<T> Entry<T> {
    pub(crate) fn at(&self, key: &str) -> &Origin {
        self.node.at(key)
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.node.origin
    }
}

impl<T> Deref for Entry<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Reads a struct whose fields all have defaults.
pub(crate) fn decode<T: DeserializeOwned + Default>(
    what: &str,
    node: Node,
    problems: &mut Problems,
) -> Entry<T> {
    let read = |table: BTreeMap<String, Node>| {
        T::deserialize(&Node { value: Value::Table(table), origin: node.origin.clone() })
    };
    if let Ok(value) = T::deserialize(&node) {
        return Entry { value, node, is_whole: true };
    }
    let mut sound = BTreeMap::new();
    let Value::Table(table) = &node.value else {
        problems.add(&node.origin, format!("a {what} must be a table"));
        return Entry { value: T::default(), node, is_whole: false };
    };
    for (key, field) in table {
        match read([(key.clone(), field.clone())].into()) {
            Ok(_) => drop(sound.insert(key.clone(), field.clone())),
            Err(Fault::Key(cause)) => problems.add(&field.origin, format!("in a {what}, {cause}")),
            Err(Fault::Value(cause)) => {
                problems.add(&field.origin, format!("`{what}.{key}`: {cause}"));
            }
        }
    }
    let value = problems.note(&node.origin, read(sound)).unwrap_or_default();
    Entry { value, node, is_whole: false }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Key(String),
    #[error("{0}")]
    Value(String),
}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Value(cause.to_string())
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        let unknown = || suggest::unknown("key", field, known.iter().copied());
        Self::Key(suggest::belongs_at_the_top(field).unwrap_or_else(unknown))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::Value(suggest::unknown("choice", word, known.iter().copied()))
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "serde's own words suit its other kinds")]
    fn invalid_type(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::Value(match found {
            Unexpected::Seq => format!("it takes {wanted}, not a list"),
            Unexpected::Map => format!("it takes {wanted}, not a table"),
            _ => format!("it takes {wanted}, not {found}"),
        })
    }
}

impl Node {
    fn parsed<T: std::str::FromStr>(&self, wanted: &str) -> Result<T, Fault> {
        let word = self.as_word().ok_or_else(|| Fault::Value(format!("it takes {wanted}")))?.trim();
        let cause = || suggest::without_comma(word).unwrap_or(format!("`{word}` is not {wanted}"));
        word.parse().map_err(|_| Fault::Value(cause()))
    }

    /// Its items. A word is a list too, parted by commas, as `--set` gives one.
    fn items(&self) -> Result<Vec<Self>, Fault> {
        match &self.value {
            Value::List(list) => Ok(list.clone()),
            Value::Word(word) => {
                let words = word.split(',').map(str::trim).filter(|word| !word.is_empty());
                Ok(words.map(|word| Self::word(word, &self.origin)).collect())
            }
            Value::Table(_) => Err(Fault::Value("it takes a list, not a table".into())),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            let wanted = format!("a whole number from {} to {}", <$type>::MIN, <$type>::MAX);
            visitor.$visit(self.parsed(&wanted)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &Node {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match &self.value {
            Value::Word(word) => visitor.visit_str(word),
            Value::List(list) => visitor.visit_seq(SeqDeserializer::new(list.iter())),
            Value::Table(table) => {
                visitor.visit_map(MapDeserializer::new(table.iter().map(|(k, v)| (k.as_str(), v))))
            }
        }
    }

    whole_numbers! {
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_bool(self.parsed("true or false")?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.parsed::<f64>("a number")? {
            number if number.is_finite() => visitor.visit_f64(number),
            number => Err(Fault::Value(format!("`{number}` is not a finite number"))),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.as_word() == Some("none") { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(SeqDeserializer::new(self.items()?.iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.items()?.len() {
            found if found == len => self.deserialize_seq(visitor),
            found => Err(Fault::Value(format!("it takes {len} values, not {found}"))),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.value {
            Value::Table(_) => self.deserialize_any(visitor),
            Value::Word(_) | Value::List(_) => {
                Err(Fault::Value(format!("it takes a table with any of {}", fields.join(", "))))
            }
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let word: String = self.parsed(&format!("one of {}", words.join(", ")))?;
        visitor.visit_enum(word.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 char str string bytes byte_buf unit unit_struct tuple_struct map identifier
        ignored_any
    }
}

impl IntoDeserializer<'_, Fault> for &Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
