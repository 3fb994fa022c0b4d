//! What each style does.

use alife_commander::*;
use alife_runtime::*;

use crate::game::*;

#[test]
fn an_assault_goes_through_its_phases_in_order() {
    let mut tables = port_and_fort(20, 3);
    tables.push(force("blue", 1, "artillery", "Port", "command"));
    let mut game = Game::new("", &tables);
    game.until(240, |game| {
        game.ended(OperationKind::Assault)
            .iter()
            .any(|it| it.outcome == OperationOutcome::Succeeded)
    });
    let mut phases = game.phases(OperationKind::Assault);
    phases.retain(|phase| *phase != Phase::Scout);
    assert!(
        phases.ends_with(&[Phase::Gather, Phase::Prepare, Phase::Assault, Phase::Consolidate]),
        "{}",
        game.diary()
    );
    assert_eq!(game.all::<OperationStarted>()[0].kind, OperationKind::Scout);
    assert!(game.count(|event| matches!(event, WorldEvent::Fired { .. })) >= 6);
    assert_eq!(game.owner("Fort"), "blue");
}

fn occupation() -> Game {
    let sites = [
        ("Port", [2000, 4000], "blue"),
        ("Mill", [4500, 3000], "blue"),
        ("Farm", [4500, 5500], "blue"),
        ("Fort", [9000, 4000], "red"),
    ];
    let sites = sites.map(|(name, at, owner)| site(name, at, owner)).concat();
    Game::new("style = 'occupy'", &[sites, blue(8, "Port"), blue(8, "Mill"), blue(8, "Farm")])
}

#[test]
fn an_occupier_patrols_and_blocks_roads_and_takes_nothing_new() {
    let mut game = occupation().unaudited();
    game.run(8 * 60);
    for kind in [OperationKind::Patrol, OperationKind::Roadblock] {
        assert!(
            game.ended(kind).iter().any(|it| it.outcome == OperationOutcome::Succeeded),
            "{}",
            game.diary()
        );
    }
    assert!(["Port", "Mill", "Farm"].iter().all(|site| game.bound_for(site) >= 2));
    assert_eq!(game.owner("Fort"), "red");
}

#[test]
fn an_occupier_strikes_at_lurkers_and_takes_back_what_it_loses() {
    let mut game = occupation();
    game.run(10);
    let lurker = game.put("fire-team", "red", [1000.0, 2800.0]);
    game.edit().report_sighting("blue", lurker).unwrap();
    game.until(90, |game| !game.ended(OperationKind::Strike).is_empty());
    assert!(game.world().group(lurker).is_none_or(|it| it.size() < 4));

    let farm = game.site("Farm");
    for group in game
        .groups("blue")
        .iter()
        .filter(|it| it.place().point.y > 4600.0)
        .map(|it| it.id())
        .collect::<Vec<_>>()
    {
        game.edit().remove_group(group, world::Sink::default()).unwrap();
    }
    game.put("rifle-squad", "red", [4500.0, 5500.0]);
    game.edit().set_owner(farm, Some("red")).unwrap();
    game.until(240, |game| game.owner("Farm") == "blue");
    assert!(!game.started(OperationKind::CounterAttack).is_empty(), "{}", game.diary());
}

fn insurgency(more: &[String]) -> Game {
    let camp = site("Camp", [6000, 7000], "blue") + "kind = 'base'\nincome = { funds = 16 }\n";
    let sites =
        [camp, site("Post", [4000, 4000], "red"), site("Town", [8000, 4000], "red")].concat();
    Game::new(
        "style = 'insurgent'\ngood = 'funds'",
        &[sites, blue(9, "Camp"), red(15, "Town"), more.concat()],
    )
    .unaudited()
}

#[test]
fn an_insurgent_hides_recruits_raids_the_weak_post_and_melts_away() {
    let mut game = insurgency(&[force("red", 1, "sentry", "Post", "hold")]);
    game.until(8 * 60, |game| {
        game.ended(OperationKind::Raid).iter().any(|it| it.outcome == OperationOutcome::Succeeded)
    });
    assert!(game.started(OperationKind::Raid).iter().all(|it| it.site == game.site("Post")));
    assert!(game.phases(OperationKind::Raid).ends_with(&[
        Phase::Assault,
        Phase::Consolidate,
        Phase::Withdraw
    ]));
    game.run(60);
    assert!(game.counter("commander.blue.bought") >= 2);
    let is_in_a_site = |group: &&world::Group<'_>| {
        group.still_since().is_some() && game.world().site_at(group.place()).is_some()
    };
    assert!(game.groups("blue").iter().filter(is_in_a_site).count() <= 1, "{}", game.diary());
}

#[test]
fn an_insurgent_recruits_only_from_towns_that_think_well_of_it() {
    let village = |name, at, attitude| {
        site(name, at, "") + &format!("population = 100\nattitudes = {{ blue = {attitude} }}\n")
    };
    for (attitude, has_recruits) in [(0.9, true), (0.0, false)] {
        let villages =
            [village("Aye", [1500, 7000], attitude), village("Nay", [12000, 7000], -0.5)];
        let mut game = insurgency(&villages);
        game.run(4 * 60);
        let left = |name| u64::from(game.world().site_named(name).unwrap().population());
        let bought = game.counter("commander.blue.bought");
        assert_eq!((bought > 0, left("Aye"), left("Nay")), (has_recruits, 100 - 8 * bought, 100));
    }
}

#[test]
fn an_insurgent_ambushes_a_convoy_on_the_road() {
    let mut game = insurgency(&[red(15, "Post")]);
    game.until(6 * 60, |game| game.phases(OperationKind::Ambush).contains(&Phase::Wait));
    let convoy = game.put("convoy", "red", [4000.0, 4000.0]);
    game.edit().order(convoy, Order::move_to([8000.0, 4000.0])).unwrap();
    game.until(30, |game| {
        game.ended(OperationKind::Ambush).iter().any(|it| it.outcome == OperationOutcome::Succeeded)
    });
    assert!(game.world().group(convoy).is_none_or(|it| it.vehicles().count() < 3));
    assert!(game.phases(OperationKind::Ambush).contains(&Phase::Withdraw));
}

#[test]
fn an_invader_lays_an_ambush_where_it_has_seen_a_convoy() {
    let mut game = Game::new("", &port_and_fort(20, 30)).unaudited();
    game.run(90);
    let convoy = game.put("convoy", "red", [6000.0, 6500.0]);
    game.edit().order(convoy, Order::move_to([13_000.0, 7000.0])).unwrap();
    game.run_seconds(2);
    game.edit().report_sighting("blue", convoy).unwrap();
    game.until(60, |game| !game.started(OperationKind::Ambush).is_empty());
    assert!(game.started(OperationKind::Ambush)[0].at.distance([6000.0, 6500.0].into()) < 200.0);
}
