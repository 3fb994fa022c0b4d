//! The same world twice, once with every side keeping contacts.

use alife_bench::{Case, median, timed};
use alife_runtime::world::knowledge::SideView;

use crate::game::Game;

const ROUNDS: usize = 9;
const SECONDS: u64 = 10;
/// Every group has had its first survey by then.
const WARM_UP: u64 = 30;

pub fn run(game: &Game) -> Case {
    let mut games = [game.twin(), game.twin()];
    games[1].runtime.set("world.knowledge.always", "true").expect("a live setting");
    games.iter_mut().for_each(|game| game.run(WARM_UP));
    let before = games[1].runtime.counters().world;
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (game, times) in games.iter_mut().zip(&mut times) {
            times.push(timed(|| game.run(SECONDS)).0 / SECONDS as f64);
        }
    }
    let ratio =
        median(times[1].iter().zip(&times[0]).map(|(with, without)| with / without).collect());
    let (runtime, seconds) = (&games[1].runtime, (ROUNDS as u64 * SECONDS) as f64);
    let (world, senses, after) = (runtime.world(), runtime.senses(), runtime.counters().world);
    let contacts = world.sides().map(|side| SideView::new(world, &senses, side).contacts().count());
    Case::new("knowledge-100k", median(times[1].clone()))
        .figure("time_added_percent", (ratio - 1.0) * 100.0)
        .figure("surveys", (after.sight_surveys - before.sight_surveys) as f64 / seconds)
        .figure("glances", (after.sight_glances - before.sight_glances) as f64 / seconds)
        .figure("work", (after.sight_work - before.sight_work) as f64 / seconds)
        .figure("contacts", contacts.sum::<usize>() as f64)
}
