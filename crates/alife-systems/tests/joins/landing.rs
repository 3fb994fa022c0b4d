//! The world's questions about the ground are answered from navigation.

use alife_core::{GroupId, Span};
use alife_systems::Parts;
use alife_systems::landing::Landing;
use alife_world::{Event, Failure, Order, Outcome};

use crate::{AFLOAT, ASHORE, add, group, parts, pass_events, wall};

/// The world lays its own straight routes here.
fn run(parts: &mut Parts, landing: &mut Landing, seconds: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..seconds {
        landing.advance(parts);
        parts.world.start_orders();
        parts.world.advance(Span::from_secs(1));
        landing.answer_questions(parts);
        events.extend(pass_events(parts, |parts, event| landing.on_event(parts, event)));
    }
    events
}

fn flying_to(goal: [f64; 2]) -> (Parts, Landing, GroupId) {
    let mut parts = parts();
    parts.world.ask_about_ground();
    let crew = add(&mut parts, "helicopter", "red", ASHORE);
    parts.world.edit().order(crew, Order::move_to(goal)).unwrap();
    (parts, Landing::default(), crew)
}

#[test]
fn a_helicopter_lands_on_land_at_once() {
    let (mut parts, mut landing, crew) = flying_to([900.0, 1000.0]);
    run(&mut parts, &mut landing, 30);
    assert_eq!(group(&parts, crew).place(), [900.0, 1000.0].into());
    assert!(!group(&parts, crew).is_airborne());
}

#[test]
fn a_helicopter_hovers_over_the_lake_for_a_minute_and_then_makes_for_land() {
    let (mut parts, mut landing, crew) = flying_to(AFLOAT);
    run(&mut parts, &mut landing, 60);
    assert_eq!(group(&parts, crew).place(), AFLOAT.into());
    assert!(group(&parts, crew).is_airborne());
    run(&mut parts, &mut landing, 60);
    assert!(group(&parts, crew).place().point.x < 1000.0 && !group(&parts, crew).is_airborne());
}

#[test]
fn a_team_does_not_board_through_a_wall() {
    for is_walled in [false, true] {
        let mut parts = parts();
        parts.world.ask_about_ground();
        let team = add(&mut parts, "sentry", "red", ASHORE);
        let car = alife_world::NewVehicle::new("car", [504.0, 1000.0]);
        let car = parts.world.edit().add_vehicle(car).unwrap();
        if is_walled {
            parts.navigation.edit(wall([502.0, 1000.0])).unwrap();
        }
        parts.world.edit().order(team, Order::board(car)).unwrap();
        parts.world.start_orders();
        Landing::default().answer_questions(&mut parts);
        assert_eq!(group(&parts, team).vehicles().count(), usize::from(!is_walled));
    }
}

#[test]
fn unloading_far_from_the_bank_first_goes_there() {
    let (mut parts, mut landing, crew) = flying_to([1500.0, 1000.0]);
    parts.world.edit().order(crew, Order::unload()).unwrap();
    let events = run(&mut parts, &mut landing, 55);
    let no_ground = Outcome::Failed(Failure::NoGround);
    let fails =
        |it: &Event| matches!(it, Event::OrderEnded { outcome, .. } if *outcome == no_ground);
    assert!(!events.iter().any(fails));
    assert_eq!(group(&parts, crew).orders().count(), 0);
    assert!((950.0..1000.0).contains(&group(&parts, crew).place().point.x));
}
