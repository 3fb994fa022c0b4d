//! `cargo xtask semver`: the public API against that of an earlier commit.

use anyhow::{Context, Result, ensure};

use crate::metadata;
use crate::shell::{Run, command, require_cargo_tool};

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

    require_cargo_tool("semver-checks")?;
    command(&format!("cargo semver-checks --baseline-rev {commit}"))
        .args(libraries.iter().flat_map(|package| ["--package", &package.name]))
        .run()
}
