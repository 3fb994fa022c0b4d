//! Commanders' operations: no phase outlasts its deadline.

use std::collections::BTreeMap;

use alife_commander::{Commanders, OperationEnded, PhaseBegan};
use alife_runtime::{Event, Runtime, Span, WorldTime};

use super::Breach;

/// A commander that is behind with its work may be this late.
const GRACE: Span = Span::from_mins(5);

#[derive(Debug, Default)]
pub(super) struct Operations {
    /// The deadline of each operation's phase, by its commander's name and its number.
    deadlines: BTreeMap<(String, u64), WorldTime>,
}

impl Operations {
    pub(super) fn notice(&mut self, event: &Event) {
        let Event::Behaviour { from, event, .. } = event else { return };
        if from != Commanders::NAME {
            return;
        }
        if let Ok(PhaseBegan { commander, operation, deadline, .. }) = event.read() {
            self.deadlines.insert((commander, operation), deadline);
        } else if let Ok(OperationEnded { commander, operation, .. }) = event.read() {
            self.deadlines.remove(&(commander, operation));
        }
    }

    pub(super) fn check(&self, runtime: &Runtime) -> Result<(), Breach> {
        let now = runtime.world().now();
        match self.deadlines.iter().find(|(_, deadline)| now - **deadline > GRACE) {
            Some(((commander, operation), _)) => {
                Err(Breach::PhaseOverdue { commander: commander.clone(), operation: *operation })
            }
            None => Ok(()),
        }
    }
}
