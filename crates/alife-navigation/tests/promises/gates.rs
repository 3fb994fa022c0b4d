//! Several maps, and interiors.

use alife_navigation::{Change, Edit, Gate, MapId, Outcome, Place, Reason, Shape, Span};

use crate::*;

fn on(map: u16, at: [f64; 2]) -> Place {
    Place::new(MapId::new(map).unwrap(), at)
}

fn gates_of(route: &Route) -> Vec<u32> {
    let gate = |travel| if let Travel::Gate { gate, .. } = travel { Some(gate) } else { None };
    route.waypoints().iter().filter_map(|it| gate(it.travel)).collect()
}

fn bunker() -> Map {
    Map::places(
        [[0.0, 0.0], [30.0, 0.0], [30.0, 40.0], [0.0, 90.0]],
        [[0, 1], [1, 2], [2, 3], [3, 0]],
    )
}

#[test]
fn a_route_crosses_thirty_maps() {
    let maps = (0..30).fold(Navigation::builder(), |all, _| all.map(Map::open(1000.0, 1000.0)));
    let gate =
        |map| Gate::new(on(map, [900.0, 500.0]), on(map + 1, [100.0, 500.0]), Span::from_secs(60));
    let navigation = (1..30).map(gate).fold(maps, |all, gate| all.gate(gate)).build().unwrap();
    let route =
        checked(&navigation, Request::new(FOOT, on(30, [900.0, 500.0]), on(1, [100.0, 500.0])));
    assert_eq!((route.outcome(), gates_of(&route)), (Outcome::Reached, (0..29).rev().collect()));
    assert_eq!(route.seconds(2.0), 30.0 * 400.0 + 29.0 * 60.0);
}

#[test]
fn the_quickest_gate_that_admits_the_mode_is_taken() {
    let gate = |seconds| Gate::new(on(1, [500.0; 2]), on(2, [500.0; 2]), Span::from_secs(seconds));
    let mut chute = gate(1).one_way();
    chute.ends.reverse();
    let maps = Navigation::builder().map(Map::open(1000.0, 1000.0)).map(Map::open(1000.0, 1000.0));
    let navigation = maps
        .gate(gate(600).only(["foot", "wheeled"]))
        .gate(gate(10).only(["foot"]))
        .gate(chute)
        .build()
        .unwrap();
    let trip = |mode| checked(&navigation, Request::new(mode, on(1, [0.0; 2]), on(2, [0.0; 2])));
    assert_eq!((gates_of(&trip(FOOT)), gates_of(&trip(WHEELED))), (vec![1], vec![0]));
    assert_eq!(trip(ModeId::TRACKED).outcome(), Outcome::Stayed(Reason::NoGate));
}

#[test]
fn a_tunnel_through_another_map_joins_two_banks_until_it_is_blocked() {
    let door = |at, inside| Gate::new(on(1, at), on(2, inside), Span::from_secs(5));
    let maps = Navigation::builder().map(divided().build().unwrap()).map(bunker());
    let mut navigation = maps
        .gate(door([900.0, 500.0], [0.0, 0.0]))
        .gate(door([1100.0, 500.0], [30.0, 40.0]))
        .build()
        .unwrap();
    let trip = Request::new(FOOT, [200.0, 200.0], [1800.0, 200.0]);
    let inside = |navigation: &Navigation| {
        let route = checked(navigation, trip);
        route
            .waypoints()
            .iter()
            .filter(|it| it.place.map.get() == 2)
            .map(|it| it.place.point.into())
            .collect::<Vec<[f64; 2]>>()
    };
    assert_eq!(inside(&navigation), [[0.0, 0.0], [30.0, 0.0], [30.0, 40.0]]);
    let block = |at| Edit::new(MapId::new(2).unwrap(), Change::Block, Shape::circle(at, 2.0));
    navigation.edit(block([30.0, 20.0])).unwrap();
    assert_eq!(inside(&navigation), [[0.0, 0.0], [0.0, 90.0], [30.0, 40.0]]);
    navigation.edit(block([0.0, 50.0])).unwrap();
    assert_eq!(checked(&navigation, trip).outcome(), Outcome::Closest(Reason::NoBoat));
}

#[test]
fn a_gate_over_the_water_needs_a_boat() {
    let maps = Navigation::builder().map(divided().build().unwrap()).map(bunker());
    let navigation =
        maps.gate(Gate::new([1500.0, 500.0], on(2, [0.0, 0.0]), Span::ZERO)).build().unwrap();
    let trip = Request::new(FOOT, [200.0, 200.0], on(2, [30.0, 20.0]));
    assert_eq!(checked(&navigation, trip).outcome(), Outcome::Stayed(Reason::NoBoat));
    let route = checked(&navigation, trip.has_boat(true));
    assert_eq!((route.outcome(), route.end()), (Outcome::Reached, trip.to));
}

#[test]
fn a_goal_off_the_links_of_an_interior_ends_on_the_nearest() {
    let route =
        checked(&Navigation::new(bunker()).unwrap(), Request::new(FOOT, [10.0, 0.0], [50.0, 20.0]));
    assert_eq!(
        (route.outcome(), route.end(), route.length()),
        (Outcome::Closest(Reason::NoWay), [30.0, 20.0].into(), 40.0)
    );
}

#[test]
fn a_gate_to_nowhere_is_refused() {
    let with = |gate| {
        Navigation::builder()
            .map(Map::open(100.0, 100.0))
            .map(bunker())
            .gate(gate)
            .build()
            .unwrap_err()
            .to_string()
    };
    let gate = |to| Gate::new([5.0, 5.0], to, Span::ZERO);
    assert_eq!(with(gate(on(3, [0.0; 2]))), "there is no map 3");
    assert_eq!(with(gate(on(2, [15.0; 2]))), "map 2: gate 1 ends at 15,15, which is not on it");
    assert_eq!(with(gate(on(2, [0.0; 2])).only(["fot"])), "there is no mode `fot`");
}
