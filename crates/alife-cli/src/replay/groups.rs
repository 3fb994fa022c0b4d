//! Each followed group's track, statuses and routes, even_sample to an even sample in a big world.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use alife_runtime::world::{Fate, Group, Sides, Waypoint};
use alife_runtime::{Chance, Event, GroupId, Place, Runtime, Stage, World, WorldEvent};
use serde::Serialize;

use super::Frame;
use super::status::{self, Lines, Roster, Status};
use super::track::{Track, differences, spot};

/// The most groups that are followed at once, besides those that have been real.
const MOST_GROUPS: u64 = 5000;
/// The most numbers that are held in memory.
const MOST_NUMBERS: usize = 12_000_000;
const NUMBERS_IN_A_STATUS: usize = 20;
/// How much likelier a group that has been real is to be followed.
const FAVOUR_TO_THE_REAL: u64 = 64;
/// How many frames a status's health, distances and times left may be out of date.
const REFRESH: u64 = 15;

#[derive(Default)]
struct History {
    track: Track,
    statuses: Vec<(Frame, Status)>,
    fingerprint: u64,
    route: Vec<Place>,
    routes: Vec<(Frame, Vec<i32>)>,
    route_numbers: usize,
    has_been_real: bool,
    fate: Option<Fate>,
}

pub(super) struct Groups {
    followed: BTreeMap<GroupId, History>,
    one_in: u64,
    /// The ways of moving that followed groups have had.
    pub(super) modes: BTreeSet<String>,
}

impl Groups {
    pub(super) fn new(world: &World) -> Self {
        let one_in = world.census(Sides::ALL).groups.div_ceil(MOST_GROUPS).next_power_of_two();
        Self { followed: BTreeMap::new(), one_in, modes: BTreeSet::new() }
    }

    pub(super) fn note(&mut self, event: &Event) {
        if let Event::World(WorldEvent::GroupGone { group, fate, .. }) = event
            && let Some(history) = self.followed.get_mut(group)
        {
            history.fate = Some(*fate);
        }
    }

    pub(super) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        let world = runtime.world();
        for group in world.groups() {
            let id = group.id();
            let history = match self.followed.get_mut(&id) {
                Some(history) => history,
                None if is_drawn(id, self.one_in, group.is_real()) => {
                    self.followed.entry(id).or_default()
                }
                None => continue,
            };
            history.track.push(frame, group.place());
            history.note_route(frame, group.waypoints());
            history.has_been_real |= group.is_real();
            if history.note_status(runtime, frame, group) && !self.modes.contains(group.mode()) {
                self.modes.insert(group.mode().into());
            }
        }
        while self.followed.values().map(History::weight).sum::<usize>() > MOST_NUMBERS
            || world.census(Sides::ALL).groups > MOST_GROUPS.saturating_mul(self.one_in)
        {
            if !self.thin() {
                break;
            }
        }
    }

    /// Forgets about half of the groups, and says whether there were any.
    pub(super) fn thin(&mut self) -> bool {
        let Some(one_in) = self.one_in.checked_mul(2).filter(|_| !self.followed.is_empty()) else {
            return false;
        };
        self.one_in = one_in;
        self.followed.retain(|id, history| is_drawn(*id, one_in, history.has_been_real));
        true
    }

    pub(super) fn record(&self) -> GroupsRecord<'_> {
        let (mut lines, mut rosters, mut routes) = (Table::new(), Table::new(), Table::new());
        let mut kept = Vec::new();
        for (id, history) in &self.followed {
            let statuses = history.statuses.iter().map(|(frame, status)| {
                let [labels, orders, reasons] =
                    [&status.labels, &status.orders, &status.reasons].map(|it| lines.number(it));
                let (side, is_real) = (status.side as i32, status.is_real.into());
                [
                    *frame as i32,
                    side,
                    is_real,
                    labels,
                    orders,
                    reasons,
                    rosters.number(&status.roster),
                ]
            });
            let planned =
                history.routes.iter().map(|(frame, it)| [*frame as i32, routes.number(it)]);
            kept.push(GroupRecord {
                id: id.get(),
                track: &history.track,
                statuses: differences(statuses),
                routes: differences(planned),
                fate: history.fate.map(Fate::name),
            });
        }
        GroupsRecord {
            kept,
            one_in: self.one_in,
            real_one_in: real_one_in(self.one_in),
            lines: lines.rows,
            rosters: rosters.rows,
            routes: routes.rows,
        }
    }
}

fn real_one_in(one_in: u64) -> u64 {
    one_in.div_ceil(FAVOUR_TO_THE_REAL)
}

/// Whether a group is in the sample. Ids rise in regular steps, so a hash decides. The sample of one
/// in `2n` is part of the sample of one in `n`.
fn is_drawn(id: GroupId, one_in: u64, has_been_real: bool) -> bool {
    let one_in = if has_been_real { real_one_in(one_in) } else { one_in };
    Chance::new(0).subject(id.get()).bits().is_multiple_of(one_in)
}

impl History {
    /// Says whether the status has changed.
    fn note_status(&mut self, runtime: &Runtime, frame: Frame, group: Group<'_>) -> bool {
        let stage = runtime.stage(group.id());
        let fingerprint = status::fingerprint(group, stage);
        let last = self.statuses.last().map(|(_, status)| status);
        let is_stale = (u64::from(frame) + group.id().get()).is_multiple_of(REFRESH)
            && (stage != Stage::Virtual || group.is_engaged() || last.is_some_and(is_hurt));
        if last.is_some() && fingerprint == self.fingerprint && !is_stale {
            return false;
        }
        self.fingerprint = fingerprint;
        let Some(mut status) = Status::of(runtime, group).filter(|it| Some(it) != last) else {
            return false;
        };
        last.into_iter().for_each(|last| status.share_with(last));
        self.statuses.push((frame, status));
        true
    }

    /// Keeps a route once, when it is new. The page works out how much of it is left.
    fn note_route(&mut self, frame: Frame, waypoints: &[Waypoint]) {
        let places = || waypoints.iter().map(|waypoint| waypoint.place);
        let passed = self.route.len().checked_sub(waypoints.len());
        let is_the_rest =
            passed.is_some_and(|passed| places().eq(self.route[passed..].iter().copied()));
        if !is_the_rest || waypoints.is_empty() != self.route.is_empty() {
            self.route = places().collect();
            self.routes.push((frame, differences(places().map(spot))));
            self.route_numbers += 2 + 3 * waypoints.len();
        }
    }

    fn weight(&self) -> usize {
        self.track.weight() + self.route_numbers + NUMBERS_IN_A_STATUS * self.statuses.len()
    }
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
pub(super) struct GroupsRecord<'a> {
    kept: Vec<GroupRecord<'a>>,
    one_in: u64,
    real_one_in: u64,
    lines: Vec<&'a Lines>,
    rosters: Vec<&'a Roster>,
    routes: Vec<&'a Vec<i32>>,
}

#[derive(Serialize)]
struct GroupRecord<'a> {
    id: u64,
    track: &'a Track,
    statuses: Vec<i32>,
    routes: Vec<i32>,
    fate: Option<&'static str>,
}
