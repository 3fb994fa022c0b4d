//! `alife fight`, and the options that `calibrate` shares.

use std::path::PathBuf;

use alife_combat::{Catalogue, CombatSettings, Force, Odds, Roster, Rules, Stance};
use alife_runtime::{FightSettings, Map, Runtime, SideDefinition, World};
use alife_scenario::Source;
use serde_json::json;

use super::fight_setup::{Ground, Party};
use crate::arguments::{self, Assignment};
use crate::failure::Failure;
use crate::files;
use crate::output::{Output, counted, duration, percent};
use crate::table::Table;

/// The greatest distance in a fight, in metres.
const FARTHEST: f64 = 100_000.0;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// One force, of units or templates, such as "rifleman:8" or "rifle-squad:2 tank"
    a: Roster,
    /// The other, such as "rifleman:5 machine-gunner:1"
    b: Roster,
    /// How far apart they start, in metres; with --ground, the farthest
    #[arg(long, value_name = "METRES")]
    range: Option<f64>,
    /// The ground under both, or under each: it gives cover, and the fight opens by sight and weapons
    #[arg(long, value_name = "A[,B]", value_delimiter = ',', ignore_case = true)]
    ground: Vec<Ground>,
    /// The stance of the first force, or of each: engage, hold-fire, ambush, push-through or flee
    #[arg(long, alias = "stance", value_name = "A[,B]", value_delimiter = ',', value_parser = stance)]
    stances: Vec<Stance>,
    /// Take templates, units and settings from this scenario file or preset
    #[arg(long, value_name = "SCENARIO", conflicts_with = "units")]
    scenario: Option<PathBuf>,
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

fn stance(word: &str) -> Result<Stance, String> {
    let names: Vec<&str> = Stance::ALL.iter().map(|stance| stance.name()).collect();
    let name = word.trim().to_lowercase().replace(['_', ' '], "-");
    Stance::from_name(&name).ok_or_else(|| format!("it is not one of {}", names.join(", ")))
}

/// What a fight is fought under.
struct Setting {
    rules: Rules,
    world: World,
    fights: FightSettings,
    /// The range that has been set, if one has.
    cap: Option<f64>,
}

impl Setting {
    fn load(arguments: &Arguments) -> Result<Self, Failure> {
        let Arguments { scenario, rules: options, to_the_last, .. } = arguments;
        let mut rules = options.load(*to_the_last)?;
        let runtime = match scenario {
            Some(path) => {
                let change =
                    |source: Source, it: &Assignment| source.set_in_play(&it.key, &it.value);
                let source = options.set.iter().fold(Source::find(path)?, change);
                let runtime = source.read()?.without_forces().build()?.runtime;
                rules = runtime.combat_rules().clone();
                let mut settings = rules.settings().clone();
                settings.retreat &= !to_the_last;
                rules.set_settings(settings).map_err(Failure::input)?;
                runtime
            }
            None => {
                let builder = Runtime::builder().map("field", Map::open(1.0, 1.0));
                builder.side(SideDefinition::new("a")).build().map_err(Failure::work)?
            }
        };
        let settings = runtime.settings();
        let is_set =
            !settings.has_long_range() || options.set.iter().any(|it| it.key == "combat.range");
        let cap = is_set.then(|| settings.world.meeting_range.unwrap_or(rules.settings().range));
        Ok(Self { rules, world: runtime.world().clone(), fights: settings.fights.clone(), cap })
    }
}

/// Both forces, with their ground and stances.
fn forces(arguments: &Arguments, setting: &Setting) -> Result<[Force; 2], Failure> {
    let (Arguments { range, ground, stances, .. }, Setting { rules, world, .. }) =
        (arguments, setting);
    if ground.len() > 2 || stances.len() > 2 {
        return Err(Failure::input(
            "there are two forces, so --ground and --stances take at most two values",
        ));
    }
    let party = |roster| Party::new(roster, world, rules.catalogue());
    let mut parties = [party(&arguments.a)?, party(&arguments.b)?];
    let has_templates = parties.iter().any(|party| party.stance.is_some());
    let grounds = [ground.first().copied(), ground.last().copied()];
    let mut postures = [0, 1].map(|at| {
        let stance = stances.get(at).copied().or(parties[at].stance).unwrap_or_default();
        parties[at].posture(&setting.fights, grounds[at], stance)
    });
    for at in [0, 1] {
        let posture = &mut postures[at];
        posture.sight = grounds[1 - at]
            .map(|ground| parties[at].sees(world, &parties[1 - at], ground).min(FARTHEST));
        posture.distance = range.or(setting.cap);
        // Plain lists of units fight as `calibrate` fits them, with no pursuit.
        posture.speed =
            posture.speed.filter(|_| has_templates || !ground.is_empty() || !stances.is_empty());
        parties[at].force.set_posture(*posture).map_err(Failure::input)?;
    }
    Ok(parties.map(|party| party.force))
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let setting = Setting::load(arguments)?;
    let [a, b] = forces(arguments, &setting)?;
    let odds = alife_combat::odds(&setting.rules, &a, &b, arguments.runs, arguments.seed)
        .map_err(Failure::input)?;
    let json = json!({
        "a_wins": odds.a_wins,
        "b_wins": odds.b_wins,
        "a_left": odds.a_left,
        "b_left": odds.b_left,
        "time_s": odds.seconds,
    });
    output.result(&json, || describe(arguments, [&a, &b], &odds))
}

fn describe(arguments: &Arguments, [a, b]: [&Force; 2], odds: &Odds) -> String {
    if odds.seconds == 0.0 {
        return "Neither opens fire, so there is no fight.".into();
    }
    let mut table = Table::headed(["force", "wins", "survivors", "of"]);
    for (roster, force, wins, left) in
        [(&arguments.a, a, odds.a_wins, odds.a_left), (&arguments.b, b, odds.b_wins, odds.b_left)]
    {
        table.row([roster, &percent(wins), &format!("{left:.1}"), &force.count()]);
    }
    let drawn = percent((1.0 - odds.a_wins - odds.b_wins).max(0.0));
    let (fights, mean) = (counted(arguments.runs, "fight"), duration(odds.seconds));
    format!("{table}\n{fights}, {drawn} drawn, lasting {mean} on average.")
}
