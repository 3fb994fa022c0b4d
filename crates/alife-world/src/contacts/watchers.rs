//! For each group, what its last survey assumed, and when it is next surveyed and glanced at.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_core::{GroupId, MapId, Place, Span, WorldTime};
use serde::{Deserialize, Serialize};

use super::far_index::{FarEntry, FarIndex};
use super::timers::{Timers, TimersRecord};
use crate::content::Catalogue;
use crate::entity::{SideId, Sides};

/// A group is surveyed again before it can have moved this many metres.
pub(crate) const SURVEY_DISTANCE: f64 = 400.0;
/// A survey assumes a speed this many times the present leg's, so that better ground needs no other.
pub(crate) const SPEED_MARGIN: f64 = 1.5;
const LONGEST_GLANCE_WAIT: Span = Span::from_secs(60);
/// Two groups that could close faster than this, in metres a second, are glanced at in every turn.
const FAST_CLOSING: f64 = 12.0;

/// How long a glance may wait, if two groups may close by so many metres before it, and a survey takes
/// them to close at this speed.
pub(crate) fn glance_wait(metres: f64, closing: f64) -> Span {
    if closing > FAST_CLOSING || closing == 0.0 {
        return Span::ZERO;
    }
    Span::from_secs_f64(metres * SPEED_MARGIN / closing).min(LONGEST_GLANCE_WAIT)
}

/// The most that a group could see, be seen and move, in full daylight, until it is next surveyed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SightBounds {
    /// How far it sees, in metres.
    pub(crate) sight: f32,
    /// The share of an observer's sight at which it is seen.
    pub(crate) size: f32,
    /// How far away anyone sees it, in metres, if it is in the air.
    pub(crate) seen_from: f32,
    /// In metres a second.
    pub(crate) speed: f32,
}

impl SightBounds {
    pub(crate) fn covers(self, other: Self) -> bool {
        self.sight >= other.sight
            && self.size >= other.size
            && self.seen_from >= other.seen_from
            && self.speed >= other.speed
    }

    /// The greatest distance at which it sees or is seen by its own doing.
    pub(crate) fn range(self) -> f64 {
        self.sight.max(self.seen_from).into()
    }

    /// Whether that is beyond the usual sight, so that it is in the index of the far-sighted.
    pub(crate) fn is_far(self, usual_sight: f64) -> bool {
        self.range() > f64::from(usual_sight as f32)
    }

    /// The greatest distance at which it could see another.
    pub(crate) fn range_to(self, target: Self) -> f64 {
        (self.sight * target.size).max(target.seen_from).into()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Watcher {
    pub(crate) bounds: SightBounds,
    /// Until when its last survey holds.
    pub(crate) surveyed_until: WorldTime,
    /// It is glanced at in each interval that begins before this.
    pub(crate) glances_until: WorldTime,
    /// The sides that any survey since its own last has found could come to see it.
    pub(crate) may_be_seen_by: Sides,
    /// Whether any of their groups that could is far-sighted.
    pub(crate) may_be_seen_from_afar: bool,
    /// The greatest speed at which one of the slow among them could close with it.
    slow_closing: f32,
    /// Until which whole second one of the fast could see it.
    fast_until: u32,
    /// Whether something has happened to it since its last turn at surveying.
    pub(crate) has_changed: bool,
    /// Whether its last survey found so many enemies that the nearest should be searched first.
    pub(crate) is_in_crowd: bool,
}

impl Watcher {
    /// Takes up a new survey of its own, which has found nobody yet.
    pub(crate) fn begin_survey(&mut self, bounds: SightBounds, until: WorldTime) {
        let glances_until = self.glances_until;
        *self = Self { bounds, surveyed_until: until, glances_until, ..Self::default() };
    }

    /// Notes that a group of a side, closing at up to this speed, could see it before some time.
    pub(crate) fn add_observer(&mut self, side: SideId, closing: f64, until: WorldTime) {
        self.may_be_seen_by.0 |= Sides::from(side).0;
        if closing > FAST_CLOSING {
            let second = until.as_micros().div_ceil(1_000_000).try_into().unwrap_or(u32::MAX);
            self.fast_until = self.fast_until.max(second);
        } else {
            self.slow_closing = self.slow_closing.max(closing as f32);
        }
    }

    /// Notes that anybody could see it before some time, as in a great crowd.
    pub(crate) fn add_any_observer(&mut self, until: WorldTime) {
        self.add_observer(SideId::default(), f64::INFINITY, until);
        (self.may_be_seen_by, self.may_be_seen_from_afar) = (Sides::ALL, true);
    }

    /// How long its next glance may wait, if an observer may close by so many metres before it.
    pub(crate) fn glance_wait(&self, metres: f64, now: WorldTime) -> Span {
        let is_fast = now.as_micros() < u64::from(self.fast_until) * 1_000_000;
        if is_fast { Span::ZERO } else { glance_wait(metres, self.slow_closing.into()) }
    }
}

/// The groups that one survey of a great crowd serves: those of one side and range in one square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct CrowdKey {
    map: MapId,
    square: [i32; 2],
    side: SideId,
    range: u32,
}

impl CrowdKey {
    /// The side of a square, in metres.
    pub(crate) const SQUARE: f64 = 400.0;

    pub(crate) fn new(Place { map, point }: Place, side: SideId, range: f64) -> Self {
        let square = [point.x, point.y].map(|metres| libm::floor(metres / Self::SQUARE) as i32);
        Self { map, square, side, range: range as u32 }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Watchers {
    by_slot: Vec<Watcher>,
    pub(crate) surveys: Timers,
    pub(crate) glances: Timers,
    pub(crate) far: FarIndex,
    /// Until when each survey of a great crowd lasts.
    pub(crate) crowds: BTreeMap<CrowdKey, WorldTime>,
    /// The group of each side that last saw anything, by the side's position.
    pub(crate) last_spotters: [Option<GroupId>; SideId::LIMIT],
    pub(crate) last_scan: WorldTime,
    /// The next slot whose group is to survey afresh, while all of them are.
    pub(crate) next_of_all: Option<u32>,
    /// What daylight and weather made of sight when all were last surveyed.
    pub(crate) light: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct WatchersRecord {
    by_slot: Vec<Watcher>,
    surveys: TimersRecord,
    glances: TimersRecord,
    far: Vec<(u32, FarEntry)>,
    crowds: Vec<(CrowdKey, WorldTime)>,
    last_spotters: [Option<GroupId>; SideId::LIMIT],
    last_scan: WorldTime,
    next_of_all: Option<u32>,
    light: f64,
}

impl Watchers {
    pub(crate) fn new(now: WorldTime) -> Self {
        Self { last_scan: now, ..Self::default() }
    }

    #[inline]
    pub(crate) fn get(&self, slot: u32) -> Watcher {
        self.by_slot.get(slot as usize).copied().unwrap_or_default()
    }

    pub(crate) fn get_mut(&mut self, slot: u32) -> &mut Watcher {
        if self.by_slot.len() <= slot as usize {
            self.by_slot.resize(slot as usize + 1, Watcher::default());
        }
        &mut self.by_slot[slot as usize]
    }

    /// Has a group surveyed in the next scan, whatever its last survey assumed.
    pub(crate) fn survey_afresh(&mut self, slot: u32, now: WorldTime) {
        self.get_mut(slot).surveyed_until = WorldTime::ZERO;
        self.note_change(slot, now);
    }

    /// Gives a group a turn at surveying in the next scan.
    pub(crate) fn note_change(&mut self, slot: u32, now: WorldTime) {
        self.get_mut(slot).has_changed = true;
        self.surveys.set_by(slot, now, now);
    }

    /// Has a group glanced at in each of its turns from one time to another, and in one after. Its
    /// turns are an interval apart, at an offset of its own, so that when it is seen does not depend
    /// on what made it worth a glance.
    pub(crate) fn glance_between(
        &mut self,
        slot: u32,
        [from, until]: [WorldTime; 2],
        interval: Span,
        now: WorldTime,
    ) {
        let interval = interval.as_micros();
        let offset = (u64::from(slot).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) % interval;
        let from = from.as_micros().max(self.last_scan.as_micros() + 1);
        let turn = from.saturating_add((offset + interval - from % interval) % interval);
        self.glances.set_by(slot, WorldTime::from_micros(turn), now);
        let watcher = self.get_mut(slot);
        watcher.glances_until = watcher.glances_until.max(until);
    }

    /// Notes where a group with a long range is.
    pub(crate) fn index_far(
        &mut self,
        catalogue: &Catalogue,
        slot: u32,
        place: Place,
        side: SideId,
    ) {
        let metres = self.get(slot).bounds.range() as u32 + 1;
        let range = metres.next_multiple_of(metres.next_power_of_two().div_ceil(8));
        self.far.insert(catalogue.maps.entries(), slot, FarEntry { place, side, range });
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.by_slot.capacity() * size_of::<Watcher>()
            + self.surveys.memory_bytes()
            + self.glances.memory_bytes()
    }

    pub(crate) fn record(&self) -> WatchersRecord {
        WatchersRecord {
            by_slot: self.by_slot.clone(),
            surveys: self.surveys.record(),
            glances: self.glances.record(),
            far: self.far.entries().collect(),
            crowds: self.crowds.iter().map(|(key, until)| (*key, *until)).collect(),
            last_spotters: self.last_spotters,
            last_scan: self.last_scan,
            next_of_all: self.next_of_all,
            light: self.light,
        }
    }

    /// The watchers of a record, unless it makes no sense for a table of so many slots.
    pub(crate) fn restore(
        record: &WatchersRecord,
        catalogue: &Catalogue,
        slots: usize,
        now: WorldTime,
    ) -> Option<Self> {
        let is_sound = |watcher: &Watcher| {
            let SightBounds { sight, size, seen_from, speed } = watcher.bounds;
            let values = [sight, size, seen_from, speed, watcher.slow_closing];
            values.iter().all(|value| (0.0..=1e9).contains(value))
        };
        let WatchersRecord { last_scan, next_of_all, light, .. } = *record;
        (last_scan <= now && record.by_slot.iter().all(is_sound)).then_some(())?;
        let mut far = FarIndex::default();
        for &(slot, entry) in &record.far {
            catalogue.check_place(entry.place).ok().filter(|()| (slot as usize) < slots)?;
            far.insert(catalogue.maps.entries(), slot, entry);
        }
        Some(Self {
            by_slot: record.by_slot.clone(),
            surveys: Timers::restore(&record.surveys, slots, last_scan)?,
            glances: Timers::restore(&record.glances, slots, last_scan)?,
            far,
            crowds: record.crowds.iter().copied().collect(),
            last_spotters: record.last_spotters,
            last_scan,
            next_of_all,
            light,
        })
    }
}
