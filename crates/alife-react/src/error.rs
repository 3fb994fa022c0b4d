//! Why a bus refused a change.

use alloc::string::String;

/// The most classes that a bus can have.
pub(crate) const MAX_CLASSES: usize = 32;

/// Why a bus refused a change. It is left as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two classes, two causes or two consequences have this name, on the bus or in a record.
    #[error("the name `{0}` is used twice")]
    Duplicate(String),
    /// The class with this name is one more than a bus can have.
    #[error("there is no room for the class `{0}`; a bus has at most {MAX_CLASSES}")]
    TooManyClasses(String),
    /// The class is not one of this bus's.
    #[error("the class belongs to another bus")]
    UnknownClass,
}

/// Refuses `name` if it is among `taken`.
pub(crate) fn require_new<'a>(
    name: &str,
    mut taken: impl Iterator<Item = &'a str>,
) -> Result<(), Error> {
    if taken.any(|other| other == name) { Err(Error::Duplicate(name.into())) } else { Ok(()) }
}
