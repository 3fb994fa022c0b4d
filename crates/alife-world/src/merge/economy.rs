//! The merge of a site's economy, one entry at a time.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use super::report::{EditKind, EditReport, PLAY_CHANGED_IT, stays};
use crate::Economy;

/// Applies to a saved economy what has changed from `before` to `wanted`, unless play changed it too.
pub(super) fn merge_economy(
    site: &str,
    before: &Economy,
    saved: &mut Economy,
    wanted: &Economy,
    report: &mut EditReport,
) {
    merge_entries((site, "income"), &before.income, &mut saved.income, &wanted.income, report);
    merge_entries((site, "upkeep"), &before.upkeep, &mut saved.upkeep, &wanted.upkeep, report);
    merge_entries((site, "wants"), &before.wants, &mut saved.wants, &wanted.wants, report);
    merge_entries((site, "storage"), &before.storage, &mut saved.storage, &wanted.storage, report);
    if wanted.recipes == before.recipes || wanted.recipes == saved.recipes {
        return;
    }
    if saved.recipes == before.recipes {
        saved.recipes.clone_from(&wanted.recipes);
        report.note_applied(EditKind::Site, site, "its `recipes` are changed");
    } else {
        let detail = format!("its `recipes` stay, as {PLAY_CHANGED_IT}");
        report.note_unapplied(EditKind::Site, site, detail);
    }
}

pub(super) fn merge_entries<T: Copy + PartialEq + Display>(
    (site, key): (&str, &str),
    before: &BTreeMap<String, T>,
    saved: &mut BTreeMap<String, T>,
    wanted: &BTreeMap<String, T>,
    report: &mut EditReport,
) {
    let shown = |value: Option<T>| value.map_or("none".into(), |value| value.to_string());
    for good in before.keys().chain(wanted.keys()).collect::<BTreeSet<_>>() {
        let [was, is, value] = [before, &*saved, wanted].map(|all| all.get(good).copied());
        if value == was || value == is {
            continue;
        }
        let what = format!("its `{key}.{good}`");
        if is != was {
            let detail = stays(&what, shown(is), shown(value), PLAY_CHANGED_IT);
            report.note_unapplied(EditKind::Site, site, detail);
            continue;
        }
        match value {
            Some(value) => saved.insert(good.clone(), value),
            None => saved.remove(good),
        };
        report.note_applied(EditKind::Site, site, format!("{what} is now {}", shown(value)));
    }
}
