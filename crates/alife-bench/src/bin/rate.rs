//! Time per decision of `alife-rate` beside `governor`, which is thread-safe where ours is not.

use std::cell::Cell;
use std::hash::{BuildHasherDefault, Hasher};
use std::hint::black_box;
use std::num::NonZeroU32;
use std::time::Duration;

use alife_bench::{Case, Report, in_turn};
use alife_core::Chance;
use alife_rate::{Bucket, Cooldowns, Gate, Rate, Stream};
use governor::nanos::Nanos;
use governor::{Quota, RateLimiter};

const DECISIONS: usize = 200_000;
const ROUNDS: usize = 31;
const KEYS: u64 = 10_000;
const BURST: NonZeroU32 = NonZeroU32::new(10).unwrap();

/// The cheapest clock that `governor` can have; its own fake one is atomic.
#[derive(Clone, Copy)]
struct ManualClock<'a>(&'a Cell<u64>);

impl governor::clock::Clock for ManualClock<'_> {
    type Instant = Nanos;

    #[inline]
    fn now(&self) -> Nanos {
        Nanos::new(self.0.get() * 1_000)
    }
}

/// One multiplication, as ours has, in place of the SipHash that `governor` defaults to.
#[derive(Default)]
struct CheapHasher(u64);

impl Hasher for CheapHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = (self.0 ^ key).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Times and keys of events that come at random, 10 µs apart on average.
fn arrivals(keys: &[u64]) -> Vec<(u64, u64)> {
    let (mut chance, mut now) = (Chance::new(1), 0);
    let arrival = |_| {
        now += chance.below(21);
        (now, keys[chance.below(keys.len() as u64) as usize])
    };
    (0..DECISIONS).map(arrival).collect()
}

/// A run over `events` that goes on in time from the last one, and notes each answer in `answers`.
fn runner<'a, L>(
    events: &'a [(u64, u64)],
    limiter: &'a mut L,
    answers: &'a mut [bool],
    decide: impl Fn(&mut L, u64, u64) -> bool + 'a,
) -> impl FnMut() + 'a {
    let mut start = 0;
    move || {
        for (&(at, key), answer) in events.iter().zip(&mut *answers) {
            // A limiter lives in memory between decisions, so it must not stay in registers here.
            *answer = decide(black_box(&mut *limiter), start + at, key);
        }
        start += events.last().map_or(0, |&(at, _)| at);
    }
}

/// Times `runners`, ours first, per decision.
fn per_decision(runners: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    in_turn(ROUNDS, runners).into_iter().map(|ns| ns / DECISIONS as f64).collect()
}

fn share_granted(answers: &[bool]) -> f64 {
    answers.iter().filter(|&&granted| granted).count() as f64 / answers.len() as f64
}

fn quota(micros: u64) -> Quota {
    Quota::with_period(Duration::from_micros(micros)).expect("the period is not zero")
}

fn bucket(name: &str, micros: u64) -> Case {
    let (events, clock) = (arrivals(&[0]), Cell::new(0));
    let mut ours = Bucket::new(Rate::every(micros), BURST.get());
    let mut peer =
        RateLimiter::direct_with_clock(quota(micros).allow_burst(BURST), ManualClock(&clock));
    let [mut our_answers, mut peer_answers] = [(); 2].map(|()| vec![false; DECISIONS]);
    let ns = per_decision(&mut [
        &mut runner(&events, &mut ours, &mut our_answers, |ours, now, _| ours.try_take(now)),
        &mut runner(&events, &mut peer, &mut peer_answers, |peer, now, _| {
            clock.set(now);
            peer.check().is_ok()
        }),
    ]);
    assert!(our_answers == peer_answers, "the answers differ in {name}");
    Case::new(name, ns[0]).peer("governor", ns[1]).figure("granted", share_granted(&our_answers))
}

fn keyed(name: &str, keys: &[u64]) -> Case {
    // A key comes once in this time on average, so about half are refused.
    let micros = 10 * KEYS;
    let (events, clock) = (arrivals(keys), Cell::new(0));
    let (manual, hasher) = (ManualClock(&clock), BuildHasherDefault::<CheapHasher>::new);
    let mut ours = Box::new(Cooldowns::<{ KEYS as usize }>::new());
    let mut locked = RateLimiter::hashmap_with_clock_and_hasher(quota(micros), manual, hasher());
    let mut sharded = RateLimiter::dashmap_with_clock_and_hasher(quota(micros), manual, hasher());
    let [mut our_answers, mut locked_answers, mut sharded_answers] =
        [(); 3].map(|()| vec![false; DECISIONS]);
    let ns = per_decision(&mut [
        &mut runner(&events, &mut *ours, &mut our_answers, |ours, now, key| {
            ours.try_start(now, key, micros).is_ok()
        }),
        &mut runner(&events, &mut locked, &mut locked_answers, |peer, now, key| {
            clock.set(now);
            peer.check_key(&key).is_ok()
        }),
        &mut runner(&events, &mut sharded, &mut sharded_answers, |peer, now, key| {
            clock.set(now);
            peer.check_key(&key).is_ok()
        }),
    ]);
    assert!(
        our_answers == locked_answers && our_answers == sharded_answers,
        "the answers differ in {name}"
    );
    let case = Case::new(name, ns[0]).peer("governor", ns[1].min(ns[2]));
    case.figure("granted", share_granted(&our_answers))
}

fn gate(name: &str) -> Case {
    let events = arrivals(&Vec::from_iter(0..=50));
    let (mut gate, mut answers) = (Gate::new(4, 1, Rate::per_second(1)), vec![false; DECISIONS]);
    let ns =
        per_decision(&mut [&mut runner(&events, &mut gate, &mut answers, |gate, now, key| {
            gate.admit(now, if key == 0 { Stream::Foreground } else { Stream::Background })
        })]);
    Case::new(name, ns[0]).figure("granted", share_granted(&answers))
}

/// Measures one case under the name given.
type Measure<'a> = &'a dyn Fn(&str) -> Case;

fn main() {
    let mut report = Report::from_arguments();
    let mut chance = Chance::new(2);
    let ids = Vec::from_iter(1..=KEYS);
    let scattered = Vec::from_iter((0..KEYS).map(|_| chance.bits()));
    let cases: [(&str, Measure); 6] = [
        ("bucket", &|name| bucket(name, 20)),
        ("bucket-idle", &|name| bucket(name, 1)),
        ("bucket-flooded", &|name| bucket(name, 1_000)),
        ("keyed", &|name| keyed(name, &ids)),
        ("keyed-scattered", &|name| keyed(name, &scattered)),
        ("gate", &gate),
    ];
    for (name, case) in cases {
        if report.wants(name) {
            report.add(case(name));
        }
    }
    report.finish();
}
