//! The world's requests reach navigation, and routes come back.

use alife_core::GroupId;
use alife_systems::Parts;
use alife_systems::routing::{self, Routing};
use alife_world::{Activity, Event, Failure, Order, Outcome};

use crate::{ASHORE, TICK, add, group, parts, pass_events, wall};

const GOAL: [f64; 2] = [800.0, 1000.0];

fn run(parts: &mut Parts, routing: &mut Routing, ticks: u32) -> Vec<Event> {
    for _ in 0..ticks {
        parts.world.start_orders();
        routing.plan(parts, TICK, |key, _| panic!("no group has the key {key}"));
        parts.world.advance(TICK);
    }
    pass_events(parts, |parts, event| routing.alarms.on_event(parts, &Default::default(), event))
}

fn ordered(template: &str, goal: [f64; 2]) -> (Parts, Routing, GroupId) {
    let mut parts = parts();
    parts.world.ask_for_routes();
    let group = add(&mut parts, template, "red", ASHORE);
    parts.world.edit().order(group, Order::move_to(goal)).unwrap();
    (parts, Routing::default(), group)
}

#[test]
fn a_group_gets_its_route_and_another_when_a_wall_cuts_it() {
    let (mut parts, mut routing, team) = ordered("fire-team", GOAL);
    run(&mut parts, &mut routing, 5);
    assert_eq!(group(&parts, team).activity(), Activity::Travelling);
    assert_eq!(group(&parts, team).waypoints().len(), 1);
    routing::edit(&mut parts, wall([650.0, 1000.0])).unwrap();
    run(&mut parts, &mut routing, 10);
    let waypoints = group(&parts, team).waypoints();
    assert!(waypoints.iter().any(|it| (it.place.point.y - 1000.0).abs() > 200.0), "{waypoints:?}");
    assert_eq!(waypoints.last().unwrap().place, GOAL.into());
}

#[test]
fn a_boat_ashore_fails_its_order_as_stranded() {
    let (mut parts, mut routing, _) = ordered("patrol-boat", [1500.0, 1000.0]);
    let stranded = Outcome::Failed(Failure::Stranded);
    let events = run(&mut parts, &mut routing, 5);
    let fails =
        |event: &Event| matches!(event, Event::OrderEnded { outcome, .. } if *outcome == stranded);
    assert!(events.iter().any(fails), "{events:?}");
}

#[test]
fn a_side_remembers_where_it_lost_a_member() {
    let (mut parts, mut routing, team) = ordered("fire-team", GOAL);
    let mut settings = parts.navigation.settings().clone();
    settings.memory = alife_navigation::Memory::High;
    parts.navigation.configure(settings).unwrap();
    let (leader, side) = (group(&parts, team).leader().id(), group(&parts, team).side());
    parts.world.edit().kill(leader, None).unwrap();
    pass_events(&mut parts, |parts, event| {
        routing.alarms.on_event(parts, &Default::default(), event)
    });
    let dangers = [0, 1].map(|side| parts.navigation.danger(side, ASHORE) > 0.0);
    assert_eq!(dangers, [0, 1].map(|index| index == side.index()));
}
