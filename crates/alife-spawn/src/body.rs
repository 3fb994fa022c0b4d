//! What is kept of each body of an admitted set.

use alife_core::{HostTime, Pose, Ticket};
use serde::{Deserialize, Serialize};

use crate::{BodyFacts, BodyId, Incarnation, SetId};

/// Where a body is between data and the host. [`Body::due`] means something in each.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// Not in the host, and not to be tried before it is due.
    Absent,
    CheckingSpot(Pose),
    CheckingSight(Pose),
    /// The host passed the spot, and perhaps the sight of it. The answer is stale when it is due.
    Checked {
        pose: Pose,
        unseen: bool,
    },
    Spawning {
        pose: Pose,
        nearest_observer: Option<f64>,
        first: bool,
    },
    /// Inspected when it is due.
    Settling,
    Inspecting,
    Freezing,
    /// Retired when it is due.
    Frozen,
    Real,
    Removing,
    /// Its spawn was withdrawn or timed out, and the host may or may not have made it.
    Withdrawing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) set: SetId,
    pub(crate) vehicle: bool,
    pub(crate) aboard: Option<BodyId>,
    pub(crate) essential: bool,
    /// False once the world has dropped it; it is forgotten when the host has too.
    pub(crate) listed: bool,
    pub(crate) phase: Phase,
    /// Given from its spawn request to the confirmation of its removal.
    pub(crate) incarnation: Option<Incarnation>,
    /// The open request, which times out when the body is due.
    pub(crate) ticket: Option<Ticket>,
    pub(crate) due: HostTime,
    /// Requests in a row that failed or timed out.
    pub(crate) failures: u32,
    /// A removal of this incarnation timed out, so the host may have done it, or may yet.
    pub(crate) in_doubt: bool,
    /// The end of the grace after a player got out.
    pub(crate) exit_grace_until: HostTime,
}

impl Body {
    pub(crate) fn new(set: SetId, facts: &BodyFacts) -> Self {
        Self {
            set,
            vehicle: facts.vehicle,
            aboard: facts.aboard,
            essential: facts.essential,
            listed: true,
            phase: Phase::Absent,
            incarnation: None,
            ticket: None,
            due: HostTime::ZERO,
            failures: 0,
            in_doubt: false,
            exit_grace_until: HostTime::ZERO,
        }
    }

    /// Whether the host may have it.
    pub(crate) fn is_present(&self) -> bool {
        self.incarnation.is_some()
    }

    /// Whether the host has it, and is meant to.
    pub(crate) fn is_real(&self) -> bool {
        use Phase::{Freezing, Frozen, Inspecting, Real, Settling};
        matches!(self.phase, Settling | Inspecting | Freezing | Frozen | Real)
    }

    pub(crate) fn is_being_checked(&self) -> bool {
        matches!(self.phase, Phase::CheckingSpot(_) | Phase::CheckingSight(_))
    }

    /// The spot that is kept for it until it appears.
    pub(crate) fn promised_spot(&self) -> Option<Pose> {
        match self.phase {
            Phase::CheckingSpot(pose)
            | Phase::CheckingSight(pose)
            | Phase::Checked { pose, .. }
            | Phase::Spawning { pose, .. } => Some(pose),
            Phase::Absent
            | Phase::Settling
            | Phase::Inspecting
            | Phase::Freezing
            | Phase::Frozen
            | Phase::Real
            | Phase::Removing
            | Phase::Withdrawing => None,
        }
    }

    pub(crate) fn is_on_its_way_out(&self) -> bool {
        matches!(self.phase, Phase::Removing | Phase::Withdrawing)
    }

    /// The incarnation whose reports count.
    pub(crate) fn recognised(&self) -> Option<Incarnation> {
        self.incarnation.filter(|_| self.listed && self.phase != Phase::Withdrawing)
    }

    pub(crate) fn enter(&mut self, phase: Phase, due: HostTime) {
        (self.phase, self.due) = (phase, due);
    }
}
