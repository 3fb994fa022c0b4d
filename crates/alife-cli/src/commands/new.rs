//! `alife new`.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use alife_scenario::{Preset, Source};
use clap::builder::PossibleValuesParser;
use serde_json::json;

use super::terrain::{self, TerrainOptions};
use crate::arguments;
use crate::failure::Failure;
use crate::files;
use crate::output::Output;
use crate::own_map::OwnMap;
use crate::scenario_options::presets_help;

#[derive(Debug, clap::Args)]
#[command(after_help = presets_help())]
#[command(mut_group("TerrainOptions", |options| options.requires("heights")))]
pub(crate) struct Arguments {
    /// The folder to write scenario.toml in; it is made if need be
    dir: PathBuf,
    /// The preset to start from
    #[arg(long, value_name = "NAME", default_value = Preset::default().name())]
    #[arg(value_parser = PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name())))]
    #[arg(hide_possible_values = true)]
    preset: String,
    /// Your own height map, in place of the preset's generated one
    #[arg(long, value_name = "FILE", help_heading = "Terrain")]
    heights: Option<PathBuf>,
    #[command(flatten)]
    terrain: TerrainOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let Arguments { dir, heights, terrain: options, .. } = arguments;
    let (preset, path) =
        (Preset::named(&arguments.preset).unwrap_or_default(), dir.join(Source::FILE_NAME));
    let exists = || Failure::in_file(&path, "exists already, and was left as it is");
    if dir.is_file() {
        return Err(Failure::in_file(dir, "is a file; name a folder"));
    } else if path.exists() {
        return Err(exists());
    }
    arguments::require_sections(&options.set, &["terrain"])?;
    let map = heights.as_deref().map(|heights| options.load(heights)).transpose()?;
    fs::create_dir_all(dir).map_err(|cause| Failure::cannot_write(dir, cause))?;
    let text = match heights.as_deref().zip(map.as_ref()) {
        Some((heights, map)) => {
            let own = OwnMap { import: options.settings(heights)?, terrain: &map.terrain };
            own.put_into(preset.text(), dir)?
        }
        None => preset.text().into(),
    };
    files::stage(&path, text)?.commit_new().map_err(|cause| {
        let is_taken = cause.kind() == ErrorKind::AlreadyExists;
        if is_taken { exists() } else { Failure::cannot_write(&path, cause) }
    })?;
    map.iter().try_for_each(|map| options.draw(&map.terrain))?;
    let json = json!({ "scenario": path.to_string_lossy(), "preset": preset.name() });
    output.result(&json, || {
        let map = map.as_ref().map(|map| format!("Your map:\n{}\n", terrain::describe(map)));
        let (path, dir) = (path.display(), dir.display());
        format!(
            "{}Wrote {path}. Edit it, then:\n  alife check {dir}\n  alife run {dir} --html war.html",
            map.unwrap_or_default()
        )
    })
}
