//! Settings that are given for one run, and that count as changed in play.

use std::collections::BTreeMap;

use alife_behaviour::victory::Victory;
use alife_behaviour::{Behaviour, Stock};
use alife_core::settings::Settings;
use alife_world::merge::SettingOverride;

use crate::Scenario;
use crate::support::SupportPlan;

fn live_settings(scenario: &Scenario) -> BTreeMap<String, String> {
    let stock = scenario.behaviour.stock().map(|stock| stock.settings()).unwrap_or_default();
    let stock = stock.into_iter().map(|it| (format!("{}.{}", Stock::NAME, it.key), it.value));
    let stock = stock.chain(scenario.quartermaster.iter().flat_map(|plan| plan.values()));
    let victory = scenario.victory.iter().flat_map(|plan| plan.settings.describe());
    let victory = victory.map(|it| (format!("{}.{}", Victory::NAME, it.key), it.value));
    let own = scenario.settings.describe().into_iter().filter(|setting| setting.live);
    own.map(|setting| (setting.key, setting.value))
        .chain(scenario.wildlife.iter().flat_map(|plan| plan.values()))
        .chain(scenario.people.iter().flat_map(|plan| plan.values()))
        .chain(scenario.trade.iter().flat_map(|plan| plan.values()))
        .chain(stock)
        .chain(victory)
        .chain(crate::commanders::values(&scenario.commanders))
        .chain(scenario.support.iter().flat_map(SupportPlan::values))
        .collect()
}

/// The live settings that differ `with` some changes and `without`, or that those changes name.
pub(crate) fn between(
    with: &Scenario,
    without: &Scenario,
    is_named: impl Fn(&str) -> bool,
) -> Vec<SettingOverride> {
    let mut written = live_settings(without);
    let overrides = live_settings(with).into_iter().filter_map(|(key, value)| {
        let written = written.remove(&key);
        let is_overridden = written.as_ref() != Some(&value) || is_named(&key);
        is_overridden.then_some(SettingOverride { key, value, written })
    });
    overrides.collect()
}
