//! What is wrong with a file, before the file has been named.

use alloc::string::{String, ToString};
use core::fmt::Display;

use crate::Error;

#[derive(Debug)]
pub(super) struct Fault {
    place: Option<String>,
    cause: String,
}

impl Fault {
    pub(super) fn new(cause: impl Display) -> Self {
        Self { place: None, cause: cause.to_string() }
    }

    pub(super) fn at(self, place: impl Display) -> Self {
        Self { place: Some(place.to_string()), ..self }
    }

    pub(super) fn in_file(self, file: &str) -> Error {
        Error::File { file: file.into(), at: self.place, cause: self.cause }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

/// Text from a file, short and printable enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let shown = text.chars().take(32).map(|c| if c.is_control() { '?' } else { c });
    let more = if text.chars().nth(32).is_some() { "…" } else { "" };
    alloc::format!("`{}{more}`", shown.collect::<String>())
}
