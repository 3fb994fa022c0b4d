//! Checks that many tables share: names, references and ranges.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use crate::document::{Entry, Node, decode};
use crate::problem::{Origin, Problems};
use crate::suggest;

/// Takes out and reads each `[[list]]` table.
pub(crate) fn entries<T: DeserializeOwned + Default>(
    root: &mut Node,
    list: &str,
    problems: &mut Problems,
) -> Vec<Entry<T>> {
    let tables = root.take_tables(list, problems);
    tables.into_iter().map(|table| decode(list, table, problems)).collect()
}

/// Takes out the `[[list]]` tables, less those with no name or a name that is taken.
pub(crate) fn named_tables(root: &mut Node, list: &str, problems: &mut Problems) -> Vec<Node> {
    let mut taken = BTreeSet::new();
    let mut tables = root.take_tables(list, problems);
    tables.retain(|table| {
        let cause = match table.name().filter(|name| !name.trim().is_empty()) {
            Some(name) if taken.insert(name.to_owned()) => return true,
            Some(name) => format!("there is already a {list} `{name}`"),
            None => format!("a {list} needs a `name`"),
        };
        problems.add(table.at("name"), cause);
        false
    });
    tables
}

/// The names of one kind of thing.
#[derive(Debug, Clone)]
pub(crate) struct Names {
    what: &'static str,
    names: BTreeSet<String>,
}

impl Names {
    pub(crate) fn new(what: &'static str, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { what, names: names.into_iter().map(Into::into).collect() }
    }

    pub(crate) fn with(&self, what: &'static str, more: &Self) -> Self {
        Self::new(what, self.names.iter().chain(&more.names))
    }

    /// Whether every one of `used` is known. Those that are not are reported.
    pub(crate) fn require(
        &self,
        used: impl IntoIterator<Item: AsRef<str>>,
        at: &Origin,
        problems: &mut Problems,
    ) -> bool {
        let mut all_known = true;
        for name in used.into_iter().filter(|name| !self.names.contains(name.as_ref())) {
            all_known = false;
            if !problems.is_full() {
                let known = self.names.iter().map(String::as_str);
                problems.add(at, suggest::unknown(self.what, name.as_ref(), known));
            }
        }
        all_known
    }
}

impl<T> Entry<T> {
    /// Whether the value of `key`, if it has one, is in range. If not, that is reported.
    pub(crate) fn within<N: PartialOrd + Display>(
        &self,
        key: &str,
        value: Option<N>,
        range: RangeInclusive<N>,
        problems: &mut Problems,
    ) -> bool {
        let Some(value) = value.filter(|value| !range.contains(value)) else { return true };
        let (least, greatest) = range.into_inner();
        problems.add(self.at(key), format!("`{key}`: {value} is not from {least} to {greatest}"));
        false
    }

    /// Whether the table has this key. If not, that is reported.
    pub(crate) fn has(&self, what: &str, key: &str, problems: &mut Problems) -> bool {
        let is_there = self.node.get(key).is_some();
        // A misspelt key has been reported already, and is the likely cause.
        if !is_there && self.is_whole {
            problems.add(self.origin(), format!("a {what} needs `{key}`"));
        }
        is_there
    }
}
