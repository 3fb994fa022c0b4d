//! What the director asks for and reports.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Place, Ticket};
use serde::{Deserialize, Serialize};

use crate::{HordeId, Outfit, Removal};

/// What the caller must do. Carry out those about one horde in the order given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum HordeRequest {
    /// Judge each spot's ground, and whether its watchers can see it. Answer
    /// [`Surveyed`](crate::Answer::Surveyed).
    #[non_exhaustive]
    Survey {
        /// What to answer by.
        ticket: Ticket,
        /// Which horde wants a member.
        horde: HordeId,
        /// Where it might go.
        spots: Vec<Spot>,
    },
    /// Create one member. Answer [`Created`](crate::Answer::Created).
    #[non_exhaustive]
    Create {
        /// What to answer by.
        ticket: Ticket,
        /// Whose member it is.
        horde: HordeId,
        /// Where it appears.
        place: Place,
        /// What it is, wears and carries.
        outfit: Outfit,
    },
    /// Delete members.
    Remove(Removal),
    /// Put the horde's living members away, and keep the horde as data that can move and fight.
    /// Answer [`Done`](crate::Answer::Done). It comes again until you do.
    #[non_exhaustive]
    GoVirtual {
        /// What to answer by.
        ticket: Ticket,
        /// Which horde.
        horde: HordeId,
        /// The middle of its members.
        place: Place,
    },
    /// Bring back those of its [`members`](crate::Horde::members) that are not in the game, under
    /// the same ids. Answer [`Done`](crate::Answer::Done). It comes again until you do.
    #[non_exhaustive]
    GoReal {
        /// What to answer by.
        ticket: Ticket,
        /// Which horde.
        horde: HordeId,
    },
    /// Move a virtual horde as near to a place as it can get, round whatever is in the way, and
    /// [report](crate::Director::handle_horde_moved) where it is as it goes. It takes no answer.
    #[non_exhaustive]
    HeadFor {
        /// Which horde.
        horde: HordeId,
        /// Where to.
        place: Place,
        /// Why.
        goal: Goal,
    },
}

impl HordeRequest {
    /// What to answer it by, if it takes an answer.
    pub fn ticket(&self) -> Option<Ticket> {
        match self {
            Self::Survey { ticket, .. }
            | Self::Create { ticket, .. }
            | Self::Remove(Removal { ticket, .. })
            | Self::GoVirtual { ticket, .. }
            | Self::GoReal { ticket, .. } => Some(*ticket),
            Self::HeadFor { .. } => None,
        }
    }
}

impl From<Removal> for HordeRequest {
    fn from(removal: Removal) -> Self {
        Self::Remove(removal)
    }
}

/// A place where a member might appear.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    /// Where.
    pub place: Place,
    /// The living players near enough for their sight to count.
    pub watchers: Vec<u64>,
}

/// Why a virtual horde is going somewhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// For no reason.
    Wander,
    /// It heard something.
    Noise,
}

/// What the caller may want to know.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum HordeEvent {
    /// An attempt started no horde.
    Skipped(SkipReason),
    /// A horde has its location and its slots, and begins to form.
    #[non_exhaustive]
    Started {
        /// Which horde.
        horde: HordeId,
        /// Its location's name.
        location: String,
        /// The members that it will have.
        size: u32,
    },
    /// One try at adding a member came to nothing.
    #[non_exhaustive]
    SpawnFailed {
        /// Which horde.
        horde: HordeId,
        /// Why. When no spot would do, this is the fault of the last one tried.
        cause: SpawnFailure,
    },
    /// A horde's last member was created, and its lifetime has begun.
    #[non_exhaustive]
    Formed {
        /// Which horde.
        horde: HordeId,
        /// Its location's name.
        location: String,
        /// The members that were created.
        size: u32,
    },
    /// A horde is gone, and its slots are free.
    #[non_exhaustive]
    Ended {
        /// Which horde.
        horde: HordeId,
        /// Its location's name.
        location: String,
        /// The members that were created.
        size: u32,
        /// Why it ended.
        reason: EndReason,
    },
    /// Something to show every player.
    #[non_exhaustive]
    Notice {
        /// Which horde.
        horde: HordeId,
        /// What to say.
        notice: Notice,
        /// The location's name, if the settings give it away.
        location: Option<String>,
    },
    /// The frame rate is too low for hordes to form.
    Paused,
    /// It is high enough again.
    Resumed,
    /// A removal was never confirmed. Its members are no longer counted, and are left to you.
    Abandoned(Removal),
}

/// The first check that an attempt failed, in the order that they are made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum SkipReason {
    /// `max_hordes` is reached.
    #[error("there are as many hordes as there may be")]
    TooManyHordes,
    /// Fewer than `min_players` are online.
    #[error("too few players are online")]
    TooFewPlayers,
    /// Every player is dead or sheltered.
    #[error("no living player is outside a safe zone or their own territory")]
    NoExposedPlayer,
    /// The roll was above `chance_percent`.
    #[error("the roll went against it")]
    Unlucky,
    /// Less than `min_size` is left of `max_population`.
    #[error("the population has no room for the smallest horde")]
    NoRoom,
    /// Every location is disabled, taken, overlapped by another event or far from players.
    #[error("no location is enabled, free, clear of other events and near enough to a player")]
    NoLocation,
}

impl SkipReason {
    /// Its word in logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::TooManyHordes => "too-many-hordes",
            Self::TooFewPlayers => "too-few-players",
            Self::NoExposedPlayer => "no-exposed-player",
            Self::Unlucky => "unlucky",
            Self::NoRoom => "no-room",
            Self::NoLocation => "no-location",
        }
    }
}

/// Why a member was not added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum SpawnFailure {
    /// The spot is within `min_player_distance` of a player.
    #[error("the spot is too near a player")]
    NearPlayer,
    /// The spot is within `spacing` of another member.
    #[error("the spot is too near another member")]
    Crowded,
    /// A player can see the spot, or came within `sight_distance` after the survey was asked for.
    #[error("the spot is in a player's sight")]
    Seen,
    /// Nobody can stand on the spot.
    #[error("the spot is not valid ground")]
    BadGround,
    /// The answer was [`Failed`](crate::Answer::Failed).
    #[error("the host could not do it")]
    Refused,
    /// No answer came in time.
    #[error("the host did not answer in time")]
    TimedOut,
    /// The horde's loadout is no longer in the catalogue.
    #[error("its loadout no longer exists")]
    NoLoadout,
}

impl SpawnFailure {
    /// Its word in logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::NearPlayer => "near-player",
            Self::Crowded => "crowded",
            Self::Seen => "seen",
            Self::BadGround => "bad-ground",
            Self::Refused => "refused",
            Self::TimedOut => "timed-out",
            Self::NoLoadout => "no-loadout",
        }
    }
}

/// Why a horde ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum EndReason {
    /// Its lifetime ran out.
    Expired,
    /// It had no lifetime, or had roamed, and all its members are dead.
    AllDead,
    /// Too many tries at adding a member failed in a row.
    Failures,
    /// The caller dismissed it.
    Dismissed,
}

/// What a notice says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "HordeNotice"))]
#[non_exhaustive]
pub enum Notice {
    /// A horde's first member has appeared.
    Appeared,
    /// A horde that had appeared is going.
    Leaving,
}
