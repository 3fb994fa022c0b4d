//! What a horde's members are, wear and carry.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Chance, Item, Outfit};
use serde::{Deserialize, Serialize};

use crate::Error;

pub(crate) const DEFAULT_LOADOUT: &str = "Default";
const MOST_WEIGHT: f64 = 1e9;

/// The classes and items that members are rolled from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Loadout {
    /// What locations call it. The default is `Default`.
    pub name: String,
    /// Each member is one of these.
    pub classes: Vec<WeightedClass>,
    /// What it may wear, each rolled on its own.
    pub attachments: Vec<ItemRoll>,
    /// What it may carry, each rolled on its own.
    pub loot: Vec<ItemRoll>,
}

/// A class, and how often it comes up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WeightedClass {
    /// The game's name for it.
    pub class: String,
    /// Its share against the others' weights. The default is 1.
    pub weight: f64,
}

/// An item that a member may have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ItemRoll {
    /// The game's name for it.
    pub class: String,
    /// How likely it is, from 0 to 100, so 1 is one in a hundred. The default is 100.
    pub chance_percent: f64,
    /// The least and greatest quantity. The default is 1.
    pub quantity: [u32; 2],
    /// Leaves the quantity to the game, in place of `quantity`. The default is false.
    pub default_quantity: bool,
    /// The worst and best condition, from 0 to 100. The default is 100.
    pub condition: [f64; 2],
}

impl Default for Loadout {
    fn default() -> Self {
        Self::new(DEFAULT_LOADOUT)
    }
}

impl Loadout {
    /// A loadout with nothing in it yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), classes: Vec::new(), attachments: Vec::new(), loot: Vec::new() }
    }

    /// Adds a class.
    #[must_use]
    pub fn class(mut self, class: impl Into<String>, weight: f64) -> Self {
        self.classes.push(WeightedClass { class: class.into(), weight });
        self
    }

    /// Adds something to wear.
    #[must_use]
    pub fn attachment(mut self, item: ItemRoll) -> Self {
        self.attachments.push(item);
        self
    }

    /// Adds something to carry.
    #[must_use]
    pub fn loot(mut self, item: ItemRoll) -> Self {
        self.loot.push(item);
        self
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let wrong = |cause: String| Err(Error::definition("loadout", &self.name, cause));
        for WeightedClass { class, weight } in &self.classes {
            if class.is_empty() {
                return wrong("a class has no name".into());
            }
            if !(0.0..=MOST_WEIGHT).contains(weight) {
                return wrong(format!("`{class}` has a weight of {weight}, not from 0 to 1e9"));
            }
        }
        if !self.classes.iter().any(|class| class.weight > 0.0) {
            return wrong("it needs a class with a weight above 0".into());
        }
        self.attachments.iter().chain(&self.loot).find_map(ItemRoll::problem).map_or(Ok(()), wrong)
    }

    /// Each entry has its own stream, so that changing one entry's odds moves no other's roll.
    pub(crate) fn roll(&self, chance: &Chance) -> Option<Outfit> {
        let items = |rolls: &[ItemRoll], purpose| {
            let chance = chance.purpose(purpose);
            rolls.iter().zip(0..).filter_map(|(item, at)| item.roll(chance.subject(at))).collect()
        };
        let class = chance.purpose("class").weighted(self.classes.iter().map(|c| c.weight))?;
        Some(Outfit::new(
            &self.classes.get(class)?.class,
            items(&self.attachments, "attachments"),
            items(&self.loot, "loot"),
        ))
    }
}

impl Default for WeightedClass {
    fn default() -> Self {
        Self { class: String::new(), weight: 1.0 }
    }
}

impl Default for ItemRoll {
    fn default() -> Self {
        Self::new("", 100.0)
    }
}

impl ItemRoll {
    /// One new item, so many times in a hundred.
    pub fn new(class: impl Into<String>, chance_percent: f64) -> Self {
        Self {
            class: class.into(),
            chance_percent,
            quantity: [1, 1],
            default_quantity: false,
            condition: [100.0, 100.0],
        }
    }

    /// Sets the least and greatest quantity.
    #[must_use]
    pub fn quantity(self, least: u32, greatest: u32) -> Self {
        Self { quantity: [least, greatest], ..self }
    }

    /// Sets the worst and best condition.
    #[must_use]
    pub fn condition(self, worst: f64, best: f64) -> Self {
        Self { condition: [worst, best], ..self }
    }

    fn problem(&self) -> Option<String> {
        let Self {
            class, chance_percent, quantity: [least, most], condition: [worst, best], ..
        } = self;
        if class.is_empty() {
            Some("an item has no class".into())
        } else if !is_percentage(*chance_percent) {
            Some(format!("`{class}` has a chance of {chance_percent}, not from 0 to 100"))
        } else if least > most {
            Some(format!("`{class}` has a quantity of {least} to {most}; put the least first"))
        } else if !(is_percentage(*worst) && is_percentage(*best) && worst <= best) {
            Some(format!(
                "`{class}` has a condition of {worst} to {best}; use 0 to 100, worst first"
            ))
        } else {
            None
        }
    }

    pub(crate) fn roll(&self, mut chance: Chance) -> Option<Item> {
        let present = chance.happens(self.chance_percent / 100.0);
        let quantity = chance.between(self.quantity[0], self.quantity[1]);
        let condition = chance.range(self.condition[0], self.condition[1]).min(self.condition[1]);
        let quantity = if self.default_quantity { 0 } else { quantity };
        (present && (quantity > 0 || self.default_quantity)).then(|| {
            let mut item = Item::new(&self.class, quantity);
            item.condition = condition;
            item
        })
    }
}

fn is_percentage(number: f64) -> bool {
    (0.0..=100.0).contains(&number)
}
