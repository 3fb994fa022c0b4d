//! How far the rare slow tick is from the mean.

use alife_bench::{Case, timed};

use crate::game::Game;

const REPLAYS: usize = 3;
/// A minute, in which every commander reviews its war.
const TICKS: usize = 2400;

/// Each tick's least time over several replays, which leaves out the machine's own noise.
pub fn run(name: &str, game: &mut Game) -> Case {
    let (start, bodies) = (game.runtime.snapshot().expect("a snapshot"), game.bodies.clone());
    let mut least = vec![f64::INFINITY; TICKS];
    for replay in 0..REPLAYS {
        if replay > 0 {
            game.rewind(start.clone());
            game.bodies.clone_from(&bodies);
        }
        // Everyone near a hostile looks once after a load, which belongs to the load.
        game.run(2);
        for least in &mut least {
            game.report();
            *least = least.min(timed(|| game.tick(|_, _| {})).0);
        }
    }
    let mean = least.iter().sum::<f64>() / TICKS as f64;
    least.sort_by(f64::total_cmp);
    let rare = least[(TICKS * 999).div_ceil(1000) - 1];
    Case::new(name, rare)
        .figure("mean_tick_us", mean / 1e3)
        .figure("over_mean", rare / mean)
        .figure("worst_over_mean", least[TICKS - 1] / mean)
}
