use alife_world::record::Remap;
use alife_world::*;

use crate::scene::*;

#[test]
fn seating_and_the_speed_that_it_gives_survive_a_restart() {
    let mut world = plain();
    let (convoy, squad) = (world.blue("convoy"), world.blue("rifle-squad"));
    let truck = world.fleet_of(convoy)[2];
    world.edit().mount(squad, truck).unwrap();
    let seats = |world: &World| world.vehicles().flat_map(Vehicle::seats).collect::<Vec<_>>();
    let mut loaded = world.restarted();
    assert_eq!(seats(&loaded), seats(&world));
    loaded.give(convoy, Order::move_to(east(5000.0)));
    loaded.run(100);
    assert_near(loaded.easting(squad), 1800.0, 0.01);
}

#[test]
fn a_vehicle_keeps_its_kind_fuel_damage_ammunition_pylons_and_lock() {
    let mut world = plain();
    let id = world.park("helicopter", HOME);
    world.set_vehicle_real(id, true).unwrap();
    world.write_vehicle_state(id, &[0.1, 0.6, 0.8], 0.37, 42).unwrap();
    world.edit().set_pylons(id, ["rockets".to_string(), String::new()]).unwrap();
    world.edit().set_locked(id, true).unwrap();
    let world = world.restarted();
    let vehicle = world.vehicle(id).unwrap();
    assert!(Part::ALL.iter().map(|part| vehicle.damage(*part)).eq([0.1, 0.6, 0.8, 0.0, 0.0]));
    assert_eq!(
        (&*vehicle.kind().name, vehicle.fuel(), vehicle.ammunition()),
        ("helicopter", 0.37, 42)
    );
    assert_eq!(vehicle.pylons(), ["rockets", ""]);
    assert!(vehicle.is_locked() && !vehicle.is_real());
}

#[test]
fn members_come_back_as_the_same_people_and_the_dead_stay_dead() {
    let mut world = plain();
    let squad = world.blue("fire-team");
    let roll = world.roll_of(squad);
    world.set_real(squad, true).unwrap();
    world.write_member_pose(roll[3], east(5.0).into()).unwrap();
    world.write_member_state(roll[3], 0.4, 17).unwrap();
    world.edit().set_kit(roll[3], Some("ghillie")).unwrap();
    world.edit().set_rank(roll[3], 9).unwrap();
    world.edit().kill(roll[1], None).unwrap();
    world.edit().remove_member(roll[2], Sink::Deleted).unwrap();
    let world = world.restarted();
    assert_eq!((world.roll_of(squad), world.get(squad).is_real()), (vec![roll[0], roll[3]], false));
    let member = world.member(roll[3]).unwrap();
    assert_eq!(
        (member.health(), member.ammunition(), member.kit(), member.rank()),
        (0.4, 17, "ghillie", 9)
    );
    assert!(member.has_been_real() && !world.member(roll[0]).unwrap().has_been_real());
}

#[test]
fn the_hosts_bytes_and_keys_on_anything_survive_every_transition_and_save() {
    let mut world = plain();
    let crew = world.blue("tank");
    let player = world.edit().join_player("ann").unwrap();
    let zone = world.edit().add_zone(Zone::new(HOME, 5.0, [])).unwrap();
    let (member, vehicle) = (world.roll_of(crew)[2], world.fleet_of(crew)[0]);
    let all: [Entity; 6] = [
        crew.into(),
        member.into(),
        vehicle.into(),
        player.into(),
        world.mill().into(),
        zone.into(),
    ];
    for (byte, entity) in (0..).zip(all) {
        world.edit().set_data(entity, [byte, 255]).unwrap();
        world.edit().set_key(entity, Some(&entity.to_string())).unwrap();
    }
    world.set_real(crew, true).unwrap();
    world.edit().split(crew, [member]).unwrap();
    let world = world.restarted();
    for (byte, entity) in (0..).zip(all) {
        assert_eq!(world.data(entity), [byte, 255]);
        assert_eq!(world.by_key(&entity.to_string()), Some(entity));
    }
}

#[test]
fn a_patrol_walks_on_from_where_it_had_got_to() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.give(squad, Order::patrol([east(140.0), [1140.0, 1140.0], HOME]));
    for _ in 0..8 {
        let mut loaded = world.restarted();
        world.run(130);
        loaded.run(130);
        assert_eq!(loaded.get(squad).place(), world.get(squad).place());
        assert_eq!(loaded.get(squad).activity(), Activity::Travelling);
    }
}

#[test]
fn a_restart_asks_again_for_a_route_that_was_being_planned() {
    let mut world = plain();
    world.ask_for_routes();
    let squad = world.blue("sentry");
    world.give(squad, Order::move_to(east(500.0)));
    world.start_orders();
    let request = world.poll_route_request().unwrap();
    let mut world = world.restarted();
    world.start_orders();
    assert_eq!(world.poll_route_request(), Some(request));
}

#[test]
fn a_load_replaces_all_that_was_there_and_an_empty_world_loads_as_empty() {
    let (mut emptied, mut fresh) = (plain(), plain());
    let (crew, mill) = (emptied.blue("tank"), emptied.mill());
    let tank = emptied.fleet_of(crew)[0];
    emptied.edit().destroy(tank, None).unwrap();
    emptied.edit().remove_site(mill).unwrap();
    for _ in 0..4 {
        fresh.blue("convoy");
    }
    let loaded = fresh.restore(&emptied.durable_record(), None, &Remap::default()).unwrap();
    assert_eq!(
        [loaded.groups().count(), loaded.vehicles().count(), loaded.sites().count()],
        [0; 3]
    );
    assert_eq!(loaded.ledger().dead(), 3);
}

#[test]
fn what_is_made_after_a_load_takes_no_loaded_or_dead_things_id() {
    let mut world = plain();
    let (dead, alive) = (world.blue("tank"), world.blue("tank"));
    let (tanks, order) =
        ([dead, alive].map(|g| world.fleet_of(g)[0]), world.give(alive, Order::unload()));
    world.edit().destroy(tanks[0], None).unwrap();
    let mut world = world.restarted();
    let new = world.blue("tank");
    assert!(![dead, alive].contains(&new) && !tanks.contains(&world.fleet_of(new)[0]));
    assert_ne!(world.give(new, Order::unload()), order);
}

#[test]
fn a_garrison_saves_a_link_to_its_site_and_not_a_copy() {
    let mut world = plain();
    let mill = world.mill();
    world.edit().set_data(mill, vec![7; 10_000]).unwrap();
    for _ in 0..100 {
        let squad = world.blue("rifle-squad");
        world.give(squad, Order::garrison(mill));
    }
    assert!(postcard::to_allocvec(&world.durable_record()).unwrap().len() < 10_000 + 100 * 150);
}
