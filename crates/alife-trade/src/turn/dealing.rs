//! A caravan in a market. It makes one deal in each step, so that each is priced on the true stock.

use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{Command, Group, Site, SiteId};

use super::{MOMENT, Step, Turn};
use crate::market::most_for_which;
use crate::memory::{Caravan, Hindrance, Stage};
use crate::messages::{Buy, Sell};

/// A caravan leaves a market with at most this part of the market's share of money.
const PURSE_SHARE: f64 = 0.1;

impl<'a> Turn<'a> {
    fn open_market(&self, group: Group<'_>, site: SiteId) -> Option<Site<'a>> {
        self.world.site(site).filter(|site| self.can_trade_at(group, *site))
    }

    fn is_in_a_deal(&self, group: Group<'_>, site: SiteId) -> bool {
        self.changed.contains(&site.into()) || self.changed.contains(&group.id().into())
    }

    /// Sells the next good of its cargo that fetches more here than its least price.
    pub(super) fn sell(
        &mut self,
        group: Group<'a>,
        caravan: &mut Caravan,
        at: SiteId,
        after: Option<String>,
    ) -> Step {
        let Some(market) = self.open_market(group, at) else {
            // One that cannot stop, as a plane cannot, would otherwise come straight back.
            return self.wait(group, Hindrance::NoWay);
        };
        if self.is_in_a_deal(group, at) {
            return (Stage::Selling { at, after }, MOMENT);
        }
        let (cargo, money) = (group.cargo(), self.markets.money_of(at));
        let stalls = self.markets.stalls(market);
        self.spend(20 * stalls.len() as u64);
        for stall in stalls.iter().filter(|it| after.as_deref() < Some(it.good)) {
            let least = caravan.books.least_prices.get(stall.good).copied().unwrap_or(0.0);
            let pays = |count: u64| {
                stall.selling_after(count - 1) >= least && stall.proceeds(count) <= money
            };
            let count = most_for_which(cargo.get(stall.good).copied().unwrap_or(0), pays);
            if let Ok(sale) =
                self.markets.sale(&Sell::new(group.id(), at, stall.good, count).limit(1))
            {
                self.make_sale(sale);
                caravan.sold_here.push(stall.good.into());
                return (Stage::Selling { at, after: Some(stall.good.into()) }, MOMENT);
            }
        }
        caravan.books.least_prices.retain(|good, _| cargo.contains_key(good.as_str()));
        // A caravan that had to turn back has tried no new market, so it keeps its prices.
        if caravan.books.last_market.replace(at) != Some(at) {
            caravan.books.mark_down();
        }
        self.memory.beliefs.note_visit(group.side(), market, self.markets);
        (Stage::Choosing, MOMENT)
    }

    /// Buys the next lot on its list, and sets out when there is none.
    pub(super) fn buy(
        &mut self,
        group: Group<'a>,
        caravan: &mut Caravan,
        (at, to): (SiteId, SiteId),
        mut list: Vec<(String, u64)>,
    ) -> Step {
        let Some(market) = self.open_market(group, at) else {
            return self.set_out(group, caravan, to);
        };
        if self.is_in_a_deal(group, at) {
            return (Stage::Buying { at, to, list }, MOMENT);
        }
        let Some((good, wanted)) = list.pop() else {
            self.bank_surplus(group, market);
            self.memory.beliefs.note_visit(group.side(), market, self.markets);
            // Others of its side count on what it really carries.
            let cargo = group.cargo();
            for intent in caravan.intents.iter_mut().filter(|it| it.count > 0) {
                intent.count =
                    intent.count.min(cargo.get(intent.good.as_str()).map_or(0, |it| *it as i64));
            }
            return self.set_out(group, caravan, to);
        };
        if let Some(stall) = self.markets.stall(market, &good) {
            let (purse, till) = (self.markets.money_of(group.id()), self.markets.money_of(at));
            let most = wanted.min(stall.stock).min(group.room_for(&good));
            let count = most_for_which(most, |count| stall.cost(count) <= purse + till);
            let cost = stall.cost(count);
            if cost > purse {
                // The market advances what it lacks, so that one which is new or was robbed can trade.
                self.changed.insert(at.into());
                let money = &self.settings.money;
                self.commands.push(Command::move_goods(at, group.id(), money, cost - purse));
                list.push((good, count));
            } else if let Ok(sale) = self.markets.purchase(&Buy::new(group.id(), at, &good, count))
            {
                // By selling no lower than this, it brings the two markets' prices together.
                caravan.books.least_prices.insert(good, cost as f64 / count as f64);
                self.make_sale(sale);
            }
        }
        (Stage::Buying { at, to, list }, MOMENT)
    }

    /// Leaves with a market the money that a caravan has no use for, or it would all end on the road.
    fn bank_surplus(&mut self, group: Group<'_>, market: Site<'a>) {
        let kept = (self.markets.share(market) as f64 * PURSE_SHARE) as u64;
        let surplus = self.markets.money_of(group.id()).saturating_sub(kept);
        if surplus > 0 {
            self.changed.insert(market.id().into());
            let money = &self.settings.money;
            self.commands.push(Command::move_goods(group.id(), market.id(), money, surplus));
        }
    }
}
