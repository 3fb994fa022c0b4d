//! Threat, control and the front line, as one side believes them.

use super::*;

#[test]
fn threat_follows_what_is_known_and_is_summed_along_a_route() {
    let mut world = watched();
    let [seen, _unseen] =
        [5000.0, 8000.0].map(|metres| world.put("rifle-squad", "red", east(metres)));
    let farmers = world.put("civilians", "red", east(12_000.0));
    world.edit().report_sighting("blue", seen).unwrap();
    world.edit().report_sighting("blue", farmers).unwrap();
    let blue = view(&world, "blue");
    assert_eq!(
        [5000.0, 5300.0, 5600.0, 8000.0].map(|it| blue.threat(east(it))),
        [1.0, 0.75, 0.0, 0.0]
    );

    let through = blue.threat_along(&[HOME.into(), east(10_000.0).into()]);
    assert_eq!((through.peak, through.worst), (1.0, Some(east(5000.0).into())));
    assert_near(through.exposure, 0.8, 0.01);
    let round = [HOME, [6000.0, 3000.0], east(10_000.0)].map(Place::from);
    assert_eq!(blue.threat_along(&round), RouteThreat::default());
    assert_eq!(
        blue.threat_along(&[[f64::NAN; 2].into(), [1e300; 2].into()]),
        RouteThreat::default()
    );
}

fn two_towns() -> World {
    watched_with(|definition| {
        definition.sites.push(SiteDefinition::new("fort", [15_000.0, 1000.0]).owner("red"));
        definition.sites.push(SiteDefinition::new("farm", [30_000.0, 30_000.0]));
    })
}

#[test]
fn the_front_runs_between_the_sides_and_moves_only_for_an_enemy_that_is_known() {
    let mut world = two_towns();
    let front = |world: &World| view(world, "blue").front_line(MapId::FIRST);
    let control = |world: &World, x: f64| view(world, "blue").control([x, 1000.0]);
    let (blue, red) = (side(&world, "blue"), side(&world, "red"));
    let before = front(&world);
    assert!(before.len() >= 8);
    for segment in &before {
        assert_near(segment.from.point.x, 12_000.0, 1.0);
        assert!(segment.to.point.y > segment.from.point.y, "blue, in the west, is on its left");
    }
    assert_eq!(
        [11_500.0, 12_500.0, 40_000.0].map(|x| control(&world, x)),
        [Some(blue), Some(red), None]
    );

    let tank = world.put("tank", "red", [12_500.0, 1000.0]);
    world.run(10);
    assert_eq!((front(&world), control(&world, 11_500.0)), (before, Some(blue)));
    world.edit().report_sighting("blue", tank).unwrap();
    assert_eq!(control(&world, 11_500.0), Some(red));
    assert!(front(&world).iter().any(|segment| segment.from.point.x < 11_000.0));
}

#[test]
fn a_capture_out_of_sight_is_learnt_of_by_going_there() {
    let mut world = two_towns();
    let (farm, mill) = (world.site_named("farm").unwrap().id(), world.mill());
    let scout = world.put("motorised-squad", "blue", [30_000.0, 20_000.0]);
    world.edit().set_owner(farm, Some("red")).unwrap();
    world.edit().set_owner(mill, Some("red")).unwrap();
    world.run(1);
    let red = Some(side(&world, "red"));
    let captures: Vec<_> =
        world.events().into_iter().filter(|it| matches!(it, Event::Captured { .. })).collect();
    assert_eq!(
        captures.iter().map(|it| view(&world, "blue").notices(it)).collect::<Vec<_>>(),
        [false, true]
    );
    assert_eq!([farm, mill].map(|it| view(&world.restarted(), "blue").site_owner(it)), [None, red]);

    world.give(scout, Order::move_to([30_000.0, 29_000.0]));
    world.run(600);
    assert_eq!(view(&world, "blue").site(farm).unwrap().owner, red);
}

#[test]
fn a_view_shows_nothing_of_an_enemy_but_its_contact() {
    let mut world = watched();
    let (ours, theirs) = (world.blue("sentry"), world.put("sentry", "red", east(100.0)));
    world.give(theirs, Order::move_to(east(110.0)));
    world.run(20);
    let events = world.events();
    let blue = view(&world, "blue");
    assert!(blue.group(theirs).is_none());
    assert_eq!(blue.groups().map(Group::id).collect::<Vec<_>>(), [ours]);
    assert_eq!(blue.groups_near(HOME, 500.0).len(), 1);
    let noticed: Vec<_> = events.iter().filter(|event| blue.notices(event)).collect();
    assert!(
        matches!(noticed[..], [Event::GroupAdded { .. }, Event::ContactFound { .. }]),
        "{noticed:?}"
    );
}
