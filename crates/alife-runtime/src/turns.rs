//! The behaviours' part of a tick.

use alife_systems::behaviours::{Joins, Occasion};
use alife_systems::senses::Surroundings;
use alife_world::behaviour::Clock;

use crate::Runtime;

/// How many times in a row a behaviour that acts at once has its commands carried out. What it asks
/// for after that waits for the next tick, so that none can keep a tick from ending.
const MOST_ROUNDS: usize = 8;

impl Runtime {
    /// Carries out what the behaviours have asked for since the last tick of world time.
    pub(crate) fn carry_out_commands(&mut self) {
        (0..self.behaviours.count()).for_each(|index| self.carry_out(index));
    }

    /// Gives a tick to each behaviour that is due one on this clock.
    pub(crate) fn run_behaviours(&mut self, clock: Clock) {
        if clock == Clock::World || self.settings.time.paused {
            self.behaviours.admit_events(self.settings.time.tick);
        }
        for index in 0..self.behaviours.count() {
            if !self.behaviours.is_on_clock(index, clock) {
                continue;
            }
            // The world may be paused, so a tick of the host's clock has to carry these out too.
            if clock == Clock::Host && self.behaviours.has_actions(index) {
                self.carry_out(index);
                self.settle();
            }
            if !self.call_if_due(index, clock, false) {
                continue;
            }
            if self.behaviours.acts_at_once(index) {
                self.act_at_once(index, clock);
            } else {
                self.behaviours.send_events(index, &mut self.parts);
            }
        }
        self.behaviours.forget_seen_events();
    }

    /// Brings their news to the behaviours that act at once, outside their own ticks.
    pub(crate) fn follow_up(&mut self) {
        for index in 0..self.behaviours.count() {
            if self.behaviours.acts_at_once(index) && self.call_if_due(index, Clock::Host, true) {
                self.act_at_once(index, Clock::Host);
            }
        }
    }

    fn act_at_once(&mut self, index: usize, clock: Clock) {
        for _ in 0..MOST_ROUNDS {
            if !self.behaviours.has_actions(index) {
                return;
            }
            self.carry_out(index);
            self.settle();
            self.call_if_due(index, clock, true);
        }
        self.behaviours.send_events(index, &mut self.parts);
    }

    fn carry_out(&mut self, index: usize) {
        if self.behaviours.has_actions(index) {
            let Self { parts, fights, spawning, .. } = self;
            let calls = self.behaviours.carry_out(index, &mut Joins { parts, fights, spawning });
            for (ticket, message) in calls {
                let response = self.take_input(&message);
                self.behaviours.reply(index, ticket, response);
            }
        }
    }

    fn call_if_due(&mut self, index: usize, clock: Clock, is_follow_up: bool) -> bool {
        let senses = Surroundings::new(&self.parts, &self.fights, &self.host, &self.settings.host);
        let occasion = Occasion { clock, host_time: self.clock.host, is_follow_up };
        self.behaviours.tick_if_due(index, senses, occasion)
    }
}
