//! How the commands that take a scenario find it and change it.

use std::path::Path;

use alife_scenario::{Preset, Problems, Source};

use crate::arguments::{self, Assignment};
use crate::failure::Failure;

#[derive(Debug, clap::Args)]
pub(crate) struct ScenarioOptions {
    /// Change any scenario key by its dotted path, such as spawn.radius=900 or force.2.count=40
    #[arg(long, value_name = "KEY=VALUE", value_parser = arguments::assignment)]
    pub(crate) set: Vec<Assignment>,
}

impl ScenarioOptions {
    /// With no scenario, it is the default preset.
    pub(crate) fn source(
        &self,
        scenario: Option<&Path>,
        seed: Option<u64>,
    ) -> Result<Source, Problems> {
        let source = scenario.map_or_else(|| Ok(Preset::default().into()), Source::find)?;
        let source = self
            .set
            .iter()
            .fold(source, |source, change| source.set_in_play(&change.key, &change.value));
        Ok(seed.iter().fold(source, |source, seed| source.set_in_play("seed", seed.to_string())))
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        let lines: Vec<String> = problems.iter().map(ToString::to_string).collect();
        let more = if lines.len() < Problems::LIMIT { "" } else { "\nerror: there may be more" };
        Self::Input(lines.join("\nerror: ") + more)
    }
}

/// The presets, for the foot of a command's help.
pub(crate) fn presets_help() -> String {
    let line = |preset: &Preset| format!("\n  {:<11}{}", preset.name(), preset.summary());
    Preset::ALL.iter().map(line).fold("Presets:".into(), |help, line| help + &line)
}
