//! Markets' starting funds, and the passing of money from rich markets to poor ones.

use alloc::vec::Vec;

use alife_world::{Command, Entity, Site, SiteId};

use super::Turn;

impl<'a> Turn<'a> {
    /// Gives each new market that has no money its share. This is all the money that trade creates.
    pub(crate) fn fund_new_markets(&mut self) {
        let working = &mut self.memory.working;
        let mut sites = core::mem::take(&mut working.changed_sites);
        if !core::mem::replace(&mut working.has_started, true) {
            sites.extend(self.world.sites().map(Site::id));
        }
        for site in sites.into_iter().filter_map(|site| self.world.site(site)) {
            let is_new = self.markets.is_market(site) && self.memory.funded.insert(site.id());
            if is_new && self.settings.funds && self.markets.money_of(site.id()) == 0 {
                let funds = self.markets.share(site) as i64;
                self.changed.insert(site.id().into());
                self.commands.push(Command::add_goods(site.id(), &self.settings.money, funds));
            }
        }
    }

    /// Stands for all the rest of the towns' dealings. Without it, a town that only buys would run
    /// out of money, and its trade would stop for good.
    pub(super) fn level_money(&mut self) {
        let markets = self.world.sites().filter(|site| self.markets.is_market(*site));
        let mut funds: Vec<(SiteId, f64, f64)> = markets
            .map(|it| {
                (it.id(), self.markets.money_of(it.id()) as f64, self.markets.share(it) as f64)
            })
            .collect();
        funds.sort_unstable_by_key(|(site, ..)| *site);
        self.spend(30 * funds.len() as u64);
        let (money, shares) =
            funds.iter().fold((0.0, 0.0), |sums, it| (sums.0 + it.1, sums.1 + it.2));
        // A setting may have made markets of sites that were none.
        let new =
            funds.iter().map(|(site, ..)| *site).filter(|it| !self.memory.funded.contains(it));
        self.memory.working.changed_sites.extend(new);
        let due = |(site, has, share): &(SiteId, f64, f64)| {
            (
                *site,
                (self.settings.levelling * (has - money * share / f64::max(shares, 1.0))) as i64,
            )
        };
        let (mut givers, mut takers): (Vec<_>, Vec<_>) =
            funds.iter().map(due).filter(|(_, due)| *due != 0).partition(|(_, due)| *due > 0);
        while let Some((giver, taker)) = givers.last_mut().zip(takers.last_mut()) {
            let count = giver.1.min(-taker.1);
            self.commands.push(Command::move_goods(
                giver.0,
                taker.0,
                &self.settings.money,
                count as u64,
            ));
            self.changed.extend([giver.0, taker.0].map(Entity::from));
            (giver.1, taker.1) = (giver.1 - count, taker.1 + count);
            givers.pop_if(|(_, due)| *due == 0);
            takers.pop_if(|(_, due)| *due == 0);
        }
    }
}
