//! `alife calibrate`.

use std::path::PathBuf;

use alife_combat::{Calibration, FittedUnit, Misfit};
use alife_combat::{read_fights, write_units};
use serde_json::{Value, json};

use super::fight::RulesOptions;
use crate::failure::Failure;
use crate::files;
use crate::output::{Output, count, counted, percent, warn};
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// CSV with the columns a, b, a_left, b_left and seconds
    fights: PathBuf,
    /// Where to write the fitted units, for --units or a scenario's `units`
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    rules: RulesOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let Arguments { fights, out, rules } = arguments;
    files::check_output(out, [fights.as_path()].into_iter().chain(rules.units.as_deref()))?;
    let rules = rules.load(false)?;
    let fit = read_fights(&files::read(fights)?)
        .and_then(|recorded| alife_combat::calibrate(&rules, &recorded))
        .map_err(|cause| Failure::in_file(fights, cause))?;
    files::write(out, write_units(&fit.changes).map_err(Failure::work)?)?;
    fit.warnings.iter().for_each(warn);
    let json = json!({
        "fights": fit.fights,
        "pace": fit.catalogue.pace(),
        "units": fit.units.iter().map(unit_json).collect::<Vec<Value>>(),
        "held_out": fit.held_out.as_ref().map(error_json),
        "before": fit.before.as_ref().map(error_json),
        "warnings": fit.warnings.iter().map(ToString::to_string).collect::<Vec<String>>(),
    });
    output.result(&json, || format!("{}\nWrote {}.", describe(&fit), out.display()))
}

fn unit_json(unit: &FittedUnit) -> Value {
    let FittedUnit { name, is_new, fights, attack, toughness, reach, .. } = unit;
    json!({
        "name": name, "new": is_new, "fights": fights,
        "attack": attack, "toughness": toughness, "reach_m": reach,
    })
}

fn error_json(Misfit { fights, wrong_winner, survivors, duration, .. }: &Misfit) -> Value {
    json!({
        "fights": fights, "wrong_winner": wrong_winner,
        "survivors_error": survivors, "duration_error": duration,
    })
}

fn describe(fit: &Calibration) -> String {
    let mut units = Table::headed(["unit", "fights", "attack", "toughness", "reach", ""]);
    for unit in &fit.units {
        units.row([
            &unit.name,
            &count(unit.fights),
            &format!("{:.2}", unit.attack),
            &format!("{:.2}", unit.toughness),
            &format!("{:.0} m", unit.reach),
            &if unit.is_new { "new" } else { "" },
        ]);
    }
    let (fights, pace) = (counted(fit.fights, "fight"), fit.catalogue.pace());
    let mut text = format!("Fitted to {fights}, at pace {pace:.2}:\n{units}");
    if let (Some(before), Some(after)) = (&fit.before, &fit.held_out) {
        let mut errors = Table::headed(["", "wrong winner", "survivors", "duration"]);
        for (when, error) in [("before", before), ("after", after)] {
            let [winner, survivors, duration] =
                [error.wrong_winner, error.survivors, error.duration].map(percent);
            errors.row([&when, &winner, &survivors, &duration]);
        }
        let held_out = counted(after.fights, "fight");
        text += &format!("\nError on {held_out} held out, luck included:\n{errors}");
    }
    text
}
