//! An operation that is under way.

use alloc::vec::Vec;

use alife_world::{GroupId, Place, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

use crate::news::{OperationKind, OperationOutcome, Phase};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Operation {
    pub(crate) number: u64,
    pub(crate) kind: OperationKind,
    pub(crate) site: SiteId,
    pub(crate) at: Place,
    pub(crate) started: WorldTime,
    pub(crate) phase: Phase,
    pub(crate) phase_began: WorldTime,
    pub(crate) deadline: WorldTime,
    pub(crate) participants: Vec<Participant>,
    /// The strength that it set out with, and that of the enemy that it expected.
    pub(crate) strength: f64,
    pub(crate) enemy: f64,
    /// The least strength with which it would win.
    pub(crate) needs: f64,
    /// How often its groups have run from an enemy in this phase.
    pub(crate) flights: u8,
    pub(crate) killed: u32,
    pub(crate) has_fought: bool,
    /// Whether its groups are still coming together in sites of their own, before they go on as one.
    pub(crate) is_mustering: bool,
    /// How it will have ended, once it has withdrawn.
    pub(crate) outcome: OperationOutcome,
}

/// One group's part in an operation.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Participant {
    pub(crate) group: GroupId,
    /// Where it is to go in this phase.
    pub(crate) goal: Place,
    /// Where it gathers, and falls back to if it breaks.
    pub(crate) start: Place,
    pub(crate) progress: Progress,
    /// How often it has stopped short of its goal in this phase.
    pub(crate) tries: u8,
}

// Saves keep these by position, so new ones go last.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Progress {
    /// It has yet to be given its order.
    Unordered,
    Moving,
    /// It has been halted for the slower ones, so many seconds from being within so many metres of its goal.
    Waiting(f64, f64),
    /// It waits for a lift, or rides.
    Riding,
    Arrived,
    /// It has broken, and falls back.
    Broken,
}

impl Participant {
    pub(crate) fn new(group: GroupId, goal: Place) -> Self {
        Self { group, goal, start: goal, progress: Progress::Unordered, tries: 0 }
    }

    pub(crate) fn send_to(&mut self, goal: Place) {
        (self.goal, self.progress, self.tries) = (goal, Progress::Unordered, 0);
    }
}
