//! A world's load, with no peer: a million points at 8 a km², three sides in territories 20 km
//! across, and a crowd in one spot. Times are for one call.

use std::hint::black_box;

use alife_bench::{Case, Report, allocations, bytes_in_use, median, timed};
use alife_core::Chance;
use alife_spatial::{Grid, Handle};

use crate::contest::anywhere;
use crate::indexes::Point;

const POINTS: usize = 1_000_000;
const SIDE: f32 = 353_553.0;
const CROWD: usize = 5000;

fn side_at(point: Point) -> u32 {
    let [column, row] = point.map(|at| (at / 20_000.0) as u32);
    1 << ((column + 2 * row) % 3)
}

/// The nanoseconds that `call` takes for each of `items`.
fn per_call<T, R>(items: &[T], mut call: impl FnMut(&T) -> R) -> f64 {
    let pass = |_| timed(|| items.iter().for_each(|item| _ = black_box(call(item)))).0;
    median((0..5).map(pass).collect()) / items.len() as f64
}

struct World {
    grid: Grid,
    points: Vec<(Handle, Point)>,
}

impl World {
    /// Fills a grid by single inserts, and gives the time of each.
    fn fill(cell: f32, places: &[Point], times: &mut [f64]) -> Self {
        let mut grid = Grid::new([0.0; 2], [SIDE; 2], cell).expect("valid bounds");
        let mut points = Vec::with_capacity(places.len());
        for ((at, id), least) in places.iter().zip(0..).zip(times) {
            let (ns, handle) = timed(|| grid.insert(*at, side_at(*at), id));
            *least = least.min(ns);
            points.push((handle.expect("a valid point"), *at));
        }
        Self { grid, points }
    }

    /// Legs of 300 m for points taken at random.
    fn legs(&mut self, chance: &mut Chance) -> Vec<(Handle, Point)> {
        let leg = |_| {
            let (handle, at) = &mut self.points[chance.below(POINTS as u64) as usize];
            let [x, y] = anywhere(2.0, chance).map(|along| along - 1.0);
            let scale = 300.0 / (x * x + y * y).sqrt().max(1e-6);
            *at = [at[0] + x * scale, at[1] + y * scale].map(|at| at.rem_euclid(SIDE));
            (*handle, *at)
        };
        (0..POINTS).map(leg).collect()
    }

    fn apply(&mut self, (handle, at): &(Handle, Point)) {
        self.grid.move_to(*handle, *at).expect("a valid move");
    }
}

/// The longest insert and move, taking each call's least time over replays to leave out the
/// machine's own pauses. The moves gather a crowd and take it across the map.
fn pauses(cell: f32, places: &[Point]) -> (f64, f64) {
    let (mut inserts, mut moves) = (vec![f64::MAX; POINTS], vec![f64::MAX; 200_000 + 8 * CROWD]);
    // Kept until the end, so that each replay gets memory that was never touched.
    let mut worlds = Vec::new();
    for _ in 0..3 {
        let mut world = World::fill(cell, places, &mut inserts);
        let mut legs = world.legs(&mut Chance::new(3));
        legs.truncate(200_000);
        for step in 1..=8 {
            let spot = [step as f32 * 700.0; 2];
            legs.extend(world.points[..CROWD].iter().map(|(handle, _)| (*handle, spot)));
        }
        for (leg, least) in legs.iter().zip(&mut moves) {
            *least = least.min(timed(|| world.apply(leg)).0);
        }
        worlds.push(world);
    }
    let longest = |times: Vec<f64>| times.into_iter().fold(0.0, f64::max);
    (longest(inserts), longest(moves))
}

fn queries(report: &mut Report, name: &str, grid: &Grid, places: &[Point]) {
    let looks = || places[..100_000].iter().map(|at| (*at, !side_at(*at)));
    for km in [2, 8] {
        let radius = km as f32 * 1000.0;
        let (near, clear): (Vec<_>, Vec<_>) =
            looks().partition(|(at, enemies)| grid.any_within(*at, radius, *enemies));
        for (outcome, looks) in [("none", clear), ("some", near)] {
            let nearest = per_call(&looks, |(at, enemies)| grid.nearest(*at, radius, *enemies));
            let any = per_call(&looks, |(at, enemies)| grid.any_within(*at, radius, *enemies));
            let case = Case::new(format!("{name}-{km}km-{outcome}"), nearest);
            report.add(case.figure("any_within_ns", any.round()));
        }
    }
}

/// Looks 2 km from deep in a territory, where the masks alone give the answer.
fn deep_queries(report: &mut Report, name: &str, grid: &Grid, places: &[Point]) {
    let deep = |at: &&Point| !grid.any_within(**at, 7000.0, !side_at(**at));
    let centres: Vec<_> =
        places.iter().filter(deep).map(|at| (*at, !side_at(*at))).take(20_000).collect();
    let nearest = per_call(&centres, |(at, enemies)| grid.nearest(*at, 2000.0, *enemies));
    let any = per_call(&centres, |(at, enemies)| grid.any_within(*at, 2000.0, *enemies));
    report.add(Case::new(format!("{name}-2km-deep"), nearest).figure("any_within_ns", any.round()));
}

/// How often every kind of query allocates, once its lists have grown.
fn query_allocations(grid: &Grid, centres: &[Point]) -> usize {
    let (mut ids, mut found) = (Vec::with_capacity(4096), Vec::with_capacity(256));
    let before = allocations();
    for at in centres {
        grid.within(*at, 2000.0, 7, &mut ids);
        grid.in_rect(*at, at.map(|at| at + 2000.0), 7, &mut ids);
        grid.k_nearest(*at, f32::INFINITY, 7, 8, &mut found);
        grid.for_each_within(*at, 2000.0, 7, |id| _ = black_box(id));
        black_box((grid.nearest(*at, f32::INFINITY, 1), grid.any_within(*at, 2000.0, 1)));
    }
    grid.for_each_pair(50.0, 1, |a, b| _ = black_box((a, b)));
    allocations() - before
}

fn crowd(report: &mut Report, name: &str, world: &mut World) {
    let spot = [10_000.0; 2];
    let visit = |to: Point| world.points[..CROWD].iter().map(move |(handle, _)| (*handle, to));
    let legs: Vec<_> = visit([12_000.0; 2]).chain(visit(spot)).collect();
    let moved = per_call(&legs, |leg| world.apply(leg));
    let (grid, mut ids) = (&world.grid, Vec::new());
    let nearest = per_call(&[spot; 200], |at| grid.nearest(*at, 2000.0, 6));
    let within = per_call(&[spot; 200], |at| grid.within(*at, 255.0, 6, &mut ids));
    let case = Case::new(format!("{name}-crowd-move"), moved).figure("nearest_ns", nearest.round());
    report.add(case.figure("within_ns", within.round()));
}

pub fn run(report: &mut Report) {
    for cell in [256.0, 512.0, 1024.0] {
        let name = format!("world-{cell}");
        if !report.wants(&name) {
            continue;
        }
        let chance = &mut Chance::new(2);
        let places: Vec<_> = (0..POINTS).map(|_| anywhere(SIDE, chance)).collect();
        let (longest_insert, longest_move) = pauses(cell, &places);
        let before = bytes_in_use();
        let mut world = World::fill(cell, &places, &mut vec![0.0; POINTS]);
        let bytes = bytes_in_use() - before - size_of_val(world.points.as_slice());
        assert_eq!(bytes, world.grid.memory_bytes(), "memory_bytes differs from the allocator");
        deep_queries(report, &name, &world.grid, &places);
        queries(report, &name, &world.grid, &places);

        let mut allocated = query_allocations(&world.grid, &places[..1000]);
        let mut times = Vec::with_capacity(5);
        for _ in 0..5 {
            let (legs, before) = (world.legs(chance), allocations());
            times.push(timed(|| legs.iter().for_each(|leg| world.apply(leg))).0 / POINTS as f64);
            allocated += allocations() - before;
        }
        report.add(
            Case::new(format!("{name}-move"), median(times))
                .figure("bytes_per_point", world.grid.memory_bytes() as f64 / POINTS as f64)
                .figure("allocations", allocated as f64)
                .figure("longest_move_us", longest_move / 1e3)
                .figure("longest_insert_us", longest_insert / 1e3),
        );
        crowd(report, &name, &mut world);
    }
}
