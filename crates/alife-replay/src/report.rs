//! Who killed whom, and what each operation cost.

use std::collections::{BTreeMap, VecDeque};

use alife_commander::{
    Commanders, OperationEnded, OperationInfo, OperationKind, OperationOutcome, OperationStarted,
    Phase, PhaseBegan,
};
use alife_runtime::world::{Fate, SideId, UnitKind};
use alife_runtime::{
    Event, GroupId, Message, Place, Point, Runtime, SiteId, Watcher, World, WorldEvent, WorldTime,
};
use serde::{Deserialize, Serialize};

use crate::words;

/// The most operations that are kept. They are the latest.
const MOST_OPERATIONS: usize = 10_000;

/// How many of one kind of unit another kind killed or wrecked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Kills<'a> {
    /// The killers' side, if it is known.
    pub by_side: Option<&'a str>,
    /// Their class, or their kind of vehicle.
    pub by_kind: Option<&'a str>,
    /// The victims' side. A vehicle may have none.
    pub side: Option<&'a str>,
    /// Their class, or their kind of vehicle.
    pub kind: &'a str,
    /// Whether the victims were vehicles.
    pub vehicles: bool,
    /// How many there were.
    pub count: u64,
}

/// The start of one of an operation's phases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhaseStart {
    /// The phase.
    pub phase: Phase,
    /// When, in seconds of world time.
    pub t: f64,
}

/// One operation, and what it cost.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OperationReport {
    /// The commander's name.
    pub commander: String,
    /// Its number among that commander's operations.
    pub operation: u64,
    /// The commander's side.
    pub side: String,
    /// What it was for.
    pub kind: OperationKind,
    /// The name of the site that it was at or near.
    pub site: String,
    /// The name of the map of its goal.
    pub map: String,
    /// The middle of its groups on that map when it began, or with none there its goal.
    pub from: Point,
    /// Its goal.
    pub at: Point,
    /// Why the commander began it.
    pub reason: String,
    /// When it began or was first seen, in seconds of world time.
    pub started_s: f64,
    /// When it ended, if it has.
    pub ended_s: Option<f64>,
    /// How it ended.
    pub outcome: Option<OperationOutcome>,
    /// Its phases.
    pub phases: Vec<PhaseStart>,
    /// The groups that it began with.
    pub groups: Vec<GroupId>,
    /// How many members those had.
    pub members: u64,
    /// How many of its members were killed.
    pub killed: u64,
    /// How many of its vehicles were wrecked.
    pub vehicles_lost: u64,
    /// How many enemies it killed.
    pub enemies_killed: u64,
}

/// The killers' side and kind, the victims' side and kind, and whether those are vehicles.
type KillKey = (Option<String>, Option<String>, Option<String>, String, bool);

/// Counts who killed whom, and follows each operation. Add it to a runtime as a [`Watcher`].
///
/// It holds names and no positions, so a host may keep it with its save, through serde.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WarReport {
    since: WorldTime,
    kills: BTreeMap<KillKey, u64>,
    operations: VecDeque<OperationReport>,
    operations_left_out: u64,
    /// The position of each operation that is under way, counting those that have been left out.
    under_way: BTreeMap<(String, u64), u64>,
    /// The same, by each of its groups.
    by_group: BTreeMap<GroupId, u64>,
}

/// What a report is written as, for scripts and for the page.
#[derive(Serialize)]
struct Written<'a> {
    since_s: f64,
    kills: Vec<Kills<'a>>,
    operations: &'a VecDeque<OperationReport>,
    operations_left_out: u64,
}

/// An operation as its commander, or its first event, tells of it.
struct Begun {
    number: u64,
    side: SideId,
    kind: OperationKind,
    site: SiteId,
    at: Place,
    groups: Vec<GroupId>,
    reason: String,
}

impl WarReport {
    /// Starts from a runtime as it is now, with the operations that are under way.
    pub fn new(runtime: &Runtime) -> Self {
        let (world, commanders) = (runtime.world(), runtime.behaviour::<Commanders>());
        let mut report = Self { since: world.now(), ..Self::default() };
        let names = commanders.iter().flat_map(|all| all.commanders()).map(|it| it.name());
        for plan in names.filter_map(|name| commanders?.plan(world, name)) {
            for info in plan.operations {
                let OperationInfo {
                    operation: number, kind, site, at, phase, groups, reason, ..
                } = info;
                let begun = Begun { number, side: plan.side, kind, site, at, groups, reason };
                report.begin(world, world.now(), plan.commander.clone(), begun);
                report.enter_phase(plan.commander.clone(), number, phase, world.now());
            }
        }
        report
    }

    /// Who killed whom, the greatest counts first.
    pub fn kills(&self) -> Vec<Kills<'_>> {
        let rows = self.kills.iter().map(|((by_side, by_kind, side, kind, vehicles), count)| {
            let [by_side, by_kind, side] = [by_side, by_kind, side].map(Option::as_deref);
            Kills { by_side, by_kind, side, kind, vehicles: *vehicles, count: *count }
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.count));
        rows
    }

    /// The latest 10,000 operations, in the order that they began.
    pub fn operations(&self) -> impl ExactSizeIterator<Item = &OperationReport> {
        self.operations.iter()
    }

    /// All of it, in the form that `alife run --json` has.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(Written {
            since_s: self.since.as_secs_f64(),
            kills: self.kills(),
            operations: &self.operations,
            operations_left_out: self.operations_left_out,
        })
    }

    pub(crate) fn note(&mut self, runtime: &Runtime, time: WorldTime, event: &Event) {
        let world = runtime.world();
        match *event {
            Event::World(WorldEvent::Killed {
                group,
                side,
                class,
                by_group,
                by_side,
                by_kind,
                ..
            }) => {
                let kind = world.classes().get(class).map_or("", |class| &class.name);
                self.count_kill(world, (by_side, by_kind), Some(side), kind, false);
                self.of_group(Some(group)).into_iter().for_each(|it| it.killed += 1);
                let killer = by_group.filter(|_| by_side != Some(side));
                self.of_group(killer).into_iter().for_each(|it| it.enemies_killed += 1);
            }
            Event::World(WorldEvent::VehicleGone {
                fate: Fate::Destroyed,
                group,
                side,
                kind,
                by_side,
                by_kind,
                ..
            }) => {
                let kind = world.vehicle_kinds().get(kind).map_or("", |kind| &kind.name);
                self.count_kill(world, (by_side, by_kind), side, kind, true);
                self.of_group(group).into_iter().for_each(|it| it.vehicles_lost += 1);
            }
            Event::Behaviour { ref event, .. } => self.note_operation(runtime, time, event),
            _ => {}
        }
    }

    fn count_kill(
        &mut self,
        world: &World,
        (by_side, by_kind): (Option<SideId>, Option<UnitKind>),
        side: Option<SideId>,
        kind: &str,
        is_vehicle: bool,
    ) {
        let [by_side, side] = [by_side, side].map(|side| Some(world.side_name(side?).into()));
        let by_kind = by_kind.map(|kind| world.unit_kind_name(kind).into());
        *self.kills.entry((by_side, by_kind, side, kind.into(), is_vehicle)).or_default() += 1;
    }

    fn note_operation(&mut self, runtime: &Runtime, time: WorldTime, event: &Message) {
        let world = runtime.world();
        if let Ok(OperationStarted { side, kind, site, groups, commander, operation, at, .. }) =
            event.read()
        {
            let commanders = runtime.behaviour::<Commanders>();
            let info = commanders.and_then(|all| all.operation(world, &commander, operation));
            let reason = info.map(|info| info.reason).unwrap_or_default();
            let begun = Begun { number: operation, side, kind, site, at, groups, reason };
            self.begin(world, time, commander, begun);
        } else if let Ok(PhaseBegan { commander, operation, phase, .. }) = event.read() {
            self.enter_phase(commander, operation, phase, time);
        } else if let Ok(OperationEnded { commander, operation, outcome, killed, .. }) =
            event.read()
        {
            let Some(position) = self.under_way.remove(&(commander, operation)) else { return };
            let since = self.since.as_secs_f64();
            let Some(report) = self.at(position) else { return };
            (report.ended_s, report.outcome) = (Some(time.as_secs_f64()), Some(outcome));
            // The commander also counts those who joined later, but from the operation's own start.
            if report.started_s > since {
                report.killed = killed.into();
            }
            for group in report.groups.clone() {
                if self.by_group.get(&group) == Some(&position) {
                    self.by_group.remove(&group);
                }
            }
        }
    }

    fn begin(&mut self, world: &World, time: WorldTime, commander: String, begun: Begun) {
        let Begun { number, side, kind, site, at, groups, reason } = begun;
        if self.operations.len() == MOST_OPERATIONS {
            let oldest = self.operations.pop_front();
            if oldest.is_some_and(|oldest| oldest.ended_s.is_none()) {
                self.by_group.retain(|_, position| *position != self.operations_left_out);
            }
            self.operations_left_out += 1;
        }
        let position = self.operations_left_out + self.operations.len() as u64;
        self.under_way.insert((commander.clone(), number), position);
        self.by_group.extend(groups.iter().map(|group| (*group, position)));
        let force = || groups.iter().filter_map(|id| world.group(*id));
        let places: Vec<_> = force().map(|it| it.place()).filter(|it| it.map == at.map).collect();
        let sum = places.iter().fold(Point::default(), |sum, place| sum + place.point);
        let from = if places.is_empty() { at.point } else { sum / places.len() as f64 };
        let whole = |point: Point| Point::new(point.x.round(), point.y.round());
        self.operations.push_back(OperationReport {
            commander,
            operation: number,
            side: world.side_name(side).into(),
            kind,
            site: words::name_of(world, site),
            map: world.maps()[at.map.index()].name.clone(),
            from: whole(from),
            at: whole(at.point),
            reason,
            started_s: time.as_secs_f64(),
            ended_s: None,
            outcome: None,
            phases: Vec::new(),
            members: force().map(|group| group.size() as u64).sum(),
            groups,
            killed: 0,
            vehicles_lost: 0,
            enemies_killed: 0,
        });
    }

    fn enter_phase(&mut self, commander: String, number: u64, phase: Phase, time: WorldTime) {
        /// A scout looks and waits in turn for as long as it lives.
        const MOST_PHASES: usize = 64;
        let position = self.under_way.get(&(commander, number)).copied();
        let Some(report) = position.and_then(|position| self.at(position)) else { return };
        report.phases.truncate(MOST_PHASES - 1);
        report.phases.push(PhaseStart { phase, t: time.as_secs_f64() });
    }

    fn at(&mut self, position: u64) -> Option<&mut OperationReport> {
        self.operations.get_mut(position.checked_sub(self.operations_left_out)? as usize)
    }

    fn of_group(&mut self, group: Option<GroupId>) -> Option<&mut OperationReport> {
        self.at(*self.by_group.get(&group?)?)
    }
}

impl Watcher for WarReport {
    fn watch(&mut self, runtime: &Runtime, events: &[(WorldTime, Event)]) {
        events.iter().for_each(|(time, event)| self.note(runtime, *time, event));
    }
}
