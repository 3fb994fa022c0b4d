//! Routes over weighted ground.

use std::hint::black_box;

use alife_bench::{Case, Report, allocations, in_turn, timed};
use alife_path::{BLOCKED, Cell, CostGrid, Hierarchy, NoOverlay, Quality, Query, Search};
use hierarchical_pathfinding::prelude::{
    MooreNeighborhood, Neighborhood, PathCache, PathCacheConfig,
};

use crate::workload::{self, GROUND, Trip, excess, queries, route_all, route_costs};

const ROUNDS: usize = 3;
/// The peer is raced with whichever of these chunk sizes is fastest in a heat of so many trips.
const PEER_CHUNKS: [usize; 3] = [32, 64, 128];
const HEAT: usize = 50;

pub fn run(report: &mut Report) {
    against_the_peer(report);
    for (name, cells) in [("short-1024", 3..33), ("patrol-1024", 3..101)] {
        if report.wants(name) {
            let map = Hierarchy::build(workload::weighted_grid(1024), Quality::Balanced);
            report.add(alone(name, &map, &workload::trips(&map, 2000, cells), 2000));
        }
    }
    if report.wants("weighted-4096") {
        let map = Hierarchy::build(workload::weighted_grid(4096), Quality::Balanced);
        report.add(alone("weighted-4096", &map, &workload::long_trips(&map, 200), 5));
        report.add(alone("patrol-4096", &map, &workload::trips(&map, 10_000, 3..101), 2000));
    }
}

fn against_the_peer(report: &mut Report) {
    let mut cases = vec![
        ("weighted-1024", Quality::Balanced),
        ("quality-1024", Quality::High),
        ("performance-1024", Quality::Performance),
    ];
    cases.retain(|(name, _)| report.wants(name));
    if cases.is_empty() {
        return;
    }
    let grid = workload::weighted_grid(1024);
    let maps: Vec<_> = cases.iter().map(|case| Hierarchy::build(grid.clone(), case.1)).collect();
    let trips = workload::long_trips(&maps[0], 200);
    let least = route_costs(&maps[0], &trips, Query::exact);
    let heats = PEER_CHUNKS.map(|chunk_size| {
        let peer = Peer::new(&grid, chunk_size);
        (timed(|| peer.route_all(&trips[..HEAT])).0, peer)
    });
    let (_, peer) = heats.iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are peers");

    let queries = &queries(&trips);
    let mut runners: Vec<Box<dyn FnMut()>> = Vec::new();
    for map in &maps {
        let mut search = Search::new();
        runners.push(Box::new(move || _ = route_all(&mut search, map, &NoOverlay, queries)));
    }
    runners.push(Box::new(|| peer.route_all(&trips)));
    let mut runners: Vec<_> =
        runners.iter_mut().map(|run| &mut **run as &mut dyn FnMut()).collect();
    let times: Vec<_> =
        in_turn(ROUNDS, &mut runners).iter().map(|ns| ns / trips.len() as f64).collect();

    let peer_costs: Vec<_> = trips.iter().map(|&trip| peer.cost(trip)).collect();
    for (((name, _), map), &ns) in cases.iter().zip(&maps).zip(&times) {
        let case = Case::new(*name, ns)
            .peer("hierarchical_pathfinding", times[maps.len()])
            .figure("peer_chunk", peer.cache.config().chunk_size as f64)
            .figure("peer_mean_excess_percent", excess(&peer_costs, &least).0);
        report.add(with_figures(case, map, &trips, &least));
    }
}

/// A case with no peer. The first `judged` trips are compared with exact routes.
fn alone(name: &str, map: &Hierarchy, trips: &[Trip], judged: usize) -> Case {
    let (mut search, queries) = (Search::new(), queries(trips));
    let ns = in_turn(ROUNDS, &mut [&mut || _ = route_all(&mut search, map, &NoOverlay, &queries)]);
    let least = route_costs(map, &trips[..judged], Query::exact);
    with_figures(Case::new(name, ns[0] / trips.len() as f64), map, trips, &least)
}

fn with_figures(case: Case, map: &Hierarchy, trips: &[Trip], least: &[f64]) -> Case {
    let (mean, worst) = excess(&route_costs(map, &trips[..least.len()], |query| query), least);
    let (mut search, queries) = (Search::new(), queries(trips));
    route_all(&mut search, map, &NoOverlay, &queries);
    let before = allocations();
    let work = route_all(&mut search, map, &NoOverlay, &queries);
    let allocated = allocations() - before;
    let cells = f64::from(map.grid().width() * map.grid().height());
    case.figure("mean_excess_percent", mean)
        .figure("worst_excess_percent", worst)
        .figure("bytes_per_cell", map.memory_bytes() as f64 / cells)
        .figure("scratch_bytes", search.memory_bytes() as f64)
        .figure("work", work as f64 / trips.len() as f64)
        .figure("allocations", allocated as f64)
}

type Point = (usize, usize);

/// The peer's eight neighbours. Its own estimate takes the cheapest cell to cost 1, which would slow
/// it on our scale, so this tells it what a road costs.
#[derive(Debug, Clone)]
struct Neighbours(MooreNeighborhood);

impl Neighborhood for Neighbours {
    fn get_all_neighbors(&self, point: Point, target: &mut Vec<Point>) {
        self.0.get_all_neighbors(point, target);
    }

    fn heuristic(&self, point: Point, goal: Point) -> usize {
        self.0.heuristic(point, goal) * usize::from(GROUND / 2)
    }
}

/// The peer prices a diagonal step like a straight one, and may cut corners.
struct Peer {
    costs: Vec<i16>,
    width: usize,
    cache: PathCache<Neighbours>,
}

impl Peer {
    fn new(grid: &CostGrid, chunk_size: usize) -> Self {
        let signed = |&cost: &u16| if cost == BLOCKED { -1 } else { cost as i16 };
        let costs: Vec<_> = grid.rows().flatten().map(signed).collect();
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let config = PathCacheConfig { chunk_size, ..PathCacheConfig::HIGH_PERFORMANCE };
        let cost = |(x, y): Point| isize::from(costs[y * width + x]);
        let neighbours = Neighbours(MooreNeighborhood::new(width, height));
        let cache = PathCache::new((width, height), cost, neighbours, config);
        Self { costs, width, cache }
    }

    fn cost_at(&self, (x, y): Point) -> isize {
        isize::from(self.costs[y * self.width + x])
    }

    fn route(&self, (start, goal): Trip) -> Vec<Point> {
        let path = self.cache.find_path(point(start), point(goal), |at| self.cost_at(at));
        path.expect("the peer agrees that the ends are joined").resolve(|at| self.cost_at(at))
    }

    fn route_all(&self, trips: &[Trip]) {
        trips.iter().for_each(|&trip| _ = black_box(self.route(trip)));
    }

    /// Its route at our prices.
    fn cost(&self, trip: Trip) -> f64 {
        let cells = [vec![point(trip.0)], self.route(trip)].concat();
        assert_eq!(cells.last(), Some(&point(trip.1)));
        let steps = cells.windows(2).map(|step| {
            let axes = step[0].0.abs_diff(step[1].0) + step[0].1.abs_diff(step[1].1);
            (axes as f64).sqrt() * (self.cost_at(step[0]) + self.cost_at(step[1])) as f64 / 2.0
        });
        steps.sum()
    }
}

fn point(cell: Cell) -> Point {
    (cell.x as usize, cell.y as usize)
}
