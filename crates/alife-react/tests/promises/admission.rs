use alife_react::Stream::{Background, Foreground};
use alife_react::{Bus, Error, Gate, Policy, Rate, Verdict};

use crate::{Diary, SECOND, echoing, offer};

#[test]
fn a_gated_event_spends_no_token_and_a_throttled_one_no_credit() {
    let policy = Policy::new(Rate::every(10), 1).gated(Gate::new(1, 1, Rate::NEVER));
    let (mut bus, class) = echoing(policy);
    for (now, stream, verdict) in [
        (0, Background, Verdict::Gated),
        (0, Foreground, Verdict::Admitted),
        (0, Background, Verdict::Throttled),
        (10, Background, Verdict::Admitted),
        (10, Foreground, Verdict::Throttled),
        (20, Background, Verdict::Gated),
    ] {
        assert_eq!(offer(&mut bus, now, class, stream, 1).verdict, verdict, "at {now}");
    }
    let counters = bus.counters();
    let class = counters.class("events").unwrap();
    assert_eq!((class.admitted, class.gated, class.throttled), (2, 2, 2));
    assert_eq!((counters.totals.events, counters.cause("seen").unwrap().matched), (6, 2));
}

#[test]
fn a_chatty_class_takes_neither_the_tokens_nor_the_credit_of_a_rare_one() {
    for chatter in [0, 10, 500] {
        let gate = Gate::from_dial(8, Rate::every(6 * SECOND)).unwrap();
        let policy = Policy::new(Rate::every(3 * SECOND), 1).gated(gate).lending(true);
        let (mut bus, ambient) = echoing(policy.clone());
        let rare = bus.add_class("rare", policy).unwrap();
        for now in (0..360).map(|second| second * SECOND) {
            for nth in 0..chatter {
                offer(
                    &mut bus,
                    now,
                    ambient,
                    if nth % 5 == 0 { Foreground } else { Background },
                    0,
                );
            }
            offer(&mut bus, now, rare, Background, 0);
        }
        assert_eq!(bus.counters().class("rare").unwrap().admitted, 60);
        assert_eq!(bus.counters().class("events").unwrap().borrowed > 0, chatter > 0);
    }
}

#[test]
fn bookkeeping_bypasses_admission_and_spends_nothing() {
    let (mut bus, class) = echoing(Policy::new(Rate::NEVER, 1));
    let mut diary = Vec::new();
    for _ in 0..1_000 {
        assert_eq!(bus.bypass(0, &1, &(), &mut diary).verdict, Verdict::Bypassed);
    }
    assert_eq!((diary.len(), bus.counters().totals.bypassed), (2_000, 1_000));
    assert_eq!(offer(&mut bus, 0, class, Foreground, 1).verdict, Verdict::Admitted);
}

#[test]
fn a_policy_changes_live_without_refilling_the_bucket() {
    let (mut bus, class) = echoing(Policy::new(Rate::every(100), 1));
    offer(&mut bus, 0, class, Foreground, 0);
    bus.set_policy(50, class, Policy::new(Rate::every(10), 9).gated(Gate::new(9, 1, Rate::NEVER)))
        .unwrap();
    assert_eq!(offer(&mut bus, 54, class, Foreground, 0).verdict, Verdict::Throttled);
    assert_eq!(offer(&mut bus, 55, class, Background, 0).verdict, Verdict::Gated);
    assert_eq!(offer(&mut bus, 55, class, Foreground, 0).verdict, Verdict::Admitted);
    bus.set_policy(55, class, Policy::UNLIMITED).unwrap();
    assert_eq!(offer(&mut bus, 55, class, Background, 0).verdict, Verdict::Admitted);
}

#[test]
fn admission_follows_a_clock_that_restarted() {
    let gate = Gate::new(4, 1, Rate::every(100));
    let (mut bus, class) = echoing(Policy::new(Rate::every(100), 1).gated(gate));
    offer(&mut bus, SECOND, class, Background, 0);
    bus.rebase(0);
    assert!(!offer(&mut bus, 99, class, Background, 0).verdict.passed());
    assert!(offer(&mut bus, 100, class, Background, 0).verdict.passed());
}

#[test]
fn bad_names_and_classes_are_refused_and_change_nothing() {
    let (mut bus, class) = echoing(Policy::UNLIMITED);
    let before = bus.record();
    let twice = |name: &str| Error::Duplicate(name.into());
    assert_eq!(bus.add_class("events", Policy::UNLIMITED), Err(twice("events")));
    assert_eq!(bus.add_cause("seen", |_, _| Some(())), Err(twice("seen")));
    assert_eq!(bus.add_consequence("echo", |_: &(), _, _, _| true), Err(twice("echo")));
    assert_eq!(
        (bus.record(), bus.class("events"), bus.class("other")),
        (before, Some(class), None)
    );

    let mut crowded = Bus::<Diary>::new();
    let mut add = |nth: usize| crowded.add_class(&nth.to_string(), Policy::UNLIMITED);
    let foreign = (0..32).map(|nth| add(nth).unwrap()).max().unwrap();
    assert_eq!(add(99), Err(Error::TooManyClasses("99".into())));
    assert_eq!(bus.set_policy(0, foreign, Policy::UNLIMITED), Err(Error::UnknownClass));
    assert_eq!(offer(&mut bus, 0, foreign, Foreground, 1).verdict, Verdict::UnknownClass);
    assert_eq!((bus.counters().totals.unknown_class, bus.counters().totals.delivered), (1, 0));
}
