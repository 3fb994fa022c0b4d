//! `[outbreak]`: the goods that fill supply caches. Its other keys are settings.

use alife_runtime::horde::outbreak::{Goods, Outbreak, OutbreakSettings};

use crate::document::{Entry, Node};
use crate::names::{Names, entries};
use crate::problem::Problems;

/// The keys that are not settings.
pub(crate) const KEYS: [&str; 1] = ["outbreak.goods"];

pub(crate) fn read_goods(root: &mut Node, factions: &Names, problems: &mut Problems) -> Vec<Goods> {
    let Some(table) = root.table_mut("outbreak") else { return Vec::new() };
    let mut goods: Vec<Entry<Goods>> = entries(table, "goods", problems);
    goods.retain(|goods| {
        goods.has("list of goods", "faction", problems)
            && factions.require([&goods.faction], goods.at("faction"), problems)
    });
    goods.into_iter().map(|goods| goods.value).collect()
}

/// Reports what a runtime would refuse, and turns the outbreak off if there is any such thing.
pub(crate) fn check(
    root: &Node,
    settings: &mut OutbreakSettings,
    goods: &[Goods],
    factions: &Names,
    problems: &mut Problems,
) {
    let Some(table) = root.get("outbreak") else { return };
    if table.get("factions").is_none() {
        problems.add(&table.origin, "an outbreak needs `factions`: those whose groups are zombies");
    }
    let trial = || Outbreak::new(settings.clone(), goods.to_vec(), 0);
    let is_sound = factions.require(&settings.factions, table.at("factions"), problems)
        && (settings.factions.is_empty() || problems.note(table.at("caches"), trial()).is_some());
    if !is_sound {
        settings.factions.clear();
    }
}
