//! Prices, and a host's buying and selling.

use alife_runtime::*;
use alife_trade::{Buy, Sell, Traded};

use crate::game::*;

fn with_player(money: i64) -> (Game, PlayerId) {
    let mut game = Game::new();
    let player = game.runtime.edit().join_player("Ann").unwrap();
    game.runtime.edit().add_goods(player, "money", money).unwrap();
    (game, player)
}

#[test]
fn prices_follow_stock() {
    let mut game = Game::new();
    assert!(["Farm", "Town"].iter().all(|it| (game.grain(it).buying - 10.3).abs() < 0.02));
    game.hours(24);
    assert!(game.grain("Farm").buying < 5.5 && game.grain("Town").selling > 29.0);
}

#[test]
fn a_player_buys_and_sells_at_once_for_what_was_quoted() {
    let (mut game, player) = with_player(2000);
    let (farm, town) = (game.site("Farm"), game.site("Town"));
    let cost = game.trade().quote(game.world(), farm, "grain", 100).unwrap().buying.unwrap();
    game.runtime.tell("trade", Buy::new(player, farm, "grain", 100).limit(cost)).unwrap();
    let held = |game: &Game| ["money", "grain"].map(|good| game.world().goods_count(player, good));
    assert_eq!((cost, held(&game)), (1082, [918, 100]));

    game.runtime.tell("trade", Sell::new(player, town, "grain", 60)).unwrap();
    game.runtime.tell("trade", Sell::new(player, town, "grain", 40)).unwrap();
    game.minutes(1);
    let sales: Vec<_> = game.news::<Traded>().iter().map(|it| (it.count, it.paid)).collect();
    assert_eq!(sales, [(100, 1082), (60, 563), (40, 356)]);
    assert_eq!(held(&game), [1837, 0]);
}

#[test]
fn a_deal_that_cannot_be_made_says_why_and_changes_nothing() {
    let (mut game, player) = with_player(2000);
    let (farm, town) = (game.site("Farm"), game.site("Town"));
    let walkers = game.runtime.edit().add_group(NewGroup::new("sentry", "traders", FARM)).unwrap();
    game.runtime.edit().add_goods(walkers, "money", 9000).unwrap();
    game.runtime.edit().add_goods(player, "grain", 100_000).unwrap();
    let cases: [(Message, &str); 10] = [
        (Buy::new(player, farm, "grain", 721).into(), "`Farm` has 720 of `grain`, not 721"),
        (Buy::new(player, farm, "grain", 300).into(), "has 2000"),
        (Buy::new(player, farm, "grain", 10).limit(50).into(), "over the limit of 50"),
        (Buy::new(player, farm, "money", 1).into(), "does not trade in `money`"),
        (Buy::new(player, farm, "grain", 0).into(), "1 or more"),
        (Buy::new(walkers, farm, "grain", 81).into(), "has room for 80"),
        (Buy::new(town, farm, "grain", 1).into(), "a customer is"),
        (Sell::new(player, town, "grain", u64::MAX).into(), "has 100000 of `grain`"),
        (Sell::new(player, town, "grain", 100_000).into(), "`Town` has 30000"),
        (Sell::new(player, town, "grain", 1).limit(50).into(), "under the limit of 50"),
    ];
    let before = game.world().durable_record();
    for (deal, cause) in cases {
        let refusal = game.runtime.tell("trade", deal).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(game.world().durable_record() == before);
}

#[test]
fn only_a_new_market_with_no_money_is_given_any() {
    let mut rich = site("Bank", [5000.0, 500.0], eats_grain(), 0);
    rich.stock.insert("money".into(), 7);
    let mut game = Game::of(builder().site(rich));
    let money = |game: &Game, name| game.world().goods_count(game.site(name), "money");
    assert_eq!([money(&game, "Town"), money(&game, "Bank")], [30_000, 7]);

    game.runtime.set("trade.levelling", "0").unwrap();
    let town = game.site("Town");
    game.runtime.edit().add_goods(town, "money", -30_000).unwrap();
    game.runtime.edit().set_condition(town, 0.5).unwrap();
    game.runtime.edit().add_site(site("New", [5000.0, 2500.0], eats_grain(), 0)).unwrap();
    game.hours(2);
    assert_eq!([money(&game, "Town"), money(&game, "New")], [0, 30_000]);
}
