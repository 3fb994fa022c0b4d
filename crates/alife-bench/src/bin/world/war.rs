//! The preset `world-war`: how it starts, and a steady minute beside a tenth of it and `continent`.

use alife_bench::{Case, Report, timed};

use crate::game::{Game, TICKS_A_SECOND};
use crate::scale::{self, Steady};
use crate::{bursts, hitches};

/// For so many seconds the start is watched.
const START: u64 = 90;

/// The first minute and a half. `all_moving_s` is when nine tenths as many move as at its end, and
/// under a thousandth of the groups wait for an order to begin or for a route.
fn start(game: &mut Game) -> Case {
    let (mut ticks, mut seconds) = (Vec::new(), Vec::new());
    for _ in 0..START {
        for _ in 0..TICKS_A_SECOND {
            game.report();
            ticks.push(timed(|| game.tick(|_, _| {})).0);
        }
        seconds.push((game.moving_share(), game.backlog()));
    }
    let (moving, few) = (game.moving_share(), game.runtime.world().groups().count() as u64 / 1000);
    let is_under_way = |(share, backlog): &(f64, u64)| *share >= 0.9 * moving && *backlog <= few;
    let under_way = seconds.iter().position(is_under_way).map_or(f64::NAN, |at| at as f64 + 1.0);
    Case::new("war-start-1m", ticks.iter().copied().fold(0.0, f64::max))
        .figure("first_tick_ms", ticks[0] / 1e6)
        .figure("mean_tick_ms", ticks.iter().sum::<f64>() / ticks.len() as f64 / 1e6)
        .figure("all_moving_s", under_way)
}

pub fn run(report: &mut Report, continent: Option<Steady>) {
    if report.wants("war-10k") {
        report.add(scale::measure("war-10k", &mut Game::world_war(10_000)).0);
    }
    let mut tenth = None;
    if report.wants("war-100k") {
        let (case, steady) = scale::measure("war-100k", &mut Game::world_war(100_000));
        report.add(case);
        tenth = Some(steady);
    }
    if !["war-start-1m", "war-1m", "war-hitches-1m", "war-burst"].iter().any(|it| report.wants(it))
    {
        return;
    }
    let mut game = Game::world_war(1_000_000);
    report.add(start(&mut game));
    let (mut case, steady) = scale::measure("war-1m", &mut game);
    if let Some(continent) = continent {
        case = case.figure("over_continent", steady.ns / continent.ns);
    }
    if let Some(tenth) = tenth {
        case = (case.figure("time_over_a_tenth", steady.ns / tenth.ns))
            .figure("work_over_a_tenth", steady.work / tenth.work)
            .figure("memory_over_a_tenth", steady.bytes / tenth.bytes);
    }
    report.add(case);
    if report.wants("war-hitches-1m") {
        report.add(hitches::run("war-hitches-1m", &mut game));
    }
    if report.wants("war-burst") {
        bursts::run("war-burst", &mut game).into_iter().for_each(|case| report.add(case));
    }
}
