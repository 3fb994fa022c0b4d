//! Why a save could not be made or loaded.

use alloc::string::String;
use alloc::vec::Vec;

/// Why a value could not be turned into bytes, or back.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{problem}, at byte {offset}")]
pub struct EncodingError {
    pub(crate) problem: &'static str,
    pub(crate) offset: u64,
}

/// Why a save could not be made or loaded.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no bytes at all.
    #[error("the save is empty")]
    Empty,
    /// The bytes do not begin as a save does.
    #[error("this is not a save: it does not begin with a save's signature")]
    NotASave,
    /// The signature shows that something treated the bytes as text.
    #[error("the save was changed as if it were text; copy it again in binary mode")]
    TreatedAsText,
    /// The bytes stop early.
    #[error("the save is cut short: it has {found} bytes and needs at least {needed}")]
    #[non_exhaustive]
    CutShort {
        /// How many bytes there are.
        found: u64,
        /// How many are known to be needed.
        needed: u64,
    },
    /// Something follows the last section.
    #[error("the save should end after {expected} bytes, but it has {found}")]
    #[non_exhaustive]
    TrailingBytes {
        /// How many bytes there are.
        found: u64,
        /// How many the table accounts for.
        expected: u64,
    },
    /// The header or the table of sections is wrong.
    #[error("the save's table of sections is damaged: {0}")]
    DamagedTable(&'static str),
    /// A section fails its checksum or does not unpack.
    #[error("section `{0}` of the save is damaged")]
    DamagedSection(String),
    /// The container is of a later format.
    #[error(
        "the save is from a newer version: it has format {found}, and this reads up to {known}"
    )]
    #[non_exhaustive]
    NewerFormat {
        /// The save's format version.
        found: u32,
        /// The latest that this crate reads.
        known: u32,
    },
    /// A section is of a later version.
    #[error(
        "the save is from a newer version: section `{name}` has version {found}, and this reads \
         up to {known}"
    )]
    #[non_exhaustive]
    NewerSection {
        /// Which section.
        name: String,
        /// Its version in the save.
        found: u32,
        /// The latest that the reader knows.
        known: u32,
    },
    /// Required sections that the reader does not know.
    #[error(
        "the save is from a newer version or needs an extension: nothing here reads `{}`",
        .0.join("`, `")
    )]
    UnknownSections(Vec<String>),
    /// A section that the reader needs is absent.
    #[error("the save has no section `{0}`")]
    MissingSection(String),
    /// A section is of an earlier version, and nothing brings it up to date.
    #[error(
        "section `{name}` has no migration from version {from}, and version {wanted} is needed"
    )]
    #[non_exhaustive]
    NoMigration {
        /// Which section.
        name: String,
        /// The version that no migration starts from.
        from: u32,
        /// The version that the reader wants.
        wanted: u32,
    },
    /// A migration refused its input.
    #[error("section `{name}` could not be migrated from version {from}: {cause}")]
    #[non_exhaustive]
    MigrationFailed {
        /// Which section.
        name: String,
        /// The version that the migration starts from.
        from: u32,
        /// What the migration said.
        cause: String,
    },
    /// A section is compressed, and the `lz4` feature is off.
    #[error("section `{0}` is compressed; build alife-save with its `lz4` feature to read it")]
    NeedsLz4(String),
    /// The compressed sections would unpack to more than the limit.
    #[error("the save would unpack to {size} bytes, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The bytes that the compressed sections claim to hold.
        size: u64,
        /// The most that was allowed.
        limit: u64,
    },
    /// A section's name breaks the rules.
    #[error("{0:?} cannot name a section: use 1 to 255 bytes and no control characters")]
    BadName(String),
    /// A section of that name is already in the save.
    #[error("the save already has a section `{0}`")]
    DuplicateSection(String),
    /// A value could not be encoded.
    #[error("section `{name}` could not be encoded: {cause}")]
    #[non_exhaustive]
    Encode {
        /// Which section.
        name: String,
        /// What went wrong.
        cause: EncodingError,
    },
    /// A section is intact, but does not hold a value of the type asked for.
    #[error("section `{name}` does not hold what was expected: {cause}")]
    #[non_exhaustive]
    Decode {
        /// Which section.
        name: String,
        /// What went wrong.
        cause: EncodingError,
    },
}

impl Error {
    /// Whether the save itself is at fault, so that an earlier one is worth trying. Otherwise the
    /// save may be sound and the reader unfit for it, and going back would throw progress away.
    pub fn is_damage(&self) -> bool {
        matches!(
            self,
            Self::Empty
                | Self::NotASave
                | Self::TreatedAsText
                | Self::CutShort { .. }
                | Self::TrailingBytes { .. }
                | Self::DamagedTable(_)
                | Self::DamagedSection(_)
                | Self::Decode { .. }
        )
    }
}
