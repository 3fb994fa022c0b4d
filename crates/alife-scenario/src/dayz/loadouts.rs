//! The file of loadouts: each category's classes, attachments and loot.

use std::collections::BTreeSet;

use alife_runtime::horde::{ItemRoll, Loadout};

use super::Findings;
use super::json::Fields;

pub(super) const DEFAULT: &str = "Default";
const LOADOUTS: &str = "HordeLoadouts";
const VERSION: u32 = 3;
const PLAIN_CLASS: &str = "zombie";

pub(super) fn check_version(file: &mut Fields, findings: &mut Findings) {
    let version = file.text("Version", findings);
    if let Some(other) = version.filter(|text| text.parse() != Ok(f64::from(VERSION))) {
        file.correct("Version", format!("{other} is read as if it were {VERSION}"), findings);
    }
}

/// Adds plain zombies as `Default`, if there is no such loadout.
pub(super) fn provide_default(loadouts: &mut Vec<Loadout>) {
    if loadouts.iter().all(|loadout| loadout.name != DEFAULT) {
        loadouts.push(Loadout::new(DEFAULT).class(PLAIN_CLASS, 1.0));
    }
}

pub(super) fn read(mut file: Fields, findings: &mut Findings) -> Vec<Loadout> {
    if !file.has(LOADOUTS) {
        file.refuse(LOADOUTS, "it is missing, so this is not a file of horde loadouts", findings);
    }
    check_version(&mut file, findings);
    let (mut loadouts, mut names) = (Vec::new(), BTreeSet::new());
    for mut entry in file.objects(LOADOUTS, findings) {
        let name =
            entry.text("Category", findings).filter(|name| !name.eq_ignore_ascii_case(DEFAULT));
        let name = name.unwrap_or(DEFAULT.into());
        entry.call("loadout", &name);
        if names.insert(name.clone()) {
            loadouts.push(loadout(name, entry, findings));
        } else {
            entry.correct("Category", "it is there twice, so the first one counts", findings);
        }
    }
    file.finish(findings);
    loadouts
}

fn loadout(name: String, mut entry: Fields, findings: &mut Findings) -> Loadout {
    let mut loadout = Loadout::new(name);
    for mut infected in entry.objects("Infected", findings) {
        if let Some(class) = class_of(&mut infected, findings) {
            loadout =
                loadout.class(class, infected.number("Weight", 0.0..=1e9, findings).unwrap_or(1.0));
            infected.finish(findings);
        }
    }
    if loadout.classes.iter().all(|class| class.weight == 0.0) {
        let cause = format!("none has a weight above 0, so all are of the class `{PLAIN_CLASS}`");
        entry.correct("Infected", cause, findings);
        loadout = loadout.class(PLAIN_CLASS, 1.0);
    }
    for (key, items) in [("Attachments", &mut loadout.attachments), ("Loot", &mut loadout.loot)] {
        let entries = entry.objects(key, findings).into_iter();
        items.extend(entries.filter_map(|entry| item(entry, findings)));
    }
    entry.finish(findings);
    loadout
}

fn class_of(entry: &mut Fields, findings: &mut Findings) -> Option<String> {
    let class = entry.text("ClassName", findings);
    if class.is_none() {
        entry.correct("ClassName", "it is missing, so the entry is left out", findings);
    }
    class
}

fn item(mut entry: Fields, findings: &mut Findings) -> Option<ItemRoll> {
    const PERCENT: std::ops::RangeInclusive<f64> = 0.0..=100.0;
    let class = class_of(&mut entry, findings)?;
    if !entry.has("Chance") {
        entry.correct("Chance", "it is missing, so it is 100", findings);
    }
    let chance = entry.number("Chance", PERCENT, findings).unwrap_or(100.0);
    let least = entry.count("QuantityMin", 1.0..=1e9, findings).unwrap_or(1);
    let most = entry.count("QuantityMax", 1.0..=1e9, findings).unwrap_or(least);
    let worst = entry.number("ConditionMin", PERCENT, findings);
    let best = entry.number("ConditionMax", PERCENT, findings).unwrap_or(100.0);
    let worst = worst.unwrap_or(best);
    for (key, is_reversed) in [("QuantityMin", least > most), ("ConditionMin", worst > best)] {
        if is_reversed {
            entry.correct(key, "it is more than its maximum, so the two are swapped", findings);
        }
    }
    entry.finish(findings);
    let item = ItemRoll::new(class, chance).quantity(least.min(most), least.max(most));
    Some(item.condition(worst.min(best), worst.max(best)))
}
