//! Any wiring of a bus stays within its limits, accounts for everything, and resumes exactly.
#![no_main]

use alife_react::{Bus, Cascade, ClassId, Domain, Gate, Policy, Rate, StepKind, Stream};
use arbitrary::Arbitrary;

#[derive(Debug, Clone, Copy, Arbitrary)]
struct Budget {
    rate: (u8, u8),
    burst: u8,
    lends: bool,
    gate: Option<(u8, u8, u8)>,
}

#[derive(Debug, Clone, Copy, Arbitrary)]
enum Step {
    Offer { step: i8, class: u8, near: bool, event: u8 },
    Bypass(u8),
    Jump(u64),
    SetPolicy(u8, Budget),
    Reload,
}

#[derive(Debug, Arbitrary)]
struct Input<'a> {
    budgets: [Budget; 3],
    /// For each consequence, the types that it publishes, as bits.
    wiring: [u8; 4],
    depth: u8,
    size: u8,
    steps: Vec<Step>,
    saved: &'a [u8],
}

/// The output lists each consequence that ran, with its distance from the event.
struct Wired;

impl Domain for Wired {
    type Event = u8;
    type World<'a> = [u8; 4];
    type Output<'a> = Vec<(usize, u32)>;
}

/// Nothing subscribes to kind 3.
struct Cause<const KIND: u8>(u32);

fn publish(kinds: u8, depth: u32, cascade: &mut Cascade) {
    for kind in (0..4).filter(|kind| kinds >> kind & 1 == 1) {
        match kind {
            0 => cascade.publish(Cause::<0>(depth)),
            1 => cascade.publish(Cause::<1>(depth)),
            2 => cascade.publish(Cause::<2>(depth)),
            _ => cascade.publish(Cause::<3>(depth)),
        }
    }
}

fn subscribe<const KIND: u8>(bus: &mut Bus<Wired>, index: usize) {
    let added = bus.add_consequence(
        &index.to_string(),
        move |cause: &Cause<KIND>, wiring, ran, cascade| {
            ran.push((index, cause.0));
            publish(wiring[index], cause.0 + 1, cascade);
            index != 3
        },
    );
    added.unwrap();
}

fn policy(Budget { rate, burst, lends, gate }: Budget) -> Policy {
    let policy = Policy::new(Rate::new(rate.0.into(), rate.1.into()), burst.into()).lending(lends);
    match gate {
        Some((near, far, floor)) => {
            policy.gated(Gate::new(near.into(), far.into(), Rate::every(floor.into())))
        }
        None => policy,
    }
}

fn build(input: &Input<'_>) -> (Bus<Wired>, [ClassId; 3]) {
    let mut bus = Bus::<Wired>::new();
    let classes =
        [0, 1, 2].map(|nth| bus.add_class(&nth.to_string(), policy(input.budgets[nth])).unwrap());
    bus.add_cause_with("0", |&event, _, _, cascade| publish(event, 0, cascade)).unwrap();
    subscribe::<0>(&mut bus, 0);
    subscribe::<1>(&mut bus, 1);
    subscribe::<2>(&mut bus, 2);
    subscribe::<0>(&mut bus, 3);
    bus.set_cascade_limits(input.depth.into(), input.size.into());
    (bus, classes)
}

libfuzzer_sys::fuzz_target!(|input: Input<'_>| {
    let ((mut bus, classes), (mut twin, _), (mut damaged, _)) =
        (build(&input), build(&input), build(&input));
    bus.set_trace_capacity(1024);
    if let Ok(record) = postcard::from_bytes(input.saved) {
        let before = damaged.record();
        assert!(damaged.restore(&record).is_ok() || damaged.record() == before);
        damaged.set_cascade_limits(2, 8);
    }
    let (mut now, mut published) = (0_u64, 0);
    for &step in &input.steps {
        match step {
            Step::Offer { step, .. } => now = now.saturating_add_signed(step.into()),
            Step::Jump(to) => now = to,
            Step::Reload => {
                let bytes = postcard::to_allocvec(&twin.record()).unwrap();
                twin = build(&input).0;
                assert_eq!(twin.restore(&postcard::from_bytes(&bytes).unwrap()), Ok(Vec::new()));
            }
            Step::Bypass(_) | Step::SetPolicy(..) => {}
        }
        let [ours, theirs, _] = [&mut bus, &mut twin, &mut damaged].map(|bus| {
            let mut ran = Vec::new();
            let (receipt, event) = match step {
                Step::Offer { class, near, event, .. } => {
                    let stream = if near { Stream::Foreground } else { Stream::Background };
                    let class = classes[usize::from(class % 3)];
                    (bus.offer(now, class, stream, &event, &input.wiring, &mut ran), event)
                }
                Step::Bypass(event) => (bus.bypass(now, &event, &input.wiring, &mut ran), event),
                Step::SetPolicy(class, budget) => {
                    bus.set_policy(now, classes[usize::from(class % 3)], policy(budget)).unwrap();
                    return None;
                }
                Step::Jump(_) | Step::Reload => return None,
            };
            Some((receipt, event, ran))
        });
        assert_eq!(ours, theirs);
        let Some((receipt, event, ran)) = ours else { continue };
        if !receipt.verdict.passed() {
            assert!(ran.is_empty());
            continue;
        }

        let exempt = if matches!(step, Step::Bypass(_)) { (event & 7).count_ones() } else { 0 };
        assert!(
            ran.iter().filter(|&&(index, depth)| index != 3 && depth == 0).count() as u32 >= exempt
        );
        assert!(receipt.acted <= u64::from(input.size) + u64::from(exempt));
        assert!(ran.is_sorted_by_key(|&(_, depth)| depth));
        if let Some(&(_, depth)) = ran.last() {
            assert!(depth <= u32::from(input.depth));
            let chain: Vec<_> =
                bus.trace().chain(bus.trace().steps().next_back().unwrap().id).collect();
            assert_eq!(chain.len() as u32, depth + 3);
            assert_eq!(chain.last().unwrap().kind, StepKind::Event(receipt.verdict));
            assert!(chain.iter().all(|step| step.event == receipt.event));
        }
        let kinds = ran.iter().map(|&(index, _)| input.wiring[index]).chain([event]);
        published += kinds.map(|kinds| u64::from((kinds & 15).count_ones())).sum::<u64>();
    }
    assert_eq!(bus.record(), twin.record());
    let (totals, classes) = (bus.counters().totals, bus.counters().classes);
    assert_eq!(published, totals.delivered + totals.unheard + totals.too_deep + totals.too_many);
    let judged = classes
        .iter()
        .map(|(_, class)| class.admitted + class.borrowed + class.gated + class.throttled);
    assert_eq!(totals.events, totals.bypassed + judged.sum::<u64>());
});
