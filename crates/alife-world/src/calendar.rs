//! The time of day, which runs at its own rate.

use alife_core::{Span, WorldTime};

use crate::error::Error;

/// The length of a day in microseconds.
pub(crate) const DAY: u64 = 86_400_000_000;

/// A clock that runs at a fixed rate against world time. Its *reading* is the calendar time since
/// the midnight before the world began.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Calendar {
    set_at: WorldTime,
    set_to: Span,
    rate: f64,
}

impl Calendar {
    /// A calendar that reads `set_to` at the time `set_at`.
    pub(crate) fn new(set_at: WorldTime, set_to: Span, rate: f64) -> Self {
        Self { set_at, set_to, rate }
    }

    /// When it was last set, and to what reading.
    pub(crate) fn last_set(self) -> (WorldTime, Span) {
        (self.set_at, self.set_to)
    }

    pub(crate) fn reading(self, now: WorldTime) -> Span {
        let passed = (now - self.set_at).as_micros() as f64;
        self.set_to + Span::from_micros((passed * self.rate) as u64)
    }

    pub(crate) fn time_of_day(self, now: WorldTime) -> Span {
        Span::from_micros(self.reading(now).as_micros() % DAY)
    }

    /// The reading when the calendar next shows this time of day, which may be now.
    pub(crate) fn next_reading_for(self, time_of_day: Span, now: WorldTime) -> Span {
        let wait = (time_of_day.as_micros() % DAY + DAY - self.time_of_day(now).as_micros()) % DAY;
        self.reading(now) + Span::from_micros(wait)
    }

    /// When the calendar will give this reading, or now if it already has.
    pub(crate) fn time_of_reading(self, reading: Span, now: WorldTime) -> WorldTime {
        if reading <= self.reading(now) {
            return now;
        }
        let ahead = (reading - self.set_to).as_micros() as f64;
        self.set_at + Span::from_micros(libm::ceil(ahead / self.rate) as u64)
    }
}

pub(crate) fn check_time_of_day(time: Span) -> Result<(), Error> {
    let sound = time.as_micros() <= DAY;
    sound.then_some(()).ok_or_else(|| Error::invalid("a time of day", "must be at most 24h"))
}
