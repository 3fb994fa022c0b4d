//! Reading the files that a scenario is made of.

use std::fs::File;
use std::io::Read;
use std::path::Path;

const MOST_BYTES: u64 = 16 << 20;

pub(crate) fn read_limited(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| format!("cannot be read: {cause}"))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(format!("is over the limit of {} MiB", MOST_BYTES >> 20));
    }
    Ok(bytes)
}

/// A path as the scenario gives it, with slashes that work on every system.
pub(crate) fn portable(path: &str) -> String {
    path.replace('\\', "/")
}
