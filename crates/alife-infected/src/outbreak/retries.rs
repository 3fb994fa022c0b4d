//! Packs whose chase has failed, such as when zones bar every way to the prey. Each waits twice as
//! long after every failure before it goes for the same prey again.

use alloc::collections::BTreeMap;

use alife_core::{GroupId, Place, Span, WorldTime};
use alife_world::{Entity, World};
use serde::{Deserialize, Serialize};

/// The wait after a first failure.
const FIRST_WAIT: Span = Span::from_secs(2);
/// The wait stops growing after so many doublings, at a day and a half.
const MOST_DOUBLINGS: u32 = 16;
/// A pack that fails this many metres from its last failure starts on short waits again.
const ELSEWHERE: f64 = 100.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct FailedChase {
    target: Entity,
    /// Where the pack was, and the metres from there to its prey.
    at: Place,
    distance: f64,
    doublings: u32,
    until: WorldTime,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Retries(BTreeMap<GroupId, FailedChase>);

impl Retries {
    pub(super) fn note_failure(&mut self, world: &World, group: GroupId, target: Entity) {
        let Some((at, prey)) = world.place_of(group).zip(world.place_of(target)) else { return };
        let earlier = self.0.get(&group).filter(|failed| failed.at.distance(at) <= ELSEWHERE);
        let doublings = earlier.map_or(0, |failed| failed.doublings.saturating_add(1));
        let until = world.now() + FIRST_WAIT * (1 << doublings.min(MOST_DOUBLINGS));
        let distance = at.distance(prey);
        self.0.insert(group, FailedChase { target, at, distance, doublings, until });
    }

    /// Whether a pack may go for prey that is so many metres off. It need not wait for other prey,
    /// nor for prey that has come much nearer.
    pub(super) fn allow(
        &self,
        group: GroupId,
        target: Entity,
        metres: f64,
        now: WorldTime,
    ) -> bool {
        self.0.get(&group).is_none_or(|failed| {
            failed.target != target || now >= failed.until || metres < failed.distance / 2.0
        })
    }

    pub(super) fn forget(&mut self, group: GroupId) {
        self.0.remove(&group);
    }
}
