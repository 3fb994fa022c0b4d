//! The checks that Cargo's own tools make.

use anyhow::Result;

use crate::metadata::{BENCH_MANIFEST, FUZZ_MANIFEST, MAIN_MANIFEST};
use crate::shell::{Run, command, require_cargo_tool, run_all};

pub(crate) fn format() -> Result<()> {
    // `--all` follows path dependencies, so on the other two it would repeat the main workspace.
    run_all([
        command("cargo fmt --check --all"),
        command(&format!("cargo fmt --check --manifest-path {BENCH_MANIFEST}")),
        command(&format!("cargo fmt --check --manifest-path {FUZZ_MANIFEST}")),
    ])
}

pub(crate) fn clippy() -> Result<()> {
    run_all([MAIN_MANIFEST, BENCH_MANIFEST, FUZZ_MANIFEST].map(|manifest| {
        command(&format!(
            "cargo clippy --manifest-path {manifest} --workspace --all-targets --all-features
             --keep-going -- -D warnings"
        ))
    }))
}

pub(crate) fn documentation() -> Result<()> {
    command("cargo doc --workspace --no-deps --all-features --keep-going")
        .env("RUSTDOCFLAGS", "-D warnings -D missing_docs")
        .run()
}

pub(crate) fn dependencies() -> Result<()> {
    require_cargo_tool("deny")?;
    command("cargo deny --workspace check bans licenses sources").run()
}

pub(crate) fn advisories() -> Result<()> {
    require_cargo_tool("deny")?;
    command("cargo deny --workspace check advisories").run()
}
