//! One sale between a market and a customer: its checks, and the commands that make it.

use alloc::format;
use alloc::string::String;

use alife_core::MAX_ID;
use alife_world::{Command, Entity, Site, SiteId};

use crate::market::{Markets, Quote, Stall};
use crate::messages::{Buy, Sell, Traded};

impl<'a> Markets<'a> {
    /// A market and its stall of a good, or why there is none.
    fn find(self, site: SiteId, good: &str) -> Result<(Site<'a>, Stall<'a>), String> {
        let site = self.world.site(site).ok_or_else(|| format!("there is no site {site}"))?;
        let stall = self.stall(site, good);
        Ok((site, stall.ok_or_else(|| format!("`{}` does not trade in `{good}`", site.name()))?))
    }

    pub(crate) fn quote(self, site: SiteId, good: &str, count: u64) -> Result<Quote, String> {
        let (site, stall) = self.find(site, good)?;
        let buying = (count <= stall.stock).then(|| stall.cost(count)).filter(|it| *it <= MAX_ID);
        let selling = (count <= MAX_ID - stall.stock).then(|| stall.proceeds(count));
        Ok(Quote { buying, selling: selling.filter(|it| *it <= self.money_of(site.id())) })
    }

    /// How many of a good a customer has, which for a group is its cargo.
    fn held_by(self, customer: Entity, good: &str) -> u64 {
        match customer {
            Entity::Group(id) => {
                self.world.group(id).and_then(|it| it.cargo().get(good).copied()).unwrap_or(0)
            }
            _ => self.world.goods_count(customer, good),
        }
    }

    fn check_customer(self, customer: Entity, count: u64) -> Result<(), String> {
        if !self.world.contains(customer) {
            Err(format!("there is no {customer}"))
        } else if matches!(customer, Entity::Site(_) | Entity::Zone(_)) {
            Err("a customer is a player, a group, a member or a vehicle".into())
        } else if count == 0 {
            Err("a deal needs a `count` of 1 or more".into())
        } else {
            Ok(())
        }
    }

    /// The sale that a purchase would be, or why it cannot be made.
    pub(crate) fn purchase(self, order: &Buy) -> Result<Traded, String> {
        let Buy { customer, site, ref good, count, limit } = *order;
        self.check_customer(customer, count)?;
        let (market, stall) = self.find(site, good)?;
        if count > stall.stock {
            return Err(format!(
                "`{}` has {} of `{good}`, not {count}",
                market.name(),
                stall.stock
            ));
        }
        let (paid, money) = (stall.cost(count), self.money_of(customer));
        let group = if let Entity::Group(id) = customer { self.world.group(id) } else { None };
        let room = group.map_or(MAX_ID - self.held_by(customer, good), |it| it.room_for(good));
        if let Some(limit) = limit.filter(|limit| paid > *limit) {
            Err(format!("{count} of `{good}` cost {paid}, which is over the limit of {limit}"))
        } else if paid > money {
            Err(format!("{count} of `{good}` cost {paid}, and {customer} has {money}"))
        } else if count > room || paid > MAX_ID - self.money_of(site) {
            Err(format!("{customer} has room for {room} of `{good}`, not {count}"))
        } else {
            let (buyer, seller, at) = (customer, site.into(), market.place());
            Ok(Traded { site, buyer, seller, good: good.clone(), count, paid, at })
        }
    }

    /// The same for a sale to a market.
    pub(crate) fn sale(self, order: &Sell) -> Result<Traded, String> {
        let Sell { customer, site, ref good, count, limit } = *order;
        self.check_customer(customer, count)?;
        let (market, stall) = self.find(site, good)?;
        let held = self.held_by(customer, good);
        if count > held {
            return Err(format!("{customer} has {held} of `{good}`, not {count}"));
        }
        let (paid, money) = (stall.proceeds(count), self.money_of(site));
        if let Some(limit) = limit.filter(|limit| paid < *limit) {
            Err(format!("{count} of `{good}` fetch {paid}, which is under the limit of {limit}"))
        } else if paid > money {
            Err(format!("{count} of `{good}` fetch {paid}, and `{}` has {money}", market.name()))
        } else if count > MAX_ID - stall.stock || paid > MAX_ID - self.money_of(customer) {
            Err(format!("nobody can hold more than {MAX_ID} of one good"))
        } else {
            let (buyer, seller, at) = (site.into(), customer, market.place());
            Ok(Traded { site, buyer, seller, good: good.clone(), count, paid, at })
        }
    }

    /// The commands that make a sale. A group's goods are loaded or delivered, as a hauler's are.
    pub(crate) fn commands_for(self, sale: &Traded) -> [Command; 2] {
        let Traded { buyer, seller, ref good, count, paid, .. } = *sale;
        let goods = match (buyer, seller) {
            (Entity::Group(group), _) => Command::load_goods(group, seller, Some(good), count),
            (_, Entity::Group(group)) => Command::deliver_goods(group, buyer, Some(good), count),
            _ => Command::move_goods(seller, buyer, good, count),
        };
        [Command::move_goods(buyer, seller, &self.settings.money, paid), goods]
    }
}
