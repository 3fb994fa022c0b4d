//! `alife new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use alife_scenario::{Preset, Source};
use clap::builder::PossibleValuesParser;
use serde_json::json;

use crate::failure::Failure;
use crate::output::Output;
use crate::scenario_options::presets_help;

#[derive(Debug, clap::Args)]
#[command(after_help = presets_help())]
pub(crate) struct Arguments {
    /// The folder to write scenario.toml in; it is made if need be
    dir: PathBuf,
    /// The preset to start from
    #[arg(long, value_name = "NAME", default_value = Preset::default().name())]
    #[arg(value_parser = PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name())))]
    #[arg(hide_possible_values = true)]
    preset: String,
}

pub(super) fn run(Arguments { dir, preset }: &Arguments, output: Output) -> Result<(), Failure> {
    let preset = Preset::named(preset).unwrap_or_default();
    if dir.is_file() {
        return Err(Failure::in_file(dir, "is a file; name a folder"));
    }
    fs::create_dir_all(dir).map_err(|cause| Failure::cannot_write(dir, cause))?;
    let path = dir.join(Source::FILE_NAME);
    let mut file = File::create_new(&path).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Failure::in_file(&path, "exists already, and was left as it is")
        }
        _ => Failure::cannot_write(&path, cause),
    })?;
    file.write_all(preset.text().as_bytes())
        .map_err(|cause| Failure::cannot_write(&path, cause))?;
    let json = json!({ "scenario": path.to_string_lossy(), "preset": preset.name() });
    output.result(&json, || {
        let path = path.display();
        format!("Wrote {path}. Edit it, then:\n  alife check {path}\n  alife run {path} --for 2h")
    })
}
