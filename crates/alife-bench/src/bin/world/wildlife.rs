//! 100,000 herds, against as many patrols on the same land.

use alife_bench::{Case, timed};
use alife_scenario::Source;

use crate::game::Game;

/// The land and the players of `continent`, with nobody at war.
const LAND: &str = r#"
groups = 100000
terrain = { landform = "continent", density = 8 }
side = [{ name = "blue" }]
player = [{ kind = "foot", count = 48 }, { kind = "vehicle", count = 16 }]
"#;

const PATROLS: &str = r#"force = [{ side = "blue", orders = "patrol" }]"#;

/// The herds are about twice what the forage bears, so they move on often.
const HERDS: &str = r#"
species = [{ name = "deer" }, { name = "wolf", eats = ["deer"] }]
force = [{ side = "blue", template = "deer", count = 85 }, { side = "blue", template = "wolf", count = 15 }]
"#;

/// From eight in the morning, so that nobody sleeps. A herd may stay in one place for three hours.
const HOURS: u64 = 6;

pub fn run() -> Case {
    let source = |forces| Source::text("bench.toml", format!("{LAND}{forces}"), "");
    let mut games = [PATROLS, HERDS].map(|forces| Game::of(&source(forces)));
    let (mut totals, mut worst_hour) = ([0.0; 2], 0.0_f64);
    for _ in 0..HOURS {
        let mut times = [0.0; 2];
        for _ in 0..60 {
            for (game, time) in games.iter_mut().zip(&mut times) {
                *time += timed(|| game.run(60)).0;
            }
        }
        worst_hour = worst_hour.max(times[1] / times[0]);
        totals = [totals[0] + times[0], totals[1] + times[1]];
    }
    assert!(games.iter().all(|game| game.backlog() <= 200), "work was put off");
    let (runtime, seconds) = (&games[1].runtime, (HOURS * 3600) as f64);
    let reviews = runtime.behaviour_counters().find(|(name, _)| name == "wildlife.reviews");
    Case::new("herds-100k", totals[1] / seconds)
        .figure("times_patrols", totals[1] / totals[0])
        .figure("times_patrols_in_worst_hour", worst_hour)
        .figure("reviews", reviews.expect("a counter").1 as f64 / seconds)
        .figure("herds", runtime.world().groups().count() as f64)
}
