//! What a round reports.

use serde::{Deserialize, Serialize};

use crate::Damage;

/// Something that happened in a round, by the caller's keys. A round has at most one for each
/// fighter and one for each group. `by` is the fighter that fired: for a vehicle's weapons, the
/// vehicle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's fields are the same three keys")]
pub enum Event {
    /// A fighter was hit, and has `health` left.
    #[non_exhaustive]
    Wounded { group: u64, fighter: u64, by: u64, health: u16 },
    /// A vehicle was hit, and `damage` is now its whole damage.
    #[non_exhaustive]
    Damaged { group: u64, fighter: u64, by: u64, damage: Damage },
    /// A fighter died, on foot or `aboard` a vehicle that was destroyed.
    #[non_exhaustive]
    Killed { group: u64, fighter: u64, by: u64, aboard: bool },
    /// An essential fighter fell where another would have died.
    #[non_exhaustive]
    Downed { group: u64, fighter: u64, by: u64 },
    /// A vehicle was destroyed. The fates of those aboard follow.
    #[non_exhaustive]
    Destroyed { group: u64, fighter: u64, by: u64 },
    /// A group broke and retreats, or was carried off by one that did. Its status says whether it
    /// is pursued.
    #[non_exhaustive]
    Broke { group: u64 },
    /// A group has nobody left standing.
    #[non_exhaustive]
    Eliminated { group: u64 },
    /// The fight is over. It is the last event.
    Ended(Outcome),
    /// A group that was pursued has got away.
    #[non_exhaustive]
    Escaped { group: u64 },
}

/// How a fight ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// No side that is left is hostile to another.
    #[non_exhaustive]
    Decided {
        /// The sides that hold the field, a bit each. None do if all fell together.
        holders: u32,
    },
    /// Enemies are left, but cannot hurt each other or have not for a whole lull.
    Stalemate,
}

impl Outcome {
    /// The sides that hold the field, a bit each, if the fight was decided.
    pub const fn holders(self) -> Option<u32> {
        match self {
            Self::Decided { holders } => Some(holders),
            Self::Stalemate => None,
        }
    }
}
