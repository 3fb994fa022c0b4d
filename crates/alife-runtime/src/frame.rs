//! A frame's ticks, which stop while a behaviour waits for the host.

use alife_systems::skip::SkipMeter;

use crate::{Error, Runtime, Span};

/// What is left of the frame under way. It is in no save, since none can be made before it ends.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    is_under_way: bool,
    /// The ticks of host time that have not begun.
    host_ticks: u64,
    /// The one that has.
    tick: Option<HostTick>,
}

#[derive(Debug)]
struct HostTick {
    /// The most ticks of world time that it may yet run.
    world_ticks: u64,
    /// The work that it has done, if it is part of a skip.
    skip: Option<SkipMeter>,
}

impl Runtime {
    /// Lets a frame of host time pass, and runs the ticks that fall in it. Gives how many those are.
    ///
    /// It returns early when a behaviour [waits for the host](Self::waiting_behaviour). Serve that
    /// one, and go on with `advance(Span::ZERO)`.
    pub fn advance(&mut self, frame: impl Into<Span>) -> u64 {
        let (gathered, tick) =
            ((self.remainder + frame.into()).as_micros(), self.settings.time.tick.as_micros());
        self.remainder = Span::from_micros(gathered % tick);
        self.run_ticks(gathered / tick);
        gathered / tick
    }

    /// The host time that will complete the next tick.
    pub fn until_next_tick(&self) -> Span {
        self.settings.time.tick - self.remainder
    }

    /// The name of the first behaviour that [waits for the host](crate::Behaviour::waits_for_host),
    /// as a script does in its turn. No tick runs while there is one.
    pub fn waiting_behaviour(&self) -> Option<&str> {
        self.behaviours.waiting()
    }

    /// Refuses what cannot be done in the middle of a frame.
    pub(crate) fn require_frame_ended(&self) -> Result<(), Error> {
        match self.waiting_behaviour() {
            None if !self.frame.is_under_way => Ok(()),
            waiting => Err(Error::FrameUnfinished(waiting.map(String::from))),
        }
    }

    pub(crate) fn run_ticks(&mut self, ticks: u64) {
        let has_work = ticks > 0 || self.frame.is_under_way;
        if let Some(journal) = self.journal.as_mut().filter(|_| has_work) {
            journal.note_ticks(ticks);
        }
        if !self.frame.is_under_way {
            self.parts.events.begin_frame();
        }
        self.frame.is_under_way = true;
        self.frame.host_ticks = self.frame.host_ticks.saturating_add(ticks);
        while !self.behaviours.is_waiting() {
            let Some(mut tick) = self.frame.tick.take().or_else(|| self.begin_host_tick()) else {
                self.frame.is_under_way = false;
                return self.parts.events.end_frame();
            };
            self.run_world_ticks(&mut tick);
            if self.behaviours.is_waiting() {
                self.frame.tick = Some(tick);
            } else {
                self.end_host_tick();
            }
        }
    }

    fn begin_host_tick(&mut self) -> Option<HostTick> {
        self.frame.host_ticks = self.frame.host_ticks.checked_sub(1)?;
        self.settle();
        self.show_watchers();
        let world_ticks = self.clock.tick(&self.settings.time, &self.parts);
        let meter = || SkipMeter::start(&self.parts, &self.fights, &self.behaviours);
        Some(HostTick { world_ticks, skip: (self.clock.owed > Span::ZERO).then(meter) })
    }

    fn run_world_ticks(&mut self, tick: &mut HostTick) {
        while tick.world_ticks > 0 && !self.behaviours.is_waiting() {
            if tick.skip.is_some() {
                self.clock.stop_skip_if_due(&mut self.parts);
                // A behaviour or a script may have ended the skip too.
                if self.clock.owed == Span::ZERO {
                    return;
                }
                self.clock.owed -= self.settings.time.tick;
            }
            self.world_tick();
            tick.world_ticks -= 1;
            if let Some(meter) = &mut tick.skip {
                let work = meter.after_tick(&self.parts, &self.fights, &self.behaviours);
                if work >= u64::from(self.settings.time.skip_budget) {
                    tick.world_ticks = 0;
                }
            }
        }
    }
}
