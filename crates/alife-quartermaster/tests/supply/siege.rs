//! The `convoy` preset: the fort holds with its road open, and falls with it cut.

use alife_runtime::*;
use alife_scenario::Source;

const SIEGE: Span = Span::from_hours(12);

/// In how many of 20 sieges the fort is ever taken, with so many tanks in the pass.
fn falls(tanks: &str) -> usize {
    let source = Source::find("convoy").unwrap().set("force.1.count", tanks).set("time.tick", "1s");
    let scenario = source.read().unwrap();
    let falls = |seed: &u64| {
        let mut game = scenario.clone().with_seed(*seed).build().unwrap().runtime;
        let fort = game.world().site_named("Fort").unwrap().id();
        let is_lost =
            |game: &Runtime| game.world().site(fort).unwrap().owned_since() > WorldTime::ZERO;
        while game.world().now() < WorldTime::ZERO + SIEGE && !is_lost(&game) {
            game.advance(Span::from_secs(1));
            while game.poll_event().is_some() {}
        }
        // A fort that nobody attacked would prove nothing.
        assert!(game.totals().fights_started >= 5, "seed {seed}");
        is_lost(&game)
    };
    let count = (1..=20).filter(falls).count();
    println!("With {tanks} tanks in the pass, the fort fell in {count} of 20 sieges.");
    count
}

#[test]
fn a_besieged_garrison_holds_with_its_road_open() {
    assert!(falls("0") <= 4);
}

#[test]
fn a_besieged_garrison_falls_with_its_road_cut() {
    assert!(falls("6") >= 16);
}
