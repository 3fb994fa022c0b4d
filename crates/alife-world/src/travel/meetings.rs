//! Finding each group's nearest hostile in range at every whole second, without asking every group.
//!
//! A mover *watches* now and then: from the distance to the nearest hostile it works out how long
//! nothing can happen, supposing that nobody is in a faster class than itself. So of any two groups
//! the faster is on time. When little time is left it *looks* at each whole second, exactly, and
//! wakes those who may see it. A group at rest does nothing until it is woken. A group that appears,
//! or stops being fast, *announces* itself to the movers that planned without it.
//!
//! Only the contacts are state. The schedule decides the cost, never the result, and is not saved.

use alloc::vec::Vec;

use super::{SLACK, anchor_of};
use crate::roster::{GroupKey, flag};
use crate::{Event, GroupId, Span, World, WorldTime};

/// The meeting range when nothing sets one, in metres.
const RANGE: f64 = 255.0;
/// How far beyond the longest range a watch searches, in metres.
const HORIZON: f64 = 3000.0;
/// The speed of the slowest class, in metres a second. Each class is twice the one before.
const WALKING: f64 = 2.5;
/// A real group may have moved for this many seconds since it was last reported.
const REPORT_GAP: f64 = 1.0;

fn top_speed(tempo: u8) -> f64 {
    if tempo == 0 { 0.0 } else { WALKING * f64::from(1u32 << (tempo - 1)) }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Lookout {
    /// The longest range of any group, by day or night.
    pub(crate) reach: f64,
    /// Each template's range now.
    ranges: Vec<f64>,
    /// Who looks at the next whole second.
    listed: Vec<GroupKey>,
    looking: Vec<GroupKey>,
    found: Vec<(GroupKey, f64)>,
    changes: Vec<(GroupKey, Option<(GroupId, f64)>)>,
}

impl World {
    /// How near a hostile must be for a group of this template to meet it.
    pub(crate) fn meeting_range(&self, template: u16) -> f64 {
        self.lookout.ranges[usize::from(template)]
    }

    /// Works out the ranges afresh. If they have changed, everyone looks.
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
        if reach != self.lookout.reach || !ranges.clone().eq(self.lookout.ranges.iter().copied()) {
            (self.lookout.reach, self.lookout.ranges) = (reach, ranges.collect());
            self.for_every_group(Self::enlist);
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
    pub fn meet_again(&mut self, group: GroupId) {
        let Some(key) = self.groups.get(group) else { return };
        self.groups[key].contact = None;
        self.enlist(key);
        let mut found = core::mem::take(&mut self.lookout.found);
        // Wide enough for a jet that has flown on since it last looked.
        self.hostiles_near(key, self.lookout.reach + 600.0, &mut found);
        for &(other, _) in &found {
            if self.groups[other].contact.take_if(|contact| *contact == group).is_some() {
                self.enlist(other);
            }
        }
        self.lookout.found = found;
    }

    /// Has those whose contact is this group look again, before it vanishes from here. Any that
    /// move are in range, and so are listed already.
    pub(crate) fn wake_watchers(&mut self, key: GroupKey) {
        let (group, mut found) = (self.groups.id(key), core::mem::take(&mut self.lookout.found));
        self.hostiles_near(key, self.lookout.reach + self.margin(key), &mut found);
        for &(other, _) in &found {
            if self.groups[other].contact == Some(group) {
                self.enlist(other);
            }
        }
        self.lookout.found = found;
    }

    /// Makes sure that the group's class covers this speed.
    pub(crate) fn keep_up(&mut self, key: GroupKey, speed: f64) {
        let row = &mut self.groups[key];
        if speed > top_speed(row.tempo) {
            row.tempo = (1..30).find(|tempo| top_speed(*tempo) >= speed).unwrap_or(30);
            row.watch_at = row.watch_at.min(self.now);
            // A rider may have had its visit this step before its carrier sped up.
            if row.carrier.is_some() {
                self.enlist(key);
            }
        }
    }

    /// Whether a real group's class covers a step of this length since it last moved.
    pub(crate) fn covers_step(&self, key: GroupKey, metres: f64) -> bool {
        let row = &self.groups[key];
        metres <= top_speed(row.tempo) * (self.now - row.leg.start).as_secs().min(REPORT_GAP)
    }

    /// How far past the reach a look goes: at least as far as the group can have moved since its last.
    fn margin(&self, key: GroupKey) -> f64 {
        (top_speed(self.groups[key].tempo) * 8.0).max(60.0)
    }

    /// The groups at odds with this one within a radius, with their squared distances.
    fn hostiles_near(&self, key: GroupKey, radius: f64, found: &mut Vec<(GroupKey, f64)>) {
        found.clear();
        let here = self.group_place(key);
        self.candidates(here, radius, self.at_odds_with(self.groups[key].side), |other| {
            let squared = self.groups[other].leg.at(self.now).distance_squared(here.point);
            if squared <= radius * radius && other != key {
                found.push((other, squared));
            }
        });
    }

    /// Until when a mover can meet nobody of its class or below, if none is nearer than `clearance`.
    fn safe_until(&self, key: GroupKey, clearance: f64) -> WorldTime {
        let closing = 2.0 * top_speed(self.groups[key].tempo);
        // Nobody announces itself from beyond the horizon.
        let gap = (clearance - self.lookout.reach).min(HORIZON);
        self.now + Span::from_secs_f64(gap / closing - REPORT_GAP)
    }

    fn roams(&self, key: GroupKey) -> bool {
        self.groups[key].is(flag::MOVING | flag::REAL)
    }

    /// Sets the next watch, or lists the group if that would come too late. The caller refreshes.
    fn rest_until(&mut self, key: GroupKey, time: WorldTime) {
        let soon = time <= self.now + Span::from_secs(1);
        self.groups[key].watch_at = if soon { WorldTime::NEVER } else { time };
        if soon {
            self.enlist(key);
        }
    }

    pub(crate) fn watch(&mut self, key: GroupKey) {
        self.counters.watches += 1;
        if !self.roams(key) {
            return self.rest_until(key, self.now);
        }
        let (row, far) = (&self.groups[key], self.lookout.reach + HORIZON);
        let (here, foes) = (anchor_of(row.leg.at(self.now)), self.at_odds_with(row.side));
        let nearest = self.maps[row.map.index()].groups.nearest(here, (far + SLACK) as f32, foes.0);
        let clearance = nearest.map_or(far, |anchor| f64::from(anchor.distance) - SLACK);
        self.rest_until(key, self.safe_until(key, clearance));
    }

    pub(crate) fn look_around(&mut self) {
        if self.settings.night_visibility != 1.0 {
            self.measure_ranges();
        }
        let mut looking = core::mem::take(&mut self.lookout.looking);
        let mut found = core::mem::take(&mut self.lookout.found);
        // Looks add to the list those that they wake. Each keeps its flag until all are done.
        let mut next = 0;
        while let Some(&key) = self.lookout.listed.get(next) {
            next += 1;
            if self.groups.holds(key) && !self.groups[key].is(flag::LOOKED) {
                self.groups[key].set(flag::LISTED | flag::LOOKED, true);
                self.groups[key].watch_at = self.look(key, &mut found);
                looking.push(key);
            }
        }
        self.lookout.listed.clear();
        for key in looking.drain(..) {
            self.groups[key].set(flag::LISTED | flag::LOOKED, false);
            match self.groups[key].watch_at {
                WorldTime::NEVER => {}
                WorldTime::ZERO => self.watch(key),
                time => self.rest_until(key, time),
            }
            if !(self.groups[key].is(flag::LISTED) && self.roams(key)) {
                self.refresh(key);
            }
        }
        // Filling a world lists everyone once; that memory is not needed again.
        looking.shrink_to(1 << 16);
        self.lookout.listed.shrink_to(1 << 16);
        (self.lookout.looking, self.lookout.found) = (looking, found);
        self.tell_contacts();
    }

    /// Finds the group's contact. Gives when it must next watch: never if it is at rest, and zero if
    /// nobody is near enough to tell from.
    fn look(&mut self, key: GroupKey, found: &mut Vec<(GroupKey, f64)>) -> WorldTime {
        self.counters.looks += 1;
        let (group, roams, near) =
            (self.groups.id(key), self.roams(key), self.lookout.reach + self.margin(key));
        let row = &mut self.groups[key];
        let (side, template, tempo) = (row.side, row.template, row.tempo);
        let announces = row.is(flag::UNANNOUNCED) || (!roams && tempo > 1);
        row.set(flag::UNANNOUNCED, false);
        row.tempo = if roams { tempo.max(1) } else { 0 };
        let radius = if announces { near.max(self.lookout.reach + HORIZON) } else { near };
        self.hostiles_near(key, radius, found);

        let (enemies, range) = (self.enemies_of(side), self.meeting_range(template));
        let (mut best, mut clearance) = (None::<(f64, GroupId)>, f64::INFINITY);
        for &(other, squared) in found.iter() {
            let row = &self.groups[other];
            clearance = clearance.min(squared);
            if squared <= range * range && enemies.contains(row.side) {
                let candidate = (squared, self.groups.id(other));
                best = Some(best.filter(|best| *best < candidate).unwrap_or(candidate));
            }
            if row.is(flag::LISTED) || !(announces || tempo > 0) {
                continue;
            }
            let theirs = self.meeting_range(row.template);
            if squared <= theirs * theirs || row.contact == Some(group) {
                self.enlist(other);
            } else if announces && row.tempo > 0 {
                let safe = self.safe_until(other, libm::sqrt(squared));
                if safe < row.watch_at {
                    self.groups[other].watch_at = safe;
                    self.refresh(other);
                }
            }
        }
        let had = self.groups[key].contact.filter(|contact| self.groups.get(*contact).is_some());
        let has = best.map(|(_, other)| other);
        self.groups[key].contact = has;
        if has != had {
            self.lookout
                .changes
                .push((key, best.map(|(squared, other)| (other, libm::sqrt(squared)))));
        }
        match (roams, found.is_empty()) {
            (false, _) => WorldTime::NEVER,
            (true, true) => WorldTime::ZERO,
            (true, false) => self.safe_until(key, libm::sqrt(clearance)),
        }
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
