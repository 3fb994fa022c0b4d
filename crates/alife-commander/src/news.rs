//! The events that commanders announce.

use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::MessageType;
use alife_world::{Entity, GroupId, JobId, JobOutcome, Place, SideId, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

// Saves keep these by position, so new ones go last.
alife_world::behaviour::choice! {
    /// What an operation is for.
    pub enum OperationKind {
        /// Taking a site, and staying.
        #[default]
        Assault = "assault",
        /// Taking back a site that was lost a short while ago.
        CounterAttack = "counter-attack",
        /// Taking a weak post, and leaving again.
        Raid = "raid",
        /// Looking into a site, and then watching it.
        Scout = "scout",
        /// Lying in wait beside a road.
        Ambush = "ambush",
        /// Going after an enemy that was seen near a site.
        Strike = "strike",
        /// Walking from one site to the next.
        Patrol = "patrol",
        /// Standing on a road into a site.
        Roadblock = "roadblock",
        /// Leaving a site that cannot be held.
        Withdrawal = "withdrawal",
    }
}

impl OperationKind {
    /// Whether it is to take its site.
    pub fn takes_site(self) -> bool {
        matches!(self, Self::Assault | Self::CounterAttack | Self::Raid)
    }
}

alife_world::behaviour::choice! {
    /// How far an operation has got.
    pub enum Phase {
        /// A scout goes to look.
        #[default]
        Scout = "scout",
        /// The force goes to where it is to start from, or to stand.
        Gather = "gather",
        /// Guns and aircraft hit the site.
        Prepare = "prepare",
        /// The force goes in together.
        Assault = "assault",
        /// It takes up the defence of what it has taken.
        Consolidate = "consolidate",
        /// It breaks off, and gets away.
        Withdraw = "withdraw",
        /// It watches, or lies in wait.
        Wait = "wait",
    }
}

alife_world::behaviour::choice! {
    /// How an operation ended.
    pub enum OperationOutcome {
        /// It did what it was for.
        #[default]
        Succeeded = "succeeded",
        /// Its force was driven off or wiped out.
        Repulsed = "repulsed",
        /// It was no longer wanted, the odds had turned, or the host took its groups.
        CalledOff = "called-off",
        /// A phase reached its deadline.
        TimedOut = "timed-out",
    }
}

alife_world::behaviour::choice! {
    /// What a mission asks of players. Its word is the name of its job on the board.
    pub enum MissionKind {
        /// Take a site.
        #[default]
        Take = "take",
        /// Keep a site until the threat to it has passed.
        Hold = "hold",
        /// See that a convoy delivers.
        Escort = "escort",
        /// Wreck an enemy's convoy before it delivers.
        Destroy = "destroy",
        /// Wreck an enemy's guns.
        Silence = "silence",
        /// Look into a site.
        Scout = "scout",
    }
}

/// A commander has begun an operation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OperationStarted {
    /// The commander's side.
    pub side: SideId,
    /// What it is for.
    pub kind: OperationKind,
    /// The site that it is at or near.
    pub site: SiteId,
    /// Who takes part.
    pub groups: Vec<GroupId>,
    /// The commander's name.
    pub commander: String,
    /// Its number among that commander's operations.
    pub operation: u64,
    /// Its goal.
    pub at: Place,
}

impl MessageType for OperationStarted {
    const KIND: &str = "operation_started";
}

/// An operation has entered a phase, its first included.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PhaseBegan {
    /// The commander's side.
    pub side: SideId,
    /// What the operation is for.
    pub kind: OperationKind,
    /// The site that it is at or near.
    pub site: SiteId,
    /// The phase.
    pub phase: Phase,
    /// When that ends at the latest.
    pub deadline: WorldTime,
    /// The commander's name.
    pub commander: String,
    /// Its number among that commander's operations.
    pub operation: u64,
}

impl MessageType for PhaseBegan {
    const KIND: &str = "phase_began";
}

/// An operation is over.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OperationEnded {
    /// The commander's side.
    pub side: SideId,
    /// What it was for.
    pub kind: OperationKind,
    /// The site that it was at or near.
    pub site: SiteId,
    /// Those who were still in it.
    pub groups: Vec<GroupId>,
    /// How it ended.
    pub outcome: OperationOutcome,
    /// The commander's name.
    pub commander: String,
    /// Its number among that commander's operations.
    pub operation: u64,
    /// Its goal.
    pub at: Place,
    /// How many of its members were killed.
    pub killed: u32,
}

impl MessageType for OperationEnded {
    const KIND: &str = "operation_ended";
}

/// A commander has put a mission for players on the board of jobs. Take it up with `accept_job`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MissionOffered {
    /// The commander's side.
    pub side: SideId,
    /// What it asks for.
    pub kind: MissionKind,
    /// The site or the group that it is about.
    pub about: Entity,
    /// Where that is believed to be.
    pub at: Place,
    /// Its job.
    pub job: JobId,
    /// The commander's name.
    pub commander: String,
}

impl MessageType for MissionOffered {
    const KIND: &str = "mission_offered";
}

/// A mission is over, by what has really happened.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MissionEnded {
    /// The commander's side.
    pub side: SideId,
    /// What it asked for.
    pub kind: MissionKind,
    /// The site or the group that it was about.
    pub about: Entity,
    /// How it ended.
    pub outcome: JobOutcome,
    /// The players and groups that had accepted it, if any had.
    pub answerers: Vec<Entity>,
    /// Its job.
    pub job: JobId,
    /// The commander's name.
    pub commander: String,
}

impl MessageType for MissionEnded {
    const KIND: &str = "mission_ended";
}
