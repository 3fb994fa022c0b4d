//! `alife check`.

use std::path::PathBuf;

use alife_scenario::{Problem, Ready};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{Output, count, counted, extent, warn};
use crate::scenario_options::ScenarioOptions;
use crate::table::Table;
use crate::world_warnings::world_warnings;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// A scenario file, a folder with a scenario.toml, or a preset's name
    scenario: PathBuf,
    /// The seed, in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: ScenarioOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let source = arguments.options.source(Some(&arguments.scenario), arguments.seed);
    let ready = match source.and_then(|source| source.build()) {
        Ok(ready) => ready,
        Err(problems) => {
            let listed: Vec<Value> = problems.iter().map(problem_json).collect();
            // If the JSON cannot be written, the problems are still the failure to report.
            let _ = output.json_only(&json!({ "ok": false, "problems": listed, "warnings": [] }));
            return Err(problems.into());
        }
    };
    let (world, world_warnings) = (ready.runtime.world(), world_warnings(&ready.runtime));
    ready.warnings.iter().for_each(warn);
    world_warnings.iter().for_each(warn);
    let file = arguments.scenario.to_string_lossy();
    let world_warnings =
        world_warnings.iter().map(|cause| json!({ "file": file, "line": null, "cause": cause }));
    let warnings: Vec<Value> =
        ready.warnings.iter().map(problem_json).chain(world_warnings).collect();
    let json = json!({
        "ok": true,
        "problems": [],
        "warnings": warnings,
        "maps": world.maps().len(),
        "sides": world.sides().count(),
        "sites": world.sites().count(),
        "groups": world.groups().count(),
        "members": world.ledger().created(),
        "players": ready.players.len(),
    });
    output.result(&json, || {
        let but = Some(warnings.len()).filter(|number| *number > 0);
        let but = but.map(|number| format!(", with {}", counted(number, "warning")));
        format!("{file} is sound{}.\n{}", but.unwrap_or_default(), describe(&ready))
    })
}

fn problem_json(problem: &Problem) -> Value {
    json!({ "file": problem.file(), "line": problem.line(), "cause": problem.cause() })
}

fn describe(Ready { runtime, players, .. }: &Ready) -> Table {
    let world = runtime.world();
    let mut table = Table::default();
    match world.maps() {
        [map] => table.row([&"map", &extent(map.size.into())]),
        maps => table.row([&"maps", &count(maps.len())]),
    }
    table.row([&"sites", &count(world.sites().count())]);
    for side in world.sides() {
        let census = world.census(side);
        let (groups, members) =
            (counted(census.groups, "group"), counted(census.members, "member"));
        let sites =
            counted(world.sites().filter(|site| site.owner() == Some(side)).count(), "site");
        table.row([&world.side_name(side), &format!("{groups}, {members}, {sites}")]);
    }
    table.row([&"players", &count(players.len())]);
    table
}
