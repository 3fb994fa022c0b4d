//! Robbers, and keeping away from them.

use alife_runtime::world::Source;
use alife_runtime::*;
use alife_trade::Robbed;

use crate::game::*;

const ROADSIDE: [f64; 2] = [5000.0, 1500.0];

fn ambush(game: &mut Game, template: &str) -> GroupId {
    let bandits = NewGroup::new(template, "bandits", ROADSIDE).stance(Stance::Ambush);
    game.runtime.edit().add_group(bandits).unwrap()
}

#[test]
fn an_ambushed_caravan_is_robbed_and_let_go_and_then_goes_round() {
    let mut game = Game::new();
    let (bandits, caravan) = (ambush(&mut game, "fire-team"), game.put_caravan("caravan"));
    game.runtime.edit().add_goods(caravan, "money", 5000).unwrap();
    let money = game.world().goods_total("money");
    game.until(1, |game| game.counter("robbed") == 1);
    let [robbery] = &game.news::<Robbed>()[..] else { panic!("one robbery") };
    let booty = game.world().group(bandits).unwrap().cargo();
    assert!(booty["money"] > 0 && booty["grain"] > 0 && robbery.by == bandits);
    assert!(robbery.goods.iter().map(|(good, count)| (good.as_str(), *count)).eq(booty));

    let sales = game.counter("sales");
    game.hours(4);
    assert!(game.world().contains(caravan) && game.counter("sales") > sales + 1);
    assert_eq!((game.counter("robbed"), game.world().goods_total("money")), (1, money));
}

#[test]
fn one_that_can_win_fights_instead() {
    let mut game = Game::new();
    ambush(&mut game, "sentry");
    game.put_caravan("mechanised-squad");
    game.hours(1);
    assert_eq!((game.runtime.totals().fights_started > 0, game.counter("robbed")), (true, 0));
}

#[test]
fn none_sets_out_for_a_market_that_is_known_to_be_dangerous_or_is_an_enemys() {
    let mut game = Game::new();
    game.runtime.edit().mark_danger("traders", TOWN, 8.0).unwrap();
    let caravan = game.put_caravan("caravan");
    game.hours(4);
    assert!(game.counter("journeys") == 0 && game.doing(caravan).contains("too dangerous"));
    game.until(8, |game| game.counter("sales") >= 2);

    let mut game = Game::new();
    let town = game.site("Town");
    game.runtime.edit().set_owner(town, Some("bandits")).unwrap();
    let caravan = game.put_caravan("caravan");
    game.hours(4);
    assert!(game.counter("journeys") == 0 && game.doing(caravan).contains("no other market"));
}

#[test]
fn a_lost_caravan_is_replaced_only_if_that_is_set() {
    for (wait, replacements) in [("none", 0), ("3h", 2)] {
        let mut game = Game::new();
        game.runtime.set("trade.replace_after", wait).unwrap();
        let caravan = game.put_caravan("caravan");
        game.minutes(3);
        let truck = game.world().group(caravan).unwrap().vehicles().next().unwrap().id();
        game.runtime.edit().destroy(truck, None).unwrap();
        game.hours(2);
        assert_eq!((game.caravans().len(), game.counter("lost")), (0, 1));
        game.minutes(62);
        assert_eq!(game.world().ledger().created_by(Source::Replacement), replacements);
    }
}

#[test]
fn one_that_turns_back_keeps_its_load_for_when_the_way_is_safe() {
    let mut game = Game::new();
    let caravan = game.put_caravan("caravan");
    let grain = |game: &Game| game.world().group(caravan).unwrap().cargo().get("grain").copied();
    game.until(1, |game| game.counter("journeys") == 1);
    let load = grain(&game).unwrap();
    let robbers =
        NewGroup::new("rifle-squad", "bandits", [3500.0, 1500.0]).stance(Stance::HoldFire);
    let robbers = game.runtime.edit().add_group(robbers).unwrap();
    game.runtime.edit().report_sighting("traders", robbers).unwrap();
    game.runtime.edit().mark_danger("traders", TOWN, 8.0).unwrap();
    game.hours(3);
    assert!(game.doing(caravan).contains("too dangerous"), "{}", game.doing(caravan));
    // It may sell back the few that fetch what it paid.
    assert!(grain(&game).unwrap() > load * 9 / 10);
}
