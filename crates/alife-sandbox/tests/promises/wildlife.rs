//! Wildlife under the auditor, and in the random worlds.

use alife_runtime::behaviour::{Commands, View};
use alife_runtime::world::Source;
use alife_runtime::*;
use alife_sandbox::Sandbox;
use alife_sandbox::sim::{Trial, Worlds};
use alife_wildlife::Wildlife;

/// Announces a birth in the first group at five seconds, as wildlife would, and makes none.
struct FalseBirth;

impl Behaviour for FalseBirth {
    fn name(&self) -> &str {
        Wildlife::NAME
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        if view.world.now() == WorldTime::ZERO + Span::from_secs(5) {
            let group = view.world.groups().next().unwrap();
            let (group, at) = (group.id(), group.place());
            let born =
                serde_json::json!({ "species": "deer", "group": group, "count": 2, "at": at });
            commands.emit(Message::from_json("born", born.to_string()));
        }
    }
}

#[test]
fn the_auditor_finds_a_birth_in_a_real_group_and_one_that_never_happens() {
    for (is_real, cause) in [(true, "which is real"), (false, "never joined it")] {
        let builder = Runtime::builder().map("plain", Map::open(2000.0, 2000.0));
        let mut runtime =
            builder.side(SideDefinition::new("blue")).behaviour(FalseBirth).build().unwrap();
        let group =
            runtime.edit().add_group(NewGroup::new("sentry", "blue", [900.0, 900.0])).unwrap();
        runtime.pin(group, is_real).unwrap();
        let mut sandbox = Sandbox::new(runtime, Vec::new()).unwrap();
        sandbox.set_auditing(true);
        let error = sandbox.advance(Span::from_secs(30)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn some_random_worlds_have_births_and_hunts() {
    let worlds = Worlds::new().unwrap();
    let trials = (0..60).map(|seed| Trial::new(&worlds, seed).unwrap());
    let (mut born, mut preyed_on) = (0, 0);
    for mut trial in trials.filter(|trial| trial.runtime().behaviour::<Wildlife>().is_some()) {
        (0..100).for_each(|action| trial.act(action + 1000 * trial.runtime().seed()).unwrap());
        let (runtime, world) = (trial.runtime(), trial.runtime().world());
        born += world.ledger().created_by(Source::Born);
        preyed_on += runtime.behaviour::<Wildlife>().unwrap().populations(world)[0].preyed_on;
        trial.finish().unwrap();
        if born > 0 && preyed_on > 0 {
            return;
        }
    }
    panic!("{born} were born, and {preyed_on} preyed on");
}
