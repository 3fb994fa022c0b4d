//! Seeded random worlds, and the faults that they can show. `cargo xtask sim` runs many more.

use alife_runtime::Runtime;
use alife_runtime::world::{Sink, Source};
use alife_sandbox::sim::{self, Trial, Worlds};

use crate::war::{add, plain, run, watched};

#[test]
fn random_worlds_keep_every_promise_and_come_to_rest() {
    let worlds = Worlds::new().unwrap();
    let run = |seed| sim::run(&worlds, seed).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let totals: Vec<_> = (0..6)
        .chain([25, 40, 43, 54, 58, 72, 129, 915, 1397, 1420, 1655, 7437, 8489, 9096])
        .map(run)
        .collect();
    assert!(totals.iter().any(|it| it.fights_started > 0 && it.members_despawned > 0));
    assert_eq!(run(3), totals[3]);
}

#[test]
fn a_world_with_every_behaviour_has_them_all_and_keeps_its_promises() {
    let worlds = Worlds::new().unwrap().with_every_behaviour();
    for seed in [290, 343, 1378, 2000, 2440, 2726, 3076, 3533, 5207, 5858, 7370, 8885] {
        let runtime = worlds.build(seed).unwrap();
        assert!(runtime.behaviour::<alife_commander::Commanders>().is_some());
        assert!(runtime.behaviour::<alife_quartermaster::Quartermaster>().is_some());
        assert!(runtime.behaviour::<alife_support::Support>().is_some());
        assert!(runtime.behaviour::<alife_wildlife::Wildlife>().is_some());
        assert!(runtime.behaviour::<alife_people::People>().is_some());
        assert!(runtime.behaviour::<alife_trade::Trade>().is_some());
        assert!(runtime.hordes().is_some() && runtime.outbreak().is_some());
        sim::run(&worlds, seed).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
}

#[test]
fn a_group_that_splits_in_its_seats_holds_two_slots() {
    let mut runtime = plain(&[]).build().unwrap();
    let squad = add(&mut runtime, "mechanised-squad", "blue", [1000.0, 1000.0]);
    let last = runtime.world().group(squad).unwrap().members().last().unwrap().id();
    let mut sandbox = watched(runtime, [500.0, 1000.0]);
    run(&mut sandbox, 10);
    sandbox.runtime_mut().edit().split(squad, vec![last]).unwrap();
    run(&mut sandbox, 1);
    assert_eq!(sandbox.runtime().spawner().used(Default::default()).groups, 2);
}

#[test]
fn passengers_whose_driver_is_removed_hold_their_slots_only_once() {
    let mut runtime = plain(&[]).build().unwrap();
    let squad = add(&mut runtime, "mechanised-squad", "blue", [1000.0, 1000.0]);
    let last = runtime.world().group(squad).unwrap().members().last().unwrap().id();
    runtime.edit().split(squad, vec![last]).unwrap();
    let mut sandbox = watched(runtime, [500.0, 1000.0]);
    run(&mut sandbox, 10);
    let runtime = sandbox.runtime_mut();
    let before = runtime.spawner().used(Default::default());
    let crew: Vec<_> = runtime.world().group(squad).unwrap().members().map(|it| it.id()).collect();
    crew.into_iter().for_each(|it| runtime.edit().remove_member(it, Sink::Deleted).unwrap());
    runtime.advance(runtime.until_next_tick());
    assert_eq!(runtime.spawner().used(Default::default()), before);
}

#[test]
fn some_random_worlds_form_hordes_and_raise_the_dead() {
    let worlds = Worlds::new().unwrap();
    let creates = |source, has: fn(&Runtime) -> bool| {
        let trials = (0..40).map(|seed| Trial::new(&worlds, seed).unwrap());
        trials.filter(|trial| has(trial.runtime())).any(|mut trial| {
            (0..100).for_each(|action| trial.act(action).unwrap());
            let created = trial.runtime().world().ledger().created_by(source);
            trial.finish().unwrap();
            created > 0
        })
    };
    assert!(creates(Source::Horde, |runtime| runtime.hordes().is_some()));
    assert!(creates(Source::Risen, |runtime| runtime.outbreak().is_some()));
}
