//! What is kept of a set while it is claimed or real. A virtual, unclaimed set has no entry.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::{Index, IndexMut};

use alife_core::HostTime;
use serde::{Deserialize, Serialize};
use slab::Slab;

use crate::claim::CallerClaim;
use crate::linger::Linger;
use crate::progress::Progress;
use crate::{BodyId, Hindrance, Importance, Load, Policy, SetId, Table, Terms};

alife_core::choice! {
    /// Where a set is in its lifecycle.
    pub enum Stage {
        /// It is data, and nothing claims it.
        #[default]
        Virtual = "virtual",
        /// It is claimed but not in the queue, because of a guard, a failure or a suspension.
        Claimed = "claimed",
        /// It is in the queue.
        Waiting = "waiting",
        /// It holds its slots, and its bodies are appearing.
        Spawning = "spawning",
        /// It is claimed, and has appeared whole.
        Real = "real",
        /// Nothing claims it, but it must stay for now.
        Lingering = "lingering",
        /// Its bodies are being removed.
        Despawning = "despawning",
        /// The world has no such set.
        Gone = "gone",
    }
}

impl Stage {
    /// Whether a set at this stage holds slots.
    pub fn is_admitted(self) -> bool {
        matches!(self, Self::Spawning | Self::Real | Self::Lingering | Self::Despawning)
    }

    /// Every step that the machine takes.
    pub(crate) fn leads_to(self, next: Self) -> bool {
        use Stage::{Claimed, Despawning, Gone, Lingering, Real, Spawning, Virtual, Waiting};
        match self {
            Virtual | Gone => next == Claimed,
            // A set is admitted without queueing when real bodies are handed over or join it.
            Claimed => matches!(next, Waiting | Spawning | Virtual),
            Waiting => matches!(next, Claimed | Spawning | Virtual),
            Spawning => matches!(next, Real | Lingering | Despawning | Claimed),
            Real => matches!(next, Lingering | Despawning | Claimed),
            Lingering => matches!(next, Spawning | Real | Despawning | Claimed),
            Despawning => matches!(next, Claimed | Spawning),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Set {
    pub(crate) id: SetId,
    pub(crate) stage: Stage,
    pub(crate) terms: Terms,
    pub(crate) size: Load,
    pub(crate) vehicle: bool,
    /// The slots that it holds.
    pub(crate) granted: Load,
    pub(crate) owned: bool,
    pub(crate) gone: bool,
    /// It must despawn, claimed or not.
    pub(crate) leaving: bool,
    /// Its owner was told to retire it.
    pub(crate) retired: bool,
    /// It has a body to spawn, and waits only for a turn.
    pub(crate) ready: bool,
    pub(crate) caller_claims: Vec<CallerClaim>,
    /// Filled from its admission to its release, in spawn order.
    pub(crate) bodies: Vec<BodyId>,
    pub(crate) linger: Linger,
    /// When it may next queue or, once admitted, spawn a body.
    pub(crate) not_before: HostTime,
    pub(crate) hindrance: Option<Hindrance>,
    /// Bodies in a row that could not be spawned.
    pub(crate) setbacks: u32,
    /// Admissions in a row that came to nothing.
    pub(crate) attempts: u32,
    /// Its importance when it was last reviewed in the queue.
    pub(crate) queued_as: Importance,
    /// Metres to the nearest observer when it was admitted.
    pub(crate) distance: f64,
    pub(crate) wake: HostTime,
    #[serde(skip)]
    pub(crate) pinned: bool,
    /// How many observers and activators claim it at each importance.
    #[serde(skip)]
    pub(crate) scanned: [u32; 4],
    #[serde(skip)]
    pub(crate) progress: Progress,
}

impl Set {
    /// Whether it is admitted past the cap.
    pub(crate) fn is_forced(&self) -> bool {
        !self.gone && (self.pinned || self.terms.policy == Policy::AlwaysReal)
    }

    fn is_wanted_whole(&self) -> bool {
        self.scanned != [0; 4] || self.is_forced()
    }

    pub(crate) fn is_claimed(&self) -> bool {
        self.is_wanted_whole() || !self.caller_claims.is_empty()
    }

    pub(crate) fn importance(&self) -> Importance {
        let scanned = Importance::ALL.iter().zip(self.scanned).filter(|(_, count)| *count > 0);
        let caller_claims = self.caller_claims.iter().map(|claim| claim.importance);
        scanned.map(|(level, _)| *level).chain(caller_claims).fold(self.terms.importance, Ord::max)
    }

    /// The slots that its claims ask for.
    pub(crate) fn need(&self) -> Load {
        if self.is_wanted_whole() {
            return self.size;
        }
        let asked = self.caller_claims.iter().map(|claim| claim.members.unwrap_or(u32::MAX)).max();
        Load { members: self.size.members.min(asked.unwrap_or(0)), ..self.size }
    }
}

/// The sets being tracked, each in a slot that lasts as long as it does, and their alarms. Nothing
/// may depend on a slot's number, since a loaded spawner numbers them afresh.
#[derive(Debug, Default)]
pub(crate) struct Sets {
    slots: Slab<Set>,
    /// Empty lists of claims, passed from removed sets to new ones for their capacity.
    spare_claims: Vec<Vec<CallerClaim>>,
    /// Empty lists of bodies, passed from released sets to admitted ones for their capacity.
    spare_lists: Vec<Vec<BodyId>>,
    by_id: Table<SetId, usize>,
    /// An alarm that is not its set's `wake` any more is skipped.
    alarms: BinaryHeap<Reverse<(HostTime, SetId)>>,
    by_stage: [u32; 8],
}

impl Sets {
    pub(crate) fn slot(&self, id: SetId) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    pub(crate) fn get(&self, id: SetId) -> Option<&Set> {
        self.slot(id).map(|slot| &self.slots[slot])
    }

    /// One more than the greatest slot in use.
    pub(crate) fn slot_count(&self) -> usize {
        self.slots.iter().next_back().map_or(0, |(slot, _)| slot + 1)
    }

    pub(crate) fn count(&self, stage: Stage) -> u32 {
        self.by_stage[stage as usize]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &Set)> {
        self.slots.iter()
    }

    pub(crate) fn insert(&mut self, mut set: Set) -> usize {
        if set.caller_claims.is_empty() {
            set.caller_claims = self.spare_claims.pop().unwrap_or_default();
        }
        self.by_stage[set.stage as usize] += 1;
        let (id, wake) = (set.id, core::mem::replace(&mut set.wake, HostTime::NEVER));
        let slot = self.slots.insert(set);
        self.by_id.insert(id, slot);
        self.wake_by(slot, wake);
        slot
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        let set = self.slots.remove(slot);
        debug_assert!(set.stage.leads_to(Stage::Virtual));
        debug_assert!(set.bodies.is_empty() && set.caller_claims.is_empty());
        self.by_stage[set.stage as usize] -= 1;
        self.by_id.remove(&set.id);
        if set.caller_claims.capacity() > 0 {
            self.spare_claims.push(set.caller_claims);
        }
    }

    pub(crate) fn enter(&mut self, slot: usize, stage: Stage) {
        let set = &mut self.slots[slot];
        let before = core::mem::replace(&mut set.stage, stage);
        if stage.is_admitted() && !before.is_admitted() {
            set.bodies = self.spare_lists.pop().unwrap_or_default();
        } else if before.is_admitted() && !stage.is_admitted() {
            debug_assert!(set.bodies.is_empty());
            self.spare_lists.push(core::mem::take(&mut set.bodies));
        }
        debug_assert!(before == stage || before.leads_to(stage), "{before} to {stage}");
        self.by_stage[before as usize] -= 1;
        self.by_stage[stage as usize] += 1;
    }

    /// Has the set reviewed at `time`, or sooner.
    pub(crate) fn wake_by(&mut self, slot: usize, time: HostTime) {
        let set = &mut self.slots[slot];
        if time < set.wake {
            set.wake = time;
            self.alarms.push(Reverse((time, set.id)));
        }
    }

    /// Has the set reviewed at the first chance.
    pub(crate) fn schedule_review(&mut self, slot: usize) {
        self.wake_by(slot, HostTime::ZERO);
    }

    pub(crate) fn schedule_all_reviews(&mut self) {
        for (_, set) in self.slots.iter_mut().filter(|(_, set)| HostTime::ZERO < set.wake) {
            set.wake = HostTime::ZERO;
            self.alarms.push(Reverse((HostTime::ZERO, set.id)));
        }
    }

    /// Forgets the claims of every observer and activator.
    pub(crate) fn clear_scanned(&mut self) {
        self.slots.iter_mut().for_each(|(_, set)| set.scanned = [0; 4]);
    }

    /// The next set whose alarm has rung, by time and then by id.
    pub(crate) fn pop_due(&mut self, now: HostTime) -> Option<usize> {
        while let Some(&Reverse((time, id))) = self.alarms.peek().filter(|alarm| alarm.0.0 <= now) {
            self.alarms.pop();
            if let Some(slot) = self.slot(id).filter(|slot| self.slots[*slot].wake == time) {
                self.slots[slot].wake = HostTime::NEVER;
                return Some(slot);
            }
        }
        None
    }
}

impl Index<usize> for Sets {
    type Output = Set;
    fn index(&self, slot: usize) -> &Set {
        &self.slots[slot]
    }
}

impl IndexMut<usize> for Sets {
    fn index_mut(&mut self, slot: usize) -> &mut Set {
        &mut self.slots[slot]
    }
}
