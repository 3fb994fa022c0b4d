//! The layout of a saved type, found by letting it deserialise from a tracer. A frozen save shows
//! only the variants and the lists that happen to be in it; this shows them all.
//!
//! `serde-reflection` does not fit. It knows a record by its bare name, so it misses all but the first
//! use of a generic one, and several of ours share a name. It also finds an enum's variants only if that
//! enum is traced by itself, which another crate's private one cannot be.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::de::value::{Error, MapDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

/// Checks a type against the lines in the file `pinned`, but for the options named in `leave_out`.
/// With `UPDATE_DOCS` set, new lines are added. A line is never taken out but by hand.
///
/// # Panics
///
/// When they differ.
pub fn assert_layout<T: DeserializeOwned>(pinned: &str, leave_out: &[&str]) {
    let present = layout::<T>(leave_out);
    let text = fs::read_to_string(pinned).unwrap_or_default();
    let known: BTreeSet<String> = text.lines().map(String::from).collect();
    let lost: Vec<_> = known.difference(&present).collect();
    assert!(lost.is_empty(), "saves have these, so changing them takes a new version: {lost:#?}");
    let added: Vec<_> = present.difference(&known).collect();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        let text: String = present.iter().flat_map(|line| [line, "\n"]).collect();
        assert!(fs::write(pinned, text).is_ok(), "cannot write {pinned}");
    } else {
        assert!(added.is_empty(), "UPDATE_DOCS=1 adds these to {pinned}: {added:#?}");
    }
}

/// A line for each struct and each variant.
fn layout<T: DeserializeOwned>(leave_out: &[&str]) -> BTreeSet<String> {
    let mut survey = Survey { leave_out, untried: vec![Choices::new()], ..Survey::default() };
    while let Some(choices) = survey.untried.pop() {
        survey.choices = choices.clone();
        let text_maps = survey.text_maps.len();
        let tracer = Tracer { survey: &mut survey, path: String::new(), kind: &mut String::new() };
        if let Err(error) = T::deserialize(tracer) {
            assert!(
                survey.text_maps.len() > text_maps,
                "the tracer's values were refused: {error}"
            );
            survey.untried.push(choices);
        }
    }
    survey.lines
}

/// The variant to take at each path, where it is not the first.
type Choices = BTreeMap<String, u32>;

#[derive(Default)]
struct Survey<'a> {
    leave_out: &'a [&'a str],
    lines: BTreeSet<String>,
    choices: Choices,
    untried: Vec<Choices>,
    enums_met: BTreeSet<String>,
    /// Settings refuse a made-up key, so once a map is known to be of text it is left empty.
    text_maps: BTreeSet<String>,
}

/// Gives a value of whatever type is asked for, and writes that type into `kind`.
struct Tracer<'a, 'b> {
    survey: &'a mut Survey<'b>,
    path: String,
    kind: &'a mut String,
}

/// Gives one value for each of `names`.
struct Fields<'a, 'b> {
    survey: &'a mut Survey<'b>,
    path: &'a str,
    names: &'a [String],
    kinds: Vec<String>,
}

impl Fields<'_, '_> {
    fn next<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(name) = self.names.get(self.kinds.len()) else { return Ok(None) };
        let (path, mut kind) = (format!("{}.{name}", self.path), String::new());
        let value = seed.deserialize(Tracer { survey: self.survey, path, kind: &mut kind })?;
        self.kinds.push(kind);
        Ok(Some(value))
    }
}

impl<'de> de::SeqAccess<'de> for Fields<'_, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.next(seed)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.next(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.next(seed)?.ok_or_else(|| de::Error::custom("a value without a key"))
    }
}

impl<'b> Tracer<'_, 'b> {
    /// Visits so many unnamed values, and gives their types.
    fn tuple<T>(
        &mut self,
        count: usize,
        visit: impl FnOnce(&mut Fields<'_, 'b>) -> Result<T, Error>,
    ) -> Result<(T, String), Error> {
        let names: Vec<_> = (0..count).map(|at| at.to_string()).collect();
        let mut fields =
            Fields { survey: self.survey, path: &self.path, names: &names, kinds: vec![] };
        Ok((visit(&mut fields)?, fields.kinds.join(", ")))
    }

    fn record<'de, V: Visitor<'de>>(
        self,
        title: &str,
        names: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let names: Vec<_> = names.iter().map(|name| (*name).to_owned()).collect();
        let mut fields =
            Fields { survey: self.survey, path: &self.path, names: &names, kinds: vec![] };
        let value = visitor.visit_seq(&mut fields)?;
        let typed = names.iter().zip(&fields.kinds).map(|(name, kind)| format!("{name}: {kind}"));
        let line = format!("{title} {{ {} }}", typed.collect::<Vec<_>>().join(", "));
        self.survey.lines.insert(line);
        Ok(value)
    }
}

macro_rules! plain {
    ($($method:ident $kind:literal $visit:ident($($value:expr)?),)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.kind.push_str($kind);
            visitor.$visit($($value)?)
        }
    )+};
}

impl<'de> de::Deserializer<'de> for Tracer<'_, '_> {
    type Error = Error;

    plain! {
        deserialize_bool "bool" visit_bool(false),
        deserialize_u8 "u8" visit_u8(1),
        deserialize_u16 "u16" visit_u16(1),
        deserialize_u32 "u32" visit_u32(1),
        deserialize_u64 "u64" visit_u64(1),
        deserialize_i8 "i8" visit_i8(1),
        deserialize_i16 "i16" visit_i16(1),
        deserialize_i32 "i32" visit_i32(1),
        deserialize_i64 "i64" visit_i64(1),
        deserialize_f32 "f32" visit_f32(1.0),
        deserialize_f64 "f64" visit_f64(1.0),
        deserialize_char "char" visit_char('a'),
        // Some saved text must be JSON.
        deserialize_str "text" visit_str("{}"),
        deserialize_string "text" visit_str("{}"),
        deserialize_bytes "bytes" visit_bytes(&[]),
        deserialize_byte_buf "bytes" visit_bytes(&[]),
        deserialize_unit "()" visit_unit(),
    }

    serde::forward_to_deserialize_any! { unit_struct identifier ignored_any }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(de::Error::custom(format!("{} has no fixed layout", self.path)))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.kind.push('?');
        let name = self.path.rsplit('.').next().unwrap_or_default();
        if self.survey.leave_out.contains(&name) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        let (value, kind) = self.tuple(1, |fields| visitor.visit_seq(fields))?;
        self.kind.push_str(&format!("[{kind}]"));
        Ok(value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        mut self,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (value, kinds) = self.tuple(count, |fields| visitor.visit_seq(fields))?;
        self.kind.push_str(&format!("({kinds})"));
        Ok(value)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        const TEXT: &str = "text, text";
        let (value, kinds) = if self.survey.text_maps.contains(&self.path) {
            (visitor.visit_map(MapDeserializer::new([("", ""); 0].into_iter()))?, TEXT.into())
        } else {
            self.tuple(2, |fields| visitor.visit_map(fields))?
        };
        self.kind.push_str(&format!("[({kinds})]"));
        self.survey.text_maps.extend((kinds == TEXT).then_some(self.path));
        Ok(value)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.kind.push_str(name);
        self.record(name, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        mut self,
        name: &str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.kind.push_str(name);
        if self.survey.enums_met.insert(self.path.clone()) {
            for other in 1..variants.len() as u32 {
                let mut choices = self.survey.choices.clone();
                choices.insert(self.path.clone(), other);
                self.survey.untried.push(choices);
            }
        }
        let index = self.survey.choices.get(&self.path).copied().unwrap_or(0);
        let title = format!("{name} {index:02} {}", variants[index as usize]);
        self.path = format!("{}.{index}", self.path);
        visitor.visit_enum(Variant { tracer: self, index, title })
    }
}

struct Variant<'a, 'b> {
    tracer: Tracer<'a, 'b>,
    index: u32,
    title: String,
}

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        seed.deserialize(self.index.into_deserializer()).map(|value| (value, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.tracer.survey.lines.insert(self.title);
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<S::Value, Error> {
        let (value, kind) = self.tracer.tuple(1, |it| de::MapAccess::next_value_seed(it, seed))?;
        self.tracer.survey.lines.insert(format!("{}({kind})", self.title));
        Ok(value)
    }

    fn tuple_variant<V: Visitor<'de>>(
        mut self,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (value, kinds) = self.tracer.tuple(count, |fields| visitor.visit_seq(fields))?;
        self.tracer.survey.lines.insert(format!("{}({kinds})", self.title));
        Ok(value)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.tracer.record(&self.title, fields, visitor)
    }
}

#[cfg(test)]
mod tests {
    #![allow(dead_code)]

    #[derive(serde::Deserialize)]
    struct Save {
        orders: Vec<Order>,
        scratch: Option<u8>,
    }

    #[derive(serde::Deserialize)]
    enum Order {
        Wait,
        Go { to: (f64, f64), pace: Option<Pace> },
    }

    #[derive(serde::Deserialize)]
    enum Pace {
        Walk,
        Run(u16),
    }

    #[test]
    fn every_variant_is_reached_however_deep() {
        assert_eq!(
            Vec::from_iter(super::layout::<Save>(&["scratch"])),
            [
                "Order 00 Wait",
                "Order 01 Go { to: (f64, f64), pace: ?Pace }",
                "Pace 00 Walk",
                "Pace 01 Run(u16)",
                "Save { orders: [Order], scratch: ? }"
            ]
        );
    }
}
