//! The merge of a site's population and attitudes.

use alloc::format;

use super::baseline::SiteBaseline;
use super::economy::merge_entries;
use super::report::{EditKind, EditReport};
use crate::inhabitants::MOST_PEOPLE;

/// Applies to a saved site what has changed from `before` to `wanted`.
pub(super) fn merge_inhabitants(
    before: &SiteBaseline,
    saved: &mut SiteBaseline,
    wanted: &SiteBaseline,
    report: &mut EditReport,
) {
    let name = &wanted.name;
    if wanted.population != before.population {
        // Only the difference applies, so that the dead stay dead and those who are out can return.
        let at_home = saved.population;
        let count = (at_home + wanted.population).checked_sub(before.population);
        saved.population = count.unwrap_or(0).min(MOST_PEOPLE);
        if count.is_some() {
            let detail = format!("it now has {} people at home", saved.population);
            report.note_applied(EditKind::Site, name, detail);
        } else {
            let cut = before.population - wanted.population;
            let detail =
                format!("its `population` falls by {at_home}, not {cut}, as no more were at home");
            report.note_unapplied(EditKind::Site, name, detail);
        }
    }
    let (was, is) = (&before.attitudes, &mut saved.attitudes);
    merge_entries((name, "attitudes"), was, is, &wanted.attitudes, report);
}
