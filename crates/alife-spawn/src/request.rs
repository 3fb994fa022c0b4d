//! What the host must do, and what it answers.

use alife_core::{Pose, Span, Ticket};
use serde::{Deserialize, Serialize};

use crate::{BodyId, Incarnation, SetId};

/// Something that the host must do or say about one body, and answer by its ticket.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// What to answer by.
    pub ticket: Ticket,
    /// The set that the body was in when this was asked.
    pub set: SetId,
    /// The body.
    pub body: BodyId,
    /// What is asked.
    pub action: Action,
}

/// What a request asks. Each can be answered [`Answer::Failed`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Say whether the body can appear here: [`Answer::Done`], [`Answer::Moved`] or
    /// [`Answer::Blocked`].
    #[non_exhaustive]
    CheckSpot {
        /// The spot.
        pose: Pose,
    },
    /// Say whether a player sees this spot: [`Answer::Blocked`] if so, or else [`Answer::Done`].
    #[non_exhaustive]
    CheckSight {
        /// The spot.
        pose: Pose,
        /// Observers farther than this many metres do not count.
        range: f64,
    },
    /// Make the body, and answer [`Answer::Done`].
    #[non_exhaustive]
    Spawn {
        /// The name of this appearance.
        incarnation: Incarnation,
        /// Where.
        pose: Pose,
        /// The vehicle, already real, to put it in.
        aboard: Option<BodyId>,
        /// Whether it has never been spawned.
        first: bool,
        /// Whether it comes with full health and kit, whatever was written back.
        fresh: bool,
        /// How long a vehicle must take no damage; zero for a member.
        invulnerable: Span,
    },
    /// Say how a new vehicle came to rest: [`Answer::Settled`], or [`Answer::Done`] if it is fine.
    #[non_exhaustive]
    Inspect {
        /// Which appearance.
        incarnation: Incarnation,
    },
    /// Stop simulating a vehicle that settled badly, and answer [`Answer::Done`].
    #[non_exhaustive]
    Freeze {
        /// Which appearance.
        incarnation: Incarnation,
    },
    /// Report the body's last state, delete it, and answer [`Answer::Done`]. If there is no such
    /// incarnation, cancel any spawn of it that is under way, and give the same answer.
    #[non_exhaustive]
    Remove {
        /// Which appearance. Any other of the same body must stay.
        incarnation: Incarnation,
    },
}

/// The host's answer to a [`Request`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "RequestAnswer"))]
#[non_exhaustive]
pub enum Answer {
    /// It is done; to a question, all is well.
    Done,
    /// It could not be done, and nothing changed.
    Failed,
    /// The spot is in sight, or is no place to spawn.
    Blocked,
    /// The body should appear here instead.
    Moved(Pose),
    /// How a new vehicle came to rest.
    #[non_exhaustive]
    Settled {
        /// Whether it is under the ground.
        underground: bool,
        /// The share of damage, from 0 to 1, that it has taken since it spawned.
        damage: f64,
    },
}

impl Answer {
    /// Says how a new vehicle came to rest: whether under the ground, and with what share of damage.
    pub fn settled(underground: bool, damage: f64) -> Self {
        Self::Settled { underground, damage }
    }
}
