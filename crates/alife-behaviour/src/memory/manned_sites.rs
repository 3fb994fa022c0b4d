//! The sites that may have one of their own side in them, and when each is next checked for
//! intruders.

use alloc::collections::{BTreeSet, BinaryHeap};
use core::cmp::Reverse;

use alife_world::{SiteId, Span, WorldTime};

pub(crate) const INTRUDER_CHECK_INTERVAL: Span = Span::from_secs(10);

#[derive(Debug, Clone, Default)]
pub(crate) struct MannedSites {
    listed: BTreeSet<SiteId>,
    /// When each is next checked. Unlike a tree, a heap allocates nothing when a check is put back.
    checks: BinaryHeap<Reverse<(WorldTime, SiteId)>>,
}

impl MannedSites {
    pub(crate) fn add(&mut self, site: SiteId, now: WorldTime) {
        self.add_at(next_check(site, now), site);
    }

    pub(crate) fn add_at(&mut self, check: WorldTime, site: SiteId) {
        if self.listed.insert(site) {
            self.checks.push(Reverse((check, site)));
        }
    }

    pub(crate) fn next(&self) -> Option<(WorldTime, SiteId)> {
        self.checks.peek().map(|first| first.0)
    }

    /// The next site whose check is due. Then either check it again or stop checking it.
    pub(crate) fn pop_due(&mut self, now: WorldTime) -> Option<SiteId> {
        let (_, site) = self.next().filter(|(time, _)| *time <= now)?;
        self.checks.pop();
        Some(site)
    }

    /// Puts back a site that was due, for its next check.
    pub(crate) fn check_again(&mut self, site: SiteId, now: WorldTime) {
        self.checks.push(Reverse((next_check(site, now), site)));
    }

    /// Forgets a site that was due.
    pub(crate) fn stop_checking(&mut self, site: SiteId) {
        self.listed.remove(&site);
    }

    pub(crate) fn all(&self) -> BTreeSet<(WorldTime, SiteId)> {
        self.checks.iter().map(|check| check.0).collect()
    }
}

/// When a site is next checked. Each has its own moment in the interval, to spread the work over
/// ticks.
fn next_check(site: SiteId, now: WorldTime) -> WorldTime {
    let every = INTRUDER_CHECK_INTERVAL.as_micros();
    let moment = site.get() % 100 * (every / 100);
    now + Span::from_micros(every - (now.as_micros() + every - moment) % every)
}
