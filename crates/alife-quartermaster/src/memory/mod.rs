//! All that the quartermaster remembers.

mod crews;
mod mission;

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::Ticket;
use alife_world::{Entity, GroupId, JobId, JobReason, SideId, SiteId, WorldTime};
pub(crate) use crews::{Crew, CrewKind, Crews, Post, Status};
pub(crate) use mission::{Errand, Haul, Leg, Mission, Need, Stage};
use serde::{Deserialize, Serialize};

use crate::base::FoundBase;
use crate::index::Index;
use crate::role::Role;

/// What outlasts a restart.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Durable {
    /// How many goods each job has been brought.
    pub(crate) delivered: BTreeMap<JobId, u64>,
    pub(crate) reinforcements: BTreeMap<JobId, Reinforcements>,
    /// The groups that were lost and are yet to be replaced, each with the ticket of its purchase.
    pub(crate) lost: Vec<(CrewKind, Option<Ticket>)>,
    /// The bases that are yet to be founded, each with the ticket of its command.
    pub(crate) bases: Vec<(FoundBase, Option<Ticket>)>,
    /// The sites that were made to hold goods asked for in open country, by name, with their jobs.
    pub(crate) drops: BTreeMap<String, JobId>,
    pub(crate) counts: Counts,
}

/// The groups that were raised for one call.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Reinforcements {
    /// Those on their way, and how often each has been sent.
    pub(crate) coming: BTreeMap<GroupId, u8>,
    pub(crate) arrived: Vec<GroupId>,
    pub(crate) raised: u16,
    pub(crate) purchase: Option<Ticket>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) hauls: u64,
    pub(crate) deliveries: u64,
    pub(crate) lifts: u64,
    pub(crate) escorted: u64,
    pub(crate) turned_back: u64,
    pub(crate) lost: u64,
    pub(crate) bought: u64,
}

/// Something that was tried and is not to be tried again for a while.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Attempt {
    /// Carrying goods from a site to a holder, by one way of moving.
    Route(SiteId, Entity, String),
    /// Sending one group to a site.
    Approach(GroupId, SiteId),
    /// Having one group do a lift.
    Lift(JobId, GroupId),
    /// Offering a group a lift.
    Offer(GroupId),
}

/// Which sites a list holds.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Sites {
    All(SideId),
    /// Those with more of a good than they keep.
    Sparing(SideId, String),
    /// Those with some of a good, and none to spare.
    Keeping(SideId, String),
}

/// One pass over the sites, and then over what they need.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) next_at: WorldTime,
    /// The sites that are yet to be reviewed, the next one last. It is none between reviews.
    pub(crate) unreviewed: Option<Vec<SiteId>>,
    pub(crate) sites_found: Index<Sites, SiteId>,
    /// Each need found so far, with the seconds until it bites and since when it has waited.
    pub(crate) needs_found: Vec<(u64, WorldTime, Need)>,
    /// The needs that are yet to be served, the most urgent first.
    pub(crate) queue: VecDeque<Need>,
}

/// What a restart works out again.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Working {
    /// Whether it has looked for the groups and the jobs that the world already has.
    pub(crate) has_started: bool,
    pub(crate) round: Round,
    /// The sites as of the last review.
    pub(crate) sites: Index<Sites, SiteId>,
    /// Since when each need of the last review has waited.
    pub(crate) waiting_since: BTreeMap<Need, WorldTime>,
    /// What failed, why, and until when it is left alone.
    pub(crate) failures: BTreeMap<Attempt, (JobReason, WorldTime)>,
    /// The job that each group of reinforcements is on its way for.
    pub(crate) reinforcing: BTreeMap<GroupId, JobId>,
    /// The sides that have been asked to keep contacts.
    pub(crate) watchful: BTreeSet<SideId>,
    /// Why the last need that was looked at could not be served, for each side and role.
    pub(crate) last_hindrance: BTreeMap<(SideId, Role), JobReason>,
    /// The work that it has done since the last restart, in the units of its budget.
    pub(crate) work: u64,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Memory {
    pub(crate) crews: Crews,
    pub(crate) durable: Durable,
    pub(crate) working: Working,
}
