use alife_rate::{Bucket, Error, Grant, Rate, SplitBuckets};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::{SECOND, bytes, reloaded, unruly_clock};

const AMBIENT: usize = 0;
const RARE: usize = 1;
const SIX_MINUTES: u64 = 360 * SECOND;

fn a_token_per_three_seconds() -> Bucket {
    Bucket::new(Rate::every(3 * SECOND), 1)
}

/// 356 rare events among ambient ones whose rate wanders within a range, each at a scattered time.
fn six_minutes(ambient_per_second: std::ops::Range<u64>) -> Vec<(u64, usize)> {
    let mut state = 1_u64;
    let mut below = |limit: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % limit
    };
    let mut events: Vec<_> = (0..356).map(|_| (below(SIX_MINUTES), RARE)).collect();
    let mut now = 0;
    while now < SIX_MINUTES && !ambient_per_second.is_empty() {
        events.push((now, AMBIENT));
        let spread = ambient_per_second.end - ambient_per_second.start;
        now += SECOND / (ambient_per_second.start + below(spread));
    }
    events.sort_unstable();
    events
}

fn rare_admitted(events: &[(u64, usize)], mut admit: impl FnMut(u64, usize) -> bool) -> usize {
    events.iter().filter(|&&(now, class)| admit(now, class) && class == RARE).count()
}

#[test]
fn one_shared_bucket_starves_rare_events_and_split_buckets_do_not() {
    let mut shared = a_token_per_three_seconds();
    let starved = rare_admitted(&six_minutes(4..11), |now, _| shared.try_take(now));
    assert!(starved <= 356 / 20, "{starved} passed");

    let mut alone = a_token_per_three_seconds();
    let budget = rare_admitted(&six_minutes(0..0), |now, _| alone.try_take(now));
    assert!(budget >= 85, "{budget} passed");
    for (ambient, lends) in [(4..11, false), (4..11, true), (400..1_001, true)] {
        let mut split =
            SplitBuckets::new([a_token_per_three_seconds(), a_token_per_three_seconds()]);
        split.set_lending(RARE, lends).unwrap();
        let admit = |now, class| split.try_take(now, class).is_some();
        assert_eq!(rare_admitted(&six_minutes(ambient), admit), budget);
    }
}

#[test]
fn an_idle_class_lends_its_whole_rate_and_no_more() {
    for (lends, granted) in [(false, 100), (true, 150)] {
        let mut split =
            SplitBuckets::new([Bucket::new(Rate::every(10), 1), Bucket::new(Rate::every(20), 4)]);
        split.set_lending(RARE, lends).unwrap();
        assert_eq!((1..=1_000).filter_map(|now| split.try_take(now, AMBIENT)).count(), granted);
        assert_eq!(split.bucket(RARE).unwrap().available(1_000), 4);
    }
}

#[test]
fn a_long_idle_class_lends_at_most_its_burst_at_once() {
    let mut split =
        SplitBuckets::new([Bucket::new(Rate::NEVER, 1), Bucket::new(Rate::every(20), 4)]);
    split.set_lending(RARE, true).unwrap();
    assert_eq!((0..100).filter_map(|_| split.try_take(SIX_MINUTES, AMBIENT)).count(), 1 + 4);
}

#[test]
fn an_unlimited_class_does_not_lend_and_a_closed_one_does_not_borrow() {
    let mut split = SplitBuckets::new([
        Bucket::new(Rate::NEVER, 1),
        Bucket::new(Rate::UNLIMITED, 9),
        Bucket::new(Rate::every(1), 0),
        Bucket::new(Rate::every(1), 1),
    ]);
    split.set_lending(1, true).unwrap();
    assert_eq!([split.try_take(50, 0), split.try_take(50, 0)], [Some(Grant::Own), None]);
    split.set_lending(3, true).unwrap();
    assert_eq!([split.try_take(50, 2), split.try_take(50, 0)], [None, Some(Grant::Borrowed(3))]);
}

#[test]
fn a_class_that_does_not_exist_is_refused() {
    let mut split = SplitBuckets::new([a_token_per_three_seconds()]);
    assert_eq!(split.try_take(0, 1), None);
    assert_eq!(split.set_lending(1, true), Err(Error::NoSuchClass(1)));
    assert!(postcard::from_bytes::<SplitBuckets<2>>(&bytes(&split)).is_err());
    assert!(postcard::from_bytes::<SplitBuckets<0>>(&bytes(&split)).is_err());
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn lending_never_costs_the_lender_a_token(
        limits in prop::array::uniform3((1..4_u32, 20..400_u64, 1..4_u32)),
        mut clock in unruly_clock(300),
        classes in prop::collection::vec(prop_oneof![8 => Just(0), 2 => Just(1), 1 => Just(2_usize)], 300),
    ) {
        clock.sort_unstable();
        let mut alone = limits.map(|(tokens, micros, burst)| Bucket::new(Rate::new(tokens, micros), burst));
        let mut split = SplitBuckets::new(alone.clone());
        (0..3).for_each(|class| split.set_lending(class, true).unwrap());
        for (now, class) in clock.into_iter().zip(classes) {
            prop_assert_eq!(split.try_take(now, class) == Some(Grant::Own), alone[class].try_take(now));
            prop_assert_eq!(&reloaded(&split), &split);
        }
    }
}
