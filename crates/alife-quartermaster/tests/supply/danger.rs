//! Convoys go by what their side knows of danger.

use alife_runtime::*;

use crate::game::*;

const HOUR: u64 = 3600;

/// How far from the straight way the next convoy strays, in metres.
fn next_detour(game: &mut Game) -> f64 {
    let (before, mut widest) = (game.deliveries("Fort").len(), 0.0_f64);
    for _ in 0..3 * 360 {
        if game.deliveries("Fort").len() > before {
            return widest;
        }
        game.run(10);
        widest = game
            .laden()
            .iter()
            .map(|it| (it.place().point.y - 3000.0).abs())
            .fold(widest, f64::max);
    }
    panic!("nothing was delivered");
}

#[test]
fn it_tries_another_way_after_a_loss_and_forgets_in_time() {
    let mut game = Game::new(&at_war(""));
    game.run(250);
    let fleet: Vec<_> = game.laden()[0].vehicles().map(|it| it.id()).collect();
    fleet.into_iter().for_each(|it| game.edit().destroy(it, None).unwrap());
    assert!(next_detour(&mut game) > 300.0);
    game.run(36 * HOUR);
    assert!(next_detour(&mut game) < 120.0);
}

#[test]
fn a_convoy_that_sees_an_enemy_on_its_way_goes_round() {
    let mut game = Game::new(&at_war(""));
    game.put("tank", "red", [5500.0, 3000.0]);
    assert!(next_detour(&mut game) > 400.0);
    assert_eq!(game.counter("lost"), 0);
}

#[test]
fn an_enemy_that_nobody_has_seen_changes_no_order() {
    let waypoints = |enemy: [f64; 2]| {
        let mut game = Game::new(&at_war(""));
        game.put("tank", "red", enemy);
        game.run(60);
        game.laden()[0].waypoints().to_vec()
    };
    assert_eq!(waypoints([7000.0, 3000.0]), waypoints([7000.0, 5900.0]));
}

#[test]
fn nobody_is_sent_where_every_way_is_known_to_be_dangerous_until_that_fades() {
    let mut game = Game::new(&at_war(""));
    for north in 0..=20 {
        game.edit().mark_danger("blue", [6000.0, f64::from(north) * 300.0], 2.0).unwrap();
    }
    game.run(2 * HOUR);
    assert_eq!(game.counter("hauls"), 0);
    let convoy = game.with_role("haul")[0].id();
    assert!(game.runtime().explain(convoy).unwrap().to_string().contains("too-dangerous"));
    game.until(4 * HOUR, |game| game.stock("Fort") > 0);
}

#[test]
fn a_convoy_takes_an_escort_if_one_is_free_and_can_keep_up() {
    for (template, is_taken) in [("motorised-squad", true), ("rifle-squad", false)] {
        let mut game = Game::new(&at_war(&force(template, [1000, 3000], "escort")));
        game.run(400);
        let gap = game.laden()[0].place().distance(game.with_role("escort")[0].place());
        assert_eq!(gap < 200.0, is_taken, "{template} is {gap} m away");
        game.run(1500);
        let escort = game.with_role("escort")[0];
        assert!(escort.orders().next().is_none() && escort.place().point.x < 1300.0);
    }
}

#[test]
fn a_lost_convoy_is_replaced_out_of_stock_only_if_that_is_asked_for() {
    for (settings, convoys) in [("", 1), ("[quartermaster]\nreplace = true", 2)] {
        let mut game = Game::new(&at_war(settings));
        game.run(250);
        let fleet: Vec<VehicleId> = game.laden()[0].vehicles().map(|it| it.id()).collect();
        fleet.into_iter().for_each(|it| game.edit().destroy(it, None).unwrap());
        game.run(120);
        assert_eq!(game.with_role("haul").len(), convoys);
        assert_eq!(game.world().goods_total("supplies").used, (convoys as u64 - 1) * 26);
    }
}

#[test]
fn convoys_do_not_go_back_into_the_range_of_a_tank_that_has_fired_on_them() {
    for seed in 1..=3 {
        let mut game = Game::of(&source(&at_war("")).set("seed", seed.to_string()));
        game.put("tank", "red", [5500.0, 3000.0]);
        game.run(6 * HOUR);
        assert!(game.sandbox.runtime().totals().fights_started <= 2, "seed {seed}");
        assert!(game.deliveries("Fort").len() >= 3, "seed {seed}");
    }
}

#[test]
fn a_convoy_that_has_left_its_dry_trucks_is_replaced() {
    let mut game = Game::new(&at_war("[quartermaster]\nreplace = true"));
    game.run(250);
    let fleet: Vec<VehicleId> = game.laden()[0].vehicles().map(|it| it.id()).collect();
    fleet.into_iter().for_each(|it| game.edit().set_fuel(it, 0.001).unwrap());
    game.until(6 * HOUR, |game| game.counter("bought") == 1);
}
