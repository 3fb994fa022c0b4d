//! Ground that changes.

use alife_core::Chance;
use alife_navigation::{Change, Edit, MapId, Mode, Outcome, Shape};

use crate::*;

fn apply(navigation: &mut Navigation, change: Change, shape: Shape) -> Edit {
    let edit = Edit::new(MapId::FIRST, change, shape);
    navigation.edit(edit.clone()).unwrap();
    edit
}

fn is_broken(navigation: &Navigation, edit: &Edit, mode: ModeId, route: &Route) -> bool {
    route.legs().any(|(from, to)| navigation.breaks(edit, mode, from, to))
}

pub(crate) fn any_edit(chance: &mut Chance) -> Edit {
    let at = Point::new(chance.range(0.0, 2000.0), chance.range(0.0, 2000.0));
    let shapes = [
        Shape::circle(at, chance.range(0.0, 200.0)),
        Shape::line(at, chance.point_within(at, 700.0), chance.range(1.0, 20.0)),
        Shape::rectangle(at, at + Point::new(150.0, 90.0)),
    ];
    let changes = [Change::Block, Change::Clear, Change::DestroyBridge, Change::BuildBridge];
    Edit::new(MapId::FIRST, *chance.pick(&changes).unwrap(), chance.pick(&shapes).unwrap().clone())
}

#[test]
fn a_blown_bridge_breaks_the_routes_over_it_and_a_new_one_carries_them() {
    let mut navigation = over(bridged(), &[]);
    let trip = Request::new(WHEELED, [200.0, 200.0], [1800.0, 200.0]);
    let before = checked(&navigation, trip);
    let ashore = checked(&navigation, Request::new(WHEELED, [940.0, 200.0], [940.0, 1900.0]));
    let blast =
        apply(&mut navigation, Change::DestroyBridge, Shape::circle([1000.0, 1500.0], 80.0));
    assert!(
        is_broken(&navigation, &blast, WHEELED, &before)
            && !is_broken(&navigation, &blast, WHEELED, &ashore)
    );
    assert!(!navigation.is_reachable(trip) && !navigation.can_stand(FOOT, [1000.0, 1500.0]));

    apply(&mut navigation, Change::BuildBridge, Shape::line([950.0, 400.0], [1050.0, 430.0], 4.0));
    assert!(nearest_pass(&checked(&navigation, trip), [1000.0, 415.0]) < 2.1);
    apply(&mut navigation, Change::Clear, Shape::rectangle([0.0; 2], [2000.0; 2]));
    assert_eq!((checked(&navigation, trip), navigation.edits().count()), (before, 0));
}

#[test]
fn a_wall_is_walked_round_and_then_through_its_breach() {
    let mut navigation = Navigation::new(Map::open(2000.0, 2000.0)).unwrap();
    let trip = Request::new(FOOT, [200.0, 500.0], [1800.0, 500.0]);
    let before = checked(&navigation, trip);
    let wall =
        apply(&mut navigation, Change::Block, Shape::line([1000.0, 0.0], [1000.0, 1500.0], 0.5));
    let after = checked(&navigation, trip);
    assert!(
        is_broken(&navigation, &wall, FOOT, &before)
            && !is_broken(&navigation, &wall, FOOT, &after)
    );
    assert!(after.outcome() == Outcome::Reached && after.length() > 2500.0);
    assert!(!is_broken(&navigation, &wall, ModeId::PLANE, &before));
    apply(&mut navigation, Change::Clear, Shape::circle([1000.0, 500.0], 15.0));
    assert!(checked(&navigation, trip).length() < 1610.0);
}

#[test]
fn walls_hold_a_mover_in_but_one_built_over_it_does_not() {
    let mut navigation = over(plain(), &[]);
    let corners = [[450.0, 450.0], [550.0, 450.0], [550.0, 550.0], [450.0, 550.0], [450.0, 450.0]];
    corners.windows(2).for_each(|side| {
        _ = apply(&mut navigation, Change::Block, Shape::line(side[0], side[1], 2.0))
    });
    assert!(!navigation.is_reachable(Request::new(FOOT, [500.0, 500.0], [1500.0, 500.0])));
    assert!(navigation.is_reachable(Request::new(FOOT, [550.0, 500.0], [1500.0, 500.0])));
}

#[test]
fn a_boom_stops_boats() {
    let mut navigation = over(divided(), &[]);
    let trip = Request::new(ModeId::BOAT, [1000.0, 100.0], [1000.0, 1900.0]);
    assert!(navigation.is_reachable(trip));
    apply(&mut navigation, Change::Block, Shape::line([900.0, 1000.0], [1100.0, 1000.0], 1.0));
    assert!((985.0..1000.0).contains(&checked(&navigation, trip).end().point.y));
}

#[test]
fn a_finished_route_that_an_edit_breaks_is_planned_again_before_it_is_polled() {
    let mut navigation = over(plain(), &[]);
    let trips = [100.0, 1000.0, 1900.0].map(|y| Request::new(FOOT, [100.0, y], [1900.0, y]));
    (0..).zip(trips).for_each(|(key, trip)| navigation.request(key, trip).unwrap());
    while navigation.backlog() > 0 {
        navigation.advance(WorldTime::ZERO);
    }
    apply(&mut navigation, Change::Block, Shape::circle([1000.0, 1000.0], 200.0));
    assert_eq!(navigation.backlog(), 2);
    let routes = drain(&mut navigation);
    assert!(
        routes.iter().map(|it| it.0).eq(0..3) && nearest_pass(&routes[1].1, [1000.0; 2]) > 200.0
    );
}

#[test]
fn modes_go_on_sharing_a_hierarchy_through_an_edit() {
    let mut navigation = Navigation::builder()
        .map(bridged().build().unwrap())
        .mode(Mode::new("civilian"))
        .build()
        .unwrap();
    navigation.prepare(&[FOOT, navigation.mode_id("civilian").unwrap()]).unwrap();
    apply(&mut navigation, Change::Block, Shape::circle([500.0; 2], 50.0));
    assert_eq!(navigation.hierarchy_count(), 1);
}

#[test]
fn a_bad_shape_is_refused() {
    let mut navigation = over(plain(), &[]);
    for shape in [
        Shape::circle([f64::NAN, 0.0], 1.0),
        Shape::circle([1.0; 2], -1.0),
        Shape::rectangle([9.0; 2], [1.0; 2]),
    ] {
        assert!(navigation.edit(Edit::new(MapId::FIRST, Change::Block, shape)).is_err());
    }
    assert_eq!(navigation.edits().count(), 0);
}

#[test]
fn a_repaired_map_routes_and_works_exactly_as_a_fresh_one() {
    for seed in 0..3 {
        let (mut repaired, mut fresh) = (over(jumble(seed), &[]), over(jumble(seed), &[]));
        repaired.prepare(&[0, 1, 2, 3].map(ModeId::from_index)).unwrap();
        let mut chance = Chance::new(seed);
        for edit in (0..25).map(|_| any_edit(&mut chance)) {
            assert_eq!(repaired.edit(edit.clone()), fresh.edit(edit));
        }
        for trip in trips(seed, 60) {
            checked(&repaired, trip);
            repaired.request(0, trip).and(fresh.request(0, trip)).unwrap();
        }
        assert_eq!(drain(&mut repaired), drain(&mut fresh));
        assert_eq!(repaired.counters(), fresh.counters());
        // The trips may not have needed the crossing boat's chart.
        fresh.prepare(&[FOOT]).unwrap();
        assert!(repaired.bake() == fresh.bake());
    }
}

#[test]
fn a_load_of_few_or_many_edits_gives_the_map_that_making_them_gave() {
    let modes = [0, 1, 2, 3].map(ModeId::from_index);
    for count in [2, 60] {
        let (mut edited, mut loaded) = (over(jumble(1), &[]), over(jumble(1), &[]));
        loaded.prepare(&modes).unwrap();
        let mut chance = Chance::new(count);
        (0..count).for_each(|_| _ = edited.edit(any_edit(&mut chance)).unwrap());
        loaded.restore(&edited.durable_record(), None).unwrap();
        edited.prepare(&modes).unwrap();
        assert!(loaded.bake() == edited.bake());
        let trips = trips(1, 24);
        assert_eq!(loaded.route_all(&trips), edited.route_all(&trips));
    }
}
