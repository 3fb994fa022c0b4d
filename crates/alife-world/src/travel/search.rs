//! Finding each group's nearest hostile in range at every whole second, without asking every group.
//!
//! Only groups whose anchors are near can come in range. So whenever a group takes a new leg or
//! anchor it *watches*: it works out from the legs when the first of those could. Of each pair, the
//! group that changed last therefore knows when they could meet. Groups in range *look* at each
//! whole second for as long as either moves, and then sleep until one of them is about to move or
//! vanish.
//!
//! Only the contacts are state. Who looks when decides the cost and never the result.

use alloc::vec::Vec;

use alife_core::{GroupId, Place, Point, Span, WorldTime};

use super::crowd::{CrowdEntry, Sighting, nearer};
use super::index::{BATCH, SpatialIndex};
use super::meetings::Meetings;
use super::schedule::prefetch_groups;
use crate::entity::Sides;
use crate::geometry::circle_entry;
use crate::leg::SLACK;
use crate::relations::Relations;
use crate::roster::{GroupKey, GroupRow, flag};
use crate::storage::Table;

/// A distance in metres that is greater than any rounding.
const MARGIN: f64 = 1.0;

/// More possible hostiles than this around a group make a crowd.
const CROWD_SIZE: usize = 96;
/// All groups within at least this many metres look together when a crowd is found.
const LEAST_RADIUS: f64 = 300.0;

/// The parts that a search for meetings borrows.
pub(crate) struct MeetingSearch<'a> {
    pub(crate) now: WorldTime,
    pub(crate) groups: &'a mut Table<GroupRow>,
    pub(crate) meetings: &'a mut Meetings,
    pub(crate) index: &'a SpatialIndex,
    pub(crate) relations: &'a Relations,
}

impl MeetingSearch<'_> {
    fn look_next_second(&mut self, key: GroupKey) {
        self.meetings.look_next_second(key, &mut self.groups[key]);
    }

    /// Forgets the group's contact, and the contacts of those who face it.
    pub(crate) fn forget_contacts(&mut self, group: GroupId) {
        let Some(key) = self.groups.get(group) else { return };
        self.groups[key].contact = None;
        self.groups[key].set(flag::ALERTED, false);
        self.look_next_second(key);
        // The radius is wide enough for a jet that has flown on since it last looked.
        self.for_each_hostile(key, self.meetings.longest_range + 600.0, |search, other| {
            if search.groups[other].contact.take_if(|contact| *contact == group).is_some() {
                search.look_next_second(other);
            }
        });
    }

    /// Wakes those who sleep in range of a group that is about to move or vanish.
    #[inline]
    pub(crate) fn wake_neighbours(&mut self, key: GroupKey) {
        let row = &mut self.groups[key];
        row.set(flag::MOVED_SINCE_LOOK, true);
        if row.is(flag::RESTS_NEAR_HOSTILE) {
            row.set(flag::RESTS_NEAR_HOSTILE, false);
            self.look_next_second(key);
            self.for_each_hostile(
                key,
                self.meetings.longest_range + MARGIN,
                Self::look_next_second,
            );
        }
    }

    /// The groups at odds with this one that may be within a radius of a point. The caller puts the
    /// list back in `spare`.
    #[inline]
    pub(super) fn possible_hostiles(
        &mut self,
        key: GroupKey,
        centre: Point,
        radius: f64,
    ) -> Vec<GroupKey> {
        let (row, mut found) = (&self.groups[key], core::mem::take(&mut self.meetings.spare));
        found.clear();
        self.index.for_each_candidate(
            Place::new(row.map, centre),
            radius,
            self.relations.at_odds_with(row.side),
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
        self.meetings.spare = found;
    }

    /// When a hostile could first be in range of a group that keeps this anchor until then. If that
    /// is by the next whole second, the group is made to look then instead.
    #[inline]
    pub(crate) fn watch(&mut self, key: GroupKey, anchor: Point, until: WorldTime) -> WorldTime {
        let row = &self.groups[key];
        if row.is(flag::WILL_LOOK) {
            return WorldTime::NEVER;
        }
        self.meetings.watches += 1;
        let slack = if row.leg.moves_after(self.now) { SLACK } else { 0.0 };
        let (awaits_alert, place) = (row.awaits_alert(), Place::new(row.map, anchor));
        let weapons = if awaits_alert { self.meetings.weapons.search_radius(row) } else { 0.0 };
        let radius = self.meetings.longest_range.max(weapons);
        let mut found = self.possible_hostiles(key, anchor, radius + MARGIN + slack);
        if awaits_alert {
            self.add_long_ranged_hostiles(key, place, MARGIN + slack, &mut found);
        }
        let first = match found.len() {
            0 => WorldTime::NEVER,
            count if count <= CROWD_SIZE || !self.is_in_crowd(key, anchor, slack) => {
                let mut first = WorldTime::NEVER;
                // One that is in range already settles it, which spares reading the rest of an army.
                for &other in &found {
                    first = first.min(self.first_time_in_range(key, other, until).unwrap_or(first));
                    if first == self.now {
                        break;
                    }
                }
                first
            }
            _ => self.now,
        };
        self.meetings.spare = found;
        if first > self.now + Span::from_secs(1) {
            return first;
        }
        self.look_next_second(key);
        WorldTime::NEVER
    }

    /// Whether many hostiles are about the meeting range from a group's anchor.
    fn is_in_crowd(&self, key: GroupKey, anchor: Point, slack: f64) -> bool {
        let (row, mut count) = (&self.groups[key], 0);
        let radius = self.meetings.longest_range + MARGIN + slack;
        let hostile = self.relations.at_odds_with(row.side);
        self.index.for_each_candidate(Place::new(row.map, anchor), radius, hostile, |_| count += 1);
        count > CROWD_SIZE
    }

    /// When two groups are first in range of each other on their present legs. Two that are both at
    /// rest count only if the first has moved since it last looked.
    fn first_time_in_range(
        &self,
        key: GroupKey,
        other: GroupKey,
        until: WorldTime,
    ) -> Option<WorldTime> {
        let (now, ours, theirs) = (self.now, &self.groups[key].leg, &self.groups[other].leg);
        let ends = [ours, theirs].into_iter().filter(|leg| leg.moves_after(now)).map(|leg| leg.end);
        let if_just_moved = self.groups[key].is(flag::MOVED_SINCE_LOOK).then_some(now);
        let until = ends.min().or(if_just_moved)?.min(until).max(now);
        let gap = |time| theirs.at(time) - ours.at(time);
        let (ours, theirs) = (&self.groups[key], &self.groups[other]);
        let await_alerts = ours.awaits_alert() && theirs.awaits_alert();
        let weapons = if await_alerts { ours.weapon_range_with(theirs) } else { 0.0 };
        let range = self.meetings.longest_range.max(weapons);
        let share = circle_entry(gap(now), gap(until), Point::default(), range + MARGIN)?;
        Some(now + Span::from_secs_f64((until - now).as_secs_f64() * share))
    }

    /// Has every group look that is to look this second.
    pub(crate) fn look_all(&mut self) {
        // A look adds those that it wakes to the list. Each keeps its flag until all are done.
        let mut next = 0;
        while let Some(&key) = self.meetings.will_look.get(next) {
            if next % BATCH == 0 {
                prefetch_groups(
                    self.groups,
                    self.meetings.will_look[next..].iter().copied().take(BATCH),
                );
            }
            next += 1;
            if self.groups.holds(key) && !self.groups[key].is(flag::HAS_LOOKED) {
                self.look(key);
            }
        }
        self.meetings.will_look.clear();
        // A change of relations lists everyone once, and that memory is not needed again.
        self.meetings.will_look.shrink_to(self.meetings.have_looked.len().max(1 << 16));
    }

    /// Finds the group's contact, and wakes those nearby who may have something new to see.
    fn look(&mut self, key: GroupKey) {
        let (here, reach) = (self.groups[key].place(self.now), self.meetings.longest_range);
        let found = self.possible_hostiles(key, here.point, reach);
        if found.len() > CROWD_SIZE {
            self.meetings.spare = found;
            return self.look_in_crowd(here);
        }
        let row = &self.groups[key];
        let (enemies, range) =
            (self.relations.enemies_of(row.side), self.meetings.range(row.template));
        let (moves, has_moved) = (row.leg.moves_after(self.now), row.is(flag::MOVED_SINCE_LOOK));
        let (mut best, mut again) = (None, false);
        for &other in &found {
            let row = &self.groups[other];
            let squared = row.leg.at(self.now).distance_squared(here.point);
            if squared > reach * reach {
                continue;
            }
            if squared <= range * range && enemies.contains(row.side) {
                best = nearer(best, (squared, self.groups.id(other)));
            }
            let at_rest = !moves && !row.leg.moves_after(self.now);
            again |= !at_rest;
            if at_rest {
                [key, other]
                    .into_iter()
                    .for_each(|both| self.groups[both].set(flag::RESTS_NEAR_HOSTILE, true));
            }
            if has_moved || !at_rest {
                self.look_next_second(other);
            }
        }
        self.meetings.spare = found;
        self.end_look(key, best, again);
    }

    /// Finds the contact of every group near a place. They all look again at the next second, so
    /// none needs waking.
    fn look_in_crowd(&mut self, centre: Place) {
        let inner = self.meetings.longest_range.max(LEAST_RADIUS);
        let outer = inner + self.meetings.longest_range + MARGIN;
        let mut crowd = core::mem::take(&mut self.meetings.crowd);
        self.index.for_each_candidate(centre, outer, Sides::ALL, |key| {
            let (row, id) = (&self.groups[key], self.groups.id(key));
            crowd.entries.push(CrowdEntry { point: row.leg.at(self.now), side: row.side, id, key });
        });
        crowd.index_entries(centre.point, outer);
        for at in 0..crowd.entries.len() {
            let seeker = crowd.entries[at];
            if seeker.point.distance_squared(centre.point) > inner * inner {
                self.look_next_second(seeker.key);
            } else if !self.groups[seeker.key].is(flag::HAS_LOOKED) {
                let row = &self.groups[seeker.key];
                let enemies = self.relations.enemies_of(row.side);
                let contact =
                    row.contact.and_then(|id| self.groups.get(id)).map(|key| &self.groups[key]);
                let known_enemy =
                    contact.filter(|other| enemies.contains(other.side)).map(|other| {
                        other.place(self.now).distance(Place::new(centre.map, seeker.point))
                    });
                let range = self.meetings.range(row.template);
                let best = crowd.nearest_enemy(&seeker, enemies, range, known_enemy);
                self.end_look(seeker.key, best, true);
            }
        }
        crowd.clear();
        self.meetings.crowd = crowd;
    }

    /// Records the result of a look, and whether the group must look again at the next second.
    fn end_look(&mut self, key: GroupKey, best: Option<Sighting>, again: bool) {
        self.meetings.looks += 1;
        let had = self.groups[key].contact.filter(|contact| self.groups.get(*contact).is_some());
        let row = &mut self.groups[key];
        row.contact = best.map(|(_, other)| other);
        row.set(flag::MOVED_SINCE_LOOK, false);
        row.set(flag::WILL_LOOK | flag::HAS_LOOKED, true);
        if row.contact != had {
            let met = best.map(|(squared, other)| (other, libm::sqrt(squared)));
            self.meetings.changes.push((key, met));
        }
        self.meetings.have_looked.push((key, again));
    }
}
