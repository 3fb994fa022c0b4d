//! Goods go from where they are spare to where they are wanted.

use alife_runtime::world::{Part, Sink};
use alife_runtime::*;
use alife_sandbox::Twin;
use alife_scenario::Source;

use crate::game::*;

const HOUR: u64 = 3600;

#[test]
fn a_fort_lives_on_deliveries_and_two_are_not_sent_for_one_need() {
    let mut game = Game::of(&Source::text("as-written.toml", PORT_AND_FORT, ""));
    for minute in 0..8 * 60 {
        game.run(60);
        assert!(game.laden().len() <= 1, "at minute {minute}");
        assert!(minute < 60 || (150..=300).contains(&game.stock("Fort")), "at minute {minute}");
    }
    let total = game.world().goods_total("supplies");
    assert_eq!((total.created, total.destroyed), (4800, 0));
    assert!((750..850).contains(&total.used), "{total:?}");
}

#[test]
fn a_need_that_one_convoy_cannot_carry_gets_as_many_as_it_takes() {
    let text =
        at_war(&force("convoy", [1000, 3000], "haul")).replace("supplies = 300", "supplies = 4800");
    let mut game = Game::new(&text);
    game.run(60);
    assert_eq!(game.laden().len(), 1);
    let mut game = Game::new(&text.replace("4800", "8000").replace("5000", "50000"));
    game.run(60);
    assert_eq!(game.laden().len(), 2);
}

#[test]
fn the_most_urgent_need_is_served_first_however_far_it_is() {
    let near = site(
        "Near",
        [2000, 3000],
        "stock = { supplies = 100 }\nupkeep = { supplies = 10 }\nwants = { supplies = 900 }",
    );
    let mut game = Game::new(&at_war(&near).replace("count = 2", "count = 1"));
    game.until(HOUR, |game| !game.deliveries("Fort").is_empty());
    assert!(game.deliveries("Near").is_empty());
    game.until(HOUR, |game| !game.deliveries("Near").is_empty());
}

#[test]
fn one_convoy_brings_several_goods() {
    let text = at_war("").replace("{ supplies = 5000 }", "{ supplies = 5000, salt = 90 }");
    let mut game = Game::new(&text.replace("{ supplies = 300 }", "{ supplies = 300, salt = 40 }"));
    game.run(600);
    assert_eq!((game.deliveries("Fort"), game.counter("hauls")), (vec![40, 300], 1));
}

#[test]
fn a_failed_delivery_never_stops_later_ones() {
    type Mishap = fn(&mut Game, GroupId);
    let mishaps: [Mishap; 5] = [
        |game, convoy| game.edit().remove_group(convoy, Sink::Deleted).unwrap(),
        |game, convoy| game.edit().clear_orders(convoy).unwrap(),
        |game, convoy| _ = game.edit().replace_orders(convoy, Order::hold(Span::MAX)).unwrap(),
        |game, convoy| game.edit().set_role(convoy, None).unwrap(),
        |game, convoy| {
            let fleet: Vec<_> =
                game.world().group(convoy).unwrap().vehicles().map(|it| it.id()).collect();
            fleet.into_iter().for_each(|it| game.edit().destroy(it, None).unwrap());
        },
    ];
    for (number, mishap) in mishaps.into_iter().enumerate() {
        let mut game = Game::new(&at_war(""));
        game.run(200);
        let convoy = game.laden()[0].id();
        mishap(&mut game, convoy);
        game.run(4 * HOUR);
        assert!(game.deliveries("Fort").len() >= 3 && game.stock("Fort") > 150, "mishap {number}");
    }
}

#[test]
fn a_convoy_that_loses_its_lead_truck_or_its_engines_goes_on_or_fails_in_time() {
    let mut game = Game::new(&at_war(""));
    game.run(200);
    let lead = game.laden()[0].vehicles().next().unwrap().id();
    game.edit().destroy(lead, None).unwrap();
    game.run(400);
    assert_eq!(game.deliveries("Fort"), [285]);

    let mut game = Game::new(&at_war(""));
    game.run(20);
    let fleet: Vec<_> = game.laden()[0].vehicles().map(|it| it.id()).collect();
    fleet.into_iter().for_each(|it| game.edit().set_damage(it, Part::Engine, 1.0).unwrap());
    game.until(HOUR + 900, |game| game.stock("Fort") > 100);
}

#[test]
fn none_drives_into_a_base_that_has_fallen_and_its_load_goes_back() {
    let mut game = Game::new(&at_war(""));
    game.run(300);
    let fort = game.site("Fort");
    game.edit().set_owner(fort, Some("red")).unwrap();
    for _ in 0..60 {
        game.run(30);
        assert!(game.with_role("haul").iter().all(|it| it.place().point.x < 6600.0));
    }
    assert_eq!((game.deliveries("Fort"), game.deliveries("Port")), (vec![], vec![300]));
    game.edit().set_owner(fort, Some("blue")).unwrap();
    game.until(900, |game| game.stock("Fort") > 0);
}

#[test]
fn goods_go_through_a_gate() {
    let maps = "[[map]]\nname = 'hills'\nopen = [4000, 4000]\n[[gate]]\nfrom = [3000, 3000]\nto = [100, 100]\nto_map = 'hills'\n";
    let mut game =
        Game::new(&at_war(maps).replace("at = [10000, 3000]", "at = [3000, 3000]\nmap = 'hills'"));
    game.until(600, |game| game.stock("Fort") == 300);
}

#[test]
fn goods_go_by_road_by_sea_and_by_road_again() {
    let (folder, store) = (strait(), "wants = { supplies = 400 }");
    let sites = [
        site("Farm", [200, 1000], "income = { supplies = 600 }"),
        site("West", [1400, 1000], store),
        site("East", [4600, 1000], store),
        site("Fort", [5800, 1000], "upkeep = { supplies = 60 }"),
    ];
    let forces = [("convoy", 200), ("patrol-boat", 1700), ("convoy", 5800)];
    let forces = forces.map(|(template, x)| force(template, [x, 1000], "haul"));
    let mut game = Game::of(&on_strait(&folder, &(sites.concat() + &forces.concat())));
    game.run(4 * HOUR);
    for _ in 0..20 {
        game.run(HOUR);
        assert!(game.stock("Fort") > 30, "at {}", game.world().now());
    }
    assert_eq!(game.with_role("haul").iter().flat_map(|it| it.vehicles()).count(), 7);
}

#[test]
fn a_chain_of_recipes_over_three_sites_restarts_from_nothing() {
    let mine = site(
        "Mine",
        [3000, 1000],
        "recipes = [{ takes = { tools = 1 }, gives = { ore = 9 }, rate = 4 }]",
    );
    let forge = site(
        "Forge",
        [3000, 5000],
        "recipes = [{ takes = { ore = 3 }, gives = { tools = 1 }, rate = 12 }]",
    );
    let town = site("Town", [5000, 3000], "wants = { tools = 20 }");
    let mut game = Game::new(&at_war(&[mine, forge, town].concat()));
    game.run(24 * HOUR);
    assert!(game.world().goods_count(game.site("Town"), "tools") >= 15);
}

#[test]
fn a_ruined_site_recovers_on_deliveries() {
    let mut game = Game::new(&at_war(""));
    let fort = game.site("Fort");
    game.edit().set_condition(fort, 0.0).unwrap();
    game.run(20 * HOUR);
    assert_eq!(game.world().site(fort).unwrap().condition(), 1.0);
}

#[test]
fn stocks_and_convoys_survive_a_restart_at_any_moment() {
    for every in [1, 7, 61] {
        let mut game = Game::new(&at_war(""));
        for _ in 0..700 / every {
            game.run(every);
            let stocks = (game.stock("Port"), game.stock("Fort"));
            game.restart();
            assert_eq!((game.stock("Port"), game.stock("Fort")), stocks);
        }
        assert_eq!(game.deliveries("Fort"), [300], "every {every} s");
    }
}

#[test]
fn a_twin_that_resumes_at_every_tick_hauls_alike() {
    let text = at_war(&force("motorised-squad", [1000, 3000], "escort")).replace("10000", "2500");
    let build = || source(&text).build().unwrap().runtime;
    let mut twin = Twin::new(build(), build());
    twin.apply(&Input::Ticks(1200)).unwrap();
    let fort = twin.steady().world().site_named("Fort").unwrap().id();
    assert!(twin.steady().world().goods_count(fort, "supplies") > 250);
}

#[test]
fn explain_says_what_a_hauler_carries_and_for_whom() {
    let mut game = Game::new(&at_war(""));
    game.run(60);
    let convoy = game.laden()[0].id();
    let words = game.runtime().explain(convoy).unwrap().to_string();
    assert!(
        words.contains("hauling 300 supplies from Port to Fort")
            && words.contains("Carries 300 supplies"),
        "{words}"
    );
}

#[test]
fn a_boat_that_waits_off_a_site_on_the_shore_goes_on_hauling() {
    let folder = strait();
    let west = site("West", [1400, 1000], "income = { supplies = 900 }");
    let east = site("East", [4600, 1000], "upkeep = { supplies = 100 }");
    let boat = force("patrol-boat", [2500, 1000], "haul");
    let mut game = Game::of(&on_strait(&folder, &[west, east, boat].concat()));
    game.run(8 * 3600);
    assert!(game.deliveries("East").len() >= 5, "{:?}", game.deliveries("East"));
    assert!(game.stock("East") > 0);
}
