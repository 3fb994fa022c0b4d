use bevy_alife::runtime::{NewVehicle, VehicleId};
use bevy_alife::{Fuel, Invulnerable, Occupants};

use crate::*;

fn vehicle_of(game: &mut Game, group: GroupId) -> (VehicleId, Entity) {
    let id = game.alife().world().group(group).unwrap().vehicles().next().unwrap().id();
    (id, game.alife().entity(id).unwrap())
}

#[test]
fn a_crew_appears_aboard_and_goes_where_its_vehicle_is_driven() {
    let (mut game, crew, _) = Game::meeting("tank");
    let (id, tank) = vehicle_of(&mut game, crew);
    assert_eq!((&**game.get::<Class>(tank), game.get::<Occupants>(tank).len()), ("tank", 3));
    assert!(game.get::<Allegiance>(tank).is_leader() && game.has::<Invulnerable>(tank));
    game.put(tank, AT_CAMP + Vec3::X * 50.0);
    game.entity(tank).insert(Fuel(0.5));
    game.run(20);
    assert_eq!(game.point(crew), Point::new(3050.0, 1000.0));
    assert!((game.alife().world().vehicle(id).unwrap().fuel() - 0.5).abs() < 0.01);
    assert!(!game.has::<Invulnerable>(tank));
    assert_eq!(game.heard().requests, []);
}

#[test]
fn seats_flow_both_ways() {
    let (mut game, crew, _) = Game::meeting("tank");
    let ((id, tank), members) = (vehicle_of(&mut game, crew), game.members(crew));
    game.entity(members[2].1).remove::<Aboard>();
    game.run(1);
    assert_eq!(game.alife().world().vehicle(id).unwrap().members().count(), 2);

    game.put(tank, AT_CAMP + Vec3::X * 50.0);
    game.run(1);
    game.alife().edit().dismount(crew).unwrap();
    game.run(1);
    assert!(members.iter().all(|it| !game.has::<Aboard>(it.1)));
    let got_out = game.get::<Transform>(members[0].1).translation;
    assert!(got_out.distance(AT_CAMP + Vec3::X * 50.0) < 20.0, "{got_out}");

    game.entity(members[0].1).insert(Aboard(tank));
    game.run(1);
    assert_eq!(game.alife().world().vehicle(id).unwrap().members().count(), 1);
}

#[test]
fn a_seat_that_is_refused_is_taken_back() {
    let (mut game, crew, _) = Game::meeting("tank");
    let walkers = game.add("sentry");
    game.run(6);
    let ((_, tank), (_, walker)) = (vehicle_of(&mut game, crew), game.members(walkers)[0]);
    game.entity(walker).insert(Aboard(tank));
    game.run(1);
    assert!(!game.has::<Aboard>(walker));
    assert_eq!(game.heard().refusals.iter().map(|it| it.0).collect::<Vec<_>>(), [walker]);
}

#[test]
fn a_wreck_kills_those_aboard_even_if_they_are_despawned_with_it() {
    for is_despawned in [false, true] {
        let (mut game, crew, _) = Game::meeting("tank");
        let ((_, tank), members) = (vehicle_of(&mut game, crew), game.members(crew));
        members.iter().for_each(|it| {
            game.entity(it.1).insert((ChildOf(tank), Transform::IDENTITY));
        });
        game.hurt(tank, 1.0, None);
        if is_despawned {
            game.entity(tank).despawn();
        }
        game.run(1);
        assert_eq!((game.size(crew), game.deaths().len()), (0, 3));
        assert!(members.iter().all(|it| game.has::<Dead>(it.1) != is_despawned));
    }
}

#[test]
fn a_player_who_rides_in_a_vehicle_that_is_removed_is_set_down() {
    let mut game = Game::new();
    let id = game.alife().edit().add_vehicle(NewVehicle::new("car", CAMP)).unwrap();
    let player = game.player(NEAR);
    game.run(3);
    let car = game.alife().entity(id).unwrap();
    game.entity(player).insert((Aboard(car), ChildOf(car), Transform::IDENTITY));
    game.run(1);
    assert!(game.alife().world().player_named("Ann").unwrap().vehicle().is_some());

    game.alife().edit().remove_vehicle(id).unwrap();
    game.run(1);
    assert_eq!(game.bodies(), []);
    assert_eq!(game.get::<Transform>(player).translation, AT_CAMP);
    assert!(!game.has::<Aboard>(player) && !game.has::<ChildOf>(player));
}

#[test]
fn a_player_takes_a_seat_if_there_is_one_and_gives_it_up() {
    let (mut game, crew, player) = Game::meeting("tank");
    let ((id, tank), members) = (vehicle_of(&mut game, crew), game.members(crew));
    let seat = |game: &mut Game| {
        game.run(1);
        game.alife().world().player_named("Ann").unwrap().vehicle().map(|it| it.id())
    };
    game.entity(player).insert(Aboard(tank));
    assert_eq!((seat(&mut game), game.heard().refusals.len()), (None, 1));
    game.entity(members[2].1).remove::<Aboard>();
    assert_eq!(seat(&mut game), Some(id));
    game.entity(player).remove::<Aboard>();
    assert_eq!(seat(&mut game), None);
    game.entity(player).insert(Aboard(tank));
    assert_eq!(seat(&mut game), Some(id));
    game.entity(player).despawn();
    assert_eq!(seat(&mut game), None);
}
