use alife_world::*;

use crate::scene::*;

fn contact(world: &World, group: GroupId) -> Option<GroupId> {
    world.get(group).contact().map(Group::id)
}

#[test]
fn a_jet_meets_a_sentry_at_the_very_seconds_that_it_is_in_range() {
    let mut world = plain();
    let (jet, sentry) = (world.blue("plane"), world.put("sentry", "red", east(18_000.0)));
    world.give(jet, Order::move_to(east(40_000.0)));
    world.run(200);
    let times = world.drain_events().filter_map(|(time, event)| match event {
        Event::Met { group, .. } | Event::Parted { group, .. } if group == sentry => {
            Some(time.as_secs_f64())
        }
        _ => None,
    });
    assert_eq!(times.collect::<Vec<_>>(), [99.0, 102.0]);
}

#[test]
fn the_nearest_hostile_is_met_and_the_lowest_id_among_equals() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.put("sentry", "green", HOME);
    let reds = [255.0, 100.0, -100.0].map(|x| world.put("sentry", "red", east(x)));
    for expected in [reds[1], reds[2], reds[0]] {
        world.run(1);
        assert_eq!(contact(&world, squad), Some(expected));
        world.edit().remove_group(expected, Sink::Deleted).unwrap();
    }
}

#[test]
fn range_is_the_templates_times_the_visibility_of_the_weather_and_the_hour() {
    let mut world = plain_with(|definition| {
        definition.templates.iter_mut().find(|t| t.name == "tank").unwrap().meeting_range =
            Some(1000.0);
        definition.settings.night_visibility = 0.5;
    });
    let (tank, sentry) = (world.blue("tank"), world.put("sentry", "red", east(600.0)));
    world.run(1);
    assert_eq!([tank, sentry].map(|group| contact(&world, group)), [Some(sentry), None]);
    world.edit().set_time_of_day(Span::from_hours(22)).unwrap();
    world.run(1);
    assert_eq!(contact(&world, tank), None);
    let mut settings = world.settings().clone();
    settings.visibility = 1.2;
    world.configure(settings).unwrap();
    world.run(1);
    assert_eq!(contact(&world, tank), Some(sentry));
}

#[test]
fn relations_are_directed_graded_and_change_mid_game() {
    let mut world = plain();
    let (blue, green) = (world.blue("sentry"), world.put("sentry", "green", east(50.0)));
    for (grade, met) in [(-0.49, None), (-0.5, Some(blue)), (0.0, None)] {
        world.edit().set_relation("green", "blue", grade).unwrap();
        world.run(1);
        assert_eq!([green, blue].map(|group| contact(&world, group)), [met, None]);
    }
}

#[test]
fn nothing_is_met_or_found_across_maps() {
    let mut world = plain();
    let (above, cellar) =
        (world.blue("sentry"), Place::new(world.map_named("cellar").unwrap(), HOME));
    world.put("sentry", "red", cellar);
    world.run(1);
    assert_eq!(contact(&world, above), None);
    assert_eq!(world.groups_within(HOME, 1e6, &Filter::default()), [above]);
}

#[test]
fn a_truce_ends_on_time_and_the_enemy_is_met_anew() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.put("sentry", "red", east(50.0));
    world.edit().set_truce(squad, Span::from_mins(15)).unwrap();
    world.run(899);
    world.events();
    assert!(world.restarted().get(squad).truce().is_some());
    world.run(1);
    assert_eq!(world.get(squad).truce(), None);
    assert!(matches!(world.events()[..], [Event::Met { .. }, Event::Met { .. }]));
}

#[test]
fn groups_at_rest_cost_nothing() {
    let mut world = plain();
    for (side, x) in [("blue", 0.0), ("red", 100.0), ("red", 2000.0)] {
        world.put("sentry", side, east(x));
    }
    world.run(1);
    let before = world.counters();
    world.run(600);
    assert_eq!(world.counters(), before);
}

#[test]
fn a_walker_that_takes_to_the_air_looks_out_as_often_as_it_now_must() {
    let mut world = plain();
    let (squad, enemy) = (world.blue("sentry"), world.put("sentry", "red", east(6000.0)));
    let helicopter = world.park("helicopter", HOME);
    world.give(squad, Order::move_to(east(40_000.0)));
    world.run(5);
    world.edit().mount(squad, helicopter).unwrap();
    world.run(100);
    assert_eq!(contact(&world, squad), Some(enemy));
}

#[test]
fn a_passenger_meets_its_own_enemy_in_the_second_that_its_neutral_carrier_speeds_up() {
    let mut world = plain();
    world.ask_for_routes();
    let (rider, enemy) = (world.blue("sentry"), world.put("sentry", "red", east(300.0)));
    let flight = world.put("helicopter", "green", HOME);
    let helicopter = world.fleet_of(flight)[0];
    world.edit().mount(rider, helicopter).unwrap();
    world.give(flight, Order::move_to(east(900.0)));
    world.start_orders();
    world.poll_route_request().unwrap();
    let route =
        [Waypoint::by(east(2.52), Travel::Own { factor: 0.02 }), Waypoint::new(east(900.0))];
    world.set_route(flight, &route, RouteEnd::Goal).unwrap();
    world.run(3);
    assert_eq!(contact(&world, rider), Some(enemy));
}
