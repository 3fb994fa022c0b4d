//! `alife route --scen`: the queries of a Moving AI benchmark.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use alife_core::text::decode;
use alife_navigation::Quality;
use alife_path::movingai::{self, Trip};
use alife_path::{Hierarchy, Query, Search};
use rayon::prelude::*;
use serde::Serialize;

use crate::failure::Failure;
use crate::files;
use crate::output::{Output, count, progress};
use crate::table::Table;

#[derive(Debug, Serialize)]
struct Solutions {
    routes: Vec<Solution>,
}

/// A query with no route has no length and no cells.
#[derive(Debug, Serialize)]
struct Solution {
    length: Option<f64>,
    optimal: f64,
    cells: Vec<[u32; 2]>,
}

/// Whether a file begins as a Moving AI map does, and no height map.
pub(super) fn is_map(path: &Path) -> bool {
    // Reading a pipe would take the start of a height map out of it.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let mut head = Vec::new();
    file.is_some_and(|file| file.take(64).read_to_end(&mut head).is_ok())
        && decode(&head).text.to_lowercase().contains("octile")
}

pub(super) fn needs_scenario(map: &Path) -> Failure {
    let beside = format!("{}.scen", map.display());
    let scenario = if Path::new(&beside).is_file() { &beside } else { "FILE.scen" };
    Failure::in_file(map, format!("is a Moving AI map; give its queries with --scen {scenario}"))
}

pub(super) fn run(
    map: &Path,
    scenario: &Path,
    quality: Quality,
    exact: bool,
    output: Output,
) -> Result<(), Failure> {
    let text = |path| files::read(path).map(|bytes| decode(&bytes).text.into_owned());
    let grid = movingai::parse_map(&text(map)?).map_err(|cause| Failure::in_file(map, cause))?;
    let trips = movingai::parse_scenario(&text(scenario)?, &grid)
        .map_err(|cause| Failure::in_file(scenario, cause))?;
    let quality = match quality {
        Quality::High => alife_path::Quality::High,
        Quality::Performance => alife_path::Quality::Performance,
        Quality::Balanced => alife_path::Quality::Balanced,
        _ => alife_path::Quality::Balanced,
    };
    let hierarchy = Hierarchy::build(grid, quality);
    let bar = progress("searching", trips.len() as u64);
    let routes = trips.par_iter().map_init(Search::new, |search, trip| {
        bar.inc(1);
        solve(search, &hierarchy, trip, exact)
    });
    let solutions = Solutions { routes: routes.collect() };
    drop(bar);
    output.result(&solutions, || describe(&solutions.routes))?;
    match solutions.routes.iter().position(|route| route.length.is_none()) {
        Some(index) => {
            Err(Failure::work(format!("{}: query {} has no route", scenario.display(), index + 1)))
        }
        None => Ok(()),
    }
}

fn solve(search: &mut Search, hierarchy: &Hierarchy, trip: &Trip, exact: bool) -> Solution {
    let query = Query::new(trip.start, trip.goal);
    let route = search.find(hierarchy, if exact { query.exact() } else { query }).ok();
    Solution {
        length: route.map(|route| route.length()),
        optimal: trip.optimal,
        cells: route.iter().flat_map(|route| route.turns()).map(|cell| [cell.x, cell.y]).collect(),
    }
}

fn describe(routes: &[Solution]) -> Table {
    let excess = |route: &Solution| {
        let length = route.length?;
        Some(if route.optimal > 0.0 { (length / route.optimal - 1.0).max(0.0) } else { 0.0 })
    };
    let excesses: Vec<f64> = routes.iter().filter_map(excess).collect();
    let over = |share: f64| format!("{:.2}% over optimal", share * 100.0);
    let mut table = Table::default();
    table.row([&"solved", &format!("{} of {}", count(excesses.len()), count(routes.len()))]);
    if !excesses.is_empty() {
        table.row([&"mean", &over(excesses.iter().sum::<f64>() / excesses.len() as f64)]);
        table.row([&"worst", &over(excesses.iter().copied().fold(0.0, f64::max))]);
    }
    table
}
