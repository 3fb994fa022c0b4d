//! A job, and how it can end.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use alife_core::{Place, Span, WorldTime};
use serde::{Deserialize, Serialize};

use super::work::Work;
use crate::entity::{Entity, JobId, SideId};
use crate::orders::Controller;

/// A job to be posted.
///
/// ```
#[doc = example_world!()]
/// let call = NewJob::new("blue", [4000.0, 900.0], Work::shelling(12)).priority(3);
/// let job = world.edit().post_job(call)?;
///
/// // Whoever serves that kind of job takes it up. Usually this is a behaviour.
/// let guns = world.edit().add_group(NewGroup::new("artillery", "blue", [100.0, 100.0]))?;
/// world.edit().accept_job(job, vec![guns.into()], Span::from_secs(40))?;
/// assert_eq!(world.job(job).unwrap().stage, JobStage::Accepted);
///
/// world.edit().end_job(job, JobOutcome::Completed)?;
/// assert!(world.job(job).is_none());
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NewJob {
    /// The name of the side that asks.
    pub side: String,
    /// Where it is wanted. For a lift, that is where the group is to be set down.
    pub at: Place,
    /// What is wanted.
    pub work: Work,
    /// The group, player or site that asks, if any does.
    #[serde(default)]
    pub asked_by: Option<Entity>,
    /// How urgent it is. Higher ones are listed first.
    #[serde(default)]
    pub priority: u8,
    /// How long it waits for someone to accept or defer it, if not 10 s of world time.
    #[serde(default)]
    pub answer_within: Option<Span>,
    /// How long it may last in all, if not its [kind's default](crate::JobKind::default_limit).
    #[serde(default)]
    pub limit: Option<Span>,
}

impl NewJob {
    /// A side's request for some work at a place.
    pub fn new(side: impl Into<String>, at: impl Into<Place>, work: Work) -> Self {
        let (side, at) = (side.into(), at.into());
        Self { side, at, work, asked_by: None, priority: 0, answer_within: None, limit: None }
    }

    /// Says who asks.
    #[must_use]
    pub fn asked_by(self, entity: impl Into<Entity>) -> Self {
        Self { asked_by: Some(entity.into()), ..self }
    }

    /// Says how urgent it is.
    #[must_use]
    pub fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// Says how long it waits for someone to accept or defer it.
    #[must_use]
    pub fn answer_within(self, span: Span) -> Self {
        Self { answer_within: Some(span), ..self }
    }

    /// Says how long it may last in all.
    #[must_use]
    pub fn limit(self, span: Span) -> Self {
        Self { limit: Some(span), ..self }
    }
}

/// A job on the board. It prints as one line of text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Job {
    /// Its id.
    pub id: JobId,
    /// The side that asks.
    pub side: SideId,
    /// Where it is wanted.
    pub at: Place,
    /// What is wanted.
    pub work: Work,
    /// The group, player or site that asked, for as long as that is in the world.
    pub asked_by: Option<Entity>,
    /// How urgent it is.
    pub priority: u8,
    /// The host or the behaviour that posted it.
    pub posted_by: Controller,
    /// When it was posted.
    pub posted_at: WorldTime,
    /// How long it waits for an answer, each time that it is open.
    pub answer_within: Span,
    /// When it ends if nothing more is heard. That is the deadline, unless it is open.
    pub lapses_at: WorldTime,
    /// When it ends at the latest.
    pub deadline: WorldTime,
    /// How far it has got.
    pub stage: JobStage,
    /// The host or the behaviour that has accepted or deferred it.
    pub taken_by: Option<Controller>,
    /// The groups and players that are doing it.
    pub answerers: Vec<Entity>,
    /// When they are expected at the place, or their first shell is.
    pub expected: Option<WorldTime>,
    /// How much is done: rounds, passes, goods or groups.
    pub done: u64,
    /// Why nobody is doing it, if anyone has said.
    pub reason: Option<JobReason>,
}

impl Job {
    /// Every entity that it names. One may come more than once.
    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> + '_ {
        self.answerers.iter().copied().chain(self.asked_by).chain(self.work.subject())
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "job {}, {} at {}, {}", self.id, self.work, self.at, self.stage)?;
        for (position, answerer) in self.answerers.iter().enumerate() {
            write!(f, "{} {answerer}", if position == 0 { " by" } else { " and" })?;
        }
        self.reason.iter().try_for_each(|reason| write!(f, " ({reason})"))
    }
}

// Saves keep these by position, so new ones go last.
alife_core::choice! {
    /// How far a job has got.
    pub enum JobStage {
        /// Nobody has taken it up.
        #[default]
        Open = "open",
        /// Someone serves it, but cannot yet.
        Deferred = "deferred",
        /// Someone is doing it.
        Accepted = "accepted",
    }
}

/// How a job ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JobOutcome {
    /// It was done.
    Completed,
    /// It is no longer wanted.
    Cancelled,
    /// Nobody could do it, or finish it.
    Failed(JobReason),
}

impl fmt::Display for JobOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Completed => f.write_str("completed"),
            Self::Cancelled => f.write_str("cancelled"),
            Self::Failed(reason) => write!(f, "failed: {reason}"),
        }
    }
}

// Saves keep these by position, so new ones go last.
alife_core::choice! {
    /// Why a job waits, or could not be done.
    pub enum JobReason {
        /// Nothing serves its kind.
        #[default]
        Unanswered = "unanswered",
        /// The side has no group that does such work.
        NoneSuitable = "none-suitable",
        /// Those that could are doing something else.
        Busy = "busy",
        /// The place is too far from them, or too near.
        OutOfRange = "out-of-range",
        /// They have nothing to fire.
        NoAmmunition = "no-ammunition",
        /// The side has none to spare.
        NoStock = "no-stock",
        /// No way leads there.
        NoRoute = "no-route",
        /// The way, or the place, is known to be too dangerous.
        TooDangerous = "too-dangerous",
        /// Friends are so near the place that they would be hit.
        FriendsNear = "friends-near",
        /// It would gain nothing, as with a lift that is slower than walking.
        NotNeeded = "not-needed",
        /// A zone forbids it.
        Forbidden = "forbidden",
        /// The side does not know where the target is.
        NoTarget = "no-target",
        /// The group to be carried, or the holder of the goods, is gone.
        TargetGone = "target-gone",
        /// Those who answered are gone.
        Lost = "lost",
        /// Those who answered were driven off, or given other orders.
        Interrupted = "interrupted",
        /// Its time ran out.
        TimedOut = "timed-out",
        /// The holder of the goods can carry no more.
        NoRoom = "no-room",
    }
}
