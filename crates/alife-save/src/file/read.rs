//! Reading the latest save, or else the previous one.

use std::boxed::Box;
use std::path::PathBuf;
use std::{fs, io};

use super::{SaveFile, ordinary_file};
use crate::Error;

/// Why your validation turned some bytes down, and what should happen next. `?` makes one from a
/// [`Error`], by [`Error::is_damage`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal<E> {
    /// The save is damaged: try the previous one.
    FallBack(E),
    /// The save may be sound, as one from a newer version is: do not go back to an earlier one.
    Stop(E),
}

impl From<Error> for Refusal<Error> {
    fn from(error: Error) -> Self {
        if error.is_damage() { Self::FallBack(error) } else { Self::Stop(error) }
    }
}

/// What [`SaveFile::read`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded<T, E = Error> {
    /// What your validation made of the bytes.
    pub value: T,
    /// Why the latest save was passed over, if this is the previous one. Tell the player.
    pub fell_back: Option<Unusable<E>>,
}

/// Why one file could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Unusable<E = Error> {
    /// There is no such file.
    #[error("{} does not exist", path.display())]
    #[non_exhaustive]
    Missing {
        /// Which file.
        path: PathBuf,
    },
    /// It could not be read.
    #[error("{} could not be read: {cause}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// Which file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Your validation turned it down.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Refused {
        /// Which file.
        path: PathBuf,
        /// What your validation said.
        cause: E,
    },
}

/// Why [`SaveFile::read`] has nothing to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError<E = Error> {
    /// There is neither a save nor a previous one: the only case in which to start afresh.
    #[error("there is no save at {}", .0.display())]
    NoSave(PathBuf),
    /// The latest save is unusable, and there is no previous one or it was not right to try it.
    #[error("{0}")]
    Latest(Unusable<E>),
    /// Both are unusable.
    #[error("{latest}; and the previous save is no use either: {previous}")]
    #[non_exhaustive]
    Both {
        /// What is wrong with the latest.
        latest: Box<Unusable<E>>,
        /// What is wrong with the previous.
        previous: Box<Unusable<E>>,
    },
}

impl SaveFile {
    /// Hands the latest save's bytes to `validate`. If the file is missing, or `validate` answers
    /// [`Refusal::FallBack`], it tries the previous save and says so. It changes nothing on disk.
    ///
    /// A file that cannot be read, for want of permission say, may well be sound, so that is an
    /// error and no reason to fall back.
    ///
    /// # Errors
    ///
    /// If neither save can be used.
    pub fn read<T, E>(
        &self,
        mut validate: impl FnMut(&[u8]) -> Result<T, Refusal<E>>,
    ) -> Result<Loaded<T, E>, ReadError<E>> {
        let latest = match self.read_one(self.path.clone(), &mut validate) {
            Ok(value) => return Ok(Loaded { value, fell_back: None }),
            Err(Refusal::Stop(latest)) => return Err(ReadError::Latest(latest)),
            Err(Refusal::FallBack(latest)) => latest,
        };
        match self.read_one(self.previous_path(), &mut validate) {
            Ok(value) => Ok(Loaded { value, fell_back: Some(latest) }),
            Err(Refusal::FallBack(Unusable::Missing { .. })) => Err(match latest {
                Unusable::Missing { path } => ReadError::NoSave(path),
                Unusable::Unreadable { .. } | Unusable::Refused { .. } => ReadError::Latest(latest),
            }),
            Err(Refusal::FallBack(previous) | Refusal::Stop(previous)) => {
                Err(ReadError::Both { latest: latest.into(), previous: previous.into() })
            }
        }
    }

    fn read_one<T, E>(
        &self,
        path: PathBuf,
        validate: &mut impl FnMut(&[u8]) -> Result<T, Refusal<E>>,
    ) -> Result<T, Refusal<Unusable<E>>> {
        let fits = ordinary_file(&path).and_then(|metadata| self.check_size(metadata.len()));
        match fits.and_then(|()| fs::read(&path)) {
            Ok(bytes) => validate(&bytes).map_err(|refusal| match refusal {
                Refusal::FallBack(cause) => Refusal::FallBack(Unusable::Refused { path, cause }),
                Refusal::Stop(cause) => Refusal::Stop(Unusable::Refused { path, cause }),
            }),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Err(Refusal::FallBack(Unusable::Missing { path }))
            }
            Err(cause) => Err(Refusal::Stop(Unusable::Unreadable { path, cause })),
        }
    }
}
