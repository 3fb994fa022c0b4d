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
    ///
    /// ```
    /// use alife_runtime::*;
    ///
    /// let field = || Runtime::builder().map("field", Map::open(900.0, 900.0));
    /// let new_game = || field().side(SideDefinition::new("blue")).build();
    /// let (mut game, mut replay) = (new_game()?, new_game()?);
    /// game.start_recording();
    /// game.edit().add_group(NewGroup::new("sentry", "blue", [50.0, 50.0]))?;
    /// game.advance(Span::from_secs(5));
    ///
    /// for input in game.take_recording() {
    ///     replay.apply(input)?;
    /// }
    /// assert_eq!(replay.state_hash()?, game.state_hash()?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn start_recording(&mut self) {
        self.journal = Some(Journal::default());
    }

    /// Takes the inputs written down so far, and goes on recording.
    pub fn take_recording(&mut self) -> Vec<Input> {
        self.journal.as_mut().map(|journal| std::mem::take(journal.inputs())).unwrap_or_default()
    }
}
