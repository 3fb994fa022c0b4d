//! `run --fights`: the stand-in host's own fights, in the form that `calibrate` reads.

use std::path::Path;

use alife_runtime::Runtime;

use crate::failure::Failure;
use crate::files;
use crate::output::warn;

const SETTING: &str = "fights.record";

#[derive(Debug)]
pub(crate) struct FightLog<'a> {
    path: &'a Path,
    was_recording: bool,
}

impl<'a> FightLog<'a> {
    pub(crate) fn start(path: &'a Path, runtime: &mut Runtime) -> Result<Self, Failure> {
        let was_recording = runtime.settings().fights.record;
        runtime.set(SETTING, "true").map_err(Failure::work)?;
        Ok(Self { path, was_recording })
    }

    /// Puts the setting back, so that the save and the state hash are those of a plain run.
    pub(crate) fn stop(&self, runtime: &mut Runtime) -> Result<(), Failure> {
        runtime.set(SETTING, self.was_recording.to_string()).map_err(Failure::work)
    }

    pub(crate) fn write(self, runtime: &mut Runtime) -> Result<(), Failure> {
        let fights = runtime.take_recorded_fights();
        if fights.is_empty() {
            let path = self.path.display();
            warn(format!("{path} has no fights, as none was fought to its end near a player"));
        }
        files::write(self.path, alife_combat::write_fights(&fights))
    }
}
