//! Everything on: time by stage, counted work and memory.

use alife_bench::{Case, Report, allocations, bytes_in_use, timed};

use crate::game::{Game, TICKS_A_SECOND};
use crate::stages::by_stage;

/// The window that every size is measured in. The rush of first orders is long over, and walkers are
/// reaching their first corners. Until they have been once round, every leg needs a route.
const FROM: u64 = 240;
const SECONDS: u64 = 60;

pub fn run(report: &mut Report, name: &str, mut game: Game) -> Game {
    let built = bytes_in_use();
    game.run(FROM);
    assert!(!game.has_backlog());
    if !report.wants(name) {
        return game;
    }
    let (work, before, allocated) = (game.work(), game.runtime.counters(), allocations());
    let (ns, stages) = timed(|| by_stage(|| game.run(SECONDS)));
    let allocated = (allocations() - allocated) as f64 / (SECONDS * TICKS_A_SECOND) as f64;
    let (world, after, seconds) = (game.runtime.world(), game.runtime.counters(), SECONDS as f64);
    let memory = world.memory();
    let own_bytes = memory.rosters + memory.indexes + memory.orders;
    let case = Case::new(name, ns / seconds)
        .figure("ms_a_60hz_frame", ns / seconds / 60e6)
        .figure("work", (game.work() - work) / seconds)
        .figure("legs", (after.world.legs - before.world.legs) as f64 / seconds)
        .figure("routes", (after.routes.planned - before.routes.planned) as f64 / seconds)
        .figure("fights_under_way", game.runtime.fights().len() as f64)
        .figure("allocations_a_tick", allocated)
        .figure("megabytes", (game.first_bytes + bytes_in_use() - built) as f64 / 1e6)
        .figure("bytes_a_group", own_bytes as f64 / world.groups().count() as f64);
    let with_stage = |case: Case, (stage, ns): (&str, f64)| {
        case.figure(&format!("{stage}_ms"), ns / seconds / 1e6)
    };
    report.add(stages.into_iter().fold(case, with_stage));
    game
}
