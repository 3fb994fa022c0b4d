//! The `no_std` crates build with no operating system, and `alife-rate` with no atomics or floats.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::metadata;
use crate::shell::{Run, command};

/// A Cortex-M0.
const SMALLEST: &str = "thumbv6m-none-eabi";
/// A Cortex-M4, which has the atomics that `Arc` needs.
const WITH_ATOMICS: &str = "thumbv7em-none-eabi";

pub(crate) fn check() -> Result<()> {
    cross("build --package alife-rate --all-features", SMALLEST, "core")?;
    let mut line = "check --no-default-features".to_owned();
    for package in metadata::published(&[])? {
        if package.categories.iter().any(|category| category.starts_with("no-std")) {
            line += &format!(" --package {}", package.name);
        }
    }
    cross(&line, WITH_ATOMICS, "core,alloc")
}

fn cross(line: &str, target: &str, libraries: &str) -> Result<()> {
    let components = Path::new(&command("rustc --print sysroot").read()?).join("lib/rustlib");
    let mut cargo = command(&format!("cargo {line} --target {target}"));
    if !components.join(target).exists() {
        ensure!(
            components.join("src/rust/library").exists(),
            "the toolchain has neither {target} nor rust-src; run `rustup target add {target}`"
        );
        // The variable lets a stable toolchain build those libraries from their source.
        cargo.arg(format!("-Zbuild-std={libraries}")).env("RUSTC_BOOTSTRAP", "1");
    }
    cargo.run()
}
