//! `alife fight`, and the options that `calibrate` shares.

use std::path::PathBuf;

use alife_combat::{Catalogue, CombatSettings, Force, Odds, Roster, Rules};
use serde_json::json;

use crate::arguments::{self, Assignment};
use crate::failure::Failure;
use crate::files;
use crate::output::{Output, counted, duration, percent};
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// One force, such as "rifleman:8"
    a: Roster,
    /// The other, such as "rifleman:5 machine-gunner:1"
    b: Roster,
    /// How many times to fight
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    runs: u32,
    /// Turn retreat off
    #[arg(long)]
    to_the_last: bool,
    /// The seed of the first fight
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    rules: RulesOptions,
}

#[derive(Debug, clap::Args)]
pub(super) struct RulesOptions {
    /// Units and weapons to add to the stock ones, such as `calibrate` writes
    #[arg(long, value_name = "FILE")]
    pub(super) units: Option<PathBuf>,
    /// A combat setting, by its key in a scenario, such as combat.range=400
    #[arg(long, value_name = "KEY=VALUE", value_parser = arguments::assignment)]
    set: Vec<Assignment>,
}

impl RulesOptions {
    pub(super) fn load(&self, to_the_last: bool) -> Result<Rules, Failure> {
        arguments::require_sections(&self.set, &["combat"])?;
        let mut settings = CombatSettings::default();
        arguments::assign(&mut settings, "combat", &self.set)?;
        settings.retreat &= !to_the_last;
        let catalogue = match &self.units {
            Some(path) => alife_combat::read_units(&files::read(path)?)
                .and_then(|changes| Catalogue::from_definition(&changes))
                .map_err(|cause| Failure::in_file(path, cause))?,
            None => Catalogue::default(),
        };
        Rules::new(catalogue, settings).map_err(Failure::input)
    }
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let rules = arguments.rules.load(arguments.to_the_last)?;
    let force = |roster| Force::from_roster(roster, rules.catalogue()).map_err(Failure::input);
    let (a, b) = (force(&arguments.a)?, force(&arguments.b)?);
    let odds = alife_combat::odds(&rules, &a, &b, arguments.runs, arguments.seed)
        .map_err(Failure::input)?;
    let json = json!({
        "a_wins": odds.a_wins,
        "b_wins": odds.b_wins,
        "a_left": odds.a_left,
        "b_left": odds.b_left,
        "time_s": odds.seconds,
    });
    output.result(&json, || describe(arguments, &odds))
}

fn describe(arguments: &Arguments, odds: &Odds) -> String {
    let mut table = Table::headed(["force", "wins", "survivors", "of"]);
    for (roster, wins, left) in
        [(&arguments.a, odds.a_wins, odds.a_left), (&arguments.b, odds.b_wins, odds.b_left)]
    {
        table.row([roster, &percent(wins), &format!("{left:.1}"), &roster.total()]);
    }
    let drawn = percent((1.0 - odds.a_wins - odds.b_wins).max(0.0));
    let (fights, mean) = (counted(arguments.runs, "fight"), duration(odds.seconds));
    format!("{table}\n{fights}, {drawn} drawn, lasting {mean} on average.")
}
