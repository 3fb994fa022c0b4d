//! Supply lines: 200 sites with 1,000 haulers, and ten times both on ten times the ground.

use alife_bench::{Case, timed};
use alife_scenario::Source;

use crate::game::Game;

pub const NAME: &str = "growth-supply";
const SECONDS: u64 = 3600;
/// The distance between two sites, in metres.
const SPACING: usize = 3000;

/// A grid of sites, of which every fourth is a port. The forts use up more than the five haulers of
/// each site can bring at once, so that most haulers are at work.
fn world(sites: usize) -> String {
    let per_row = sites.isqrt();
    let (width, height) = (per_row * SPACING, sites.div_ceil(per_row) * SPACING);
    let mut text = format!(
        r#"terrain.open = [{width}, {height}]
        side = [{{ name = "blue" }}]
        force = [{{ side = "blue", template = "convoy", count = {}, at_sites = true, radius = 100, orders = "haul" }}]"#,
        sites * 5
    );
    for site in 0..sites {
        let (column, row) = (site % per_row, site / per_row);
        let at = [column, row].map(|step| step * SPACING + SPACING / 2);
        let economy = match (column % 2, row % 2) {
            (0, 0) => "stock = { supplies = 200000 }\nincome = { supplies = 400000 }",
            _ => "upkeep = { supplies = 100000 }\nwants = { supplies = 40000 }",
        };
        text += &format!(
            "\n[[site]]\nname = \"site-{site}\"\nat = {at:?}\nowner = \"blue\"\n{economy}"
        );
    }
    text
}

/// The time that an hour takes in nanoseconds, its counted work, and its deliveries.
fn play(sites: usize) -> [f64; 3] {
    let mut game = Game::of(&Source::text(NAME, world(sites), ""));
    let (time, ()) = timed(|| game.run(SECONDS));
    let counter = |name: &str| {
        game.runtime
            .behaviour_counters()
            .find(|(key, _)| key == name)
            .map_or(0.0, |(_, count)| count as f64)
    };
    let settlings = game.runtime.counters().world.settlings as f64;
    [
        time,
        game.work() + settlings + counter("quartermaster.work"),
        counter("quartermaster.deliveries"),
    ]
}

pub fn run() -> Case {
    let [small, large] = [200, 2000].map(play);
    Case::new(NAME, large[0])
        .figure("over_a_tenth", large[0] / small[0])
        .figure("work_over_a_tenth", large[1] / small[1])
        .figure("deliveries_over_a_tenth", large[2] / small[2])
        .figure("deliveries", large[2])
}
