//! `[[town_economy]]`: what the towns of a map earn and use up, where no `[[site]]` lists them.

use std::collections::BTreeMap;

use alife_world::{Economy, Recipe, SiteDefinition};
use serde::{Deserialize, Serialize};

use crate::document::{Entry, Node};
use crate::maps::MapPlan;
use crate::names::entries;
use crate::problem::Problems;

pub(crate) const LIST: &str = "town_economy";

/// An economy that some of each side's towns have.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TownEconomy {
    /// How many towns in a row have it, before the next table has its turn.
    towns: u32,
    /// The goods that each starts with.
    stock: BTreeMap<String, u64>,
    /// How many of each good it gains in an hour.
    income: BTreeMap<String, f64>,
    /// How it turns goods into others.
    recipes: Vec<Recipe>,
    /// How many of each good it uses up in an hour.
    upkeep: BTreeMap<String, f64>,
    /// How many of each good it wants to have in stock.
    wants: BTreeMap<String, u64>,
    /// The stock of each good at which it stops earning and making more.
    storage: BTreeMap<String, u64>,
}

impl Default for TownEconomy {
    fn default() -> Self {
        let Economy { income, recipes, upkeep, wants, storage, .. } = Economy::default();
        Self { towns: 1, stock: BTreeMap::new(), income, recipes, upkeep, wants, storage }
    }
}

impl TownEconomy {
    pub(crate) fn economy(&self) -> Economy {
        let mut economy = Economy::default();
        economy.income.clone_from(&self.income);
        economy.recipes.clone_from(&self.recipes);
        economy.upkeep.clone_from(&self.upkeep);
        economy.wants.clone_from(&self.wants);
        economy.storage.clone_from(&self.storage);
        economy
    }
}

/// `lists_sites` is whether the scenario has any `[[site]]`.
pub(crate) fn read(
    root: &mut Node,
    maps: &[MapPlan],
    lists_sites: bool,
    problems: &mut Problems,
) -> Vec<Entry<TownEconomy>> {
    let mut plans: Vec<Entry<TownEconomy>> = entries(root, LIST, problems);
    plans.retain(|plan| {
        plan.within("towns", Some(plan.towns), 1..=1_000_000, problems)
            & problems.note(plan.origin(), plan.economy().check(LIST)).is_some()
    });
    let has_town_sites = maps.iter().any(|map| map.settings.town_sites.unwrap_or(!lists_sites));
    if let Some(plan) = plans.first().filter(|_| !has_town_sites) {
        problems.warn(plan.origin(), format!("`{LIST}` does nothing without `town_sites = true`"));
    }
    plans
}

/// Gives the economies in turn to each side's towns, so that every side has its share of each.
pub(crate) fn share_out(plans: &[Entry<TownEconomy>], towns: &mut [SiteDefinition]) {
    let round: u64 = plans.iter().map(|plan| u64::from(plan.towns)).sum();
    let mut served = BTreeMap::new();
    for town in towns.iter_mut().filter(|_| round > 0) {
        let count: &mut u64 = served.entry(town.owner.clone()).or_default();
        let (turn, mut end) = (*count % round, 0);
        *count += 1;
        let has_turn = |plan: &&Entry<TownEconomy>| {
            end += u64::from(plan.towns);
            turn < end
        };
        if let Some(plan) = plans.iter().find(has_turn) {
            *town = town.clone().with_economy(plan.economy());
            town.stock.clone_from(&plan.stock);
        }
    }
}
