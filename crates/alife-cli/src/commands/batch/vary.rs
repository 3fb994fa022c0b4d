//! `alife batch --vary`: the same seeds under each combination of some keys' values.

use std::collections::BTreeMap;
use std::str::FromStr;

use alife_scenario::{Scenario, Source};
use serde::Serialize;

use super::Arguments;
use super::plot::Plot;
use super::runs::{self, Runner};
use super::sheet::{Sheet, cell};
use super::sides::{SideResults, side_results};
use crate::arguments::{Assignment, assignment};
use crate::failure::Failure;
use crate::output::{Output, counted};
use crate::summary::Summary;
use crate::table::Table;

const MOST_COMBINATIONS: usize = 1000;
const MOST_RUNS: usize = 1_000_000;

/// One key, and the values to try.
#[derive(Debug, Clone)]
pub(super) struct Variation {
    key: String,
    values: Vec<String>,
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Assignment { key, value } = assignment(text).map_err(|_| "write it as KEY=A,B,C")?;
        let values: Vec<String> = split_values(&value).map(|it| it.trim().into()).collect();
        if values.iter().any(String::is_empty) {
            return Err("one of the values is empty".into());
        }
        if let [only] = &values[..]
            && only.split_once("..").is_some_and(|(low, _)| low.parse::<f64>().is_ok())
        {
            return Err("list the values, as 70,105,140; a range is for --balance".into());
        }
        let earlier = |at: usize| values[..at].contains(&values[at]);
        match (0..values.len().min(MOST_COMBINATIONS)).find(|at| earlier(*at)) {
            Some(at) => Err(format!("{} is listed twice", values[at])),
            None => Ok(Self { key, values }),
        }
    }
}

/// Splits at the commas that are in no list, table or double quotes.
fn split_values(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted) = (0, false);
    text.split(move |letter| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !is_quoted
    })
}

/// One value for each key, in the order of the options.
type Combination<'a> = Vec<(&'a str, &'a str)>;

/// A run's summary, with the values that it had.
#[derive(Debug, Serialize)]
pub(super) struct Run {
    pub(super) set: BTreeMap<String, String>,
    #[serde(flatten)]
    pub(super) summary: Summary,
}

#[derive(Debug, Serialize)]
struct Row<'a> {
    set: BTreeMap<&'a str, &'a str>,
    runs: usize,
    sides: Vec<SideResults>,
    #[serde(skip)]
    values: Vec<&'a str>,
}

#[derive(Debug, Serialize)]
struct Study<'a> {
    keys: Vec<&'a str>,
    table: Vec<Row<'a>>,
    runs: &'a [Run],
}

fn combinations(variations: &[Variation]) -> Result<Vec<Combination<'_>>, Failure> {
    let mut all = vec![Vec::new()];
    for Variation { key, values } in variations {
        if all[0].iter().any(|(earlier, _)| earlier == key) {
            return Err(Failure::input(format!("--vary {key} is given twice")));
        }
        if all.len().saturating_mul(values.len()) > MOST_COMBINATIONS {
            return Err(Failure::input(format!(
                "--vary makes at most {MOST_COMBINATIONS} combinations"
            )));
        }
        let extended = all.iter().flat_map(|start: &Combination<'_>| {
            values.iter().map(move |value| [start, &[(key.as_str(), value.as_str())][..]].concat())
        });
        all = extended.collect();
    }
    Ok(all)
}

fn in_words(combination: &[(&str, &str)]) -> String {
    let pairs: Vec<_> = combination.iter().map(|(key, value)| format!("{key}={value}")).collect();
    format!("with {}", pairs.join(" "))
}

/// The scenario with some keys changed.
pub(super) fn read_with(source: &Source, changes: &[(&str, &str)]) -> Result<Scenario, Failure> {
    let source = changes
        .iter()
        .fold(source.clone(), |source, (key, value)| source.set_in_play(*key, *value));
    source.read().map_err(|problems| Failure::from(problems).within(in_words(changes)))
}

/// Refuses a key that a later one undoes, as when one force is given by its name and by its number.
/// The table would show values that no run had.
fn check_each_has_effect(source: &Source, variations: &[Variation]) -> Result<(), Failure> {
    let firsts: Combination<'_> = variations.iter().map(|it| (&*it.key, &*it.values[0])).collect();
    // Scenarios cannot be compared, but what they print can.
    let printed =
        |changes: &[(&str, &str)]| read_with(source, changes).ok().map(|it| format!("{it:?}"));
    for (at, Variation { key, values }) in variations.iter().enumerate() {
        let Some(second) = values.get(1) else { continue };
        let mut changed = firsts.clone();
        changed[at].1 = second;
        let differs = |keys: usize| printed(&changed[..keys]) != printed(&firsts[..keys]);
        if differs(at + 1) && !differs(firsts.len()) {
            return Err(Failure::input(format!(
                "--vary {key}: a later --vary sets the same thing"
            )));
        }
    }
    Ok(())
}

pub(super) fn run_with(
    runner: &Runner<'_>,
    scenario: &Scenario,
    changes: &[(&str, &str)],
    seed: u64,
) -> Result<Run, Failure> {
    let summary =
        runner.run(scenario, seed).map_err(|failure| failure.within(in_words(changes)))?;
    Ok(Run {
        set: changes.iter().map(|(key, value)| ((*key).into(), (*value).into())).collect(),
        summary,
    })
}

pub(super) fn run(
    arguments: &Arguments,
    source: &Source,
    seeds: &[u64],
    output: Output,
) -> Result<(), Failure> {
    let keys: Vec<&str> = arguments.vary.iter().map(|variation| variation.key.as_str()).collect();
    keys.iter().try_for_each(|key| arguments.check_key("--vary", key))?;
    let combinations = combinations(&arguments.vary)?;
    check_each_has_effect(source, &arguments.vary)?;
    if combinations.len() * seeds.len() > MOST_RUNS {
        return Err(Failure::input(format!("a batch has at most {MOST_RUNS} runs")));
    }
    let scenarios = combinations.iter().map(|changes| read_with(source, changes));
    let scenarios = scenarios.collect::<Result<Vec<_>, _>>()?;
    arguments
        .check_outputs(source, scenarios.iter().flat_map(|it| it.files().chain(it.baked_path())))?;

    // Seed by seed, so that a value which cannot be built stops the batch early.
    let jobs = seeds.iter().flat_map(|seed| (0..scenarios.len()).map(move |at| (*seed, at)));
    let jobs: Vec<_> = jobs.collect();
    let runner = Runner::new(arguments, jobs.len());
    let runs =
        runs::all(&jobs, |&(seed, at)| run_with(&runner, &scenarios[at], &combinations[at], seed))?;
    drop(runner);

    let rows = combinations.iter().enumerate().map(|(at, changes)| {
        let own = runs.iter().skip(at).step_by(scenarios.len()).map(|run| &run.summary);
        Row {
            set: changes.iter().copied().collect(),
            runs: seeds.len(),
            sides: side_results(&own.collect::<Vec<_>>()),
            values: changes.iter().map(|(_, value)| *value).collect(),
        }
    });
    let study = Study { keys, table: rows.collect(), runs: &runs };
    let heading = format!("{} of {} for each value", counted(seeds.len(), "run"), arguments.span);
    let last_key = arguments.vary.last().map_or(1, |variation| variation.values.len());
    let written = arguments.write_outputs(&study.sheet(), &study.plot(&heading, last_key));
    let printed =
        output.result(&study, || format!("After {heading}, with 95% intervals:\n{}", study.text()));
    written.and(printed)
}

impl Study<'_> {
    fn has_victory(&self) -> bool {
        self.table.iter().flat_map(|row| &row.sides).any(|side| side.won_interval.is_some())
    }

    fn text(&self) -> Table {
        let won = self.has_victory().then_some("won");
        let heading = self
            .keys
            .iter()
            .copied()
            .chain(["side", "ahead"])
            .chain(won)
            .chain(["sites", "members"]);
        let mut table = Table::headed(heading);
        for row in &self.table {
            for side in &row.sides {
                let mut cells: Vec<String> =
                    row.values.iter().map(|value| (*value).into()).collect();
                cells.extend([side.name.clone(), side.ahead_interval.to_string()]);
                cells.extend(
                    won.map(|_| side.won_interval.map(|it| it.to_string()).unwrap_or_default()),
                );
                cells.extend([side.sites.with_interval(), side.members.with_interval()]);
                table.push(cells);
            }
        }
        table
    }

    fn sheet(&self) -> Sheet {
        let shares = ["ahead", "won"]
            .map(|it| ["_runs", "", "_low", "_high"].map(|end| format!("{it}{end}")));
        let means = ["sites", "groups", "members"]
            .map(|it| ["", "_low", "_high"].map(|end| format!("{it}{end}")));
        let named = shares.as_flattened().iter().chain(means.as_flattened()).map(String::as_str);
        let mut sheet = Sheet::default();
        sheet.row(self.keys.iter().copied().chain(["side", "runs"]).chain(named));
        for row in &self.table {
            for side in &row.sides {
                let mut cells: Vec<String> =
                    row.values.iter().map(|value| (*value).into()).collect();
                cells.extend([side.name.clone(), row.runs.to_string()]);
                for share in [Some(side.ahead_interval), side.won_interval] {
                    let figures =
                        share.map(|it| [it.count as f64, it.share, it.low, it.high].map(cell));
                    cells.extend(figures.unwrap_or_default());
                }
                for spread in [side.sites, side.groups, side.members] {
                    cells.extend([cell(spread.mean), cell(spread.low), cell(spread.high)]);
                }
                sheet.row(cells);
            }
        }
        sheet
    }

    fn plot(&self, heading: &str, run_length: usize) -> Plot {
        let mut names: Vec<&String> = Vec::new();
        for side in self.table.iter().flat_map(|row| &row.sides) {
            names.extend(Some(&side.name).filter(|name| !names.contains(name)));
        }
        let line = |name: &String| {
            let share = |row: &Row<'_>| {
                Some(row.sides.iter().find(|side| side.name == *name)?.ahead_interval)
            };
            (name.clone(), self.table.iter().map(share).collect())
        };
        Plot {
            title: format!("How often each side is ahead, in {heading}"),
            key: self.keys.join(", "),
            values: self.table.iter().map(|row| row.values.join(", ")).collect(),
            run_length,
            lines: names.into_iter().map(line).collect(),
        }
    }
}
