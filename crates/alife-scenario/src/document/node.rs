//! A value of a scenario file, with where it was written.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::Preset;
use crate::problem::{Origin, Problems};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Node {
    pub(crate) value: Value,
    pub(crate) origin: Origin,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    /// Text, a number or a switch. Whoever reads it knows which it should be.
    Word(String),
    List(Vec<Node>),
    Table(BTreeMap<String, Node>),
}

impl Node {
    pub(crate) fn word(text: impl Into<String>, origin: &Origin) -> Self {
        Self { value: Value::Word(text.into()), origin: origin.clone() }
    }

    pub(crate) fn table(origin: &Origin) -> Self {
        Self { value: Value::Table(BTreeMap::new()), origin: origin.clone() }
    }

    pub(crate) fn as_word(&self) -> Option<&str> {
        match &self.value {
            Value::Word(word) => Some(word),
            Value::List(_) | Value::Table(_) => None,
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        match &self.value {
            Value::Table(table) => table.get(key),
            Value::Word(_) | Value::List(_) => None,
        }
    }

    pub(crate) fn take(&mut self, key: &str) -> Option<Self> {
        match &mut self.value {
            Value::Table(table) => table.remove(key),
            Value::Word(_) | Value::List(_) => None,
        }
    }

    pub(crate) fn table_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Table(table) = &mut self.value else { return None };
        table.get_mut(key).filter(|inner| matches!(inner.value, Value::Table(_)))
    }

    /// Takes these keys out, as a table of their own.
    pub(crate) fn take_keys(&mut self, keys: &[&str]) -> Self {
        let taken = keys.iter().filter_map(|key| Some(((*key).to_owned(), self.take(key)?)));
        Self { value: Value::Table(taken.collect()), origin: self.origin.clone() }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.get("name")?.as_word()
    }

    /// Where a dotted key was written, or else the nearest table around it.
    pub(crate) fn at(&self, key: &str) -> &Origin {
        let (first, rest) = key.split_once('.').unwrap_or((key, ""));
        self.get(first).map_or(&self.origin, |inner| inner.at(rest))
    }

    /// The value at a dotted key.
    pub(crate) fn find(&self, key: &str) -> Option<&Self> {
        key.split('.').try_fold(self, Self::get)
    }

    /// Where a dotted key was written, unless it was not, or is left over from a preset.
    pub(crate) fn written_at(&self, key: &str) -> Option<&Origin> {
        self.find(key).map(|node| &node.origin).filter(|origin| !Preset::wrote(origin))
    }

    /// Where one entry of a list was written.
    pub(crate) fn at_entry(&self, list: &str, index: usize) -> &Origin {
        match self.get(list) {
            Some(Self { value: Value::List(entries), .. }) if index < entries.len() => {
                &entries[index].origin
            }
            _ => self.at(list),
        }
    }

    /// Says that all of it was written at one place.
    pub(crate) fn move_to(&mut self, origin: &Origin) {
        self.origin = origin.clone();
        match &mut self.value {
            Value::Word(_) => {}
            Value::List(list) => list.iter_mut().for_each(|node| node.move_to(origin)),
            Value::Table(table) => table.values_mut().for_each(|node| node.move_to(origin)),
        }
    }

    pub(crate) fn holds_paths(key: &str) -> bool {
        ["heights", "features", "masks", "units", "baked", "import", "loadouts"].contains(&key)
    }

    /// Writes each accent in one way, so that names that look the same are the same. A path is left
    /// alone, since a file system may tell the two ways apart.
    pub(crate) fn compose_accents(&mut self) {
        match &mut self.value {
            Value::Word(word) => *word = word.nfc().collect(),
            Value::List(list) => list.iter_mut().for_each(Self::compose_accents),
            Value::Table(table) => {
                let names = table.iter_mut().filter(|(key, _)| !Self::holds_paths(key));
                names.for_each(|(_, node)| node.compose_accents());
                let entries = std::mem::take(table).into_iter();
                *table = entries.map(|(key, node)| (key.nfc().collect(), node)).collect();
            }
        }
    }

    /// Takes out the `[[key]]` tables.
    pub(crate) fn take_tables(&mut self, key: &str, problems: &mut Problems) -> Vec<Self> {
        let is_table = |node: &Self| matches!(node.value, Value::Table(_));
        match self.take(key) {
            None => Vec::new(),
            Some(Self { value: Value::List(list), .. }) if list.iter().all(is_table) => list,
            Some(other) => {
                let cause = format!("start each {key} with `[[{key}]]`, in double brackets");
                problems.add(&other.origin, cause);
                Some(other).filter(is_table).into_iter().collect()
            }
        }
    }
}
