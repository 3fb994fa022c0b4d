//! How much of a good a site wants, and how badly.

use alife_world::{Site, World};

use crate::settings::QuartermasterSettings;

/// A site that makes as much of a good as it uses keeps this many hours of its use.
const OWN_USE_HOURS: f64 = 0.5;
/// A site that only stores a good counts as using its whole level in this many hours.
const DEPOT_HOURS: f64 = 24.0;

/// One good at one site.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stock {
    pub(crate) held: u64,
    /// How many it wants brought.
    pub(crate) wanted: u64,
    /// How many it keeps from haulers. That is at least `wanted`.
    pub(crate) kept: u64,
    /// How many more it uses in an hour than it makes, or 0.
    pub(crate) drain: f64,
}

/// Rounds up, which `core` cannot.
pub(crate) fn whole(count: f64) -> u64 {
    let below = count as u64;
    below.saturating_add(u64::from((below as f64) < count))
}

impl Stock {
    pub(crate) fn of(
        world: &World,
        settings: &QuartermasterSettings,
        site: Site<'_>,
        good: &str,
    ) -> Self {
        let economy = site.economy();
        let used = economy.consumption(good);
        let drain = (used - economy.output(good)).max(0.0);
        let batch = economy.recipes.iter().filter_map(|recipe| recipe.takes.get(good)).max();
        let cover = whole(drain * settings.cover.as_secs_f64() / 3600.0);
        let wanted = economy.wants.get(good).copied().unwrap_or(cover);
        // A recipe could never run on a level below its batch, or one that is not quite made up.
        let wanted = wanted.max(batch.filter(|_| drain > 0.0).map_or(0, |batch| batch * 2));
        let kept = wanted.max(whole(used * OWN_USE_HOURS));
        Self { held: world.goods_count(site.id(), good), wanted, kept, drain }
    }

    /// How full it would be with so many more, where 1 is the level that it wants.
    pub(crate) fn fill(self, coming: u64) -> f64 {
        self.held.saturating_add(coming) as f64 / self.wanted.max(1) as f64
    }

    /// In how many seconds it runs out, with so many more.
    pub(crate) fn seconds_left(self, coming: u64) -> u64 {
        let hours = match self.drain > 0.0 {
            true => self.held.saturating_add(coming) as f64 / self.drain,
            // It loses nothing by waiting, so it comes after any site that is about to run out.
            false => 1.0 + self.fill(coming) * DEPOT_HOURS,
        };
        (hours * 3600.0) as u64
    }
}
