//! When a fight opens between two parties, and who is surprised.

use crate::{CombatSettings, Stance};

/// The share of an ambush's surprise for one who is fired on by any other enemy that it has not seen.
const UNSEEN_SURPRISE: f64 = 0.5;

/// How one party stands towards another that it has not begun to fight.
///
/// ```
/// use alife_combat::{Approach, CombatSettings, Stance};
///
/// let settings = CombatSettings::default();
/// let tank = Approach::new(Stance::Engage, 750.0, Some(2000.0), 13.0);
/// let rockets = Approach::new(Stance::Engage, 1500.0, Some(300.0), 1.4);
/// assert_eq!(tank.opens_at(&rockets, &settings), Some(750.0));
/// assert_eq!(rockets.opens_at(&tank, &settings), Some(300.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// What it does about an enemy. Give `Ambush` only for one that lies in wait.
    pub stance: Stance,
    /// From how many metres it sees the other.
    pub sight: f64,
    /// From how many metres it can hurt the other, if it can at all.
    pub reach: Option<f64>,
    /// How fast it can go, in metres a second.
    pub speed: f64,
}

impl Approach {
    /// A party that engages closes on an enemy that it sees within so many metres, however short
    /// its weapons.
    pub const CLOSES_FROM: f64 = 255.0;
    /// One that flees is brought to bay by a faster enemy within so many metres.
    pub const CAUGHT_WITHIN: f64 = 50.0;
    /// One that does not halt leaves a fight at this many times the range at which they can fight,
    /// so that at the edge of that range it does not join and leave by turns.
    pub const PARTING_RANGE: f64 = 1.2;

    /// An approach from its four values.
    pub const fn new(stance: Stance, sight: f64, reach: Option<f64>, speed: f64) -> Self {
        Self { stance, sight, reach, speed }
    }

    /// From how many metres it sees the other, who may lie in ambush.
    pub fn sees_at(&self, other: &Self) -> f64 {
        let is_hidden = other.stance == Stance::Ambush;
        self.sight.min(if is_hidden { Stance::AMBUSH_SEEN_WITHIN } else { f64::INFINITY })
    }

    /// From how many metres it could fight the other, whatever their stances.
    pub fn fights_at(&self) -> Option<f64> {
        Some(self.reach?.max(Self::CLOSES_FROM).min(self.sight))
    }

    /// From how many metres it opens fire on the other, if it does at all.
    pub fn opens_at(&self, other: &Self, settings: &CombatSettings) -> Option<f64> {
        let range = self.fights_at()?.min(self.sees_at(other));
        let gets_away = other.stance == Stance::Flee && other.speed >= self.speed;
        match self.stance {
            Stance::Engage | Stance::PushThrough if !gets_away => Some(range),
            Stance::Ambush => Some(range.min(settings.ambush_range)),
            Stance::Engage | Stance::PushThrough | Stance::HoldFire | Stance::Flee | _ => None,
        }
    }

    /// Its [`surprise`](crate::Group::surprise) when the other opens fire from so many metres.
    pub fn surprise(&self, opener: &Self, metres: f64) -> f64 {
        match (opener.stance == Stance::Ambush, metres > self.sight) {
            (true, _) if self.stance != Stance::Ambush => 1.0,
            (_, true) => UNSEEN_SURPRISE,
            (_, false) => 0.0,
        }
    }
}
