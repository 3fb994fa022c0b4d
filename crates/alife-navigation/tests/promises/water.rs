//! Boats, and walkers who take one.

use alife_navigation::{Outcome, Reason};

use crate::*;

fn afloat(route: &Route) -> usize {
    route
        .waypoints()
        .chunk_by(|a, b| a.travel == b.travel)
        .filter(|legs| matches!(legs[0].travel, Travel::Ferry { .. }))
        .count()
}

#[test]
fn a_boat_follows_a_river_round_its_bends_and_under_a_bridge() {
    let course = [[100.0, 100.0], [900.0, 700.0], [300.0, 1300.0], [1900.0, 1900.0]];
    let bridge = Road::new(RoadClass::Main, [[0.0, 1000.0], [2000.0, 1000.0]]);
    let navigation = over(plain().river(River::new(20.0, 2.0, course)).road(bridge), &[]);
    let route = checked(&navigation, Request::new(ModeId::BOAT, course[0], course[3]));
    assert_eq!(route.outcome(), Outcome::Reached);
    assert!(route.legs().all(|(from, to)| from.distance(to.place) <= 200.0));
}

#[test]
fn a_boat_ends_at_the_shore_or_as_near_as_it_gets_or_stays() {
    let navigation = over(divided(), &[]);
    let outcome = |from, to| checked(&navigation, Request::new(ModeId::BOAT, from, to)).outcome();
    assert_eq!(outcome([1000.0, 100.0], [1090.0, 1500.0]), Outcome::Shore);
    assert_eq!(outcome([1000.0, 100.0], [1500.0, 1500.0]), Outcome::Closest(Reason::NoWay));
    assert_eq!(outcome([500.0, 100.0], [1000.0, 1500.0]), Outcome::Stayed(Reason::NotAfloat));
}

#[test]
fn walkers_cross_by_boat_as_the_policy_allows_and_otherwise_say_why_not() {
    for (policy, has_boat, crosses) in [
        ("auto", true, true),
        ("auto", false, false),
        ("always", false, true),
        ("never", true, false),
    ] {
        let trip = Request::new(FOOT, [200.0, 200.0], [1800.0, 300.0]).has_boat(has_boat);
        let route = checked(&over(divided(), &[("crossing", policy)]), trip);
        let outcome = if crosses { Outcome::Reached } else { Outcome::Closest(Reason::NoBoat) };
        assert_eq!((route.outcome(), afloat(&route)), (outcome, crosses.into()), "{policy}");
        assert!(route.length() < 1700.0);
    }
}

#[test]
fn a_land_route_is_taken_before_a_boat_and_vehicles_take_none() {
    let trip = |mode| Request::new(mode, [200.0, 200.0], [1800.0, 200.0]).has_boat(true);
    assert_eq!(afloat(&checked(&over(bridged(), &[]), trip(FOOT))), 0);
    assert_eq!(
        checked(&over(divided(), &[]), trip(WHEELED)).outcome(),
        Outcome::Closest(Reason::NoWay)
    );
}

#[test]
fn two_rivers_take_two_boats() {
    let navigation =
        over(divided().river(River::new(40.0, 3.0, [[1500.0, 0.0], [1500.0, 2000.0]])), &[]);
    let route =
        checked(&navigation, Request::new(FOOT, [200.0, 200.0], [1800.0, 900.0]).has_boat(true));
    assert_eq!((route.outcome(), afloat(&route)), (Outcome::Reached, 2));
}

#[test]
fn a_walker_replanned_in_midstream_sails_on_or_wades_out() {
    let navigation = over(divided(), &[]);
    let trip = Request::new(FOOT, [990.0, 200.0], [1800.0, 900.0]);
    let sails = checked(&navigation, trip.has_boat(true));
    assert!(
        sails.outcome() == Outcome::Reached
            && matches!(sails.waypoints()[0].travel, Travel::Ferry { .. })
    );
    assert!(matches!(checked(&navigation, trip).waypoints()[0].travel, Travel::Wade { .. }));
}

#[test]
fn a_boat_rounds_an_island_that_the_map_is_cropped_to_but_not_a_dam() {
    let sail = |is_land: &dyn Fn(f64, f64) -> bool| {
        let off_centre = |cell: u32| (f64::from(cell) - 49.5).abs();
        let cover =
            (0..10_000).map(|cell| match is_land(off_centre(cell % 100), off_centre(cell / 100)) {
                true => Cover::Open,
                false => Cover::Water,
            });
        let map = Terrain::builder(100, 100, [20.0; 2], vec![0.0; 10_000]).cover(cover.collect());
        checked(&over(map, &[]), Request::new(ModeId::BOAT, [100.0, 100.0], [1900.0, 100.0]))
    };
    let round = sail(&|x, y| x + y <= 50.0);
    assert_eq!(round.outcome(), Outcome::Reached);
    assert!(round.length() < 1830.0 && metres(&round).any(|(place, _)| place.point.y < -2.5));
    assert_eq!(sail(&|x, _| x < 1.0).outcome(), Outcome::Closest(Reason::NoWay));
}
