//! Where a group is at each time of day.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::Span;
use serde::{Deserialize, Serialize};

use crate::settings::TOWNSFOLK;

const DAY: Span = Span::from_hours(24);
const MOST_ENTRIES: usize = 96;

/// A day's routine. Every group whose role is its name follows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Timetable {
    /// The role of the groups that follow it. One called `townsfolk` takes the stock one's place.
    pub name: String,
    /// Its entries, in any order. Each lasts until the next, and the last until the first.
    pub day: Vec<TimetableEntry>,
    /// Whether its groups run from fights and gunfire. Turn it off for guards.
    pub flees: bool,
}

/// One part of a day.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TimetableEntry {
    /// The time of day by which the group is there.
    pub from: Span,
    /// Where: `home`, `town` for a spot of its own there, a site's name, or a kind of site for the
    /// nearest to its home.
    pub at: String,
    /// What it does there, in your own words, such as `sleeping`.
    #[serde(default)]
    pub doing: String,
}

impl Default for Timetable {
    fn default() -> Self {
        Self { name: String::new(), day: Vec::new(), flees: true }
    }
}

impl Timetable {
    /// The word for a group's home.
    pub const HOME: &'static str = "home";
    /// The word for a spot of the group's own, in the site that its home is in.
    pub const TOWN: &'static str = "town";

    /// A timetable with no entries yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds an entry.
    #[must_use]
    pub fn entry(mut self, from: Span, at: impl Into<String>, doing: impl Into<String>) -> Self {
        self.day.push(TimetableEntry { from, at: at.into(), doing: doing.into() });
        self
    }

    /// The stock timetable of the people who are drawn from a population.
    pub fn townsfolk() -> Self {
        let entries = [
            (7, Self::TOWN, "working"),
            (12, "market", "shopping"),
            (14, Self::TOWN, "working"),
            (18, "inn", "drinking"),
            (22, Self::HOME, "sleeping"),
        ];
        let add = |all: Self, (hour, at, doing)| all.entry(Span::from_hours(hour), at, doing);
        entries.into_iter().fold(Self::new(TOWNSFOLK), add)
    }

    /// Says why it cannot be followed, if it cannot.
    pub fn check(&self) -> Result<(), String> {
        let fault = |cause: &str| Err(format!("timetable `{}` {cause}", self.name));
        if self.name.trim().is_empty() {
            return Err("each timetable needs a name".into());
        }
        if !(1..=MOST_ENTRIES).contains(&self.day.len()) {
            return fault(&format!("needs 1 to {MOST_ENTRIES} entries in its `day`"));
        }
        for (position, entry) in self.day.iter().enumerate() {
            let is_at_once = |other: &TimetableEntry| between(other.from, entry.from) == Span::ZERO;
            if entry.from > DAY {
                return fault(&format!("has an entry from {}, which is over 24h", entry.from));
            } else if self.day[..position].iter().any(is_at_once) {
                return fault(&format!("has two entries from {}", entry.from));
            } else if entry.at.trim().is_empty() {
                return fault(&format!("needs an `at` in its entry from {}", entry.from));
            }
        }
        Ok(())
    }

    pub(crate) fn sort(&mut self) {
        self.day.sort_by_key(|entry| between(Span::ZERO, entry.from));
    }

    /// The position of the entry that is in force at a time of day.
    pub(crate) fn entry_at(&self, time_of_day: Span) -> usize {
        let age = |position: &usize| between(self.day[*position].from, time_of_day);
        (0..self.day.len()).min_by_key(age).unwrap_or(0)
    }

    pub(crate) fn entry_after(&self, position: usize) -> usize {
        (position + 1) % self.day.len()
    }

    /// The calendar time from a time of day until an entry next begins. It is never zero.
    pub(crate) fn time_until(&self, time_of_day: Span, position: usize) -> Span {
        Some(between(time_of_day, self.day[position].from))
            .filter(|wait| *wait > Span::ZERO)
            .unwrap_or(DAY)
    }
}

/// The calendar time from one time of day forward to another.
fn between(from: Span, to: Span) -> Span {
    let day = DAY.as_micros();
    Span::from_micros((to.as_micros() % day + day - from.as_micros() % day) % day)
}
