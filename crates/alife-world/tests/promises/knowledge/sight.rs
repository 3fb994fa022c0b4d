//! How far one group sees another.

use super::*;

fn range(world: &World, observer: GroupId, target: GroupId, cover: Cover) -> f64 {
    world.get(observer).sight_range(world.get(target), cover).round()
}

#[test]
fn size_pace_cover_and_light_each_change_the_range() {
    let mut world = plain();
    let eye = world.blue("sentry");
    let [tank, squad, pair] =
        ["tank", "rifle-squad", "sentry"].map(|it| world.put(it, "red", east(4000.0)));
    assert_eq!(
        [tank, squad, pair].map(|it| range(&world, eye, it, Cover::Open)),
        [1200.0, 450.0, 318.0]
    );

    world.give(tank, Order::move_to(east(20_000.0)));
    world.give(squad, Order::move_to(east(20_000.0)));
    world.run(1);
    assert_eq!([tank, squad].map(|it| range(&world, eye, it, Cover::Open)), [1500.0, 750.0]);
    assert_eq!(
        [Cover::Woods, Cover::Buildings].map(|it| range(&world, eye, tank, it)),
        [450.0, 375.0]
    );

    world.edit().replace_orders(squad, Order::move_to(east(20_000.0)).pace(Pace::Slow)).unwrap();
    world.run(1);
    assert_eq!(range(&world, eye, squad, Cover::Open), 600.0);

    world.edit().set_time_of_day(Span::from_hours(23)).unwrap();
    assert_eq!(range(&world, eye, tank, Cover::Open), 600.0);
    let mut foggy = world.settings().clone();
    foggy.visibility = 0.5;
    world.configure(foggy).unwrap();
    assert_eq!(range(&world, eye, tank, Cover::Open), 300.0);
}

#[test]
fn a_manned_site_an_aircraft_and_a_template_of_long_sight_see_farther() {
    let mut world = watched_with(|definition| {
        let mut radar = TemplateDefinition::new("radar", &["crewman"], &[]);
        radar.sight = Some(20_000.0);
        definition.templates.push(radar);
    });
    let garrison = world.put("sentry", "blue", [9000.0, 1000.0]);
    let radar = world.put("radar", "blue", [45_000.0, 45_000.0]);
    let drone = world.put("drone", "blue", [1000.0, 20_000.0]);
    world.give(drone, Order::move_to([9000.0, 20_000.0]));
    let tanks = [[10_700.0, 1000.0], [30_000.0, 45_000.0], [1500.0, 23_000.0], [10_900.0, 1000.0]];
    let tanks = tanks.map(|at| world.put("tank", "red", at));
    world.run(10);

    assert_eq!(
        [garrison, radar, drone].map(|it| world.get(it).sight()),
        [2250.0, 20_000.0, 4000.0]
    );
    let spotters = tanks.map(|tank| world.spotter(side(&world, "blue"), tank));
    assert_eq!(spotters, [Some(garrison), Some(radar), Some(drone), None]);
}

#[test]
fn an_aircraft_is_seen_from_afar_over_any_cover_and_a_drone_from_half_as_far() {
    let mut world = plain();
    let eye = world.blue("sentry");
    let fliers = ["plane", "drone"].map(|it| world.put(it, "red", east(9000.0)));
    fliers.into_iter().for_each(|it| _ = world.give(it, Order::move_to(east(40_000.0))));
    world.run(1);
    assert_eq!(fliers.map(|it| range(&world, eye, it, Cover::Woods)), [4000.0, 2000.0]);
}

#[test]
fn passengers_neither_see_nor_are_seen_and_an_ambush_is_seen_only_from_close_by() {
    let mut world = watched();
    let eye = world.blue("sentry");
    let (convoy, riders) =
        (world.put("convoy", "red", east(300.0)), world.put("rifle-squad", "red", east(300.0)));
    let truck = world.fleet_of(convoy)[1];
    world.edit().mount(riders, truck).unwrap();
    let ambush = world.put("rifle-squad", "red", east(-300.0));
    world.edit().set_stance(ambush, Some(Stance::Ambush)).unwrap();
    world.run(10);
    assert_eq!((world.get(riders).sight(), range(&world, eye, ambush, Cover::Open)), (0.0, 60.0));
    assert_eq!(
        [convoy, riders, ambush].map(|it| known(&world, "blue", it).is_some()),
        [true, false, false]
    );

    world.edit().dismount(riders).unwrap();
    world.edit().set_stance(ambush, None).unwrap();
    world.run(6);
    assert!([riders, ambush].iter().all(|it| known(&world, "blue", *it).is_some()));
}
