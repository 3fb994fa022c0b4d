//! What the limiters promise.

mod bucket;
mod cooldowns;
mod gate;
mod hysteresis;
mod split;

use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

const SECOND: u64 = 1_000_000;

/// Readings of a clock that ticks, stands still, jumps, runs backwards and nears its maximum.
fn unruly_clock(readings: usize) -> impl Strategy<Value = Vec<u64>> {
    let start = prop_oneof![Just(0), any::<u64>(), (0..5_000_u64).prop_map(|gap| u64::MAX - gap)];
    let step = prop_oneof![3 => Just(0), 12 => 0..40_i64, 2 => -60..0_i64, 1 => 0..1_i64 << 40];
    (start, prop::collection::vec(step, readings)).prop_map(|(mut now, steps)| {
        let read = |step| {
            now = now.saturating_add_signed(step);
            now
        };
        steps.into_iter().map(read).collect()
    })
}

fn bytes(limiter: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(limiter).unwrap()
}

fn reloaded<T: Serialize + DeserializeOwned>(limiter: &T) -> T {
    postcard::from_bytes(&bytes(limiter)).unwrap()
}

/// Why a saved limiter does not load once `from` in its JSON is changed to `to`.
fn refusal<T: Serialize + DeserializeOwned>(limiter: &T, from: &str, to: &str) -> String {
    let json = serde_json::to_string(limiter).unwrap();
    assert!(json.contains(from), "{json}");
    serde_json::from_str::<T>(&json.replacen(from, to, 1)).err().expect("it loaded").to_string()
}
