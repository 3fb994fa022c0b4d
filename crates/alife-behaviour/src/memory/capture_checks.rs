//! The sites that may be about to change hands, and when each is next checked.

use alloc::collections::{BTreeMap, BTreeSet};

use alife_world::{SideId, SiteId, WorldTime};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CaptureCheck {
    pub(crate) due: WorldTime,
    /// The side that has had the site to itself, and since when.
    pub(crate) occupier: Option<(SideId, WorldTime)>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct CaptureChecks {
    by_site: BTreeMap<SiteId, CaptureCheck>,
    by_time: BTreeSet<(WorldTime, SiteId)>,
}

impl CaptureChecks {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (SiteId, CaptureCheck)> {
        self.by_site.iter().map(|(site, check)| (*site, *check))
    }

    /// Has a site checked now, unless a check of it is coming already.
    pub(crate) fn schedule(&mut self, site: SiteId, now: WorldTime) {
        if !self.by_site.contains_key(&site) {
            self.insert(site, CaptureCheck { due: now, occupier: None });
        }
    }

    pub(crate) fn insert(&mut self, site: SiteId, check: CaptureCheck) {
        self.remove(site);
        self.by_site.insert(site, check);
        self.by_time.insert((check.due, site));
    }

    pub(crate) fn remove(&mut self, site: SiteId) -> Option<CaptureCheck> {
        let old = self.by_site.remove(&site)?;
        self.by_time.remove(&(old.due, site));
        Some(old)
    }

    pub(crate) fn next(&self) -> Option<(WorldTime, SiteId)> {
        self.by_time.first().copied()
    }
}
