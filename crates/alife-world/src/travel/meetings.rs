//! Finding each group's nearest hostile in range at every whole second, without asking every group.
//!
//! Only groups whose anchors are near can come in range. So whenever a group takes a new leg or
//! anchor it *watches*: it works out from the legs when the first of those could, which for each
//! pair leaves the one that changed last in charge. Groups in range *look* at each whole second for
//! as long as either moves, and then sleep until one is disturbed.
//!
//! Only the contacts are state. The schedule decides the cost, never the result, and is not saved.

use alloc::vec::Vec;

use super::SLACK;
use super::crowd::{CROWD, Crowd};
use super::route::entry;
use super::schedule::BATCH;
use crate::roster::{GroupKey, flag};
use crate::{Event, GroupId, Place, Point, Span, World, WorldTime};

/// The meeting range when nothing sets one, in metres.
const RANGE: f64 = 255.0;
/// More than any rounding, in metres.
const MARGIN: f64 = 1.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct Lookout {
    /// The longest range of any group, by day or night.
    pub(crate) reach: f64,
    /// Each template's range now.
    ranges: Vec<f64>,
    /// Who looks at the next whole second.
    listed: Vec<GroupKey>,
    /// Who has looked this second, and whether it must again at the next.
    looked: Vec<(GroupKey, bool)>,
    found: Vec<GroupKey>,
    changes: Vec<(GroupKey, Option<(GroupId, f64)>)>,
    pub(super) crowd: Crowd,
}

impl World {
    /// How near a hostile must be for a group of this template to meet it.
    pub(crate) fn meeting_range(&self, template: u16) -> f64 {
        self.lookout.ranges[usize::from(template)]
    }

    /// Works out the ranges afresh, and has those look whom a change concerns.
    pub(crate) fn measure_ranges(&mut self) {
        let settings = &self.settings;
        let light = if self.is_night() { settings.night_visibility } else { 1.0 };
        let templates = self.catalogue.templates.entries().iter();
        let by_day = templates.map(|t| {
            t.definition.meeting_range.or(settings.meeting_range).unwrap_or(RANGE)
                * settings.visibility
        });
        let (reach, ranges) =
            (by_day.clone().fold(0.0, f64::max), by_day.map(|range| range * light));
        let widens = reach > self.lookout.reach;
        if reach != self.lookout.reach || !ranges.clone().eq(self.lookout.ranges.iter().copied()) {
            (self.lookout.reach, self.lookout.ranges) = (reach, ranges.collect());
            self.for_every_group(|world, key| {
                if widens || world.groups[key].is(flag::CLOSE) {
                    world.enlist(key);
                }
            });
        }
    }

    /// Has the group look at the next whole second.
    pub(crate) fn enlist(&mut self, key: GroupKey) {
        let row = &mut self.groups[key];
        if !row.is(flag::LISTED) {
            row.set(flag::LISTED, true);
            self.lookout.listed.push(key);
        }
    }

    /// Forgets the group's contact, and those with it, so that whoever is in range is met anew.
    #[doc(hidden)]
    pub fn meet_again(&mut self, group: GroupId) {
        let Some(key) = self.groups.get(group) else { return };
        self.groups[key].contact = None;
        self.enlist(key);
        // Wide enough for a jet that has flown on since it last looked.
        self.for_each_hostile(key, self.lookout.reach + 600.0, |world, other| {
            if world.groups[other].contact.take_if(|contact| *contact == group).is_some() {
                world.enlist(other);
            }
        });
    }

    /// Wakes those who sleep in range of a group that is about to move or vanish.
    #[inline]
    pub(crate) fn disturb(&mut self, key: GroupKey) {
        let row = &mut self.groups[key];
        row.set(flag::DISTURBED, true);
        if row.is(flag::CLOSE) {
            row.set(flag::CLOSE, false);
            self.enlist(key);
            self.for_each_hostile(key, self.lookout.reach + MARGIN, |world, other| {
                world.enlist(other)
            });
        }
    }

    /// The groups at odds with this one that may be within a radius of a point. The caller puts the
    /// list back.
    #[inline]
    fn possible_hostiles(&mut self, key: GroupKey, centre: Point, radius: f64) -> Vec<GroupKey> {
        let (row, mut found) = (&self.groups[key], core::mem::take(&mut self.lookout.found));
        found.clear();
        self.candidates(
            Place::new(row.map, centre),
            radius,
            self.at_odds_with(row.side),
            |other| {
                found.extend(Some(other).filter(|other| *other != key));
            },
        );
        found
    }

    fn for_each_hostile(
        &mut self,
        key: GroupKey,
        radius: f64,
        visit: impl Fn(&mut Self, GroupKey),
    ) {
        let here = self.groups[key].leg.at(self.now);
        let found = self.possible_hostiles(key, here, radius);
        for &other in &found {
            if self.groups[other].leg.at(self.now).distance_squared(here) <= radius * radius {
                visit(self, other);
            }
        }
        self.lookout.found = found;
    }

    /// When a hostile could first be in reach of a group that keeps to its anchor until then. If that
    /// is by the next whole second, it is listed instead.
    #[inline]
    pub(super) fn watch(&mut self, key: GroupKey, anchor: Point, until: WorldTime) -> WorldTime {
        let row = &self.groups[key];
        if row.is(flag::LISTED) {
            return WorldTime::NEVER;
        }
        self.counters.watches += 1;
        let strays = if row.leg.moves_after(self.now) { SLACK } else { 0.0 };
        let found = self.possible_hostiles(key, anchor, self.lookout.reach + MARGIN + strays);
        let first = match found.len() {
            0 => WorldTime::NEVER,
            1..=CROWD => {
                let approaches = found.iter().filter_map(|other| self.approach(key, *other, until));
                approaches.min().unwrap_or(WorldTime::NEVER)
            }
            _ => self.now,
        };
        self.lookout.found = found;
        if first > self.now + Span::from_secs(1) {
            return first;
        }
        self.enlist(key);
        WorldTime::NEVER
    }

    /// When two groups are first in reach of each other on their present legs, if that is news.
    fn approach(&self, key: GroupKey, other: GroupKey, until: WorldTime) -> Option<WorldTime> {
        let (now, ours, theirs) = (self.now, &self.groups[key].leg, &self.groups[other].leg);
        let ends = [ours, theirs].into_iter().filter(|leg| leg.moves_after(now)).map(|leg| leg.end);
        let news = self.groups[key].is(flag::DISTURBED).then_some(now);
        let until = ends.min().or(news)?.min(until).max(now);
        let gap = |time| theirs.at(time) - ours.at(time);
        let share = entry(gap(now), gap(until), Point::default(), self.lookout.reach + MARGIN)?;
        Some(now + Span::from_secs_f64((until - now).as_secs_f64() * share))
    }

    pub(crate) fn look_around(&mut self) {
        if self.settings.night_visibility != 1.0 {
            self.measure_ranges();
        }
        // Looks add to the list those that they wake. Each keeps its flag until all are done.
        let mut next = 0;
        while let Some(&key) = self.lookout.listed.get(next) {
            if next % BATCH == 0 {
                self.fetch_groups(self.lookout.listed[next..].iter().copied().take(BATCH));
            }
            next += 1;
            if self.groups.holds(key) && !self.groups[key].is(flag::LOOKED) {
                self.look(key);
            }
        }
        self.lookout.listed.clear();
        let mut looked = core::mem::take(&mut self.lookout.looked);
        for (key, again) in looked.drain(..) {
            self.groups[key].set(flag::LISTED | flag::LOOKED, false);
            if again { self.enlist(key) } else { self.refresh(key) }
        }
        // A change of relations lists everyone once; that memory is not needed again.
        looked.shrink_to(1 << 16);
        self.lookout.listed.shrink_to(1 << 16);
        self.lookout.looked = looked;
        self.tell_contacts();
    }

    /// Finds the group's contact, and lists those in reach who may have something new to see.
    fn look(&mut self, key: GroupKey) {
        let (here, reach) = (self.group_place(key), self.lookout.reach);
        let found = self.possible_hostiles(key, here.point, reach);
        if found.len() > CROWD {
            self.lookout.found = found;
            return self.look_in_crowd(here);
        }
        let row = &self.groups[key];
        let (enemies, range) = (self.enemies_of(row.side), self.meeting_range(row.template));
        let (moves, disturbed) = (row.leg.moves_after(self.now), row.is(flag::DISTURBED));
        let (mut best, mut again) = (None::<(f64, GroupId)>, false);
        for &other in &found {
            let row = &self.groups[other];
            let squared = row.leg.at(self.now).distance_squared(here.point);
            if squared > reach * reach {
                continue;
            }
            if squared <= range * range && enemies.contains(row.side) {
                let seen = (squared, self.groups.id(other));
                best = Some(best.filter(|best| *best < seen).unwrap_or(seen));
            }
            let at_rest = !moves && !row.leg.moves_after(self.now);
            again |= !at_rest;
            if at_rest {
                [key, other].into_iter().for_each(|both| self.groups[both].set(flag::CLOSE, true));
            }
            if disturbed || !at_rest {
                self.enlist(other);
            }
        }
        self.lookout.found = found;
        self.end_look(key, best, again);
    }

    /// Takes the result of a look: the nearest enemy in range, with its squared distance.
    pub(super) fn end_look(&mut self, key: GroupKey, best: Option<(f64, GroupId)>, again: bool) {
        self.counters.looks += 1;
        let had = self.groups[key].contact.filter(|contact| self.groups.get(*contact).is_some());
        let row = &mut self.groups[key];
        row.contact = best.map(|(_, other)| other);
        row.set(flag::DISTURBED, false);
        row.set(flag::LISTED | flag::LOOKED, true);
        if row.contact != had {
            let met = best.map(|(squared, other)| (other, libm::sqrt(squared)));
            self.lookout.changes.push((key, met));
        }
        self.lookout.looked.push((key, again));
    }

    /// In the order of the table, since the order of the looks depends on the schedule.
    fn tell_contacts(&mut self) {
        let mut changes = core::mem::take(&mut self.lookout.changes);
        changes.sort_unstable_by_key(|(key, _)| key.slot());
        for (key, contact) in changes.drain(..) {
            let group = self.groups.id(key);
            self.tell(match contact {
                Some((other, distance)) => Event::Met { group, other, distance },
                None => Event::Parted { group },
            });
        }
        self.lookout.changes = changes;
    }
}
