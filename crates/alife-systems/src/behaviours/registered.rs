//! One behaviour, and what the runtime keeps for it.

use alife_core::{Chance, Ticket};
use alife_world::Controller;
use alife_world::behaviour::{Behaviour, Commands, Response, Wake};
use serde::{Deserialize, Serialize};

use crate::claim_keys;

pub(super) struct Registered {
    pub(super) behaviour: Box<dyn Behaviour>,
    /// Its name is the behaviour's.
    pub(super) controller: Controller,
    pub(super) claim_owner: u32,
    pub(super) acts_at_once: bool,
    pub(super) chance: Chance,
    /// What the behaviour last said, so that it need not be asked in every tick.
    pub(super) wake: Wake,
    /// Replies are read in the tick that makes them, so between ticks only those of a restart wait.
    pub(super) replies: Vec<(Ticket, Response)>,
    pub(super) progress: Progress,
}

/// The part that a resume needs.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    pub(super) commands: Commands,
    /// Whether it gets its next tick whatever its wake-up time.
    pub(super) is_woken: bool,
    /// How many of the kept events of the world it has been shown, or did not want.
    pub(super) events_seen: usize,
    /// The same for the runtime's events.
    pub(super) runtime_events_seen: usize,
    /// The work that its budget has not yet covered.
    pub(super) work_owed: u64,
}

pub(super) fn chance_of(seed: u64, name: &str) -> Chance {
    Chance::new(seed).purpose("behaviour").purpose(name)
}

impl Registered {
    pub(super) fn new(behaviour: Box<dyn Behaviour>, seed: u64) -> Self {
        let name = behaviour.name().to_owned();
        Self {
            claim_owner: claim_keys::owner_named(&name),
            acts_at_once: behaviour.acts_at_once(),
            chance: chance_of(seed, &name),
            wake: behaviour.wake(),
            controller: if behaviour.gives_way() {
                Controller::stock(name)
            } else {
                Controller::named(name)
            },
            behaviour,
            replies: Vec::new(),
            progress: Progress { is_woken: true, ..Progress::default() },
        }
    }

    pub(super) fn name(&self) -> &str {
        self.controller.name()
    }

    /// Gives it a tick soon, after something outside its ticks has changed it.
    pub(super) fn wake_up(&mut self) {
        self.progress.is_woken = true;
        self.wake = self.behaviour.wake();
    }
}
