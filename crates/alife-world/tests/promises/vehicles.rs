use alife_world::*;

use crate::scene::*;

/// How far a group gets in ten seconds.
fn dash(world: &mut World, group: GroupId) -> f64 {
    let start = world.easting(group);
    world.edit().replace_orders(group, Order::move_to(east(40_000.0))).unwrap();
    world.run(10);
    world.easting(group) - start
}

/// A convoy with a squad in the back of its first truck.
fn loaded_convoy(world: &mut World) -> (GroupId, GroupId, VehicleId) {
    let (convoy, squad) = (world.blue("convoy"), world.blue("rifle-squad"));
    let truck = world.fleet_of(convoy)[1];
    world.edit().mount(squad, truck).unwrap();
    (convoy, squad, truck)
}

#[test]
fn a_group_spread_over_vehicles_moves_at_the_slowest_ones_speed() {
    let mut world = plain();
    let convoy = world.blue("convoy");
    assert!(world.get(convoy).vehicles().map(|v| v.members().count()).eq([2, 1, 1]));
    assert_near(dash(&mut world, convoy), 180.0, 0.01);
    let car = world.fleet_of(convoy)[0];
    world.edit().set_damage(car, Part::Engine, 0.9).unwrap();
    assert_near(dash(&mut world, convoy), 220.0 * 0.55, 0.01);
}

#[test]
fn a_group_walks_if_anyone_lacks_a_seat() {
    let mut world = plain();
    let (squad, car) = (world.blue("rifle-squad"), world.park("car", HOME));
    world.edit().mount(squad, car).unwrap();
    assert_near(dash(&mut world, squad), 14.0, 0.01);
    let second = world.park("car", HOME);
    world.edit().mount(squad, second).unwrap();
    assert_near(dash(&mut world, squad), 220.0, 1.0);
}

#[test]
fn a_group_that_got_out_while_real_walks_on_and_leaves_its_vehicles() {
    let mut world = plain();
    let squad = world.blue("mechanised-squad");
    let carrier = world.fleet_of(squad)[0];
    world.set_real(squad, true).unwrap();
    for member in world.roll_of(squad) {
        world.edit().seat_member(member, None).unwrap();
    }
    world.set_real(squad, false).unwrap();
    assert_near(dash(&mut world, squad), 14.0, 0.01);
    assert_eq!(world.place_of(carrier), Some(HOME.into()));
}

#[test]
fn passengers_from_several_groups_ride_along_and_then_follow_their_own_orders() {
    let mut world = plain();
    let (convoy, squad, truck) = loaded_convoy(&mut world);
    let team = world.blue("fire-team");
    world.edit().mount(team, truck).unwrap();
    world.give(team, Order::move_to(east(1940.0)));
    world.give(convoy, Order::move_to(east(1800.0)));
    world.give(convoy, Order::unload());
    world.run(50);
    assert_eq!(world.get(convoy).passengers().count(), 2);
    assert_eq!([world.easting(squad), world.easting(team)], [world.easting(convoy); 2]);
    assert_eq!(world.get(team).activity(), Activity::Riding);
    world.run(160);
    assert_eq!([convoy, squad, team].map(|group| world.easting(group)), [1800.0, 1800.0, 1940.0]);
    assert!(world.get(squad).carrier().is_none());
}

#[test]
fn those_aboard_a_destroyed_vehicle_share_its_fate() {
    let mut world = plain();
    let (convoy, squad, truck) = loaded_convoy(&mut world);
    let ida = NewMember::new("civilian").named("ida");
    let guest =
        world.edit().add_group(NewGroup::new("civilians", "blue", HOME).member(ida)).unwrap();
    world.edit().mount(guest, truck).unwrap();
    world.edit().destroy(truck, None).unwrap();
    assert_eq!((world.contains(squad), world.get(convoy).size()), (false, 3));
    assert_eq!((world.ledger().dead(), world.get(guest).leader().health()), (9, 0.0));
    assert_eq!(world.audit(), Ok(()));
}

#[test]
fn troops_are_not_left_tied_to_a_deleted_helicopter() {
    for whole_group in [false, true] {
        let mut world = plain();
        let (flight, squad) = (world.blue("helicopter"), world.blue("rifle-squad"));
        let (helicopter, late) =
            (world.fleet_of(flight)[0], world.put("sentry", "blue", east(-900.0)));
        world.edit().mount(squad, helicopter).unwrap();
        let board = world.give(late, Order::board(helicopter));
        dash(&mut world, flight);
        let removal = if whole_group {
            Command::remove_group(flight, Sink::Deleted)
        } else {
            Command::remove_vehicle(helicopter)
        };
        world.edit().apply(removal).unwrap();
        assert!(world.endings().contains(&(board, Outcome::Failed(Failure::TargetGone))));
        assert_near(dash(&mut world, squad), 14.0, 0.01);
    }
}

#[test]
fn a_vehicle_whose_crew_is_gone_stays_parked_for_others() {
    let mut world = plain();
    let (crew, finders) = (world.blue("tank"), world.put("sentry", "red", HOME));
    let tank = world.fleet_of(crew)[0];
    assert_eq!(world.edit().mount(finders, tank), Err(Error::EnemyVehicle(tank)));
    for member in world.roll_of(crew) {
        world.edit().remove_member(member, Sink::Deleted).unwrap();
    }
    assert!(world.vehicle(tank).unwrap().group().is_none());
    world.edit().mount(finders, tank).unwrap();
    assert_eq!(world.vehicle(tank).unwrap().side(), world.side_named("red").ok());
}

#[test]
fn locked_and_full_vehicles_refuse_passengers() {
    let mut world = plain();
    let (squad, tank) = (world.blue("sentry"), world.blue("tank"));
    let (truck, tank) = (world.park("truck", HOME), world.fleet_of(tank)[0]);
    world.edit().set_locked(truck, true).unwrap();
    assert_eq!(world.edit().mount(squad, truck), Err(Error::Locked(truck)));
    let orders = [truck, tank].map(|vehicle| world.give(squad, Order::board(vehicle)));
    world.run(1);
    let failures = [Failure::CannotBoard, Failure::NoSeat].map(Outcome::Failed);
    assert!(world.endings().into_iter().eq(orders.into_iter().zip(failures)));
}

#[test]
fn a_static_gun_stays_where_it_was_built() {
    let mut world = plain();
    let (crew, gun) = (world.blue("sentry"), world.park("static-gun", east(20.0)));
    world.edit().mount(crew, gun).unwrap();
    assert_eq!(world.get(crew).force(), Force::Static);
    assert_near(dash(&mut world, crew), 14.0, 0.1);
    assert_eq!(world.place_of(gun), Some(east(20.0).into()));
}

#[test]
fn a_drone_keeps_its_own_crew_and_takes_nobody_else() {
    let mut world = plain();
    let (flight, squad) = (world.blue("drone"), world.blue("sentry"));
    let drone = world.fleet_of(flight)[0];
    assert_eq!(world.edit().dismount(flight), Err(Error::Locked(drone)));
    assert_eq!(world.edit().mount(squad, drone), Err(Error::Locked(drone)));
    world.set_real(flight, true).unwrap();
    let mut world = world.restarted();
    assert_near(dash(&mut world, flight), 500.0, 0.01);
    assert_eq!(world.vehicle(drone).unwrap().pose().height, 800.0);
}

#[test]
fn an_aircraft_whose_pilot_dies_in_the_air_is_lost() {
    let mut world = plain();
    let flight = world.blue("plane");
    let (plane, pilot) = (world.fleet_of(flight)[0], world.roll_of(flight)[0]);
    dash(&mut world, flight);
    world.edit().kill(pilot, None).unwrap();
    assert!(!world.contains(plane));
}

#[test]
fn a_crewed_vehicle_keeps_the_height_that_it_was_placed_at() {
    let mut world = plain();
    let pose = Pose::new(HOME, 12.0, 45.0);
    let crew = world.put("anti-air", "blue", pose);
    world.run(60);
    assert_eq!(world.restarted().get(crew).pose(), pose);
}

#[test]
fn boats_follow_their_leaders_channel_round_a_bend() {
    let mut world = plain_with(|definition| {
        definition.templates.push(TemplateDefinition::new("flotilla", &["crewman:6"], &["boat:3"]));
    });
    world.ask_for_routes();
    let flotilla = world.blue("flotilla");
    let channel = [HOME, east(120.0), [1120.0, 1500.0]].map(Point::from);
    world.give(flotilla, Order::move_to(channel[2]));
    world.start_orders();
    assert!(world.poll_route_request().is_some());
    world
        .set_route(flotilla, &[channel[1], channel[2]].map(Waypoint::new), RouteEnd::Goal)
        .unwrap();
    world.run(13);
    let boats = world.get(flotilla).vehicles().map(|boat| boat.pose().place.point);
    for (boat, expected) in boats.zip([[1120.0, 1036.0], [1120.0, 1011.0], [1106.0, 1000.0]]) {
        assert_near(boat.distance(expected.into()), 0.0, 0.01);
    }
}
