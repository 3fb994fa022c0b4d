//! The workspace's chores. `docs/contributing.md` describes them.

mod bench;
mod book;
mod ci;
mod conformance;
mod csharp;
mod dist;
mod embedded;
mod features;
mod floors;
mod frame;
mod fuzz;
mod godot;
mod header;
mod hidden;
mod hosts;
mod ignored;
mod lint;
mod metadata;
mod package;
mod platforms;
mod publish;
mod replay;
mod semver;
mod shell;
mod sim;
mod windows;

use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};

const USAGE: &str = "\
usage: cargo xtask TASK

  ci [STEP...]                    run every check but `cargo test`, or the steps named
  ci --except STEP...             run every check but those
  bench NAME [--json] [CASE...]   run a benchmark, or the cases that start with CASE
  fuzz [TARGET] [--time 10m]      fuzz every target, or one, for so long each (default 1m)
  sim [SEED | FIRST..END]         run and audit seeded random worlds (default 0..200)
      [--every-behaviour]         give each world all behaviours, not a random few
      [--optimised]               build for longer and run faster, for thousands of seeds
  package [CRATE...]              package and verify every published crate, or those named
  publish [--dry-run]             upload each crate that is not out yet, in dependency order
  dist [native | pack]            make the packages for C, C#, Unity and Godot, in target/dist
  godot                           build the addon's library into its demo project
  semver REV [CRATE...]           check that the API and the C header keep those of a commit";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let arguments = std::env::args_os()
        .skip(1)
        .map(|argument| argument.into_string().map_err(|bytes| anyhow!("{bytes:?} is not UTF-8")))
        .collect::<Result<Vec<String>>>()?;
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    if arguments.iter().any(|argument| matches!(*argument, "--help" | "-h")) {
        println!("{USAGE}\n\nThe steps of `ci`:\n{}", ci::describe_steps());
        return Ok(());
    }
    let Some((&task, rest)) = arguments.split_first() else { bail!("name a task\n\n{USAGE}") };
    shell::enter_workspace_root()?;
    match task {
        "ci" => ci::run(rest),
        "bench" => bench::run(rest),
        "fuzz" => fuzz::run(rest),
        "sim" => sim::run(rest),
        "package" => package::run(rest),
        "publish" => publish::run(rest),
        "dist" => dist::run(rest),
        "godot" => godot::build_demo(),
        "semver" => semver::run(rest),
        _ => bail!("there is no task `{task}`\n\n{USAGE}"),
    }
}

/// Refuses a `name` that is not among those `known`, and lists them.
fn require_known<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<()> {
    let known: Vec<&str> = known.into_iter().collect();
    if !known.contains(&name) {
        bail!("there is no {kind} `{name}`; choose from {}", known.join(", "));
    }
    Ok(())
}
