//! Where a mover can stay, and where it goes when it cannot.

use alife_core::Pose;
use alife_navigation::{ModeId, Place, Point};

use crate::{FOOT, WHEELED, divided, hills, over};

const MIDSTREAM: [f64; 2] = [1000.0, 1000.0];

#[test]
fn deep_water_supports_a_walker_only_on_something_raised() {
    let navigation = over(divided(), &[]);
    assert!(navigation.supports(FOOT, [900.0, 1000.0].into()));
    assert!(!navigation.supports(FOOT, Pose::new(MIDSTREAM, 0.9, 0.0)));
    assert!(navigation.supports(FOOT, Pose::new(MIDSTREAM, 1.0, 0.0)));
}

#[test]
fn a_slope_is_too_steep_from_the_modes_own_limit() {
    let limit = over(divided(), &[]).mode(WHEELED).unwrap().max_slope;
    for (degrees, is_too_steep) in [(limit - 1.0, false), (limit + 1.0, true)] {
        let rise = libm::tan(degrees.to_radians());
        let navigation = over(hills(|at| 1.0 + at.x * rise), &[]);
        assert_eq!(navigation.is_too_steep(WHEELED, MIDSTREAM.into()), is_too_steep);
        assert!(!navigation.is_too_steep(ModeId::HELICOPTER, MIDSTREAM.into()));
    }
}

#[test]
fn a_walker_in_deep_water_is_in_a_boat_if_it_gets_one() {
    for (crossing, has_boat, is_in_one) in [
        ("auto", true, true),
        ("auto", false, false),
        ("always", false, true),
        ("never", true, false),
    ] {
        let navigation = over(divided(), &[("crossing", crossing)]);
        assert_eq!(navigation.is_in_borrowed_boat(FOOT, MIDSTREAM.into(), has_boat), is_in_one);
        assert!(!navigation.is_in_borrowed_boat(FOOT, [900.0, 1000.0].into(), has_boat));
    }
}

#[test]
fn a_boat_against_the_bank_is_pushed_off_and_one_ashore_is_not() {
    let navigation = over(divided(), &[]);
    let pushed = |east: f64| navigation.pushed_off(ModeId::BOAT, [east, 1000.0].into()).point.x;
    assert!((981.0..995.0).contains(&pushed(980.1)), "{}", pushed(980.1));
    assert_eq!([pushed(975.0), pushed(1000.0)], [975.0, 1000.0]);
}

#[test]
fn a_landing_place_has_land_all_round() {
    let navigation = over(divided(), &[]);
    let place = navigation.landing_place([979.0, 1000.0].into(), 30.0, |_| true).unwrap();
    assert!((945.0..=950.0).contains(&place.point.x), "{place}");
}

#[test]
fn a_refuge_is_straight_away_from_the_threat_unless_that_is_off_the_map() {
    let navigation = over(divided(), &[]);
    for mode in [FOOT, ModeId::HELICOPTER] {
        let refuge = |from: [f64; 2]| {
            let threat = Point::from(from) + Point::new(50.0, 0.0);
            navigation.refuge(mode, from.into(), threat, 300.0, |_| true).unwrap()
        };
        assert!(refuge([500.0, 1000.0]).distance(Place::from([200.0, 1000.0])) < 1e-6);
        let cornered = refuge([100.0, 1000.0]).point;
        assert!(cornered.x >= 0.0 && (cornered.y - 1000.0).abs() > 250.0, "{cornered}");
    }
}
