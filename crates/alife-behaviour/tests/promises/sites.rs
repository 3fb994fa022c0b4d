//! Sites are taken, garrisoned, lost and retaken, and raise replacements.

use alife_behaviour::Errand;
use alife_world::*;

use crate::field::{Field, at, site, stocked};

#[test]
fn anyone_on_the_ground_takes_a_site_after_the_capture_time() {
    let mut field = Field::new(&[site("mill", 1000.0).owner("red")]);
    field.squad("blue", "", 1050.0);
    field.run(29);
    assert_eq!(field.owner("mill"), "red");
    field.run(2);
    assert_eq!(field.owner("mill"), "blue");
}

#[test]
fn a_defender_keeps_a_site_until_it_is_gone() {
    let mut field = Field::new(&[site("mill", 1000.0).owner("red")]);
    field.squad("blue", "", 1050.0);
    let defender = field.add("sentry", "red", "", 950.0);
    field.run(600);
    assert_eq!(field.owner("mill"), "red");
    field.kill(defender, 2, None);
    field.run(40);
    assert_eq!(field.owner("mill"), "blue");
}

#[test]
fn a_claim_starts_again_when_its_maker_leaves() {
    let mut field = Field::new(&[site("mill", 1000.0)]);
    let group = field.squad("blue", "", 1000.0);
    for x in [2000.0, 1000.0] {
        field.run(20);
        field.world.edit().teleport(group, at(x)).unwrap();
    }
    field.run(20);
    assert_eq!(field.owner("mill"), "");
}

#[test]
fn boats_neutrals_and_bases_change_no_hands() {
    let mut base = site("base", 3000.0).owner("red");
    base.kind = "base".into();
    let mut field = Field::new(&[site("port", 1000.0), site("inn", 2000.0).owner("red"), base]);
    field.add("patrol-boat", "blue", "", 1000.0);
    field.squad("green", "", 2000.0);
    field.squad("blue", "", 3000.0);
    field.run(300);
    assert_eq!(["port", "inn", "base"].map(|name| field.owner(name)), ["", "red", "red"]);
}

#[test]
fn a_declaration_of_war_puts_an_occupied_site_in_play() {
    let mut field = Field::new(&[site("inn", 2000.0).owner("red")]);
    field.squad("green", "", 2000.0);
    field.run(60);
    field.world.edit().set_relation("green", "red", -1.0).unwrap();
    field.run(40);
    assert_eq!(field.owner("inn"), "green");
}

#[test]
fn a_group_takes_every_site_that_it_stands_in() {
    let mut town = site("town", 1300.0);
    town.radius = 600.0;
    let mut field = Field::new(&[site("well", 1000.0), town]);
    field.run(5);
    field.squad("blue", "", 1000.0);
    field.run(40);
    assert_eq!(["well", "town"].map(|name| field.owner(name)), ["blue"; 2]);
}

#[test]
fn a_player_takes_a_site_unless_that_is_turned_off() {
    for (players, owner) in [("true", "blue"), ("false", "red")] {
        let mut field =
            Field::new(&[site("mill", 1000.0).owner("red")]).with("capture.players", players);
        field.run(5);
        field.player("blue", at(1000.0));
        field.run(40);
        assert_eq!(field.owner("mill"), owner);
    }
}

#[test]
fn advancers_take_a_site_leave_a_garrison_and_go_on() {
    let mut field = Field::new(&[site("near", 1000.0), site("far", 3000.0).owner("red")]);
    let groups = [500.0, 510.0].map(|x| field.squad("blue", "advance", x));
    field.run(600);
    assert_eq!((field.owner("near"), field.owner("far")), ("blue", "red"));
    let errands = groups.map(|group| field.errand(group));
    assert!(errands.contains(&Errand::Garrison(field.site("near"))), "{errands:?}");
    assert!(errands.contains(&Errand::Advance(field.site("far"))), "{errands:?}");
    field.run(1800);
    assert_eq!(field.owner("far"), "blue");
    assert_eq!(field.refused, []);
}

#[test]
fn a_lone_advancer_leaves_its_garrison_in_time() {
    let mut field = Field::new(&[site("near", 1000.0), site("far", 2000.0)]);
    let group = field.squad("blue", "advance", 1000.0);
    field.until(group, Errand::Garrison(field.site("near")), 120);
    field.until(group, Errand::Advance(field.site("far")), 1210);
}

#[test]
fn a_guard_retakes_the_site_that_it_loses() {
    let mut field = Field::new(&[site("mill", 3000.0).owner("blue")]).with("look.enabled", "false");
    let (guard, mill) = (field.squad("blue", "guard", 2000.0), field.site("mill"));
    field.until(guard, Errand::Garrison(mill), 1);
    let raider = field.squad("red", "", 3000.0);
    field.until(guard, Errand::Advance(mill), 40);
    assert_eq!(field.owner("mill"), "red");
    field.world.edit().remove_group(raider, Sink::Deleted).unwrap();
    field.until(guard, Errand::Garrison(mill), 900);
    assert_eq!(field.owner("mill"), "blue");
}

#[test]
fn a_besieger_goes_after_whoever_holds_out_in_a_large_site() {
    let mut town = site("town", 3000.0).owner("red");
    town.radius = 1000.0;
    let mut field = Field::new(&[town]);
    let holdout = field.add("sentry", "red", "", 3950.0);
    let group = field.squad("blue", "advance", 2400.0);
    field.until(group, Errand::Attack(holdout.into()), 4500);
}

fn replacements(field: &Field) -> u64 {
    field.world.ledger().created_by(Source::Replacement)
}

#[test]
fn a_site_raises_a_group_like_each_that_was_lost_and_no_more() {
    let mut field =
        Field::still(&[site("camp", 1000.0).owner("blue")]).with("replacements.source", "endless");
    let lost = [5000.0, 6000.0].map(|x| field.add("fire-team", "militia", "hunt", x));
    let (roleless, deleted) =
        (field.squad("blue", "", 7000.0), field.squad("blue", "roam", 8000.0));
    field.run(1);
    lost.into_iter().chain([roleless]).for_each(|group| field.kill(group, 8, None));
    field.world.edit().remove_group(deleted, Sink::Deleted).unwrap();
    field.run(590);
    assert_eq!(replacements(&field), 4);
    field.run(3600);
    assert_eq!(replacements(&field), 8);
    for group in field.world.groups() {
        let kind = (group.template(), group.faction().name.as_str(), group.role());
        assert_eq!(kind, ("fire-team", "militia", Some("hunt")));
        assert!(group.place().distance(at(1000.0)) <= 150.0);
    }
}

#[test]
fn replacements_from_stock_are_paid_for_once() {
    let mut field = Field::still(&[stocked(site("camp", 1000.0).owner("blue"), 12)])
        .with("replacements.source", "stock")
        .with("replacements.interval", "10s");
    let lost = ["blue", "militia"].map(|faction| field.squad(faction, "hunt", 5000.0));
    field.run(1);
    lost.into_iter().for_each(|group| field.kill(group, 8, None));
    field.run(120);
    assert_eq!(
        (replacements(&field), field.world.goods_count(field.site("camp"), "supplies")),
        (8, 4)
    );
    assert_eq!(field.refused, []);
}

#[test]
fn nobody_is_raised_by_default_or_before_a_players_eyes() {
    let mut field =
        Field::still(&[site("camp", 1000.0).owner("blue")]).with("replacements.interval", "10s");
    let lost = field.squad("blue", "hunt", 5000.0);
    field.run(1);
    field.kill(lost, 8, None);
    field.run(60);
    let player = field.player("blue", at(1300.0));
    field = field.with("replacements.source", "endless");
    field.run(60);
    assert_eq!(replacements(&field), 0);
    field.world.edit().place_player(player, at(2000.0)).unwrap();
    field.run(15);
    assert_eq!(replacements(&field), 8);
}

#[test]
fn a_site_founded_under_a_group_is_taken() {
    let mut field = Field::new(&[]);
    field.squad("blue", "", 1000.0);
    field.run(5);
    field.world.edit().add_site(site("camp", 1000.0)).unwrap();
    field.run(31);
    assert_eq!(field.owner("camp"), "blue");
}

#[test]
fn a_replacement_clears_away_the_vehicles_of_the_lost_but_none_that_anyone_wants() {
    let mut field = Field::still(&[site("camp", 1000.0).owner("blue")])
        .with("replacements.source", "endless")
        .with("replacements.interval", "10s");
    let groups = [0, 1, 2, 3, 4, 5]
        .map(|n| field.add("motorised-squad", "blue", "hunt", 5000.0 + 500.0 * f64::from(n)));
    let vehicle_of = |id| field.world.group(id).unwrap().vehicles().next().unwrap().id();
    let [crewed, parked, named, stolen, real, of_the_living] = groups.map(vehicle_of);
    field.run(1);
    field.world.edit().dismount(groups[1]).unwrap();
    field.world.edit().dismount(groups[5]).unwrap();
    field.world.edit().set_key(named, Some("quest")).unwrap();
    field = field.with("replacements.source", "none");
    groups[..5].iter().for_each(|group| field.kill(*group, 99, None));
    field.run(1);
    let thief = field.player("red", at(6500.0));
    field.world.edit().seat_player(thief, Some(stolen)).unwrap();
    field.world.edit().seat_player(thief, None).unwrap();
    field.world.set_vehicle_real(real, true).unwrap();
    field = field.with("replacements.source", "endless");
    field.run(5);
    let stands = |field: &Field, ids: &[VehicleId]| {
        ids.iter().map(|id| field.world.contains(*id)).collect::<Vec<_>>()
    };
    assert_eq!(stands(&field, &[crewed, parked, real]), [false, false, true]);
    field.world.set_vehicle_real(real, false).unwrap();
    field.run(60);
    assert_eq!(stands(&field, &[real, named, stolen, of_the_living]), [false, true, true, true]);
    assert_eq!(field.refused, []);
}
