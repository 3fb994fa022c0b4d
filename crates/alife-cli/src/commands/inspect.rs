//! `alife inspect`.

use std::path::{Path, PathBuf};

use alife_replay::{Recorder, WarReport, page_of_save};
use alife_runtime::save::{self, Listing, SectionInfo};
use alife_runtime::{LoadOptions, Snapshot, Span};
use indicatif::BinaryBytes;
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::files;
use crate::output::{Output, count, duration, hash, print_json, seconds, spinner};
use crate::scenario_options::ScenarioOptions;
use crate::table::Table;
use crate::war_report;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// A file that `run --save` or a game wrote
    save: PathBuf,
    /// Print all of it as JSON
    #[arg(long)]
    export: bool,
    /// Draw it, as a page to open in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The scenario that it was saved under, for the page's terrain and each group's reasons
    #[arg(long, value_name = "SCENARIO", requires = "html")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    options: ScenarioOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let Arguments { save: path, export, html, scenario, options } = arguments;
    if scenario.is_none() && !options.set.is_empty() {
        return Err(Failure::input("--set changes the scenario that --scenario names"));
    }
    let bytes = files::read_save(path)?;
    let listing = save::inspect(&bytes).map_err(|cause| Failure::in_save(path, cause))?;
    let snapshot = Snapshot::from_bytes(&bytes).map_err(|cause| Failure::in_save(path, cause))?;
    html.iter().try_for_each(|html| draw(arguments, html, &bytes, &snapshot))?;
    if *export {
        return print_json(&snapshot);
    }
    let state_hash = hash(snapshot.state_hash().map_err(|cause| Failure::in_file(path, cause))?);
    let counts = snapshot.counts().map(|(what, number)| (what.to_owned(), number.into()));
    let json = json!({
        "format": listing.format,
        "bytes": bytes.len(),
        "time_s": seconds(snapshot.time()),
        "seed": snapshot.seed(),
        "state_hash": state_hash,
        "can_resume": snapshot.can_resume(),
        "counts": counts.collect::<Map<String, Value>>(),
        "sections": listing.sections.iter().map(section_json).collect::<Vec<Value>>(),
    });
    output.result(&json, || {
        let (path, size) = (path.display(), BinaryBytes(bytes.len() as u64));
        let (state, sections) = (describe(&snapshot, &state_hash), sections(&listing));
        let hint =
            if scenario.is_none() { " With --scenario it has terrain and reasons." } else { "" };
        let next = html
            .as_ref()
            .map(|it| format!("\nOpen {} in a browser to see it.{hint}", it.display()));
        let (format, next) = (listing.format, next.unwrap_or_default());
        format!("{path} is intact: {size}, format {format}.\n{state}\n{sections}{next}")
    })
}

fn draw(
    arguments: &Arguments,
    html: &Path,
    bytes: &[u8],
    snapshot: &Snapshot,
) -> Result<(), Failure> {
    let (path, _spinner) = (arguments.save.as_path(), spinner("drawing the save"));
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    files::check_output(html, [path])?;
    let Some(scenario) = &arguments.scenario else {
        let report = war_report::saved(|name| snapshot.attachment(name)).unwrap_or_default();
        return files::write(html, page_of_save(&title, snapshot, &report).map_err(Failure::work)?);
    };
    let source = arguments.options.source(Some(scenario), None)?;
    let ready = super::run::empty_world_for(&source, path, bytes, false)?;
    let inputs: Vec<PathBuf> = ready.scenario.files().chain(ready.scenario.baked_path()).collect();
    files::check_output(html, inputs.iter().map(PathBuf::as_path).chain(source.path()))?;
    let mut runtime = ready.runtime;
    // Nothing runs, so the game's own bodies and players can stand as they were saved.
    runtime.load(bytes, &LoadOptions::resume()).map_err(|cause| Failure::in_save(path, cause))?;
    let report = war_report::saved(|name| snapshot.attachment(name))
        .unwrap_or_else(|| WarReport::new(&runtime));
    let recorder = Recorder::new(&title, &runtime, Span::ZERO).with_report(report);
    files::write(html, recorder.page(&runtime).map_err(Failure::work)?)
}

fn section_json(info: &SectionInfo<'_>) -> Value {
    json!({
        "name": info.section.name(),
        "version": info.section.version(),
        "required": info.section.is_required(),
        "bytes": info.size,
        "stored_bytes": info.stored_size,
    })
}

fn describe(snapshot: &Snapshot, state_hash: &str) -> Table {
    let mut table = Table::default();
    table.row([&"time", &duration(snapshot.time().as_secs_f64())]);
    table.row([&"seed", &snapshot.seed()]);
    table.row([&"state hash", &state_hash]);
    table.row([
        &"loads as",
        &if snapshot.can_resume() { "an exact resume or a restart" } else { "a restart" },
    ]);
    snapshot.counts().for_each(|(what, number)| table.row([&what, &count(number)]));
    table
}

fn sections(listing: &Listing<'_>) -> Table {
    let mut table = Table::headed(["section", "version", "bytes", "stored"]);
    for SectionInfo { section, size, stored_size, .. } in &listing.sections {
        table.row([&section.name(), &section.version(), &count(*size), &count(*stored_size)]);
    }
    table
}
