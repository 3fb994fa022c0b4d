//! Building, loading and editing a hierarchy.

use alife_bench::{Case, Report, median, timed};
use alife_core::Chance;
use alife_path::{BLOCKED, Cell, Hierarchy, Quality};

use crate::workload::{GROUND, weighted_grid};

/// Pools of one thread and of two.
pub fn pools() -> [rayon::ThreadPool; 2] {
    [1, 2].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start")
    })
}

pub fn run(report: &mut Report) {
    for (side, rounds) in [(1024, 9), (4096, 1)] {
        let [build, load, edit] = ["build", "load", "edit"].map(|case| format!("{case}-{side}"));
        if ![&build, &load, &edit].iter().any(|name| report.wants(name)) {
            continue;
        }
        let grid = weighted_grid(side);
        let [one, two] = pools();
        let built = || Hierarchy::build(grid.clone(), Quality::Balanced);
        let (mut samples, mut last) = ([const { Vec::new() }; 3], None);
        for _ in 0..rounds {
            let (alone_ns, map) = timed(|| one.install(built));
            let (shared_ns, again) = timed(|| two.install(built));
            let bytes = map.to_bytes();
            let (load_ns, loaded) = timed(|| one.install(|| Hierarchy::from_bytes(&bytes)));
            assert!(again == map && loaded.expect("the bytes are sound") == map);
            samples
                .iter_mut()
                .zip([alone_ns, shared_ns, load_ns])
                .for_each(|(all, ns)| all.push(ns));
            last = Some((map, bytes));
        }
        let (times, (map, bytes)) = (samples.map(median), last.expect("there was a round"));
        report.add(Case::new(build, times[0]).figure("two_threads_speedup", times[0] / times[1]));
        let baked_per_cell = bytes.len() as f64 / f64::from(side * side);
        report.add(Case::new(load, times[2]).figure("baked_bytes_per_cell", baked_per_cell));

        let edits = edit_times(map);
        let mean = edits.iter().sum::<f64>() / edits.len() as f64;
        report.add(
            Case::new(edit, mean)
                .figure("edits_per_build", times[0] / mean)
                .figure("worst_us", edits.iter().fold(0.0, |worst, ns| ns.max(worst)) / 1e3)
                .figure("median_us", median(edits) / 1e3),
        );
    }
}

/// Times 200 edits of 3 × 3 cells, which in turn block, pave, spoil and level the ground.
fn edit_times(mut map: Hierarchy) -> Vec<f64> {
    let (mut chance, last) = (Chance::new(1).purpose("edits"), map.grid().width() - 3);
    let costs = [BLOCKED, GROUND / 2, GROUND * 10, GROUND].into_iter().cycle().take(200);
    let times = costs.map(|cost| {
        let (x, y) = (chance.between(0, last), chance.between(0, last));
        let patch: Vec<_> = (0..9).map(|at| (Cell::new(x + at % 3, y + at / 3), cost)).collect();
        timed(|| map.edit(&patch).expect("the patch is on the grid")).0
    });
    let times = times.collect();
    assert!(map == Hierarchy::build(map.grid().clone(), map.quality()));
    times
}
