//! Reading inputs and writing outputs, with errors that name the file.

use std::fs;
use std::path::Path;

use crate::failure::Failure;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|cause| Failure::in_file(path, format!("cannot be read: {cause}")))
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    fs::write(path, contents).map_err(|cause| Failure::cannot_write(path, cause))
}

/// Refuses, before any long work, an output that has no folder to go in or would replace an input.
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
    let same = |input: &Path| match (input.canonicalize(), output.canonicalize()) {
        (Ok(input), Ok(output)) => input == output,
        _ => input == output,
    };
    if inputs.into_iter().any(same) {
        return Err(Failure::in_file(output, "is another file of this command, and would be lost"));
    }
    Ok(())
}
