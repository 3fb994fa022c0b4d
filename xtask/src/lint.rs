//! The checks that Cargo's own tools make.

use anyhow::Result;

use crate::metadata::{BENCH_MANIFEST, FUZZ_MANIFEST, GAME_MANIFEST, GODOT_MANIFEST};
use crate::shell::{Run, command, require_cargo_tool, run_all};

pub(crate) fn format() -> Result<()> {
    // `--all` follows path dependencies, so on the others it would repeat the main workspace.
    run_all([
        command("cargo fmt --check --all"),
        command(&format!("cargo fmt --check --manifest-path {BENCH_MANIFEST}")),
        command(&format!("cargo fmt --check --manifest-path {FUZZ_MANIFEST}")),
        command(&format!("cargo fmt --check --manifest-path {GAME_MANIFEST}")),
        command(&format!("cargo fmt --check --manifest-path {GODOT_MANIFEST}")),
    ])
}

pub(crate) fn clippy() -> Result<()> {
    // The main workspace has the fuzz targets, as the modules of `alife-fuzz-seeds`.
    let bench = format!("--manifest-path {BENCH_MANIFEST}");
    run_all(["--workspace", &bench].map(|packages| {
        command(&format!(
            "cargo clippy {packages} --all-targets --all-features --keep-going -- -D warnings"
        ))
    }))
}

pub(crate) fn documentation() -> Result<()> {
    let mut doc = command("cargo doc --workspace --no-deps --all-features --keep-going");
    doc.env("RUSTDOCFLAGS", "-D warnings -D missing_docs").run()
}

pub(crate) fn dependencies() -> Result<()> {
    require_cargo_tool("deny")?;
    command("cargo deny --workspace check bans licenses sources").run()
}

pub(crate) fn advisories() -> Result<()> {
    require_cargo_tool("deny")?;
    command("cargo deny --workspace check advisories").run()
}
