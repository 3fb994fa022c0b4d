//! The same busy world twice, once with 900,000 more groups that stand far from any enemy.

use alife_bench::{Case, median, timed};
use alife_runtime::{Chance, Filter, NewGroup, Point, Runtime};

use crate::game::Game;

const IDLE: usize = 900_000;
const ROUNDS: usize = 9;
const SECONDS: u64 = 10;
/// How far the idle stand from every enemy and player, in metres.
const FAR: f64 = 4000.0;

/// They stand among the busy groups of their side, so the index holds both together.
fn add_idle(runtime: &mut Runtime) {
    let (world, mut chance) = (runtime.world(), Chance::new(1));
    let players: Vec<Point> = runtime.spawner().observers().map(|it| it.pose.place.point).collect();
    let is_far = |group: &alife_runtime::world::Group<'_>| {
        let (at, enemies) = (group.place().point, Filter::sides(world.at_odds_with(group.side())));
        players.iter().all(|player| player.distance(at) > FAR)
            && world.nearest_group(at, FAR, &enemies).is_none()
    };
    let homes = world.groups().filter(is_far);
    let homes: Vec<_> =
        homes.map(|it| (it.place().point, world.side_name(it.side()).to_owned())).collect();
    for (home, side) in homes.iter().cycle().take(IDLE) {
        let new = NewGroup::new("rifle-squad", side, chance.point_within(*home, 500.0));
        runtime.edit().add_group(new).expect("a place on the map");
    }
}

pub fn run(busy: &mut Game) -> Case {
    let mut both = busy.twin();
    add_idle(&mut both.runtime);
    let mut games = [busy, &mut both];
    games.iter_mut().for_each(|game| game.run(5));
    let (before, mut times) = (games.each_ref().map(|game| game.work()), [Vec::new(), Vec::new()]);
    for _ in 0..ROUNDS {
        for (game, times) in games.iter_mut().zip(&mut times) {
            times.push(timed(|| game.run(SECONDS)).0 / SECONDS as f64);
        }
    }
    let work = [0, 1].map(|at| games[at].work() - before[at]);
    let ratio = median(times[1].iter().zip(&times[0]).map(|(both, busy)| both / busy).collect());
    Case::new("idle-900k", median(times[1].clone()))
        .figure("time_added_percent", (ratio - 1.0) * 100.0)
        .figure("work_added_percent", (work[1] / work[0] - 1.0) * 100.0)
}
