//! What a `[[force]]` or a `[[parked]]` says, in a form that does not depend on its spelling.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// One force of one side, or one lot of parked vehicles.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Description {
    pub(crate) name: Option<String>,
    /// Its side or faction, or else empty.
    pub(crate) side: String,
    /// Its template or kind of vehicle.
    pub(crate) kind: String,
    /// As written, before `groups` scales it.
    pub(crate) count: u32,
    /// Each other key that is not at its default. So a key that a later release adds is no edit.
    pub(crate) details: BTreeMap<String, String>,
    /// Its template's members and vehicles. They say nothing of which force it is.
    pub(crate) roster: Vec<String>,
}

impl Description {
    /// Adds a key, if it has a value.
    pub(crate) fn with(mut self, key: &str, value: Option<impl Display>) -> Self {
        self.details.extend(value.map(|value| (key.into(), value.to_string())));
        self
    }

    /// All that it says, but for its name.
    pub(crate) fn content(&self) -> (&str, &str, u32, &BTreeMap<String, String>) {
        (&self.side, &self.kind, self.count, &self.details)
    }

    /// Its map and the middle of where it starts, if it says.
    pub(crate) fn start(&self) -> Option<(&String, &String)> {
        self.details.get("map").zip(self.details.get("around"))
    }

    /// What a load calls it.
    pub(crate) fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.to_string())
    }

    /// The keys in which it differs from another, as `` `count` and `orders` ``, if any.
    pub(crate) fn differences(&self, other: &Self) -> String {
        let own = [
            ("side", self.side != other.side),
            ("template", self.kind != other.kind),
            ("count", self.count != other.count),
            ("members", self.kind == other.kind && self.roster != other.roster),
        ];
        let own = own.into_iter().filter(|(_, differs)| *differs).map(|(key, _)| key);
        let added = other.details.keys().filter(|key| !self.details.contains_key(*key));
        let changed = self.details.iter().filter(|(key, it)| other.details.get(*key) != Some(it));
        let details = changed.map(|(key, _)| key).chain(added).map(String::as_str);
        own.chain(details).map(|key| format!("`{key}`")).collect::<Vec<_>>().join(" and ")
    }
}

impl Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.count, self.kind)?;
        if self.side.is_empty() { Ok(()) } else { write!(f, " of {}", self.side) }
    }
}
