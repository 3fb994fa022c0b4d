//! What players and hosts do to wildlife, and what they see of it.

use alife_runtime::world::Source;
use alife_runtime::*;
use alife_wildlife::{Born, DiedOut, Immigrated, PreyAttacked};

use crate::game::{Game, deer, plain, tuned, wolf};

#[test]
fn nothing_is_born_or_dies_by_itself_in_sight() {
    // The observer sees the whole map, and makes only the middle of it real.
    let mut game = Game::new(plain(2000.0), &[tuned(deer(), &[("births", "2")])]);
    game.spread("deer", 6);
    game.stand_at([1000.0, 1000.0]);
    game.days(1);
    assert_eq!((game.world().ledger().created(), game.world().ledger().dead()), (48, 0));
    game.stand_at([-4000.0, 1000.0]);
    game.until(4, |game| game.news::<Born>().len() >= 6);
}

#[test]
fn real_predators_chase_and_leave_the_kill_to_the_host() {
    let mut game = Game::new(plain(2000.0), &[deer(), wolf()]);
    game.runtime.set("spawn.radius", "3000").unwrap();
    game.runtime.edit().set_time_of_day(Span::from_hours(6)).unwrap();
    let (herd, pack) = (game.put("deer", [1000.0, 1000.0]), game.put("wolf", [1040.0, 1000.0]));
    game.put("deer", [1000.0, 1020.0]);
    game.stand_at([500.0, 500.0]);
    game.until(6, |game| !game.news::<PreyAttacked>().is_empty());
    assert!(game.world().group(pack).unwrap().is_real());
    assert_eq!((game.news::<PreyAttacked>()[0].count, game.world().ledger().dead()), (0, 0));

    let [victim, killer] = [herd, pack].map(|it| game.world().group(it).unwrap().leader().id());
    game.runtime.edit().kill(victim, Entity::from(killer)).unwrap();
    game.until(2, |game| game.doing(pack).starts_with("feeding"));
    assert_eq!(game.population("deer").preyed_on, 1);
}

#[test]
fn a_valley_that_is_hunted_out_stays_empty_for_a_while_and_loses_its_wolves() {
    let mut game = Game::new(plain(9000.0), &[deer(), wolf()]);
    game.spread("deer", 120);
    game.spread("wolf", 65);
    game.days(3);
    let within = |game: &Game, species, radius| -> Vec<(GroupId, usize)> {
        let herds = game.herds(species).into_iter();
        let near =
            herds.filter(|it| it.place().point.distance(Point::new(4500.0, 4500.0)) < radius);
        near.map(|it| (it.id(), it.size())).collect()
    };
    let count =
        |game: &Game, species| within(game, species, 2000.0).iter().map(|it| it.1).sum::<usize>();
    let before = ["deer", "wolf"].map(|species| count(&game, species));
    let herds: Vec<GroupId> = within(&game, "deer", 3000.0).iter().map(|it| it.0).collect();
    game.shoot(&herds);
    game.days(2);
    assert!(count(&game, "deer") * 5 < before[0], "{} of {before:?}", count(&game, "deer"));
    game.days(1);
    assert!(count(&game, "wolf") * 2 < before[1], "{} of {before:?}", count(&game, "wolf"));
    game.until(10 * 24, |game| count(game, "deer") * 2 > before[0]);
}

#[test]
fn a_species_that_has_died_out_returns_only_if_that_is_set() {
    let mut game = Game::new(plain(4000.0), &[deer()]);
    let herd = game.put("deer", [2000.0, 2000.0]);
    game.minutes(1);
    game.shoot(&[herd]);
    game.days(2);
    assert_eq!((game.news::<DiedOut>().len(), game.animals("deer")), (1, 0));
    assert_eq!(game.population("deer").killed, 8);

    game.runtime.set("wildlife.deer.returns_after", "72h").unwrap();
    game.stand_at([0.0, 2000.0]);
    game.hours(23);
    assert_eq!(game.animals("deer"), 0);
    game.hours(2);
    let [Immigrated { at, count: 8, .. }] = game.news::<Immigrated>()[..] else {
        panic!("no herd came")
    };
    assert!(at.distance([0.0, 2000.0].into()) > 1500.0);
    assert_eq!(game.world().ledger().created_by(Source::Immigrated), 8);
}

#[test]
fn a_herd_with_the_hosts_orders_or_a_role_is_left_alone() {
    let mut game = Game::new(plain(3000.0), &[deer()]);
    let herds = [game.put("deer", [500.0, 500.0]), game.put("deer", [2500.0, 2500.0])];
    game.runtime.edit().order(herds[0], Order::hold(Span::from_hours(24))).unwrap();
    game.runtime.edit().set_role(herds[1], Some("circus")).unwrap();
    game.hours(23);
    assert_eq!(herds.map(|it| game.place(it).x), [500.0, 2500.0]);
    assert_eq!((game.animals("deer"), game.doing(herds[0])), (16, String::new()));
    game.until(6, |game| game.place(herds[0]).x != 500.0);
    assert_eq!(game.runtime.counters().commands_refused, 0);
}
