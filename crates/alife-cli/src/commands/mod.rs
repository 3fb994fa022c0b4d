//! The subcommands, a file each.

mod bake;
mod batch;
mod calibrate;
mod check;
mod explain;
mod fight;
mod fight_setup;
mod inspect;
mod moving_ai;
mod new;
mod route;
mod run;
mod terrain;

use crate::failure::Failure;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Run a scenario with a stand-in host, and say what happened
    Run(run::Arguments),
    /// Write a commented scenario to start from
    New(new::Arguments),
    /// Validate a scenario and its terrain, and report every problem at once
    Check(check::Arguments),
    /// Say why a group is where it is, and in the state that it is in
    Explain(explain::Arguments),
    /// Run a scenario with many seeds, on all cores
    Batch(batch::Arguments),
    /// Write a scenario's terrain and route grids to a file, so that a big map starts at once
    Bake(bake::Arguments),
    /// Read terrain and describe it
    Terrain(terrain::Arguments),
    /// Plan one route over terrain, or every query of a Moving AI scenario
    Route(route::Arguments),
    /// Give the odds of a fight between two rosters
    Fight(fight::Arguments),
    /// Fit unit strengths to recorded fights
    Calibrate(calibrate::Arguments),
    /// Verify a save and describe it
    Inspect(inspect::Arguments),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<(), Failure> {
        match self {
            Self::Run(arguments) => run::run(&arguments, output),
            Self::New(arguments) => new::run(&arguments, output),
            Self::Check(arguments) => check::run(&arguments, output),
            Self::Explain(arguments) => explain::run(&arguments, output),
            Self::Batch(arguments) => batch::run(&arguments, output),
            Self::Bake(arguments) => bake::run(&arguments, output),
            Self::Terrain(arguments) => terrain::run(&arguments, output),
            Self::Route(arguments) => route::run(&arguments, output),
            Self::Fight(arguments) => fight::run(&arguments, output),
            Self::Calibrate(arguments) => calibrate::run(&arguments, output),
            Self::Inspect(arguments) => inspect::run(&arguments, output),
        }
    }
}
