//! `alife run`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use alife_replay::{Recorder, WarReport};
use alife_runtime::save::SaveFile;
use alife_runtime::{ScenarioEdit, Snapshot, Span};
use alife_scenario::{Ready, Source};
use serde::Serialize;

use crate::event_log::EventLog;
use crate::failure::Failure;
use crate::fight_log::FightLog;
use crate::files;
use crate::output::{Output, count, progress, spinner, warn};
use crate::scenario_options::{ScenarioOptions, presets_help};
use crate::simulation::{HostOptions, LoadArguments, Simulation};
use crate::story::Story;
use crate::summary::Summary;
use crate::timing::Timing;

const NEXT_STEPS: &str = "

Next:
  alife run --seed 2         another island
  alife run --html war.html  watch it in a browser
  alife new my-war           make it your own";

#[derive(Debug, clap::Args)]
#[command(after_help = presets_help())]
pub(crate) struct Arguments {
    /// A scenario file, a folder with a scenario.toml, or a preset's name [default: island]
    scenario: Option<PathBuf>,
    /// How long to run
    #[arg(long = "for", value_name = "DURATION", default_value = "2h")]
    span: Span,
    /// The seed, in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: ScenarioOptions,
    /// Go on from this save of the same scenario
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    patch: LoadArguments,
    /// Save the world and the stand-in host at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write each event as a line of JSON
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write the fights among real groups as CSV, for `calibrate`
    #[arg(long, value_name = "FILE")]
    fights: Option<PathBuf>,
    /// Write a replay to watch in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    host: HostOptions,
}

#[derive(Debug, Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    /// Who killed whom, and each operation.
    report: serde_json::Value,
    #[serde(skip_serializing_if = "Edits::is_empty")]
    edits: Edits,
    timing: Timing,
}

/// How the scenario differs from the one that the loaded save was made under.
#[derive(Debug, Default, Serialize)]
struct Edits {
    applied: Vec<ScenarioEdit>,
    unapplied: Vec<ScenarioEdit>,
}

impl Edits {
    fn is_empty(&self) -> bool {
        self.applied.is_empty() && self.unapplied.is_empty()
    }

    /// A line for each edit that applied. The others have been printed as warnings.
    fn lines(&self) -> String {
        self.applied.iter().map(|edit| format!("Applied to {edit}.\n")).collect()
    }
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let started = Instant::now();
    let (mut simulation, mut story, name, edits) = set_up(arguments)?;
    let mut log = arguments.events.as_deref().map(EventLog::create).transpose()?;
    let fights = arguments.fights.as_deref();
    let fights = fights.map(|path| FightLog::start(path, simulation.runtime_mut())).transpose()?;
    let (war, runtime) = (simulation.war_report(), simulation.runtime_mut());
    if arguments.html.is_some() {
        runtime.add_watcher(Recorder::new(&name, runtime, arguments.span).with_report(war.clone()));
    }
    runtime.add_watcher(war);
    let setup = started.elapsed();
    let frames = simulation.run(arguments.span, &progress("running", 0), |runtime, events| {
        for (time, event) in events {
            story.notice(runtime.world(), *time, event);
            log.iter_mut().try_for_each(|log| log.note(runtime, *time, event))?;
        }
        Ok(())
    });
    let ran_for = started.elapsed() - setup;
    // The log of a run that failed shows what led up to that.
    let logged = log.map_or(Ok(()), EventLog::finish);
    let timing = frames?.timing(setup, ran_for);
    fights.iter().try_for_each(|fights| fights.stop(simulation.runtime_mut()))?;
    let recorder = simulation.runtime_mut().remove_watcher::<Recorder>();
    let war = simulation.runtime_mut().remove_watcher::<WarReport>().unwrap_or_default();
    let saved = arguments.save.iter().try_for_each(|path| simulation.save(path, &war));
    let listed = fights.map_or(Ok(()), |fights| fights.write(simulation.runtime_mut()));
    let runtime = simulation.runtime();
    let drawn = recorder.zip(arguments.html.as_deref()).map_or(Ok(()), |(recorder, path)| {
        let _spinner = spinner("drawing the replay");
        files::write(path, recorder.finish(runtime).map_err(Failure::work)?)
    });
    // Each output is tried before any failure is reported, so that one does not cost the others.
    saved.and(listed).and(drawn).and(logged)?;

    let report = Report { summary: Summary::of(runtime)?, report: war.to_json(), edits, timing };
    output.result(&report, || {
        let next = match (&arguments.html, &arguments.scenario) {
            (Some(html), _) => format!("\nOpen {} in a browser to watch it.", html.display()),
            (None, None) => NEXT_STEPS.into(),
            (None, Some(_)) => String::new(),
        };
        format!(
            "{}{}\n\n{}{next}",
            report.edits.lines(),
            story.tell(runtime, &report.summary),
            speed(arguments.span, &report.timing)
        )
    })
}

fn set_up(arguments: &Arguments) -> Result<(Simulation, Story, String, Edits), Failure> {
    let spinner = spinner("making the world");
    let source = arguments.options.source(arguments.scenario.as_deref(), arguments.seed)?;
    let save = arguments
        .load
        .as_deref()
        .map(|path| files::read_save(path).map(|bytes| (path, bytes)))
        .transpose()?;
    let ready = match &save {
        Some((path, bytes)) => {
            let sets_seed = arguments.options.set.iter().any(|change| change.key == "seed");
            empty_world_for(&source, path, bytes, sets_seed || arguments.seed.is_some())?
        }
        None => source.build()?,
    };
    let own_files =
        source.path().map(Path::to_owned).into_iter().chain(ready.scenario.baked_path());
    check_outputs(arguments, own_files.chain(ready.scenario.files()))?;
    drop(spinner);
    ready.warnings.iter().for_each(warn);
    let (name, players) = (ready.scenario.name().to_owned(), ready.players.len());
    let mut simulation = Simulation::start(ready, &arguments.host)?;
    let mut edits = Edits::default();
    if let Some((path, bytes)) = &save {
        let loaded = simulation.load(path, bytes, &arguments.patch)?;
        edits = Edits { applied: loaded.applied, unapplied: loaded.unapplied };
    }
    let story = Story::begin(&name, simulation.runtime(), players);
    Ok((simulation, story, name, edits))
}

/// The save's own seed is used, since generated terrain and players' paths follow from it. The load
/// lists an edit to the file's.
pub(super) fn empty_world_for(
    source: &Source,
    path: &Path,
    bytes: &[u8],
    is_seed_given: bool,
) -> Result<Ready, Failure> {
    let scenario = source.read()?;
    let saved = Snapshot::from_bytes(bytes).map_err(|cause| Failure::in_save(path, cause))?.seed();
    if is_seed_given && scenario.seed() != saved {
        return Err(Failure::in_file(
            path,
            format!("its seed is {saved}, which --seed cannot change"),
        ));
    }
    Ok(scenario.with_seed(saved).without_forces().build()?)
}

/// No output may replace an input or another output, but a save may replace the one loaded.
fn check_outputs(
    arguments: &Arguments,
    inputs: impl Iterator<Item = PathBuf>,
) -> Result<(), Failure> {
    let mut taken: Vec<PathBuf> = inputs.collect();
    arguments
        .save
        .iter()
        .try_for_each(|save| files::check_output(save, taken.iter().map(PathBuf::as_path)))?;
    taken.extend([&arguments.save, &arguments.load].into_iter().flatten().cloned());
    for output in [&arguments.events, &arguments.fights, &arguments.html].into_iter().flatten() {
        files::check_output(output, taken.iter().map(PathBuf::as_path))?;
        taken.push(output.clone());
    }
    let Some(save) = arguments.save.as_ref().map(SaveFile::new) else { return Ok(()) };
    save.check().map_err(Failure::input)?;
    for kept in [save.previous_path(), save.rejected_path()] {
        if taken.iter().any(|path| files::is_same(path, &kept)) {
            let cause =
                "is where --save moves the old file, and would be lost; save under another name";
            return Err(Failure::in_file(&kept, cause));
        }
    }
    Ok(())
}

fn speed(span: Span, timing: &Timing) -> String {
    let Timing { setup_s, simulate_s, frame_p99_us, .. } = *timing;
    format!(
        "Ran {span} in {simulate_s:.1} s, after {setup_s:.1} s of setup. 99% of frames took at most {} µs.",
        count(frame_p99_us)
    )
}
