//! `cargo xtask sim`: seeded random worlds, audited. The trials are in `alife-sandbox`.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, build_with_the_tests};

/// The development profile is optimised a little, and keeps overflow checks and debug assertions.
pub(crate) fn run(seeds: &[&str]) -> Result<()> {
    ensure!(seeds.len() <= 1, "give one seed, or one range such as 0..200");
    Command::new(build_with_the_tests("--example sim")?.join("examples/sim")).args(seeds).run()
}

pub(crate) fn briefly() -> Result<()> {
    run(&[])
}
