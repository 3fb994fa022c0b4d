//! Groups and parked vehicles are kept on ground that they can stand on.

use alife_core::Pose;
use alife_navigation::ModeId;
use alife_systems::{placement, routing};
use alife_world::{Event, NewVehicle};

use crate::{AFLOAT, ASHORE, add, group, parts, pass_events, wall};

#[test]
fn a_group_put_in_the_lake_is_moved_to_the_bank_and_one_ashore_stays() {
    let mut parts = parts();
    let [wet, dry] = [AFLOAT, ASHORE].map(|at| add(&mut parts, "fire-team", "red", at));
    let events = pass_events(&mut parts, placement::on_event);
    assert!(group(&parts, wet).place().distance([1000.0, 1000.0].into()) < 15.0);
    assert!(parts.navigation.is_open(ModeId::FOOT, group(&parts, wet).place()));
    assert_eq!(group(&parts, dry).place(), ASHORE.into());
    assert_eq!(events.iter().filter(|it| matches!(it, Event::Teleported { .. })).count(), 1);
}

#[test]
fn a_parked_car_is_moved_out_of_the_lake_unless_it_is_on_a_pier() {
    let mut parts = parts();
    let cars = [0.0, 2.0].map(|height| {
        let car = NewVehicle::new("car", Pose::new(AFLOAT, height, 0.0));
        parts.world.edit().add_vehicle(car).unwrap()
    });
    pass_events(&mut parts, placement::on_event);
    let [sunk, raised] = cars.map(|car| parts.world.place_of(car).unwrap());
    assert!(sunk.point.x <= 1000.0, "{sunk}");
    assert_eq!(raised, AFLOAT.into());
}

#[test]
fn an_edit_moves_the_group_that_it_covers() {
    let mut parts = parts();
    let team = add(&mut parts, "fire-team", "red", ASHORE);
    routing::edit(&mut parts, wall(ASHORE)).unwrap();
    let place = group(&parts, team).place();
    assert!(!parts.navigation.is_blocked(place) && place.distance(ASHORE.into()) < 2.0, "{place}");
}
