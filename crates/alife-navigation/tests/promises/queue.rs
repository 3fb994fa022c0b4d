//! The queue and its budget.

use alife_navigation::{Outcome, Span};

use crate::*;

#[test]
fn sliced_direct_and_bulk_routes_are_the_same_and_come_in_the_order_asked() {
    let (trips, mut work) = (trips(1, 60), Vec::new());
    for budget in ["7", "300", "1000000"] {
        let mut navigation = over(jumble(1), &[("budget", budget), ("memory", "high")]);
        let keys = (0..60).map(|n| n * 7 % 11);
        keys.clone().zip(&trips).for_each(|(key, trip)| navigation.request(key, *trip).unwrap());
        let direct = trips.iter().map(|trip| navigation.route(*trip).unwrap());
        let direct: Vec<_> = keys.zip(direct).collect();
        assert_eq!(drain(&mut navigation), direct);
        work.push(navigation.counters().work);
        for threads in [1, 2] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let bulk =
                pool.install(|| over(jumble(1), &[("memory", "high")]).route_all(&trips)).unwrap();
            assert!(bulk.iter().eq(direct.iter().map(|(_, route)| route)));
        }
    }
    assert!(work[0] == work[1] && work[1] == work[2]);
}

#[test]
fn no_tick_passes_the_budget_and_a_rush_reaches_it_by_degrees() {
    let mut navigation = over(jumble(2), &[("budget", "8000")]);
    trips(2, 400).into_iter().for_each(|trip| navigation.request(0, trip).unwrap());
    let ticks = || (navigation.backlog() > 0).then(|| navigation.advance(WorldTime::ZERO));
    let spent: Vec<_> = std::iter::from_fn(ticks).collect();
    assert!(spent[0] < 3000 && spent[10] >= 7000, "{spent:?}");
    assert!(spent.iter().all(|work| *work <= 8000), "{spent:?}");
}

#[test]
fn work_keeps_to_the_budget_and_preparing_changes_none_of_it() {
    let spent = [false, true].map(|prepared| {
        let mut navigation = over(jumble(2), &[("budget", "1000")]);
        if prepared {
            navigation.prepare(&[0, 1, 2, 3].map(ModeId::from_index)).unwrap();
        }
        trips(2, 80).into_iter().for_each(|trip| navigation.request(0, trip).unwrap());
        std::iter::from_fn(|| {
            (navigation.backlog() > 0).then(|| navigation.advance(WorldTime::ZERO))
        })
        .collect::<Vec<_>>()
    });
    assert_eq!(spent[0], spent[1]);
    let mut total = 0;
    for (ticks, work) in (1..).zip(&spent[0]) {
        assert!(*work == 0 || total < 1000 * ticks, "work began on credit in tick {ticks}");
        total += work;
    }
    assert!(spent[0].len() > 20);
}

#[test]
fn clearing_orders_cancels_routes_that_are_waiting_under_way_or_finished() {
    let mut navigation = over(bridged(), &[("budget", "50")]);
    let trip = |y| Request::new(WHEELED, [200.0, y], [1800.0, 200.0]);
    for (key, y) in [(1, 100.0), (2, 200.0), (3, 300.0), (1, 400.0), (4, 500.0)] {
        navigation.request(key, trip(y)).unwrap();
    }
    while navigation.backlog() == 5 || navigation.advance(WorldTime::ZERO) == 0 {
        navigation.advance(WorldTime::ZERO);
    }
    assert_eq!([1, 2, 2].map(|key| navigation.cancel(key)), [2, 1, 0]);
    assert!(!navigation.is_pending(1) && navigation.is_pending(3));
    let expected =
        [(3, 300.0), (4, 500.0)].map(|(key, y)| (key, navigation.route(trip(y)).unwrap()));
    assert_eq!(drain(&mut navigation), expected);
    assert_eq!((navigation.counters().cancelled, navigation.is_pending(3)), (3, false));
}

#[test]
fn a_million_requests_can_wait_and_be_cancelled() {
    let mut navigation = Navigation::new(Map::open(1000.0, 1000.0)).unwrap();
    (0..1_000_000)
        .for_each(|key| navigation.request(key, Request::new(FOOT, [1.0; 2], [9.0; 2])).unwrap());
    (0..1_000_000).filter(|key| key % 100_000 != 5).for_each(|key| _ = navigation.cancel(key));
    let routes = drain(&mut navigation);
    assert!(routes.iter().map(|(key, _)| *key).eq((5..1_000_000).step_by(100_000)));
    assert!(routes.iter().all(|(_, route)| route.outcome() == Outcome::Reached));
}

/// The work of each tick of 25 ms from the second minute on, given how many requests come in it.
fn ticks(navigation: &mut Navigation, requests: impl Iterator<Item = usize>) -> Vec<u64> {
    let trip = Request::new(FOOT, [100.0, 300.0], [1900.0, 1500.0]);
    let tick = |(number, count): (u64, usize)| {
        (0..count).for_each(|_| navigation.request(0, trip).unwrap());
        navigation.advance(WorldTime::ZERO + Span::from_millis(60_000 + 25 * number))
    };
    (0..).zip(requests).map(tick).collect()
}

#[test]
fn the_pace_follows_a_long_backlog_and_a_short_one_keeps_to_a_calm_pace() {
    let most = |count: usize| {
        let mut navigation = over(plain(), &[("sharing", "always")]);
        let spent = ticks(&mut navigation, [0, count].into_iter().chain([0; 240]));
        assert!(spent.windows(2).all(|it| it[1] <= 6000.max(it[0] * 3 / 2)), "{spent:?}");
        (spent.into_iter().max().unwrap(), navigation.backlog())
    };
    let (few, many, too_many) = (most(1000), most(12_000), most(200_000));
    assert!((20_000..=25_000).contains(&few.0) && few.1 == 0, "{few:?}");
    assert!((30_000..150_000).contains(&many.0) && many.1 == 0, "{many:?}");
    assert!((157_500..=180_000).contains(&too_many.0) && too_many.1 > 0, "{too_many:?}");
}

#[test]
fn a_busy_queue_spreads_a_burst_over_even_ticks_and_nobody_waits_two_seconds() {
    let mut navigation = over(plain(), &[("sharing", "always")]);
    let spent = ticks(&mut navigation, (0..400).map(|tick| if tick == 200 { 430 } else { 30 }));
    let mean = spent[100..].iter().sum::<u64>() / 300;
    assert!(spent[100..].iter().all(|work| *work < 2 * mean), "{spent:?}");
    let waited = navigation.counters().longest_wait;
    assert!((Span::from_millis(100)..Span::from_secs(2)).contains(&waited), "{waited}");
}

#[test]
fn the_longest_wait_leaves_out_the_first_minute_and_counts_those_still_waiting() {
    let mut navigation = over(plain(), &[("budget", "1")]);
    let trip = Request::new(FOOT, [100.0, 300.0], [1900.0, 1500.0]).exact(true);
    let wait_at = |navigation: &mut Navigation, seconds| {
        navigation.advance(WorldTime::ZERO + Span::from_secs(seconds));
        navigation.counters().longest_wait.as_secs_f64()
    };
    navigation.request(1, trip).unwrap();
    assert_eq!(wait_at(&mut navigation, 100), 0.0);
    navigation.request(2, trip).unwrap();
    assert_eq!(wait_at(&mut navigation, 103), 3.0);
    navigation.request(3, trip).unwrap();
    navigation.cancel(2);
    assert_eq!(wait_at(&mut navigation, 105), 3.0);

    let mut loaded = over(plain(), &[("budget", "1")]);
    loaded.restore(&navigation.durable_record(), Some(&navigation.resume_record())).unwrap();
    assert_eq!([wait_at(&mut loaded, 105), wait_at(&mut loaded, 110)], [3.0, 7.0]);
    loaded.cancel(3);
    assert_eq!(wait_at(&mut loaded, 200), 7.0);
}
