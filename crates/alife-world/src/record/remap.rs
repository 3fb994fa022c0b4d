//! Carrying a save's names over to a changed definition.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;

use crate::Error;
use crate::content::{Named, Names};

/// What became of the maps, sides, factions, classes, vehicles, templates and sites that a save uses
/// and the definition no longer has. A name that is still defined is left alone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Remap {
    renamed: BTreeMap<String, Vec<String>>,
}

impl Remap {
    /// Loads what was called `old` as `new`. Where things of several kinds shared the old name, give
    /// it once for each: each takes the latest new name that its own kind defines.
    #[must_use]
    pub fn rename(mut self, old: impl Into<String>, new: impl Into<String>) -> Self {
        self.renamed.entry(old.into()).or_default().push(new.into());
        self
    }

    /// Removes a site that is no longer defined, with its stock and any orders to garrison it.
    #[must_use]
    pub fn remove(self, site: impl Into<String>) -> Self {
        self.rename(site, "")
    }

    /// Every name that `old` was given, the latest first.
    pub fn new_names(&self, old: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.all(old).filter(|new| !new.is_empty())
    }

    /// The same, with an empty name for a removal.
    pub(super) fn all(&self, old: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.renamed.get(old).into_iter().flatten().rev().map(String::as_str)
    }

    /// A saved site's name among those now defined: empty if it was removed, none if it is missing.
    pub(super) fn site<'a>(&'a self, defined: &BTreeSet<&str>, saved: &'a str) -> Option<&'a str> {
        let renamed = self.all(saved).find(|new| new.is_empty() || defined.contains(new));
        Some(saved).filter(|name| defined.contains(name)).or(renamed)
    }
}

/// Gathers every name that is used and missing, so that one error can list them all.
pub(super) type Missing = RefCell<BTreeSet<String>>;

/// The saved positions of one kind of content, as positions in the present definition.
pub(super) struct Translation<'a> {
    what: &'static str,
    saved: &'a [String],
    present: Vec<Option<u16>>,
    missing: &'a Missing,
}

impl<'a> Translation<'a> {
    pub(super) fn new<T: Named>(
        saved: &'a [String],
        names: &Names<T>,
        remap: &Remap,
        missing: &'a Missing,
    ) -> Self {
        let find = |name: &String| {
            names.find(name).ok().or_else(|| remap.all(name).find_map(|new| names.find(new).ok()))
        };
        Self { what: names.what(), saved, present: saved.iter().map(find).collect(), missing }
    }

    pub(super) fn lookup(&self, saved: usize) -> Option<u16> {
        self.present.get(saved).copied().flatten()
    }

    /// Notes the name if it is missing.
    pub(super) fn need(&self, saved: impl Into<usize>) -> Result<(), Error> {
        let saved = saved.into();
        let name = self.saved.get(saved).ok_or_else(|| self.unnamed())?;
        if self.lookup(saved).is_none() {
            self.missing.borrow_mut().insert(format!("{} `{name}`", self.what));
        }
        Ok(())
    }

    pub(super) fn get(&self, saved: impl Into<usize>) -> Result<u16, Error> {
        self.lookup(saved.into()).ok_or_else(|| self.unnamed())
    }

    fn unnamed(&self) -> Error {
        Error::Inconsistent(format!("it uses a {} that it does not name", self.what))
    }
}
