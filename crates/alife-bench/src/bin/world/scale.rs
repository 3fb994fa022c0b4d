//! Everything on, at ten thousand to a million groups; and what idle groups add.

use alife_bench::{Case, Report, allocations, bytes_in_use, median, timed};
use alife_runtime::{Chance, Filter, LoadOptions, NewGroup, Point};

use crate::game::{Game, TICKS_A_SECOND};
use crate::stages::by_stage;

/// The window that every size is measured in, by when the first rush of routes is over in all.
const FROM: u64 = 180;
const SECONDS: u64 = 30;
const REPLAYS: usize = 5;

fn started(groups: usize) -> Game {
    let mut game = Game::continent(groups, &[]);
    game.settle(0);
    game.run(FROM.saturating_sub(game.runtime.world().now().as_secs() as u64));
    game
}

pub fn run(report: &mut Report) {
    for (size, groups) in [("10k", 10_000), ("100k", 100_000), ("1m", 1_000_000)] {
        let (name, hitches) =
            (format!("everything-{size}"), groups == 1_000_000 && report.wants("hitches-1m"));
        if !report.wants(&name) && !hitches {
            continue;
        }
        let empty = bytes_in_use();
        let mut game = started(groups);
        let (work, allocated) = (game.work(), allocations());
        let mut stages = Vec::new();
        let (ns, ()) = timed(|| stages = by_stage(|| game.run(SECONDS)));
        let (memory, seconds) = (game.runtime.world().memory(), SECONDS as f64);
        let alive = game.runtime.world().groups().count() as f64;
        let case = Case::new(name, ns / seconds)
            .figure("ms_a_60hz_frame", ns / seconds / 60e6)
            .figure("work", (game.work() - work) / seconds)
            .figure(
                "allocations_a_tick",
                (allocations() - allocated) as f64 / seconds / TICKS_A_SECOND as f64,
            )
            .figure("megabytes", (bytes_in_use() - empty) as f64 / 1e6)
            .figure(
                "bytes_a_group",
                (memory.rosters + memory.indexes + memory.orders) as f64 / alive,
            );
        report.add(stages.into_iter().fold(case, |case, (stage, ns)| {
            case.figure(&format!("{stage}_ms"), ns / seconds / 1e6)
        }));
        if hitches {
            report.add(hitches_of(&mut game));
        }
    }
    if report.wants("idle-900k") {
        report.add(idle());
    }
}

/// Each tick's least time over several replays, which leaves out the machine's own noise.
fn hitches_of(game: &mut Game) -> Case {
    let start = game.runtime.snapshot().expect("a snapshot");
    let mut least = vec![f64::INFINITY; (SECONDS * TICKS_A_SECOND) as usize];
    for _ in 0..REPLAYS {
        game.runtime.restore(start.clone(), &LoadOptions::resume()).expect("its own snapshot");
        // Everyone looks once after a load, which belongs to the load.
        game.run(2);
        least.iter_mut().for_each(|least| *least = least.min(timed(|| game.tick(|_, _| {})).0));
    }
    let mean = least.iter().sum::<f64>() / least.len() as f64;
    least.sort_by(f64::total_cmp);
    let rare = least[least.len() * 999 / 1000];
    Case::new("hitches-1m", rare)
        .figure("mean_tick_us", mean / 1e3)
        .figure("over_mean", rare / mean)
}

/// The same busy world twice, once with 900,000 more groups that stand far from any enemy.
fn idle() -> Case {
    let mut games = [started(100_000), started(100_000)];
    let (runtime, mut chance) = (&mut games[1].runtime, Chance::new(1));
    let [width, height] = runtime.world().maps()[0].size;
    let mut added = 0;
    while added < 900_000 {
        let (world, at) =
            (runtime.world(), Point::new(chance.range(0.0, width), chance.range(0.0, height)));
        let Some(side) =
            world.nearest_group(at, 2000.0, &Filter::default()).map(|group| group.side())
        else {
            continue;
        };
        let watched = runtime
            .spawner()
            .observers()
            .any(|observer| observer.pose.place.point.distance(at) < 4000.0);
        if !watched
            && world.nearest_group(at, 4000.0, &Filter::sides(world.at_odds_with(side))).is_none()
        {
            let new = NewGroup::new("rifle-squad", world.side_name(side), at);
            runtime.edit().add_group(new).expect("a place on the map");
            added += 1;
        }
    }
    games.iter_mut().for_each(|game| game.run(5));
    let (before, mut times) = (games.each_ref().map(Game::work), [Vec::new(), Vec::new()]);
    for _ in 0..REPLAYS {
        games
            .iter_mut()
            .zip(&mut times)
            .for_each(|(game, times)| times.push(timed(|| game.run(10)).0 / 10.0));
    }
    let ([busy, both], work) = (times.map(median), [0, 1].map(|at| games[at].work() - before[at]));
    Case::new("idle-900k", both)
        .figure("time_added_percent", (both / busy - 1.0) * 100.0)
        .figure("work_added_percent", (work[1] / work[0] - 1.0) * 100.0)
}
