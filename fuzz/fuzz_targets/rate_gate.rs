//! The gate never exceeds its ratio and floor, never starves its follower, and always reloads.
#![no_main]

use alife_rate::{Gate, Rate, Stream};
use arbitrary::Arbitrary;

#[derive(Debug, Arbitrary)]
struct Input<'a> {
    ratio: (u16, u16),
    floor_interval: u16,
    burst: u16,
    start: u64,
    /// The clock's step, and whether the event is in the foreground.
    events: Vec<(i8, bool)>,
    saved: &'a [u8],
}

fn admit(gate: &mut Gate, now: u64, near: bool) -> bool {
    let stream = if near { Stream::Foreground } else { Stream::Background };
    let before: Gate = postcard::from_bytes(&postcard::to_allocvec(gate).unwrap()).unwrap();
    assert_eq!(&before, gate);
    let admitted = gate.admit(now, stream);
    assert_eq!(admitted, before.would_admit(now, stream));
    assert!(admitted || before == *gate);
    admitted
}

libfuzzer_sys::fuzz_target!(|input: Input<'_>| {
    let (cost, gain) = (u64::from(input.ratio.0), u64::from(input.ratio.1));
    let interval = u64::from(input.floor_interval) + 1;
    let fresh =
        Gate::new(input.ratio.0, input.ratio.1, Rate::every(interval)).with_burst(input.burst);
    let (mut gate, mut loaded) = (fresh.clone(), postcard::from_bytes::<Gate>(input.saved).ok());
    let (mut now, mut earliest, mut latest) = (input.start, input.start, input.start);
    let (mut led, mut followed, mut led_since, mut last_followed) = (0, 0, 0, 0);
    for (nth, &(step, near)) in input.events.iter().enumerate() {
        now = now.saturating_add_signed(step.into());
        (earliest, latest) = (earliest.min(now), latest.max(now));
        match (admit(&mut gate, now, near), near) {
            (true, true) => (led, led_since) = (led + 1, led_since + 1),
            (true, false) => (followed, led_since, last_followed) = (followed + 1, 0, latest),
            (false, true) => panic!("the leader was refused"),
            (false, false) => {
                assert!(led_since * gain < cost, "earned credit was lost");
                assert!(now.saturating_sub(last_followed) < interval, "the floor was denied");
            }
        }
        let by_floor = (latest - earliest) / interval + u64::from(input.burst.max(1));
        assert!(followed * cost <= led * gain + by_floor * cost);

        if let Some(loaded) = &mut loaded {
            if nth == 8 {
                loaded.retune(now, &fresh);
            }
            admit(loaded, now, near);
        }
    }
});
