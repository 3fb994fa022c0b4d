//! Boat trips about Ocracoke, against the `pathfinding` crate's A* over the same water.

use std::hint::black_box;

use alife_bench::{Case, Report, data_file, in_turn, median, timed};
use alife_core::{Chance, MapId, Point};
use alife_navigation::{Change, Edit, ModeId, Navigation, Outcome, Request, Shape};
use alife_terrain::Terrain;
use alife_terrain::import::{self, ImportSettings};
use pathfinding::prelude::astar;

const TRIPS: usize = 100;
/// A trip's ends are at least this many metres apart.
const SHORTEST: f64 = 15_000.0;

type Cell = (i32, i32);

/// The peer's water: the file's own cells of about 80 m. Ours is charted down to 2.5 m, and on so
/// fine a grid the peer would have a thousand times as many cells to search.
struct Water {
    columns: i32,
    rows: i32,
    cell: [f64; 2],
    deep: Vec<bool>,
    /// The decimetres of a step east, north and diagonally.
    steps: [u32; 3],
}

impl Water {
    fn new(terrain: &Terrain) -> Self {
        let cell = terrain.cell_size();
        Self {
            columns: terrain.columns() as i32,
            rows: terrain.rows() as i32,
            cell,
            deep: terrain.heights().iter().map(|height| *height < -1.0).collect(),
            steps: [cell[0], cell[1], Point::from(cell).length()]
                .map(|it| (it * 10.0).round() as u32),
        }
    }

    fn is_deep(&self, (x, y): Cell) -> bool {
        (0..self.columns).contains(&x)
            && (0..self.rows).contains(&y)
            && self.deep[(y * self.columns + x) as usize]
    }

    fn centre(&self, (x, y): Cell) -> Point {
        Point::new((f64::from(x) + 0.5) * self.cell[0], (f64::from(y) + 0.5) * self.cell[1])
    }

    fn octile(&self, from: Cell, to: Cell) -> u32 {
        let (east, north) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        let both = east.min(north);
        (east - both) * self.steps[0] + (north - both) * self.steps[1] + both * self.steps[2]
    }

    /// The shortest route's length in metres.
    fn route(&self, from: Cell, to: Cell) -> Option<f64> {
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let successors = |&(x, y): &Cell| {
            ways.into_iter().filter_map(move |(east, north)| {
                let next = (x + east, y + north);
                let is_open =
                    self.is_deep(next) && self.is_deep((next.0, y)) && self.is_deep((x, next.1));
                is_open.then(|| (next, self.octile((x, y), next)))
            })
        };
        let (_, length) = astar(&from, successors, |at| self.octile(*at, to), |at| *at == to)?;
        Some(f64::from(length) / 10.0)
    }
}

/// Reads terrain from the public data sets.
pub fn load(heights: &str, features: Option<&str>) -> Option<Terrain> {
    let path = |name| Some(data_file(name)?.display().to_string());
    let mut files = ImportSettings::default();
    (files.heights, files.features) = (Some(path(heights)?), features.and_then(path));
    Some(import::load(&files, "").expect("the data set loads").terrain)
}

pub fn run(report: &mut Report) {
    if !report.wants("boat-ocracoke") {
        return;
    }
    let Some(terrain) = load("coasts/ocracoke.tif", None) else { return };
    let water = Water::new(&terrain);
    let navigation = Navigation::new(terrain).expect("the map is valid");
    let (chart_ns, _) = timed(|| navigation.prepare(&[ModeId::BOAT]));

    let mut chance = Chance::new(1);
    let mut cell =
        || (chance.below(water.columns as u64) as i32, chance.below(water.rows as u64) as i32);
    let request = |(from, to)| Request::new(ModeId::BOAT, water.centre(from), water.centre(to));
    let trips: Vec<_> = std::iter::repeat_with(|| (cell(), cell()))
        .filter(|&(from, to)| water.centre(from).distance(water.centre(to)) >= SHORTEST)
        .filter(|&trip| navigation.is_reachable(request(trip)))
        .filter_map(|trip| Some((trip, water.route(trip.0, trip.1)?)))
        .take(TRIPS)
        .collect();
    let (mut lengths, mut round_land) = (Vec::new(), Vec::new());
    for &(trip, peers) in &trips {
        let route = navigation.route(request(trip)).expect("the request is valid");
        assert_eq!(route.outcome(), Outcome::Reached);
        lengths.push(route.length() / peers);
        if route.length() > route.start().distance(route.end()) + 1.0 {
            round_land.push(trip);
        }
    }

    let mut race = |name: &str, trips: &[(Cell, Cell)], figures: &[(&str, f64)]| {
        let mut ours =
            || trips.iter().for_each(|trip| drop(black_box(navigation.route(request(*trip)))));
        let mut peer = || trips.iter().for_each(|trip| _ = black_box(water.route(trip.0, trip.1)));
        let times = in_turn(7, &mut [&mut ours, &mut peer]);
        let count = trips.len() as f64;
        let case = Case::new(name, times[0] / count)
            .peer("pathfinding", times[1] / count)
            .figure("trips", count);
        report.add(figures.iter().fold(case, |case, (name, value)| case.figure(name, *value)));
    };
    let figures = [
        ("mean_length_over_peer", lengths.iter().sum::<f64>() / lengths.len() as f64),
        ("worst_length_over_peer", lengths.iter().copied().fold(0.0, f64::max)),
    ];
    race("boat-ocracoke", &trips.iter().map(|(trip, _)| *trip).collect::<Vec<_>>(), &figures);
    race("boat-ocracoke-round-land", &round_land, &[]);
    report.add(boom("boat-ocracoke-boom", navigation, chart_ns));
}

/// Blocks of 20 m across, which the chart must take in: each in the water nearest a random point, so
/// that some are at sea and some by a bank.
pub fn boom(name: &str, mut navigation: Navigation, chart_ns: f64) -> Case {
    let size = navigation.map(MapId::FIRST).expect("there is a map").size();
    let mut chance = Chance::new(1);
    let lay_boom = |_| {
        let near = Point::new(chance.range(0.0, size.x), chance.range(0.0, size.y));
        let at = navigation.nearest_standing(ModeId::BOAT, near, f64::INFINITY);
        let boom = Shape::circle(at.expect("there is water").point, 10.0);
        timed(|| navigation.edit(Edit::new(MapId::FIRST, Change::Block, boom))).0
    };
    let edit_ns = median((0..21).map(lay_boom).collect());
    Case::new(name, edit_ns)
        .figure("chart_ms", chart_ns / 1e6)
        .figure("edits_per_build", chart_ns / edit_ns)
}
