//! Keeping each group to its timetable.

use alife_core::Stance;
use alife_world::behaviour::Trip;
use alife_world::{Activity, Command, Group, GroupId, Order, Place, Span};

use super::Turn;
use crate::memory::{Errand, Onward, Request, Resident, Stage};
use crate::messages::RoutineChanged;
use crate::timetable::Timetable;

/// The work of one review, beside its questions.
const REVIEW_WORK: u64 = 100;
/// A group at rest within so many metres of its goal is there.
const ARRIVED_WITHIN: f64 = 15.0;
/// How often a group that is somebody else's is looked at.
const CHECK_AWAY: Span = Span::from_mins(5);
/// How often one that runs or fights is.
const CHECK_FLIGHT: Span = Span::from_secs(30);
/// How long one that has not got to its goal waits before it tries again.
const RETRY_AFTER: Span = Span::from_mins(15);
/// A way of under so many metres is not planned ahead. It is taken to be half as long again.
const SHORT_WAY: f64 = 500.0;
/// The most trips that are being planned at a time.
const MOST_TRIPS: usize = 200;
/// Each group sets off up to so many seconds of the calendar early, so that all do not at once.
const EARLIEST: u64 = 600;

pub(crate) fn is_at(group: Group<'_>, goal: Place) -> bool {
    let at = group.place();
    at.map == goal.map && at.distance(goal) <= ARRIVED_WITHIN && !is_moving(group)
}

fn is_moving(group: Group<'_>) -> bool {
    matches!(group.activity(), Activity::Planning | Activity::Travelling)
}

pub(super) fn is_running_or_fighting(group: Group<'_>) -> bool {
    group.is_engaged() || group.diversion().is_some()
}

/// An order with the stance that a timetable asks for.
pub(super) fn by_timetable(order: Order, timetable: &Timetable) -> Order {
    if timetable.flees { order.stance(Stance::Flee) } else { order }
}

impl Turn<'_> {
    pub(super) fn review(&mut self, id: GroupId) {
        self.view.senses.spend(REVIEW_WORK);
        self.memory.working.reviews = self.memory.working.reviews.wrapping_add(1);
        let (group, resident) = (self.world.group(id), self.memory.residents.get(id));
        let timetable = group.and_then(|group| self.timetable_of(group));
        let (Some(group), Some(resident), Some(timetable)) = (group, resident, timetable) else {
            return self.memory.residents.remove(id);
        };
        let (stage, wait) = if !self.may_task(group) {
            (Stage::Away, CHECK_AWAY)
        } else if is_running_or_fighting(group) {
            (self.stage_in_danger(group, resident.stage), CHECK_FLIGHT)
        } else if let Some(hiding) = self.go_on_hiding(group, resident.stage) {
            hiding
        } else if self.return_to_town(group, &resident) {
            (Stage::Away, CHECK_AWAY)
        } else {
            let (errand, wait) = self.follow(group, &resident, timetable);
            (Stage::Following(errand), wait)
        };
        let due = self.now + wait.min(self.longest_wait(group, &resident)).max(Span::from_secs(1));
        self.memory.residents.put(id, Resident { stage, due, ..resident });
    }

    /// The world time in which so much of the calendar passes. It is at most a year.
    fn in_world_time(&self, calendar: Span) -> Span {
        let rate = self.world.settings().calendar.rate;
        Span::from_secs_f64((calendar.as_secs_f64() / rate).min(31_536_000.0))
    }

    /// Sends a group where it should be, and says how long it can then be left alone.
    fn follow(&mut self, group: Group<'_>, resident: &Resident, number: usize) -> (Errand, Span) {
        let timetable = &self.timetables[number];
        let current = timetable.entry_at(self.world.time_of_day());
        let next = timetable.entry_after(current);
        let left = self.in_world_time(timetable.time_until(self.world.time_of_day(), next));
        let known = match resident.stage {
            Stage::Following(errand) if errand.timetable == number => Some(errand),
            Stage::Following(_) | Stage::Unplaced | Stage::Away | Stage::Hiding { .. } => None,
        };
        let mut errand = match known {
            Some(errand) if errand.entry == current => Errand { is_early: false, ..errand },
            Some(errand) if errand.entry == next && errand.is_early => errand,
            Some(_) | None => self.set_off(group, resident, number, current),
        };
        let mut wait = left;
        if !errand.is_early && next != current {
            self.find_onward_time(group, resident, &mut errand, &timetable.day[next].at);
            match errand.onward {
                Onward::Takes(time) => {
                    let length = timetable.time_until(timetable.day[current].from, next);
                    let lead = self.lead(group.id(), time, length);
                    if left > lead {
                        wait = left - lead;
                    } else if errand.ordered < self.now {
                        errand = self.set_off(group, resident, number, next);
                        errand.is_early = true;
                    } else {
                        wait = Span::ZERO;
                    }
                }
                Onward::Unknown => wait = wait.min(CHECK_FLIGHT),
                Onward::Asked(_) => {}
            }
        }
        if errand.ordered < self.now && self.has_stopped_short(group, &errand) {
            let again = self.set_off(group, resident, number, errand.entry);
            errand = Errand { goal: again.goal, ordered: again.ordered, ..errand };
        }
        if known.is_none_or(|known| known.entry != errand.entry) {
            self.commands.emit(RoutineChanged {
                group: group.id(),
                timetable: timetable.name.clone(),
                doing: timetable.day[errand.entry].doing.clone(),
                at: errand.goal,
            });
        }
        (errand, if is_at(group, errand.goal) { wait } else { wait.min(RETRY_AFTER) })
    }

    /// How long before the next entry a group sets off. It keeps half of the present one's `length`.
    fn lead(&self, group: GroupId, way: Span, length: Span) -> Span {
        let own = self.in_world_time(Span::from_secs(group.get().wrapping_mul(997) % EARLIEST));
        let lead = Span::from_secs_f64(way.as_secs_f64() * 1.1) + own;
        lead.min(Span::from_micros(self.in_world_time(length).as_micros() / 2))
    }

    fn has_stopped_short(&self, group: Group<'_>, errand: &Errand) -> bool {
        let has_waited = errand.ordered + RETRY_AFTER <= self.now;
        has_waited && !is_moving(group) && !is_at(group, errand.goal)
    }

    fn find_onward_time(
        &mut self,
        group: Group<'_>,
        resident: &Resident,
        errand: &mut Errand,
        next: &str,
    ) {
        if errand.onward != Onward::Unknown {
            return;
        }
        let (from, to) = (errand.goal, self.spot_for(next, resident.home, group.mode()));
        if from.map == to.map && from.distance(to) < SHORT_WAY {
            let seconds = 1.5 * from.distance(to) / group.speed().max(0.1);
            errand.onward = Onward::Takes(Span::from_secs_f64(seconds));
        } else if self.memory.working.requests.len() < MOST_TRIPS {
            let ticket = self.commands.send(Trip::of_group(group.id(), to).starting_at(from));
            self.memory.working.requests.insert(ticket, Request::Trip(group.id()));
            errand.onward = Onward::Asked(ticket);
        }
    }

    /// Orders a group to an entry's place. One that has no way there goes home, or else stays put.
    fn set_off(
        &mut self,
        group: Group<'_>,
        resident: &Resident,
        number: usize,
        entry: usize,
    ) -> Errand {
        let (id, timetable) = (group.id(), &self.timetables[number]);
        let wanted = self.spot_for(&timetable.day[entry].at, resident.home, group.mode());
        let is_reachable = |goal: &Place| self.view.senses.can_reach(id, *goal);
        let way = [wanted, resident.home].into_iter().find(is_reachable);
        match way.filter(|goal| *goal != group.place()) {
            Some(goal) if resident.stage == Stage::Unplaced && !group.is_real() => {
                self.commands.push(Command::clear_orders(id));
                self.commands.push(Command::teleport(id, goal));
            }
            Some(goal) => {
                let walk = by_timetable(Order::move_to(goal), timetable);
                self.commands.push(Command::replace_orders(id, walk));
            }
            None => self.commands.push(Command::clear_orders(id)),
        }
        let (ordered, onward) = (self.now, Onward::Unknown);
        Errand { timetable: number, entry, goal: wanted, ordered, is_early: false, onward }
    }
}
