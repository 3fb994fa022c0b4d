//! Warnings of goods that are needed and that nothing supplies, which is what a misspelt one looks like.

use std::collections::BTreeSet;

use alife_protocol::suggest;
use alife_world::World;

use crate::Scenario;
use crate::problem::Problems;

/// Every good that something holds, earns or makes.
fn supplied(world: &World) -> BTreeSet<&str> {
    let held = world.goods_totals().filter(|(_, total)| total.created > 0).map(|(good, _)| good);
    let economies = world.sites().map(|site| site.economy());
    let made = economies.flat_map(|economy| {
        let products = economy.recipes.iter().flat_map(|recipe| recipe.gives.keys());
        economy.income.keys().chain(products).map(String::as_str)
    });
    held.chain(made).collect()
}

pub(super) fn check(scenario: &Scenario, world: &World, problems: &mut Problems) {
    let (supplied, mut reported) = (supplied(world), BTreeSet::new());
    for site in scenario.sites.iter().map(|plan| plan.site()) {
        let economy = site.economy();
        let taken = economy.recipes.iter().flat_map(|recipe| recipe.takes.keys());
        let needs = (economy.upkeep.keys().map(|good| ("upkeep", good)))
            .chain(economy.wants.keys().map(|good| ("wants", good)))
            .chain(taken.map(|good| ("recipes", good)));
        for (key, good) in needs {
            if !supplied.contains(good.as_str()) && reported.insert(good.clone()) {
                let like = suggest::nearest(good, supplied.iter().copied());
                let like = like.map(|it| format!(", though there is `{it}`")).unwrap_or_default();
                problems
                    .warn(site.at(key), format!("nothing holds, earns or makes `{good}`{like}"));
            }
        }
    }
}
