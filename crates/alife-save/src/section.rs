//! What names a section.

/// A section's name and version, and whether a reader must understand it.
///
/// A name is 1 to 255 bytes of UTF-8 with no control characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Section<'a> {
    pub(crate) name: &'a str,
    pub(crate) version: u32,
    pub(crate) required: bool,
}

impl<'a> Section<'a> {
    /// A section without which the save means nothing. A reader that does not know it refuses the
    /// save.
    pub const fn required(name: &'a str, version: u32) -> Self {
        Self { name, version, required: true }
    }

    /// A section that may be absent. A reader that does not know it can keep it for one that does.
    pub const fn optional(name: &'a str, version: u32) -> Self {
        Self { name, version, required: false }
    }

    /// The section's name.
    pub const fn name(self) -> &'a str {
        self.name
    }

    /// The version of its contents.
    pub const fn version(self) -> u32 {
        self.version
    }

    /// Whether a reader must understand it.
    pub const fn is_required(self) -> bool {
        self.required
    }
}

pub(crate) fn is_valid_name(name: &str) -> bool {
    (1..=255).contains(&name.len()) && !name.contains(char::is_control)
}
