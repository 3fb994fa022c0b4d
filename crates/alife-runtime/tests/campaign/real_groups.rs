use alife_runtime::world::{Ban, Outcome, Zone};
use alife_runtime::*;

use crate::game::*;

const START: [f64; 2] = [2000.0, 2000.0];
const FAR_OFF: [f64; 2] = [11_000.0, 11_000.0];

#[test]
fn a_real_group_follows_the_same_route_and_arrives_when_a_virtual_one_would() {
    let [virtual_run, real_run] = [FAR_OFF, [2000.0, 3000.0]].map(|observer| {
        let mut game = Game::new(war(field(), &[]));
        let squad = game.put("sentry", "blue", START);
        game.runtime.edit().add_zone(Zone::new([2300.0, 2000.0], 100.0, [Ban::Entry])).unwrap();
        game.send(squad, [2600.0, 2000.0]);
        game.run(1);
        game.watch_from(observer);
        game.run(10);
        let route = game.group(squad).waypoints().to_vec();
        let seconds = (0..1000).find(|_| {
            game.run(1);
            !game.outcomes(squad).is_empty()
        });
        assert_eq!(game.outcomes(squad), [Outcome::Completed]);
        let told = game.requests.iter().any(|request| matches!(request, Request::Follow { .. }));
        (route, seconds.unwrap(), game.group(squad).is_real(), told)
    });
    assert_eq!((virtual_run.2, real_run.2, real_run.3), (false, true, true));
    assert_eq!(virtual_run.0, real_run.0);
    // A real group is there once it is within 15 m.
    assert!(
        u32::abs_diff(virtual_run.1, real_run.1) < 30,
        "{} s and {} s",
        virtual_run.1,
        real_run.1
    );
}

#[test]
fn a_released_group_carries_on_from_where_it_was_and_only_then_takes_the_speed_setting() {
    let mut game = Game::new(war(field(), &["world.speed=2"]));
    let squad = game.put("sentry", "blue", START);
    game.watch_from([2000.0, 3000.0]);
    game.run(10);
    game.send(squad, [4000.0, 2000.0]);
    game.run(101);
    let walked = game.group(squad).place().point.x - START[0];
    assert!((walked - 140.0).abs() < 1.0, "{walked} m");
    game.watch_from(FAR_OFF);
    let mut last = game.group(squad).place();
    for _ in 0..800 {
        game.run(1);
        let here = game.group(squad).place();
        assert!(here.distance(last) <= 2.81, "it jumped from {last} to {here}");
        last = here;
    }
    assert_eq!((game.bodies.len(), game.outcomes(squad)), (0, vec![Outcome::Completed]));
}

#[test]
fn a_real_group_chases_a_player_who_keeps_their_id_through_a_reconnection() {
    let mut game = Game::new(war(field(), &[]));
    let (hunters, ann) =
        (game.put("sentry", "blue", START), game.runtime.edit().join_player("ann").unwrap());
    game.runtime.edit().disconnect_player(ann).unwrap();
    assert_eq!(game.runtime.edit().join_player("ann"), Ok(ann));
    let mut body = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [2000.0, 2400.0]);
    let mut drone = Observer::new(ObserverId::new(2).unwrap(), ObserverKind::Drone, FAR_OFF);
    (body.player, drone.player) = (Some(ann), Some(ann));
    let scouted = game.put("sentry", "blue", [10_000.0, 10_000.0]);
    for observer in [body, drone] {
        game.runtime.observe(observer).unwrap();
    }
    game.runtime.edit().order(hunters, Order::chase(ann, Span::from_mins(10))).unwrap();
    game.run(320);
    assert!(game.group(hunters).is_real() && game.group(scouted).is_real());
    assert_eq!(game.outcomes(hunters), [Outcome::Completed]);
}

#[test]
fn a_vehicle_and_all_aboard_spawn_and_despawn_as_one_set_after_a_restart() {
    let mut game = Game::new(war(field(), &[]));
    let [convoy, squad] =
        ["convoy", "rifle-squad"].map(|template| game.put(template, "blue", START));
    let truck = game.group(convoy).vehicles().last().unwrap().id();
    game.runtime.edit().mount(squad, truck).unwrap();
    let save = game.runtime.snapshot().unwrap().to_bytes().unwrap();
    game.runtime.load(&save, &LoadOptions::restart()).unwrap();
    game.runtime.claim(Claim::new(squad, 1)).unwrap();
    game.run(30);
    let in_truck = |request: &&Request| matches!(request, Request::Spawn { aboard, .. } if *aboard == Some(truck));
    assert_eq!((game.bodies.len(), game.requests.iter().filter(in_truck).count()), (15, 9));
    game.runtime.dismiss(convoy).unwrap();
    game.run(30);
    assert_eq!((game.bodies.len(), game.group(squad).carrier().map(|g| g.id())), (0, Some(convoy)));
}

#[test]
fn nobody_spawns_in_a_zone_that_forbids_it() {
    let mut game = Game::new(war(field(), &[]));
    let squad = game.put("sentry", "blue", START);
    let zone = game.runtime.edit().add_zone(Zone::new(START, 300.0, [Ban::Spawning])).unwrap();
    game.watch_from([2000.0, 3000.0]);
    game.run(30);
    assert!(game.bodies.is_empty());
    game.runtime.edit().remove_zone(zone).unwrap();
    game.run(60);
    assert_eq!(game.runtime.stage(squad), Stage::Real);
}
