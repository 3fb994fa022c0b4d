//! What walls and water let those on either side do to each other.

use alife_navigation::{Change, Edit, Map, MapId, Navigation, Outcome, Place, Request, Shape};

use crate::{FOOT, divided, over, plain};

const WEST: [f64; 2] = [970.0, 1000.0];
const EAST: [f64; 2] = [1030.0, 1000.0];

/// The plain, with a wall between `WEST` and `EAST` that reaches so far to each side.
fn walled(reach: f64, height: f64) -> Navigation {
    let wall = Shape::line([1000.0, 1000.0 - reach], [1000.0, 1000.0 + reach], 0.5);
    let mut navigation = over(plain(), &[]);
    navigation.edit(Edit::new(MapId::FIRST, Change::Block, wall).height(height)).unwrap();
    navigation
}

#[test]
fn touching_and_boarding_need_a_short_way_round() {
    for (navigation, is_short) in
        [(walled(20.0, 3.0), true), (walled(200.0, 0.0), false), (over(divided(), &[]), false)]
    {
        assert_eq!(navigation.can_touch(FOOT, WEST.into(), EAST.into()), is_short);
        assert_eq!(navigation.can_board(FOOT, WEST.into(), EAST.into()), is_short);
    }
}

#[test]
fn a_walker_wades_out_to_a_boat() {
    assert!(over(divided(), &[]).can_board(FOOT, WEST.into(), [1000.0, 1000.0].into()));
}

#[test]
fn only_a_wall_above_the_eyes_stops_fire_and_sight() {
    for (height, passes) in [(1.5, true), (2.0, false)] {
        let navigation = walled(200.0, height);
        assert_eq!(navigation.can_fire(WEST.into(), EAST.into()), passes);
        assert_eq!(navigation.can_see(WEST.into(), EAST.into()), passes);
    }
}

#[test]
fn a_block_on_the_edge_of_an_open_map_is_neither_crossed_nor_left_outward() {
    let mut navigation = Navigation::new(Map::open(1500.0, 1500.0)).unwrap();
    let block = Shape::circle([400.0, 1335.0], 188.0);
    navigation.edit(Edit::new(MapId::FIRST, Change::Block, block)).unwrap();
    let inside = Place::from([400.0, 1490.0]);
    let moved = navigation.nearest_open(FOOT, inside, f64::INFINITY, |_| true).unwrap();
    assert!(moved.point.y <= 1500.0 && moved.distance(inside) < 120.0, "{moved}");
    for start in [[344.0, 1516.0], [400.0, 1530.0], [400.0, 1900.0]] {
        let route = navigation.route(Request::new(FOOT, start, [400.0, 1000.0])).unwrap();
        assert_eq!(route.outcome(), Outcome::Reached, "{start:?}");
        assert!(route.legs().all(|(from, to)| !navigation.crosses_block(from, to.place)));
    }
}
