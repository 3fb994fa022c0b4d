//! Warnings of what a scenario says and that can have no effect.
//!
//! They are not errors, since a game may add the sites, groups or goods that would bring one to life.

mod behaviour;
mod goods;
mod switches;
mod tables;

use alife_runtime::Runtime;

use crate::Scenario;
use crate::problem::Problems;

pub(crate) fn check(scenario: &Scenario, runtime: &Runtime, problems: &mut Problems) {
    switches::check(scenario, runtime, problems);
    scenario.wildlife.iter().for_each(|plan| plan.check(&scenario.forces, problems));
    scenario.people.iter().for_each(|plan| plan.check(&scenario.forces, runtime.world(), problems));
    scenario.trade.iter().for_each(|plan| plan.check(&scenario.forces, runtime, problems));
    behaviour::check(scenario, runtime, problems);
    crate::quartermaster::check(&scenario.forces, runtime.world(), problems);
    goods::check(scenario, runtime.world(), problems);
    crate::commanders::check(&scenario.commanders, &scenario.forces, runtime.world(), problems);
    tables::check(scenario, runtime, problems);
}
