//! A player sleeps for eight hours in the middle of a war on Malta.

use alife_bench::{Case, data_file, timed};
use alife_runtime::Span;
use alife_scenario::Source;

use crate::game::Game;

pub const NAME: &str = "sleep-malta";

pub fn run() -> Option<Case> {
    let path = data_file("../scenarios/malta.toml")?;
    let mut game = Game::of(&Source::find(path.to_str()?).expect("a scenario"));
    game.run(60);
    let before = game.runtime.totals();
    game.runtime.skip(Span::from_hours(8)).expect("a skip");
    let (ns, ()) = timed(|| {
        while game.runtime.time_owed() > Span::ZERO {
            game.tick(|_, _| {});
        }
    });
    let fights = game.runtime.totals().fights_started - before.fights_started;
    Some(Case::new(NAME, ns).figure("fights", fights as f64))
}
