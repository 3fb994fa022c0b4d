//! The whole runtime on the `continent` and `world-war` workloads, and how its cost grows along other axes.

mod bodies;
mod bursts;
mod game;
mod growth;
mod hitches;
mod idle;
mod knowledge;
mod plain_loop;
mod scale;
mod sleep;
mod stages;
mod step;
mod war;
mod wildlife;

use alife_bench::{CountingAllocator, Report, timed};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Making a world takes longer than measuring it, so each serves several cases in turn.
fn main() {
    let mut report = Report::from_arguments();
    let wants = |report: &Report, names: &[&str]| names.iter().any(|name| report.wants(name));
    if report.wants("everything-10k") {
        report.add(scale::measure("everything-10k", &mut game::Game::continent(10_000)).0);
    }
    if wants(&report, &["everything-100k", "knowledge-100k", "idle-900k", "step-100k"]) {
        let mut game = game::Game::continent(100_000);
        let start = game.runtime.snapshot().expect("a snapshot");
        report.add(scale::measure("everything-100k", &mut game).0);
        if report.wants("knowledge-100k") {
            report.add(knowledge::run(&game));
        }
        if report.wants("idle-900k") {
            report.add(idle::run(&mut game));
        }
        if report.wants("step-100k") {
            game.rewind(start);
            report.add(step::run(game));
        }
    }
    let mut continent = None;
    if wants(&report, &["everything-1m", "hitches-1m", "burst"]) {
        let mut game = game::Game::continent(1_000_000);
        let first_tick = timed(|| game.tick(|_, _| {})).0;
        let (case, steady) = scale::measure("everything-1m", &mut game);
        report.add(case.figure("first_tick_ms", first_tick / 1e6));
        continent = Some(steady);
        if report.wants("hitches-1m") {
            report.add(hitches::run("hitches-1m", &mut game));
        }
        if report.wants("burst") {
            bursts::run("burst", &mut game).into_iter().for_each(|case| report.add(case));
        }
    }
    war::run(&mut report, continent);
    if report.wants(sleep::NAME) {
        sleep::run().into_iter().for_each(|case| report.add(case));
    }
    if report.wants("herds-100k") {
        report.add(wildlife::run());
    }
    growth::run(&mut report);
    report.finish();
}
