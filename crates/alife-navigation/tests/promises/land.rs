//! Routes over land.

use alife_navigation::{Error, Mode, Outcome, Reason};
use alife_terrain::Structure;

use crate::*;

#[test]
fn open_ground_is_crossed_in_one_leg_at_its_own_speed() {
    let route = checked(&over(plain(), &[]), Request::new(FOOT, [100.0, 110.0], [1900.0, 110.0]));
    assert_eq!((route.outcome(), route.waypoints().len()), (Outcome::Reached, 1));
    assert!((route.seconds(2.0) / (1800.0 / 2.0 / 0.75) - 1.0).abs() < 0.01);
}

#[test]
fn a_slanting_walk_over_open_ground_is_nearly_straight() {
    let route = checked(&over(plain(), &[]), Request::new(FOOT, [100.0, 100.0], [1900.0, 850.0]));
    assert!(route.length() < 1950.0 * 1.01, "{} m", route.length());
}

#[test]
fn wheels_keep_to_the_road_and_feet_cut_the_corner() {
    let road = Road::new(RoadClass::Main, [[100.0, 105.0], [1905.0, 105.0], [1905.0, 1900.0]]);
    let navigation = over(plain().road(road), &[]);
    let trip = |mode| checked(&navigation, Request::new(mode, [100.0, 105.0], [1905.0, 1900.0]));
    assert!(nearest_pass(&trip(WHEELED), [1905.0, 105.0]) < 20.0);
    assert!((trip(WHEELED).seconds(20.0) / (3600.0 / 16.0) - 1.0).abs() < 0.02);
    assert!(nearest_pass(&trip(FOOT), [1905.0, 105.0]) > 500.0);
}

#[test]
fn a_bridge_and_a_pass_are_crossed_under_every_preset_and_a_bridge_at_any_cell() {
    let ridge = |at: Point| {
        let gap = ((at.y - 600.0).abs() / 30.0 - 1.0).clamp(0.0, 1.0);
        1.0 + gap * (200.0 - 2.0 * (at.x - 1000.0).abs()).max(0.0)
    };
    for (quality, cell) in [("high", "7"), ("balanced", "20"), ("performance", "90")] {
        for mode in [FOOT, WHEELED] {
            let trip = Request::new(mode, [200.0, 200.0], [1800.0, 200.0]);
            let route =
                checked(&over(bridged(), &[("quality", quality), ("cell_size", cell)]), trip);
            assert!(
                route.outcome() == Outcome::Reached && nearest_pass(&route, [1000.0, 1500.0]) < 3.0
            );
            let route = checked(&over(hills(ridge), &[("quality", quality)]), trip);
            assert!(
                route.outcome() == Outcome::Reached && nearest_pass(&route, [1000.0, 600.0]) < 40.0
            );
        }
    }
}

#[test]
fn a_trip_to_the_same_spot_beside_water_goes_nowhere() {
    let navigation = over(bridged(), &[]);
    let (mut trips, mut wet) = (0, 0);
    for at in (9400..10_600).step_by(7).map(|x| Point::new(f64::from(x) / 10.0, 203.0)) {
        if navigation.can_stand(FOOT, at) {
            let route = checked(&navigation, Request::new(FOOT, at, at));
            assert_eq!((route.outcome(), route.length()), (Outcome::Reached, 0.0), "{at:?}");
            trips += 1;
        } else {
            wet += 1;
        }
    }
    assert!(trips > 50 && wet > 5);
}

#[test]
fn roads_on_both_banks_within_one_cell_are_no_bridge() {
    let bank = |x: f64| Road::new(RoadClass::Main, [[x, 0.0], [x, 2000.0]]);
    let river = River::new(6.0, 3.0, [[1000.0, 0.0], [1000.0, 2000.0]]);
    let navigation = over(plain().river(river).road(bank(990.0)).road(bank(1010.0)), &[]);
    let route = checked(&navigation, Request::new(WHEELED, [200.0, 200.0], [1800.0, 200.0]));
    assert_eq!(route.outcome(), Outcome::Closest(Reason::NoWay));
}

#[test]
fn a_winding_causeway_is_followed() {
    let bends = (0..=40).map(|i| [700.0 + 15.0 * f64::from(i), 1000.0 + 14.0 * f64::from(i % 3)]);
    let lake = patch(Cover::Water, [800.0, -1.0], [1200.0, 2001.0]);
    let navigation = over(plain().area(lake).road(Road::new(RoadClass::Track, bends)), &[]);
    let route = checked(&navigation, Request::new(WHEELED, [200.0, 200.0], [1800.0, 200.0]));
    assert_eq!(route.outcome(), Outcome::Reached);
}

#[test]
fn streams_and_fords_are_waded_by_those_who_can() {
    let stream = || plain().river(River::new(8.0, 0.9, [[1000.0, 0.0], [1000.0, 2000.0]]));
    let trip = |mode| Request::new(mode, [800.0, 200.0], [1200.0, 200.0]);
    assert!(checked(&over(stream(), &[]), trip(FOOT)).length() < 420.0);
    assert!(!over(stream(), &[]).is_reachable(trip(WHEELED)));
    let ford = Road::new(RoadClass::Track, [[900.0, 900.0], [1100.0, 900.0]]).on(Structure::Ford);
    assert!(
        nearest_pass(&checked(&over(stream().road(ford), &[]), trip(WHEELED)), [1000.0, 900.0])
            < 2.1
    );
}

#[test]
fn wheels_go_round_wet_ground_that_tracks_cross() {
    let navigation = over(plain().area(patch(Cover::Wet, [900.0, 0.0], [1100.0, 1500.0])), &[]);
    let length =
        |mode| checked(&navigation, Request::new(mode, [700.0, 200.0], [1300.0, 200.0])).length();
    assert!(length(WHEELED) > 2600.0 && length(ModeId::TRACKED) < 620.0);
}

#[test]
fn convoys_keep_off_runways() {
    let runway = Area::strip(Cover::Runway, [1003.0, 200.0], [1003.0, 1800.0], 12.0);
    let terrain = plain().area(runway.clone()).build().unwrap();
    let route = checked(
        &over(plain().area(runway), &[]),
        Request::new(WHEELED, [800.0, 900.0], [1200.0, 900.0]),
    );
    assert_eq!(route.outcome(), Outcome::Reached);
    assert!(metres(&route).all(|(place, _)| terrain.cover(place.point) != Cover::Runway));
}

#[test]
fn a_goal_with_one_blocked_approach_is_reached_from_another() {
    let moat = [[1200.0, 800.0], [800.0, 800.0], [800.0, 1200.0], [1200.0, 1200.0]];
    let navigation = over(plain().river(River::new(20.0, 3.0, moat)), &[]);
    let route = checked(&navigation, Request::new(FOOT, [200.0, 1000.0], [900.0, 1000.0]));
    assert!(route.outcome() == Outcome::Reached && route.length() > 1300.0);
}

#[test]
fn a_boxed_in_start_gets_out_and_keeps_its_goal() {
    let pit = |at: Point| {
        1.0 + (40.0 - 1.5 * (at.distance(Point::new(500.0, 500.0)) - 70.0).abs()).max(0.0)
    };
    let navigation = over(hills(pit), &[]);
    for from in [[500.0, 500.0], [555.0, 500.0]] {
        let route = checked(&navigation, Request::new(WHEELED, from, [1800.0, 1800.0]));
        assert_eq!((route.outcome(), route.end()), (Outcome::Reached, [1800.0, 1800.0].into()));
    }
}

#[test]
fn a_boxed_in_start_gets_out_towards_its_goal() {
    let pit = |at: Point| {
        1.0 + (40.0 - 1.5 * (at.distance(Point::new(1000.0, 1000.0)) - 70.0).abs()).max(0.0)
    };
    let navigation = over(hills(pit), &[]);
    for heading in (0..360).step_by(45) {
        let way = Point::from_heading(heading.into());
        let [from, to] = [-15.0, 800.0].map(|metres| Point::new(1000.0, 1000.0) + way * metres);
        let route = checked(&navigation, Request::new(WHEELED, from, to));
        assert!(route.length() < 850.0, "{} m at {heading}°", route.length());
    }
}

#[test]
fn walkers_keep_out_of_a_road_tunnel_unless_there_is_no_other_way() {
    let tunnel =
        Road::new(RoadClass::Main, [[600.0, 1010.0], [1400.0, 1010.0]]).on(Structure::Tunnel);
    let seconds = |height: f64, mode| {
        let ridge = hills(|at| 1.0 + height * (1.0 - (at.x - 1000.0).abs() / 300.0).max(0.0));
        let trip = Request::new(mode, [600.0, 1010.0], [1400.0, 1010.0]);
        let route = checked(&over(ridge.road(tunnel.clone()), &[]), trip);
        assert_eq!(route.outcome(), Outcome::Reached);
        route.seconds(1.0)
    };
    assert!(seconds(60.0, WHEELED) < 1010.0);
    assert!((1300.0..1600.0).contains(&seconds(60.0, FOOT)));
    assert!(seconds(600.0, FOOT) > 10_000.0);
}

#[test]
fn a_walker_on_a_riverside_road_does_not_dart_up_its_side_streets() {
    let along = |x: f64, aside: f64| [x, 300.0 + 0.6 * x + aside];
    let mut valley = plain()
        .area(patch(Cover::Woods, [0.0; 2], [2000.0; 2]))
        .road(Road::new(RoadClass::Main, [along(0.0, 0.0), along(2000.0, 0.0)]))
        .river(River::new(8.0, 2.0, [along(0.0, -14.0), along(2000.0, -14.0)]));
    for x in (100..1900).step_by(130).map(f64::from) {
        valley = valley.road(Road::new(RoadClass::Minor, [along(x, 45.0), along(x + 60.0, 60.0)]));
    }
    let trip = Request::new(FOOT, along(50.0, 0.0), along(1950.0, 0.0));
    let route = checked(&over(valley, &[("cell_size", "47")]), trip);
    assert!(route.length() < 1.01 * trip.from.distance(trip.to), "{} m", route.length());
}

#[test]
fn short_trips_are_as_quick_as_exact_ones_and_on_open_ground_need_no_search() {
    let mut chance = alife_core::Chance::new(1);
    let mut trip = |mode| {
        let from = chance.point_within(Point::new(1000.0, 1000.0), 600.0);
        Request::new(mode, from, chance.point_within(from, 350.0))
    };
    let mut open = over(plain(), &[]);
    (0..100).for_each(|key| open.request(key, trip(FOOT)).unwrap());
    assert!(drain(&mut open).iter().all(|(_, route)| route.waypoints().len() == 1));
    assert!(open.counters().work < 100 * 30, "{:?}", open.counters());

    let (navigation, mut quick, mut exact) = (over(jumble(1), &[]), 0.0, 0.0);
    for trip in [FOOT, WHEELED].repeat(150).into_iter().map(trip) {
        quick += checked(&navigation, trip).seconds(1.0);
        exact += checked(&navigation, trip.exact(true)).seconds(1.0);
    }
    assert!(quick < exact * 1.005, "{quick} s against {exact} s");
}

#[test]
fn an_unreachable_goal_ends_at_the_closest_point_and_says_so() {
    let route =
        checked(&over(divided(), &[]), Request::new(WHEELED, [200.0, 200.0], [1800.0, 900.0]));
    assert_eq!(route.outcome(), Outcome::Closest(Reason::NoWay));
    assert!(route.end().distance([975.0, 900.0].into()) < 35.0);
}

#[test]
fn a_goal_in_deep_water_moves_to_land_or_else_the_route_stays() {
    let navigation = over(plain().area(patch(Cover::Water, [600.0, -1.0], [2001.0, 2001.0])), &[]);
    let near = checked(&navigation, Request::new(FOOT, [100.0, 100.0], [800.0, 900.0]));
    assert!(near.outcome() == Outcome::Shore && near.end().distance([600.0, 900.0].into()) < 35.0);
    let far = checked(&navigation, Request::new(FOOT, [100.0, 100.0], [1900.0, 900.0]));
    assert_eq!(
        (far.outcome(), far.waypoints().len()),
        (Outcome::Stayed(Reason::NoLandNearGoal), 0)
    );
}

#[test]
fn a_goal_on_the_very_bank_is_reached() {
    let route = checked(&over(divided(), &[]), Request::new(FOOT, [979.9, 100.0], [979.9, 1900.0]));
    assert_eq!((route.outcome(), route.end()), (Outcome::Reached, [979.9, 1900.0].into()));
}

#[test]
fn aircraft_the_same_cell_and_pathfinding_off_need_no_search() {
    let across = |mode| Request::new(mode, [200.0, 200.0], [1800.0, 200.0]);
    for (pairs, request) in [
        (&[][..], across(ModeId::PLANE)),
        (&[], across(ModeId::HELICOPTER)),
        (&[], Request::new(FOOT, [201.0, 201.0], [219.0, 203.0])),
        (&[("pathfinding", "false")], across(FOOT)),
    ] {
        let mut navigation = over(divided(), pairs);
        navigation.request(1, request).unwrap();
        let route = drain(&mut navigation).remove(0).1;
        assert_eq!((route.waypoints().len(), route.end()), (1, request.to));
        assert!(navigation.counters().work < 30);
    }
}

#[test]
fn gentle_bends_are_merged_within_forty_metres() {
    let bends: Vec<_> = (0..=36)
        .map(|i| [100.0 + 50.0 * f64::from(i), 1000.0 + 60.0 * libm::sin(f64::from(i) / 6.0)])
        .collect();
    let terrain = || plain().road(Road::new(RoadClass::Main, bends.clone()));
    let trip = Request::new(WHEELED, bends[0], bends[36]);
    let (merged, unmerged) = (
        checked(&over(terrain(), &[]), trip),
        checked(&over(terrain(), &[("merge_angle", "0")]), trip),
    );
    assert!(merged.waypoints().len() < unmerged.waypoints().len());
    assert!(bends.iter().all(|bend| nearest_pass(&merged, *bend) <= 41.0));
}

#[test]
fn a_users_mode_has_its_own_rules_and_equal_costs_share_a_hierarchy() {
    let (mut goat, mut civilian) = (Mode::new("goat"), Mode::new("civilian"));
    (goat.max_slope, civilian.speed) = (80.0, 1.0);
    let cliff = hills(|at| 1.0 + (2.0 * (at.x - 1000.0)).clamp(0.0, 200.0)).build().unwrap();
    let navigation = Navigation::builder().map(cliff).mode(goat).mode(civilian).build().unwrap();
    let [goat, civilian] = ["goat", "civilian"].map(|name| navigation.mode_id(name).unwrap());
    assert_eq!(navigation.hierarchy_count(), 0);
    let climbs = [FOOT, civilian, goat]
        .map(|mode| navigation.is_reachable(Request::new(mode, [200.0; 2], [1800.0; 2])));
    assert_eq!((climbs, navigation.hierarchy_count()), ([false, false, true], 2));
}

#[test]
fn the_grid_sizes_itself_to_the_map() {
    for (side, cell) in [(200.0, 2.0), (2000.0, 10.0), (8000.0, 20.0)] {
        let navigation = Navigation::new(Terrain::flat(side, side).build().unwrap()).unwrap();
        assert_eq!(
            navigation.grid(alife_navigation::MapId::FIRST, FOOT).unwrap().cell_size(),
            cell
        );
    }
}

#[test]
fn forces_are_placed_where_they_can_move() {
    let navigation = over(divided(), &[]);
    assert_eq!(navigation.nearest_standing(FOOT, [300.0, 300.0], 0.0), Some([300.0, 300.0].into()));
    assert_eq!(navigation.nearest_standing(FOOT, [1000.0, 300.0], 10.0), None);
    assert_eq!(navigation.nearest_standing(ModeId::BOAT, [300.0, 300.0], 500.0), None);
    for (mode, at) in [(FOOT, [1000.0, 300.0]), (ModeId::BOAT, [900.0, 300.0])] {
        assert!(!navigation.can_stand(mode, at));
        assert!(navigation.can_stand(mode, navigation.nearest_standing(mode, at, 100.0).unwrap()));
    }
}

#[test]
fn bad_input_is_refused_by_name() {
    let mut navigation = over(plain(), &[]);
    for to in [[f64::NAN, 0.0], [0.0, f64::INFINITY], [1e7, 0.0]] {
        assert!(matches!(
            navigation.request(1, Request::new(FOOT, [1.0, 1.0], to)),
            Err(Error::OffMap(_))
        ));
    }
    assert!(navigation.route(Request::new(ModeId::from_index(9), [1.0; 2], [2.0; 2])).is_err());
    assert_eq!(navigation.backlog(), 0);
    let mut mode = Mode::new("sledge");
    mode.woods = 1.5;
    let error = Navigation::builder().map(Map::open(9.0, 9.0)).mode(mode).build().unwrap_err();
    assert_eq!(error.to_string(), "mode `sledge`: `woods` is 1.5, not 0 or from 0.04 to 1");
    assert!(
        navigation
            .configure(settings(&[("quality", "high"), ("cell_size", "20")]))
            .unwrap_err()
            .to_string()
            .contains("quality")
    );
    assert!(
        Navigation::new(Map::open(f64::NAN, 5.0)).is_err()
            && Navigation::builder().build().is_err()
    );
}

#[test]
fn every_route_over_a_jumble_is_legal_and_near_the_exact_one() {
    for seed in 0..6 {
        let navigation =
            over(jumble(seed), &[("cell_size", ["20", "11", "45"][seed as usize % 3])]);
        let (mut quick, mut exact) = (0.0, 0.0);
        for trip in trips(seed, 80) {
            let (route, best) =
                (checked(&navigation, trip), checked(&navigation, trip.exact(true)));
            assert_eq!((route.outcome(), route.end()), (best.outcome(), best.end()));
            (quick, exact) = (quick + route.seconds(5.0), exact + best.seconds(5.0));
        }
        assert!(quick < exact * 1.06, "{quick} s against {exact} s");
    }
}
