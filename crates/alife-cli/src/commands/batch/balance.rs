//! `alife batch --balance`: the value of a key at which two sides are level.
//!
//! Each seed is searched by itself for the value at which the lead changes hands, so a shard needs
//! nothing from the others. At the median of those values each side leads in half of the seeds.

use std::cmp::Ordering;
use std::str::FromStr;

use alife_runtime::{Span, World};
use alife_scenario::Source;
use serde::Serialize;

use super::Arguments;
use super::plot::Plot;
use super::runs::{self, Runner};
use super::sheet::{Sheet, cell};
use super::sides::score;
use super::statistics::{Share, outside_median_interval};
use super::vary::{Run, read_with, run_with};
use crate::arguments::{Assignment, assignment};
use crate::failure::Failure;
use crate::output::{Output, counted};
use crate::summary::Summary;
use crate::table::Table;

/// How many times a seed's range is halved.
const HALVINGS: usize = 6;
/// How many values the table has.
const TABLE_ROWS: usize = 9;

/// A key, and the ends of the search.
#[derive(Debug, Clone)]
pub(super) struct Range {
    key: String,
    ends: [f64; 2],
    /// The digits after the point that its values have.
    decimals: usize,
    /// Whether they are seconds.
    is_duration: bool,
}

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write it as KEY=LOW..HIGH, with two numbers or two durations";
        let Assignment { key, value } = assignment(text).map_err(|_| FORM)?;
        let (low, high) = value.split_once("..").ok_or(FORM)?;
        let written = [low.trim(), high.trim_start_matches('=').trim()];
        let both = |read: fn(&str) -> Option<f64>| Some([read(written[0])?, read(written[1])?]);
        let numbers = both(|end| end.parse().ok().filter(|number: &f64| number.abs() < 1e15));
        let durations =
            both(|end| Some(end.parse::<Span>().ok().filter(|it| *it != Span::MAX)?.as_secs_f64()));
        let ends = numbers.or(durations).ok_or(FORM)?;
        if ends[0] >= ends[1] {
            return Err("the low end must be less than the high end");
        }
        let is_whole = written.iter().all(|end| end.parse::<i64>().is_ok());
        // Enough digits to tell the last step of a search, and to write both ends as they are.
        let is_enough = |decimals: &usize| {
            let scale = 10_f64.powi(*decimals as i32);
            let is_exact =
                |end: &f64| ((end * scale).round() / scale - end).abs() <= end.abs() * 1e-12;
            (ends[1] - ends[0]) * scale >= f64::from(1 << HALVINGS) && ends.iter().all(is_exact)
        };
        let decimals = if is_whole { 0 } else { (0..15).find(is_enough).unwrap_or(15) };
        Ok(Self { key, ends, decimals, is_duration: numbers.is_none() })
    }
}

impl Range {
    fn rounded(&self, value: f64) -> f64 {
        let scale = 10_f64.powi(self.decimals as i32);
        // Adding zero turns a negative zero into a plain one.
        (value * scale).round() / scale + 0.0
    }

    /// A value as `--set` takes it.
    fn written(&self, value: f64) -> String {
        format!("{}{}", self.rounded(value), if self.is_duration { "s" } else { "" })
    }

    fn table_values(&self) -> Vec<f64> {
        let step = (self.ends[1] - self.ends[0]) / (TABLE_ROWS - 1) as f64;
        let mut values: Vec<_> =
            (0..TABLE_ROWS).map(|row| self.rounded(self.ends[0] + step * row as f64)).collect();
        values.dedup();
        values
    }
}

/// What the search of one seed found.
#[derive(Debug, Serialize)]
struct SeedResult {
    seed: u64,
    /// Which of the two sides leads at the low end, and at the high end.
    leaders: [Option<String>; 2],
    /// The value at which the lead changes, if it does.
    level: Option<f64>,
}

#[derive(Debug, Serialize)]
struct Row {
    value: f64,
    /// For each of the two sides, the seeds in which it leads, by their levels.
    leads: [Share; 2],
}

#[derive(Debug, Serialize)]
struct Balance<'a> {
    key: &'a str,
    sides: &'a [String; 2],
    /// The side that a higher value helps, if either.
    favours: Option<&'a str>,
    /// The value at which the sides are level, if that is in the range.
    value: Option<f64>,
    /// The ends of its 95% interval, where those are in the range and there are seeds enough.
    low: Option<f64>,
    high: Option<f64>,
    table: Vec<Row>,
    seeds: Vec<SeedResult>,
    runs: Vec<Run>,
}

/// The two sides that were named, or else the only two that are at war.
fn sides_to_level(world: &World, named: &[String]) -> Result<[String; 2], Failure> {
    if let [one, other] = named
        && one != other
    {
        for name in named {
            world.side_named(name).map_err(|cause| Failure::input(format!("--sides: {cause}")))?;
        }
        return Ok([one.clone(), other.clone()]);
    }
    let at_war =
        world.sides().filter(|side| world.sides().any(|it| world.at_odds_with(*side).contains(it)));
    let at_war: Vec<String> = at_war.map(|side| world.side_name(side).into()).collect();
    match (named, &at_war[..]) {
        ([], [one, other]) => Ok([one.clone(), other.clone()]),
        ([], []) => Err(Failure::input("no side is at war; name two to compare with --sides A,B")),
        _ => Err(Failure::input(format!(
            "--sides must name two sides to level; at war are {}",
            at_war.join(", ")
        ))),
    }
}

/// The one that won if the other did not, or else the one that is ahead of the other.
fn leader(summary: &Summary, sides: &[String; 2]) -> Option<String> {
    let standing = |name: &String| {
        let has_won =
            summary.victory.as_ref().is_some_and(|victory| victory.winners.contains(name));
        (has_won, summary.sides.iter().find(|side| side.name == *name).map(score))
    };
    match standing(&sides[0]).cmp(&standing(&sides[1])) {
        Ordering::Greater => Some(sides[0].clone()),
        Ordering::Less => Some(sides[1].clone()),
        Ordering::Equal => None,
    }
}

/// Halves the range for as long as another side leads at each end of it.
fn search(
    range: &Range,
    seed: u64,
    mut leader_at: impl FnMut(f64) -> Result<Option<String>, Failure>,
) -> Result<SeedResult, Failure> {
    let [mut low, mut high] = range.ends;
    let leaders = [leader_at(low)?, leader_at(high)?];
    let level = match &leaders {
        [at_low, at_high] if at_low == at_high => None,
        [None, _] => Some(low),
        [_, None] => Some(high),
        [at_low, _] => {
            for _ in 0..HALVINGS {
                let middle = range.rounded(low.midpoint(high));
                if middle <= low || middle >= high {
                    break;
                }
                match leader_at(middle)? {
                    None => (low, high) = (middle, middle),
                    leader if leader == *at_low => low = middle,
                    Some(_) => high = middle,
                }
            }
            Some(low.midpoint(high))
        }
    };
    Ok(SeedResult { seed, leaders, level })
}

pub(super) fn run(
    arguments: &Arguments,
    source: &Source,
    range: &Range,
    seeds: &[u64],
    output: Output,
) -> Result<(), Failure> {
    let key = range.key.as_str();
    arguments.check_key("--balance", key)?;
    let read = |value| read_with(source, &[(key, &range.written(value))]);
    let (lowest, _) = (read(range.ends[0])?, read(range.ends[1])?);
    arguments.check_outputs(source, lowest.files().chain(lowest.baked_path()))?;
    let runner = Runner::new(arguments, seeds.len() * (2 + HALVINGS));
    let empty = lowest.clone().without_forces().build()?;
    let sides = sides_to_level(empty.runtime.world(), &arguments.sides)?;
    drop(empty);

    let searches = runs::all(seeds, |&seed| {
        let mut runs = Vec::new();
        let found = search(range, seed, |value| {
            let run = run_with(&runner, &read(value)?, &[(key, &range.written(value))], seed)?;
            let leader = leader(&run.summary, &sides);
            runs.push(run);
            Ok(leader)
        })?;
        runner.skip(2 + HALVINGS - runs.len());
        Ok((found, runs))
    })?;
    drop(runner);
    let (found, runs): (Vec<_>, Vec<_>) = searches.into_iter().unzip();
    let balance = Balance::new(range, &sides, found, runs.into_iter().flatten().collect());
    let heading = format!("{} of {}", counted(seeds.len(), "seed"), arguments.span);
    let written = arguments.write_outputs(&balance.sheet(), &balance.plot(range, &heading));
    written.and(output.result(&balance, || balance.text(range, &heading)))
}

impl SeedResult {
    fn leader_at(&self, value: f64) -> Option<&String> {
        match self.level.map_or(Ordering::Less, |level| value.total_cmp(&level)) {
            Ordering::Less => self.leaders[0].as_ref(),
            Ordering::Equal => None,
            Ordering::Greater => self.leaders[1].as_ref(),
        }
    }
}

impl<'a> Balance<'a> {
    fn new(
        range: &'a Range,
        sides: &'a [String; 2],
        seeds: Vec<SeedResult>,
        runs: Vec<Run>,
    ) -> Self {
        let leads = |end: usize, side: &String| {
            seeds.iter().filter(|it| it.leaders[end].as_ref() == Some(side)).count()
        };
        let gain = |side| leads(1, side) as i64 - leads(0, side) as i64;
        let favours = match gain(&sides[0]).cmp(&gain(&sides[1])) {
            Ordering::Greater => Some(&sides[0]),
            Ordering::Less => Some(&sides[1]),
            Ordering::Equal => None,
        };
        // A seed in which one side leads at both ends has its level somewhere beyond one of them.
        let beyond = |leader: &String| {
            if Some(leader) == favours { f64::NEG_INFINITY } else { f64::INFINITY }
        };
        let levels = seeds.iter().filter_map(|it| it.level.or(it.leaders[0].as_ref().map(beyond)));
        let mut levels: Vec<f64> = levels.filter(|_| favours.is_some()).collect();
        levels.sort_by(f64::total_cmp);
        let within = |level: f64| level.is_finite().then(|| range.rounded(level));
        let count = levels.len();
        let middle = levels.get(count / 2).map(|upper| upper.midpoint(levels[(count - 1) / 2]));
        let outside = outside_median_interval(count);
        let row = |value| {
            let leads = |side| seeds.iter().filter(|it| it.leader_at(value) == Some(side)).count();
            Row { value, leads: sides.each_ref().map(|side| Share::of(leads(side), seeds.len())) }
        };
        Self {
            key: &range.key,
            sides,
            favours: favours.map(String::as_str),
            value: middle.and_then(within),
            low: outside.and_then(|outside| within(levels[outside])),
            high: outside.and_then(|outside| within(levels[count - 1 - outside])),
            table: range.table_values().into_iter().map(row).collect(),
            seeds,
            runs,
        }
    }

    fn verdict(&self, range: &Range) -> String {
        let ([one, other], key) = (self.sides, self.key);
        let [least, most] = range.ends.map(|end| range.written(end));
        let Some(value) = self.value else {
            let advice = match self.favours {
                Some(side) => format!("A higher value helps {side}. Try a wider range."),
                None => "Neither gains by a higher value. Try a wider range, a longer run or another key.".into(),
            };
            return format!(
                "No value of {key} from {least} to {most} makes {one} and {other} level. {advice}"
            );
        };
        let interval = if outside_median_interval(self.seeds.len()).is_none() {
            "An interval takes six seeds or more.".into()
        } else {
            let low = self.low.map_or(format!("under {least}"), |low| range.written(low));
            let high = self.high.map_or(format!("over {most}"), |high| range.written(high));
            format!("The 95% interval is {low} to {high}.")
        };
        let (value, helped) = (range.written(value), self.favours.unwrap_or_default());
        format!("The sides are level at {key}={value}. {interval} A higher value helps {helped}.")
    }

    fn text(&self, range: &Range, heading: &str) -> String {
        let [one, other] = self.sides.each_ref().map(|side| format!("{side} leads"));
        let mut table = Table::headed([self.key, &one, &other]);
        for Row { value, leads } in &self.table {
            table.row([&range.written(*value), &leads[0], &leads[1]]);
        }
        let runs = counted(self.runs.len(), "run");
        format!("After {runs}, on {heading}, with 95% intervals:\n{table}\n{}", self.verdict(range))
    }

    fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::default();
        sheet.row([self.key, "side", "seeds", "leads_seeds", "leads", "leads_low", "leads_high"]);
        for Row { value, leads } in &self.table {
            for (side, it) in self.sides.iter().zip(leads) {
                let figures = [self.seeds.len() as f64, it.count as f64, it.share, it.low, it.high];
                sheet.row([value.to_string(), side.clone()].into_iter().chain(figures.map(cell)));
            }
        }
        sheet
    }

    fn plot(&self, range: &Range, heading: &str) -> Plot {
        let level = self.value.map(|value| format!(": level at {}", range.written(value)));
        let line = |at: usize| {
            (self.sides[at].clone(), self.table.iter().map(|row| Some(row.leads[at])).collect())
        };
        Plot {
            title: format!("How often each side leads, on {heading}{}", level.unwrap_or_default()),
            key: self.key.into(),
            values: self.table.iter().map(|row| range.written(row.value)).collect(),
            run_length: TABLE_ROWS,
            lines: vec![line(0), line(1)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The value and its interval, where red leads above each seed's level.
    fn balance(range: &str, levels: &[f64]) -> [Option<f64>; 3] {
        let (range, sides) = (range.parse().unwrap(), ["blue", "red"].map(String::from));
        let find = |level: &f64| {
            search(&range, 0, |value| Ok(Some(sides[usize::from(value > *level)].clone())))
        };
        let found = Balance::new(
            &range,
            &sides,
            levels.iter().map(|it| find(it).unwrap()).collect(),
            Vec::new(),
        );
        [found.value, found.low, found.high]
    }

    #[test]
    fn the_level_is_the_median_of_the_seeds_even_where_some_are_out_of_range() {
        let levels = [-5.0, 20.2, 30.2, 40.2, 41.2, 42.2, 50.2, 900.0, 900.0];
        assert_eq!(balance("key=0..64", &levels), [Some(42.0), Some(21.0), None]);
        assert_eq!(balance("key=0..64", &[10.2, 900.0, 900.0]), [None; 3]);
        assert_eq!(balance("key=0..64", &[900.0]), [None; 3]);
        assert_eq!(balance("key=0..64", &[]), [None; 3]);
    }

    #[test]
    fn fractions_and_durations_are_searched_finely_enough() {
        assert!((balance("key=0.25..4", &[1.3])[0].unwrap() - 1.3).abs() < 0.04);
        assert!((balance("key=1m..1h", &[600.0])[0].unwrap() - 600.0).abs() < 30.0);
        let range: Range = "key=500ms..2s".parse().unwrap();
        assert_eq!(range.written(range.ends[0]), "0.5s");
    }
}
