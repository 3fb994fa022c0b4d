//! `run --events`: a JSON object a line.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use alife_protocol::{Protocol, Value};
use alife_runtime::save::OutputFile;
use alife_runtime::{Event, Runtime, WorldTime};
use alife_sandbox::{Happening, LogEntry};
use serde::Serialize;

use crate::failure::Failure;

#[derive(Debug)]
pub(crate) struct EventLog<'a> {
    path: &'a Path,
    file: BufWriter<OutputFile>,
    /// Whether a write has failed, after which the log must not replace an older one.
    has_gap: bool,
}

impl<'a> EventLog<'a> {
    pub(crate) fn create(path: &'a Path) -> Result<Self, Failure> {
        let file = OutputFile::create(path).map_err(|cause| Failure::cannot_write(path, cause))?;
        Ok(Self { path, file: BufWriter::new(file), has_gap: false })
    }

    pub(crate) fn note(
        &mut self,
        runtime: &Runtime,
        time: WorldTime,
        event: &Event,
    ) -> Result<(), Failure> {
        let Some(entry) = LogEntry::of(runtime, time, event) else { return Ok(()) };
        let is_generic = matches!(entry.what, Happening::Behaviour { .. });
        let written = match is_generic.then(|| described_line(runtime, time, event)).flatten() {
            Some(line) => serde_json::to_writer(&mut self.file, &line),
            None => serde_json::to_writer(&mut self.file, &entry),
        };
        let written = written.map_err(io::Error::from).and_then(|()| self.file.write_all(b"\n"));
        self.has_gap |= written.is_err();
        written.map_err(|cause| failure(self.path, &cause))
    }

    /// Puts the log in its place, unless `note` has reported a failure.
    pub(crate) fn finish(self) -> Result<(), Failure> {
        if self.has_gap {
            return Ok(());
        }
        let file = self.file.into_inner().map_err(io::Error::from);
        file.and_then(OutputFile::commit).map_err(|cause| failure(self.path, &cause))
    }
}

/// A stock behaviour's event, with the name and the fields that it has in the protocol.
#[derive(Serialize)]
struct DescribedLine {
    t: f64,
    event: String,
    #[serde(flatten)]
    fields: serde_json::Map<String, Value>,
}

fn described_line(runtime: &Runtime, time: WorldTime, event: &Event) -> Option<DescribedLine> {
    let Event::Behaviour { .. } = event else { return None };
    let Value::Object(case) = Protocol::default().event(runtime, event).ok()? else { return None };
    let (event, Value::Object(fields)) = case.into_iter().next()? else { return None };
    (event != "behaviour").then_some(DescribedLine { t: time.as_secs_f64(), event, fields })
}

fn failure(path: &Path, cause: &io::Error) -> Failure {
    let is_closed = cause.kind() == io::ErrorKind::BrokenPipe;
    if is_closed { Failure::PipeClosed } else { Failure::cannot_write(path, cause) }
}
