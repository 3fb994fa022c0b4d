//! Lists of units as people type them.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use alife_core::NameCount;

use crate::catalogue::{fault_in_name, folded};
use crate::{Error, Fight};

const MOST_KINDS: usize = 1000;

/// Counts of units by name, written `rifleman:8 machine-gunner:1`.
///
/// Spaces, commas or semicolons part the entries. A name with no count is one of that unit, and a
/// name that comes twice adds up.
///
/// ```
/// let roster: alife_combat::Roster = "rifleman:6, sniper; rifleman:2".parse()?;
/// assert_eq!(roster.to_string(), "rifleman:8 sniper:1");
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Roster {
    entries: Vec<(String, u32)>,
    /// Each entry's name in the form that is compared.
    keys: Vec<String>,
    total: u32,
}

fn refusal(text: &str, cause: &'static str) -> Error {
    Error::Roster { text: text.chars().take(120).collect(), cause }
}

impl Roster {
    /// The most fighters on a roster: half of what a fight holds.
    pub(crate) const MOST_FIGHTERS: u32 = Fight::MOST_FIGHTERS as u32 / 2;

    /// Adds `count` of a unit.
    ///
    /// # Errors
    /// If the name is not one that a unit can have, or the roster would pass 500,000 fighters or
    /// 1,000 kinds of unit.
    pub fn add(&mut self, name: &str, count: u32) -> Result<(), Error> {
        if let Some(cause) = fault_in_name(name) {
            return Err(refusal(name, cause));
        }
        if self.total.saturating_add(count) > Self::MOST_FIGHTERS {
            return Err(refusal(name, "takes the roster past 500,000 fighters"));
        }
        let key = folded(name);
        match self.keys.iter().position(|other| *other == key) {
            Some(at) => self.entries[at].1 += count,
            None if count == 0 => {}
            None if self.entries.len() == MOST_KINDS => {
                return Err(refusal(name, "takes the roster past 1,000 kinds of unit"));
            }
            None => {
                self.entries.push((name.into(), count));
                self.keys.push(key);
            }
        }
        self.total += count;
        Ok(())
    }

    /// Each unit's name and count, in the order given.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.entries.iter().map(|(name, count)| (name.as_str(), *count))
    }

    /// How many fighters it lists.
    pub fn total(&self) -> u32 {
        self.total
    }
}

impl FromStr for Roster {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let joined = text.split(':').map(str::trim).collect::<Vec<_>>().join(":");
        for words in joined.split([',', ';']).map(str::split_whitespace) {
            // `heavy gunner:3` is more likely one name than a heavy and three gunners.
            let mut pairs = words.clone().zip(words.skip(1));
            if let Some((word, _)) = pairs.find(|(a, b)| !a.contains(':') && b.contains(':')) {
                return Err(refusal(
                    word,
                    "needs a count, or a hyphen to join it to the next word",
                ));
            }
        }
        let entries = joined.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let mut roster = Self::default();
        for entry in entries.filter(|entry| !entry.is_empty()) {
            if entry.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(refusal(entry, "is a count with no unit"));
            }
            let units = NameCount::new(entry);
            match (units.name(), units.count()) {
                ("", _) => return Err(refusal(entry, "has no name")),
                (name, Some(count)) if !name.contains(':') => roster.add(name, count)?,
                _ => return Err(refusal(entry, "has no whole number after its colon")),
            }
        }
        if roster.total == 0 { Err(refusal(text, "lists nobody")) } else { Ok(roster) }
    }
}

impl fmt::Display for Roster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, (name, count)) in self.entries().enumerate() {
            write!(f, "{}{name}:{count}", if position == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}
