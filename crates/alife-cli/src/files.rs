//! Reading inputs and writing outputs, with errors that name the file.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use alife_runtime::save::OutputFile;

use crate::failure::Failure;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|cause| Failure::in_file(path, format!("cannot be read: {cause}")))
}

/// As [`read`], but a failure points to the save before this one.
pub(crate) fn read_save(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|cause| Failure::in_save(path, format!("cannot be read: {cause}")))
}

/// Replaces a file whole, or leaves it as it was.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    stage(path, contents)?.commit().map_err(|cause| Failure::cannot_write(path, cause))
}

/// Writes a file that is not yet in its place.
pub(crate) fn stage(path: &Path, contents: impl AsRef<[u8]>) -> Result<OutputFile, Failure> {
    let filled = OutputFile::create(path)
        .and_then(|mut file| file.write_all(contents.as_ref()).map(|()| file));
    filled.map_err(|cause| Failure::cannot_write(path, cause))
}

/// A path as a scenario in `folder` would write it: relative, unless they share only the root.
pub(crate) fn as_seen_from(folder: &Path, path: &Path) -> String {
    let real = |folder: &Path| Path::new(".").join(folder).canonicalize().unwrap_or(folder.into());
    // A symbolic link is not resolved in the last part, since that name tells the format and where
    // the .prj is.
    let (from, to) = (real(folder), real(path.parent().unwrap_or(path)));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let folder: PathBuf =
        if shared > 1 { up.chain(to.iter().skip(shared)).collect() } else { to.clone() };
    let seen = folder.join(path.file_name().unwrap_or_default());
    seen.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Refuses, before any long work, an output that cannot be written or would replace an input.
pub(crate) fn check_output<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Failure> {
    if output.is_dir() {
        return Err(Failure::in_file(output, "is a folder; name a file to write"));
    }
    if let Some(folder) = output.parent().filter(|f| !f.as_os_str().is_empty() && !f.is_dir()) {
        return Err(Failure::in_file(output, format!("there is no folder {}", folder.display())));
    }
    if inputs.into_iter().any(|input| is_same(input, output)) {
        return Err(Failure::in_file(output, "is another file of this command, and would be lost"));
    }
    OutputFile::check(output)
        .map_err(|cause| Failure::in_file(output, format!("cannot be written: {cause}")))
}

/// Whether two paths lead to one file, which need not exist yet.
pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    let real = |path: &Path| {
        let in_folder = || {
            let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
            Some(folder.join(path.file_name()?))
        };
        path.canonicalize().ok().or_else(in_folder).unwrap_or(path.into())
    };
    real(a) == real(b)
}
