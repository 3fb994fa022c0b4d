use alife_rate::{Bucket, Rate, Tokens};
use alife_testkit::seeded;
use num_rational::Ratio;
use proptest::prelude::*;

use crate::{SECOND, refusal, reloaded, unruly_clock};

const BILLION: u64 = 1_000_000_000;

/// The textbook bucket, in rational numbers.
struct Exact {
    rate: Ratio<u128>,
    burst: Ratio<u128>,
    level: Ratio<u128>,
    latest: u64,
}

impl Exact {
    fn new(tokens: u32, micros: u64, burst: u32) -> Self {
        let burst = Ratio::from(u128::from(burst));
        Self { rate: Ratio::new(tokens.into(), micros.into()), burst, level: burst, latest: 0 }
    }

    fn level_at(&self, now: u64) -> Ratio<u128> {
        self.burst.min(self.level + self.rate * u128::from(now.saturating_sub(self.latest)))
    }

    fn take(&mut self, now: u64, count: u32) -> bool {
        (self.level, self.latest) = (self.level_at(now), now.max(self.latest));
        let granted = self.level >= u128::from(count).into();
        self.level -= u128::from(if granted { count } else { 0 });
        granted
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_bucket_matches_rational_arithmetic_on_any_clock_and_through_saves(
        tokens in prop_oneof![0..9_u32, any::<u32>()],
        micros in prop_oneof![3 => 1..300_u64, 1 => 1..=u64::MAX],
        burst in prop_oneof![3 => 0..6_u32, 1 => any::<u32>()],
        clock in unruly_clock(300),
        counts in prop::collection::vec(prop_oneof![9 => 0..4_u32, 1 => any::<u32>()], 300),
    ) {
        let mut bucket = Bucket::new(Rate::new(tokens, micros), burst);
        let mut exact = Exact::new(tokens, micros, burst);
        for (now, count) in clock.into_iter().zip(counts) {
            prop_assert_eq!(u128::from(bucket.available(now)), exact.level_at(now).to_integer());
            let has_token = |at| exact.level_at(at) >= 1.into();
            match bucket.next_token_at(now) {
                Some(due) => prop_assert!(has_token(due) && (due == now || !has_token(due - 1))),
                None => prop_assert!(!has_token(u64::MAX)),
            }
            let granted = if count == 1 { bucket.try_take(now) } else { bucket.try_take_many(now, count) };
            prop_assert_eq!(granted, exact.take(now, count));
            let loaded = reloaded(&bucket);
            prop_assert_eq!(&loaded, &bucket);
            bucket = loaded;
        }
    }

    #[test]
    fn an_amount_costs_itself_rounded_up_to_a_step(
        micros in prop_oneof![1..300_u64, 1..=u64::MAX],
        burst in prop_oneof![0..6_u32, any::<u32>()],
        amounts in prop::collection::vec(prop_oneof![0..3_u64 << 32, any::<u64>()], 20),
    ) {
        let mut bucket = Bucket::new(Rate::every(micros), burst);
        let mut steps = u128::from(burst) * u128::from(micros);
        for bits in amounts {
            let cost = (u128::from(bits) * u128::from(micros)).div_ceil(1 << 32);
            prop_assert_eq!(bucket.try_take_amount(0, Tokens::from_bits(bits)), cost <= steps);
            steps = steps.checked_sub(cost).unwrap_or(steps);
            prop_assert_eq!(u128::from(bucket.level(0).to_bits()), (steps << 32) / u128::from(micros));
        }
    }

    #[test]
    fn each_token_in_a_billion_ticks_comes_on_its_exact_tick(tokens in 1..50_u32, micros in SECOND..20 * SECOND) {
        let mut bucket = Bucket::new(Rate::new(tokens, micros), 2);
        bucket.drain(0);
        let due_times = (1_u64..).map(|nth| (nth * micros).div_ceil(tokens.into()));
        for due in due_times.take_while(|&due| due <= BILLION) {
            prop_assert!(!bucket.try_take(due - 1) && bucket.try_take(due));
        }
    }
}

#[test]
fn a_bucket_pressed_on_each_of_a_billion_ticks_does_not_drift() {
    let mut bucket = Bucket::new(Rate::new(355, 113_003), 2);
    bucket.drain(0);
    let (mut now, mut granted) = (0, 0);
    while now < BILLION {
        now += 1;
        granted += bucket.try_take(now) as u64;
    }
    assert_eq!(granted, BILLION * 355 / 113_003);
}

#[test]
fn a_bucket_stays_exact_as_its_sums_outgrow_64_bits() {
    for tokens in [1, 7, u32::MAX] {
        let micros = 10 * u64::from(tokens) + 1;
        let mut bucket = Bucket::new(Rate::new(tokens, micros), 3);
        let mut exact = Exact::new(tokens, micros, 3);
        let edge = u64::MAX / u64::from(tokens);
        for now in edge - 200..=edge.saturating_add(200) {
            assert_eq!(bucket.try_take(now), exact.take(now, 1), "at {now}");
        }
    }
}

#[test]
fn a_zero_interval_means_no_limit() {
    for rate in [Rate::every(0), Rate::new(0, 0), Rate::new(9, 0)] {
        let mut bucket = Bucket::new(rate, 0);
        for now in [5, 5, 0, u64::MAX] {
            assert!(bucket.try_take_many(now, u32::MAX));
            assert_eq!((bucket.available(now), bucket.next_token_at(now)), (u32::MAX, Some(now)));
        }
    }
}

#[test]
fn equal_rates_are_equal_however_they_are_spelt() {
    assert_eq!(Rate::per_minute(20), Rate::every(3 * SECOND));
    assert_eq!(Rate::per_second(0), Rate::NEVER);
    let loaded: Rate = serde_json::from_str(r#"{"tokens": 4, "micros": 12}"#).unwrap();
    assert_eq!(loaded, Rate::every(3));
}

#[test]
fn a_change_of_rate_keeps_the_fraction_of_a_token() {
    let mut bucket = Bucket::new(Rate::every(1_000), 5);
    bucket.drain(0);
    bucket.set_rate(2_250, Rate::every(100), 5);
    assert!(bucket.try_take_many(2_250, 2));
    assert_eq!(bucket.next_token_at(2_250), Some(2_325));
}

#[test]
fn a_change_of_burst_mints_nothing_and_keeps_what_fits() {
    let mut bucket = Bucket::new(Rate::every(1_000), 5);
    bucket.set_rate(0, Rate::every(1_000), 50);
    assert_eq!(bucket.available(0), 5);
    bucket.set_rate(0, Rate::NEVER, 2);
    assert_eq!(bucket.available(u64::MAX), 2);
    bucket.set_rate(0, Rate::UNLIMITED, 0);
    bucket.set_rate(0, Rate::new(u32::MAX - 1, u64::MAX), u32::MAX);
    assert_eq!(bucket.available(0), u32::MAX);
}

#[test]
fn setting_the_same_rate_changes_nothing() {
    let mut bucket = Bucket::new(Rate::every(1_000), 5);
    let before = bucket.clone();
    bucket.set_rate(700, Rate::new(2, 2_000), 5);
    assert_eq!(bucket, before);
}

#[test]
fn a_rebased_bucket_goes_on_from_where_it_was() {
    let mut bucket = Bucket::new(Rate::every(1_000), 1);
    assert!(bucket.try_take(u64::MAX - 400) && !bucket.try_take(u64::MAX));
    assert_eq!(bucket.next_token_at(0), None);
    bucket.rebase(0);
    assert_eq!(bucket.next_token_at(0), Some(600));
}

#[test]
fn a_bucket_in_debt_does_not_load() {
    let bucket = Bucket::new(Rate::every(10), 3);
    assert!(refusal(&bucket, r#""full_at":0"#, r#""full_at":31"#).contains("lacks more tokens"));
}
