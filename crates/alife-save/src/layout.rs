//! The container's bytes: a header, a table of sections, and their contents.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::Error;
use crate::section::{Section, is_valid_name};

/// The version of the container that this crate writes, and the latest that it reads.
pub const FORMAT_VERSION: u32 = 1;

/// As in PNG, the high bit and the line endings show up a transfer in text mode.
const SIGNATURE: [u8; 10] = *b"\x89ALIFE\r\n\x1a\n";
const CHECKSUM_LEN: usize = 4;
const HEADER_LEN: usize = SIGNATURE.len() + 4 + 8 + CHECKSUM_LEN;

const REQUIRED: u8 = 1;
const COMPRESSED: u8 = 2;

/// What a save's table says, read by [`inspect`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing<'a> {
    /// The version of the container.
    pub format: u32,
    /// The sections, in order of name.
    pub sections: Vec<SectionInfo<'a>>,
}

/// One line of a [`Listing`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SectionInfo<'a> {
    /// Its name and version, and whether it is required.
    pub section: Section<'a>,
    /// The bytes that it holds.
    pub size: u64,
    /// The bytes that it takes in the save.
    pub stored_size: u64,
    /// Whether it is stored compressed.
    pub compressed: bool,
    /// Whether it is all there and passes its checksum.
    pub intact: bool,
}

/// Whether `bytes` begin with a save's signature. Nothing else is checked.
pub fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(&SIGNATURE)
}

/// Lists a save's sections without unpacking them, even if some are damaged or cut off.
///
/// # Errors
///
/// If the header or the table cannot be read.
pub fn inspect(bytes: &[u8]) -> Result<Listing<'_>, Error> {
    let table = Table::read(bytes)?;
    let sections = table.rows.iter().map(|row| SectionInfo {
        section: row.section,
        size: row.size,
        stored_size: row.end - row.start,
        compressed: row.compressed,
        intact: row.stored(bytes).is_some(),
    });
    Ok(Listing { format: table.format, sections: sections.collect() })
}

/// A section as the container holds it.
pub(crate) struct Stored<'a> {
    pub(crate) section: Section<'a>,
    pub(crate) size: u64,
    pub(crate) compressed: bool,
    pub(crate) bytes: Cow<'a, [u8]>,
}

/// `sections` must be in order of name, and each name valid.
pub(crate) fn write(sections: &[Stored<'_>]) -> Vec<u8> {
    let mut table = Vec::new();
    for Stored { section, size, compressed, bytes } in sections {
        table.push(section.name.len() as u8);
        table.extend_from_slice(section.name.as_bytes());
        table.extend_from_slice(&section.version.to_le_bytes());
        table.push(u8::from(section.required) * REQUIRED + u8::from(*compressed) * COMPRESSED);
        table.extend_from_slice(&size.to_le_bytes());
        table.extend_from_slice(&(bytes.len() as u64).to_le_bytes());
        table.extend_from_slice(&checksum(bytes));
    }
    let contents: usize = sections.iter().map(|stored| stored.bytes.len()).sum();
    let mut out = Vec::with_capacity(HEADER_LEN + table.len() + CHECKSUM_LEN + contents);
    out.extend_from_slice(&SIGNATURE);
    out.extend_from_slice(&FORMAT_VERSION.to_le_bytes());
    out.extend_from_slice(&(table.len() as u64).to_le_bytes());
    out.extend_from_slice(&checksum(&out));
    out.extend_from_slice(&table);
    out.extend_from_slice(&checksum(&table));
    for stored in sections {
        out.extend_from_slice(&stored.bytes);
    }
    out
}

/// Every section, once every length and checksum has been found right.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Stored<'_>>, Error> {
    let table = Table::read(bytes)?;
    let found = bytes.len() as u64;
    if found < table.save_len {
        return Err(Error::CutShort { found, needed: table.save_len });
    }
    if found > table.save_len {
        return Err(Error::TrailingBytes { found, expected: table.save_len });
    }
    let checked = table.rows.iter().map(|row @ &Row { section, size, compressed, .. }| {
        let stored = row.stored(bytes);
        let stored = stored.ok_or_else(|| Error::DamagedSection(section.name.into()))?;
        Ok(Stored { section, size, compressed, bytes: stored.into() })
    });
    checked.collect()
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_LEN] {
    crc32fast::hash(bytes).to_le_bytes()
}

/// The bytes from `start` to `end`, less the checksum that closes them.
fn checked_part<'a>(
    bytes: &'a [u8],
    start: usize,
    end: u64,
    mismatch: &'static str,
) -> Result<&'a [u8], Error> {
    let part = usize::try_from(end).ok().and_then(|end| bytes.get(start..end));
    let part = part.ok_or(Error::CutShort { found: bytes.len() as u64, needed: end })?;
    match part.split_last_chunk() {
        Some((part, sum)) if checksum(part) == *sum => Ok(part),
        _ => Err(Error::DamagedTable(mismatch)),
    }
}

fn check_signature(bytes: &[u8]) -> Result<(), Error> {
    let spelled_as_text = || {
        let mut start = [0; 24];
        let visible = bytes.iter().take(start.len()).filter(|byte| **byte != 0);
        start.iter_mut().zip(visible).for_each(|(slot, byte)| *slot = *byte);
        start.windows(6).any(|word| word == b"ALIFE\r" || word == b"ALIFE\n")
    };
    if bytes.is_empty() {
        Err(Error::Empty)
    } else if is_save(bytes) || SIGNATURE.starts_with(bytes) {
        Ok(())
    } else if spelled_as_text() {
        Err(Error::TreatedAsText)
    } else {
        Err(Error::NotASave)
    }
}

struct Table<'a> {
    format: u32,
    rows: Vec<Row<'a>>,
    save_len: u64,
}

impl<'a> Table<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        check_signature(bytes)?;
        // The header has its own checksum, so that damage is never taken for a newer format.
        let header = checked_part(bytes, 0, HEADER_LEN as u64, "the header fails its checksum")?;
        let mut header = Fields(&header[SIGNATURE.len()..]);
        let format = u32::from_le_bytes(header.array()?);
        if format > FORMAT_VERSION {
            return Err(Error::NewerFormat { found: format, known: FORMAT_VERSION });
        }
        if format == 0 {
            return Err(Error::DamagedTable("there is no format 0"));
        }
        let table_len = u64::from_le_bytes(header.array()?);
        let mut save_len = table_len.saturating_add((HEADER_LEN + CHECKSUM_LEN) as u64);
        let mut fields =
            Fields(checked_part(bytes, HEADER_LEN, save_len, "it fails its checksum")?);
        let mut rows: Vec<Row<'a>> = Vec::new();
        while !fields.0.is_empty() {
            let row = Row::read(&mut fields, save_len)?;
            if rows.last().is_some_and(|last| last.section.name >= row.section.name) {
                return Err(Error::DamagedTable("the names repeat or are out of order"));
            }
            save_len = row.end;
            rows.push(row);
        }
        Ok(Self { format, rows, save_len })
    }
}

struct Row<'a> {
    section: Section<'a>,
    compressed: bool,
    size: u64,
    start: u64,
    end: u64,
    checksum: [u8; CHECKSUM_LEN],
}

impl<'a> Row<'a> {
    fn read(fields: &mut Fields<'a>, start: u64) -> Result<Self, Error> {
        let [name_len] = fields.array()?;
        let name = str::from_utf8(fields.slice(name_len.into())?).ok();
        let name = name.filter(|name| is_valid_name(name));
        let name = name.ok_or(Error::DamagedTable("a name is not printable text"))?;
        let version = u32::from_le_bytes(fields.array()?);
        let [flags] = fields.array()?;
        if flags & !(REQUIRED | COMPRESSED) != 0 {
            return Err(Error::DamagedTable("a section has an unknown flag"));
        }
        let compressed = flags & COMPRESSED != 0;
        let size = u64::from_le_bytes(fields.array()?);
        let stored_size = u64::from_le_bytes(fields.array()?);
        let end = start.checked_add(stored_size).filter(|_| compressed || size == stored_size);
        let end = end.ok_or(Error::DamagedTable("a section has an impossible size"))?;
        let section = Section { name, version, required: flags & REQUIRED != 0 };
        Ok(Self { section, compressed, size, start, end, checksum: fields.array()? })
    }

    fn stored<'b>(&self, save: &'b [u8]) -> Option<&'b [u8]> {
        let stored =
            save.get(usize::try_from(self.start).ok()?..usize::try_from(self.end).ok()?)?;
        (checksum(stored) == self.checksum).then_some(stored)
    }
}

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    const UNFINISHED: &'static str = "its last row is unfinished";

    fn slice(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..len).ok_or(Error::DamagedTable(Self::UNFINISHED))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.slice(N)?.try_into().map_err(|_| Error::DamagedTable(Self::UNFINISHED))
    }
}
