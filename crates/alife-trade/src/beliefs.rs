//! What each side believes of the markets' stocks.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{SideId, Site, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

use crate::market::{Markets, Stall};

/// A market's stock, its money included, when one of a side's caravans was last there.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub(crate) time: WorldTime,
    pub(crate) stock: BTreeMap<String, u64>,
}

/// What a caravan means to add to a market's stock, or with a negative count to take from it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Intent {
    pub(crate) site: SiteId,
    pub(crate) good: String,
    pub(crate) count: i64,
}

#[derive(Debug, Default)]
pub(crate) struct Beliefs {
    pub(crate) visits: BTreeMap<(SideId, SiteId), Visit>,
    /// The sums of the caravans' intents.
    under_way: BTreeMap<(SideId, SiteId), BTreeMap<String, i64>>,
}

impl Beliefs {
    pub(crate) fn note_visit(&mut self, side: SideId, site: Site<'_>, markets: Markets<'_>) {
        let money = (markets.settings.money.clone(), markets.money_of(site.id()));
        let stalls = markets.stalls(site).into_iter().map(|it| (it.good.into(), it.stock));
        let stock = stalls.chain([money]).collect();
        self.visits.insert((side, site.id()), Visit { time: markets.world.now(), stock });
    }

    /// Counts a caravan's intents in, or with a `sign` of −1 out again.
    pub(crate) fn count(&mut self, side: SideId, intents: &[Intent], sign: i64) {
        for Intent { site, good, count } in intents {
            let sum =
                self.under_way.entry((side, *site)).or_default().entry(good.clone()).or_default();
            *sum = sum.wrapping_add(count.wrapping_mul(sign));
        }
    }

    pub(crate) fn last_visit(&self, side: SideId, site: SiteId) -> Option<WorldTime> {
        self.visits.get(&(side, site)).map(|visit| visit.time)
    }

    /// The money that a market had when a side last saw it, or else its share.
    pub(crate) fn money<'a>(&self, side: SideId, site: Site<'a>, markets: Markets<'a>) -> u64 {
        let visit = self.visits.get(&(side, site.id()));
        let seen = visit.and_then(|it| it.stock.get(&markets.settings.money).copied());
        seen.unwrap_or_else(|| markets.share(site))
    }

    /// A market as a side expects to find it. What a site makes and uses is common knowledge, but its
    /// stock is known only by going there.
    pub(crate) fn stalls<'a>(
        &self,
        side: SideId,
        site: Site<'a>,
        markets: Markets<'a>,
    ) -> Vec<Stall<'a>> {
        let (visit, economy) = (self.visits.get(&(side, site.id())), site.economy());
        let under_way = self.under_way.get(&(side, site.id()));
        let mut stalls = markets.stalls(site);
        for stall in &mut stalls {
            let rate = economy.output(stall.good) - economy.consumption(stall.good);
            let seen = visit.and_then(|it| Some((it.time, *it.stock.get(stall.good)? as f64)));
            let expected = match seen {
                Some((time, stock)) => {
                    let hours = (markets.world.now() - time).as_secs_f64() / 3600.0;
                    let full = economy.storage.get(stall.good).map_or(f64::MAX, |it| *it as f64);
                    (stock + rate * hours).clamp(0.0, full.max(stock))
                }
                None => stall.usual_stock() * if rate > 0.0 { 1.5 } else { 0.5 },
            };
            let coming = under_way.and_then(|it| it.get(stall.good)).map_or(0.0, |it| *it as f64);
            stall.stock = ((expected + coming) as u64).min(alife_core::MAX_ID);
        }
        stalls
    }
}
