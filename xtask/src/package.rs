//! `cargo xtask package`: everything up to the upload.

use anyhow::Result;

use crate::metadata;
use crate::shell::{Run, command, report};

const REQUIRED_FILES: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "README.md"];

pub(crate) fn run(names: &[&str]) -> Result<()> {
    let packages = metadata::published(names)?;
    let mut problems = Vec::new();
    for name in packages.iter().map(|package| &package.name) {
        let files =
            command("cargo package --quiet --allow-dirty --list --package").arg(name).read()?;
        let absent = REQUIRED_FILES.iter().filter(|file| !files.lines().any(|line| line == **file));
        problems.extend(absent.map(|file| format!("the package {name} has no {file}")));
    }
    report(problems)?;
    // Given several at once, Cargo orders them and builds each against the others' packages.
    command("cargo package --allow-dirty")
        .args(packages.iter().flat_map(|package| ["--package", &package.name]))
        .run()
}
