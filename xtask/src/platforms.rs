//! The pinned scene gives one hash on three processors, unoptimised and optimised.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::shell::{command, run_all};

/// Where `.ci/install-tools` puts a toolchain with the other two targets, if the usual one lacks them.
const CROSS_TOOLCHAIN: &str = "target/tools/cross/bin";
const TARGETS: [&str; 3] =
    ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "wasm32-unknown-unknown"];
/// The sandbox depends on these behaviours, but the scene has none, so optimising them would check nothing.
const NOT_IN_THE_SCENE: [&str; 6] =
    ["commander", "people", "quartermaster", "support", "trade", "wildlife"];

/// With the tests' own build, these cover each processor and each level of optimisation once.
const USUAL_RUNS: [(&str, &str); 2] = [(TARGETS[1], "release"), (TARGETS[2], "dev")];

pub(crate) fn check() -> Result<()> {
    let root = env::current_dir()?;
    run_all(USUAL_RUNS.map(|(target, profile)| scene(&root, target, profile)))
}

pub(crate) fn check_every_pairing() -> Result<()> {
    let root = env::current_dir()?;
    let runs = TARGETS.iter().flat_map(|target| ["dev", "release"].map(|it| (*target, it)));
    run_all(runs.map(|(target, profile)| scene(&root, target, profile)))
}

fn scene(root: &Path, target: &str, profile: &str) -> Command {
    let mut test = command(&format!(
        "cargo test --quiet --package alife-sandbox --test pinned --target-dir target/platforms
         --target {target} --profile {profile}"
    ));
    let rustc = root.join(CROSS_TOOLCHAIN).join("rustc");
    if rustc.exists() {
        // It is a release behind, which only the Bevy plugin minds.
        test.env("RUSTC", rustc).arg("--ignore-rust-version");
    }
    let runner = format!("['node', '{}']", root.join("xtask/run-wasm.mjs").display());
    for setting in [
        "profile.dev.opt-level = 0",
        "target.aarch64-unknown-linux-gnu.linker = 'aarch64-linux-gnu-gcc'",
        "target.aarch64-unknown-linux-gnu.runner = 'qemu-aarch64 -L /usr/aarch64-linux-gnu'",
        &format!("target.wasm32-unknown-unknown.runner = {runner}"),
    ] {
        test.args(["--config", setting]);
    }
    for name in NOT_IN_THE_SCENE {
        test.args(["--config", &format!("profile.release.package.alife-{name}.opt-level = 0")]);
    }
    test
}
