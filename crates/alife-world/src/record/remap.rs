//! Carrying a save's names over to a changed definition.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;

use crate::content::{Named, Names};
use crate::error::Error;

/// What became of the maps, sides, factions, classes, vehicles, templates and sites that a save
/// uses and the definition no longer has. A name that is still defined is left alone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Remap {
    renamed: BTreeMap<String, Vec<String>>,
}

impl Remap {
    pub(crate) const NOTHING: Self = Self { renamed: BTreeMap::new() };

    /// Loads what was called `old` as `new`. Where things of several kinds shared the old name,
    /// give it once for each: each takes the latest new name that its own kind defines.
    #[must_use]
    pub fn rename(mut self, old: impl Into<String>, new: impl Into<String>) -> Self {
        self.renamed.entry(old.into()).or_default().push(new.into());
        self
    }

    /// Removes a site that is no longer defined, with its stock and any orders to garrison it. Of a
    /// faction or a template, it gives up only the groups that were yet to be made.
    #[must_use]
    pub fn remove(self, old: impl Into<String>) -> Self {
        self.rename(old, "")
    }

    /// What a saved name is now: itself if it is still defined, or else its latest new name that
    /// is.
    pub fn resolve<'a>(
        &'a self,
        saved: &'a str,
        is_defined: impl Fn(&str) -> bool,
    ) -> Option<&'a str> {
        [saved].into_iter().chain(self.all(saved)).find(|name| is_defined(name))
    }

    /// Whether a name was given to [`remove`](Self::remove).
    pub fn is_removed(&self, saved: &str) -> bool {
        self.all(saved).any(str::is_empty)
    }

    /// Every name that `old` was given, the latest first, with an empty one for a removal.
    fn all(&self, old: &str) -> impl Iterator<Item = &str> + use<'_> {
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
