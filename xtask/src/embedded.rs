//! `alife-rate` builds for a chip with no operating system, atomics or floating point.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::shell::{Run, command};

const TARGET: &str = "thumbv6m-none-eabi";

pub(crate) fn check() -> Result<()> {
    let components = Path::new(&command("rustc --print sysroot").read()?).join("lib/rustlib");
    let mut build = command("cargo build --package alife-rate --all-features --target");
    build.arg(TARGET);
    if !components.join(TARGET).exists() {
        ensure!(
            components.join("src/rust/library").exists(),
            "the toolchain has neither {TARGET} nor rust-src; run `rustup target add {TARGET}`"
        );
        // The variable lets a stable toolchain build `core` from its source.
        build.arg("-Zbuild-std=core").env("RUSTC_BOOTSTRAP", "1");
    }
    build.run()
}
