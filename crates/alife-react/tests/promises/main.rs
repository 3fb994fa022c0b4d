//! What the bus promises.

mod admission;
mod cascades;
mod saves;
mod tracing;

use alife_react::{Bus, ClassId, Domain, Policy, Receipt, Stream};

const SECOND: u64 = 1_000_000;

/// Events are numbers, and consequences write down what they heard.
struct Diary;

impl Domain for Diary {
    type Event = u32;
    type World<'a> = ();
    type Output<'a> = Vec<(&'static str, u32)>;
}

struct Seen(u32);
struct Echo(u32);

/// Sees each event but zero. The event `n` then echoes `n` times, each echo setting off the next.
fn echoing(policy: Policy) -> (Bus<Diary>, ClassId) {
    let mut bus = Bus::<Diary>::new();
    let class = bus.add_class("events", policy).unwrap();
    bus.add_cause("seen", |&event, _| (event != 0).then_some(Seen(event))).unwrap();
    bus.add_consequence("shout", |seen: &Seen, _, diary, cascade| {
        diary.push(("shout", seen.0));
        cascade.publish(Echo(seen.0));
        true
    })
    .unwrap();
    bus.add_consequence("echo", |echo: &Echo, _, diary, cascade| {
        diary.push(("echo", echo.0));
        if echo.0 > 1 {
            cascade.publish(Echo(echo.0 - 1));
        }
        echo.0 > 1
    })
    .unwrap();
    (bus, class)
}

fn offer(bus: &mut Bus<Diary>, now: u64, class: ClassId, stream: Stream, event: u32) -> Receipt {
    bus.offer(now, class, stream, &event, &(), &mut Vec::new())
}
