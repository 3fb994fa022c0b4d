//! Things found by name, and kept in rows as a small number.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Index;

use crate::error::Error;

/// Something that has a name.
pub(crate) trait Named {
    fn name(&self) -> &str;
}

impl Named for String {
    fn name(&self) -> &str {
        self
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Names<T> {
    what: &'static str,
    entries: Vec<T>,
    numbers: BTreeMap<String, u16>,
}

impl<T: Named> Names<T> {
    pub(crate) fn new(what: &'static str) -> Self {
        Self { what, entries: Vec::new(), numbers: BTreeMap::new() }
    }

    /// Adds an entry, in place of any of the same name.
    pub(crate) fn add(&mut self, entry: T) -> Result<u16, Error> {
        if entry.name().trim().is_empty() {
            return Err(Error::invalid(format!("each {}", self.what), "needs a name"));
        }
        if let Some(&number) = self.numbers.get(entry.name()) {
            self.entries[usize::from(number)] = entry;
            return Ok(number);
        }
        let number = u16::try_from(self.entries.len())
            .map_err(|_| Error::TooMany { what: "names of one kind", limit: 1 << 16 })?;
        self.numbers.insert(entry.name().into(), number);
        self.entries.push(entry);
        Ok(number)
    }

    pub(crate) fn find(&self, name: &str) -> Result<u16, Error> {
        let number = self.numbers.get(name).copied();
        number.ok_or_else(|| Error::UnknownName { what: self.what, name: name.into() })
    }

    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.numbers.get(name).map(|number| &self[*number])
    }

    pub(crate) fn entries(&self) -> &[T] {
        &self.entries
    }

    pub(crate) fn what(&self) -> &'static str {
        self.what
    }
}

impl<T> Index<u16> for Names<T> {
    type Output = T;
    #[inline]
    fn index(&self, number: u16) -> &T {
        &self.entries[usize::from(number)]
    }
}
