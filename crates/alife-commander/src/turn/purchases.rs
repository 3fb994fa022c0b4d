//! Buying the groups that it lacks, out of its sites' stock.

use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{Command, GroupId, NewGroup, SiteId, Source, Span};

use super::{ROLE, Turn};
use crate::memory::Request;
use crate::plan::Decision;

/// Unless it is given a limit, it stops buying at no fewer groups than this.
const LEAST_LIMIT: u32 = 24;
/// It saves up for the kind that it lacks most for this long, and then takes what it can pay for.
const SAVES_FOR: Span = Span::from_hours(1);
/// No group is raised where an enemy is known to be within this many metres of a site's edge.
pub(super) const CLEARANCE: f64 = 600.0;
/// A site keeps so many hours of its upkeep.
const UPKEEP_KEPT: f64 = 2.0;
/// A review buys one group, and one more for each so many that it has.
const GROUPS_FOR_A_PURCHASE: usize = 50;

/// A kind of group that it could buy.
pub(super) struct Offer {
    pub(super) faction: String,
    pub(super) template: String,
    pub(super) price: u64,
    /// How many it has, and its share of the force that it wants.
    pub(super) has: u32,
    share: u32,
}

impl Turn<'_> {
    fn most_groups(&self) -> usize {
        let given: u32 = self.memory.durable.kinds.iter().map(|kind| kind.given).sum();
        self.settings.most_groups.unwrap_or((given + given / 2).max(LEAST_LIMIT)) as usize
    }

    /// Whether something is left undone for want of groups, when all that it has were offered for it.
    fn lacks_groups(&self) -> bool {
        let mut decisions = self.memory.working.sites.values().map(|state| state.decision);
        self.is_insurgent()
            || self.memory.forces.fighting_groups() == 0
            || decisions.any(|it| {
                matches!(it, Decision::Undermanned | Decision::TooStrong | Decision::GivenUp)
            })
    }

    fn offers(&self) -> Vec<Offer> {
        let (kinds, forces) = (&self.memory.durable.kinds, &self.memory.forces);
        let offer = |faction: &str, template: &str, share: u32| {
            let price = self.world.template_price(template).ok()?;
            let same = kinds.iter().enumerate().filter(|(_, kind)| kind.template == template);
            let has = same.map(|(position, _)| forces.of_kind(position)).sum();
            let is_known = self.world.factions().iter().any(|it| it.name == faction);
            is_known.then(|| Offer {
                faction: faction.into(),
                template: template.into(),
                price,
                has,
                share,
            })
        };
        let mut offers: Vec<Offer> = Vec::new();
        for template in &self.settings.buys {
            // A template that is listed twice has twice the share.
            match offers.iter_mut().find(|it| it.template == *template) {
                Some(known) => known.share += 1,
                None => offers.extend(offer(self.faction, template, 1)),
            }
        }
        if self.settings.buys.is_empty() {
            let given = kinds.iter().filter(|kind| kind.given > 0);
            offers
                .extend(given.filter_map(|kind| offer(&kind.faction, &kind.template, kind.given)));
        }
        offers
    }

    /// Its sites that have some of a good to spend, with how much. Those at the front come first.
    fn purses(&self, good: &str) -> Vec<(SiteId, u64)> {
        let sites = &self.memory.working.sites;
        self.spend(sites.len() as u64);
        let purse = |id: SiteId| {
            let site = self.world.site(id).filter(|site| site.owner() == Some(self.side))?;
            let kept = site.economy().upkeep.get(good).map_or(0.0, |rate| rate * UPKEEP_KEPT);
            let stock = self.world.goods_count(id, good).saturating_sub(kept as u64);
            (stock > 0).then_some((id, stock))
        };
        let mut purses: Vec<_> =
            sites.keys().copied().filter(|it| self.may_post_to(*it)).filter_map(purse).collect();
        purses.sort_by_key(|(site, _)| !self.site(*site).is_some_and(|state| state.is_front));
        purses
    }

    pub(super) fn buy(&mut self) {
        // Scouts are parts of other groups, and go back to them.
        let groups = self
            .memory
            .forces
            .all()
            .len()
            .saturating_sub(self.memory.working.totals.scouting as usize);
        let room =
            self.most_groups().saturating_sub(groups).min(1 + groups / GROUPS_FOR_A_PURCHASE);
        if room == 0 || !self.lacks_groups() {
            self.memory.durable.last_purchase = self.now;
            return;
        }
        let good = self.settings.good.as_deref().unwrap_or(&self.world.settings().supplies.good);
        let (mut offers, mut purses) = (self.offers(), self.purses(good));
        let has_saved_long = self.now - self.memory.durable.last_purchase >= SAVES_FOR;
        for _ in 0..room {
            let fullness = |it: &Offer| (f64::from(it.has) + 0.5) / f64::from(it.share);
            offers.sort_by(|a, b| fullness(a).total_cmp(&fullness(b)));
            let considered = if has_saved_long { offers.len() } else { offers.len().min(1) };
            if !offers[..considered].iter_mut().any(|offer| self.buy_one(offer, good, &mut purses))
            {
                return;
            }
            self.memory.durable.last_purchase = self.now;
        }
    }

    /// Buys one group at the first site that can pay for it. That site buys no other in this review.
    fn buy_one(&mut self, offer: &mut Offer, good: &str, purses: &mut Vec<(SiteId, u64)>) -> bool {
        let Ok(mode) = self.world.template_mode(&offer.template) else { return false };
        self.spend(purses.len() as u64 / 4);
        if self.recruits_in_towns() {
            return self.recruit(offer, good, purses);
        }
        let found = purses
            .iter()
            .enumerate()
            .filter(|(_, (_, stock))| *stock >= offer.price)
            .take(16)
            .find_map(|(position, (site, _))| {
                let state = self.site(*site)?;
                let is_clear = self.enemies_near(state.place, state.radius + CLEARANCE).is_empty();
                let ground = self.view.senses.standing_near(mode, state.place, state.radius);
                Some((position, ground.filter(|_| is_clear)?))
            });
        let Some((position, ground)) = found else { return false };
        let (site, _) = purses.remove(position);
        let group = NewGroup::new(&offer.template, &offer.faction, ground).role(ROLE);
        let ticket = self.commands.send(Command::buy_group(
            site,
            group.source(Source::Replacement),
            Some(good),
            None,
        ));
        self.memory.working.tickets.insert(ticket, Request::Purchase);
        offer.has += 1;
        true
    }

    pub(super) fn on_bought(&mut self, id: GroupId) {
        let Some(group) = self.world.group(id) else { return };
        let unit = self.enlist(group, false);
        self.memory.forces.insert(id, unit);
        self.memory.working.to_check.insert(id);
        self.memory.durable.counts.bought += 1;
    }
}
