//! `cargo xtask semver`: the public API against that of an earlier commit.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, command, report, require_cargo_tool};
use crate::{header, metadata};

const HEADER: &str = "crates/alife-ffi/include/alife.h";
const DATA_HEADER: &str = "crates/alife-ffi/include/alife_data.h";

pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    let (revision, names) = arguments.split_first().context("name the commit to compare with")?;
    let commit = command("git rev-parse --quiet --verify --end-of-options")
        .arg(format!("{revision}^{{commit}}"))
        .read()
        .ok()
        .with_context(|| format!("there is no commit `{revision}`"))?;

    let mut libraries = metadata::published(names)?;
    libraries.retain(|package| {
        package.targets.iter().any(|target| target.is("lib") || target.is("rlib"))
    });
    // A crate added since then has no API to keep.
    libraries.retain(|package| {
        command(&format!("git cat-file -e {commit}:crates/{}/Cargo.toml", package.name)).succeeds()
    });
    ensure!(!libraries.is_empty(), "none of these libraries is in `{revision}`");

    if libraries.iter().any(|package| package.name == "alife-ffi") {
        let earlier = command(&format!("git show {commit}:{HEADER}")).read()?;
        report(header::breaks(&earlier, &fs::read_to_string(HEADER)?))?;
        // The first release had no such header.
        if command(&format!("git cat-file -e {commit}:{DATA_HEADER}")).succeeds() {
            let earlier = command(&format!("git show {commit}:{DATA_HEADER}")).read()?;
            report(header::breaks(&earlier, &fs::read_to_string(DATA_HEADER)?))?;
        }
    }
    require_cargo_tool("semver-checks")?;
    // No version number excuses a break.
    command(&format!("cargo semver-checks --release-type minor --baseline-rev {commit}"))
        .args(libraries.iter().flat_map(|package| ["--package", &package.name]))
        .run()
}
