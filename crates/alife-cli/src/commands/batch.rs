//! `alife batch`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};

use alife_runtime::Span;
use alife_scenario::{Problem, Scenario};
use indicatif::ProgressBar;
use serde::Serialize;

use crate::failure::Failure;
use crate::output::{Output, counted, note, percent, print_json, progress, warn};
use crate::scenario_options::ScenarioOptions;
use crate::seeds::{Seeds, Shard};
use crate::simulation::{HostOptions, Simulation};
use crate::summary::{Side, Summary};
use crate::table::Table;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Standard output gets a JSON line for each run, in the order of the seeds, and \
standard error\na table of the sides. With --json, both are in one document."
)]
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

/// How one side fared over all the runs.
#[derive(Debug, Serialize)]
struct SideResults {
    name: String,
    /// The share of runs that it ended with more sites than any other, or as many and more members.
    ahead: f64,
    /// The share of runs that it won, if the scenario says how to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<f64>,
    groups: Statistics,
    members: Statistics,
    sites: Statistics,
}

#[derive(Debug, Serialize)]
struct Statistics {
    mean: f64,
    sd: f64,
    min: u64,
    max: u64,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let scenario = arguments.options.source(Some(&arguments.scenario), None)?.read()?;
    let seeds = arguments.seeds.of_shard(arguments.shard);
    let (bar, mut runs) = (progress("running", seeds.len() as u64), Vec::new());
    let said = Mutex::new(BTreeSet::new());
    let say_once = |warning: &Problem| {
        if said.lock().is_ok_and(|mut said| said.insert(warning.to_string())) {
            bar.suspend(|| warn(warning));
        }
    };
    in_order(
        &seeds,
        |seed| run_one(&scenario, seed, arguments, &say_once),
        |summary| {
            bar.inc(1);
            if !output.is_json() {
                bar.suspend(|| print_json(&summary))?;
            }
            runs.push(summary);
            Ok(())
        },
    )?;
    drop(bar);
    let batch = Batch { sides: side_results(&runs), runs };
    if !output.is_json() {
        note(describe(&batch, arguments.span));
    }
    output.json_only(&batch)
}

fn run_one(
    scenario: &Scenario,
    seed: u64,
    arguments: &Arguments,
    say: &impl Fn(&Problem),
) -> Result<Summary, Failure> {
    let run = || {
        let ready = scenario.clone().with_seed(seed).build()?;
        ready.warnings.iter().for_each(say);
        let mut simulation = Simulation::start(ready, &arguments.host)?;
        simulation.run(arguments.span, &ProgressBar::hidden(), |_, _| Ok(()))?;
        Summary::of(simulation.runtime())
    };
    run().map_err(|failure| failure.within(format!("seed {seed}")))
}

/// Works on all threads, and hands over each result as soon as those before it are in.
fn in_order(
    seeds: &[u64],
    work: impl Fn(u64) -> Result<Summary, Failure> + Sync,
    mut take: impl FnMut(Summary) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (next, work) = (&AtomicUsize::new(0), &work);
    // These threads are our own, since in rayon's pool a run that waits for its map would start
    // another run.
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; rayon::current_num_threads()] {
            scope.spawn(move || {
                let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut turns = turns.map_while(|turn| Some((turn, *seeds.get(turn)?)));
                turns.try_for_each(|(turn, seed)| sender.send((turn, work(seed))).ok())
            });
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (turn, result) in receiver {
            waiting.insert(turn, result);
            while let Some(result) = waiting.remove(&due) {
                take(result?)?;
                due += 1;
            }
        }
        Ok(())
    })
}

fn side_results(runs: &[Summary]) -> Vec<SideResults> {
    let outcome = |(index, side): (usize, &Side)| {
        let spread =
            |of: fn(&Side) -> u64| Statistics::of(runs.iter().map(|run| of(&run.sides[index])));
        let is_ahead = |run: &&Summary| {
            let score = |side: &Side| (side.sites, side.members);
            run.sides.iter().filter(|other| score(other) >= score(&run.sides[index])).count() == 1
        };
        let victories = runs.iter().filter_map(|run| run.victory.as_ref());
        let wins = victories.filter(|victory| victory.winners.contains(&side.name)).count();
        SideResults {
            won: runs[0].victory.as_ref().map(|_| wins as f64 / runs.len() as f64),
            name: side.name.clone(),
            ahead: runs.iter().filter(is_ahead).count() as f64 / runs.len() as f64,
            groups: spread(|side| side.groups),
            members: spread(|side| side.members),
            sites: spread(|side| side.sites),
        }
    };
    runs.first().iter().flat_map(|run| &run.sides).enumerate().map(outcome).collect()
}

fn describe(Batch { runs, sides }: &Batch, span: Span) -> String {
    let mut table = Table::headed(["side", "ahead", "sites", "groups", "members"]);
    for SideResults { name, ahead, groups, members, sites, .. } in sides {
        table.row([name, &percent(*ahead), sites, groups, members]);
    }
    let (victories, runs) = (victories(runs, sides), counted(runs.len(), "run"));
    format!(
        "After {runs} of {span}, as mean ± standard deviation (least to most):\n{table}{victories}"
    )
}

/// A line on who won, if the scenario says how to win.
fn victories(runs: &[Summary], sides: &[SideResults]) -> String {
    let won = sides.iter().filter_map(|side| Some(format!("{} {}", side.name, percent(side.won?))));
    let won: Vec<String> = won.collect();
    let share = |has_ended: bool| {
        let victories = runs.iter().filter_map(|run| run.victory.as_ref());
        let with_no_winner =
            victories.filter(|it| it.winners.is_empty() && it.reason.is_some() == has_ended);
        percent(with_no_winner.count() as f64 / runs.len() as f64)
    };
    if won.is_empty() {
        return String::new();
    }
    format!("\nWon by: {}. Drawn: {}. Undecided: {}.", won.join(", "), share(true), share(false))
}

impl Statistics {
    fn of(values: impl Iterator<Item = u64> + Clone) -> Self {
        let runs = values.clone().count() as f64;
        let mean = values.clone().sum::<u64>() as f64 / runs;
        let squares: f64 = values.clone().map(|value| (value as f64 - mean).powi(2)).sum();
        let (min, max) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        Self { mean, sd: (squares / (runs - 1.0).max(1.0)).sqrt(), min, max }
    }
}

impl Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} ± {:.1} ({} to {})", self.mean, self.sd, self.min, self.max)
    }
}
