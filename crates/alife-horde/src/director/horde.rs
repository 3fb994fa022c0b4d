//! One horde and its members.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Place, Span, WorldTime};
use serde::{Deserialize, Serialize};

use super::Mail;
use super::formation::Birth;
use super::roaming::Roaming;
use crate::{Area, EndReason, HordeEvent, HordeSettings, Notice, Outfit};

alife_core::id! {
    /// One horde, from its start to its end.
    HordeId
}

/// How far through its life a horde is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "HordePhase"))]
#[non_exhaustive]
pub enum Phase {
    /// Its members are being created.
    Forming,
    /// All have been created.
    #[non_exhaustive]
    Formed {
        /// When its lifetime runs out, unless it lasts until all are dead.
        expires: Option<WorldTime>,
    },
    /// Its members are being removed.
    Ending(EndReason),
}

impl Phase {
    pub(super) fn formed(now: WorldTime, lifetime: Span) -> Self {
        Self::Formed { expires: (lifetime > Span::ZERO).then(|| now + lifetime) }
    }
}

/// A living member of a horde.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Your id for it.
    pub id: u64,
    /// Where it was last known to be.
    pub place: Place,
    /// What was rolled for it.
    pub outfit: Outfit,
}

/// One horde, to look at.
#[derive(Debug, Clone, PartialEq)]
pub struct Horde {
    pub(super) id: HordeId,
    pub(super) location: String,
    pub(super) loadout: String,
    pub(super) home: Area,
    pub(super) centre: Place,
    pub(super) size: u32,
    pub(super) created: u32,
    pub(super) phase: Phase,
    pub(super) members: BTreeMap<u64, Member>,
    /// Oldest first.
    pub(super) corpses: VecDeque<u64>,
    /// Keys each roll that is made for this horde.
    pub(super) rolls: u64,
    pub(super) is_virtual: bool,
    pub(super) has_roamed: bool,
    /// The spots tried since the last member appeared. A failure uses up `spot_tries` of them.
    pub(super) wasted_tries: u32,
    pub(super) births: Vec<Birth>,
    pub(super) roaming: Roaming,
}

impl Horde {
    /// Its id.
    pub fn id(&self) -> HordeId {
        self.id
    }

    /// The name of the location where it formed.
    pub fn location(&self) -> &str {
        &self.location
    }

    /// Its location's circle, or one of that size around where it has roamed to.
    pub fn area(&self) -> Area {
        Area::new(self.centre, self.home.radius)
    }

    /// The slots that it holds until it has ended, whoever is dead or not created yet.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The members created so far.
    pub fn created(&self) -> u32 {
        self.created
    }

    /// How far through its life it is.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether it has been asked to go virtual, and not since to be real.
    pub fn is_virtual(&self) -> bool {
        self.is_virtual
    }

    /// Its living members, in order of id.
    pub fn members(&self) -> impl ExactSizeIterator<Item = &Member> {
        self.members.values()
    }

    /// One of its living members.
    pub fn member(&self, id: u64) -> Option<&Member> {
        self.members.get(&id)
    }

    /// The ids of its corpses, oldest first.
    pub fn corpses(&self) -> impl ExactSizeIterator<Item = u64> {
        self.corpses.iter().copied()
    }

    pub(super) fn is_ending(&self) -> bool {
        matches!(self.phase, Phase::Ending(_))
    }

    pub(super) fn begin_ending(
        &mut self,
        why: EndReason,
        settings: &HordeSettings,
        out: &mut Mail,
    ) {
        if self.is_ending() {
            return;
        }
        self.phase = Phase::Ending(why);
        // A member that is being created may yet appear, so its slot is held until that is known.
        self.births.retain(Birth::is_being_created);
        self.roaming = Roaming::default();
        if settings.announce_end && self.created > 0 {
            self.announce(Notice::Leaving, settings, out);
        }
    }

    pub(super) fn announce(&self, notice: Notice, settings: &HordeSettings, out: &mut Mail) {
        let location = settings.announce_location.then(|| self.location.clone());
        out.event(HordeEvent::Notice { horde: self.id, notice, location });
    }
}
