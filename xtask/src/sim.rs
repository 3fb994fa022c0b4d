//! `cargo xtask sim`: seeded random worlds, audited. The trials are in `alife-sandbox`.

use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, build_with_the_tests, command};

const OPTIMISED: &str = "--optimised";

/// Both builds keep overflow checks and debug assertions. The plain one shares its work with the tests.
pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    let mut trials = if arguments.contains(&OPTIMISED) {
        command("cargo run --quiet --profile checked -p alife-sandbox --example sim --")
    } else {
        Command::new(build_with_the_tests("--example sim")?.join("examples/sim"))
    };
    trials.args(arguments.iter().filter(|argument| **argument != OPTIMISED)).run()
}

pub(crate) fn briefly() -> Result<()> {
    run(&["0..170"])?;
    run(&["0..30", "--every-behaviour"])
}
