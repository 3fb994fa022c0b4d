//! What each role does when nothing else calls.

use alife_world::{Group, Order, Place, Site, SiteId};

use super::{goods, hunt, regroup};
use crate::errand::Errand;
use crate::input::{RuleInput, is_inside, is_short_of_supplies};
use crate::output::RuleOutput;
use crate::role::Role;

/// How far a group wanders where there is no site to go to, in metres.
const WANDER_RANGE: f64 = 1000.0;
/// A roamer avoids an enemy's site if the believed threat on the way is over this many squads.
const TOLERATED_THREAT: f64 = 0.25;

/// One group's choice of its next errand.
pub(super) struct Choice<'a, 's> {
    pub(super) input: &'a RuleInput<'s>,
    pub(super) group: Group<'s>,
    /// Whether its last errand failed. It then picks at random, or it would fail the same way
    /// again.
    pub(super) is_thwarted: bool,
}

impl<'s> Choice<'_, 's> {
    /// Gives the group its next errand. Each method that this calls returns `None` if it finds
    /// none.
    pub(super) fn make(&self, output: &mut RuleOutput<'_>, role: Role) {
        let chosen = self.regroup_or_resupply(output).or_else(|| match role {
            Role::Advance => self.advance(output),
            Role::Roam => self.roam(output),
            Role::Guard => self.guard(output),
            Role::Scavenge => self.scavenge(output).or_else(|| self.roam(output)),
            Role::Hunt => self.hunt(output).or_else(|| self.roam(output)),
        });
        if chosen.is_none() {
            output.halt(self.group, Errand::Rest, output.idle_time());
        }
    }

    /// The cheapest site that the group can get into, and a spot in it. A thwarted group ignores
    /// the costs.
    fn choose_site(
        &self,
        range: f64,
        cost: impl Fn(Site<'s>, f64) -> Option<f64>,
    ) -> Option<(SiteId, Place)> {
        let best = self.input.best_site(self.group, range, |site, distance| {
            cost(site, distance)
                .map(|cost| if self.is_thwarted { self.random_cost(site) } else { cost })
        });
        best.map(|(site, spot)| (site.id(), spot))
    }

    /// A random cost from 0 to 1, which is the same for a site however often it is asked in this
    /// tick.
    fn random_cost(&self, site: Site<'_>) -> f64 {
        self.input.rolls("whim", self.group.id().get()).subject(site.id().get()).fraction()
    }

    fn send_to_site(
        &self,
        output: &mut RuleOutput<'_>,
        errand: fn(SiteId) -> Errand,
        (site, spot): (SiteId, Place),
    ) {
        output.send(self.group, errand(site), Order::move_to(spot));
    }

    /// Sends a remnant to join another group, or a group that is short of supplies to get more.
    fn regroup_or_resupply(&self, output: &mut RuleOutput<'_>) -> Option<()> {
        let Self { input, group, is_thwarted } = *self;
        if is_thwarted {
            return None;
        }
        regroup::send_to_merge(input, output, group).or_else(|| {
            let settings = input.settings_of(group);
            if !settings.look.resupply.include(group) || !is_short_of_supplies(group) {
                return None;
            }
            let depot = self.choose_site(settings.goods.range, |site, distance| {
                input.would_resupply(group, site).then_some(distance)
            });
            depot.map(|depot| self.send_to_site(output, Errand::Resupply, depot))
        })
    }

    fn advance(&self, output: &mut RuleOutput<'_>) -> Option<()> {
        let (settings, side) = (self.input.settings_of(self.group), self.group.side());
        let rules = Some(&settings.advance).filter(|rules| rules.enabled)?;
        let mut chance = self.input.chance.purpose("offensive").subject(side.index() as u64);
        // Each side begins its offensives at an offset of its own.
        let length = rules.offensive.as_micros();
        let offensive = self.input.now.as_micros().saturating_add(chance.below(length)) / length;
        let target = self.choose_site(rules.range, |site, distance| {
            if !self.input.would_capture(side, settings, site) {
                return None;
            }
            let crowding = rules.spread
                * f64::from(output.memory.assignments.site_counts(site.id(), side).all);
            let disfavour =
                rules.focus * chance.subject(offensive).subject(site.id().get()).fraction();
            Some(distance + crowding + disfavour)
        });
        target.map(|target| self.send_to_site(output, Errand::Advance, target))
    }

    fn guard(&self, output: &mut RuleOutput<'_>) -> Option<()> {
        let (settings, side) = (self.input.settings_of(self.group), self.group.side());
        let rules = Some(&settings.guard).filter(|rules| rules.enabled)?;
        let held = output.errand(self.group.id());
        let post = self.choose_site(rules.range, |site, distance| {
            let is_own_post = held == Some(Errand::Garrison(site.id()));
            let others = || {
                output
                    .memory
                    .assignments
                    .site_counts(site.id(), side)
                    .garrisoning
                    .saturating_sub(is_own_post.into())
            };
            (site.owner() == Some(side) && !settings.capture.spares(site))
                .then(|| distance + rules.spread * f64::from(others()))
        });
        match post {
            Some((site, _)) => output.garrison(self.group, site, rules.shift),
            None => self.advance(output)?,
        }
        Some(())
    }

    fn scavenge(&self, output: &mut RuleOutput<'_>) -> Option<()> {
        let Self { input, group, .. } = *self;
        let range = input.settings_of(group).goods.range;
        if input.is_carrying_goods(group) {
            let home = self.choose_site(range, |site, distance| {
                input.would_stow(group, site).then_some(distance)
            });
            return home.map(|home| self.send_to_site(output, Errand::Stow, home));
        }
        if let Some((holder, spot)) =
            goods::find_loot(input, output, group).filter(|_| !self.is_thwarted)
        {
            output.send(group, Errand::Collect(holder), Order::move_to(spot));
            return Some(());
        }
        let stash = self.choose_site(range, |site, distance| {
            let is_unclaimed =
                || output.memory.assignments.site_counts(site.id(), group.side()).all == 0;
            let is_unguarded = || !input.is_threatened(group.side(), site, 0.0);
            (input.would_loot(group, site) && is_unclaimed() && is_unguarded()).then_some(distance)
        });
        stash.map(|stash| self.send_to_site(output, Errand::Loot, stash))
    }

    fn hunt(&self, output: &mut RuleOutput<'_>) -> Option<()> {
        if self.is_thwarted { None } else { hunt::hunt(self.input, output, self.group) }
    }

    fn roam(&self, output: &mut RuleOutput<'_>) -> Option<()> {
        let Self { input, group, .. } = *self;
        let settings = input.settings_of(group);
        let rules = Some(&settings.roam).filter(|rules| rules.enabled)?;
        let known = input.known_to(group.side());
        let (here, enemies) = (group.place(), known.enemies());
        let is_hostile = |site| known.site_owner(site).is_some_and(|owner| enemies.contains(owner));
        let visit = self.choose_site(rules.range, |site, _| {
            let is_hostile = is_hostile(site.id());
            let is_barred = is_inside(group, site) || (is_hostile && settings.capture.spares(site));
            (!is_barred).then(|| self.random_cost(site) * if is_hostile { 3.0 } else { 1.0 })
        });
        let danger = visit.filter(|(site, _)| is_hostile(*site)).and_then(|(_, spot)| {
            let threat = known.threat_along(&[here, spot]);
            threat.worst.filter(|_| threat.peak > TOLERATED_THREAT)
        });
        let spot = match visit {
            Some((_, spot)) if danger.is_none() => spot,
            _ => self.stroll(rules.range.min(WANDER_RANGE), danger)?,
        };
        output.send(group, Errand::Roam, Order::move_to(spot));
        Some(())
    }

    /// A random place within a range, which does not lie toward a danger.
    fn stroll(&self, range: f64, danger: Option<Place>) -> Option<Place> {
        let Self { input, group, .. } = *self;
        let (here, mut rolls) = (group.place(), input.rolls("stroll", group.id().get()));
        let mut point = rolls.point_within(here.point, range);
        let step = point - here.point;
        if danger.is_some_and(|it| it.map == here.map && step.dot(it.point - here.point) > 0.0) {
            point = here.point - step;
        }
        input.way_near(group, Place::new(here.map, point))
    }
}
