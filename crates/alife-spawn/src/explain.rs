//! Why a set is in its state, as data and as text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use alife_core::{ObserverId, Span};

use crate::{Hindrance, Hold, Importance, Stage, Usage};

/// Who claims a set.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Claimant {
    /// An observer.
    #[non_exhaustive]
    Observer {
        /// Which.
        id: ObserverId,
        /// The metres to it at its last scan.
        distance: f64,
    },
    /// The activator of that name.
    Activator(String),
    /// The handed-in claim with that key.
    Claim(u64),
    /// A pin.
    Pin,
    /// Its policy is to be always real.
    Policy,
}

/// What a set waits for.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Wait {
    /// An observer to come near.
    #[non_exhaustive]
    Observer {
        /// The metres to the nearest, if any can reach it.
        nearest: Option<f64>,
    },
    /// A claim, since its policy is manual.
    Claim,
    /// Its turn in the queue.
    #[non_exhaustive]
    Turn {
        /// Its place in its pool's queue, from 1.
        position: u32,
        /// How full the pool is.
        usage: Usage,
    },
    /// Room for bodies that were added to it.
    Room(Usage),
    /// Another try.
    #[non_exhaustive]
    Retry {
        /// What stopped the last.
        hindrance: Hindrance,
        /// How long until the next.
        after: Span,
    },
    /// Its next turn to spawn or despawn.
    Pacing,
    /// The host to answer, or to do what it failed to.
    #[non_exhaustive]
    Host {
        /// How many of its requests are open.
        open_tickets: u32,
    },
    /// A better frame rate.
    FrameRate,
    /// The end of the suspension.
    Suspension,
    /// The end of its linger.
    #[non_exhaustive]
    Linger {
        /// What keeps it.
        hold: Hold,
        /// For how much longer, if that is known.
        left: Option<Span>,
    },
}

/// A set's state, who claims it and what it waits for. It prints as one line.
///
/// ```
/// use alife_spawn::*;
///
/// let mut world = SimpleWorld::new();
/// world.insert(SetId(1), SimpleSet::on_foot([9000.0, 0.0], [11, 12]));
/// let mut spawner = Spawner::new(SpawnSettings::battlefield(), 0)?;
/// spawner.pin(&world, SetId(1))?;
/// spawner.advance(Span::from_millis(25), &world);
/// let explanation = spawner.explain(&world, SetId(1));
/// assert_eq!(explanation.stage, Stage::Spawning);
/// println!("{explanation}");
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(rename = "SpawnExplanation")
)]
#[non_exhaustive]
pub struct Explanation {
    /// Where it is in its lifecycle.
    pub stage: Stage,
    /// Its own importance, or that of its highest claim.
    pub importance: Importance,
    /// Who claims it.
    pub claimants: Vec<Claimant>,
    /// What it waits for, if anything.
    pub waits_for: Option<Wait>,
    /// How many of its bodies are real.
    pub real_bodies: u32,
}

fn whole_seconds(span: Span) -> u64 {
    span.as_micros().div_ceil(1_000_000)
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (groups, members) = (self.used.groups, self.used.members);
        match (self.max_groups, self.max_members) {
            (Some(cap), None) => write!(f, "{groups} of {cap} slots in use"),
            (None, Some(cap)) => write!(f, "{members} of {cap} member slots in use"),
            (Some(cap), Some(most)) => {
                write!(f, "{groups} of {cap} slots and {members} of {most} member slots in use")
            }
            (None, None) => write!(f, "{groups} slots in use, with no cap"),
        }
    }
}

impl fmt::Display for Claimant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Observer { id, distance } => write!(f, "observer {id} at {distance:.0} m"),
            Self::Activator(name) => f.write_str(name),
            Self::Claim(key) => write!(f, "claim {key}"),
            Self::Pin => f.write_str("a pin"),
            Self::Policy => f.write_str("its policy"),
        }
    }
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Observer { nearest: Some(metres) } => {
                write!(f, "the nearest observer is {metres:.0} m away")
            }
            Self::Observer { nearest: None } => f.write_str("no observer can reach it"),
            Self::Claim => f.write_str("its policy is manual"),
            Self::Turn { position, usage } => {
                let suffix = match (position % 100, position % 10) {
                    (11..=13, _) | (_, 0 | 4..) => "th",
                    (_, 1) => "st",
                    (_, 2) => "nd",
                    (_, 3) => "rd",
                };
                write!(f, "{position}{suffix} in the queue; {usage}")
            }
            Self::Room(usage) => write!(f, "no room for the rest of it; {usage}"),
            Self::Retry { hindrance: Hindrance::Retired, .. } => Hindrance::Retired.fmt(f),
            Self::Retry { hindrance, after } => {
                write!(f, "{hindrance}; next try in {} s", whole_seconds(after))
            }
            Self::Pacing => f.write_str("its next turn is coming"),
            Self::Host { open_tickets: 0 } => f.write_str("the host will be asked again"),
            Self::Host { open_tickets: 1 } => f.write_str("the host owes 1 answer"),
            Self::Host { open_tickets } => write!(f, "the host owes {open_tickets} answers"),
            Self::FrameRate => f.write_str("spawning is paused by a low frame rate"),
            Self::Suspension => f.write_str("spawning is suspended"),
            Self::Linger { hold, left: None } => hold.fmt(f),
            Self::Linger { hold, left: Some(left) } => {
                write!(f, "{hold}; {} s left", whole_seconds(left))
            }
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.stage)?;
        let by = if self.stage == Stage::Claimed { " by" } else { ", claimed by" };
        for (at, claimant) in self.claimants.iter().enumerate() {
            write!(f, "{} {claimant}", if at == 0 { by } else { " and" })?;
        }
        self.waits_for.map_or(Ok(()), |wait| write!(f, ": {wait}"))
    }
}
