//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use alife_runtime::save::SaveFile;

#[derive(Debug)]
pub(crate) enum Failure {
    /// A bad argument or input file.
    Input(String),
    /// A check failed, or the work could not be done.
    Work(String),
    /// Whoever read the output has seen enough, as `head` does.
    PipeClosed,
}

impl Failure {
    pub(crate) fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    /// The failure for a bad save. It says where the save before it is, if that is there.
    pub(crate) fn in_save(path: &Path, cause: impl Display) -> Self {
        let previous = SaveFile::new(path).previous_path();
        let hint =
            previous.is_file().then(|| format!("; the save before it is {}", previous.display()));
        Self::in_file(path, format!("{cause}{}", hint.unwrap_or_default()))
    }

    pub(crate) fn work(cause: impl Display) -> Self {
        Self::Work(cause.to_string())
    }

    pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::Work(format!("cannot write {}: {cause}", path.display()))
    }

    /// The same failure, with the name of the part of the work that it was in before its message.
    pub(crate) fn within(self, part: impl Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{part}: {message}")),
            Self::Work(message) => Self::Work(format!("{part}: {message}")),
            Self::PipeClosed => self,
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Input(message) => (2, message),
            Self::Work(message) => (1, message),
            Self::PipeClosed => return ExitCode::SUCCESS,
        };
        // With standard error closed too, the status is all that is left to say.
        let _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(status)
    }
}
