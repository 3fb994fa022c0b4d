//! The subcommands, a file each.

mod calibrate;
mod fight;
mod moving_ai;
mod route;
mod terrain;

use crate::failure::Failure;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Read terrain and describe it
    Terrain(terrain::Arguments),
    /// Plan one route over terrain, or every query of a Moving AI scenario
    Route(route::Arguments),
    /// Give the odds of a fight between two rosters
    Fight(fight::Arguments),
    /// Fit unit strengths to recorded fights
    Calibrate(calibrate::Arguments),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<(), Failure> {
        match self {
            Self::Terrain(arguments) => terrain::run(&arguments, output),
            Self::Route(arguments) => route::run(&arguments, output),
            Self::Fight(arguments) => fight::run(&arguments, output),
            Self::Calibrate(arguments) => calibrate::run(&arguments, output),
        }
    }
}
