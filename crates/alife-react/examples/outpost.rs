//! A raid on an outpost amid a din of footsteps, with a view and orders borrowed afresh each tick.

use alife_react::{Bus, Cascade, Domain, Error, Gate, Policy, Rate, StepKind, Stream};

const SECOND: u64 = 1_000_000;

enum Event {
    Footstep,
    Shots { outpost: usize },
    Death { outpost: usize },
}

struct View<'a> {
    garrisons: &'a [u32],
}

struct Orders<'a> {
    issued: &'a mut Vec<String>,
    dead: &'a mut u32,
}

struct War;

impl Domain for War {
    type Event = Event;
    type World<'a> = View<'a>;
    type Output<'a> = Orders<'a>;
}

struct Outnumbered(usize);
struct LeftWeak(usize);
struct Died;

fn outnumbered(event: &Event, view: &View<'_>) -> Option<Outnumbered> {
    let (&Event::Shots { outpost } | &Event::Death { outpost }) = event else { return None };
    (view.garrisons[outpost] < 4).then_some(Outnumbered(outpost))
}

fn reinforce(
    cause: &Outnumbered,
    view: &View<'_>,
    orders: &mut Orders<'_>,
    cascade: &mut Cascade,
) -> bool {
    let Some(helper) = view.garrisons.iter().position(|&men| men >= 8) else { return false };
    orders.issued.push(format!("outpost {helper} reinforces outpost {}", cause.0));
    cascade.publish(LeftWeak(helper));
    true
}

fn main() -> Result<(), Error> {
    let mut bus = Bus::<War>::new();
    let near_first = Gate::new(4, 1, Rate::per_minute(2));
    let ambient =
        bus.add_class("ambient", Policy::new(Rate::every(3 * SECOND), 1).gated(near_first))?;
    let fighting = bus.add_class("fighting", Policy::new(Rate::per_minute(2), 1).lending(true))?;
    bus.add_cause("outnumbered", outnumbered)?;
    bus.add_cause("died", |event, _| matches!(event, Event::Death { .. }).then_some(Died))?;
    bus.add_consequence("reinforce", reinforce)?;
    bus.add_consequence("count the dead", |_: &Died, _, orders, _| {
        *orders.dead += 1;
        true
    })?;
    bus.add_consequence("dig in", |weak: &LeftWeak, _, orders, _| {
        orders.issued.push(format!("outpost {} digs in", weak.0));
        true
    })?;
    bus.set_trace_capacity(4096);

    let (mut garrisons, mut issued, mut dead) = (vec![4, 9], Vec::new(), 0);
    for second in 0..60 {
        let now = second * SECOND;
        garrisons[0] -= u32::from(second == 30);
        let view = View { garrisons: &garrisons };
        let mut orders = Orders { issued: &mut issued, dead: &mut dead };
        for stream in [Stream::Background; 20].into_iter().chain([Stream::Foreground]) {
            bus.offer(now, ambient, stream, &Event::Footstep, &view, &mut orders);
        }
        if second == 30 {
            bus.bypass(now, &Event::Death { outpost: 0 }, &view, &mut orders);
        } else if second > 40 {
            let shots = Event::Shots { outpost: 0 };
            bus.offer(now, fighting, Stream::Background, &shots, &view, &mut orders);
        }
    }

    println!("{dead} dead; orders: {issued:#?}");
    for (name, counters) in bus.counters().classes {
        println!("{name}: {counters:?}");
    }
    if let Some(last) = bus.trace().steps().rfind(|step| step.kind == StepKind::Acted) {
        println!("Why the last order was given:");
        bus.trace().chain(last.id).for_each(|step| println!("  {step}"));
    }
    Ok(())
}
