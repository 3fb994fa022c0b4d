#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
// A wildcard must not hide a variant that is added to one of our enums.
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod arguments;
mod commands;
mod event_log;
mod failure;
mod fight_log;
mod files;
mod output;
mod own_map;
mod scenario_options;
mod seeds;
mod simulation;
mod sketch;
mod story;
mod summary;
mod table;
mod timing;
mod war_report;
mod world_warnings;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::failure::Failure;
use crate::output::Output;

/// Keeps thousands of groups alive off screen. Start with `alife run`.
#[derive(Debug, Parser)]
#[command(name = "alife", version, after_help = CONVENTIONS)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document and nothing else
    #[arg(long, global = true, help_heading = "Every command")]
    json: bool,
    /// How many threads to use; results are the same with any number [default: all cores]
    #[arg(long, global = true, help_heading = "Every command", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

const CONVENTIONS: &str = "\
Positions are X,Y in metres east and north of the map's south-west corner.
Durations read 16ms, 90s, 15m, 2h or 7d.
Exit status: 0 done; 1 a check failed or the work could not be done; 2 bad arguments or input.";

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let output = Output::new(arguments.json);
    match start_threads(arguments.threads).and_then(|()| arguments.command.run(output)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn start_threads(threads: Option<u16>) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    pool.build_global().map_err(|cause| Failure::work(format!("cannot start threads: {cause}")))
}

/// Each command, and how to balance a war.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/command-line.md")]
#[doc = include_str!("../manual/balance.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
