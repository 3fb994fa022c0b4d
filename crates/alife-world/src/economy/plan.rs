//! A site's economy, as a designer writes it.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::error::Error;

const MOST_RECIPES: usize = 100;
const MOST_GOODS: usize = 1000;
const GREATEST_RATE: f64 = 1e9;

/// What a site earns, makes, uses up and wants. Rates are by the hour of world time.
///
/// ```
#[doc = example_world!()]
/// let mill = world.edit().add_site(SiteDefinition::new("Mill", [900.0, 700.0]))?;
/// let baking = Recipe::new([("grain", 2)], [("bread", 1)], 30.0);
/// world.edit().set_economy(mill, Economy::default().income("grain", 100.0).recipe(baking))?;
/// world.advance(Span::from_hours(1));
/// assert_eq!(world.goods(mill).collect::<Vec<_>>(), [("bread", 30), ("grain", 40)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Economy {
    /// How many of each good it gains in an hour.
    pub income: BTreeMap<String, f64>,
    /// How it turns goods into others.
    pub recipes: Vec<Recipe>,
    /// How many of each good it uses up in an hour.
    pub upkeep: BTreeMap<String, f64>,
    /// How many of each good it wants to have in stock.
    pub wants: BTreeMap<String, u64>,
    /// The stock of each good at which it stops earning and making more.
    pub storage: BTreeMap<String, u64>,
}

/// A way to turn some goods into others, a whole batch at a time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recipe {
    /// The goods that one batch uses up.
    pub takes: BTreeMap<String, u64>,
    /// The goods that one batch makes.
    pub gives: BTreeMap<String, u64>,
    /// The most batches in an hour.
    pub rate: f64,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { takes: BTreeMap::new(), gives: BTreeMap::new(), rate: 1.0 }
    }
}

impl Recipe {
    /// A recipe that makes at most `rate` batches in an hour.
    pub fn new<'a>(
        takes: impl IntoIterator<Item = (&'a str, u64)>,
        gives: impl IntoIterator<Item = (&'a str, u64)>,
        rate: f64,
    ) -> Self {
        let owned = |(good, count): (&str, u64)| (String::from(good), count);
        Self {
            takes: takes.into_iter().map(owned).collect(),
            gives: gives.into_iter().map(owned).collect(),
            rate,
        }
    }
}

impl Economy {
    pub(crate) const NONE: Self = Self {
        income: BTreeMap::new(),
        recipes: Vec::new(),
        upkeep: BTreeMap::new(),
        wants: BTreeMap::new(),
        storage: BTreeMap::new(),
    };

    /// Sets how many of a good it gains in an hour.
    #[must_use]
    pub fn income(mut self, good: impl Into<String>, rate: f64) -> Self {
        self.income.insert(good.into(), rate);
        self
    }

    /// Adds a recipe.
    #[must_use]
    pub fn recipe(mut self, recipe: Recipe) -> Self {
        self.recipes.push(recipe);
        self
    }

    /// Sets how many of a good it uses up in an hour.
    #[must_use]
    pub fn upkeep(mut self, good: impl Into<String>, rate: f64) -> Self {
        self.upkeep.insert(good.into(), rate);
        self
    }

    /// Sets how many of a good it wants to have in stock.
    #[must_use]
    pub fn wants(mut self, good: impl Into<String>, count: u64) -> Self {
        self.wants.insert(good.into(), count);
        self
    }

    /// Sets the stock of a good at which it stops earning and making more.
    #[must_use]
    pub fn storage(mut self, good: impl Into<String>, count: u64) -> Self {
        self.storage.insert(good.into(), count);
        self
    }

    /// Whether it says nothing at all.
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Every good that it names.
    pub fn goods(&self) -> BTreeSet<&str> {
        let in_recipes = self.recipes.iter().flat_map(|it| it.takes.keys().chain(it.gives.keys()));
        let by_rate = self.income.keys().chain(self.upkeep.keys());
        let by_level = self.wants.keys().chain(self.storage.keys());
        in_recipes.chain(by_rate).chain(by_level).map(String::as_str).collect()
    }

    /// How many of a good its income and its recipes give in an hour, at best.
    pub fn output(&self, good: &str) -> f64 {
        let made = |it: &Recipe| it.gives.get(good).map_or(0.0, |count| *count as f64 * it.rate);
        self.income.get(good).unwrap_or(&0.0) + self.recipes.iter().map(made).sum::<f64>()
    }

    /// How many of a good its upkeep and its recipes use up in an hour, at most.
    pub fn consumption(&self, good: &str) -> f64 {
        let used = |it: &Recipe| it.takes.get(good).map_or(0.0, |count| *count as f64 * it.rate);
        self.upkeep.get(good).unwrap_or(&0.0) + self.recipes.iter().map(used).sum::<f64>()
    }

    /// Refuses numbers and names that make no sense. `site` is the name to blame.
    pub fn check(&self, site: &str) -> Result<(), Error> {
        let invalid = |part: &str, cause| Error::invalid(format!("{part} of site `{site}`"), cause);
        if self.recipes.len() > MOST_RECIPES {
            return Err(Error::TooMany { what: "recipes at a site", limit: MOST_RECIPES as u64 });
        }
        let goods = self.goods();
        if goods.len() > MOST_GOODS {
            let limit = MOST_GOODS as u64;
            return Err(Error::TooMany { what: "goods in a site's economy", limit });
        }
        if goods.iter().any(|good| good.trim().is_empty()) {
            return Err(invalid("each good", "needs a name"));
        }
        let is_a_rate = |rate: &f64| (0.0..=GREATEST_RATE).contains(rate);
        let bad_rate = "must be from 0 to 1,000,000,000 an hour";
        for (part, rates) in [("income", &self.income), ("upkeep", &self.upkeep)] {
            if let Some((good, _)) = rates.iter().find(|(_, rate)| !is_a_rate(rate)) {
                return Err(invalid(&format!("the {part} in `{good}`"), bad_rate));
            }
        }
        for (number, recipe) in (1..).zip(&self.recipes) {
            let mut counts = recipe.takes.values().chain(recipe.gives.values());
            if !is_a_rate(&recipe.rate) {
                return Err(invalid(&format!("the rate of recipe {number}"), bad_rate));
            } else if recipe.gives.is_empty() {
                return Err(invalid(&format!("recipe {number}"), "needs `gives`"));
            } else if counts.any(|count| !(1..=1_000_000_000).contains(count)) {
                let cause = "must be from 1 to 1,000,000,000";
                return Err(invalid(&format!("each count in recipe {number}"), cause));
            }
        }
        if self.wants.values().chain(self.storage.values()).any(|it| *it > alife_core::MAX_ID) {
            return Err(Error::TooMany { what: "of one good", limit: alife_core::MAX_ID });
        }
        Ok(())
    }
}
