//! A bug report in one file: a save, every input since, and the hashes that they led to.

use alife_runtime::save::{Save, Section};
use alife_runtime::{Input, LoadOptions, Runtime, SIMULATION_REVISION};
use serde::{Deserialize, Serialize};

use crate::{Breach, Error, Twin};

const SECTION: Section<'static> = Section::required("recording", SIMULATION_REVISION);

/// What a host did to a runtime, to be done again. Like a save, it holds no terrain or definitions.
///
/// ```
/// use alife_runtime::*;
/// use alife_sandbox::Recording;
///
/// let build = || {
///     Runtime::builder().map("plain", Map::open(2000.0, 2000.0)).side(SideDefinition::new("blue")).build()
/// };
/// let mut game = build()?;
/// let mut recording = Recording::start(&mut game)?;
/// game.edit().add_group(NewGroup::new("rifle-squad", "blue", [100.0, 100.0]))?;
/// game.advance(Span::from_secs(5));
/// recording.checkpoint(&mut game)?;
///
/// let mut replayed = build()?;
/// Recording::from_bytes(&recording.to_bytes()?)?.replay(&mut replayed)?;
/// assert_eq!(replayed.state_hash()?, game.state_hash()?);
/// # Ok::<(), alife_sandbox::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    start: Vec<u8>,
    /// Inputs, and the state's hash after them.
    stretches: Vec<(Vec<Input>, u64)>,
}

impl Recording {
    /// Begins to record from the present state. Loading a save into the runtime ends that.
    pub fn start(runtime: &mut Runtime) -> Result<Self, Error> {
        let start = runtime.snapshot()?.to_bytes()?;
        runtime.start_recording();
        Ok(Self { start, stretches: Vec::new() })
    }

    /// Takes in the inputs since the last checkpoint, with the present hash. A replay can place a
    /// difference only between two of these.
    pub fn checkpoint(&mut self, runtime: &mut Runtime) -> Result<(), Error> {
        let hash = runtime.state_hash()?;
        self.stretches.push((runtime.take_recording(), hash));
        Ok(())
    }

    /// Everything up to the last checkpoint, as a file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut save = Save::new();
        save.put(SECTION, self)?;
        Ok(save.to_compressed_bytes())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, in the same simulation revision.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let save = Save::from_bytes(bytes)?;
        match save.find(SECTION.name()) {
            Some((section, _)) if section != SECTION => Err(Error::ForeignRecording),
            _ => Ok(save.get(SECTION)?),
        }
    }

    fn rewind(&self, runtime: &mut Runtime) -> Result<(), Error> {
        let loaded = runtime.load(&self.start, &LoadOptions::resume())?;
        if loaded.resumed { Ok(()) } else { Err(Error::ForeignRecording) }
    }

    /// Plays it on a runtime that was built as the recorded one was, and checks each hash.
    pub fn replay(&self, runtime: &mut Runtime) -> Result<(), Error> {
        self.rewind(runtime)?;
        for (inputs, recorded) in &self.stretches {
            // An input that was refused then is refused now, and a difference shows in the hash.
            inputs.iter().for_each(|input| _ = runtime.apply(input.clone()));
            compare(runtime, *recorded)?;
        }
        Ok(())
    }

    /// As [`replay`](Self::replay), on both of a [`Twin`].
    pub fn replay_twin(&self, twin: &mut Twin) -> Result<(), Error> {
        twin.each().into_iter().try_for_each(|runtime| self.rewind(runtime))?;
        for (inputs, recorded) in &self.stretches {
            inputs.iter().try_for_each(|input| twin.apply(input))?;
            compare(twin.steady(), *recorded)?;
        }
        twin.reload()
    }
}

fn compare(runtime: &Runtime, recorded: u64) -> Result<(), Error> {
    match runtime.state_hash()? {
        found if found == recorded => Ok(()),
        found => Err(Breach::ReplayDiffers { recorded, found }.now(runtime).into()),
    }
}
