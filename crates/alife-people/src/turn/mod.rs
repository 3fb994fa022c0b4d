//! One tick of the behaviour: observers, alarms, the groups that are due, and then the sites.

mod attitudes;
mod danger;
mod events;
mod informing;
mod places;
mod routines;
mod towns;

use alloc::vec::Vec;

use alife_world::{Commands, Controller, Group, Span, View, World, WorldTime};
pub(crate) use events::{is_of_interest, is_of_interest_in_runtime};
pub(crate) use routines::is_at;

use crate::memory::{CalendarReading, Memory, Resident, Round, Stage};
use crate::people::People;
use crate::settings::PeopleSettings;
use crate::timetable::Timetable;

/// How often the observers and the calendar are looked at.
const LOOK_INTERVAL: Span = Span::from_secs(1);
/// How often each inhabited site is.
const ROUND_INTERVAL: Span = Span::from_secs(30);
/// A calendar that is ahead of its rate by more than this has been turned forward.
const CALENDAR_SLACK: Span = Span::from_mins(1);

pub(crate) struct Turn<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) world: &'a World,
    pub(crate) now: WorldTime,
    pub(crate) settings: &'a PeopleSettings,
    pub(crate) timetables: &'a [Timetable],
    pub(crate) memory: &'a mut Memory,
    pub(crate) commands: &'a mut Commands,
}

pub(crate) fn timetable_named(timetables: &[Timetable], name: &str) -> Option<usize> {
    timetables.binary_search_by(|it| it.name.as_str().cmp(name)).ok()
}

/// Whether a group is free of passage, leases and everybody else's orders.
pub(crate) fn may_task(world: &World, group: Group<'_>) -> bool {
    group.carrier().is_none()
        && world.may_task(&Controller::stock(People::NAME), group.id()).is_ok()
}

impl Turn<'_> {
    pub(crate) fn take(mut self) {
        if self.memory.working.next_look <= self.now {
            self.memory.working.next_look = self.now + LOOK_INTERVAL;
            self.check_calendar();
            self.look_for_visitors();
            self.begin_round_if_due();
        }
        // Each job leaves half of what it finds to those after it, so that none can stop the others.
        let kept = self.work_left() / 2;
        while self.work_left() > kept
            && let Some(town) = self.memory.working.to_draw.pop_first()
        {
            self.draw_people(town);
        }
        let kept = self.work_left() / 2;
        while self.work_left() > kept
            && let Some(alarm) = self.memory.working.alarms.pop_front()
        {
            self.raise_alarm(alarm);
        }
        let kept = self.work_left() / 2;
        self.go_on_with_round(kept);
        while self.work_left() > 0
            && let Some((_, id)) = self.memory.residents.next_due().filter(|it| it.0 <= self.now)
        {
            self.review(id);
        }
        self.shift_attitudes();
    }

    fn work_left(&self) -> u64 {
        self.view.senses.work_left()
    }

    fn timetable_of(&self, group: Group<'_>) -> Option<usize> {
        timetable_named(self.timetables, group.role()?)
    }

    fn may_task(&self, group: Group<'_>) -> bool {
        may_task(self.world, group)
    }

    /// Has everyone look at their timetable again if the calendar has jumped, or runs at another rate.
    fn check_calendar(&mut self) {
        let (reading, rate) = (self.world.calendar(), self.world.settings().calendar.rate);
        let present = CalendarReading { at: self.now, reading, rate };
        let Some(last) = self.memory.working.calendar.replace(present) else { return };
        let passed = Span::from_secs_f64((self.now - last.at).as_secs_f64() * last.rate.max(rate));
        let has_jumped = reading > last.reading + passed + CALENDAR_SLACK;
        if !has_jumped && rate == last.rate {
            return;
        }
        let all: Vec<_> = self.memory.residents.all().iter().map(|(id, it)| (*id, *it)).collect();
        for (id, resident) in all {
            let is_following = matches!(resident.stage, Stage::Following(_));
            let stage = if has_jumped && is_following { Stage::Unplaced } else { resident.stage };
            self.memory.residents.put(id, Resident { stage, due: self.now, ..resident });
        }
    }

    fn begin_round_if_due(&mut self) {
        let Round { began, next, .. } = self.memory.working.round;
        if next.is_none() && began.is_none_or(|began| began + ROUND_INTERVAL <= self.now) {
            self.memory.working.round = Round {
                began: Some(self.now),
                covers: began.map_or(Span::ZERO, |began| self.now - began),
                next: self.world.inhabited_sites(None).next().map(|site| site.id()),
            };
        }
    }

    fn go_on_with_round(&mut self, kept: u64) {
        let Some(first) = self.memory.working.round.next.take() else { return };
        for site in self.world.inhabited_sites(Some(first)) {
            if self.work_left() <= kept {
                self.memory.working.round.next = Some(site.id());
                return;
            }
            self.view.senses.spend(5);
            if site.population() > 0 || self.memory.residents.drawn_from(site.id()).next().is_some()
            {
                self.resent_shortage(site);
                self.tell_friends(site);
            }
        }
    }
}
