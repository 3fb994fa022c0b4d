//! How far the rare slow tick is from the mean.

use alife_bench::{Case, timed};

use crate::game::Game;

const REPLAYS: usize = 5;
const TICKS: usize = 1000;

/// Each tick's least time over several replays, which leaves out the machine's own noise.
pub fn run(game: &mut Game) -> Case {
    let start = game.runtime.snapshot().expect("a snapshot");
    let mut least = vec![f64::INFINITY; TICKS];
    for replay in 0..REPLAYS {
        if replay > 0 {
            game.rewind(start.clone());
        }
        // Everyone near a hostile looks once after a load, which belongs to the load.
        game.run(2);
        least.iter_mut().for_each(|least| *least = least.min(timed(|| game.tick(|_, _| {})).0));
    }
    let mean = least.iter().sum::<f64>() / TICKS as f64;
    least.sort_by(f64::total_cmp);
    let rare = least[(TICKS * 999).div_ceil(1000) - 1];
    Case::new("hitches-1m", rare)
        .figure("mean_tick_us", mean / 1e3)
        .figure("over_mean", rare / mean)
        .figure("worst_over_mean", least[TICKS - 1] / mean)
}
