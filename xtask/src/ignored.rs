//! The tests that plain `cargo test` ignores because they need more than Rust, such as real maps.

use anyhow::{Result, ensure};

use crate::shell::{Run, command};

/// This one is ignored for its length, so it is left to be run by name.
const TOO_SLOW: &str = "the_three_way_war_stays_alive_for_a_day_on_ten_seeds";

/// It selects the same packages and features as `cargo test --workspace`, and so builds nothing after it.
pub(crate) fn run() -> Result<()> {
    let line =
        format!("cargo test --workspace --tests --no-fail-fast -- --ignored --skip {TOO_SLOW}");
    let listed = command(&line).arg("--list").read()?;
    ensure!(listed.lines().any(|line| line.ends_with(": test")), "there is no ignored test to run");
    command(&line).run()
}
