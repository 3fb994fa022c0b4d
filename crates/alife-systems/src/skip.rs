//! How much work a skip has done in one tick of host time.

use crate::Parts;
use crate::behaviours::Behaviours;
use crate::fighting::Fights;

// Each is in the work units of routes and fights, which take a few tens of nanoseconds.
const PER_EVENT: u64 = 100;
const PER_ORDER: u64 = 30;
const PER_LEG: u64 = 15;
/// Looking for enemies costs about one unit a tick for so many groups.
const GROUPS_PER_UNIT: u64 = 16;

/// Measures only what follows from the state, so that a skip yields at the same ticks after a load,
/// and whether or not events are read.
#[derive(Debug)]
pub struct SkipMeter {
    start: u64,
    per_tick: u64,
    ticks: u64,
}

fn work_so_far(parts: &Parts, fights: &Fights, behaviours: &Behaviours) -> u64 {
    let counters = parts.world.counters();
    let events = parts.events.produced;
    let own = counters.orders * PER_ORDER + counters.legs * PER_LEG + events * PER_EVENT;
    let counted_elsewhere =
        [parts.navigation.counters().work, fights.work, behaviours.work, counters.sight_work];
    counted_elsewhere.into_iter().fold(own, u64::wrapping_add)
}

impl SkipMeter {
    /// Starts to measure.
    pub fn start(parts: &Parts, fights: &Fights, behaviours: &Behaviours) -> Self {
        let per_tick = parts.world.census(alife_world::Sides::ALL).groups / GROUPS_PER_UNIT;
        Self { start: work_so_far(parts, fights, behaviours), per_tick, ticks: 0 }
    }

    /// Counts one more tick of world time, and gives the work since the start.
    pub fn after_tick(&mut self, parts: &Parts, fights: &Fights, behaviours: &Behaviours) -> u64 {
        self.ticks += 1;
        let counted = work_so_far(parts, fights, behaviours).wrapping_sub(self.start);
        counted.saturating_add(self.ticks * self.per_tick)
    }
}
