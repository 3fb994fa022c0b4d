//! Host time gathered into ticks, and how many ticks of world time each is worth.

use alife_core::{HostTime, Span};
use serde::{Deserialize, Serialize};

use crate::skip_stops::{SkipStops, SkipWatch};
use crate::spawning::Spawning;
use crate::{Event, Parts, TimeSettings};

/// How often real groups are looked over, in host time.
const REVIEW: Span = Span::from_secs(1);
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
    /// Moves on one tick of host time, and says how many ticks of world time may run in it. A skip
    /// holds the world until the host has given everything back, and what it runs is then taken off
    /// what is `owed`.
    pub fn tick(&mut self, time: &TimeSettings, parts: &Parts) -> u64 {
        self.host += time.tick;
        if self.owed > Span::ZERO {
            let left = self.owed.as_micros().div_ceil(time.tick.as_micros());
            return if parts.spawner.is_drained() { left.min(time.skip_ticks.into()) } else { 0 };
        }
        if time.paused {
            return 0;
        }
        let credit =
            u64::from(self.credit) % WHOLE_TICK + (time.scale * WHOLE_TICK as f64 + 0.5) as u64;
        self.credit = (credit % WHOLE_TICK) as u32;
        credit / WHOLE_TICK
    }

    /// Brings both clocks up to a whole tick. A save made under another tick may lie between two,
    /// and what is due each second would then never be.
    pub fn align(&mut self, tick: Span, parts: &mut Parts, spawning: &Spawning) {
        let tick = tick.as_micros();
        let gap = |micros: u64| Span::from_micros((tick - micros % tick) % tick);
        let Parts { world, navigation, spawner, .. } = parts;
        world.advance(gap(world.now().as_micros()));
        let behind = gap(self.host.as_micros());
        if behind > Span::ZERO {
            self.host += behind;
            spawner.advance(behind, &spawning.view(world, navigation));
        }
    }

    /// Owes so much world time in place of any before, with nothing real meanwhile.
    pub fn skip(&mut self, parts: &mut Parts, span: Span) {
        self.owed = span;
        if span > Span::ZERO { parts.spawner.suspend() } else { parts.spawner.unsuspend() }
    }

    /// The same for a skip that may stop early. With an enemy near already, it does not begin.
    pub fn skip_until(&mut self, parts: &mut Parts, span: Span, stops: SkipStops) {
        let enemy = stops.enemy_near(&parts.world).filter(|_| span > Span::ZERO);
        self.skip(parts, if enemy.is_some() { Span::ZERO } else { span });
        parts.events.skip_watch = (self.owed > Span::ZERO).then(|| SkipWatch::new(stops));
        if let Some(reason) = enemy {
            parts.events.push(parts.world.now(), Event::SkipStopped { reason, left: span });
            parts.events.push(parts.world.now(), Event::SkipEnded);
        }
    }

    /// Gives up the time that a skip still owes, if one of its stops has come about.
    #[inline]
    pub fn stop_skip_if_due(&mut self, parts: &mut Parts) {
        let watch = parts.events.skip_watch.as_ref().filter(|_| self.owed > Span::ZERO);
        if let Some(reason) = watch.and_then(|watch| watch.stop(&parts.world)) {
            let left = std::mem::take(&mut self.owed);
            parts.events.push(parts.world.now(), Event::SkipStopped { reason, left });
        }
    }

    /// Lets groups spawn again, once a skip has run all that it owed.
    pub fn end_skip_if_done(&self, parts: &mut Parts) {
        if self.owed == Span::ZERO && parts.spawner.is_suspended() {
            parts.spawner.unsuspend();
            parts.events.skip_watch = None;
            parts.events.push(parts.world.now(), Event::SkipEnded);
        }
    }

    /// The host time since real groups were last looked over, if they are to be in this tick.
    pub fn review_due(&self) -> Option<Span> {
        self.host.as_micros().is_multiple_of(REVIEW.as_micros()).then_some(REVIEW)
    }
}
