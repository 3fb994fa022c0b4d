//! Commanders in the random worlds, and a host that meddles with them.

use alife_commander::{
    AssignGroups, Commander, CommanderSettings, Commanders, Objective, SetObjective, Style,
};
use alife_runtime::{Chance, Error, Runtime, RuntimeBuilder, Span};

use super::actions::{any, any_group};
use super::worlds::{Mix, one_of};

const SIDES: [&str; 2] = ["blue", "red"];

/// Gives some worlds a commander for each side. They react quickly, since those worlds are brief.
pub(super) fn introduce(builder: RuntimeBuilder, seed: u64, mix: Mix) -> RuntimeBuilder {
    let mut chance = Chance::new(seed).purpose("commanders");
    if !mix.includes(&mut chance, 0.4) {
        return builder;
    }
    let commanders = SIDES.map(|side| {
        let mut settings = CommanderSettings::default();
        settings.style = one_of(&mut chance, Style::ALL);
        settings.reaction_time = Span::from_secs(5);
        settings.budget = one_of(&mut chance, &[100, 10_000]);
        Commander::new(side).with_settings(settings)
    });
    builder.behaviour(Commanders::new(commanders))
}

/// Gives a commander some groups, takes one, or steers it. Many of these are refused.
pub(super) fn meddle(runtime: &mut Runtime, chance: &mut Chance) {
    let side = one_of(chance, &SIDES);
    let groups = runtime.world().groups().filter(|it| runtime.world().side_name(it.side()) == side);
    let groups: Vec<_> = groups.map(|it| it.id()).filter(|_| chance.happens(0.7)).collect();
    match chance.below(6) {
        0..=2 => _ = runtime.tell(Commanders::NAME, AssignGroups::give(groups, side)),
        3 => _ = runtime.tell(Commanders::NAME, AssignGroups::take(any_group(runtime, chance))),
        4 => {
            let Some(site) = any(chance, runtime.world().sites()).map(|it| it.id()) else { return };
            _ = runtime.tell(
                Commanders::NAME,
                SetObjective::new(side, site, one_of(chance, Objective::ALL)),
            );
        }
        _ => _ = runtime.set(format!("commander.{side}.style"), one_of(chance, Style::ALL).name()),
    }
}

/// Takes every group from the commanders and stops their buying, so that the world can come to rest.
pub(super) fn stop(runtime: &mut Runtime) -> Result<(), Error> {
    if runtime.behaviour::<Commanders>().is_none() {
        return Ok(());
    }
    SIDES.iter().try_for_each(|side| runtime.set(format!("commander.{side}.most_groups"), "0"))?;
    let groups: Vec<_> = runtime.world().groups().map(|group| group.id()).collect();
    runtime.tell(Commanders::NAME, AssignGroups::take(groups))
}
