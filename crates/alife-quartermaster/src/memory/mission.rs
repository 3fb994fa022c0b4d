//! What a hauler or a transport has been sent to do.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::Ticket;
use alife_world::{Entity, GroupId, JobId, Place, SiteId, Span};
use serde::{Deserialize, Serialize};

/// Something that waits to be served.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Need {
    Job(JobId),
    /// A site is low on a good.
    Stock(SiteId, String),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Haul {
    pub(crate) need: Need,
    pub(crate) source: SiteId,
    pub(crate) target: Entity,
    /// The goods that it is to bring and has not delivered yet.
    pub(crate) goods: BTreeMap<String, u64>,
    /// Those of them that are still at the source.
    pub(crate) to_load: BTreeSet<String>,
    /// Whether it has no room for all that is needed, so that another may be sent too.
    pub(crate) is_full: bool,
    /// Whether the target has run out.
    pub(crate) is_desperate: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Errand {
    Haul(Haul),
    /// `site` is the one of its side that the passengers are bound for, if any.
    Lift {
        job: JobId,
        passengers: GroupId,
        to: Place,
        site: Option<SiteId>,
        has_carried: bool,
    },
    /// It goes to wait at a site, and leaves its cargo and its passengers there.
    Return(SiteId),
}

/// One planned stretch of an errand.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub(crate) end: Place,
    pub(crate) metres: f64,
    pub(crate) time: Span,
    /// How far its end is from where it was to lead, in metres.
    pub(crate) gap: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// It waits for the route that comes after these legs.
    Planning {
        ticket: Ticket,
        legs: Vec<Leg>,
    },
    /// It waits to hear how long the passengers would take on foot.
    Comparing {
        ticket: Ticket,
        ride: Span,
    },
    /// It waits for the reply to its orders.
    Ordered(Ticket),
    UnderWay,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Mission {
    pub(crate) errand: Errand,
    pub(crate) stage: Stage,
    pub(crate) escort: Option<GroupId>,
    /// Whether it has ever been given its orders.
    pub(crate) has_set_out: bool,
    /// How often it has asked for a way round an enemy since it was last given them.
    pub(crate) detours: u8,
}

impl Errand {
    pub(crate) fn job(&self) -> Option<JobId> {
        match self {
            Self::Haul(Haul { need: Need::Job(job), .. }) | Self::Lift { job, .. } => Some(*job),
            Self::Haul(_) | Self::Return(_) => None,
        }
    }

    /// The site at which it ends, if any.
    pub(crate) fn site(&self) -> Option<SiteId> {
        match *self {
            Self::Haul(Haul { target: Entity::Site(site), .. }) | Self::Return(site) => Some(site),
            Self::Haul(_) => None,
            Self::Lift { site, .. } => site,
        }
    }
}

impl Stage {
    pub(crate) fn ticket(&self) -> Option<Ticket> {
        match *self {
            Self::Planning { ticket, .. }
            | Self::Comparing { ticket, .. }
            | Self::Ordered(ticket) => Some(ticket),
            Self::UnderWay => None,
        }
    }
}
