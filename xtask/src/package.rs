//! `cargo xtask package`: everything up to the upload.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::Result;

use crate::metadata;
use crate::shell::{Run, command, report};

const OUTPUT: &str = "target/package";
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

    // Cargo caches each package by version and folder, so in a folder that was used before it would
    // verify against stale code.
    let scratch = PathBuf::from(format!("target/package-{}", UNIX_EPOCH.elapsed()?.as_nanos()));
    // Given several at once, Cargo orders them and builds each against the others' packages.
    let outcome = command("cargo package --allow-dirty --target-dir")
        .arg(&scratch)
        .args(packages.iter().flat_map(|package| ["--package", &package.name]))
        .run()
        .and_then(|()| keep_packages(&scratch.join("package")));
    if scratch.exists() {
        fs::remove_dir_all(&scratch)?;
    }
    outcome
}

fn keep_packages(built: &Path) -> Result<()> {
    fs::create_dir_all(OUTPUT)?;
    for entry in fs::read_dir(built)? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "crate") {
            let kept = Path::new(OUTPUT).join(entry.file_name());
            fs::rename(entry.path(), &kept)?;
            println!("{}", kept.display());
        }
    }
    Ok(())
}
