//! Plans one request: first its steps, at once, and then each step a little at a time.

mod atlas;
mod entrances;
mod gate_search;
mod gates;
mod steps;
mod traveller;

use alife_core::{MapId, Place, Point};
use alife_path::water::{self, Voyage};
use alife_path::{Patch, Query, Search};

pub(crate) use atlas::{Atlas, Way};
pub(crate) use entrances::EntranceCache;
use gates::GateChoice;
use steps::Step;

use crate::frame::{Cell, from_path, to_path};
use crate::land::{Bend, Berth, Care, Caution, Land, Stitch, TOP_SPEED, Tidy, Walk};
use crate::memory::RouteMemory;
use crate::meter::{Meter, MeterState};
use crate::{Memory, Outcome, Reason, Request, Route, Shape, Travel};

/// Land work units to one of the water search's.
const WATER_WORK: u64 = 5;
/// The work of taking up a request, however simple.
const OVERHEAD: u64 = 8;
/// Where legs are shared, a trip of so many cells is too short to go round a patch of danger.
const TOO_SHORT_TO_GO_ROUND: f64 = 4.0;
/// Where legs are shared, ends so many cells apart are searched for cell by cell.
const SHORT_WHERE_SHARED: u32 = 20;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Unplanned,
    /// The next step has not been begun.
    Between,
    Searching,
    Tidying,
    Stitching,
    Sailing,
}

/// One request under way, and scratch memory for the next.
#[derive(Debug, Clone, Default)]
pub(crate) struct Planner {
    pub(crate) route: Route,
    reading: MeterState,
    stage: Stage,
    /// The steps still to do, last first.
    steps: Vec<Step>,
    gates: GateChoice,
    search: Search,
    voyage: Voyage,
    tidy: Tidy,
    stitch: Stitch,
    marks: Vec<Shape>,
    obstructed: Vec<Cell>,
}

/// What a request is planned against. None of it may change while one is under way.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) atlas: &'a Atlas,
    pub(crate) memory: &'a RouteMemory,
    pub(crate) request: &'a Request,
}

impl Job<'_> {
    /// The share of top speed of a single leg by land that answers the whole request.
    fn beeline(self, spent: &Meter) -> Option<f32> {
        let (atlas, &Request { from, to, mode, exact, .. }) = (self.atlas, self.request);
        let bounds = atlas.sheet(from.map).bounds();
        let is_simple = from.map == to.map
            && !atlas.gates.has_loops(from.map)
            && (!self.request.heeds_danger(&atlas.settings) || self.can_ignore_memory(spent))
            && !exact
            && bounds.contains(from.point)
            && bounds.contains(to.point);
        match is_simple.then(|| atlas.way(from.map, mode, spent))? {
            Way::Land(land) => land.beeline(from.point, to.point),
            Way::Straight | Way::Closed | Way::Links(..) | Way::Water(..) => None,
        }
    }

    /// Whether a trip within one map is too short for danger to matter, and meets no obstacle.
    fn can_ignore_memory(self, spent: &Meter) -> bool {
        let (atlas, &Request { from, to, mode, side, .. }) = (self.atlas, self.request);
        let longest = TOO_SHORT_TO_GO_ROUND * atlas.sheet(from.map).frame.cell;
        if !atlas.shares_legs(from.map) || from.point.distance(to.point) > longest {
            return false;
        }
        spent.spend(self.memory.obstacles.len() as u64 / 8);
        let mut marks = self.memory.marks(side, atlas.modes[mode.slot()].size, from.map);
        !marks.any(|mark| mark.meets_leg(from.point, to.point))
    }
}

impl Planner {
    /// Drops the request under way.
    pub(crate) fn reset(&mut self) {
        self.stage = Stage::Unplanned;
        self.reading.reset();
        self.gates.reset();
    }

    /// Drops the request under way and all shared legs, when the ground or the settings are others.
    pub(crate) fn forget(&mut self) {
        self.reset();
        self.stitch.forget();
    }

    /// The work done on this request so far.
    pub(crate) fn work(&self) -> u64 {
        self.reading.done
    }

    /// Works until about `budget` is spent, and says whether the route is ready. The route and the
    /// work are the same however they are sliced.
    pub(crate) fn advance(&mut self, job: Job<'_>, budget: u64) -> bool {
        let meter = Meter::new(std::mem::take(&mut self.reading), budget);
        while meter.left() > 0 && !self.is_finished() {
            let work = self.step(job, &meter);
            meter.spend(work);
            meter.end_step();
        }
        self.reading = meter.into_reading();
        self.is_finished()
    }

    fn is_finished(&self) -> bool {
        self.stage == Stage::Between && self.steps.is_empty()
    }

    /// Says how a request would end, without a search for its route.
    pub(crate) fn outline(&mut self, atlas: &Atlas, request: &Request, spent: &Meter) -> Outcome {
        self.gates.choose_any(atlas, request, spent);
        self.lay_out(atlas, request, spent)
    }

    /// Lays out the steps between the chosen gates, and says how they will end.
    fn lay_out(&mut self, atlas: &Atlas, request: &Request, spent: &Meter) -> Outcome {
        self.steps.clear();
        let outcome = self.gates.outline(atlas, request, &mut self.steps, spent);
        if matches!(outcome, Outcome::Stayed(_)) {
            self.steps.clear();
        }
        self.steps.reverse();
        outcome
    }

    fn step(&mut self, job: Job<'_>, spent: &Meter) -> u64 {
        let budget = spent.left();
        if self.stage == Stage::Unplanned {
            self.route.waypoints.clear();
            self.route.start = job.request.from;
            self.route.outcome = match job.beeline(spent) {
                Some(factor) => {
                    self.steps.clear();
                    self.route.push(job.request.to, Travel::Own { factor });
                    Outcome::Reached
                }
                None if !self.gates.is_ready(job.atlas, job.request, spent) => return 0,
                None => self.lay_out(job.atlas, job.request, spent),
            };
            if !spent.is_cut_short() {
                self.stage = Stage::Between;
            }
            return OVERHEAD;
        }
        let (from, Some(&step)) = (self.route.end(), self.steps.last()) else { return 1 };
        let work = match step {
            Step::Leg(place, travel) => {
                self.route.push(place, travel);
                1
            }
            Step::Walk { berths, to } => {
                let land = job.atlas.land(from.map, job.request.mode, spent);
                self.walk(job, &land, (berths, to), budget)
            }
            Step::Sail { to, by_ferry } => self.sail(job, to, by_ferry, budget),
        };
        if self.stage == Stage::Between && !spent.is_cut_short() {
            self.steps.pop();
        }
        work
    }

    fn walk(
        &mut self,
        job: Job<'_>,
        land: &Land<'_>,
        (berths, to): ([Berth; 2], Point),
        budget: u64,
    ) -> u64 {
        let (Place { map, point: from }, request) = (self.route.end(), job.request);
        let hierarchy = &land.layer.hierarchy;
        match self.stage {
            Stage::Searching => {
                let danger_overlay =
                    job.memory.danger_overlay(land.settings, (request, map), &self.obstructed);
                let overlay: &dyn alife_path::Overlay =
                    if request.exact { &alife_path::NoOverlay } else { &danger_overlay };
                let Ok(progress) = self.search.advance(hierarchy, overlay, budget) else {
                    return self.give_up();
                };
                if !self.search.stretches().is_empty() {
                    self.stitch.start(from, self.search.stretches());
                    self.stage = Stage::Stitching;
                } else if let Some(found) = self.search.route() {
                    let is_quick = job.atlas.shares_legs(map) && !request.exact;
                    let care = if is_quick { Care::Quick } else { Care::Full };
                    self.tidy.start(found.cells().iter().copied().map(from_path), care);
                    self.stage = Stage::Tidying;
                }
                return progress.work;
            }
            Stage::Tidying | Stage::Stitching => {
                let overlay =
                    &job.memory.danger_overlay(land.settings, (request, map), &self.obstructed);
                let is_varied = request.heeds_danger(land.settings) && !request.exact;
                let is_clear = overlay.is_empty();
                let caution = Caution { marks: &self.marks, overlay, is_varied, is_clear };
                let (ends, is_stitched) = ([from, to], self.stage == Stage::Stitching);
                let is_found = if is_stitched {
                    let walk = Walk { map, mode: request.mode, ends, berths, caution };
                    self.stitch.advance(land, walk, &mut self.tidy)
                } else {
                    self.tidy.advance(land, ends, berths, caution)
                };
                match is_found {
                    None => return 0,
                    Some(false) => return self.give_up(),
                    Some(true) => {}
                }
                let legs = if is_stitched { self.stitch.legs() } else { self.tidy.legs() };
                for &Bend { at, factor, .. } in legs {
                    self.route.push(Place::new(map, at), Travel::Own { factor });
                }
                self.stage = Stage::Between;
            }
            Stage::Unplanned | Stage::Between | Stage::Sailing => {
                let variation = self.recall(job, land, map);
                // Nothing beats a straight line at top speed, or within one cell.
                let is_local = berths[0].node == berths[1].node;
                let dearest = match is_local {
                    true => u16::MAX,
                    false if request.exact || !request.heeds_danger(land.settings) => TOP_SPEED,
                    false => 0,
                };
                let is_straight = from == to
                    || (berths.iter().all(|berth| land.is_on_ground(*berth))
                        && land.costs_at_most(from, to, dearest))
                    || (is_local && land.is_a_short_step(from, to));
                if land.work.is_cut_short() {
                    return 0;
                }
                if is_straight {
                    self.route
                        .push(Place::new(map, to), Travel::Own { factor: land.factor(berths[0]) });
                    return 1;
                }
                let Some(cells) = land.chain_ends(berths) else {
                    self.tidy.start(std::iter::empty(), Care::Full);
                    self.stage = Stage::Tidying;
                    return 1;
                };
                let query = Query::new(to_path(cells[0]), to_path(cells[1]))
                    .varied(request.variation, variation);
                let query = match request.exact {
                    true => query.exact(),
                    false if job.atlas.shares_legs(map) => {
                        query.in_stretches().optimal_within(SHORT_WHERE_SHARED)
                    }
                    false => query,
                };
                if self.search.start(hierarchy, query).is_err() {
                    return self.give_up();
                }
                self.stage = Stage::Searching;
            }
        }
        1
    }

    /// Gathers the mover's obstacles, and returns how much its route varies.
    fn recall(&mut self, job: Job<'_>, land: &Land<'_>, map: MapId) -> f32 {
        self.marks.clear();
        self.obstructed.clear();
        let variation = match land.settings.memory {
            _ if job.request.exact => return 0.0,
            Memory::Off => return 0.0,
            Memory::Low => 0.2,
            Memory::High => 0.5,
        };
        land.spend(job.memory.obstacles.len() as u64 / 8);
        self.marks.extend(job.memory.marks(job.request.side, land.mode.size, map));
        let zone = |mark: &Shape| land.frame.cell_at(mark.spine().0).map(|cell| cell / Patch::SIDE);
        self.obstructed.extend(self.marks.iter().map(zone));
        self.obstructed.sort_unstable();
        variation
    }

    fn sail(&mut self, job: Job<'_>, to: Point, by_ferry: bool, budget: u64) -> u64 {
        let (Place { map, point: from }, atlas) = (self.route.end(), job.atlas);
        let Some(chart) = atlas.chart(map, (!by_ferry).then_some(job.request.mode)) else {
            return self.give_up();
        };
        if self.stage == Stage::Between {
            if self.voyage.start(chart, &atlas.sheet(map).sea(), from.into(), to.into()).is_err() {
                return self.give_up();
            }
            self.stage = Stage::Sailing;
            return 4 * WATER_WORK;
        }
        let before = self.voyage.work();
        if let Some(outcome) = self.voyage.advance(chart, budget.div_ceil(WATER_WORK)) {
            let afloat = Travel::Ferry { speed: atlas.settings.crossing_speed as f32 };
            let travel = if by_ferry { afloat } else { Travel::Own { factor: 1.0 } };
            for point in self.voyage.points() {
                self.route.push(Place::new(map, *point), travel);
            }
            self.stage = Stage::Between;
            match outcome {
                water::Outcome::Reached => {}
                water::Outcome::Shore if self.steps.len() == 1 => {
                    self.route.outcome = Outcome::Shore
                }
                water::Outcome::Shore | water::Outcome::Closest | water::Outcome::Stayed => {
                    self.give_up();
                }
                _ => {
                    self.give_up();
                }
            }
        }
        ((self.voyage.work() - before) * WATER_WORK).max(1)
    }

    /// Ends the route where it has got to.
    fn give_up(&mut self) -> u64 {
        self.steps.clear();
        self.stage = Stage::Between;
        self.route.outcome = Outcome::Closest(Reason::NoWay);
        1
    }
}
