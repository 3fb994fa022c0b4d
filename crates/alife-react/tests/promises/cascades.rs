use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use alife_react::Stream::Foreground;
use alife_react::{Bus, Domain, Policy, Rate};

use crate::{Diary, Echo, Seen, echoing, offer};

#[test]
fn causes_are_delivered_first_in_first_out_to_consequences_in_the_order_added() {
    let (mut bus, class) = echoing(Policy::UNLIMITED);
    bus.add_cause_with("twice", |_, _, _, cascade| {
        cascade.publish(Echo(1));
        cascade.publish(Seen(0));
    })
    .unwrap();
    bus.add_consequence("nod", |seen: &Seen, _, diary, _| {
        diary.push(("nod", seen.0));
        true
    })
    .unwrap();
    let mut diary = Vec::new();
    let receipt = bus.offer(0, class, Foreground, &2, &(), &mut diary);
    let first = [("shout", 2), ("nod", 2), ("echo", 1), ("shout", 0), ("nod", 0)];
    assert_eq!(diary, [&first[..], &[("echo", 2), ("echo", 0), ("echo", 1)]].concat());
    let echo = bus.counters().consequence("echo").unwrap();
    assert_eq!((receipt.acted, echo.acted, echo.declined), (5, 1, 3));
}

#[test]
fn a_loop_ends_at_the_depth_limit() {
    let (mut bus, class) = echoing(Policy::UNLIMITED);
    offer(&mut bus, 0, class, Foreground, u32::MAX);
    let totals = bus.counters().totals;
    assert_eq!((totals.delivered, totals.too_deep, totals.too_many), (5, 1, 0));
}

#[test]
fn an_explosion_ends_at_the_size_limit_and_the_next_event_starts_afresh() {
    let (mut bus, class) = echoing(Policy::UNLIMITED);
    bus.add_consequence("split", |echo: &Echo, _, _, cascade| {
        cascade.publish(Echo(echo.0));
        true
    })
    .unwrap();
    bus.set_cascade_limits(u32::MAX, 100);
    for events in 1..=2 {
        offer(&mut bus, 0, class, Foreground, u32::MAX);
        let totals = bus.counters().totals;
        // The event, the shout and 99 echoes heard twice publish 200 between them.
        assert_eq!((totals.delivered, totals.too_many), (100 * events, 100 * events));
    }
}

#[test]
fn no_limit_drops_what_causes_publish_for_bookkeeping() {
    let (mut bus, _) = echoing(Policy::UNLIMITED);
    bus.add_cause_with("crowd", |_, _, _, cascade| (0..499).for_each(|_| cascade.publish(Seen(9))))
        .unwrap();
    bus.set_cascade_limits(0, 0);
    let mut diary = Vec::new();
    bus.bypass(0, &9, &(), &mut diary);
    assert_eq!(diary, [("shout", 9); 500]);
}

#[test]
fn a_cause_that_nothing_hears_is_counted() {
    let (mut bus, class) = echoing(Policy::UNLIMITED);
    bus.add_cause("whisper", |_, _| Some("psst")).unwrap();
    offer(&mut bus, 0, class, Foreground, 0);
    let counters = bus.counters();
    assert_eq!((counters.totals.unheard, counters.totals.delivered), (1, 0));
    assert_eq!(
        (counters.cause("whisper").unwrap().matched, counters.cause("seen").unwrap().ignored),
        (1, 1)
    );
}

#[test]
fn a_panic_in_a_consequence_leaves_nothing_over_for_the_next_event() {
    let (mut bus, class) = echoing(Policy::UNLIMITED);
    bus.add_consequence("fuss", |seen: &Seen, _, _, _| seen.0 != 13 || panic!("unlucky")).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| offer(&mut bus, 0, class, Foreground, 13))).is_err());
    let mut diary = Vec::new();
    bus.offer(0, class, Foreground, &1, &(), &mut diary);
    assert_eq!(diary, [("shout", 1), ("echo", 1)]);
}

#[test]
fn a_warm_bus_allocates_nothing_with_the_trace_on_or_off() {
    for steps in [0, 50] {
        let (mut bus, class) = echoing(Policy::new(Rate::every(2), 1));
        bus.set_trace_capacity(steps);
        let mut diary = Vec::new();
        let mut run = |bus: &mut Bus<Diary>, times: std::ops::Range<u64>| {
            for now in times {
                diary.clear();
                bus.offer(now, class, Foreground, &(now as u32 % 7), &(), &mut diary);
                bus.bypass(now, &3, &(), &mut diary);
            }
        };
        assert!(allocation_counter::measure(|| run(&mut bus, 0..100)).count_total > 0);
        assert_eq!(allocation_counter::measure(|| run(&mut bus, 100..10_000)).count_total, 0);
    }
}

#[test]
fn one_bus_takes_a_fresh_borrow_each_tick_and_crosses_threads() {
    struct Borrowing;
    impl Domain for Borrowing {
        type Event = usize;
        type World<'a> = Rc<&'a str>;
        type Output<'a> = (&'a mut String, u64);
    }
    let mut bus = Bus::<Borrowing>::new();
    bus.add_cause("letter", |&index, text| text.chars().nth(index)).unwrap();
    bus.add_consequence("copy", |&letter: &char, _, (copy, at), cascade| {
        copy.push(letter);
        *at = cascade.now();
        true
    })
    .unwrap();
    let bus = std::sync::RwLock::new(bus);
    let mut copy = String::new();
    for tick in 0..3 {
        let text = format!("at {tick}");
        let mut output = (&mut copy, 9);
        std::thread::scope(|scope| {
            scope.spawn(|| bus.write().unwrap().bypass(tick, &3, &Rc::new(&*text), &mut output));
        });
        assert_eq!(output.1, tick);
    }
    assert_eq!(copy, "012");
}
