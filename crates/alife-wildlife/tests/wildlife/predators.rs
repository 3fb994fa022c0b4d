//! Hunting and scavenging.

use alife_runtime::world::{Ban, Zone};
use alife_runtime::*;
use alife_wildlife::{PreyAttacked, Species};

use crate::game::{Game, builder, deer, plain, tuned, wolf};

#[test]
fn a_pack_hunts_only_as_much_as_it_eats() {
    let mut game = Game::new(plain(3000.0), &[deer(), tuned(wolf(), &[("births", "0")])]);
    game.spread("deer", 20);
    let pack = game.put("wolf", [1500.0, 1500.0]);
    game.until(12, |game| game.doing(pack).starts_with("resting at its den"));
    game.days(4);
    // Four wolves eat at most eight rations a day, which is a little over five deer.
    let preyed_on = game.population("deer").preyed_on;
    assert!((8..=26).contains(&preyed_on), "{preyed_on}");
    assert_eq!(
        game.news::<PreyAttacked>().iter().map(|it| u64::from(it.count)).sum::<u64>(),
        preyed_on
    );
    assert!(game.population("wolf").condition > 0.8);
    assert_eq!(game.runtime.counters().commands_refused, 0);
}

#[test]
fn a_pack_that_is_fed_keeps_to_its_range_and_sleeps_at_its_den() {
    let wolf = tuned(wolf(), &[("births", "0"), ("range", "800"), ("senses", "600")]);
    let mut game = Game::new(plain(6000.0), &[deer(), wolf]);
    game.spread("deer", 120);
    let (den, pack) = (Point::new(3000.0, 3000.0), game.put("wolf", [3000.0, 3000.0]));
    for _ in 0..3 * 24 {
        game.hours(1);
        assert!(game.place(pack).distance(den) < 2000.0);
        if game.world().time_of_day() == Span::from_hours(2) {
            assert!(game.place(pack).distance(den) < 20.0);
        }
    }
}

#[test]
fn prey_beyond_its_senses_is_not_hunted() {
    let wolf = tuned(wolf(), &[("senses", "200"), ("range", "100")]);
    let mut game = Game::new(plain(6000.0), &[tuned(deer(), &[("range", "100")]), wolf]);
    game.put("deer", [1000.0, 1000.0]);
    game.put("wolf", [2500.0, 1000.0]);
    game.hours(6);
    assert_eq!(game.news::<PreyAttacked>(), []);
    game.runtime.set("wildlife.wolf.senses", "5000").unwrap();
    game.until(6, |game| game.population("deer").preyed_on > 0);
}

#[test]
fn no_number_of_predators_wipes_out_their_prey() {
    for (seed, herds, packs) in [(1, 2, 30), (2, 10, 60), (3, 30, 1)] {
        let mut game = Game::of(builder(plain(3000.0), &[deer(), wolf()]).seed(seed));
        game.spread("deer", herds);
        game.spread("wolf", packs);
        game.days(20);
        let [deer, wolves] = ["deer", "wolf"].map(|species| game.animals(species));
        assert!(deer > 80 && wolves > 0, "seed {seed}: {deer} deer and {wolves} wolves");
    }
}

#[test]
fn two_grazers_with_one_diet_both_last() {
    let hare = tuned(Species::new("hare"), &[("appetite", "0.3"), ("births", "1.5")]);
    let bison = tuned(Species::new("bison"), &[("appetite", "2"), ("births", "0.3")]);
    let mut game = Game::new(plain(3000.0), &[hare, bison]);
    game.spread("hare", 10);
    game.spread("bison", 4);
    game.days(40);
    let counts = ["hare", "bison"].map(|species| game.animals(species));
    assert!(counts.iter().all(|count| *count > 16), "{counts:?}");
}

#[test]
fn predators_at_war_with_their_prey_do_not_slaughter_it() {
    let wolves = SideDefinition::new("wolves").enemy("animals");
    let mut game = Game::of(builder(plain(3000.0), &[deer(), wolf()]).side(wolves));
    game.spread("deer", 15);
    for east in [500.0, 1500.0, 2500.0] {
        game.runtime.edit().add_group(NewGroup::new("wolf", "wolves", [east, 1500.0])).unwrap();
    }
    // With ticks of a second, a pack that is placed beside a herd meets it before any behaviour runs.
    game.minutes(1);
    let at_first = game.runtime.totals().fights_started;
    game.days(6);
    assert_eq!(game.runtime.totals().fights_started, at_first);
    assert!(game.population("deer").preyed_on > 20 && game.animals("deer") > 60);
    assert!(game.animals("wolf") >= 8);
}

#[test]
fn scavengers_feed_on_the_fallen_until_those_rot() {
    for (wait, is_fed) in [(0, true), (25, false)] {
        let mut game = Game::new(plain(2000.0), &[Species::new("crow").eats(["carrion"])]);
        let squad = NewGroup::new("rifle-squad", "people", [1400.0, 1000.0]);
        let squad = game.runtime.edit().add_group(squad).unwrap();
        game.shoot(&[squad]);
        game.hours(wait);
        game.put("crow", [1000.0, 1000.0]);
        game.hours(8);
        assert_eq!(game.population("crow").condition > 0.8, is_fed);
    }
}

#[test]
fn nothing_is_hunted_where_fighting_is_banned() {
    let mut game = Game::new(plain(2000.0), &[deer(), wolf()]);
    let mut zone = Zone::default();
    (zone.centre, zone.radius, zone.bans) = ([1000.0, 1000.0].into(), 2000.0, vec![Ban::Fighting]);
    let zone = game.runtime.edit().add_zone(zone).unwrap();
    game.spread("deer", 8);
    game.spread("wolf", 2);
    game.hours(8);
    assert_eq!(game.population("deer").preyed_on, 0);
    game.runtime.edit().remove_zone(zone).unwrap();
    game.until(4, |game| game.population("deer").preyed_on > 0);
}
