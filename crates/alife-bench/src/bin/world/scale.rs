//! Everything on: time by stage, counted work and memory.

use alife_bench::{Case, allocations, bytes_in_use, timed};

use crate::game::{Game, TICKS_A_SECOND};
use crate::stages::by_stage;

/// The window that every size is measured in. The rush of first orders is long over, and walkers are
/// reaching their first corners. Until they have been once round, every leg needs a route.
const FROM: u64 = 240;
const SECONDS: u64 = 60;

/// What a simulated second takes, and the memory in use.
#[derive(Debug, Clone, Copy)]
pub struct Steady {
    pub ns: f64,
    pub work: f64,
    pub bytes: f64,
}

pub fn measure(name: &str, game: &mut Game) -> (Case, Steady) {
    game.run(FROM - game.runtime.world().now().as_micros() / 1_000_000);
    let (work, before, allocated) = (game.work(), game.runtime.counters(), allocations());
    let (ns, stages) = timed(|| by_stage(|| game.run(SECONDS)));
    let allocated = (allocations() - allocated) as f64 / (SECONDS * TICKS_A_SECOND) as f64;
    let (world, after, seconds) = (game.runtime.world(), game.runtime.counters(), SECONDS as f64);
    let memory = world.memory();
    let own_bytes = memory.rosters + memory.indexes + memory.orders;
    let bytes = (bytes_in_use() - game.bytes_before) as f64;
    let steady = Steady { ns: ns / seconds, work: (game.work() - work) / seconds, bytes };
    let totals = game.runtime.totals();
    let case = Case::new(name, steady.ns)
        .figure("ms_a_60hz_frame", ns / seconds / 60e6)
        .figure("work", steady.work)
        .figure("moving_percent", game.moving_share() * 100.0)
        .figure("fights_so_far", totals.fights_started as f64)
        .figure("captures_so_far", totals.sites_captured as f64)
        .figure("longest_route_wait_s", after.routes.longest_wait.as_secs_f64())
        .figure("backlog", game.backlog() as f64)
        .figure("legs", (after.world.legs - before.world.legs) as f64 / seconds)
        .figure("routes", (after.routes.planned - before.routes.planned) as f64 / seconds)
        .figure("fights_under_way", game.runtime.fights().len() as f64)
        .figure("allocations_a_tick", allocated)
        .figure("megabytes", bytes / 1e6)
        .figure("bytes_a_group", own_bytes as f64 / world.groups().count() as f64);
    let with_stage = |case: Case, (stage, ns): (&str, f64)| {
        case.figure(&format!("{stage}_ms"), ns / seconds / 1e6)
    };
    (stages.into_iter().fold(case, with_stage), steady)
}
