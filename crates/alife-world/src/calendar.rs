//! The time of day, which runs at its own rate.

use crate::{Error, Span, World, WorldTime};

pub(crate) const DAY: u64 = 86_400_000_000;

/// The calendar as last read, from which every later reading follows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Calendar {
    pub(crate) read: WorldTime,
    pub(crate) reading: Span,
}

impl World {
    /// Calendar time since the midnight before the world began.
    pub fn calendar(&self) -> Span {
        let passed = (self.now - self.calendar.read).as_micros() as f64;
        self.calendar.reading + Span::from_micros((passed * self.settings.calendar.rate) as u64)
    }

    /// Calendar time since the last midnight.
    pub fn time_of_day(&self) -> Span {
        Span::from_micros(self.calendar().as_micros() % DAY)
    }

    /// Whether it is between dusk and dawn.
    pub fn is_night(&self) -> bool {
        let day = self.settings.calendar.dawn..self.settings.calendar.dusk;
        !day.contains(&self.time_of_day())
    }

    /// The calendar's reading when it next shows this time of day, which may be now.
    pub(crate) fn next_time_of_day(&self, time: Span) -> Span {
        let wait = (time.as_micros() % DAY + DAY - self.time_of_day().as_micros()) % DAY;
        self.calendar() + Span::from_micros(wait)
    }

    /// When the calendar will give this reading.
    pub(crate) fn when_calendar_reads(&self, reading: Span) -> WorldTime {
        if reading <= self.calendar() {
            return self.now;
        }
        let ahead = (reading - self.calendar.reading).as_micros() as f64;
        self.calendar.read
            + Span::from_micros(libm::ceil(ahead / self.settings.calendar.rate) as u64)
    }

    pub(crate) fn set_time_of_day(&mut self, time: Span) -> Result<(), Error> {
        check_time_of_day(time)?;
        self.calendar = Calendar { read: self.now, reading: self.next_time_of_day(time) };
        self.for_every_group(Self::retime_hold);
        Ok(())
    }
}

pub(crate) fn check_time_of_day(time: Span) -> Result<(), Error> {
    let sound = time.as_micros() <= DAY;
    sound.then_some(()).ok_or_else(|| Error::invalid("a time of day", "must be at most 24h"))
}
