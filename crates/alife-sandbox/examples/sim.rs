//! Runs the trials of a seed, or of `FIRST..END`, on all cores. This is what `cargo xtask sim` runs.

use std::num::NonZero;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;

use alife_sandbox::sim::{self, Worlds};

const EVERY_BEHAVIOUR: &str = "--every-behaviour";

#[derive(Default)]
struct Tally {
    passed: u64,
    failed: u64,
    fights: u64,
    spawns: u64,
}

fn seeds(text: &str) -> Option<Range<u64>> {
    let seeds = match text.split_once("..") {
        Some((first, end)) => first.parse().ok()?..end.parse().ok()?,
        None => text.parse().ok().and_then(|seed: u64| Some(seed..seed.checked_add(1)?))?,
    };
    Some(seeds).filter(|seeds| !seeds.is_empty())
}

fn try_seed(worlds: &Worlds, seed: u64, flag: &str, tally: &Mutex<Tally>) {
    let outcome = catch_unwind(AssertUnwindSafe(|| sim::run(worlds, seed)));
    let mut tally = tally.lock().expect("no trial runs under the lock");
    match outcome.map_or(Err("it panicked".into()), |run| run.map_err(|e| e.to_string())) {
        Ok(totals) => {
            tally.passed += 1;
            tally.fights += totals.fights_started;
            tally.spawns += totals.members_spawned;
        }
        Err(cause) => {
            tally.failed += 1;
            println!("seed {seed}: {cause}\n  replay it with: cargo xtask sim {seed} {flag}");
        }
    }
}

fn main() -> Result<ExitCode, alife_sandbox::Error> {
    let (flags, ranges): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == EVERY_BEHAVIOUR);
    let range = if ranges.is_empty() { "0..200".into() } else { ranges.join(" ") };
    let Some(seeds) = seeds(&range) else {
        eprintln!("`{range}` is neither a seed nor a range of them such as 0..200");
        return Ok(ExitCode::from(2));
    };
    let (worlds, flag) = match flags.first() {
        Some(flag) => (Worlds::new()?.with_every_behaviour(), flag.as_str()),
        None => (Worlds::new()?, ""),
    };
    let (seeds, tally) = (Mutex::new(seeds), Mutex::default());
    let next_seed = || seeds.lock().expect("no trial runs under the lock").next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                while let Some(seed) = next_seed() {
                    try_seed(&worlds, seed, flag, &tally);
                }
            });
        }
    });
    let Tally { passed, failed, fights, spawns } =
        tally.into_inner().expect("no trial runs under the lock");
    println!("{passed} seeds passed, with {fights} fights and {spawns} spawns; {failed} failed");
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
