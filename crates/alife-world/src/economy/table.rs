//! Every site's economy, and when each site is next settled.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{SiteId, Span, WorldTime};

use super::plan::Recipe;
use super::production::{Production, Stock};
use crate::storage::Expiring;

/// The time between two settlings of one site.
pub(crate) const PERIOD: Span = Span::from_secs(60);
/// So many sites are settled in one second, and the next so many in the next.
const SITES_TOGETHER: u64 = 64;

/// For each good, the goods that some recipe makes straight from it.
type Products = BTreeMap<String, BTreeSet<String>>;

#[derive(Debug, Clone, Default)]
pub(crate) struct Economies {
    by_site: BTreeMap<SiteId, Production>,
    /// These follow from the rest, and a load rebuilds them.
    pub(crate) timers: Expiring<SiteId>,
    products: Option<Products>,
    /// How many times a site has been settled.
    pub(crate) settlings: u64,
}

/// Whether a good can be made from what a recipe gives, in any number of steps.
fn comes_of(products: &Products, good: &str, recipe: &Recipe) -> bool {
    let mut open: Vec<&String> = recipe.gives.keys().collect();
    let mut seen: BTreeSet<&String> = open.iter().copied().collect();
    while let Some(next) = open.pop() {
        if next == good {
            return true;
        }
        open.extend(products.get(next).into_iter().flatten().filter(|it| seen.insert(it)));
    }
    false
}

fn products_of<'a>(all: impl Iterator<Item = &'a Production>) -> Products {
    let mut products = Products::new();
    for recipe in all.flat_map(|production| &production.economy.recipes) {
        for good in recipe.takes.keys() {
            products.entry(good.clone()).or_default().extend(recipe.gives.keys().cloned());
        }
    }
    products
}

impl Economies {
    pub(crate) fn get(&self, site: SiteId) -> Option<&Production> {
        self.by_site.get(&site)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (SiteId, &Production)> {
        self.by_site.iter().map(|(site, production)| (*site, production))
    }

    pub(crate) fn insert(&mut self, site: SiteId, production: Production) {
        let old = self.get(site).map_or(&[][..], |old| &old.economy.recipes);
        if old != production.economy.recipes {
            self.products = None;
        }
        self.by_site.insert(site, production);
    }

    pub(crate) fn remove(&mut self, site: SiteId) {
        if self.by_site.remove(&site).is_some_and(|old| !old.economy.recipes.is_empty()) {
            self.products = None;
        }
        self.timers.remove(site);
    }

    /// Sets a site's timer to its first turn after `now`.
    pub(crate) fn schedule(&mut self, site: SiteId, now: WorldTime) {
        let period = PERIOD.as_micros();
        let offset = site.get() / SITES_TOGETHER * 1_000_000 % period;
        let since_last = (now.as_micros() + period - offset) % period;
        self.timers.insert(site, (), now + Span::from_micros(period - since_last));
    }

    /// Settles a site, if it has an economy. It gives its state and the good that it lacked.
    pub(crate) fn settle(
        &mut self,
        site: SiteId,
        stock: &mut Stock<'_>,
        now: WorldTime,
        decline: Span,
    ) -> Option<(&mut Production, Option<String>)> {
        self.settlings += 1;
        let products = self.products.get_or_insert_with(|| products_of(self.by_site.values()));
        let production = self.by_site.get_mut(&site)?;
        let lacking = production
            .settle(stock, now, decline, &|good, recipe| comes_of(products, good, recipe));
        Some((production, lacking))
    }
}
