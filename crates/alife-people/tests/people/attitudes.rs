//! What moves a site's attitudes, and what comes of them.

use alife_people::AttitudeChanged;
use alife_runtime::world::Economy;
use alife_runtime::*;

use crate::game::*;

#[track_caller]
fn assert_near(attitude: f64, expected: f64) {
    assert!((attitude - expected).abs() < 0.01, "{attitude}");
}

#[test]
fn killings_turn_a_town_against_the_killers_side_alone() {
    let mut game = Game::new(30);
    let killers = Entity::from(game.put("sentry", "red", FAR_AWAY));
    game.stand_at([3000.0, 1000.0]);
    game.minutes(1);
    let victims = game.townsfolk().into_iter().flat_map(|it| it.members()).take(4);
    for victim in victims.map(|it| it.id()).collect::<Vec<_>>() {
        game.runtime.edit().kill(victim, killers).unwrap();
    }
    let soldiers = game.put("sentry", "blue", TOWN);
    let soldier = game.world().group(soldiers).unwrap().leader().id();
    game.runtime.edit().kill(soldier, killers).unwrap();
    game.seconds(2);
    assert_near(game.attitude("red"), -0.6);
    assert_eq!((game.attitude("blue"), game.news::<AttitudeChanged>().len()), (0.0, 1));
}

#[test]
fn a_shortage_is_blamed_on_the_owner_and_whoever_ends_it_gains() {
    let mut game = Game::new(30);
    let town = game.town().id();
    game.runtime.edit().set_economy(town, Economy::default().upkeep("bread", 60.0)).unwrap();
    game.minutes(240);
    assert_near(game.attitude("blue"), -0.2);

    let convoy = game.put("convoy", "locals", TOWN);
    for (good, count) in [("bread", 720), ("rubbish", 720)] {
        game.runtime.edit().add_goods(convoy, good, count).unwrap();
    }
    game.runtime.edit().deliver_goods(convoy, town, None, None).unwrap();
    game.minutes(240);
    assert_near(game.attitude("locals"), 0.1);
    assert_near(game.attitude("blue"), -0.2);
}

#[test]
fn handing_a_town_its_own_goods_gains_nothing() {
    let mut game = Game::new(30);
    let (town, convoy) = (game.town().id(), game.put("convoy", "red", TOWN));
    game.runtime.edit().set_economy(town, Economy::default().wants("bread", 10)).unwrap();
    game.runtime.edit().add_goods(town, "bread", 15).unwrap();
    for _ in 0..6 {
        game.runtime.edit().load_goods(convoy, town, Some("bread"), 10).unwrap();
        game.seconds(2);
        assert_near(game.attitude("red"), -0.1);
        game.runtime.edit().deliver_goods(convoy, town, None, None).unwrap();
        game.seconds(2);
        assert_near(game.attitude("red"), 0.0);
    }
}

#[test]
fn only_a_friendly_town_with_people_in_it_tells_a_side_what_it_sees() {
    for (population, attitude, is_told) in [(30, 0.6, true), (30, 0.4, false), (0, 0.6, false)] {
        let mut game = Game::new(population);
        game.until(12, 0);
        let town = game.town().id();
        game.runtime.edit().keep_contacts("blue", true).unwrap();
        game.runtime.edit().set_attitude(town, "blue", attitude).unwrap();
        let [near, far] =
            [2900.0, 3300.0].map(|east| game.put("rifle-squad", "red", [east, 1000.0]));
        game.minutes(1);
        let known = game.runtime.side_view("blue").unwrap();
        assert_eq!([near, far].map(|it| known.contact(it).is_some()), [is_told, false]);
    }
}
