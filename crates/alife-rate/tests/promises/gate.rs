use alife_rate::Stream::{Background, Foreground};
use alife_rate::{Error, Gate, Rate, Share, Stream};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::{SECOND, refusal, reloaded, unruly_clock};

fn press(gate: &mut Gate, now: u64, stream: Stream, events: usize) -> usize {
    (0..events).filter(|_| gate.admit(now, stream)).count()
}

/// How many of each stream pass when every `leader` event is followed by 50 of the other stream.
fn fifty_to_one(mut gate: Gate, leader: Stream, follower: Stream) -> (usize, usize) {
    (0..360).fold((0, 0), |(led, followed), _| {
        (led + press(&mut gate, 0, leader, 1), followed + press(&mut gate, 0, follower, 50))
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_gate_stays_within_one_event_of_its_ratio_while_both_streams_press(
        (foreground, background) in prop_oneof![(1..12_u16, 1..12_u16), (9_000..=u16::MAX, 1..=u16::MAX)],
        has_floor: bool,
        beats in prop::collection::vec((0..100_u64, 12..60_usize), 400),
    ) {
        // A floor that the ratio outruns, so it must add nothing.
        let slow = Rate::every(100 * u64::from(foreground.div_ceil(background)));
        let mut gate = Gate::new(foreground, background, if has_floor { slow } else { Rate::NEVER });
        let (mut now, mut followed) = (0, 0);
        for (led, (gap, events)) in (1_i64..).zip(beats) {
            now += gap;
            prop_assert!(gate.admit(now, Foreground));
            followed += press(&mut gate, now, Background, events) as i64;
            let error = followed * i64::from(foreground) - led * i64::from(background);
            prop_assert!(error.abs() <= i64::from(foreground), "{followed} after {led}");
        }
    }

    #[test]
    fn asking_agrees_with_admitting_and_a_refusal_changes_nothing(
        dial in -10..=10_i8,
        burst in 0..4_u16,
        clock in unruly_clock(200),
        streams in prop::collection::vec(prop_oneof![Just(Foreground), Just(Background)], 200),
    ) {
        let mut gate = Gate::from_dial(dial, Rate::new(3, 200)).unwrap().with_burst(burst);
        for (now, stream) in clock.into_iter().zip(streams) {
            let before = reloaded(&gate);
            prop_assert_eq!(&before, &gate);
            let admitted = gate.admit(now, stream);
            prop_assert_eq!(admitted, before.would_admit(now, stream));
            prop_assert!(admitted || gate == before);
        }
    }
}

#[test]
fn the_dial_sets_the_ratio_and_negative_values_mirror_it() {
    for (dial, followed) in [(10, 0), (9, 40), (8, 90), (5, 360), (2, 1_440), (0, 18_000)] {
        let gate = |dial| Gate::from_dial(dial, Rate::NEVER).unwrap();
        assert_eq!(fifty_to_one(gate(dial), Foreground, Background), (360, followed));
        assert_eq!(fifty_to_one(gate(-dial), Background, Foreground), (360, followed));
    }
    for dial in [11, -11, i8::MIN] {
        assert_eq!(Gate::from_dial(dial, Rate::NEVER), Err(Error::Dial(dial)));
    }
}

#[test]
fn the_background_gets_its_floor_when_the_foreground_is_silent() {
    let mut gate = Gate::new(4, 1, Rate::per_second(2));
    let passed: usize =
        (0..600).map(|tenth| press(&mut gate, tenth * SECOND / 10, Background, 5)).sum();
    assert_eq!(passed, 120);
}

#[test]
fn a_busy_spell_is_not_let_out_later_as_a_flood() {
    for burst in [1, 3] {
        let mut gate = Gate::new(4, 1, Rate::per_second(1)).with_burst(burst);
        press(&mut gate, 0, Foreground, 100_000);
        assert_eq!(press(&mut gate, 3_600 * SECOND, Background, 100_000), usize::from(burst));
    }
}

#[test]
fn a_burst_keeps_the_ratio_when_events_come_in_batches() {
    let mut gate = Gate::new(4, 1, Rate::NEVER).with_burst(3);
    let frame = |_| {
        press(&mut gate, 0, Foreground, 10);
        press(&mut gate, 0, Background, 500)
    };
    assert_eq!((0..100).map(frame).sum::<usize>(), 250);
}

#[test]
fn the_largest_settings_do_not_overflow() {
    let mut gate = Gate::new(u16::MAX, u16::MAX, Rate::NEVER).with_burst(u16::MAX);
    press(&mut gate, u64::MAX, Foreground, 70_000);
    assert_eq!(press(&mut gate, u64::MAX, Background, 70_000), 65_535);
}

#[test]
fn retuning_keeps_credit_only_for_the_same_follower() {
    let mut gate = Gate::new(4, 1, Rate::NEVER);
    press(&mut gate, 0, Foreground, 2);
    gate.retune(0, &Gate::new(2, 1, Rate::NEVER));
    assert!(!gate.would_admit(0, Background));
    press(&mut gate, 0, Foreground, 1);
    assert!(gate.would_admit(0, Background));
    gate.retune(0, &Gate::new(2, 1, Rate::every(10)).mirrored());
    assert!(!gate.would_admit(9, Foreground) && gate.would_admit(10, Foreground));
}

#[test]
fn a_gate_with_impossible_state_does_not_load() {
    let gate = Gate::new(4, 1, Rate::every(10));
    assert!(refusal(&gate, r#""credit":0"#, r#""credit":5"#).contains("more credit"));
    assert!(refusal(&gate, r#""burst":1"#, r#""burst":0"#).contains("burst is zero"));
}

#[test]
fn a_gate_gives_back_its_share_and_refuses_one_over_1() {
    for share in ["0", "0.1", "0.75", "1"].map(Share::lit) {
        assert_eq!(Gate::from_share(share, Rate::NEVER).unwrap().share(), share);
    }
    assert_eq!(Gate::new(u16::MAX, u16::MAX, Rate::NEVER).share(), Share::lit("0.5"));
    assert_eq!(Gate::new(0, 0, Rate::NEVER).share(), Share::ZERO);
    let refusal = Gate::from_share(Share::lit("1.5"), Rate::NEVER).unwrap_err();
    assert_eq!(refusal.to_string(), "the share is 1.5, but it runs from 0 to 1");
}
