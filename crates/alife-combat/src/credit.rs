//! Who gets the kill when an aircraft crashes.

use alife_core::WorldTime;
use serde::{Deserialize, Serialize};

use crate::CombatSettings;

/// The latest hit that an enemy scored on an aircraft. `Attacker` is the caller's name for one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LastHit<Attacker = u64> {
    /// Who fired.
    pub by: Attacker,
    /// When.
    pub at: WorldTime,
}

impl<Attacker> LastHit<Attacker> {
    /// A hit by `by` at `at`.
    pub const fn new(by: Attacker, at: WorldTime) -> Self {
        Self { by, at }
    }

    /// The attacker, if a crash at `crashed` came within the `crash_credit` setting of this hit.
    pub fn credit(self, crashed: WorldTime, settings: &CombatSettings) -> Option<Attacker> {
        (self.at <= crashed && crashed - self.at <= settings.crash_credit).then_some(self.by)
    }
}
