//! The sections that a reader knows, and how their earlier versions are brought up to date.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Save, Section, decode, encode};

type Migration = Box<dyn Fn(&[u8]) -> Result<Vec<u8>, Error> + Send + Sync>;

/// The sections that this version of a game reads, and the migrations from their earlier versions.
///
/// ```
/// use alife_save::{Save, Schema, Section};
///
/// let mut old = Save::new();
/// old.put(Section::required("purse", 1), &3_u32)?;
///
/// // Version 2 counts the purse in pennies.
/// const PURSE: Section = Section::required("purse", 2);
/// let schema = Schema::new().section(PURSE).migration("purse", 1, |pounds: u32| Ok(pounds * 100));
/// assert_eq!(schema.load(&old.to_bytes())?.get::<u32>(PURSE)?, 300);
/// # Ok::<(), alife_save::Error>(())
/// ```
#[derive(Default)]
pub struct Schema {
    known: BTreeMap<String, Known>,
    migrations: BTreeMap<(String, u32), Migration>,
}

#[derive(Debug)]
struct Known {
    version: u32,
    required: bool,
}

impl Schema {
    /// A schema that knows no section.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares a section at its current version, in place of any earlier one of that name. A save
    /// that lacks a required one is refused, so declare as optional any that old saves lack.
    #[must_use]
    pub fn section(mut self, section: Section<'_>) -> Self {
        let Section { name, version, required } = section;
        self.known.insert(name.into(), Known { version, required });
        self
    }

    /// Registers the step from version `from` of a section to the next. It may refuse, with a
    /// reason.
    #[must_use]
    pub fn migration<Old: DeserializeOwned, New: Serialize>(
        self,
        name: &str,
        from: u32,
        step: impl Fn(Old) -> Result<New, String> + Send + Sync + 'static,
    ) -> Self {
        self.register(name, from, move |name, bytes| {
            let old = decode(bytes).map_err(|cause| Error::Decode { name: name.into(), cause });
            let new = step(old?).map_err(|cause| refused(name, from, cause))?;
            encode(&new).map_err(|cause| Error::Encode { name: name.into(), cause })
        })
    }

    /// As [`migration`](Self::migration), for a section of raw bytes.
    #[must_use]
    pub fn migration_of_bytes(
        self,
        name: &str,
        from: u32,
        step: impl Fn(&[u8]) -> Result<Vec<u8>, String> + Send + Sync + 'static,
    ) -> Self {
        self.register(name, from, move |name, bytes| {
            step(bytes).map_err(|cause| refused(name, from, cause))
        })
    }

    fn register(
        mut self,
        name: &str,
        from: u32,
        step: impl Fn(&str, &[u8]) -> Result<Vec<u8>, Error> + Send + Sync + 'static,
    ) -> Self {
        let owned = String::from(name);
        self.migrations.insert((name.into(), from), Box::new(move |bytes| step(&owned, bytes)));
        self
    }

    /// [`Save::from_bytes`], then [`upgrade`](Self::upgrade).
    ///
    /// # Errors
    ///
    /// As those two.
    pub fn load<'a>(&self, bytes: &'a [u8]) -> Result<Save<'a>, Error> {
        self.upgrade(Save::from_bytes(bytes)?)
    }

    /// The save with each known section at its current version. Unknown optional ones stay.
    ///
    /// # Errors
    ///
    /// If a known section is newer, a required one is unknown or absent, or a migration is missing
    /// or fails.
    pub fn upgrade<'a>(&self, mut save: Save<'a>) -> Result<Save<'a>, Error> {
        // First, so that a save from the future is called that, and not something more alarming.
        self.check_not_newer(&save)?;
        for (name, known) in &self.known {
            let Some((found, bytes)) = save.find(name) else {
                if known.required {
                    return Err(Error::MissingSection(name.clone()));
                }
                continue;
            };
            if found.version < known.version {
                let section = Section { name, version: known.version, required: known.required };
                let bytes = self.migrate(section, found.version, bytes)?;
                save.replace(section, bytes.into());
            }
        }
        Ok(save)
    }

    /// A copy of the sections that this schema does not know, to hand to [`Save::keep`] at the next
    /// save.
    pub fn unknown(&self, save: &Save<'_>) -> Save<'static> {
        let mut unknown = Save::new();
        for (section, bytes) in save.sections() {
            if !self.known.contains_key(section.name) {
                unknown.replace(section, bytes.to_vec().into());
            }
        }
        unknown
    }

    fn check_not_newer(&self, save: &Save<'_>) -> Result<(), Error> {
        let mut unknown = Vec::new();
        for (Section { name, version: found, required }, _) in save.sections() {
            match self.known.get(name) {
                Some(&Known { version: known, .. }) if found > known => {
                    return Err(Error::NewerSection { name: name.into(), found, known });
                }
                None if required => unknown.push(name.into()),
                _ => {}
            }
        }
        if unknown.is_empty() { Ok(()) } else { Err(Error::UnknownSections(unknown)) }
    }

    fn migrate(&self, to: Section<'_>, oldest: u32, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        let mut bytes = Cow::Borrowed(bytes);
        for from in oldest..to.version {
            let missing = || Error::NoMigration { name: to.name.into(), from, wanted: to.version };
            bytes =
                self.migrations.get(&(to.name.into(), from)).ok_or_else(missing)?(&bytes)?.into();
        }
        Ok(bytes.into_owned())
    }
}

fn refused(name: &str, from: u32, cause: String) -> Error {
    Error::MigrationFailed { name: name.into(), from, cause }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema")
            .field("known", &self.known)
            .field("migrations", &self.migrations.keys())
            .finish()
    }
}
