//! Each followed group's track, statuses and routes, thinned to an even sample in a big world.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use alife_runtime::world::record::GroupOutline;
use alife_runtime::world::{Fate, Group, Sides};
use alife_runtime::{GroupId, Place, Runtime, Stage, World, WorldEvent};
use serde::Serialize;

use crate::Frame;
use crate::changes::Changes;
use crate::even_sample::{Thinning, is_drawn};
use crate::status::{self, Lines, Roster, Status};
use crate::track::{Track, differences, spot};

/// The most groups that are followed at once, besides those that have been real.
const MOST_GROUPS: u64 = 5000;
/// About the most memory that their histories take.
const MOST_BYTES: usize = 200_000_000;
/// How much likelier a group that has been real is to be followed.
const FAVOUR_TO_THE_REAL: u64 = 64;
/// How many frames a status's health, and the figures of its spawning, may be out of date.
const REFRESH: u64 = 15;

#[derive(Debug, Default)]
struct History {
    track: Track,
    statuses: Changes<Status>,
    fingerprint: u64,
    route: Vec<Place>,
    routes: Changes<Vec<i32>>,
    /// About the memory that its statuses and routes take.
    bytes: usize,
    has_been_real: bool,
    /// How it ended, in words.
    fate: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Groups {
    followed: BTreeMap<GroupId, History>,
    thinning: Thinning,
    /// The ways of moving that followed groups have had.
    pub(crate) modes: BTreeSet<String>,
}

impl Groups {
    /// An empty sample, thin enough for so many groups.
    pub(crate) fn for_count(count: u64) -> Self {
        let mut groups = Self::default();
        groups.thinning.one_in = count.div_ceil(MOST_GROUPS).next_power_of_two();
        groups
    }

    /// Starts to follow every group that is in the sample. Later ones are known by their events.
    pub(crate) fn follow_all(&mut self, world: &World) {
        world.groups().for_each(|group| _ = self.follow(group.id(), false));
    }

    fn follow(&mut self, id: GroupId, is_real: bool) -> Option<&mut History> {
        is_followed(id, self.thinning.one_in, is_real).then(|| self.followed.entry(id).or_default())
    }

    pub(crate) fn note(&mut self, world: &World, event: &WorldEvent) {
        match *event {
            WorldEvent::GroupAdded { group, .. } => _ = self.follow(group, false),
            WorldEvent::GroupGone { group, fate, by_side, by_kind, .. } => {
                let Some(history) = self.followed.get_mut(&group) else { return };
                let side =
                    by_side.filter(|_| fate == Fate::Destroyed).map(|it| world.side_name(it));
                history.fate = Some(match (side, by_kind.map(|it| world.unit_kind_name(it))) {
                    (Some(side), Some(kind)) => format!("{fate} by {side} ({kind})"),
                    (Some(side), None) => format!("{fate} by {side}"),
                    (None, _) => fate.to_string(),
                });
            }
            _ => {}
        }
    }

    /// `number` counts the samples, those that have been forgotten too.
    pub(crate) fn sample(&mut self, runtime: &Runtime, frame: Frame, number: u64) {
        let world = runtime.world();
        for id in runtime.real_groups() {
            self.follow(id, true).into_iter().for_each(|history| history.has_been_real = true);
        }
        let mut bytes = 0;
        self.followed.retain(|id, history| {
            if let Some(group) = world.group(*id) {
                history.track.push(frame, group.place());
                history.note_route(frame, group.waypoints().iter().map(|waypoint| waypoint.place));
                let is_due = (number + id.get()).is_multiple_of(REFRESH);
                if history.note_status(runtime, frame, group, is_due)
                    && !self.modes.contains(group.mode())
                {
                    self.modes.insert(group.mode().into());
                }
            }
            bytes += history.bytes();
            // One that came and went between two samples has nothing to show.
            history.statuses.last().is_some()
        });
        let alive = world.census(Sides::ALL).groups;
        while bytes > MOST_BYTES || alive > MOST_GROUPS.saturating_mul(self.thinning.one_in) {
            self.thinning.double();
            let one_in = self.thinning.one_in;
            self.followed.retain(|id, history| is_followed(*id, one_in, history.has_been_real));
            bytes = self.followed.values().map(History::bytes).sum();
        }
    }

    /// Adds a group of a save, if it is in the sample.
    pub(crate) fn add_saved(&mut self, group: &GroupOutline<'_>, status: impl FnOnce() -> Status) {
        let Some(history) = self.follow(group.id, group.is_real) else { return };
        history.has_been_real = group.is_real;
        history.track.push(0, group.place);
        history.note_route(0, group.route.iter().copied());
        history.statuses.note(0, status());
    }

    pub(crate) fn forget(&mut self, world: &World, frames: Frame) {
        self.followed.retain(|_, history| history.forget(frames));
        let (before, alive) = (self.thinning.one_in, world.census(Sides::ALL).groups);
        let bytes: usize = self.followed.values().map(History::bytes).sum();
        self.thinning
            .next_part(bytes < MOST_BYTES / 4 && alive <= MOST_GROUPS.saturating_mul(before / 2));
        if self.thinning.one_in < before {
            self.follow_all(world);
        }
    }

    /// The groups for a page, of which one in `thinner` is kept.
    pub(crate) fn record(&self, thinner: u64) -> GroupsRecord<'_> {
        let (mut lines, mut rosters, mut routes) = (Table::new(), Table::new(), Table::new());
        let one_in = self.thinning.one_in.saturating_mul(thinner);
        let mut kept = Vec::new();
        for (id, history) in &self.followed {
            if !is_followed(*id, one_in, history.has_been_real) || history.statuses.last().is_none()
            {
                continue;
            }
            let statuses = history.statuses.all().iter().map(|(frame, status)| {
                let [labels, orders, reasons] =
                    [&status.labels, &status.orders, &status.reasons].map(|it| lines.number(it));
                let flags = i32::from(status.is_real) + 2 * i32::from(status.hauls);
                let roster = rosters.number(&status.roster);
                [*frame as i32, status.side as i32, flags, labels, orders, reasons, roster]
            });
            let planned = history.routes.all().iter();
            kept.push(GroupRecord {
                id: id.get(),
                track: &history.track,
                statuses: differences(statuses),
                routes: differences(planned.map(|(frame, it)| [*frame as i32, routes.number(it)])),
                fate: history.fate.as_deref(),
            });
        }
        let one_in = one_in.max(self.thinning.greatest());
        GroupsRecord {
            kept,
            one_in,
            real_one_in: one_in.div_ceil(FAVOUR_TO_THE_REAL),
            lines: lines.rows,
            rosters: rosters.rows,
            routes: routes.rows,
        }
    }
}

fn is_followed(id: GroupId, one_in: u64, has_been_real: bool) -> bool {
    is_drawn(id.get(), if has_been_real { one_in.div_ceil(FAVOUR_TO_THE_REAL) } else { one_in })
}

impl History {
    /// Says whether the status has changed.
    fn note_status(
        &mut self,
        runtime: &Runtime,
        frame: Frame,
        group: Group<'_>,
        is_due: bool,
    ) -> bool {
        let Ok(why) = runtime.reasons(group.id()) else { return false };
        let (fingerprint, last) = (status::fingerprint(group, &why), self.statuses.last());
        let is_stale = is_due
            && (why.spawn.stage != Stage::Virtual
                || group.is_engaged()
                || last.is_some_and(is_hurt));
        if last.is_some() && fingerprint == self.fingerprint && !is_stale {
            return false;
        }
        self.fingerprint = fingerprint;
        let mut status = Status::of(runtime, group, &why);
        if last == Some(&status) {
            return false;
        }
        last.into_iter().for_each(|last| status.share_with(last));
        self.bytes += status.bytes(last);
        self.statuses.note(frame, status);
        true
    }

    /// Keeps a route once, when it is new. The page works out how much of it is left.
    fn note_route(&mut self, frame: Frame, places: impl ExactSizeIterator<Item = Place> + Clone) {
        let passed = self.route.len().checked_sub(places.len());
        let is_the_rest =
            passed.is_some_and(|passed| places.clone().eq(self.route[passed..].iter().copied()));
        if !is_the_rest || (places.len() == 0) != self.route.is_empty() {
            self.route = places.collect();
            let route = differences(self.route.iter().copied().map(spot));
            self.bytes += route_bytes(&route);
            self.routes.note(frame, route);
        }
    }

    /// Drops the first frames, and says whether anything is left.
    fn forget(&mut self, frames: Frame) -> bool {
        self.statuses.forget(frames);
        self.routes.forget(frames);
        let statuses = || self.statuses.all().iter().map(|(_, status)| status);
        let earlier = [None].into_iter().chain(statuses().map(Some));
        self.bytes = statuses().zip(earlier).map(|(status, earlier)| status.bytes(earlier)).sum();
        self.bytes += self.routes.all().iter().map(|(_, route)| route_bytes(route)).sum::<usize>();
        self.track.forget(frames)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.track.bytes() + self.bytes
    }
}

fn route_bytes(route: &Vec<i32>) -> usize {
    size_of::<(Frame, Vec<i32>)>() + route.capacity() * size_of::<i32>()
}

fn is_hurt(status: &Status) -> bool {
    status.roster.iter().any(|(_, health)| health.is_some_and(|health| health < 100))
}

/// Stores each distinct value once, and gives it a number.
struct Table<'a, T> {
    rows: Vec<&'a T>,
    numbers: HashMap<&'a T, i32>,
}

impl<'a, T: Hash + Eq> Table<'a, T> {
    fn new() -> Self {
        Self { rows: Vec::new(), numbers: HashMap::new() }
    }

    fn number(&mut self, row: &'a T) -> i32 {
        *self.numbers.entry(row).or_insert_with(|| {
            self.rows.push(row);
            self.rows.len() as i32 - 1
        })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GroupsRecord<'a> {
    kept: Vec<GroupRecord<'a>>,
    one_in: u64,
    real_one_in: u64,
    lines: Vec<&'a Lines>,
    rosters: Vec<&'a Roster>,
    routes: Vec<&'a Vec<i32>>,
}

impl GroupsRecord<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }
}

#[derive(Serialize)]
struct GroupRecord<'a> {
    id: u64,
    track: &'a Track,
    statuses: Vec<i32>,
    routes: Vec<i32>,
    fate: Option<&'a str>,
}
