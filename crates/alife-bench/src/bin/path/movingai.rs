//! The 200 longest queries of each Moving AI scenario, against jump point search, which does not
//! prepare, and a subgoal graph, which does.

use std::fs::read_to_string;
use std::hint::black_box;
use std::path::Path;

use alife_bench::{Case, Report, bytes_in_use, data_file, in_turn, timed};
use alife_path::movingai::{parse_map, parse_scenario};
use alife_path::{BLOCKED, Cell, CostGrid, Hierarchy, NoOverlay, Quality, Search};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;

use crate::subgoals::Subgoals;
use crate::workload::{Trip, excess, queries, route_all, route_costs};

const LONGEST: usize = 200;

pub fn run(report: &mut Report) {
    if !report.wants("movingai-") {
        return;
    }
    let Some(folder) = data_file("movingai") else { return };
    let entries = folder.read_dir().expect("the folder of maps can be read");
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "map"));
    files.sort();
    for file in files {
        let name = format!("movingai-{}", file.file_stem().unwrap_or_default().display());
        if report.wants(&name) {
            report.add(race(name, &file));
        }
    }
}

fn race(name: String, file: &Path) -> Case {
    let read = |file: &Path| read_to_string(file).expect("the map and its scenario can be read");
    let grid = parse_map(&read(file)).expect("the map is sound");
    let scenario = parse_scenario(&read(&file.with_extension("map.scen")), &grid);
    let mut scenario = scenario.expect("the scenario is sound");
    scenario.sort_by(|a, b| b.optimal.total_cmp(&a.optimal));
    let (trips, least): (Vec<Trip>, Vec<f64>) =
        scenario.iter().map(|trip| ((trip.start, trip.goal), trip.optimal)).unzip();

    let peer = peer_grid(&grid);
    let one_thread = &crate::upkeep::pools()[0];
    let (build_ns, map) =
        timed(|| one_thread.install(|| Hierarchy::build(grid, Quality::Balanced)));
    let (mean, worst) = excess(&route_costs(&map, &trips, |query| query), &least);
    let long = &trips[..LONGEST.min(trips.len())];
    let (all_ns, _) = timed(|| route_all(&mut Search::new(), &map, &NoOverlay, &queries(&trips)));
    let (mut search, queries) = (Search::new(), queries(long));
    let mut ours = || _ = route_all(&mut search, &map, &NoOverlay, &queries);
    let mut theirs = || {
        for &(start, goal) in long {
            let route = peer.get_path_single_goal(point(start), point(goal), false);
            assert_eq!(black_box(route).and_then(|mut cells| cells.pop()), Some(point(goal)));
        }
    };
    let before = bytes_in_use();
    let (prepare_ns, mut subgoals) = timed(|| Subgoals::new(map.grid()));
    let (subgoal_bytes, mut cells) = (bytes_in_use() - before, Vec::new());
    for (&(start, goal), least) in long.iter().zip(&least) {
        subgoals.route(start, goal, &mut cells);
        let cost = map.grid().route_cost(&cells).expect("the peer's route is legal");
        assert!((cost / least - 1.0).abs() < 1e-4, "the peer's route is the shortest");
    }
    let mut prepared = || {
        for &(start, goal) in long {
            subgoals.route(start, goal, &mut cells);
            black_box(&cells);
        }
    };
    // Short runs are the noisy ones, so they get more rounds.
    let rounds = if least[0] < 700.0 { 9 } else { 3 };
    let times = in_turn(rounds, &mut [&mut ours, &mut theirs, &mut prepared]);
    Case::new(name, times[0] / long.len() as f64)
        .peer("grid_pathfinding", times[1] / long.len() as f64)
        .peer("subgoal graph", times[2] / long.len() as f64)
        .figure("grid_pathfinding_us", times[1] / long.len() as f64 / 1e3)
        .figure("subgoals_us", times[2] / long.len() as f64 / 1e3)
        .figure("all_queries_us", all_ns / trips.len() as f64 / 1e3)
        .figure("build_ms", build_ns / 1e6)
        .figure("mb", map.memory_bytes() as f64 / 1e6)
        .figure("subgoals_build_ms", prepare_ns / 1e6)
        .figure("subgoals_mb", subgoal_bytes as f64 / 1e6)
        .figure("mean_excess_percent", mean)
        .figure("worst_excess_percent", worst)
}

/// The peer runs without its improved pruning. It may cut corners, which we may not.
fn peer_grid(grid: &CostGrid) -> PathingGrid {
    let mut peer = PathingGrid::new(grid.width() as usize, grid.height() as usize, true);
    (peer.allow_diagonal_move, peer.improved_pruning) = (true, false);
    for (y, row) in (0..).zip(grid.rows()) {
        for (x, &cost) in (0..).zip(row) {
            peer.set(x, y, cost == BLOCKED);
        }
    }
    peer.initialize();
    peer.generate_components();
    peer
}

fn point(cell: Cell) -> Point {
    Point::new(cell.x as i32, cell.y as i32)
}
