//! What goes into a cache: a designer's list, or a draw from the factions' goods.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Chance, NameCount};
use serde::{Deserialize, Serialize};

use super::OutbreakSettings;
use crate::catalogue::check_names;
use crate::{Error, Item, ItemRoll};

const BACKPACK_CHANCE: f64 = 0.25;

/// What one faction has that is worth hiding.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Goods {
    /// Whose they are. A zombie faction's are never used.
    pub faction: String,
    /// Its guns. A cache gets one or two.
    pub weapons: Vec<Weapon>,
    /// Classes of first aid. A cache gets two to four of one.
    pub first_aid: Vec<String>,
    /// Classes of food. A cache gets one to three of one.
    pub food: Vec<String>,
    /// Classes of drink. A cache gets one to three of one.
    pub water: Vec<String>,
    /// Classes of backpack. One cache in four gets one.
    pub backpacks: Vec<String>,
}

/// A gun and what it fires.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Weapon {
    /// The game's name for it.
    pub class: String,
    /// The magazines that fit. It comes with three to six of one.
    pub magazines: Vec<String>,
}

impl Weapon {
    /// A gun that takes these magazines.
    pub fn new(class: impl Into<String>, magazines: &[&str]) -> Self {
        Self { class: class.into(), magazines: magazines.iter().map(|&m| m.into()).collect() }
    }
}

impl Goods {
    /// A faction with no goods yet.
    pub fn new(faction: impl Into<String>) -> Self {
        Self { faction: faction.into(), ..Self::default() }
    }

    fn classes(&self) -> impl Iterator<Item = &String> {
        let arms = self.weapons.iter().flat_map(|gun| gun.magazines.iter().chain([&gun.class]));
        arms.chain(
            [&self.first_aid, &self.food, &self.water, &self.backpacks].into_iter().flatten(),
        )
    }

    fn draw(&self, chance: &mut Chance) -> Vec<Item> {
        let mut items = Vec::new();
        let mut add = |classes: &[String], least, most, chance: &mut Chance| {
            if let Some(class) = chance.pick(classes) {
                items.push(Item::new(class, chance.between(least, most)));
            }
        };
        for _ in 0..chance.between(1, 2) {
            if let Some(weapon) = chance.pick(&self.weapons) {
                add(core::slice::from_ref(&weapon.class), 1, 1, chance);
                add(&weapon.magazines, 3, 6, chance);
            }
        }
        add(&self.first_aid, 2, 4, chance);
        add(&self.food, 1, 3, chance);
        add(&self.water, 1, 3, chance);
        if chance.happens(BACKPACK_CHANCE) {
            add(&self.backpacks, 1, 1, chance);
        }
        items
    }
}

fn usable<'a>(goods: &'a [Goods], settings: &OutbreakSettings) -> Vec<&'a Goods> {
    let human = goods.iter().filter(|goods| !settings.is_zombie(&goods.faction));
    human.filter(|goods| goods.classes().next().is_some()).collect()
}

pub(super) fn validate(goods: &[Goods], settings: &OutbreakSettings) -> Result<(), Error> {
    check_names("faction", goods.iter().map(|goods| &*goods.faction))?;
    if let Some(goods) = goods.iter().find(|goods| goods.classes().any(String::is_empty)) {
        return Err(Error::definition("faction", &goods.faction, "one of its goods has no class"));
    }
    let caches = &settings.caches;
    if caches.enabled && caches.loot.is_empty() && usable(goods, settings).is_empty() {
        let cause = "it is empty, and no human faction has goods to fill a cache with";
        return Err(Error::definition("setting", "caches.loot", cause));
    }
    Ok(())
}

pub(super) fn roll(goods: &[Goods], settings: &OutbreakSettings, mut chance: Chance) -> Vec<Item> {
    if settings.caches.loot.is_empty() {
        let faction = chance.pick(&usable(goods, settings)).copied();
        return faction.map(|goods| goods.draw(&mut chance)).unwrap_or_default();
    }
    let entries = settings.caches.loot.iter().zip(0..);
    entries.filter_map(|(entry, at)| parse_entry(entry).ok()?.roll(chance.subject(at))).collect()
}

/// Reads `Class`, `Class:3` or `Class:2-4`. The error finishes a sentence that starts with the entry.
pub(super) fn parse_entry(entry: &str) -> Result<ItemRoll, &'static str> {
    // Settings are saved as text, where a comma separates entries.
    if entry.contains(',') {
        return Err("has a comma in it; give each class as an entry of its own");
    }
    let items = NameCount::new(entry);
    match (items.name(), items.range()) {
        ("", _) => Err("names no class"),
        (_, Some(range)) if range.is_empty() => Err("has its greatest quantity first"),
        (class, Some(range)) => {
            Ok(ItemRoll::new(class, 100.0).quantity(*range.start(), *range.end()))
        }
        _ => Err("is not like `FirstAidKit`, `FirstAidKit:3` or `FirstAidKit:2-4`"),
    }
}
