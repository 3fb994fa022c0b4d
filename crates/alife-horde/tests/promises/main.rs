//! What hordes and outbreaks promise.

mod attempts;
mod caches;
mod definitions;
mod endings;
mod formation;
mod infection;
mod island;
mod roaming;
mod saves;
mod server;
mod towns;
mod unruly;

use alife_horde::{Settings, Span};
use proptest::prelude::*;

const TICK: Span = Span::from_millis(25);

/// `settings` with changes written as `key=value key=value`.
fn with<T: Settings>(mut settings: T, changes: &str) -> T {
    for (key, value) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        settings.set(key, value).unwrap();
    }
    settings
}

/// Within four standard deviations of what so many independent tries should give.
#[track_caller]
fn assert_about(count: usize, tries: usize, probability: f64) {
    let expected = tries as f64 * probability;
    let slack = 4.0 * (expected * (1.0 - probability)).sqrt();
    assert!((count as f64 - expected).abs() <= slack, "{count} is not {expected} ± {slack}");
}

proptest! {
    #![proptest_config(alife_testkit::seeded(100))]

    #[test]
    fn hordes_pass_no_cap_and_leak_no_slot_whatever_the_host_answers(
        script in prop::collection::vec(any::<u8>(), 0..3000),
    ) {
        unruly::horde::play(&script);
    }

    #[test]
    fn an_outbreak_passes_no_cap_and_leaks_no_slot_whatever_the_host_answers(
        script in prop::collection::vec(any::<u8>(), 0..3000),
    ) {
        unruly::outbreak::play(&script);
    }
}
