//! Replacing a save so that a whole one is on disk at every moment.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::disk::{self, if_present};
use super::{SaveFile, ordinary_file};
use crate::{is_save, layout};

const LOCK: &str = ".lock";

/// The steps of a write, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteStep {
    /// Checking the size and what is at the path now.
    Check,
    /// Taking the lock that keeps two writers apart.
    Lock,
    /// Making the temporary file.
    Create,
    /// Filling it.
    Write,
    /// Forcing it to the disk.
    Sync,
    /// Giving the outgoing save a second name.
    Link,
    /// Making that the previous save, or the rejected one.
    Keep,
    /// Renaming the temporary file to be the save.
    Replace,
    /// Forcing the new names to the disk. The new save is in place, but a power cut may undo that.
    SyncFolder,
}

impl fmt::Display for WriteStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Check => "checking it",
            Self::Lock => "making a lock file in its folder",
            Self::Create => "creating a temporary file",
            Self::Write => "writing a temporary file",
            Self::Sync => "syncing a temporary file",
            Self::Link | Self::Keep => "keeping the last save",
            Self::Replace => "putting the new save in place",
            Self::SyncFolder => "syncing its folder",
        })
    }
}

/// A write that failed. Before [`WriteStep::SyncFolder`], the last save is still in place.
#[derive(Debug, thiserror::Error)]
#[error("could not save {} while {step}: {cause}", path.display())]
#[non_exhaustive]
pub struct WriteError {
    /// The save's path.
    pub path: PathBuf,
    /// How far the write got.
    pub step: WriteStep,
    /// What the system said.
    pub cause: io::Error,
}

/// Runs before each step, so that a test can fail it or look at the disk.
type Watcher<'a> = &'a dyn Fn(WriteStep) -> io::Result<()>;

impl SaveFile {
    /// Makes `bytes` the latest save, and what was there the previous one. The folder must exist.
    ///
    /// When `bytes` are a [`Save`](crate::Save) and the file that they replace is not an intact
    /// one, that file is set aside instead, so that it never displaces a good previous save.
    ///
    /// # Errors
    ///
    /// If any step fails.
    pub fn write(&self, bytes: &[u8]) -> Result<(), WriteError> {
        self.write_watched(bytes, &|_| Ok(()))
    }

    /// Finds out, before any long work, whether a save can be written here. It leaves nothing behind.
    ///
    /// # Errors
    ///
    /// If something other than a file is in the way, or no file can be made in the folder.
    pub fn check(&self) -> Result<(), WriteError> {
        let failed = |step| move |cause| self.failure(step, cause);
        self.check_path().map_err(failed(WriteStep::Check))?;
        disk::temporary_for(&self.path).map_err(failed(WriteStep::Create))?;
        let lock = File::options().append(true).open(self.sibling(LOCK));
        if_present(lock).map_err(failed(WriteStep::Lock))?;
        if_present(ordinary_file(&self.previous_path())).map(drop).map_err(failed(WriteStep::Keep))
    }

    /// Moves the latest save, if any, to [`rejected_path`](Self::rejected_path). Call it after your
    /// own validation caused a fall back, or the next write will make the bad save the previous one.
    ///
    /// # Errors
    ///
    /// If it cannot be moved.
    pub fn set_aside(&self) -> Result<(), WriteError> {
        let failed = |step| move |cause| self.failure(step, cause);
        if if_present(ordinary_file(&self.path)).map_err(failed(WriteStep::Check))?.is_none() {
            return Ok(());
        }
        let _lock = self.lock().map_err(failed(WriteStep::Lock))?;
        disk::rename(&self.path, &self.rejected_path()).map_err(failed(WriteStep::Keep))?;
        disk::sync_folder_of(&self.path).map_err(failed(WriteStep::SyncFolder))
    }

    fn check_path(&self) -> io::Result<()> {
        self.path.file_name().ok_or_else(|| io::Error::other("the path names no file"))?;
        if_present(ordinary_file(&self.path)).map(drop)
    }

    fn write_watched(&self, bytes: &[u8], watcher: Watcher<'_>) -> Result<(), WriteError> {
        self.step(WriteStep::Check, watcher, || {
            self.check_size(bytes.len() as u64).and_then(|()| self.check_path())
        })?;
        let _lock = self.step(WriteStep::Lock, watcher, || self.lock())?;
        let (temporary, outgoing) = self.step(WriteStep::Create, watcher, || {
            disk::remove_abandoned(&self.path);
            Ok((disk::temporary_for(&self.path)?, if_present(fs::metadata(&self.path))?))
        })?;
        let (mut file, temporary) = temporary.into_parts();
        self.step(WriteStep::Write, watcher, || file.write_all(bytes))?;
        self.step(WriteStep::Sync, watcher, move || disk::sync(&file))?;
        if let Some(outgoing) = outgoing {
            let kept = if is_save(bytes) && self.is_damaged(outgoing.len()) {
                self.rejected_path()
            } else {
                self.previous_path()
            };
            // A second name, not a rename, so that the path is never without a save.
            let second_name = self.step(WriteStep::Link, watcher, || {
                disk::beside(&self.path, |name| link_or_copy(&self.path, name))
            })?;
            self.step(WriteStep::Keep, watcher, || disk::rename(second_name.path(), &kept))?;
        }
        self.step(WriteStep::Replace, watcher, || disk::rename(&temporary, &self.path))?;
        self.step(WriteStep::SyncFolder, watcher, || disk::sync_folder_of(&self.path))
    }

    fn step<T>(
        &self,
        step: WriteStep,
        watcher: Watcher<'_>,
        work: impl FnOnce() -> io::Result<T>,
    ) -> Result<T, WriteError> {
        watcher(step).and_then(|()| work()).map_err(|cause| self.failure(step, cause))
    }

    fn failure(&self, step: WriteStep, cause: io::Error) -> WriteError {
        WriteError { path: self.path.clone(), step, cause }
    }

    fn is_damaged(&self, size: u64) -> bool {
        match self.check_size(size).and_then(|()| fs::read(&self.path)) {
            Ok(bytes) => layout::read(&bytes).is_err_and(|error| error.is_damage()),
            Err(_) => true,
        }
    }

    /// The system releases the lock if the process dies. The empty file stays, since removing it
    /// would let two writers lock two different files.
    fn lock(&self) -> io::Result<File> {
        let file = File::options().create(true).append(true).read(true).open(self.sibling(LOCK))?;
        match file.lock() {
            Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
            _ => Ok(file),
        }
    }
}

/// FAT and some shared folders have no hard links.
fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| copy_and_sync(from, to))
}

fn copy_and_sync(from: &Path, to: &Path) -> io::Result<()> {
    let mut copy = File::create_new(to)?;
    let copied = File::open(from).and_then(|mut from| io::copy(&mut from, &mut copy));
    // A half-made copy is removed if it can be. The error that matters is the first one.
    copied.and_then(|_| disk::sync(&copy)).inspect_err(|_| _ = fs::remove_file(to))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::string::ToString;
    use std::vec::Vec;

    use super::WriteStep::*;
    use super::*;

    const STEPS: [WriteStep; 9] =
        [Check, Lock, Create, Write, Sync, Link, Keep, Replace, SyncFolder];

    fn file_with_two_saves(folder: &Path) -> SaveFile {
        let file = SaveFile::new(folder.join("game"));
        file.write(b"first").unwrap();
        file.write(b"second").unwrap();
        file
    }

    fn assert_whole_before(step: WriteStep, file: &SaveFile) {
        let expected = match step {
            SyncFolder => ["third", "second"],
            Replace => ["second", "second"],
            Check | Lock | Create | Write | Sync | Link | Keep => ["second", "first"],
        };
        let found = [file.path(), &file.previous_path()].map(|p| fs::read_to_string(p).unwrap());
        assert_eq!(found, expected, "before {step:?}");
    }

    #[test]
    fn a_write_that_fails_at_any_step_leaves_whole_saves_and_no_litter() {
        for failing in STEPS {
            let folder = tempfile::tempdir().unwrap();
            let file = file_with_two_saves(folder.path());
            let fail =
                |step| if step == failing { Err(io::Error::other("disk full")) } else { Ok(()) };
            let error = file.write_watched(b"third", &fail).unwrap_err();
            assert_eq!(error.step, failing);
            assert!(error.to_string().ends_with("disk full"), "{error}");
            assert_whole_before(failing, &file);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3, "save, previous and lock");

            let last = fs::read(file.path()).unwrap();
            file.write(b"fourth").unwrap();
            assert_eq!(fs::read(file.path()).unwrap(), b"fourth");
            assert_eq!(fs::read(file.previous_path()).unwrap(), last);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
        }
    }

    #[test]
    fn both_saves_are_whole_between_any_two_steps_and_the_sync_comes_before_the_renames() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_with_two_saves(folder.path());
        let seen = RefCell::new(Vec::new());
        let look = |step| {
            assert_whole_before(step, &file);
            seen.borrow_mut().push(step);
            Ok(())
        };
        file.write_watched(b"third", &look).unwrap();
        assert_eq!(seen.into_inner(), STEPS);
    }

    #[test]
    fn the_copy_that_stands_in_for_a_link_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let (file, copy) = (file_with_two_saves(folder.path()), folder.path().join("copy"));
        copy_and_sync(file.path(), &copy).unwrap();
        assert_eq!(fs::read(copy).unwrap(), b"second");
    }
}
