//! What a site trades in, and how its prices follow its stock.

use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{Entity, Site, World};
use serde::{Deserialize, Serialize};

use crate::settings::TradeSettings;

/// A market's share of all money is so many times the worth of its usual stock.
const FUNDS_FACTOR: f64 = 5.0;

/// What a market asks and offers for one good.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Price {
    /// The good.
    pub good: String,
    /// How many the market has.
    pub stock: u64,
    /// The stock at which it has the good's usual price.
    pub usual_stock: f64,
    /// What a customer pays for one. Each that is bought raises it.
    pub buying: f64,
    /// What a customer gets for one. Each that is sold lowers it.
    pub selling: f64,
}

/// What a market asks and offers for some number of one good, in whole money.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Quote {
    /// What a customer pays for them, unless the market has too few.
    pub buying: Option<u64>,
    /// What a customer gets for them, unless the market has too little money.
    pub selling: Option<u64>,
}

/// One good at one market.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stall<'a> {
    pub(crate) good: &'a str,
    pub(crate) stock: u64,
    usual_stock: f64,
    usual_price: f64,
    margin: f64,
}

impl Stall<'_> {
    /// The mean price of those between two stocks. It is three times the usual price with none in
    /// stock, and falls towards a third of it. As it is exact, splitting a deal gains nothing.
    fn mean_price(&self, one: u64, other: u64) -> f64 {
        let scarcity = |stock: u64| self.usual_stock / (self.usual_stock + stock as f64);
        self.usual_price * (1.0 + 8.0 * scarcity(one) * scarcity(other)) / 3.0
    }

    /// What a customer pays for one more, after buying so many.
    pub(crate) fn buying_after(&self, bought: u64) -> f64 {
        let stock = self.stock.saturating_sub(bought);
        self.mean_price(stock, stock.saturating_sub(1)) * (1.0 + self.margin)
    }

    /// What a customer gets for one more, after selling so many.
    pub(crate) fn selling_after(&self, sold: u64) -> f64 {
        self.mean_price(self.stock + sold, self.stock + sold + 1) * (1.0 - self.margin)
    }

    /// What a customer pays for so many, which must be in stock. Rounding favours the market.
    pub(crate) fn cost(&self, count: u64) -> u64 {
        let exact = self.mean_price(self.stock - count, self.stock) * count as f64;
        libm::ceil(exact * (1.0 + self.margin)) as u64
    }

    /// What a customer gets for so many.
    pub(crate) fn proceeds(&self, count: u64) -> u64 {
        let exact = self.mean_price(self.stock, self.stock + count) * count as f64;
        (exact * (1.0 - self.margin)) as u64
    }

    pub(crate) fn usual_stock(&self) -> f64 {
        self.usual_stock
    }

    pub(crate) fn price(&self) -> Price {
        let (good, stock, usual_stock) = (self.good.into(), self.stock, self.usual_stock);
        Price {
            good,
            stock,
            usual_stock,
            buying: self.buying_after(0),
            selling: self.selling_after(0),
        }
    }
}

/// The greatest count up to `most` for which something holds. It must hold for every smaller one too.
pub(crate) fn most_for_which(most: u64, holds: impl Fn(u64) -> bool) -> u64 {
    let (mut low, mut high) = (0, most);
    while low < high {
        let middle = high - (high - low) / 2;
        if holds(middle) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    low
}

/// The world's sites, read as markets.
#[derive(Clone, Copy)]
pub(crate) struct Markets<'a> {
    pub(crate) world: &'a World,
    pub(crate) settings: &'a TradeSettings,
}

impl<'a> Markets<'a> {
    pub(crate) fn is_market(self, site: Site<'_>) -> bool {
        let kinds = &self.settings.kinds;
        !site.economy().is_empty()
            && (kinds.is_empty() || kinds.iter().any(|kind| kind == site.kind()))
            && site.economy().goods().iter().any(|good| *good != self.settings.money)
    }

    /// Each good that a site trades in, by name.
    pub(crate) fn stalls(self, site: Site<'a>) -> Vec<Stall<'a>> {
        if !self.is_market(site) {
            return Vec::new();
        }
        let (economy, hours) = (site.economy(), self.settings.cover.as_secs_f64() / 3600.0);
        let stall = |good: &'a str| {
            let turnover = hours * economy.output(good).max(economy.consumption(good));
            let half_full = economy.storage.get(good).map(|most| *most as f64 / 2.0);
            let unstated = match half_full {
                Some(half) if turnover == 0.0 || half < turnover => half,
                Some(_) | None => turnover,
            };
            Stall {
                good,
                stock: self.world.goods_count(site.id(), good),
                usual_stock: economy.wants.get(good).map_or(unstated, |it| *it as f64).max(1.0),
                usual_price: self.world.usual_price(good),
                margin: self.settings.margin,
            }
        };
        economy.goods().into_iter().filter(|good| *good != self.settings.money).map(stall).collect()
    }

    pub(crate) fn stall(self, site: Site<'a>, good: &str) -> Option<Stall<'a>> {
        self.stalls(site).into_iter().find(|stall| stall.good == good)
    }

    pub(crate) fn money_of(self, holder: impl Into<Entity>) -> u64 {
        self.world.goods_count(holder, &self.settings.money)
    }

    /// The money that a site starts with, and its weight in the sharing out of all that markets have.
    pub(crate) fn share(self, site: Site<'a>) -> u64 {
        let worth: f64 = self.stalls(site).iter().map(|it| it.usual_stock * it.usual_price).sum();
        (FUNDS_FACTOR * worth).min(1e12) as u64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn stall(stock: u64, usual_stock: f64, usual_price: f64, margin: f64) -> Stall<'static> {
        Stall { good: "salt", stock, usual_stock, usual_price, margin }
    }

    #[test]
    fn a_price_runs_from_three_times_the_usual_one_to_a_third_of_it() {
        let price = |stock| stall(stock, 1000.0, 30.0, 0.0).mean_price(stock, stock);
        assert_eq!([price(0), price(1000)], [90.0, 30.0]);
        assert!((10.0..10.01).contains(&price(1_000_000)));
    }

    proptest! {
        #![proptest_config(alife_testkit::seeded(256))]

        #[test]
        fn buying_and_selling_back_in_any_lots_never_gains(
            lots in proptest::collection::vec(1..500_u64, 1..6),
            spare in 0..5000_u64,
            usual_stock in 1.0..5000.0,
            usual_price in 0.001..1000.0,
            buys_in_lots: bool,
        ) {
            let all: u64 = lots.iter().sum();
            let at = |stock| stall(stock, usual_stock, usual_price, 0.0);
            let (mut stock, mut in_lots) = (spare, 0);
            for lot in lots {
                in_lots += if buys_in_lots { at(stock + lot).cost(lot) } else { at(stock).proceeds(lot) };
                stock += lot;
            }
            let (paid, got) = match buys_in_lots {
                true => (in_lots, at(spare).proceeds(all)),
                false => (at(stock).cost(all), in_lots),
            };
            prop_assert!(got <= paid && paid - got <= 6);
        }
    }
}
