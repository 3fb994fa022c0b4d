//! `cargo xtask bench`: one benchmark, built with only its own peers.

use anyhow::{Result, bail};

use crate::metadata::{self, BENCH_MANIFEST};
use crate::shell::{Run, command};
use crate::{frame, require_known};

pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    let (flags, words): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|argument| argument.starts_with('-'));
    if let Some(flag) = flags.iter().find(|flag| **flag != "--json") {
        bail!("`{flag}` was not expected; write `bench NAME [--json] [CASE...]`");
    }
    let benchmarks = metadata::binaries(BENCH_MANIFEST)?;
    let known: Vec<&str> =
        benchmarks.iter().map(|benchmark| &*benchmark.name).chain(["frame"]).collect();
    let Some((name, cases)) = words.split_first() else {
        bail!("name a benchmark: {}", known.join(", "));
    };
    require_known("benchmark", name, known)?;
    if *name == "frame" {
        return frame::run(cases, !flags.is_empty());
    }
    // Cargo reports on standard error, so standard output is the benchmark's alone.
    command(&format!(
        "cargo run --release --manifest-path {BENCH_MANIFEST} --features {name} --bin {name} --"
    ))
    .args(flags)
    .args(cases)
    .run()
}
