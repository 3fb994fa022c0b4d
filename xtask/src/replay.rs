//! The replay page's script: its types, its lints, and a test in real browsers.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::hosts;
use crate::shell::{Run, command, run_all};

const FOLDER: &str = "crates/alife-replay";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn npm(arguments: &str) -> Command {
    let mut npm = command(&format!("{NPM} {arguments}"));
    npm.current_dir(FOLDER);
    npm
}

pub(crate) fn check() -> Result<()> {
    ensure!(npm("--version").succeeds(), "npm is missing; install Node.js 20.19 or later");
    npm("ci --no-audit --no-fund").run()?;
    let mut test = npm("test");
    test.env("ALIFE", built_command()?).env("HOST_REPLAY", hosts::record_in_c()?);
    run_all([npm("run types"), npm("run lint"), test])
}

/// Builds `alife` as the tests do, to reuse their work, and gives its path.
fn built_command() -> Result<String> {
    let build = "cargo test --workspace --no-run --message-format json-render-diagnostics";
    let messages = command(build).read()?;
    let executables = messages.lines().filter_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        Some(message["executable"].as_str()?.to_owned())
    });
    let is_alife = |path: &String| Path::new(path).file_stem().is_some_and(|stem| stem == "alife");
    executables.into_iter().find(is_alife).context("cargo built no `alife`")
}
