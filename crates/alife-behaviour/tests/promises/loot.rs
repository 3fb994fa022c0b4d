//! Scavengers fetch what the dead leave.

use alife_behaviour::Errand;
use alife_world::*;

use crate::field::*;

fn wreck_with_fuel(field: &mut Field, x: f64, count: i64) -> VehicleId {
    let mut edit = field.world.edit();
    let truck = edit.add_vehicle(NewVehicle::new("truck", at(x))).unwrap();
    edit.add_goods(truck, "fuel", count).unwrap();
    edit.destroy(truck, None).unwrap();
    truck
}

#[test]
fn a_scavenger_carries_a_wrecks_goods_home_one_load_at_a_time() {
    let mut field = Field::still(&[site("home", 1000.0).owner("blue")]);
    wreck_with_fuel(&mut field, 1500.0, 100);
    field.squad("blue", "scavenge", 1000.0);
    field.run(3500);
    assert_eq!(field.world.goods_count(field.site("home"), "fuel"), 100);
    assert_eq!((field.world.loot().len(), &field.refused), (0, &vec![]));
}

#[test]
fn one_who_strips_the_dead_takes_their_goods_too() {
    let mut field = Field::still(&[]);
    let scavenger = field.squad("blue", "scavenge", 1000.0);
    let courier = field.add("fire-team", "red", "", 1500.0);
    field.world.edit().add_goods(courier, "gold", 6).unwrap();
    field.run(5);
    field.kill(courier, 4, None);
    field.run(600);
    assert_eq!(field.world.goods(scavenger).collect::<Vec<_>>(), [("gold", 6), ("supplies", 4)]);
}

#[test]
fn one_scavenger_goes_for_unguarded_loot_and_turns_back_when_it_is_taken() {
    let mut field = Field::still(&[]);
    wreck_with_fuel(&mut field, 2000.0, 10);
    let guard = field.squad("red", "", 2050.0);
    field.world.edit().report_sighting("blue", guard).unwrap();
    let wreck = wreck_with_fuel(&mut field, 5000.0, 10);
    let [first, second] = [3000.0; 2].map(|x| field.squad("blue", "scavenge", x));
    field.run(30);
    let errands = [first, second].map(|group| field.errand(group));
    assert_eq!(errands, [Errand::Collect(wreck.into()), Errand::Rest]);
    let ana = field.player("green", at(5000.0));
    field.world.edit().move_goods(wreck, ana, "fuel", 10).unwrap();
    field.until(first, Errand::Rest, 1);
}
