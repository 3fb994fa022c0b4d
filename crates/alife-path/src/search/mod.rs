//! A search that starts, advances by so much work, and finishes.

mod buckets;
mod cells;
mod compass;
mod effort;
mod overlay;
mod portals;
mod query;
mod rings;
mod straighten;
mod table;

use alloc::vec::Vec;

use crate::{Cell, Hierarchy, PathError, Quality};
use cells::{Aim, CellSearch};
pub use overlay::{NoOverlay, Overlay, Zone};
use portals::{Hop, PortalSearch};
pub use query::{Query, Route};
use straighten::{Care, straighten};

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
    /// After settling `limit` cells it gives way to the portals, or to the route that they gave.
    Cells {
        limit: u64,
    },
    Portals,
    Walking {
        care: Care,
    },
    Finished,
}

/// What every stage reads.
struct Job<'a> {
    map: &'a Hierarchy,
    overlay: &'a dyn Overlay,
    query: Query,
}

impl Job<'_> {
    #[inline]
    fn variation_at(&self, place: Cell) -> f32 {
        let Query { seed, variation, .. } = self.query;
        if variation == 0.0 { 1.0 } else { 1.0 + variation * overlay::noise(seed, place) }
    }
}

/// One search at a time, and the scratch for it. Keep it and reuse it, on any hierarchy: its memory
/// follows the largest search so far, not the map, and once warm it allocates nothing.
///
/// Call [`find`](Self::find) for a route at once. Or call [`start`](Self::start), then
/// [`advance`](Self::advance) until it has finished, then [`route`](Self::route).
#[derive(Debug, Clone, Default)]
pub struct Search {
    /// The query, and the identity of the hierarchy that it is under way on.
    asked: Option<(Query, (u64, Quality))>,
    stage: Stage,
    work: u64,
    cells: CellSearch,
    portals: PortalSearch,
    hops: Vec<Hop>,
    route: Vec<Cell>,
}

impl Search {
    /// An idle search, which holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a route in one go.
    pub fn find(&mut self, map: &Hierarchy, query: Query) -> Result<Route<'_>, PathError> {
        self.find_with(map, &NoOverlay, query)
    }

    /// Finds a route in one go, under an overlay.
    pub fn find_with(
        &mut self,
        map: &Hierarchy,
        overlay: &dyn Overlay,
        query: Query,
    ) -> Result<Route<'_>, PathError> {
        self.start(map, query)?;
        self.advance(map, overlay, u64::MAX)?;
        Ok(Route { cells: &self.route })
    }

    /// Drops the search under way and takes up another. An end that is outside the grid, blocked or
    /// cut off is refused here, at no cost in work.
    pub fn start(&mut self, map: &Hierarchy, query: Query) -> Result<(), PathError> {
        (self.asked, self.stage, self.work) = (None, Stage::Starting, 0);
        self.route.clear();
        self.hops.clear();
        let Query { start, goal, .. } = query;
        map.grid.check_inside(start)?;
        map.grid.check_inside(goal)?;
        let region = map.region(start).ok_or(PathError::StartBlocked(start))?;
        if region != map.region(goal).ok_or(PathError::GoalBlocked(goal))? {
            return Err(PathError::Unreachable { start, goal });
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
    ) -> Result<Progress, PathError> {
        let (query, identity) = self.asked.ok_or(PathError::NotStarted)?;
        if identity != map.identity() {
            self.start(map, query)?;
        }
        let job = Job { map, overlay, query };
        let mut work = 0;
        while work < budget && self.stage != Stage::Finished {
            work += self.step(&job);
        }
        self.work += work;
        Ok(Progress { work, finished: self.stage == Stage::Finished })
    }

    /// The route, once the search has finished.
    pub fn route(&self) -> Option<Route<'_>> {
        (self.stage == Stage::Finished).then_some(Route { cells: &self.route })
    }

    /// The work units spent since the search last started. To restore a search from a save, start
    /// the same query and advance by this much.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The bytes of scratch that it holds.
    pub fn memory_bytes(&self) -> usize {
        self.cells.memory_bytes()
            + self.portals.memory_bytes()
            + held(&self.hops)
            + held(&self.route)
    }

    /// Does the least that can be done at once, and returns its work, which is never zero.
    #[inline]
    fn step(&mut self, job: &Job<'_>) -> u64 {
        match self.stage {
            Stage::Starting => match effort::first_look(job) {
                0 => self.begin_portals(job),
                limit => {
                    self.stage = Stage::Cells { limit };
                    self.cells.begin(job, Aim::Cheapest)
                }
            },
            Stage::Cells { limit } if self.cells.settled < limit => {
                let (work, over) = self.cells.step(job);
                if !over {
                    return work;
                }
                self.cells.trace(job, &mut self.route);
                self.stage = Stage::Finished;
                work + self.route.len() as u64 / 8
            }
            Stage::Cells { .. } if self.route.is_empty() => self.begin_portals(job),
            Stage::Portals => {
                let (work, over) = self.portals.step(job);
                if over {
                    self.portals.trace(job, &mut self.hops);
                    self.route.push(job.query.start);
                    self.stage = Stage::Walking { care: Care::for_route(job, self.hops.len()) };
                }
                work
            }
            Stage::Walking { care } => match self.hops.pop() {
                Some(hop) => self.walk(job, hop, care),
                None => self.look_again(job),
            },
            Stage::Cells { .. } | Stage::Finished => {
                self.stage = Stage::Finished;
                1
            }
        }
    }

    fn begin_portals(&mut self, job: &Job<'_>) -> u64 {
        self.stage = Stage::Portals;
        self.portals.begin(job)
    }

    fn walk(&mut self, job: &Job<'_>, hop: Hop, care: Care) -> u64 {
        let (cluster, route) = (&job.map.clusters[hop.cluster as usize], &mut self.route);
        let joint = route.len() - 1;
        route[joint] = hop.far_end.unwrap_or(route[joint]);
        cluster.walk(route[joint], hop.slot as usize, |cell, _| route.push(cell));
        if hop.far_end.is_some() {
            route[joint..].reverse();
        }
        let work = 1 + (route.len() - joint) as u64 / 8;
        if joint == 0 { work } else { work + straighten(job, route, joint, care) }
    }

    /// Finishes with the route through the portals, or goes back to the cells for a better one.
    fn look_again(&mut self, job: &Job<'_>) -> u64 {
        let route = Route { cells: &self.route };
        if let Some(limit) = effort::second_look(job, route) {
            self.stage = Stage::Cells { limit };
        } else if !self.portals.met_marks() && effort::is_doubtful(job, route) {
            self.stage = Stage::Cells { limit: u64::MAX };
            return self.cells.begin(job, Aim::Close);
        } else {
            self.stage = Stage::Finished;
        }
        1
    }
}

fn held<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
