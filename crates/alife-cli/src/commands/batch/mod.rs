//! `alife batch`.

mod balance;
mod plot;
mod runs;
mod sheet;
mod sides;
mod statistics;
mod vary;

use std::path::{Path, PathBuf};

use alife_runtime::Span;
use alife_scenario::Source;
use serde::Serialize;

use self::plot::Plot;
use self::runs::Runner;
use self::sheet::Sheet;
use self::sides::SideResults;
use crate::failure::Failure;
use crate::files;
use crate::output::{Output, note, print_json};
use crate::scenario_options::ScenarioOptions;
use crate::seeds::{Seeds, Shard};
use crate::simulation::HostOptions;
use crate::summary::Summary;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Standard output gets a JSON line for each run, in the order of the seeds, and \
standard error\na table of the sides. With --vary or --balance, standard output gets the table.\n\
With --json, the runs and the table are one document."
)]
#[command(group = clap::ArgGroup::new("study").args(["vary", "balance"]))]
pub(crate) struct Arguments {
    /// A scenario file, a folder with a scenario.toml, or a preset's name
    scenario: PathBuf,
    /// How long each run lasts
    #[arg(long = "for", value_name = "DURATION", default_value = "2h")]
    span: Span,
    /// The seeds to run, both ends included
    #[arg(long, value_name = "FIRST..LAST", default_value = "1..10")]
    seeds: Seeds,
    /// Run only this part of the seeds; all the parts together are the whole
    #[arg(long, value_name = "N/OF", default_value = "1/1")]
    shard: Shard,
    /// Run every seed with each value of a key, such as force.4.count=70,105,140; repeat it for more keys
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<vary::Variation>,
    /// Find the value of a key at which two sides are level, such as force.4.count=50..200
    #[arg(long, value_name = "KEY=LOW..HIGH")]
    balance: Option<balance::Range>,
    /// The two sides to level, if more than two are at war
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "balance")]
    sides: Vec<String>,
    /// Write the table of --vary or --balance as CSV
    #[arg(long, value_name = "FILE", requires = "study")]
    csv: Option<PathBuf>,
    /// Draw it, as SVG
    #[arg(long, value_name = "FILE.svg", requires = "study")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    options: ScenarioOptions,
    #[command(flatten)]
    host: HostOptions,
}

#[derive(Debug, Serialize)]
struct Batch {
    runs: Vec<Summary>,
    sides: Vec<SideResults>,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let source = arguments.options.source(Some(&arguments.scenario), None)?;
    let seeds = arguments.seeds.of_shard(arguments.shard);
    if seeds.is_empty() && (arguments.balance.is_some() || !arguments.vary.is_empty()) {
        return Err(Failure::input("--shard: there are too few seeds for this shard to get one"));
    }
    match &arguments.balance {
        Some(range) => balance::run(arguments, &source, range, &seeds, output),
        None if !arguments.vary.is_empty() => vary::run(arguments, &source, &seeds, output),
        None => run_seeds(arguments, &source, &seeds, output),
    }
}

fn run_seeds(
    arguments: &Arguments,
    source: &Source,
    seeds: &[u64],
    output: Output,
) -> Result<(), Failure> {
    let scenario = source.read()?;
    let (runner, mut runs) = (Runner::new(arguments, seeds.len()), Vec::new());
    runs::in_order(
        seeds,
        |seed| runner.run(&scenario, *seed),
        |summary| {
            if !output.is_json() {
                runner.bar.suspend(|| print_json(&summary))?;
            }
            runs.push(summary);
            Ok(())
        },
    )?;
    drop(runner);
    let sides = sides::side_results(&runs.iter().collect::<Vec<_>>());
    if !output.is_json() {
        note(sides::describe(&runs, &sides, arguments.span));
    }
    output.json_only(&Batch { runs, sides })
}

impl Arguments {
    /// Refuses a key that a study cannot change, since something else decides it.
    fn check_key(&self, option: &str, key: &str) -> Result<(), Failure> {
        let cause = if key == "seed" {
            "--seeds gives the seeds"
        } else if self.options.set.iter().any(|set| set.key == key) {
            "--set gives it one value"
        } else {
            return Ok(());
        };
        Err(Failure::input(format!("{option} {key}: {cause}")))
    }

    /// Refuses, before any run, a table or a plot that has nowhere to go.
    fn check_outputs(
        &self,
        source: &Source,
        inputs: impl Iterator<Item = PathBuf>,
    ) -> Result<(), Failure> {
        let is_svg =
            |path: &&Path| path.extension().is_none_or(|it| it.eq_ignore_ascii_case("svg"));
        if let Some(plot) = self.plot.as_deref().filter(|path| !is_svg(path)) {
            return Err(Failure::in_file(plot, "a plot is SVG, so its name must end in .svg"));
        }
        let mut taken: Vec<PathBuf> =
            source.path().map(Path::to_owned).into_iter().chain(inputs).collect();
        for output in [&self.csv, &self.plot].into_iter().flatten() {
            files::check_output(output, taken.iter().map(PathBuf::as_path))?;
            taken.push(output.clone());
        }
        Ok(())
    }

    /// Tries each file before it reports a failure, so that one does not cost the other.
    fn write_outputs(&self, sheet: &Sheet, plot: &Plot) -> Result<(), Failure> {
        let listed = self.csv.iter().try_for_each(|path| files::write(path, sheet.to_csv()?));
        let drawn = self.plot.iter().try_for_each(|path| files::write(path, plot.to_svg()));
        listed.and(drawn)
    }
}
