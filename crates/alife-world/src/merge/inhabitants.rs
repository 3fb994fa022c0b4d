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
        let count = (saved.population + wanted.population).saturating_sub(before.population);
        saved.population = count.min(MOST_PEOPLE);
        let detail = format!("its `population` is now {}", saved.population);
        report.note_applied(EditKind::Site, name, detail);
    }
    let (was, is) = (&before.attitudes, &mut saved.attitudes);
    merge_entries((name, "attitudes"), was, is, &wanted.attitudes, report);
}
