//! Whatever is put or left where it cannot stand is moved.

use alife_runtime::navigation::{ModeId, Shape};
use alife_runtime::world::Outcome;
use alife_runtime::*;

use crate::host::{Host, builder};
use crate::{block, lake, on, outcomes, plain, spots};

fn moves(host: &Host) -> usize {
    host.count(|event| matches!(event, Event::World(WorldEvent::Teleported { .. })))
}

#[test]
fn what_is_put_in_a_lake_goes_to_the_nearest_bank_and_a_boat_into_the_water() {
    let mut host = on(lake(1000.0, 3000.0));
    let groups =
        ["rifle-squad", "tank", "helicopter"].map(|it| host.add(it, "red", [1400.0, 2000.0]));
    let boat = host.add("patrol-boat", "red", [900.0, 2000.0]);
    let car = host.runtime.edit().add_vehicle(NewVehicle::new("car", [2000.0, 2990.0])).unwrap();
    host.tick();
    for group in groups {
        assert!(host.group(group).place().distance([999.0, 2000.0].into()) < 2.0);
    }
    let afloat = host.group(boat).place();
    assert!(afloat.distance([1000.0, 2000.0].into()) < 8.0, "{afloat}");
    assert!(host.runtime.world().place_of(car).unwrap().distance([2000.0, 3001.0].into()) < 2.0);
    assert_eq!(moves(&host), 4);
    let near_the_bank = host.add("patrol-boat", "red", [990.0, 2500.0]);
    host.runtime.edit().order(near_the_bank, Order::move_to([1100.0, 2500.0])).unwrap();
    host.run(20);
    assert_eq!(outcomes(&host, near_the_bank), [Outcome::Completed]);
}

#[test]
fn what_flies_or_stands_on_a_deck_stays_over_the_water() {
    let mut host = on(lake(1000.0, 3000.0));
    host.add("helicopter", "red", Pose::new([2000.0, 2000.0], 150.0, 0.0));
    host.add("helicopter", "red", Pose::new([2500.0, 2000.0], 1.5, 0.0));
    host.tick();
    assert_eq!(moves(&host), 0);
}

#[test]
fn a_boat_with_no_water_anywhere_is_held_back() {
    let mut host = on(plain());
    let boat = host.add("patrol-boat", "red", [2000.0, 2000.0]);
    host.stand([2000.0, 1400.0]);
    host.run(5);
    assert!(spots(&host).is_empty());
    assert!(host.runtime.explain(boat).unwrap().to_string().contains("no spot"));
}

#[test]
fn a_block_moves_those_whom_it_covers() {
    let mut host = on(plain());
    let squad = host.add("rifle-squad", "red", [2010.0, 2000.0]);
    let car = host.runtime.edit().add_vehicle(NewVehicle::new("car", [2000.0, 1990.0])).unwrap();
    block(&mut host, Shape::circle([2000.0, 2000.0], 200.0), 0.0);
    assert!(host.group(squad).place().distance([2201.0, 2000.0].into()) < 2.0);
    assert!(host.runtime.world().place_of(car).unwrap().distance([2000.0, 1799.0].into()) < 2.0);
}

#[test]
fn a_load_onto_a_new_lake_moves_those_in_it_and_they_go_on() {
    let mut old = on(plain());
    let squad = old.add("rifle-squad", "red", [1900.0, 2000.0]);
    old.runtime.edit().order(squad, Order::move_to([800.0, 2000.0])).unwrap();
    old.run(1);
    let mut host = on(lake(1000.0, 3000.0));
    let mut options = LoadOptions::restart();
    options.allow_changed_terrain = true;
    host.runtime.load(&old.runtime.save().unwrap(), &options).unwrap();
    assert!(host.runtime.navigation().is_open(ModeId::FOOT, host.group(squad).place()));
    host.run(240);
    assert_eq!((moves(&host), outcomes(&host, squad)), (1, vec![Outcome::Completed]));
}

#[test]
fn a_real_group_that_is_left_swimming_is_brought_ashore() {
    let mut host = Host::new(builder(lake(1000.0, 3000.0), &["spawn.radius=600"]));
    let sentry = host.add("sentry", "red", [990.0, 2000.0]);
    host.stand([600.0, 2000.0]);
    host.run(3);
    for member in host.members(sentry) {
        host.report(member, |report| report.pose([1040.0, 2000.0]));
    }
    host.stand([0.0, 0.0]);
    host.run(40);
    assert!(host.group(sentry).place().point.x < 1000.0);
}

#[test]
fn a_load_onto_a_smaller_open_map_brings_groups_onto_it() {
    let mut old = Host::new(builder(Map::open(4000.0, 4000.0), &[]));
    let squad = old.add("rifle-squad", "red", [3500.0, 600.0]);
    let mut host = Host::new(builder(Map::open(1000.0, 1000.0), &[]));
    let mut options = LoadOptions::restart();
    options.allow_changed_terrain = true;
    host.runtime.load(&old.runtime.save().unwrap(), &options).unwrap();
    assert_eq!(host.group(squad).place(), [1000.0, 600.0].into());
}

#[test]
fn a_group_that_is_left_with_only_its_boat_is_moved_onto_the_water() {
    for by_death in [false, true] {
        let mut host = on(lake(1000.0, 3000.0));
        let group = host.add("helicopter", "red", [990.0, 2000.0]);
        let sailors = host.add("patrol-boat", "red", [1010.0, 2000.0]);
        let pilots: Vec<_> = host.group(group).members().map(|member| member.id()).collect();
        host.runtime.edit().merge(group, sailors).unwrap();
        host.run(1);
        if by_death {
            pilots.into_iter().for_each(|pilot| host.runtime.edit().kill(pilot, None).unwrap());
        } else {
            host.runtime.edit().split(group, pilots).unwrap();
        }
        host.run(1);
        let place = host.group(group).place();
        assert!(host.runtime.navigation().is_open(navigation::ModeId::BOAT, place), "{place}");
        assert!(place.distance([1010.0, 2000.0].into()) < 1.0, "{place}");
    }
}
