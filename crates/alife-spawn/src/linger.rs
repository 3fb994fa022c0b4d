//! Why a set that nothing claims stays real.

use core::fmt;

use alife_core::{HostTime, Place};
use serde::{Deserialize, Serialize};

/// What keeps an unclaimed set real.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Hold {
    /// A player is aboard.
    PlayerAboard,
    /// Its leader is in the air.
    Airborne,
    /// The host holds a member active.
    Active,
    /// It has not been real for the minimum time.
    Minimum,
    /// A plane or an activator that claimed it may be back.
    RecentClaim,
    /// A player got out of its vehicle.
    PlayerGotOut,
    /// A player died near it.
    PlayerDied,
    /// It is still fighting near a player's death.
    StillFighting,
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PlayerAboard => "a player is aboard",
            Self::Airborne => "its leader is airborne",
            Self::Active => "the host holds a member active",
            Self::Minimum => "it has only just spawned",
            Self::RecentClaim => "what claimed it may be back",
            Self::PlayerGotOut => "a player got out of it",
            Self::PlayerDied => "a player died near it",
            Self::StillFighting => "it is still fighting near a player's death",
        })
    }
}

/// Where a player died.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Death {
    pub(crate) place: Place,
    pub(crate) until: HostTime,
}

/// One set's timers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Linger {
    pub(crate) minimum_until: HostTime,
    /// Given to a set that got its bodies without queueing, so that every observer can scan it.
    pub(crate) adopted_until: HostTime,
    pub(crate) claim_until: HostTime,
    /// The end of its stay near a death, extensions included.
    pub(crate) death_until: Option<HostTime>,
    pub(crate) extensions: u32,
    /// What held it at its last review, and until when.
    pub(crate) hold: Option<(Hold, HostTime)>,
}

impl Linger {
    /// Takes on the timers of a set that bodies came from.
    pub(crate) fn inherit(&mut self, from: &Self) {
        self.minimum_until = self.minimum_until.max(from.minimum_until);
        self.claim_until = self.claim_until.max(from.claim_until);
        self.death_until = self.death_until.max(from.death_until);
        self.extensions = self.extensions.max(from.extensions);
    }

    /// A claim ends the stay near a death; what is left of the grace is found again on release.
    pub(crate) fn interrupt(&mut self) {
        (self.death_until, self.extensions, self.hold) = (None, 0, None);
    }
}
