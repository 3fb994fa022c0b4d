//! What may stop a body from appearing at a spot.

use core::fmt;

use serde::{Deserialize, Serialize};

alife_core::settings! {
    /// The checks on every spawn from one source. A set with a player aboard is exempt.
    pub struct Guards {
        /// Nothing appears this near an observer, unless it is out of sight indoors or that one has
        /// just joined or teleported.
        pop_in: f64 = 150.0, unit("m"), range(0, 100_000);
        /// Nothing appears this near any observer.
        min_distance: f64 = 0.0, unit("m"), range(0, 100_000);
        /// With an observer this near, the host is asked whether the spot is in sight.
        sight_range: f64 = 0.0, unit("m"), range(0, 100_000);
        /// Whether the host is asked to pass, correct or veto the spot of each body not aboard.
        check_spot: bool = false;
    }
}

/// Why a spawn is held back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Hindrance {
    /// A player who walked up would see it pop in.
    PopIn,
    /// An observer is within the minimum distance.
    TooNear,
    /// The spot is in a player's sight.
    InSight,
    /// The host vetoed the spot.
    Vetoed,
    /// The world forbids spawning there.
    Forbidden,
    /// The world has no spot for the body.
    NoSpot,
    /// The host answered with a failure.
    HostFailed,
    /// The host did not answer in time.
    TimedOut,
    /// The pool was full, and sets of its importance do not wait.
    NoRoom,
    /// It needs more slots than its pool has in all.
    TooLarge,
    /// Its owner was told to retire it.
    Retired,
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PopIn => "a player who walked up would see it pop in",
            Self::TooNear => "an observer is within the minimum distance",
            Self::InSight => "the spot is in sight",
            Self::Vetoed => "the host vetoed the spot",
            Self::Forbidden => "spawning is forbidden there",
            Self::NoSpot => "no spot was found for it",
            Self::HostFailed => "the host failed",
            Self::TimedOut => "the host did not answer",
            Self::NoRoom => "its pool is full",
            Self::TooLarge => "it is larger than its pool's cap",
            Self::Retired => "it is to be retired",
        })
    }
}
