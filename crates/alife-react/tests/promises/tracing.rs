use alife_react::Stream::Foreground;
use alife_react::{Policy, Rate, StepKind, Verdict};

use crate::{Echo, echoing, offer};

#[test]
fn each_consequence_leads_back_to_its_event() {
    let (mut bus, class) = echoing(Policy::UNLIMITED);
    bus.add_cause("draught", |_, _| Some(Echo(0))).unwrap();
    bus.set_trace_capacity(100);
    bus.bypass(5, &1, &(), &mut Vec::new());
    let receipt = offer(&mut bus, 7, class, Foreground, 2);

    let trace = bus.trace();
    let story = |id| trace.chain(id).map(|step| step.to_string()).collect::<Vec<_>>().join(" < ");
    let declined = trace.steps().filter(|step| step.kind == StepKind::Declined);
    assert_eq!(
        declined.map(|step| story(step.id)).collect::<Vec<_>>(),
        [
            "consequence echo, declined < cause draught < event 1: Bypassed",
            "consequence echo, declined < consequence shout < cause seen < event 1: Bypassed",
            "consequence echo, declined < cause draught < event 2 (events): Admitted",
            "consequence echo, declined < consequence echo < consequence shout < cause seen < event 2 (events): Admitted",
        ]
    );
    let last = trace.steps().next_back().unwrap();
    assert_eq!((last.event, last.at), (receipt.event, 7));
}

#[test]
fn the_trace_keeps_only_its_latest_steps_and_none_when_off() {
    let (mut bus, class) = echoing(Policy::new(Rate::NEVER, 2));
    offer(&mut bus, 0, class, Foreground, 3);
    assert_eq!((bus.trace().steps().count(), bus.trace().dropped()), (0, 0));

    bus.set_trace_capacity(3);
    offer(&mut bus, 0, class, Foreground, 3);
    offer(&mut bus, 0, class, Foreground, 3);
    let trace = bus.trace();
    assert_eq!((trace.steps().count(), trace.dropped()), (3, 4));
    assert_eq!(trace.steps().next_back().unwrap().kind, StepKind::Event(Verdict::Throttled));
    assert_eq!([0, 5, 99].map(|id| trace.chain(id).count()), [0, 2, 0]);
}
