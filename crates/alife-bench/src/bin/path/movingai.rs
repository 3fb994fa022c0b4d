//! The 200 longest queries of each Moving AI scenario, against jump point search.

use std::fs::read_to_string;
use std::hint::black_box;
use std::path::Path;

use alife_bench::{Case, Report, data_file, in_turn};
use alife_path::movingai::{parse_map, parse_scenario};
use alife_path::{BLOCKED, Cell, CostGrid, Hierarchy, NoOverlay, Quality, Search};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;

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
    let map = Hierarchy::build(grid, Quality::Balanced);
    let (mean, worst) = excess(&route_costs(&map, &trips, |query| query), &least);
    let long = &trips[..LONGEST.min(trips.len())];
    let (mut search, queries) = (Search::new(), queries(long));
    let mut ours = || _ = route_all(&mut search, &map, &NoOverlay, &queries);
    let mut theirs = || {
        for &(start, goal) in long {
            let route = peer.get_path_single_goal(point(start), point(goal), false);
            assert_eq!(black_box(route).and_then(|mut cells| cells.pop()), Some(point(goal)));
        }
    };
    // Short runs are the noisy ones, so they get more rounds.
    let rounds = if least[0] < 700.0 { 9 } else { 3 };
    let times = in_turn(rounds, &mut [&mut ours, &mut theirs]);
    Case::new(name, times[0] / long.len() as f64)
        .peer("grid_pathfinding", times[1] / long.len() as f64)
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
