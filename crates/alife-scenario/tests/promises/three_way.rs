//! Left alone, the preset `three-way` stays alive.

use std::collections::BTreeMap;

use alife_core::{GroupId, Place, WorldTime};
use alife_runtime::Runtime;
use alife_scenario::{Source, Span};
use alife_world::{Activity, Sides, Source as Origin, Task};

/// A group with a role is stuck when it stays within 100 m of one place this long, and not as a garrison.
const STUCK: Span = Span::from_hours(1);

/// Where each group with a role has lingered, and since when.
#[derive(Default)]
struct Lingering(BTreeMap<GroupId, (Place, WorldTime)>);

impl Lingering {
    fn assert_nobody_is_stuck(&mut self, runtime: &Runtime) {
        let now = runtime.world().now();
        for group in runtime.world().groups().filter(|group| group.role().is_some()) {
            let is_garrison = group.activity() == Activity::Holding
                && group.orders().any(|(_, order)| matches!(order.task, Task::Garrison(_)));
            let (place, since) = self.0.entry(group.id()).or_insert((group.place(), now));
            if is_garrison || place.distance(group.place()) > 100.0 {
                (*place, *since) = (group.place(), now);
            }
            assert!(now - *since < STUCK, "{}", runtime.explain(group.id()).unwrap());
        }
    }
}

fn saved_bytes(runtime: &Runtime) -> usize {
    runtime.snapshot().unwrap().to_bytes().unwrap().len()
}

fn stays_alive(source: Source, seed: u64, hours: u64) {
    let mut runtime = source.read().unwrap().with_seed(seed).build().unwrap().runtime;
    let start = runtime.world().census(Sides::ALL);
    let (mut lingering, mut captures, mut sizes) = (Lingering::default(), Vec::new(), Vec::new());
    for _ in 0..hours {
        let before = runtime.totals().sites_captured;
        for _ in 0..60 {
            runtime.advance(Span::from_mins(1));
            while runtime.poll_event().is_some() {}
            lingering.assert_nobody_is_stuck(&runtime);
            let now = runtime.world().census(Sides::ALL);
            assert!(now.groups <= start.groups, "{now:?}");
            assert!((start.members / 3..start.members * 5 / 4).contains(&now.members), "{now:?}");
        }
        captures.push(runtime.totals().sites_captured - before);
        sizes.push(saved_bytes(&runtime));
    }
    let world = runtime.world();
    let members: Vec<_> = world.sides().take(3).map(|side| world.census(side).members).collect();
    println!("seed {seed}: members {members:?}, captures by hour {captures:?}, saves {sizes:?}");
    world.audit().unwrap();
    assert!(captures.last() > Some(&0));
    assert!(members.iter().all(|count| *count > 0));
    assert!(world.ledger().created_by(Origin::Replacement) > 0);
    let (early, late) = sizes.split_at(sizes.len() / 2);
    assert!(late.iter().max().unwrap() * 2 < early.iter().max().unwrap() * 3);
}

#[test]
fn the_three_way_war_stays_alive_for_six_hours() {
    stays_alive(Source::find("three-way").unwrap().set("time.tick", "250ms"), 1, 6);
}
