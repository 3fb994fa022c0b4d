//! The whole runtime on the `continent` workload, and how its cost grows along other axes.

mod bodies;
mod bursts;
mod probe;
mod game;
mod growth;
mod hitches;
mod idle;
mod knowledge;
mod plain_loop;
mod scale;
mod stages;
mod step;
mod wildlife;

use alife_bench::{CountingAllocator, Report};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Making a world takes longer than measuring it, so each serves several cases in turn.
fn main() {
    if std::env::args().nth(1).as_deref() == Some("probe") { return probe::run(); }
    let mut report = Report::from_arguments();
    let wants = |report: &Report, names: &[&str]| names.iter().any(|name| report.wants(name));
    if report.wants("everything-10k") {
        scale::run(&mut report, "everything-10k", game::Game::continent(10_000));
    }
    if wants(&report, &["everything-100k", "knowledge-100k", "idle-900k", "step-100k"]) {
        let game = game::Game::continent(100_000);
        let start = game.runtime.snapshot().expect("a snapshot");
        let mut game = scale::run(&mut report, "everything-100k", game);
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
    if wants(&report, &["everything-1m", "hitches-1m", "burst"]) {
        let mut game = scale::run(&mut report, "everything-1m", game::Game::continent(1_000_000));
        if report.wants("hitches-1m") {
            report.add(hitches::run(&mut game));
        }
        if report.wants("burst") {
            bursts::run(&mut game).into_iter().for_each(|case| report.add(case));
        }
    }
    if report.wants("herds-100k") {
        report.add(wildlife::run());
    }
    growth::run(&mut report);
    report.finish();
}
