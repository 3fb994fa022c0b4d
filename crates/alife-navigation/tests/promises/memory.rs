//! Route memory.

use alife_navigation::{Harm, Headway, Outcome, Place, Span};

use crate::*;

const AMBUSH: [f64; 2] = [1000.0, 1010.0];

fn along_the_road(memory: &str) -> (Navigation, Request) {
    let road = Road::new(RoadClass::Main, [[0.0, 1010.0], [2000.0, 1010.0]]);
    (
        over(plain().road(road), &[("memory", memory)]),
        Request::new(FOOT, [50.0, 1010.0], [1950.0, 1010.0]),
    )
}

#[test]
fn a_side_goes_wide_of_its_losses_until_they_fade_and_others_do_not() {
    for memory in ["low", "high"] {
        let (mut navigation, trip) = along_the_road(memory);
        navigation.remember(1, FOOT, AMBUSH, Harm::GroupLost).unwrap();
        assert!(nearest_pass(&checked(&navigation, trip.side(1)), AMBUSH) > 300.0);
        assert!(nearest_pass(&checked(&navigation, trip.side(2)), AMBUSH) < 50.0);
        navigation.advance(WorldTime::ZERO + Span::from_hours(20));
        assert!(nearest_pass(&checked(&navigation, trip.side(1)), AMBUSH) < 50.0);
        assert_eq!(navigation.dangers().count(), 0);
    }
}

#[test]
fn harm_is_weighted_and_halves_every_two_hours() {
    let (mut navigation, _) = along_the_road("low");
    let start = WorldTime::ZERO + Span::from_mins(50);
    navigation.advance(start);
    let harms = [
        (FOOT, Harm::GroupLost, 1.0),
        (WHEELED, Harm::VehicleLost, 1.0),
        (FOOT, Harm::MemberLost, 0.25),
        (FOOT, Harm::Attacked, 0.1),
        (ModeId::BOAT, Harm::VehicleLost, 0.0),
        (ModeId::PLANE, Harm::GroupLost, 0.0),
    ];
    (0..)
        .zip(harms)
        .for_each(|(side, (mode, harm, _))| navigation.remember(side, mode, AMBUSH, harm).unwrap());
    for (hours, left) in [(0, 1.0), (1, 0.5f32.sqrt()), (2, 0.5), (6, 0.125)] {
        navigation.advance(start + Span::from_hours(hours));
        for (side, (.., weight)) in (0..).zip(harms) {
            assert!((navigation.danger(side, AMBUSH) - weight * left).abs() < 1e-5);
        }
    }
}

#[test]
fn marked_ground_costs_at_most_three_times_on_low_and_five_on_high() {
    // The detour is as dear as the direct road would be with its marked 960 m at 4.1 times the cost.
    let takes_the_detour = ["low", "high"].map(|memory| {
        let direct = Road::new(RoadClass::Main, [[100.0, 110.0], [1900.0, 110.0]]);
        let round = Road::new(
            RoadClass::Minor,
            [[110.0, 110.0], [110.0, 710.0], [1890.0, 710.0], [1890.0, 110.0]],
        );
        let marsh = patch(Cover::Wet, [0.0; 2], [2000.0; 2]);
        let mut navigation = over(
            plain().road(direct).road(round).area(marsh),
            &[("memory", memory), ("memory_radius", "10")],
        );
        for x in (0..60).map(|step| 560.0 + 160.0 * f64::from(step % 6)) {
            navigation.remember(0, WHEELED, [x, 110.0], Harm::GroupLost).unwrap();
        }
        let trip = Request::new(WHEELED, [110.0, 110.0], [1890.0, 110.0]);
        (0..20).filter(|n| checked(&navigation, trip.variation(*n)).length() > 2500.0).count()
    });
    assert!(takes_the_detour[0] == 0 && takes_the_detour[1] > 10, "{takes_the_detour:?}");
}

#[test]
fn routes_vary_by_group_only_with_memory_on_and_more_on_high() {
    let spread = ["off", "low", "high"].map(|memory| {
        let navigation = over(plain(), &[("memory", memory), ("cell_size", "10")]);
        let trip = Request::new(FOOT, [100.0, 600.0], [1900.0, 1400.0]);
        (0..40)
            .map(|n| nearest_pass(&checked(&navigation, trip.variation(n)), [1000.0; 2]))
            .sum::<f64>()
            / 40.0
    });
    assert!(spread[0] < 10.0 && spread[0] < spread[1] && spread[1] < spread[2], "{spread:?}");
}

#[test]
fn with_memory_off_nothing_is_remembered() {
    let (mut navigation, trip) = along_the_road("off");
    let before = checked(&navigation, trip);
    navigation.remember(0, FOOT, AMBUSH, Harm::GroupLost).unwrap();
    assert_eq!((checked(&navigation, trip), navigation.dangers().count()), (before, 0));
    assert_eq!(seconds_until_stuck(&mut navigation, FOOT, 0.0), None);
}

fn seconds_until_stuck(navigation: &mut Navigation, mode: ModeId, speed: f64) -> Option<u64> {
    let mut headway = Headway::new();
    (0..400).find(|second| {
        navigation.advance(WorldTime::ZERO + Span::from_secs(*second));
        let at = Place::from([500.0 + speed * *second as f64, 1010.0]);
        navigation.watch(&mut headway, 0, mode, at, [1950.0, 1010.0].into())
    })
}

#[test]
fn no_headway_is_noticed_after_ninety_seconds_or_a_hundred_and_fifty_on_foot() {
    let stuck = |mode, speed| seconds_until_stuck(&mut along_the_road("low").0, mode, speed);
    assert_eq!(
        [stuck(WHEELED, 0.0), stuck(FOOT, 0.01), stuck(FOOT, 0.5), stuck(ModeId::BOAT, 0.0)],
        [Some(90), Some(150), None, None]
    );
}

#[test]
fn a_stuck_truck_gets_a_detour_that_walkers_and_other_sides_do_not() {
    let (mut navigation, _) = along_the_road("low");
    seconds_until_stuck(&mut navigation, WHEELED, 0.0).unwrap();
    let mark = navigation.obstacles()[0];
    let trip = |mode| Request::new(mode, [500.0, 1010.0], [700.0, 1010.0]);
    let passes = |navigation: &Navigation, trip: Request| {
        let route = checked(navigation, trip);
        assert_eq!((route.outcome(), route.end()), (Outcome::Reached, trip.to));
        nearest_pass(&route, mark.place.point) < mark.radius
    };
    let trips = [trip(WHEELED), trip(ModeId::TRACKED), trip(FOOT), trip(WHEELED).side(1)];
    assert_eq!(trips.map(|trip| passes(&navigation, trip)), [false, false, true, true]);
    navigation.advance(mark.until);
    assert!(passes(&navigation, trip(WHEELED)));
}
