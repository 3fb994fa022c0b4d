//! What a commander believes of each site, and what it has worked out from that.

use alloc::vec::Vec;

use alife_world::knowledge::Contact;
use alife_world::{GroupId, Place, SideId, SiteId, Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::fading::Fading;
use crate::messages::Objective;
use crate::plan::Decision;

/// The half-life of the losses at a site.
const LOSSES_FADE: Span = Span::from_hours(6);
/// The half-life of the failures there.
const FAILURES_FADE: Span = Span::from_hours(2);

/// What it has learnt of a site. Its side's contacts last minutes, and this lasts hours.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Belief {
    /// The enemy's strength there when someone last looked.
    pub(crate) defence: f64,
    pub(crate) looked: Option<WorldTime>,
    /// The greatest threat to it of late.
    pub(crate) threat: Fading,
    losses: Fading,
    failures: Fading,
    /// When it was last the commander's.
    pub(crate) held: Option<WorldTime>,
    pub(crate) given_up_until: WorldTime,
    /// Where and when an enemy's convoy was last seen near it.
    pub(crate) convoy: Option<(Place, WorldTime)>,
}

impl Belief {
    pub(crate) fn losses(&self, now: WorldTime) -> f64 {
        self.losses.at(now, LOSSES_FADE)
    }

    pub(crate) fn add_losses(&mut self, strength: f64, now: WorldTime) {
        self.losses.add(strength, now, LOSSES_FADE);
    }

    pub(crate) fn failures(&self, now: WorldTime) -> f64 {
        self.failures.at(now, FAILURES_FADE)
    }

    pub(crate) fn add_failure(&mut self, now: WorldTime) {
        self.failures.add(1.0, now, FAILURES_FADE);
    }
}

/// Who is believed to hold a site.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Holder {
    Own,
    /// A side that is no enemy.
    Other,
    Enemy,
    #[default]
    Nobody,
}

impl Holder {
    pub(crate) fn can_be_taken(self) -> bool {
        matches!(self, Self::Enemy | Self::Nobody)
    }
}

/// The way from one site to a neighbour.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) to: SiteId,
    /// In straight lines, through gates.
    pub(crate) metres: f64,
    /// On foot. It is a guess until a route has been planned.
    pub(crate) seconds: f64,
    pub(crate) measured: Option<WorldTime>,
    /// Where the way comes out of its last gate, if it leads to another map.
    pub(crate) entry: Option<Place>,
    /// Where the planned route on foot comes within sight of the other site.
    pub(crate) approach: Option<Place>,
    /// A few places along the way that vehicles take, from this end.
    pub(crate) road: Vec<Place>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SiteState {
    pub(crate) place: Place,
    pub(crate) radius: f64,
    pub(crate) objective: Option<Objective>,
    pub(crate) links: Vec<Link>,
    pub(crate) is_linked: bool,
    pub(crate) owner: Option<SideId>,
    pub(crate) holder: Holder,
    /// Whether it is the commander's and next to one that can be taken, or the other way round.
    pub(crate) is_front: bool,
    /// The defenders that were last seen in it.
    pub(crate) defenders: Vec<Contact>,
    /// The enemy that is near it or heading for it now.
    pub(crate) threat: f64,
    /// The garrison that it needs, and what it keeps even when another site is attacked.
    pub(crate) needs: f64,
    pub(crate) keeps: f64,
    pub(crate) decision: Decision,
    /// The site that reserves go to from here.
    pub(crate) way_to_front: Option<SiteId>,
    /// The operations that are to take it, to scout it, and to do anything else near it.
    pub(crate) attack: Option<u64>,
    pub(crate) scout: Option<u64>,
    pub(crate) errand: Option<u64>,
    /// Nothing of each sort is planned here again until then.
    pub(crate) next_attack: WorldTime,
    pub(crate) next_scout: WorldTime,
    pub(crate) next_errand: WorldTime,
    pub(crate) next_call: WorldTime,
    pub(crate) next_mission: WorldTime,
    pub(crate) hideout: Option<Place>,
    /// The next of its groups to be looked over.
    pub(crate) next_inspected: Option<GroupId>,
}

impl SiteState {
    pub(crate) fn new(place: Place, holder: Holder) -> Self {
        Self {
            place,
            radius: 0.0,
            objective: None,
            links: Vec::new(),
            is_linked: false,
            owner: None,
            holder,
            is_front: false,
            defenders: Vec::new(),
            threat: 0.0,
            needs: 0.0,
            keeps: 0.0,
            decision: Decision::Distant,
            way_to_front: None,
            attack: None,
            scout: None,
            errand: None,
            next_attack: WorldTime::ZERO,
            next_scout: WorldTime::ZERO,
            next_errand: WorldTime::ZERO,
            next_call: WorldTime::ZERO,
            next_mission: WorldTime::ZERO,
            hideout: None,
            next_inspected: None,
        }
    }

    pub(crate) fn is(&self, objective: Objective) -> bool {
        self.objective == Some(objective)
    }
}
