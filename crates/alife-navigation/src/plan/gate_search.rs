//! Dijkstra's search over gate ends, by the gates' times and the straight distances between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use alife_core::{Place, Point};

use super::traveller::Traveller;
use crate::Request;

/// Stands for the start among the gate ends that can be come out of.
const START: u32 = u32::MAX;
/// Trips between gates take about this many times as long as a straight line at top speed.
const WINDING: f64 = 1.5;
/// The work of getting to one gate end, or of coming out of one.
const END_WORK: u64 = 12;

/// One search under way, and scratch memory for the next.
#[derive(Debug, Clone, Default)]
pub(super) struct GateSearch {
    /// By gate end.
    labels: Vec<Label>,
    /// The ends whose labels must be wiped for the next search.
    touched: Vec<u32>,
    /// Seconds as bits, and what happens then.
    open: BinaryHeap<Reverse<(u64, Move)>>,
    /// The areas of the start and of the goal.
    areas: [Option<u32>; 2],
    /// Whether any way that arrives will do, and not only the quickest.
    takes_any: bool,
    /// Whether neither the start nor any gate is in the goal's area. The search then aims for the
    /// area of the gate end that is nearest the goal, rather than try every gate in the world.
    is_goal_cut_off: bool,
    best: Option<Found>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Move {
    /// The mover gets to this end, and may go in.
    Reach(u32),
    /// It comes out of this end, or starts.
    Exit(u32),
}

#[derive(Debug, Clone, Copy)]
struct Label {
    /// The least seconds found to this end from within its map, and the exit that they are from.
    seconds: f64,
    from: u32,
    /// Whether those are final.
    is_reached: bool,
    /// The seconds at which the mover comes out of it.
    exit_seconds: f64,
}

impl Label {
    const UNSEEN: Self =
        Self { seconds: f64::INFINITY, from: START, is_reached: false, exit_seconds: 0.0 };
}

/// How near a search came to the goal, and from which exit.
#[derive(Debug, Clone, Copy)]
struct Found {
    falls_short: bool,
    /// The seconds to the goal, or else the metres short of it.
    cost: f64,
    exit: u32,
}

impl GateSearch {
    /// Starts between the regions of a request's two ends.
    pub(super) fn start(
        &mut self,
        traveller: Traveller<'_>,
        request: &Request,
        [start, goal]: [Option<u32>; 2],
        takes_any: bool,
    ) {
        self.touched.drain(..).for_each(|end| self.labels[end as usize] = Label::UNSEEN);
        self.labels.resize(2 * traveller.atlas.gates.all().len(), Label::UNSEEN);
        self.open.clear();
        self.open.push(Reverse((0, Move::Exit(START))));
        let (from, to) = (request.from, request.to);
        let start = traveller.area_of_region(from.map, start);
        let mut goal = traveller.area_of_region(to.map, goal);
        self.is_goal_cut_off = !goal.is_some_and(|area| {
            (from.map, start) == (to.map, goal)
                || traveller.entrances(to.map).looping_in(area).is_some()
        });
        if self.is_goal_cut_off && from.map != to.map {
            goal = traveller.area_of_nearest_end(to);
        }
        (self.areas, self.takes_any, self.best) = ([start, goal], takes_any, None);
    }

    /// Whether the way that it found gets to the goal. `None` if there is none even to its map.
    pub(super) fn arrives(&self) -> Option<bool> {
        self.best.map(|best| !best.falls_short && !self.is_goal_cut_off)
    }

    /// The gate ends to come out of on the way that it found, last first.
    pub(super) fn exits(&self) -> impl Iterator<Item = u32> {
        let before = |exit: &u32| self.labels.get(*exit as usize ^ 1).map(|label| label.from);
        std::iter::successors(self.best.map(|best| best.exit), before)
            .take_while(|exit| *exit != START)
    }

    /// Takes one step and returns its work, or `None` when the search is over.
    pub(super) fn step(&mut self, traveller: Traveller<'_>, request: &Request) -> Option<u64> {
        let Reverse((seconds, next)) = self.open.pop()?;
        let seconds = f64::from_bits(seconds);
        if self.cannot_improve(seconds) {
            return None;
        }
        Some(match next {
            Move::Reach(end) if self.labels[end as usize].is_reached => 2,
            Move::Reach(end) => self.reach(traveller, request, end),
            Move::Exit(end) => self.exit(traveller, request, end, seconds),
        })
    }

    fn cannot_improve(&self, seconds: f64) -> bool {
        match self.best {
            Some(Found { falls_short: false, cost, .. }) => self.takes_any || cost <= seconds,
            Some(Found { exit, .. }) => self.is_goal_cut_off && exit == START,
            None => false,
        }
    }

    fn reach(&mut self, traveller: Traveller<'_>, request: &Request, end: u32) -> u64 {
        let gates = &traveller.atlas.gates;
        let label = &mut self.labels[end as usize];
        label.is_reached = true;
        let Label { seconds, from, .. } = *label;
        let seconds = seconds + gates.gate_of(end).time.as_secs_f64();
        self.open.push(Reverse((seconds.to_bits(), Move::Exit(end ^ 1))));
        let entrances = traveller.entrances(gates.place(end).map);
        if let Some(looping) = traveller.area_of_end(end).and_then(|it| entrances.looping_in(it)) {
            looping.next_after(end, |next, at| self.offer(traveller, request, from, next, at));
        }
        END_WORK
    }

    fn exit(&mut self, traveller: Traveller<'_>, request: &Request, end: u32, seconds: f64) -> u64 {
        if let Some(label) = self.labels.get_mut(end as usize) {
            if label.is_reached {
                // The mover could have been here sooner, so nothing beyond is any nearer this way.
                return END_WORK;
            }
            label.exit_seconds = seconds;
        }
        let (gates, [start, goal]) = (&traveller.atlas.gates, self.areas);
        let here = place_of(traveller, request, end);
        let area = if end == START { start } else { traveller.area_of_end(end) };
        if here.map == request.to.map && (area.is_some() || end == START) {
            let (falls_short, cost) = match area.is_some() && area == goal {
                true => (false, seconds + travel_time(traveller, here.point, request.to.point)),
                false if end == START => (true, 0.0),
                false => (true, here.distance(request.to)),
            };
            if self.best.is_none_or(|best| (falls_short, cost) < (best.falls_short, best.cost)) {
                self.best = Some(Found { falls_short, cost, exit: end });
            }
        }
        let mut work = END_WORK;
        let mut offer = |next, at| self.offer(traveller, request, end, next, at);
        if let Some(looping) = area.and_then(|it| traveller.entrances(here.map).looping_in(it)) {
            work += looping.first_from(here.point, Some(end), &mut offer);
        }
        if let Some(next) = gates.branch_end(here.map, request.to.map)
            && area.is_some()
            && traveller.may_enter(next)
            && traveller.area_of_end(next) == area
        {
            offer(next, gates.place(next).point);
        }
        work
    }

    /// Notes the way straight from an exit to the end at `at`, if it is the quickest yet.
    fn offer(
        &mut self,
        traveller: Traveller<'_>,
        request: &Request,
        from: u32,
        end: u32,
        at: Point,
    ) {
        let so_far = self.labels.get(from as usize).map_or(0.0, |label| label.exit_seconds);
        let seconds = so_far + travel_time(traveller, place_of(traveller, request, from).point, at);
        let label = &mut self.labels[end as usize];
        if !label.is_reached && seconds < label.seconds {
            if label.seconds.is_infinite() {
                self.touched.push(end);
            }
            (label.seconds, label.from) = (seconds, from);
            self.open.push(Reverse((seconds.to_bits(), Move::Reach(end))));
        }
    }
}

fn place_of(traveller: Traveller<'_>, request: &Request, exit: u32) -> Place {
    if exit == START { request.from } else { traveller.atlas.gates.place(exit) }
}

fn travel_time(traveller: Traveller<'_>, from: Point, to: Point) -> f64 {
    from.distance(to) * WINDING / traveller.atlas.modes[traveller.mode.slot()].speed
}
