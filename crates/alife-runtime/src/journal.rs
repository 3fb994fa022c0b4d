//! Writing inputs down, so that they can be replayed.

use crate::{Command, Controller, Input, Runtime};

/// The inputs so far. Commands gather apart, since an editor outlives the call that makes it.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    inputs: Vec<Input>,
    pub(crate) commands: Vec<(Controller, Command)>,
}

impl Journal {
    pub(crate) fn inputs(&mut self) -> &mut Vec<Input> {
        self.inputs
            .extend(self.commands.drain(..).map(|(by, command)| Input::Command { by, command }));
        &mut self.inputs
    }

    pub(crate) fn note_ticks(&mut self, more: u64) {
        match self.inputs().last_mut() {
            Some(Input::Ticks(ticks)) => *ticks += more,
            _ => self.inputs.push(Input::Ticks(more)),
        }
    }
}

impl Runtime {
    /// Begins to write every input down. A load ends the recording.
    pub fn start_recording(&mut self) {
        self.journal = Some(Journal::default());
    }

    /// Takes the inputs written down so far, and goes on recording.
    pub fn take_recording(&mut self) -> Vec<Input> {
        self.journal.as_mut().map(|journal| std::mem::take(journal.inputs())).unwrap_or_default()
    }
}
