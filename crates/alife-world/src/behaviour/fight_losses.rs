//! What a fight cost one side.

use serde::{Deserialize, Serialize};

use crate::SideId;

/// What one side lost in a virtual fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FightLosses {
    /// Which side.
    pub side: SideId,
    /// Its members who were killed.
    pub killed: u32,
    /// Its vehicles that were destroyed.
    pub wrecked: u32,
    /// Its groups that broke or were left with nobody standing.
    pub groups_beaten: u32,
}

impl FightLosses {
    /// Those of a side that has lost nothing.
    pub const fn none(side: SideId) -> Self {
        Self { side, killed: 0, wrecked: 0, groups_beaten: 0 }
    }
}
