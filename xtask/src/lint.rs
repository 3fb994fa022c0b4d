//! The checks that Cargo's own tools make.

use anyhow::Result;

use crate::metadata::{BENCH_MANIFEST, FUZZ_MANIFEST, GAME_MANIFEST, GODOT_MANIFEST};
use crate::shell::{Run, command, require_cargo_tool, run_all};

/// Alone, the plugin asks the same features of Bevy in every step, so Bevy is checked only once.
const MAIN_HALVES: [&str; 2] = ["--workspace --exclude bevy_alife", "--package bevy_alife"];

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
    let others = [BENCH_MANIFEST, FUZZ_MANIFEST].map(|path| format!("--manifest-path {path}"));
    run_all(MAIN_HALVES.map(String::from).into_iter().chain(others).map(|packages| {
        command(&format!(
            "cargo clippy {packages} --all-targets --all-features --keep-going -- -D warnings"
        ))
    }))
}

pub(crate) fn documentation() -> Result<()> {
    run_all(MAIN_HALVES.map(|packages| {
        let mut doc =
            command(&format!("cargo doc {packages} --no-deps --all-features --keep-going"));
        doc.env("RUSTDOCFLAGS", "-D warnings -D missing_docs");
        doc
    }))
}

pub(crate) fn dependencies() -> Result<()> {
    require_cargo_tool("deny")?;
    command("cargo deny --workspace check bans licenses sources").run()
}

pub(crate) fn advisories() -> Result<()> {
    require_cargo_tool("deny")?;
    command("cargo deny --workspace check advisories").run()
}
