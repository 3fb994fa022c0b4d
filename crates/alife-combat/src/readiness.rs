//! A group's morale and its right to be left alone, between fights.

use alife_core::{Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::{CombatSettings, FULL, GroupState, GroupStatus};

/// What a group carries from one fight to the next. It is a function of time, so needs no ticking.
///
/// ```
/// use alife_combat::{CombatSettings, FULL, Readiness, WorldTime};
///
/// let settings = CombatSettings::default();
/// let shaken = Readiness::new(0, WorldTime::ZERO);
/// assert_eq!(shaken.morale(WorldTime::ZERO + settings.recovery, &settings), FULL);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Readiness {
    morale: u16,
    since: WorldTime,
    spared_until: WorldTime,
}

impl Default for Readiness {
    fn default() -> Self {
        Self::new(FULL, WorldTime::ZERO)
    }
}

impl Readiness {
    /// That of a group with so much morale at `now`.
    pub fn new(morale: u16, now: WorldTime) -> Self {
        Self { morale: morale.min(FULL), since: now, spared_until: WorldTime::ZERO }
    }

    /// Takes the morale of a group that leaves a fight. One that broke is spared while it gets away.
    pub fn leave_fight(&mut self, group: &GroupState, now: WorldTime, settings: &CombatSettings) {
        (self.morale, self.since) = (group.morale, now);
        if matches!(group.status, GroupStatus::Retreating | GroupStatus::Pursued) {
            self.spared_until = self.spared_until.max(now + settings.rout);
        }
    }

    /// Keeps the group out of fights for `span` from now; zero lets it back in.
    pub fn spare(&mut self, now: WorldTime, span: Span) {
        self.spared_until = now + span;
    }

    /// Whether it may attack or be attacked.
    pub fn may_fight(&self, now: WorldTime) -> bool {
        now >= self.spared_until
    }

    /// Its morale, with what it has recovered since its last fight.
    pub fn morale(&self, now: WorldTime, settings: &CombatSettings) -> u16 {
        let rested = u128::from((now - self.since).as_micros()) * u128::from(FULL);
        let regained = rested.checked_div(settings.recovery.as_micros().into());
        (u128::from(self.morale) + regained.unwrap_or(FULL.into())).min(FULL.into()) as u16
    }
}
