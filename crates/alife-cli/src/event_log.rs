//! `run --events`: a JSON object a line.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use alife_runtime::{Event, Runtime, WorldTime};
use alife_sandbox::LogEntry;

use crate::failure::Failure;

#[derive(Debug)]
pub(crate) struct EventLog<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

impl<'a> EventLog<'a> {
    pub(crate) fn create(path: &'a Path) -> Result<Self, Failure> {
        let file = File::create(path).map_err(|cause| Failure::cannot_write(path, cause))?;
        Ok(Self { path, file: BufWriter::new(file) })
    }

    pub(crate) fn note(
        &mut self,
        runtime: &Runtime,
        time: WorldTime,
        event: &Event,
    ) -> Result<(), Failure> {
        let Some(entry) = LogEntry::of(runtime, time, event) else { return Ok(()) };
        let written = serde_json::to_writer(&mut self.file, &entry).map_err(io::Error::from);
        written.and_then(|()| self.file.write_all(b"\n")).map_err(|cause| self.failure(&cause))
    }

    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        self.file.flush().map_err(|cause| self.failure(&cause))
    }

    fn failure(&self, cause: &io::Error) -> Failure {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Failure::cannot_write(self.path, cause),
        }
    }
}
