//! What caravans carry, and what that does to prices.

use alife_runtime::behaviour::Change;
use alife_runtime::world::Economy;
use alife_runtime::*;
use alife_trade::Traded;

use crate::game::*;

#[test]
fn a_town_that_only_buys_is_fed_for_a_month_and_no_money_is_made_or_lost() {
    let mut game = Game::new();
    game.put_caravan("caravan");
    let money = game.world().goods_total("money");
    for _day in 0..30 {
        game.hours(24);
        let [farm, town] = ["Farm", "Town"].map(|site| game.grain(site));
        assert!(town.stock > 0 && town.buying < 1.4 * farm.buying, "{farm:?} {town:?}");
    }
    assert_eq!(game.world().goods_total("money"), money);
    let sales = game.news::<Traded>();
    let unit_price = |at: &str| {
        let sales = sales.iter().filter(|it| it.site == game.site(at));
        let (paid, count) = sales.fold((0, 0), |sums, it| (sums.0 + it.paid, sums.1 + it.count));
        paid as f64 / count as f64
    };
    assert!(unit_price("Farm") < unit_price("Town"));
}

#[test]
fn cutting_the_road_raises_the_price_behind_it_and_it_falls_again_afterwards() {
    let mut game = Game::new();
    let caravan = game.put_caravan("caravan");
    game.hours(24);
    game.until(12, |game| game.world().place_of(caravan).unwrap().point.x < 2000.0);
    let before = game.grain("Town").buying;
    game.wall(Change::Block);
    game.hours(12);
    assert!(game.grain("Town").buying > 2.0 * before);
    assert!(game.doing(caravan).contains("no way"), "{}", game.doing(caravan));
    game.wall(Change::Clear);
    game.hours(4);
    assert!(game.grain("Town").buying < 1.2 * before);
}

#[test]
fn a_stock_that_nobody_has_seen_changes_no_choice() {
    let [usual, glutted] = [0, 5000].map(|extra| {
        let mut game = Game::new();
        let town = game.site("Town");
        game.runtime.edit().add_goods(town, "grain", extra).unwrap();
        let caravan = game.put_caravan("caravan");
        game.minutes(2);
        let plan = game.doing(caravan);
        game.hours(3);
        let farm = game.site("Farm").into();
        (plan, game.news::<Traded>().iter().filter(|it| it.seller == farm).count())
    });
    assert!(usual.0.starts_with("going to Town to sell") && usual.0 == glutted.0, "{usual:?}");
    assert!(usual.1 > glutted.1, "{usual:?} {glutted:?}");
}

#[test]
fn none_shuttles_between_markets_that_cannot_pay() {
    let mut game = Game::new();
    game.minutes(1);
    for site in ["Farm", "Town"].map(|it| game.site(it)) {
        let money = game.world().goods_count(site, "money") as i64;
        game.runtime.edit().add_goods(site, "money", 5 - money).unwrap();
    }
    game.put_caravan("caravan");
    game.hours(12);
    assert_eq!(game.counter("journeys"), 1);
}

#[test]
fn two_caravans_do_not_both_load_for_one_need() {
    let mut game = Game::of(builder().site(site("Mine", [9000.0, 2800.0], eats_grain(), 0)));
    let farm = game.site("Farm");
    game.runtime.edit().add_goods(farm, "grain", 2000).unwrap();
    let caravans = [0, 1].map(|_| game.put_caravan("caravan"));
    game.minutes(2);
    let [one, other] = caravans.map(|it| game.doing(it));
    assert!(
        one.starts_with("going to Town") && other.starts_with("going to Mine"),
        "{one}; {other}"
    );
}

#[test]
fn walkers_carry_what_they_can_through_a_gate() {
    let mut cellar = site("Cellar", [10.0, 10.0], Economy::default().wants("grain", 300), 0);
    (cellar.map, cellar.radius) = (Some("below".into()), 5.0);
    let stairs = Place::new(MapId::new(2).unwrap(), [2.0, 2.0]);
    let below = builder().map("below", Map::places([[2.0, 2.0], [10.0, 10.0]], [[0, 1]]));
    let gate = Gate::new([1500.0, 1500.0], stairs, Span::from_secs(10));
    let mut game = Game::of(below.gate(gate).site(cellar));
    game.put_caravan("sentry");
    game.until(4, |game| game.grain("Cellar").stock >= 200);
    assert!(game.news::<Traded>().iter().all(|it| it.count <= 80));
}

#[test]
fn one_that_the_host_has_borrowed_goes_back_to_its_trade() {
    let mut game = Game::new();
    let caravan = game.put_caravan("caravan");
    game.minutes(2);
    game.runtime.edit().replace_orders(caravan, Order::hold(Span::from_hours(5))).unwrap();
    game.hours(4);
    assert_eq!((game.doing(caravan).as_str(), game.counter("sales")), ("", 1));
    game.until(2, |game| game.counter("sales") > 1);
}
