//! All the state of the behaviour.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};

use alife_world::behaviour::Ticket;
use alife_world::{GroupId, Place, SideId, SiteId, Span, WorldTime};
use serde::{Deserialize, Serialize};

/// A group that has a timetable.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Resident {
    pub(crate) home: Place,
    /// The site whose population it was drawn from.
    pub(crate) town: Option<SiteId>,
    pub(crate) stage: Stage,
    /// When it is next looked at.
    pub(crate) due: WorldTime,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// It is new, or the calendar has jumped, so it may be put straight where it should be.
    Unplaced,
    /// It has yet to take up its timetable, or has somebody else's orders.
    Away,
    Following(Errand),
    Hiding {
        refuge: Place,
        until: WorldTime,
    },
}

/// The entry of its timetable that a group is at or is going to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub(crate) timetable: usize,
    pub(crate) entry: usize,
    pub(crate) goal: Place,
    pub(crate) ordered: WorldTime,
    /// Whether it has set off before the entry's time, so as to be there by then.
    pub(crate) is_early: bool,
    pub(crate) onward: Onward,
}

/// How long the way to the next entry takes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Onward {
    Unknown,
    Asked(Ticket),
    Takes(Span),
}

/// The residents, with the indexes that follow from them.
#[derive(Debug, Default)]
pub(crate) struct Residents {
    all: BTreeMap<GroupId, Resident>,
    timers: BTreeSet<(WorldTime, GroupId)>,
    by_town: BTreeMap<SiteId, BTreeSet<GroupId>>,
}

impl Residents {
    pub(crate) fn all(&self) -> &BTreeMap<GroupId, Resident> {
        &self.all
    }

    pub(crate) fn get(&self, group: GroupId) -> Option<Resident> {
        self.all.get(&group).copied()
    }

    pub(crate) fn put(&mut self, group: GroupId, resident: Resident) {
        self.remove(group);
        self.timers.insert((resident.due, group));
        if let Some(town) = resident.town {
            self.by_town.entry(town).or_default().insert(group);
        }
        self.all.insert(group, resident);
    }

    pub(crate) fn remove(&mut self, group: GroupId) {
        let Some(resident) = self.all.remove(&group) else { return };
        self.timers.remove(&(resident.due, group));
        if let Some(groups) = resident.town.and_then(|town| self.by_town.get_mut(&town)) {
            groups.remove(&group);
        }
    }

    /// Has a group looked at by this time, if it is a resident.
    pub(crate) fn review_by(&mut self, group: GroupId, time: WorldTime) {
        if let Some(resident) = self.get(group).filter(|it| it.due > time) {
            self.put(group, Resident { due: time, ..resident });
        }
    }

    pub(crate) fn next_due(&self) -> Option<(WorldTime, GroupId)> {
        self.timers.first().copied()
    }

    pub(crate) fn drawn_from(&self, town: SiteId) -> impl Iterator<Item = GroupId> + '_ {
        self.by_town.get(&town).into_iter().flatten().copied()
    }
}

/// What a ticket was sent for.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Request {
    Draw { town: SiteId, home: Place },
    Trip(GroupId),
}

/// A pass over all inhabited sites.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) began: Option<WorldTime>,
    /// The time between its start and that of the one before.
    pub(crate) covers: Span,
    /// The site that is next, while it is under way.
    pub(crate) next: Option<SiteId>,
}

/// The calendar as it last was, by which a jump is noticed.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CalendarReading {
    pub(crate) at: WorldTime,
    pub(crate) reading: Span,
    pub(crate) rate: f64,
}

/// What only a resume needs.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Working {
    /// When the observers and the calendar are next looked at.
    pub(crate) next_look: WorldTime,
    pub(crate) calendar: Option<CalendarReading>,
    /// The sites that have an observer near, and whose people have been drawn out for them.
    pub(crate) visited: BTreeSet<SiteId>,
    pub(crate) to_draw: BTreeSet<SiteId>,
    pub(crate) requests: BTreeMap<Ticket, Request>,
    /// The places that groups have yet to run from.
    pub(crate) alarms: VecDeque<Place>,
    /// What is to be added to attitudes in the next tick.
    pub(crate) shifts: BTreeMap<(SiteId, SideId), f64>,
    pub(crate) round: Round,
    pub(crate) reviews: u64,
    pub(crate) sightings: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub(crate) residents: Residents,
    pub(crate) working: Working,
}

impl Memory {
    /// When there is next something to do.
    pub(crate) fn next_due(&self) -> WorldTime {
        let Working { to_draw, alarms, shifts, round, next_look, .. } = &self.working;
        if !to_draw.is_empty() || !alarms.is_empty() || !shifts.is_empty() || round.next.is_some() {
            return WorldTime::ZERO;
        }
        self.residents.next_due().map_or(*next_look, |(due, _)| due.min(*next_look))
    }
}
