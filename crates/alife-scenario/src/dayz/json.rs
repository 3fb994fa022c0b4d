//! JSON as server owners keep it: with comments and last commas, keys in any case, numbers in
//! quotes, and 0 and 1 for switches.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use alife_core::text::{self, Decoded};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Findings;
use crate::problem::Origin;
use crate::suggest;

/// The files nest five deep. The limit keeps any other from using up the stack.
const MOST_DEPTH: u8 = 16;

#[derive(Debug)]
pub(super) enum Json {
    Null,
    /// Text, a number or a switch. Whoever reads it knows which it should be.
    Word(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

#[derive(Clone, Copy)]
struct AtDepth(u8);

impl AtDepth {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        let too_deep = || E::custom(format!("it nests more than {MOST_DEPTH} deep"));
        (self.0 < MOST_DEPTH).then_some(Self(self.0 + 1)).ok_or_else(too_deep)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        AtDepth(0).deserialize(from)
    }
}

impl<'de> DeserializeSeed<'de> for AtDepth {
    type Value = Json;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Json, D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! words {
    ($($visit:ident $type:ty,)*) => {$(
        fn $visit<E: de::Error>(self, value: $type) -> Result<Json, E> {
            Ok(Json::Word(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for AtDepth {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    words! {
        visit_bool bool, visit_i64 i64, visit_u64 u64, visit_i128 i128, visit_u128 u128,
        visit_f64 f64, visit_str &str,
    }

    fn visit_unit<E: de::Error>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let inside = self.deeper()?;
        let items = std::iter::from_fn(|| items.next_element_seed(inside).transpose());
        items.collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let (inside, mut object) = (self.deeper()?, Vec::new());
        while let Some(key) = entries.next_key()? {
            object.push((key, entries.next_value_seed(inside)?));
        }
        Ok(Json::Object(object))
    }
}

/// An object whose keys are taken out one by one, so that those left over can be reported.
#[derive(Debug)]
pub(super) struct Fields {
    file: Origin,
    /// What messages call it, such as `HordeSpawnLocations 2`. Empty for a whole file.
    path: String,
    /// By the key in small letters, each with the key as written.
    values: BTreeMap<String, (String, Json)>,
    asked: Vec<&'static str>,
}

impl Fields {
    pub(super) fn of_file(bytes: &[u8], file: &Origin, findings: &mut Findings) -> Option<Self> {
        let Decoded { text, guess, .. } = text::decode(bytes);
        if let Some(guess) = guess {
            findings.corrections.add(file, format!("it is not UTF-8, so it was read as {guess}"));
        }
        let cause = match json5::from_str(text.trim_end_matches(['\0', '\u{1a}'])) {
            Ok(Json::Object(object)) => {
                return Some(Self::new(file, String::new(), object, findings));
            }
            Ok(_) => "it must be one object, in { }".into(),
            Err(_) if text.trim().is_empty() => "it is empty".into(),
            Err(error) => format!("it is not JSON: {error}"),
        };
        findings.errors.add(file, cause);
        None
    }

    fn new(file: &Origin, path: String, object: Vec<(String, Json)>, found: &mut Findings) -> Self {
        let mut fields =
            Self { file: file.clone(), path, values: BTreeMap::new(), asked: Vec::new() };
        for (key, value) in object {
            if let Some((key, _)) = fields.values.insert(key.trim().to_lowercase(), (key, value)) {
                fields.correct(&key, "it is there twice, so the last one counts", found);
            }
        }
        fields
    }

    fn message(&self, key: &str, cause: impl Display) -> String {
        match self.path.as_str() {
            "" => format!("`{key}`: {cause}"),
            path => format!("{path}, `{key}`: {cause}"),
        }
    }

    pub(super) fn correct(&self, key: &str, cause: impl Display, findings: &mut Findings) {
        findings.corrections.add(&self.file, self.message(key, cause));
    }

    pub(super) fn refuse(&self, key: &str, cause: impl Display, findings: &mut Findings) {
        findings.errors.add(&self.file, self.message(key, cause));
    }

    /// Sets the name that later messages call it by.
    pub(super) fn call(&mut self, what: &str, name: &str) {
        self.path = format!("{what} `{name}`");
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.values.contains_key(&key.to_lowercase())
    }

    pub(super) fn take(&mut self, key: &'static str, findings: &mut Findings) -> Option<Json> {
        self.asked.push(key);
        match self.values.remove(&key.to_lowercase())? {
            (_, Json::Null) => self.correct(key, "it is null, so it counts as left out", findings),
            (_, value) => return Some(value),
        }
        None
    }

    /// Text that is not blank, without the spaces around it.
    pub(super) fn text(&mut self, key: &'static str, findings: &mut Findings) -> Option<String> {
        let Json::Word(word) = self.take(key, findings)? else {
            self.refuse(key, "it takes a single value, not a list or an object", findings);
            return None;
        };
        Some(word.trim().to_owned()).filter(|word| !word.is_empty())
    }

    fn parsed<T>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&str) -> Result<T, String>,
        findings: &mut Findings,
    ) -> Option<T> {
        let is_blank =
            |(_, value): &(_, Json)| matches!(value, Json::Word(w) if w.trim().is_empty());
        if self.values.get(&key.to_lowercase()).is_some_and(is_blank) {
            self.correct(key, "it is blank, so it counts as left out", findings);
        }
        parse(&self.text(key, findings)?).map_err(|cause| self.refuse(key, cause, findings)).ok()
    }

    pub(super) fn switch(&mut self, key: &'static str, findings: &mut Findings) -> Option<bool> {
        let parse = |word: &str| match (word.to_lowercase().as_str(), number_of(word)) {
            ("true" | "yes", _) | (_, Ok(1.0)) => Ok(true),
            ("false" | "no", _) | (_, Ok(0.0)) => Ok(false),
            _ => Err(format!("`{word}` is not 0, 1, true or false")),
        };
        self.parsed(key, parse, findings)
    }

    /// A number, moved into the range if need be.
    pub(super) fn number(
        &mut self,
        key: &'static str,
        range: RangeInclusive<f64>,
        findings: &mut Findings,
    ) -> Option<f64> {
        let (written, (least, greatest)) =
            (self.parsed(key, number_of, findings)?, range.into_inner());
        let number = written.clamp(least, greatest);
        if number != written {
            let cause = format!("{written} is not from {least} to {greatest}, so it is {number}");
            self.correct(key, cause, findings);
        }
        Some(number + 0.0)
    }

    /// A whole number, rounded and moved into the range if need be.
    pub(super) fn count(
        &mut self,
        key: &'static str,
        range: RangeInclusive<f64>,
        findings: &mut Findings,
    ) -> Option<u32> {
        let number = self.number(key, range, findings)?;
        Some(self.rounded(key, number, findings))
    }

    pub(super) fn rounded(&self, key: &str, number: f64, findings: &mut Findings) -> u32 {
        if number.fract() != 0.0 {
            self.correct(
                key,
                format!("{number} is not whole, so it is {}", number.round()),
                findings,
            );
        }
        number.round() as u32
    }

    /// A list of objects. One object alone is a list of one.
    pub(super) fn objects(&mut self, key: &'static str, findings: &mut Findings) -> Vec<Self> {
        let items = match self.take(key, findings) {
            Some(Json::List(items)) => items,
            alone => alone.into_iter().collect(),
        };
        let within = if self.path.is_empty() { String::new() } else { format!("{}, ", self.path) };
        let objects = items.into_iter().zip(1u32..).filter_map(|(item, number)| {
            let Json::Object(object) = item else {
                self.refuse(key, format!("entry {number} must be an object, in {{ }}"), findings);
                return None;
            };
            Some(Self::new(&self.file, format!("{within}{key} entry {number}"), object, findings))
        });
        objects.collect()
    }

    /// Reports the keys that nobody asked for.
    pub(super) fn finish(self, findings: &mut Findings) {
        for (key, _) in self.values.values() {
            if findings.corrections.is_full() {
                break;
            }
            let meant = suggest::nearest(key, self.asked.iter().copied());
            let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            self.correct(key, format!("it is not a known key, so it is left out{hint}"), findings);
        }
    }
}

pub(super) fn number_of(word: &str) -> Result<f64, String> {
    let number =
        word.trim().replace('−', "-").parse::<f64>().ok().filter(|number| number.is_finite());
    number
        .ok_or_else(|| suggest::without_comma(word).unwrap_or(format!("`{word}` is not a number")))
}
