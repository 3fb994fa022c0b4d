use alife_react::Stream::{Background, Foreground};
use alife_react::{Bus, BusRecord, ClassId, Error, Gate, Policy, Rate, Verdict};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::{Diary, echoing, offer};

fn two_classes() -> (Bus<Diary>, [ClassId; 2]) {
    let gate = Gate::new(3, 2, Rate::every(70));
    let (mut bus, chatty) = echoing(Policy::new(Rate::new(3, 100), 2).gated(gate));
    let rare = bus.add_class("rare", Policy::new(Rate::every(45), 3).lending(true)).unwrap();
    (bus, [chatty, rare])
}

fn bytes(bus: &Bus<Diary>) -> Vec<u8> {
    postcard::to_allocvec(&bus.record()).unwrap()
}

fn edited(bus: &Bus<Diary>, from: &str, to: &str) -> serde_json::Result<BusRecord> {
    let json = serde_json::to_string(&bus.record()).unwrap();
    assert!(json.contains(from), "{json}");
    serde_json::from_str(&json.replacen(from, to, 1))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_traced_twin_that_reloads_before_each_event_stays_identical(
        events in prop::collection::vec((0..20_u64, 0..20_u32, any::<bool>(), 0..8_u32), 200),
    ) {
        let (mut bus, [chatty, rare]) = two_classes();
        let (mut saved, mut now) = (bytes(&bus), 0);
        for (gap, kind, near, event) in events {
            let (mut twin, _) = two_classes();
            twin.set_trace_capacity(9);
            prop_assert_eq!(twin.restore(&postcard::from_bytes(&saved).unwrap()), Ok(Vec::new()));
            now += gap;
            let [ours, theirs] = [&mut bus, &mut twin].map(|bus| {
                let mut diary = Vec::new();
                let stream = if near { Foreground } else { Background };
                match kind {
                    0 => bus.set_cascade_limits(event, event / 2 + 2),
                    1 => bus.set_policy(now, rare, Policy::new(Rate::every(20 + gap), event).lending(near)).unwrap(),
                    _ => {}
                }
                let receipt = match kind {
                    2 => bus.bypass(now, &event, &(), &mut diary),
                    3 => bus.offer(now, rare, stream, &event, &(), &mut diary),
                    _ => bus.offer(now, chatty, stream, &event, &(), &mut diary),
                };
                (receipt, diary, bus.counters(), bytes(bus))
            });
            prop_assert_eq!(&ours, &theirs);
            saved = theirs.3;
        }
    }
}

#[test]
fn state_is_matched_by_name_and_what_is_gone_is_listed() {
    let (mut old, [_, rare]) = two_classes();
    (0..3).for_each(|_| _ = offer(&mut old, 0, rare, Foreground, 1));

    let mut new = Bus::<Diary>::new();
    let rare = new.add_class("rare", Policy::UNLIMITED).unwrap();
    let added = new.add_class("added", Policy::new(Rate::NEVER, 1)).unwrap();
    new.add_consequence("echo", |_: &(), _, _, _| true).unwrap();
    assert_eq!(new.restore(&old.record()).unwrap(), ["events", "seen", "shout"]);
    assert_eq!(new.counters().consequence("echo").unwrap().declined, 3);
    assert_eq!(offer(&mut new, 0, rare, Foreground, 1).verdict, Verdict::Throttled);
    assert_eq!(offer(&mut new, 0, added, Foreground, 1).verdict, Verdict::Admitted);
}

#[test]
fn a_damaged_record_is_refused_and_changes_nothing() {
    let (mut bus, [chatty, _]) = two_classes();
    let repeated = edited(&bus, r#""shout""#, r#""echo""#).unwrap();
    assert!(edited(&bus, r#""full_at":0"#, r#""full_at":9999"#).is_err());
    offer(&mut bus, 0, chatty, Foreground, 1);
    let before = bytes(&bus);
    assert_eq!(bus.restore(&repeated), Err(Error::Duplicate("echo".into())));
    assert_eq!(bytes(&bus), before);
}

#[test]
fn a_counter_loaded_at_its_maximum_stays_there() {
    let (mut bus, [chatty, _]) = two_classes();
    let record = edited(&bus, r#""totals":[0"#, &format!(r#""totals":[{}"#, u64::MAX)).unwrap();
    bus.restore(&record).unwrap();
    assert_eq!(offer(&mut bus, 0, chatty, Foreground, 1).event, u64::MAX);
}
