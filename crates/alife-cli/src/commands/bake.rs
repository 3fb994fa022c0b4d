//! `alife bake`.

use std::path::{Path, PathBuf};

use alife_scenario::Source;
use indicatif::BinaryBytes;
use serde_json::json;

use crate::failure::Failure;
use crate::files;
use crate::output::{Output, spinner};
use crate::scenario_options::ScenarioOptions;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// A scenario file, a folder with a scenario.toml, or a preset's name
    scenario: PathBuf,
    /// Where to write it [default: the scenario's `baked`, or else beside the scenario]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The seed, in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: ScenarioOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let source = arguments.options.source(Some(&arguments.scenario), arguments.seed)?;
    let scenario = source.read()?;
    let named = scenario.baked_path();
    let beside = || source.path().unwrap_or(&arguments.scenario).with_extension("baked");
    let out = arguments.out.clone().or(named.clone()).unwrap_or_else(beside);
    let inputs: Vec<PathBuf> = scenario.files().collect();
    files::check_output(&out, inputs.iter().map(PathBuf::as_path).chain(source.path()))?;
    let spinner = spinner("baking");
    let bytes = scenario.bake()?;
    drop(spinner);
    files::write(&out, &bytes)?;
    output.result(&json!({ "baked": out.to_string_lossy(), "bytes": bytes.len() }), || {
        let hint = if named.as_ref() == Some(&out) { String::new() } else { hint(&source, &out) };
        format!("Wrote {}, {}.{hint}", out.display(), BinaryBytes(bytes.len() as u64))
    })
}

fn hint(source: &Source, out: &Path) -> String {
    match source.path().and_then(Path::parent) {
        Some(folder) => {
            let path = json!(files::as_seen_from(folder, out));
            format!(" To use it, put this at the top of the scenario:\n  baked = {path}")
        }
        None => format!(" To use it, add:\n  --set baked={}", out.display()),
    }
}
