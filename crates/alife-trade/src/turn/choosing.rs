//! Choosing the next market, by what two journeys in a row would gain for their time.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_world::behaviour::Trip;
use alife_world::{Ban, Group, Site, SiteId, Span};

use super::{CHECK_AWAY, CHECK_FIGHT, MOMENT, Step, Turn};
use crate::beliefs::Intent;
use crate::loads::{Lot, Means, best_load, profit_of};
use crate::market::{Stall, most_for_which};
use crate::memory::{Caravan, Hindrance, Request, Stage, Way};

/// A caravan chooses among so many of the nearest markets.
const MOST_MARKETS: usize = 16;
/// The share of its top speed at which it is taken to close a distance, until it knows the way.
const HEADWAY: f64 = 0.7;
/// Each call at a market counts for so many seconds, so that the shortest hop is not always the best.
const CALL_TIME: f64 = 600.0;
/// With nothing better to do, it goes to see a market that its side has not seen for this long.
const STALE_AFTER: Span = Span::from_hours(24);
/// The most trips that are being planned at a time.
const MOST_TRIPS: usize = 200;

/// A market that a caravan could go to, as its side believes it to be.
struct Candidate<'a> {
    site: Site<'a>,
    metres: f64,
    stalls: Vec<Stall<'a>>,
    money: u64,
}

/// A journey to one market, with what would be bought for it and then in it.
struct Venture<'a> {
    to: usize,
    load: Vec<Lot<'a>>,
    onward: Vec<Lot<'a>>,
    hourly_gain: f64,
}

impl<'a> Turn<'a> {
    /// The nearest markets that a group's side believes to be open to it, but for the one that it is in.
    fn candidates(&mut self, group: Group<'a>, here: Option<SiteId>) -> Vec<Candidate<'a>> {
        let (side, range, known) =
            (group.side(), self.settings.range, self.view.side(group.side()));
        let mut starts = Vec::from([(group.place(), 0.0)]);
        self.view
            .senses
            .exits(group.place(), range, &mut |exit, metres| starts.push((exit, metres)));
        let (mut found, mut searched, mut read) = (BTreeMap::<SiteId, f64>::new(), 0.0, 0);
        // Widening by steps keeps the search cheap where markets are many.
        while found.len() < MOST_MARKETS && searched < range {
            searched = (searched * 2.0 + 2000.0).min(range);
            for &(start, so_far) in starts.iter().filter(|(_, so_far)| *so_far <= searched) {
                self.world.for_each_site_within(start, searched - so_far, |site, metres| {
                    read += 1;
                    let is_open = Some(site.id()) != here
                        && self.markets.is_market(site)
                        && !known
                            .site_owner(site.id())
                            .is_some_and(|it| known.enemies().contains(it))
                        && !self.world.forbids(Ban::Entry, side, site.place());
                    if is_open {
                        let least = found.entry(site.id()).or_insert(f64::MAX);
                        *least = least.min(so_far + metres);
                    }
                });
            }
        }
        self.spend(50 + 10 * read);
        let mut nearest: Vec<(SiteId, f64)> = found.into_iter().collect();
        nearest.sort_by(|one, other| one.1.total_cmp(&other.1));
        let candidate = |(site, metres): (SiteId, f64)| {
            let site = self.world.site(site)?;
            Some(Candidate {
                site,
                metres,
                stalls: self.memory.beliefs.stalls(side, site, self.markets),
                money: self.memory.beliefs.money(side, site, self.markets),
            })
        };
        nearest.into_iter().take(MOST_MARKETS).filter_map(candidate).collect()
    }

    /// What of a caravan's cargo it would sell at a market, with the gain over its least prices.
    fn sales_at(group: Group<'a>, caravan: &Caravan, market: &Candidate<'a>) -> Vec<Lot<'a>> {
        let (cargo, mut money) = (group.cargo(), market.money);
        let lot = |stall: &Stall<'a>| {
            let least = caravan.books.least_prices.get(stall.good).copied().unwrap_or(0.0);
            let pays = |count: u64| {
                stall.selling_after(count - 1) >= least && stall.proceeds(count) <= money
            };
            let count = most_for_which(*cargo.get(stall.good)?, pays);
            money -= stall.proceeds(count);
            let profit = stall.proceeds(count) as f64 - least * count as f64;
            (count > 0).then_some(Lot { good: stall.good, count, profit })
        };
        market.stalls.iter().filter_map(lot).collect()
    }

    /// A venture to each candidate, the best first. `here` and `till` are the goods and the money of the
    /// market that the caravan is in.
    fn ventures(
        &mut self,
        group: Group<'a>,
        caravan: &Caravan,
        (here, till): (&[Stall<'a>], u64),
        candidates: &[Candidate<'a>],
    ) -> Vec<Venture<'a>> {
        let goods: usize = candidates.iter().map(|it| it.stalls.len()).sum();
        self.spend((2 * goods * candidates.len()) as u64);
        let weight = |(good, count): (&str, u64)| self.world.weight(good) * count as f64;
        let room = group.capacity() - group.cargo().into_iter().map(weight).sum::<f64>();
        let seconds = |metres: f64| metres / (group.speed() * HEADWAY).max(0.1);
        let purse = self.markets.money_of(group.id());
        // It does not buy back what it has just sold.
        let mut on_offer = here.to_vec();
        on_offer.retain(|stall| caravan.sold_here.iter().all(|good| good != stall.good));
        let venture = |(to, target): (usize, &Candidate<'a>)| {
            let time = match caravan.ways.get(&target.site.id()) {
                Some(Way::Takes(time)) => time.as_secs_f64(),
                Some(Way::Closed | Way::Dangerous) | None => seconds(target.metres),
            } + CALL_TIME;
            let sales = Self::sales_at(group, caravan, target);
            let mut after_sales = target.stalls.clone();
            for stall in &mut after_sales {
                stall.stock +=
                    sales.iter().find(|it| it.good == stall.good).map_or(0, |it| it.count);
            }
            let means = Means { room, to_spend: purse + till, to_earn: target.money };
            let load = best_load(self.world, &on_offer, &after_sales, means);
            let gain = profit_of(&sales) + profit_of(&load);
            let mut best =
                Venture { to, load, onward: Vec::new(), hourly_gain: 3600.0 * gain / time };
            let others = candidates.iter().filter(|it| it.site.id() != target.site.id());
            let others = others.map(|it| {
                let is_on_one_map = it.site.place().map == target.site.place().map;
                let direct = it.site.place().distance(target.site.place());
                (
                    &it.stalls[..],
                    it.money,
                    if is_on_one_map { direct } else { it.metres + target.metres },
                )
            });
            // What it brings counts only once, so a good is not carried there and straight on again.
            let mut for_sale = target.stalls.clone();
            for_sale.retain(|stall| best.load.iter().all(|lot| lot.good != stall.good));
            for (stalls, to_earn, metres) in others.chain([(here, till, target.metres)]) {
                let (room, to_spend) = (group.capacity(), purse + target.money);
                let means = Means { room, to_spend, to_earn };
                let onward = best_load(self.world, &for_sale, stalls, means);
                let both =
                    3600.0 * (gain + profit_of(&onward)) / (time + seconds(metres) + CALL_TIME);
                if both > best.hourly_gain {
                    (best.hourly_gain, best.onward) = (both, onward);
                }
            }
            best
        };
        let mut ventures: Vec<Venture<'a>> = candidates.iter().enumerate().map(venture).collect();
        ventures.sort_by(|one, other| other.hourly_gain.total_cmp(&one.hourly_gain));
        ventures
    }

    pub(super) fn choose(&mut self, group: Group<'a>, caravan: &mut Caravan) -> Step {
        let last = caravan.books.last_market.and_then(|site| self.world.site(site));
        let here = last.filter(|site| self.can_trade_at(group, *site));
        let stalls = here.map(|site| self.markets.stalls(site)).unwrap_or_default();
        let candidates = self.candidates(group, here.map(Site::id));
        let till = here.map_or(0, |site| self.markets.money_of(site.id()));
        let mut ventures = self.ventures(group, caravan, (&stalls, till), &candidates);
        // One that is out on the road goes to some market, even if that gains it nothing.
        let is_worth_it = |venture: &Venture<'_>| {
            let seen =
                self.memory.beliefs.last_visit(group.side(), candidates[venture.to].site.id());
            let is_stale = seen.is_none_or(|time| time + STALE_AFTER <= self.now);
            venture.hourly_gain > self.settings.wage || here.is_none() || is_stale
        };
        ventures.retain(is_worth_it);
        let mut hindrance =
            if candidates.is_empty() { Hindrance::NoMarket } else { Hindrance::NoProfit };
        for venture in ventures {
            let target = &candidates[venture.to];
            match caravan.ways.get(&target.site.id()) {
                Some(Way::Takes(_)) => return self.commit(group, caravan, here, target, &venture),
                Some(Way::Dangerous) => hindrance = Hindrance::Danger,
                Some(Way::Closed) if hindrance == Hindrance::Danger => {}
                Some(Way::Closed) => hindrance = Hindrance::NoWay,
                None => return self.ask_the_way(group, caravan, target.site),
            }
        }
        self.wait(group, hindrance)
    }

    fn ask_the_way(&mut self, group: Group<'a>, caravan: &mut Caravan, to: Site<'a>) -> Step {
        if self.memory.working.requests.len() >= MOST_TRIPS {
            return (Stage::Choosing, CHECK_FIGHT);
        }
        let stop = self.stop_in(group, to).filter(|it| self.view.senses.can_reach(group.id(), *it));
        let Some(stop) = stop else {
            caravan.ways.insert(to.id(), Way::Closed);
            return (Stage::Choosing, MOMENT);
        };
        let mut trip = Trip::of_group(group.id(), stop);
        trip.cautious = !self.world.at_odds_with(group.side()).is_empty();
        let ticket = self.commands.send(trip);
        self.memory.working.requests.insert(ticket, Request::Trip(group.id()));
        (Stage::Asking { to: to.id(), ticket }, CHECK_AWAY)
    }

    /// Lets the rest of its side count on a venture, and begins it.
    fn commit(
        &mut self,
        group: Group<'a>,
        caravan: &mut Caravan,
        here: Option<Site<'a>>,
        target: &Candidate<'a>,
        venture: &Venture<'a>,
    ) -> Step {
        let to = target.site.id();
        let intent = |lot: &Lot<'_>, sign: i64| Intent {
            site: to,
            good: lot.good.into(),
            count: sign * lot.count as i64,
        };
        let carried = Self::sales_at(group, caravan, target);
        let sold = carried.iter().chain(&venture.load).map(|lot| intent(lot, 1));
        caravan.intents = sold.chain(venture.onward.iter().map(|lot| intent(lot, -1))).collect();
        let Some(here) = here else { return self.set_out(group, caravan, to) };
        let list = venture.load.iter().rev().map(|lot| (lot.good.into(), lot.count)).collect();
        (Stage::Buying { at: here.id(), to, list }, MOMENT)
    }
}
