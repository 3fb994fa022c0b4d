//! Which behaviours are due, and giving them their ticks.

use alife_core::HostTime;
use alife_world::behaviour::{Clock, View, Wake};

use super::Behaviours;
use crate::senses::Surroundings;

/// A behaviour owes the work of at most so many ticks, so that one burst cannot stop it for long.
const MOST_TICKS_OWED: u64 = 400;
/// A burst, such as filling a new world, should not keep more memory than this many events need.
const SPARE_EVENTS: usize = 1 << 14;

/// The moment at which a behaviour may be called.
#[derive(Debug, Clone, Copy)]
pub struct Occasion {
    /// The clock that is ticking.
    pub clock: Clock,
    /// The host's time.
    pub host_time: HostTime,
    /// Whether this is outside its own tick, so that only news calls it and not its wake-up time.
    pub is_follow_up: bool,
}

impl Behaviours {
    /// Whether a behaviour has ticks on a clock. All have them on the world's.
    #[inline]
    pub fn is_on_clock(&self, index: usize, clock: Clock) -> bool {
        clock == Clock::World || self.all[index].wake.host.is_some()
    }

    /// Whether a behaviour's commands apply as soon as it has given them.
    #[inline]
    pub fn acts_at_once(&self, index: usize) -> bool {
        self.all[index].acts_at_once
    }

    /// Whether a behaviour has an event that it wakes for, a reply, or another reason to be called.
    fn has_news(&self, index: usize) -> bool {
        let entry = &self.all[index];
        let events = &self.events[entry.progress.events_seen..];
        let runtime_events = &self.runtime_events[entry.progress.runtime_events_seen..];
        entry.progress.is_woken
            || !entry.replies.is_empty()
            || events.iter().any(|(_, event)| entry.behaviour.wakes_for(event))
            || runtime_events.iter().any(|(_, event)| entry.behaviour.wakes_for_runtime(event))
    }

    /// Pays one tick's budget off what a behaviour owes, and says whether its time has come.
    fn begin_tick(&mut self, index: usize, senses: &Surroundings<'_>, occasion: Occasion) -> bool {
        let entry = &mut self.all[index];
        let mut has_work_left = true;
        if entry.progress.work_owed > 0 {
            let budget = u64::from(entry.behaviour.budget()).max(1);
            entry.progress.work_owed = entry.progress.work_owed.saturating_sub(budget);
            has_work_left = entry.progress.work_owed < budget;
        }
        match occasion.clock {
            Clock::World if entry.wake.world == Wake::EVERY_TICK.world => true,
            Clock::World => {
                has_work_left && entry.wake.world.is_some_and(|at| at <= senses.world.now())
            }
            Clock::Host => entry.wake.host.is_some_and(|at| at <= occasion.host_time),
        }
    }

    /// Calls a behaviour's `tick` if its time has come or it has news. Says whether it did.
    pub fn tick_if_due(
        &mut self,
        index: usize,
        mut senses: Surroundings<'_>,
        occasion: Occasion,
    ) -> bool {
        let is_time = !occasion.is_follow_up && self.begin_tick(index, &senses, occasion);
        let is_due = is_time || self.has_news(index);
        let entry = &mut self.all[index];
        let progress = &mut entry.progress;
        if is_due {
            let budget = u64::from(entry.behaviour.budget());
            senses.meter.allowance = budget.saturating_sub(progress.work_owed);
            let events = &self.events[progress.events_seen..];
            let mut view = View::new(senses.world, events, &senses, &entry.chance);
            view.runtime_events = &self.runtime_events[progress.runtime_events_seen..];
            view.replies = &entry.replies;
            view.host_time = occasion.host_time;
            view.clock = occasion.clock;
            view.is_follow_up = occasion.is_follow_up;
            view.has_more_events = !self.overflow.is_empty();
            entry.behaviour.tick(&view, &mut progress.commands);
            entry.replies.clear();
            entry.wake = entry.behaviour.wake();
            progress.is_woken = false;
            self.is_waiting |= entry.behaviour.waits_for_host();

            // No budget holds back one that runs in every tick and never looks at it. Its count of
            // questions is then left out of the state, since that may depend on an index's order.
            let can_be_held_back = entry.wake != Wake::EVERY_TICK || senses.meter.was_used();
            if can_be_held_back && budget < u64::from(u32::MAX) {
                let spent = senses.meter.spent();
                let owed = progress.work_owed.saturating_add(spent);
                progress.work_owed = owed.min(budget * MOST_TICKS_OWED);
                self.work = self.work.wrapping_add(spent);
            }
        }
        progress.events_seen = self.events.len();
        progress.runtime_events_seen = self.runtime_events.len();
        is_due
    }

    /// Drops the events that every behaviour has had its turn to see.
    pub fn forget_seen_events(&mut self) {
        let progress = self.all.iter().map(|entry| &entry.progress);
        let events = progress.clone().map(|it| it.events_seen).min().unwrap_or(0);
        let runtime_events = progress.map(|it| it.runtime_events_seen).min().unwrap_or(0);
        if events + runtime_events == 0 {
            return;
        }
        self.events.drain(..events);
        self.events.shrink_to(SPARE_EVENTS);
        self.runtime_events.drain(..runtime_events);
        self.runtime_events.shrink_to(SPARE_EVENTS);
        for entry in &mut self.all {
            entry.progress.events_seen -= events;
            entry.progress.runtime_events_seen -= runtime_events;
        }
    }
}
