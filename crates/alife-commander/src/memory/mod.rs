//! What one commander remembers.

mod forces;
mod operation;
mod sites;

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::Ticket;
use alife_world::{Entity, GroupId, JobId, JobKind, Place, SiteId, WorldTime};
pub(crate) use forces::{Duty, Forces, Unit};
pub(crate) use operation::{Operation, Participant, Progress};
use serde::{Deserialize, Serialize};
pub(crate) use sites::{Belief, Holder, Link, SiteState};

use crate::fading::Fading;
use crate::messages::Objective;
use crate::news::{MissionKind, OperationKind};

#[derive(Debug, Clone, Default)]
pub(crate) struct Memory {
    pub(crate) forces: Forces,
    pub(crate) durable: Durable,
    pub(crate) working: Working,
}

/// What outlasts a restart, beside the groups' duties.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Durable {
    pub(crate) beliefs: BTreeMap<SiteId, Belief>,
    /// What the host has said of sites.
    pub(crate) objectives: BTreeMap<SiteId, Objective>,
    pub(crate) operations: BTreeMap<u64, Operation>,
    pub(crate) missions: BTreeMap<JobId, Mission>,
    /// The kinds of group that it has had. A unit names one by its position.
    pub(crate) kinds: Vec<GroupKind>,
    /// The mean of the defences that it has seen of late, and when it saw the last.
    pub(crate) usual_defence: Option<(f64, WorldTime)>,
    /// The strength that it has lost of late, less that which it has seen the enemy lose.
    pub(crate) net_losses: Fading,
    /// When it first had a group.
    pub(crate) began: Option<WorldTime>,
    pub(crate) last_attack: WorldTime,
    pub(crate) last_purchase: WorldTime,
    pub(crate) counts: Counts,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GroupKind {
    pub(crate) faction: String,
    pub(crate) template: String,
    /// How many of them it was given, and did not buy.
    pub(crate) given: u32,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    /// It is also the number of the last operation.
    pub(crate) operations: u64,
    pub(crate) sites_taken: u64,
    pub(crate) repulsed: u64,
    pub(crate) reinforcements: u64,
    pub(crate) bought: u64,
    pub(crate) missions: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mission {
    pub(crate) kind: MissionKind,
    pub(crate) about: Entity,
    pub(crate) at: Place,
    pub(crate) offered: WorldTime,
}

/// What only a resume keeps. After a restart the first review works it out again.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Working {
    /// The sites of its area.
    pub(crate) sites: BTreeMap<SiteId, SiteState>,
    /// What is left of the present review.
    pub(crate) agenda: VecDeque<Step>,
    pub(crate) last_review: Option<WorldTime>,
    pub(crate) totals: Totals,
    /// The sites that the search from the front has reached, each with its seconds and its front site.
    pub(crate) frontier: BTreeSet<(u32, SiteId, SiteId)>,
    /// The groups that something has happened to.
    pub(crate) to_check: BTreeSet<GroupId>,
    /// When each operation is next checked.
    pub(crate) timers: BTreeSet<(WorldTime, u64)>,
    pub(crate) next_mission_check: WorldTime,
    pub(crate) tickets: BTreeMap<Ticket, Request>,
    /// Its calls for fire, lifts and goods that are on the board.
    pub(crate) calls: BTreeMap<JobId, Call>,
    /// Until when it does not ask for a kind of job again, since nobody served it.
    pub(crate) unserved: BTreeMap<JobKind, WorldTime>,
    /// Enemy convoys and guns, and its side's laden convoys, that a mission could be about.
    pub(crate) mission_subjects: BTreeMap<GroupId, MissionKind>,
    pub(crate) work: u64,
}

impl Working {
    /// Notes an operation at its site, and counts its groups.
    pub(crate) fn note_operation(&mut self, operation: &Operation) {
        let Some(state) = self.sites.get_mut(&operation.site) else { return };
        let (number, groups) = (Some(operation.number), operation.participants.len() as u32);
        match operation.kind {
            OperationKind::Assault | OperationKind::CounterAttack | OperationKind::Raid => {
                state.attack = number
            }
            OperationKind::Scout => {
                state.scout = number;
                self.totals.scouting += groups;
            }
            OperationKind::Ambush
            | OperationKind::Strike
            | OperationKind::Patrol
            | OperationKind::Roadblock => {
                state.errand = number;
                self.totals.on_errands += groups;
            }
            OperationKind::Withdrawal => {}
        }
    }
}

/// One bounded piece of a review.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Step {
    Link(SiteId),
    Survey(SiteId),
    Assess(SiteId),
    Rank,
    FindWaysToFront,
    Defend(SiteId),
    Scout(SiteId),
    Attack(SiteId),
    Secure(SiteId),
    MoveReserves(SiteId),
    Buy,
    OfferMissions,
}

/// What a review has counted.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) own_sites: u32,
    pub(crate) front_sites: u32,
    pub(crate) hostile_sites: u32,
    /// The strength of the garrisons that it has seen of late.
    pub(crate) seen: f64,
    /// The strength that no garrison or operation needs.
    pub(crate) spare: f64,
    /// The groups that scout, and those that patrol, block a road or lie in ambush.
    pub(crate) scouting: u32,
    pub(crate) on_errands: u32,
}

/// What a ticket was for.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Request {
    /// The time of a walk from one site to another, by a group of this speed.
    Walk {
        from: SiteId,
        to: SiteId,
        speed: f64,
    },
    /// The way that vehicles take.
    Drive {
        from: SiteId,
        to: SiteId,
    },
    Call(Call),
    Mission(Mission),
    Purchase,
    /// Scouts for a site, split off from a group of this size at full strength.
    Scouts {
        site: SiteId,
        full_size: u16,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Call {
    /// Fire for an operation, or with none against a threat to the site.
    Fire(SiteId, Option<u64>),
    Lift(GroupId),
    Goods(SiteId),
}
