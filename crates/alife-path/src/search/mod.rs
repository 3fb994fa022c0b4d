//! A search that starts, advances by so much work, and finishes.

mod buckets;
mod cells;
mod end_weights;
mod entry_cell;
pub(crate) mod frontier;
mod heuristic;
mod method;
mod overlay;
mod portals;
mod query;
mod rings;
mod step_cost;
mod straighten;
mod sweep;
mod table;

use alloc::vec::Vec;

use crate::{Cell, Error, Hierarchy, Patch, Quality, Stretch};
use cells::CellSearch;
use method::Method;
pub use overlay::{NoOverlay, Overlay};
use portals::{Hop, PortalSearch};
pub use query::{Query, Route};
use straighten::{Straightening, straighten};
use sweep::Sweep;

/// What one call of [`Search::advance`] did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work units spent.
    pub work: u64,
    /// Whether [`Search::route`] is ready.
    pub finished: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Starting,
    /// With the margin of a window that may be widened.
    Sweeping {
        margin: Option<u32>,
    },
    /// After settling `limit` cells it gives way to the portals, or to the route that they gave.
    Cells {
        limit: u64,
    },
    Portals,
    Walking {
        straightening: Straightening,
    },
    Finished,
}

/// What every stage reads.
struct SearchInput<'a> {
    map: &'a Hierarchy,
    overlay: &'a dyn Overlay,
    query: Query,
}

impl SearchInput<'_> {
    #[inline]
    fn variation_at(&self, place: Cell) -> f32 {
        variation_at(self.query, place)
    }

    /// An overlay's factor for a patch, with the query's variation there.
    #[inline]
    fn varied(&self, factor: u16, patch: Patch) -> u16 {
        (f32::from(factor) * self.variation_at(Cell::new(patch.x, patch.y)) + 0.5) as u16
    }
}

/// How many times dearer a query's variation makes the ground at a place seem.
#[inline]
pub(crate) fn variation_at(Query { seed, variation, .. }: Query, place: Cell) -> f32 {
    if variation == 0.0 { 1.0 } else { 1.0 + variation * overlay::noise(seed, place) }
}

/// One search at a time, and the scratch for it. Keep it and reuse it, on any hierarchy: its memory
/// follows the largest search so far, not the map, and once warm it allocates nothing.
///
/// Call [`find`](Self::find) for a route at once. Or call [`start`](Self::start), then
/// [`advance`](Self::advance) until it has finished, then [`route`](Self::route).
///
/// ```
/// use alife_path::*;
///
/// // A wall runs down column 20, with a gap in the last row.
/// let grid = CostGrid::from_fn(40, 40, |cell| if cell.x == 20 && cell.y < 39 { BLOCKED } else { 1 })?;
/// let map = Hierarchy::build(grid, Quality::Balanced);
///
/// let mut search = Search::new();
/// search.start(&map, Query::new(Cell::new(0, 0), Cell::new(39, 0)))?;
/// while !search.advance(&map, &NoOverlay, 100)?.finished {
///     // A game would go on in its next frame.
/// }
/// assert!(search.route().unwrap().cells().contains(&Cell::new(20, 39)));
/// # Ok::<(), alife_path::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Search {
    /// The query, and the identity of the hierarchy that it is under way on.
    asked: Option<(Query, (u64, Quality))>,
    stage: Stage,
    work: u64,
    sweep: Sweep,
    cells: CellSearch,
    portals: PortalSearch,
    hops: Vec<Hop>,
    stretches: Vec<Stretch>,
    route: Vec<Cell>,
}

impl Search {
    /// An idle search, which holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a route in one go.
    pub fn find(&mut self, map: &Hierarchy, query: Query) -> Result<Route<'_>, Error> {
        self.find_with(map, &NoOverlay, query)
    }

    /// Finds a route in one go, under an overlay.
    pub fn find_with(
        &mut self,
        map: &Hierarchy,
        overlay: &dyn Overlay,
        query: Query,
    ) -> Result<Route<'_>, Error> {
        self.start(map, query)?;
        self.advance(map, overlay, u64::MAX)?;
        Ok(Route { cells: &self.route })
    }

    /// Drops the search under way and takes up another. An end that is outside the grid, blocked or
    /// cut off is refused here, at no cost in work.
    pub fn start(&mut self, map: &Hierarchy, query: Query) -> Result<(), Error> {
        (self.asked, self.stage, self.work) = (None, Stage::Starting, 0);
        self.route.clear();
        self.hops.clear();
        self.stretches.clear();
        let Query { start, goal, .. } = query;
        map.grid.check_inside(start)?;
        map.grid.check_inside(goal)?;
        let region = map.region(start).ok_or(Error::StartBlocked(start))?;
        if region != map.region(goal).ok_or(Error::GoalBlocked(goal))? {
            return Err(Error::Unreachable { start, goal });
        }
        self.asked = Some((query, map.identity()));
        Ok(())
    }

    /// Searches until `budget` work units are spent or the route is ready. The last step may run
    /// over the budget. However the work is sliced, the route and the total work are the same.
    ///
    /// If the hierarchy has been edited since the last call, the search starts again, and may be
    /// refused as [`start`](Self::start) would refuse it.
    pub fn advance(
        &mut self,
        map: &Hierarchy,
        overlay: &dyn Overlay,
        budget: u64,
    ) -> Result<Progress, Error> {
        let (query, identity) = self.asked.ok_or(Error::NotStarted)?;
        if identity != map.identity() {
            self.start(map, query)?;
        }
        let input = SearchInput { map, overlay, query };
        let mut work = 0;
        while work < budget && self.stage != Stage::Finished {
            work += self.step(&input, budget - work);
        }
        self.work += work;
        Ok(Progress { work, finished: self.stage == Stage::Finished })
    }

    /// The route, once the search has finished.
    pub fn route(&self) -> Option<Route<'_>> {
        (self.stage == Stage::Finished).then_some(Route { cells: &self.route })
    }

    /// What is still to be written out of a route that was asked for
    /// [in stretches](Query::in_stretches), in order.
    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    /// The work units spent since the search last started. To restore a search from a save, start
    /// the same query and advance by this much.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The bytes of scratch that it holds.
    pub fn memory_bytes(&self) -> usize {
        self.sweep.memory_bytes()
            + self.cells.memory_bytes()
            + self.portals.memory_bytes()
            + capacity_bytes(&self.hops)
            + capacity_bytes(&self.stretches)
            + capacity_bytes(&self.route)
    }

    /// Does the next piece of work, within about `budget`, and returns its size, which is never zero.
    #[inline]
    fn step(&mut self, input: &SearchInput<'_>, budget: u64) -> u64 {
        match self.stage {
            Stage::Starting => self.begin(input, method::first(input)),
            Stage::Sweeping { margin } => {
                let (work, over) = self.sweep.pass(input);
                if !over {
                    return work;
                }
                let is_found = self.sweep.trace(input, &mut self.route);
                if let Some(margin) = margin.filter(|_| !is_found) {
                    return work
                        + self.begin(
                            input,
                            method::after_narrow_sweep(input, margin, !self.route.is_empty()),
                        );
                }
                self.stage = Stage::Finished;
                work + self.route.len() as u64 / 2
            }
            Stage::Cells { limit } if self.cells.settled < limit => {
                let (work, over) = self.cells.advance(input, budget, limit);
                if !over {
                    return work;
                }
                self.cells.trace(input, &mut self.route);
                self.stage = Stage::Finished;
                work + self.route.len() as u64 / 8
            }
            Stage::Cells { .. } if self.route.is_empty() => self.begin(input, Method::Portals),
            Stage::Portals => {
                let (work, over) = self.portals.step(input);
                if over {
                    let entry_cell = self.portals.trace(input, &mut self.hops);
                    self.route.push(input.query.start);
                    if input.query.in_stretches {
                        return work + self.finish_in_stretches(input);
                    }
                    self.route.extend(entry_cell::walk(input.query.start, entry_cell));
                    self.stage = Stage::Walking {
                        straightening: Straightening::for_route(input, self.hops.len()),
                    };
                }
                work
            }
            Stage::Walking { straightening } => match self.hops.pop() {
                Some(hop) => self.walk(input, hop, straightening),
                None => self.walk_in(input, straightening) + self.refine_or_finish(input),
            },
            Stage::Cells { .. } | Stage::Finished => {
                self.stage = Stage::Finished;
                1
            }
        }
    }

    fn begin(&mut self, input: &SearchInput<'_>, chosen: Method) -> u64 {
        let (stage, work) = match chosen {
            Method::Sweep(window, margin) => {
                (Stage::Sweeping { margin }, self.sweep.begin(input, window))
            }
            Method::Cells(accuracy, limit) => {
                (Stage::Cells { limit }, self.cells.begin(input, accuracy))
            }
            Method::Portals => (Stage::Portals, self.portals.begin(input)),
        };
        self.stage = stage;
        work
    }

    fn finish_in_stretches(&mut self, input: &SearchInput<'_>) -> u64 {
        let mut at = input.query.start;
        while let Some(Hop { cluster, slot, far_end }) = self.hops.pop() {
            let from = far_end.unwrap_or(at);
            let stretch = Stretch::to_portal(input.map, from, cluster as usize, slot as usize);
            let stretch = if far_end.is_some() { stretch.reversed() } else { stretch };
            at = stretch.end();
            self.stretches.extend((stretch.start() != at).then_some(stretch));
        }
        self.stage = Stage::Finished;
        self.stretches.len() as u64
    }

    fn walk(&mut self, input: &SearchInput<'_>, hop: Hop, straightening: Straightening) -> u64 {
        let (cluster, route) = (&input.map.clusters[hop.cluster as usize], &mut self.route);
        let joint = route.len() - 1;
        route[joint] = hop.far_end.unwrap_or(route[joint]);
        cluster.walk(&input.map.grid, route[joint], hop.slot as usize, |cell, _| route.push(cell));
        if hop.far_end.is_some() {
            route[joint..].reverse();
        }
        let work = 1 + (route.len() - joint) as u64 / 8;
        if joint == 0 { work } else { work + straighten(input, route, joint, straightening) }
    }

    /// Goes on from the goal's entry cell to the goal.
    fn walk_in(&mut self, input: &SearchInput<'_>, straightening: Straightening) -> u64 {
        let (joint, goal) = (self.route.len() - 1, input.query.goal);
        let Some(entry_cell) = self.route.pop_if(|last| *last != goal) else { return 0 };
        self.route.push(goal);
        self.route.extend(entry_cell::walk(goal, entry_cell));
        self.route[joint..].reverse();
        straighten(input, &mut self.route, joint, straightening)
    }

    /// Finishes with the route through the portals, or goes back to the cells for a better one.
    fn refine_or_finish(&mut self, input: &SearchInput<'_>) -> u64 {
        self.stage = Stage::Finished;
        let chosen =
            method::refinement(input, Route { cells: &self.route }, self.portals.met_marks());
        chosen.map_or(1, |chosen| self.begin(input, chosen))
    }
}

fn capacity_bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
