//! Left alone, the preset `three-way` stays alive.

use std::collections::BTreeMap;

use alife_behaviour::{Errand, Stock};
use alife_commander::Commanders;
use alife_core::{GroupId, Place, WorldTime};
use alife_runtime::Runtime;
use alife_scenario::{Source, Span};
use alife_world::{Activity, Sides, Source as Origin, Task};

/// A group with a role is stuck when it stays within 100 m of one place this long, and not as a
/// garrison or in an operation, which has deadlines of its own.
const STUCK: Span = Span::from_hours(1);

/// Where each group with a role has lingered, and since when.
#[derive(Default)]
struct Lingering(BTreeMap<GroupId, (Place, WorldTime)>);

impl Lingering {
    fn assert_nobody_is_stuck(&mut self, runtime: &Runtime) {
        let now = runtime.world().now();
        let commanders = runtime.behaviour::<Commanders>().unwrap();
        let names = commanders.commanders().iter().map(|commander| commander.name());
        let plans = names.map(|name| commanders.plan(runtime.world(), name).unwrap());
        let busy: Vec<_> =
            plans.flat_map(|plan| plan.operations).flat_map(|it| it.groups).collect();
        for group in runtime.world().groups().filter(|group| group.role().is_some()) {
            let is_garrison = group.activity() == Activity::Holding
                && group.orders().any(|(_, order)| matches!(order.task, Task::Garrison { .. }));
            let (place, since) = self.0.entry(group.id()).or_insert((group.place(), now));
            if is_garrison || busy.contains(&group.id()) || place.distance(group.place()) > 100.0 {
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
    let vehicles = runtime.world().vehicles().count();
    let (mut lingering, mut captures, mut sizes) = (Lingering::default(), Vec::new(), Vec::new());
    for _ in 0..hours {
        let before = runtime.totals().sites_captured;
        for _ in 0..60 {
            runtime.advance(Span::from_mins(1));
            while runtime.poll_event().is_some() {}
            lingering.assert_nobody_is_stuck(&runtime);
            let now = runtime.world().census(Sides::ALL);
            assert!(runtime.world().vehicles().count() <= vehicles * 2);
            // Commanders split scouts off their squads.
            assert!(now.groups <= start.groups * 5 / 4, "{now:?}");
            assert!((start.members / 3..start.members * 5 / 4).contains(&now.members), "{now:?}");
        }
        captures.push(runtime.totals().sites_captured - before);
        sizes.push(saved_bytes(&runtime));
    }
    let world = runtime.world();
    let members: Vec<_> = world.sides().take(3).map(|side| world.census(side).members).collect();
    println!("seed {seed}: members {members:?}, captures by hour {captures:?}, saves {sizes:?}");
    world.audit().unwrap();
    assert!(captures.iter().rev().take(3).sum::<u64>() > 0);
    assert!(members.iter().all(|count| *count > 0));
    assert!(world.ledger().created_by(Origin::Replacement) > 0);
    let counters: BTreeMap<_, _> = runtime.behaviour_counters().collect();
    for reaction in ["reinforce", "investigate", "salvage", "revenge", "aid", "attack", "avoid"] {
        assert!(counters[&format!("behaviour.{reaction}")] > 0, "{counters:?}");
    }
    let (early, late) = sizes.split_at(sizes.len() / 2);
    assert!(late.iter().max().unwrap() * 2 < early.iter().max().unwrap() * 3);
}

#[test]
fn the_three_way_war_stays_alive_for_six_hours() {
    stays_alive(Source::find("three-way").unwrap().set("time.tick", "250ms"), 1, 6);
}

#[test]
#[ignore = "ten days of war take minutes"]
fn the_three_way_war_stays_alive_for_a_day_on_ten_seeds() {
    (1..=10).for_each(|seed| stays_alive(Source::find("three-way").unwrap(), seed, 24));
}

#[test]
fn a_host_can_ask_the_runtime_what_stock_behaviour_has_a_group_doing() {
    let mut runtime = crate::built(&crate::source(
        "terrain.open = [4000, 4000]\n[[side]]\nname = 'blue'\n[[site]]\nname = 'Mill'\n\
        at = [3900, 3900]\n[[force]]\nside = 'blue'\naround = [100, 100]\nradius = 50\n\
        orders = 'advance'",
    ));
    runtime.advance(Span::from_secs(5));
    let (group, mill) = (runtime.world().groups().next().unwrap(), runtime.world().sites().next());
    let errand = runtime.behaviour::<Stock>().unwrap().errand(group.id());
    assert_eq!(errand, Some(Errand::Advance(mill.unwrap().id())));
    let text = runtime.explain(group.id()).unwrap().to_string();
    assert!(text.contains("\nErrand: advancing on Mill.\n"), "{text}");
}
