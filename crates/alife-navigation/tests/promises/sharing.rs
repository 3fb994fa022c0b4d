//! Routes that are put together from shared legs.

use alife_core::Chance;
use alife_navigation::{Edit, Harm, Headway, MapId, Place, Shape, Span};

use crate::*;

/// Cells of 10 m give a map of 2 km enough portals for routes to have a middle.
fn sharing(terrain: TerrainBuilder, pairs: &[(&str, &str)]) -> Navigation {
    over(terrain, &[&[("sharing", "always"), ("cell_size", "10")], pairs].concat())
}

#[test]
fn shared_routes_are_legal_end_as_others_do_and_take_a_few_percent_longer() {
    let mut totals = [0.0; 2];
    for seed in 0..3 {
        let shared = sharing(jumble(seed), &[]);
        let mut own = shared.clone();
        own.configure(settings(&[("sharing", "never"), ("cell_size", "10")])).unwrap();
        for trip in trips(seed, 120).into_iter().filter(|trip| trip.mode != ModeId::BOAT) {
            let routes = [checked(&shared, trip), own.route(trip).unwrap()];
            assert_eq!(
                (routes[0].outcome(), routes[0].end()),
                (routes[1].outcome(), routes[1].end())
            );
            totals = [0, 1].map(|it| totals[it] + routes[it].seconds(1.0));
        }
    }
    assert!(totals[0] != totals[1] && totals[0] < 1.05 * totals[1], "{totals:?}");
}

#[test]
fn kept_legs_change_neither_routes_nor_work_however_the_work_is_sliced() {
    let (trips, mut work) = (trips(1, 60), Vec::new());
    let mut navigation = sharing(jumble(1), &[("memory", "high")]);
    trips[..9].iter().for_each(|it| navigation.remember(0, FOOT, it.to, Harm::GroupLost).unwrap());
    let direct = navigation.route_all(&trips).unwrap();
    for budget in [7, 300, 1_000_000] {
        let mut settings = navigation.settings().clone();
        settings.budget = budget;
        navigation.configure(settings).unwrap();
        for _ in ["afresh", "kept"] {
            let before = navigation.counters().work;
            trips.iter().for_each(|trip| navigation.request(0, *trip).unwrap());
            assert!(drain(&mut navigation).iter().map(|(_, route)| route).eq(&direct));
            work.push(navigation.counters().work - before);
        }
    }
    assert!(work.iter().all(|it| *it == work[0]), "{work:?}");
}

#[test]
fn a_twin_that_reloads_at_every_tick_and_so_keeps_no_legs_stays_identical() {
    let mut steady = sharing(jumble(3), &[("budget", "700"), ("memory", "high")]);
    let (mut twin, mut chance, mut routes) = (steady.clone(), Chance::new(3), 0);
    for (tick, trip) in (0..).zip(trips(3, 12).into_iter().cycle().take(400)) {
        let roll = chance.below(20);
        let outputs = [&mut steady, &mut twin].map(|navigation| {
            match roll {
                0 => navigation.remember(0, FOOT, trip.to, Harm::Attacked).unwrap(),
                1..6 => navigation.request(tick, trip).unwrap(),
                _ => {}
            }
            let work = navigation.advance(WorldTime::ZERO + Span::from_secs(tick));
            (work, polled(navigation), navigation.durable_record(), navigation.resume_record())
        });
        assert!(outputs[0] == outputs[1], "tick {tick}");
        routes += outputs[0].1.len();
        twin.restore(&outputs[1].2, Some(&outputs[1].3)).unwrap();
    }
    assert!(routes > 20, "{routes}");
}

#[test]
fn an_edit_outdates_the_legs_that_were_kept() {
    let mut navigation = sharing(plain(), &[]);
    let trip = Request::new(FOOT, [50.0, 1100.0], [1950.0, 1100.0]);
    navigation.request(0, trip).unwrap();
    let before = drain(&mut navigation).remove(0).1;
    let (on_the_way, _) = metres(&before).find(|(at, _)| at.point.x > 1120.0).unwrap();
    let rock = Shape::circle(on_the_way.point, 8.0);
    navigation.edit(Edit::new(MapId::FIRST, Change::Block, rock)).unwrap();
    navigation.request(0, trip).unwrap();
    assert_eq!(drain(&mut navigation)[0].1, closely_checked(&navigation, trip));
}

#[test]
fn shared_routes_keep_to_roads_and_go_round_their_own_sides_danger_and_obstacles() {
    let road = Road::new(RoadClass::Main, [[0.0, 1015.0], [900.0, 1105.0], [2000.0, 1015.0]]);
    let mut navigation =
        sharing(plain().road(road), &[("memory", "high"), ("memory_radius", "150")]);
    let trip = |mode| Request::new(mode, [50.0, 1020.0], [1945.0, 1019.5]);
    let on_the_road = [[450.0, 1060.0], [900.0, 1105.0], [1450.0, 1060.0]];
    let drive = checked(&navigation, trip(WHEELED));
    assert!(on_the_road.iter().all(|at| nearest_pass(&drive, *at) < 45.0));

    navigation.remember(1, FOOT, on_the_road[1], Harm::GroupLost).unwrap();
    assert!(nearest_pass(&checked(&navigation, trip(FOOT).side(1)), on_the_road[1]) > 100.0);
    assert_eq!(checked(&navigation, trip(WHEELED)), drive);

    let (mut headway, stuck) = (Headway::new(), Place::from(on_the_road[0]));
    for minutes in [0, 5] {
        navigation.advance(WorldTime::ZERO + Span::from_mins(minutes));
        navigation.watch(&mut headway, 0, WHEELED, stuck, on_the_road[1].into());
    }
    let mark = navigation.obstacles()[0];
    let past_it = Request::new(WHEELED, [452.0, 1060.0], [490.0, 1064.0]);
    for trip in [trip(WHEELED), past_it] {
        assert!(nearest_pass(&checked(&navigation, trip), mark.place.point) > mark.radius / 2.0);
    }
}

#[test]
fn only_large_maps_share_legs_by_default() {
    let shares = |side: f64, quality: &str| {
        let [auto, always] = ["auto", "always"].map(|sharing| {
            let cell = (side / 200.0).to_string();
            let pairs = [("sharing", sharing), ("quality", quality), ("cell_size", &cell)];
            let mut navigation = Navigation::builder().map(Map::open(side, side));
            navigation =
                navigation.settings(settings(&[&pairs[..], &[("memory", "low")]].concat()));
            let mut navigation = navigation.build().unwrap();
            navigation.request(0, Request::new(FOOT, [9.0; 2], [side / 2.0, side / 3.0])).unwrap();
            (drain(&mut navigation), navigation.counters().work)
        });
        auto == always
    };
    let cases = [(40_000.0, "balanced"), (60_000.0, "balanced"), (60_000.0, "high")];
    assert_eq!(cases.map(|(side, quality)| shares(side, quality)), [false, true, false]);
}
