//! A save in memory.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::layout::{self, Stored};
use crate::section::is_valid_name;
use crate::{Error, Section, decode, encode};

/// The most bytes that a save may unpack to, unless you say otherwise: 1 GiB.
const DEFAULT_LIMIT: u64 = 1 << 30;

/// A set of named sections. One that was loaded borrows its uncompressed sections from the bytes.
///
/// ```
/// use alife_save::{Save, Section};
///
/// const GOLD: Section = Section::required("gold", 1);
/// let mut save = Save::new();
/// save.put(GOLD, &250_u32)?;
/// let bytes = save.to_bytes();
///
/// assert_eq!(Save::from_bytes(&bytes)?.get::<u32>(GOLD)?, 250);
/// # Ok::<(), alife_save::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Save<'a> {
    sections: BTreeMap<String, Contents<'a>>,
}

#[derive(Clone, PartialEq, Eq)]
struct Contents<'a> {
    version: u32,
    required: bool,
    bytes: Cow<'a, [u8]>,
}

impl Contents<'_> {
    fn named<'s>(&'s self, name: &'s str) -> (Section<'s>, &'s [u8]) {
        (Section { name, version: self.version, required: self.required }, &self.bytes)
    }
}

impl<'a> Save<'a> {
    /// A save with no sections.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a save and checks every length and checksum. [`Schema::load`](crate::Schema::load)
    /// also checks versions and runs migrations.
    ///
    /// # Errors
    ///
    /// If any of it is damaged, is of a newer format, or would unpack past 1 GiB.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::from_bytes_within(bytes, DEFAULT_LIMIT)
    }

    /// As [`from_bytes`](Self::from_bytes), with your own limit on what the compressed sections may
    /// unpack to, all together.
    ///
    /// # Errors
    ///
    /// As [`from_bytes`](Self::from_bytes).
    pub fn from_bytes_within(bytes: &'a [u8], limit: u64) -> Result<Self, Error> {
        let sections = layout::read(bytes)?;
        let compressed = sections.iter().filter(|stored| stored.compressed);
        let size = compressed.map(|stored| stored.size).fold(0, u64::saturating_add);
        if size > limit {
            return Err(Error::TooLarge { size, limit });
        }
        let mut save = Self::new();
        for stored in sections {
            let section = stored.section;
            save.replace(section, if stored.compressed { unpack(&stored)? } else { stored.bytes });
        }
        Ok(save)
    }

    /// Adds a section that holds `value`.
    ///
    /// # Errors
    ///
    /// If the name is invalid or taken, or the value cannot be encoded.
    pub fn put<T: Serialize + ?Sized>(
        &mut self,
        section: Section<'_>,
        value: &T,
    ) -> Result<(), Error> {
        let failed = |cause| Error::Encode { name: section.name.into(), cause };
        self.put_bytes(section, encode(value).map_err(failed)?)
    }

    /// Adds a section of raw bytes, owned or borrowed.
    ///
    /// # Errors
    ///
    /// If the name is invalid or taken.
    pub fn put_bytes(
        &mut self,
        section: Section<'_>,
        bytes: impl Into<Cow<'a, [u8]>>,
    ) -> Result<(), Error> {
        if !is_valid_name(section.name) {
            return Err(Error::BadName(section.name.into()));
        }
        if self.sections.contains_key(section.name) {
            return Err(Error::DuplicateSection(section.name.into()));
        }
        self.replace(section, bytes.into());
        Ok(())
    }

    /// Adds each section of `other` whose name is not here yet, without copying it. This is how
    /// the sections from [`Schema::unknown`](crate::Schema::unknown) are written back.
    pub fn keep(&mut self, other: &'a Save<'_>) {
        for (section, bytes) in other.sections() {
            if !self.sections.contains_key(section.name) {
                self.replace(section, bytes.into());
            }
        }
    }

    pub(crate) fn replace(&mut self, section: Section<'_>, bytes: Cow<'a, [u8]>) {
        let Section { name, version, required } = section;
        self.sections.insert(name.into(), Contents { version, required, bytes });
    }

    /// The value in a section.
    ///
    /// # Errors
    ///
    /// If the section is absent, has another version, or does not hold a `T`.
    pub fn get<'s, T: Deserialize<'s>>(&'s self, section: Section<'_>) -> Result<T, Error> {
        self.get_optional(section)?.ok_or_else(|| Error::MissingSection(section.name.into()))
    }

    /// The value in a section, or `None` if the section is absent.
    ///
    /// # Errors
    ///
    /// If the section has another version, or does not hold a `T`.
    pub fn get_optional<'s, T: Deserialize<'s>>(
        &'s self,
        section: Section<'_>,
    ) -> Result<Option<T>, Error> {
        let Some((found, bytes)) = self.find(section.name) else { return Ok(None) };
        let (name, found, known) = (section.name.into(), found.version, section.version);
        match found.cmp(&known) {
            Ordering::Greater => Err(Error::NewerSection { name, found, known }),
            Ordering::Less => Err(Error::NoMigration { name, from: found, wanted: known }),
            Ordering::Equal => {
                decode(bytes).map(Some).map_err(|cause| Error::Decode { name, cause })
            }
        }
    }

    /// The section with this name, whatever its version, and its bytes.
    pub fn find(&self, name: &str) -> Option<(Section<'_>, &[u8])> {
        self.sections.get_key_value(name).map(|(name, contents)| contents.named(name))
    }

    /// Every section and its bytes, in order of name.
    pub fn sections(&self) -> impl ExactSizeIterator<Item = (Section<'_>, &[u8])> {
        self.sections.iter().map(|(name, contents)| contents.named(name))
    }

    /// Drops each section for which `wanted` is false.
    pub fn retain(&mut self, mut wanted: impl FnMut(Section<'_>) -> bool) {
        self.sections.retain(|name, contents| wanted(contents.named(name).0));
    }

    /// The same save, borrowing nothing.
    pub fn into_owned(self) -> Save<'static> {
        let sections = self.sections.into_iter().map(|(name, contents)| {
            let Contents { version, required, bytes } = contents;
            (name, Contents { version, required, bytes: bytes.into_owned().into() })
        });
        Save { sections: sections.collect() }
    }

    /// The save as bytes. They depend on the sections alone, not on the order that they came in.
    pub fn to_bytes(&self) -> Vec<u8> {
        layout::write(&self.stored())
    }

    /// The save as bytes, with each section compressed if that makes it smaller. Needs the `lz4`
    /// feature.
    #[cfg(feature = "lz4")]
    pub fn to_compressed_bytes(&self) -> Vec<u8> {
        let mut sections = self.stored();
        // What would not unpack within the default limit stays as it is, so that it always loads.
        let mut room = DEFAULT_LIMIT;
        for stored in &mut sections {
            if stored.size <= room
                && let Some(packed) = crate::lz4::pack(&stored.bytes)
            {
                room -= stored.size;
                (stored.compressed, stored.bytes) = (true, packed.into());
            }
        }
        layout::write(&sections)
    }

    fn stored(&self) -> Vec<Stored<'_>> {
        let stored = self.sections().map(|(section, bytes)| Stored {
            section,
            size: bytes.len() as u64,
            compressed: false,
            bytes: bytes.into(),
        });
        stored.collect()
    }
}

#[cfg(feature = "lz4")]
fn unpack(stored: &Stored<'_>) -> Result<Cow<'static, [u8]>, Error> {
    let bytes = crate::lz4::unpack(&stored.bytes, stored.size);
    bytes.map(Cow::Owned).ok_or_else(|| Error::DamagedSection(stored.section.name.into()))
}

#[cfg(not(feature = "lz4"))]
fn unpack(stored: &Stored<'_>) -> Result<Cow<'static, [u8]>, Error> {
    Err(Error::NeedsLz4(stored.section.name.into()))
}

impl fmt::Debug for Save<'_> {
    /// Sizes only: the contents run to megabytes.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.sections().map(|(name, bytes)| (name, bytes.len()))).finish()
    }
}
