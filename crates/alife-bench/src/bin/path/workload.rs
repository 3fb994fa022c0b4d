//! The seeded grid and trips that the land cases share.

use alife_core::Chance;
use alife_path::{BLOCKED, Cell, CostGrid, Hierarchy, Overlay, Query, Search};
use rayon::prelude::*;

/// The cost of the best open ground. Roads cost half of it, and the worst ground five times.
pub const GROUND: u16 = 20;

pub type Trip = (Cell, Cell);

/// Smooth costs of 1 to 5, 15% lakes, and one-cell roads at 0.5 that join a town every 128 cells.
pub fn weighted_grid(side: u32) -> CostGrid {
    let chance = Chance::new(1);
    let relief = smooth_noise(side, chance.purpose("relief"));
    let wetness = smooth_noise(side, chance.purpose("lakes"));
    let shore = quantile(&wetness, 0.15);
    let (low, high) = (quantile(&relief, 0.01), quantile(&relief, 0.99));
    let ground = |(&relief, &wetness): (&f32, &f32)| {
        let slowness = 1.0 + 4.0 * ((relief - low) / (high - low)).clamp(0.0, 1.0);
        if wetness < shore { BLOCKED } else { (slowness * f32::from(GROUND)).round() as u16 }
    };
    let mut costs: Vec<_> = relief.iter().zip(&wetness).map(ground).collect();

    let (mut chance, across) = (chance.purpose("roads"), side / 128);
    let mut within = |block: u32| i64::from(block * 128 + chance.between(0, 127));
    let towns: Vec<_> =
        (0..across * across).map(|at| (within(at % across), within(at / across))).collect();
    for at in 0..across * across {
        let east = (at % across + 1 < across).then_some(at + 1);
        let south = (at / across + 1 < across).then_some(at + across);
        for other in east.into_iter().chain(south).filter(|_| chance.happens(0.5)) {
            let (from, to) = (towns[at as usize], towns[other as usize]);
            let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
            for step in 0..=steps {
                let x = from.0 + (to.0 - from.0) * step / steps;
                let y = from.1 + (to.1 - from.1) * step / steps;
                let cost = &mut costs[(y * i64::from(side) + x) as usize];
                *cost = (*cost).min(GROUND / 2);
            }
        }
    }
    CostGrid::new(side, side, &costs).expect("the costs are within the limits")
}

/// Value noise with features of 96, 48 and 24 cells.
fn smooth_noise(side: u32, chance: Chance) -> Vec<f32> {
    let mut values = vec![0.0; (side * side) as usize];
    for size in [96, 48, 24] {
        let (mut chance, knots) = (chance.subject(u64::from(size)), side / size + 2);
        let heights: Vec<_> = (0..knots * knots).map(|_| chance.fraction() as f32).collect();
        let blend = |a: f32, b: f32, along: u32| {
            let t = (along % size) as f32 / size as f32;
            a + (b - a) * t * t * (3.0 - 2.0 * t)
        };
        for (at, value) in (0..).zip(&mut values) {
            let (x, y) = (at % side, at / side);
            let knot =
                |dx: u32, dy: u32| heights[((y / size + dy) * knots + x / size + dx) as usize];
            let (near, far) = (blend(knot(0, 0), knot(1, 0), x), blend(knot(0, 1), knot(1, 1), x));
            *value += size as f32 * blend(near, far, y);
        }
    }
    values
}

fn quantile(values: &[f32], share: f64) -> f32 {
    let rank = (values.len() as f64 * share) as usize;
    *values.to_vec().select_nth_unstable_by(rank, f32::total_cmp).1
}

/// Connected pairs of cells whose distance as the crow flies is within `cells`.
pub fn trips(map: &Hierarchy, count: usize, cells: std::ops::Range<u32>) -> Vec<Trip> {
    let (mut chance, grid) = (Chance::new(1).purpose("trips"), map.grid());
    let mut trips = Vec::new();
    while trips.len() < count {
        let start = Cell::new(chance.between(0, grid.width()), chance.between(0, grid.height()));
        let mut near = |at: u32| (at + chance.between(0, 2 * cells.end)).wrapping_sub(cells.end);
        let goal = Cell::new(near(start.x), near(start.y));
        let apart = || (start.x.abs_diff(goal.x).pow(2) + start.y.abs_diff(goal.y).pow(2)).isqrt();
        if map.connected(start, goal) && cells.contains(&apart()) {
            trips.push((start, goal));
        }
    }
    trips
}

/// Trips of at least half the grid's side.
pub fn long_trips(map: &Hierarchy, count: usize) -> Vec<Trip> {
    trips(map, count, map.grid().width() / 2..map.grid().width() * 3 / 2)
}

/// Finds every route, cell by cell, and returns the work that it took.
pub fn route_all(
    search: &mut Search,
    map: &Hierarchy,
    overlay: &dyn Overlay,
    queries: &[Query],
) -> u64 {
    let work = queries.iter().map(|&query| {
        std::hint::black_box(search.find_with(map, overlay, query).expect("the ends are joined"));
        search.work()
    });
    work.sum()
}

pub fn queries(trips: &[Trip]) -> Vec<Query> {
    trips.iter().map(|&(start, goal)| Query::new(start, goal)).collect()
}

/// The cost of each route. Stops the benchmark if one is not legal.
pub fn route_costs(map: &Hierarchy, trips: &[Trip], adjust: fn(Query) -> Query) -> Vec<f64> {
    let cost = |search: &mut Search, &(start, goal): &Trip| {
        let route = search.find(map, adjust(Query::new(start, goal))).expect("the ends are joined");
        assert_eq!((route.cells().first(), route.cells().last()), (Some(&start), Some(&goal)));
        map.grid().route_cost(route.cells()).expect("the route is legal")
    };
    trips.par_iter().map_init(Search::new, cost).collect()
}

/// The mean and the worst percentage by which `costs` exceed `least`.
pub fn excess(costs: &[f64], least: &[f64]) -> (f64, f64) {
    let over =
        costs.iter().zip(least).map(|(cost, least)| 100.0 * (cost - least) / least.max(1e-9));
    (over.clone().sum::<f64>() / costs.len() as f64, over.fold(0.0, f64::max))
}
