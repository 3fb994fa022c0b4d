//! Runs the trials of a seed, or of `FIRST..END`. This is what `cargo xtask sim` runs.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use alife_sandbox::sim::{self, Worlds};

fn seeds(text: &str) -> Option<Range<u64>> {
    let seeds = match text.split_once("..") {
        Some((first, end)) => first.parse().ok()?..end.parse().ok()?,
        None => text.parse().ok().and_then(|seed: u64| Some(seed..seed.checked_add(1)?))?,
    };
    Some(seeds).filter(|seeds| !seeds.is_empty())
}

fn main() -> Result<ExitCode, alife_sandbox::Error> {
    let argument = std::env::args().nth(1).unwrap_or_else(|| "0..200".into());
    let Some(seeds) = seeds(&argument) else {
        eprintln!("`{argument}` is neither a seed nor a range of them such as 0..200");
        return Ok(ExitCode::from(2));
    };
    let worlds = Worlds::new()?;
    let (mut passed, mut failed, mut fights, mut spawns) = (0, 0, 0, 0);
    for seed in seeds {
        let outcome = catch_unwind(AssertUnwindSafe(|| sim::run(&worlds, seed)));
        match outcome.map_or(Err("it panicked".into()), |run| run.map_err(|e| e.to_string())) {
            Ok(totals) => {
                passed += 1;
                fights += totals.fights_started;
                spawns += totals.members_spawned;
            }
            Err(cause) => {
                failed += 1;
                println!("seed {seed}: {cause}\n  replay it with: cargo xtask sim {seed}");
            }
        }
    }
    println!("{passed} seeds passed, with {fights} fights and {spawns} spawns; {failed} failed");
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
