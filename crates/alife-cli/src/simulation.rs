//! A scenario under the stand-in host, frame by frame.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Instant;

use alife_protocol::triggers::TriggerFailed;
use alife_replay::WarReport;
use alife_runtime::save::SaveFile;
use alife_runtime::{Error, Event, LoadOptions, Loaded, Runtime, Span, WorldTime, world};
use alife_sandbox::{Faults, Sandbox};
use alife_scenario::Ready;
use indicatif::ProgressBar;

use crate::arguments::{Assignment, assignment};
use crate::failure::Failure;
use crate::output::{clock, counted, warn};
use crate::timing::FrameTimes;
use crate::war_report;

/// The progress bar is moved once in so many frames.
const FRAMES_A_STEP: u64 = 256;

/// How a save is fitted to a scenario that has changed since.
#[derive(Debug, clap::Args)]
pub(crate) struct LoadArguments {
    /// Load what the save calls OLD as NEW; with no NEW, remove the site
    #[arg(long, value_name = "OLD=NEW", value_parser = assignment, requires = "load")]
    rename: Vec<Assignment>,
    /// Load onto terrain that has changed, and plan every route again
    #[arg(long, requires = "load")]
    allow_changed_terrain: bool,
}

impl LoadArguments {
    fn load_options(&self) -> LoadOptions {
        let mut options = LoadOptions::resume();
        options.allow_changed_terrain = self.allow_changed_terrain;
        for Assignment { key, value } in &self.rename {
            options.remap = options.remap.rename(key, value);
        }
        options
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Stand-in host")]
pub(crate) struct HostOptions {
    /// Its frame time, which changes no result
    #[arg(long, value_name = "DURATION", default_value = "16ms", value_parser = frame_time)]
    frame: Span,
    /// Audit every invariant on the way
    #[arg(long)]
    check: bool,
    /// Have it delay, fail, drop and repeat its answers
    #[arg(long)]
    faults: bool,
}

fn frame_time(text: &str) -> Result<Span, String> {
    let frame = text.parse::<Span>().map_err(|cause| cause.to_string())?;
    let is_usable = (Span::from_micros(100)..=Span::from_mins(1)).contains(&frame);
    if is_usable { Ok(frame) } else { Err("a frame takes from 0.1ms to 1m".into()) }
}

#[derive(Debug)]
pub(crate) struct Simulation {
    sandbox: Sandbox,
    frame: Span,
    is_audited: bool,
    /// The commands of events that have been refused, each by its event's name and its number.
    failed_commands: BTreeSet<(String, u32)>,
}

impl From<alife_sandbox::Error> for Failure {
    fn from(error: alife_sandbox::Error) -> Self {
        match error {
            alife_sandbox::Error::Violation(violation) => {
                Self::work(format!("check failed: {violation}"))
            }
            alife_sandbox::Error::Player { .. } => Self::input(error),
            alife_sandbox::Error::Runtime(_)
            | alife_sandbox::Error::HostSection
            | alife_sandbox::Error::ForeignRecording => Self::work(error),
            _ => Self::work(error),
        }
    }
}

/// Why a save was refused, with the option that would let it load, if there is one.
fn load_failure(path: &Path, cause: &alife_sandbox::Error) -> Failure {
    use alife_sandbox::Error::Runtime;
    let advice = if let Runtime(Error::TerrainChanged(map)) = cause {
        format!(
            "map `{map}` has changed since the save; give the scenario and --set that it was saved \
             with, or --allow-changed-terrain"
        )
    } else if let Runtime(Error::World(world::Error::MissingContent(_))) = cause {
        format!("{cause}; --rename OLD=NEW says what became of each")
    } else {
        return Failure::in_save(path, cause);
    };
    Failure::in_file(path, advice)
}

impl Simulation {
    pub(crate) fn start(
        Ready { runtime, players, .. }: Ready,
        host: &HostOptions,
    ) -> Result<Self, Failure> {
        let mut sandbox = Sandbox::new(runtime, players)?;
        sandbox.set_auditing(host.check);
        if host.faults {
            sandbox.set_faults(Faults::common())?;
        }
        Ok(Self {
            sandbox,
            frame: host.frame,
            is_audited: host.check,
            failed_commands: BTreeSet::new(),
        })
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        self.sandbox.runtime()
    }

    pub(crate) fn runtime_mut(&mut self) -> &mut Runtime {
        self.sandbox.runtime_mut()
    }

    /// The report of the save that it went on from, or else a new one.
    pub(crate) fn war_report(&self) -> WarReport {
        let runtime = self.runtime();
        war_report::saved(|name| runtime.attachment(name))
            .unwrap_or_else(|| WarReport::new(runtime))
    }

    /// Goes on from a save, and warns of each edit to the scenario that has no effect on it.
    pub(crate) fn load(
        &mut self,
        path: &Path,
        bytes: &[u8],
        patch: &LoadArguments,
    ) -> Result<Loaded, Failure> {
        let loaded = self.sandbox.load(bytes, &patch.load_options());
        let loaded = loaded.map_err(|cause| load_failure(path, &cause))?;
        if !loaded.resumed {
            warn(format!(
                "{} is from another host, version or scenario, so real groups spawn afresh",
                path.display()
            ));
        }
        for edit in &loaded.unapplied {
            warn(format!("{}: {edit}", path.display()));
        }
        if loaded.events_dropped > 0 {
            let events = counted(loaded.events_dropped, "unread event");
            warn(format!("{}: {events} could not be read, and will not be logged", path.display()));
        }
        self.runtime().prepare().map_err(Failure::work)?;
        Ok(loaded)
    }

    pub(crate) fn save(&self, path: &Path, report: &WarReport) -> Result<(), Failure> {
        let mut snapshot = self.sandbox.snapshot()?;
        war_report::attach(&mut snapshot, report)?;
        let bytes = snapshot.to_compressed_bytes().map_err(Failure::work)?;
        SaveFile::new(path).write(&bytes).map_err(Failure::work)
    }

    /// Says when a command of one of the scenario's events is refused, the first time that it is.
    fn warn_of_failure(&mut self, time: WorldTime, event: &Event, bar: &ProgressBar) {
        if let Event::Behaviour { event, .. } = event
            && event.is::<TriggerFailed>()
            && let Ok(TriggerFailed { name, command, cause, .. }) = event.read()
            && self.failed_commands.insert((name.clone(), command))
        {
            let (seed, time) = (self.runtime().seed(), clock(time));
            bar.suspend(|| warn(format!("seed {seed}, at {time}: command {command} of the event `{name}` was refused: {cause}")));
        }
    }

    /// Lets exactly so much host time pass. After each frame, `watch` gets its events.
    pub(crate) fn run(
        &mut self,
        span: Span,
        bar: &ProgressBar,
        mut watch: impl FnMut(&Runtime, &[(WorldTime, Event)]) -> Result<(), Failure>,
    ) -> Result<FrameTimes, Failure> {
        let (mut left, mut events, mut times) = (span, Vec::new(), FrameTimes::default());
        let frames = span.as_micros().div_ceil(self.frame.as_micros());
        bar.set_length(frames);
        for number in 0..frames {
            let (frame, started) = (self.frame.min(left), Instant::now());
            let outcome = self
                .sandbox
                .advance_with(frame, |_, time, event| events.push((time, event.clone())));
            times.add(started.elapsed());
            // The events are passed on before a failed check is, so that the log shows what led up to
            // it.
            watch(self.runtime(), &events)?;
            events.iter().for_each(|(time, event)| self.warn_of_failure(*time, event, bar));
            outcome?;
            events.clear();
            left -= frame;
            if number % FRAMES_A_STEP == 0 {
                bar.set_position(number);
            }
        }
        if self.is_audited {
            self.sandbox.audit()?;
        }
        Ok(times)
    }
}
