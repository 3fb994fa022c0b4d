use alife_world::*;

use crate::scene::*;

const TRIANGLE: [[f64; 2]; 3] = [[1140.0, 1000.0], [1140.0, 1140.0], HOME];

fn arrivals(world: &mut World) -> Vec<Place> {
    let arrival = |event| if let Event::Arrived { at, .. } = event { Some(at) } else { None };
    world.events().into_iter().filter_map(arrival).collect()
}

#[test]
fn virtual_movement_is_continuous_and_as_fast_as_its_setting_and_pace_say() {
    let paces = [(Pace::Slow, 0.6), (Pace::Normal, 1.0), (Pace::Fast, 1.6)];
    for (speed, (pace, share)) in (1..=8).map(|n| f64::from(n) / 4.0).zip(paces.into_iter().cycle())
    {
        let mut world = plain_with(|definition| definition.settings.speed = speed);
        let squad = world.blue("rifle-squad");
        world.give(squad, Order::move_to(east(5000.0)).pace(pace));
        for step in 1..=200 {
            world.advance(Span::from_millis(700));
            assert_near(world.easting(squad), 1.4 * speed * share * 0.7 * f64::from(step), 1e-3);
        }
    }
}

#[test]
fn the_speed_setting_takes_effect_mid_leg_and_leaves_holds_alone() {
    let mut world = plain();
    let (walkers, waiters) = (world.blue("sentry"), world.blue("sentry"));
    world.give(walkers, Order::move_to(east(5000.0)));
    world.give(waiters, Order::hold(Span::from_secs(201)));
    world.run(100);
    let mut settings = world.settings().clone();
    settings.speed = 2.0;
    world.configure(settings.clone()).unwrap();
    world.run(100);
    assert_near(world.easting(walkers), 420.0, 0.01);
    assert_eq!(world.get(waiters).activity(), Activity::Holding);
    settings.speed = 2.1;
    assert!(matches!(world.configure(settings), Err(Error::Setting(_))));
}

#[test]
fn a_queued_orders_route_starts_where_the_one_before_it_ends() {
    let mut world = plain();
    world.ask_for_routes();
    let squad = world.blue("sentry");
    world.give(squad, Order::move_to(east(240.0)).within(100.0));
    world.give(squad, Order::move_to([1000.0, 3000.0]));
    for start in [0.0, 140.0] {
        world.start_orders();
        let Some(RouteRequest::Plan { from, to, .. }) = world.poll_route_request() else {
            panic!()
        };
        assert_near(from.distance(east(start).into()), 0.0, 1e-6);
        world.set_route(squad, &[Waypoint::new(to)], RouteEnd::Goal).unwrap();
        world.run(101);
    }
}

#[test]
fn every_order_reports_once_how_it_ended() {
    let mut world = plain();
    let squad = world.blue("sentry");
    let replaced = world.give(squad, Order::move_to(east(500.0)));
    let done = world.edit().replace_orders(squad, Order::move_to(east(14.0))).unwrap();
    let cellar = Place::new(world.map_named("cellar").unwrap(), HOME);
    let failed = world.give(squad, Order::move_to(cellar));
    let cleared = world.give(squad, Order::hold(Span::MAX));
    world.run(60);
    world.edit().clear_orders(squad).unwrap();
    let expected = [
        (replaced, Outcome::Cancelled),
        (done, Outcome::Completed),
        (failed, Outcome::Failed(Failure::Unreachable)),
        (cleared, Outcome::Cancelled),
    ];
    assert_eq!(world.endings(), expected);
}

#[test]
fn clearing_orders_cancels_the_route_that_was_asked_for() {
    let mut world = plain();
    world.ask_for_routes();
    let squad = world.blue("sentry");
    world.give(squad, Order::move_to(east(500.0)));
    world.start_orders();
    assert!(matches!(world.poll_route_request(), Some(RouteRequest::Plan { .. })));
    world.edit().clear_orders(squad).unwrap();
    assert!(matches!(world.poll_route_request(), Some(RouteRequest::Cancel { .. })));
    assert!(world.set_route(squad, &[Waypoint::new(east(500.0))], RouteEnd::Goal).is_err());
    assert!(world.get(squad).waypoints().is_empty());
}

#[test]
fn a_patrol_keeps_going_round_with_nobody_near_and_piles_up_no_waypoints() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.give(squad, Order::patrol(TRIANGLE));
    world.run(1100);
    let early = world.memory().routes;
    world.run(2320);
    assert_eq!(arrivals(&mut world), TRIANGLE.map(Place::from).repeat(10));
    assert_eq!(world.memory().routes, early);
}

#[test]
fn a_patrol_turns_on_time_however_coarse_the_tick() {
    let mut world = plain();
    world.ask_for_routes();
    let flight = world.blue("helicopter");
    world.give(flight, Order::patrol([east(100.0), HOME]));
    for _ in 0..4 {
        world.start_orders();
        while let Some(RouteRequest::Plan { to, .. }) = world.poll_route_request() {
            world.set_route(flight, &[Waypoint::new(to)], RouteEnd::Goal).unwrap();
        }
        world.run(2);
    }
    // The lap is known by now, and takes a third of ten seconds.
    let before = world.easting(flight);
    world.run(10);
    assert_near(world.easting(flight), before, 0.01);
}

#[test]
fn a_tiny_patrol_cannot_flood_the_events() {
    let mut world = plain();
    let flight = world.blue("helicopter");
    world.give(flight, Order::patrol([east(0.02), HOME]));
    world.run(10);
    assert!((50..=100).contains(&arrivals(&mut world).len()));
}

#[test]
fn an_insert_takes_effect_at_once_ahead_of_a_loop_which_then_goes_on() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.give(squad, Order::patrol(TRIANGLE));
    world.run(150);
    world.edit().insert_order(squad, Order::move_to([1140.0, 930.0])).unwrap();
    world.run(1);
    assert!(world.get(squad).velocity().y < 0.0);
    world.run(260);
    assert_eq!(arrivals(&mut world), [TRIANGLE[0], [1140.0, 930.0], TRIANGLE[1]].map(Place::from));
}

#[test]
fn a_hold_lasts_for_world_time_or_until_a_time_of_day() {
    let mut world = plain_with(|definition| definition.settings.calendar.rate = 60.0);
    let squad = world.blue("sentry");
    world.give(squad, Order::hold(Span::from_secs(90)));
    world.give(squad, Order::hold_until(Span::from_hours(7)));
    world.run(1500);
    let ends = world.drain_events().filter(|(_, e)| matches!(e, Event::OrderEnded { .. }));
    assert_eq!(ends.map(|(time, _)| time.as_secs_f64()).collect::<Vec<_>>(), [90.0, 23.0 * 60.0]);
}

#[test]
fn turning_the_calendar_past_a_holds_time_ends_it() {
    let mut world = plain();
    let squad = world.blue("sentry");
    let hold = world.give(squad, Order::hold_until(Span::from_hours(20)));
    world.run(1);
    assert!(!world.is_night());
    world.edit().set_time_of_day(Span::from_hours(21)).unwrap();
    world.run(1);
    assert_eq!((world.is_night(), world.endings()), (true, vec![(hold, Outcome::Completed)]));
}

#[test]
fn repeating_orders_make_a_routine() {
    let mut world = plain();
    let squad = world.blue("sentry");
    for order in [Order::move_to(east(14.0)), Order::hold(Span::from_secs(5)), Order::move_to(HOME)]
    {
        world.give(squad, order.repeating());
    }
    world.run(80);
    assert_eq!(arrivals(&mut world), [east(14.0), HOME].map(Place::from).repeat(3));
}

#[test]
fn a_garrison_stays_until_another_order_relieves_it() {
    let mut world = plain();
    let tank = world.blue("tank");
    let garrison = world.give(tank, Order::garrison(world.mill()));
    world.run(2000);
    assert_eq!(world.site_at(world.get(tank).place()).map(Site::id), Some(world.mill()));
    assert_eq!((world.get(tank).activity(), world.endings()), (Activity::Holding, vec![]));
    world.give(tank, Order::move_to(HOME));
    world.run(1);
    assert_eq!(world.endings(), [(garrison, Outcome::Completed)]);
}

#[test]
fn a_group_walks_to_a_vehicle_boards_it_drives_and_gets_out() {
    let mut world = plain();
    let (squad, truck) = (world.blue("rifle-squad"), world.park("truck", east(300.0)));
    let orders = [Order::board(truck), Order::move_to(east(3000.0)), Order::unload()];
    let orders = orders.map(|order| (world.give(squad, order), Outcome::Completed));
    world.run(360);
    assert_eq!(world.endings(), orders);
    assert_eq!((world.place_of(truck), world.fleet_of(squad)), (Some(east(3000.0).into()), vec![]));
}

#[test]
fn a_chase_catches_a_slower_target_that_moves() {
    let mut world = plain();
    let (tank, prey) = (world.blue("tank"), world.put("sentry", "red", east(2000.0)));
    world.give(prey, Order::move_to([3000.0, 9000.0]));
    let chase = world.give(tank, Order::chase(prey, Span::from_mins(5)));
    world.run(200);
    assert_eq!(world.endings(), [(chase, Outcome::Completed)]);
    assert!(world.get(tank).place().point.y > 1200.0);
}

#[test]
fn a_chase_runs_out_of_time_whether_the_chaser_runs_rides_or_lies_wounded() {
    for state in ["runs", "rides", "lies"] {
        let mut world = plain();
        let ida = NewMember::new("rifleman").named("ida");
        let chaser =
            world.edit().add_group(NewGroup::new("sentry", "blue", HOME).member(ida)).unwrap();
        let (convoy, prey) = (world.blue("convoy"), world.put("sentry", "red", east(2000.0)));
        let (truck, ida) = (world.fleet_of(convoy)[1], world.roll_of(chaser)[0]);
        match state {
            "rides" => world.edit().mount(chaser, truck).unwrap(),
            "lies" => world.edit().kill(ida, None).unwrap(),
            _ => {}
        }
        let chase = world.give(chaser, Order::chase(prey, Span::from_secs(60)));
        world.run(59);
        assert_eq!(world.endings(), [], "{state}");
        world.run(2);
        assert_eq!(world.endings(), [(chase, Outcome::Failed(Failure::TimedOut))], "{state}");
    }
}

#[test]
fn a_gate_takes_its_time_whatever_else_happens_to_the_vehicles() {
    let mut world = plain();
    world.ask_for_routes();
    let (tank, cellar) = (world.blue("tank"), Place::new(world.map_named("cellar").unwrap(), HOME));
    world.give(tank, Order::move_to(cellar));
    world.start_orders();
    world.poll_route_request().unwrap();
    world
        .set_route(tank, &[Waypoint::by(cellar, Travel::Gate { seconds: 30.0 })], RouteEnd::Goal)
        .unwrap();
    world.run(29);
    let vehicle = world.fleet_of(tank)[0];
    world.edit().set_fuel(vehicle, 0.5).unwrap();
    assert_eq!(world.get(tank).place(), HOME.into());
    world.run(2);
    assert_eq!(world.place_of(vehicle), Some(cellar));
}

#[test]
fn orders_beyond_a_ticks_budget_wait_their_turn() {
    let mut world = plain_with(|definition| definition.settings.orders_per_tick = 3);
    for _ in 0..10 {
        let squad = world.blue("sentry");
        world.give(squad, Order::move_to(east(500.0)));
    }
    world.advance(Span::from_millis(25));
    assert_eq!(world.counters().order_backlog, 7);
    world.run(1);
    assert!(world.groups().all(|group| group.activity() == Activity::Travelling));
}
