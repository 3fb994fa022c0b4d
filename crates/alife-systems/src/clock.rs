//! Host time gathered into ticks, and how many ticks of world time each is worth.

use alife_core::{HostTime, Span};
use serde::{Deserialize, Serialize};

use crate::settings::TimeSettings;

const WHOLE_TICK: u64 = 1_000_000;

/// The state of the two clocks, but for the sub-tick remainder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// The end of the last tick.
    pub host: HostTime,
    /// World time that a skip has yet to run.
    pub owed: Span,
    /// Millionths of a world tick that scaled time has earned and not yet run.
    credit: u32,
}

impl Clock {
    /// Moves on one tick of host time, and says how many ticks of world time to run in it. A skip
    /// holds the world until the host has given everything back.
    pub fn tick(&mut self, time: &TimeSettings, drained: impl FnOnce() -> bool) -> u64 {
        self.host += time.tick;
        if self.owed > Span::ZERO {
            let left = self.owed.as_micros().div_ceil(time.tick.as_micros());
            let ticks = if drained() { left.min(time.skip_ticks.into()) } else { 0 };
            self.owed = self.owed - time.tick * ticks;
            return ticks;
        }
        if time.paused {
            return 0;
        }
        let credit =
            u64::from(self.credit) % WHOLE_TICK + (time.scale * WHOLE_TICK as f64 + 0.5) as u64;
        self.credit = (credit % WHOLE_TICK) as u32;
        credit / WHOLE_TICK
    }
}
