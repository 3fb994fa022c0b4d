//! The garrison that each site needs.

use alife_world::{SiteId, Span};

use super::Turn;
use super::survey::{A_SQUAD, believed_threat};
use crate::fading::share_left;
use crate::memory::{Holder, SiteState};
use crate::messages::Objective;
use crate::plan::Decision;
use crate::settings::Style;

/// No site's garrison is more than this share of the whole force.
const LARGEST_GARRISON: f64 = 0.6;
/// A garrison is this share of the threat to its site, or the second of the strongest enemy next door.
const GARRISON_FOR_THREAT: f64 = 0.7;
const GARRISON_FOR_NEIGHBOUR: f64 = 0.2;
/// Spare groups make it up to so many times a threat that is known of now.
const RESERVES_FOR_THREAT: f64 = 1.2;
/// The share of its strength that holds the front at the start of a war, and the half-life of that.
const OPENING_GARRISONS: f64 = 0.9;
const OPENING_FADES: Span = Span::from_hours(1);
/// Each squad that is seen in an enemy's site frees so many from those garrisons.
const SEEN_COUNTS: f64 = 1.5;
/// The strength that any one group has.
const ANYONE: f64 = 0.1;

impl Turn<'_> {
    /// Whether so much has been lost at a site that no more is to be spent there for now.
    pub(super) fn is_too_costly(&self, site: SiteId) -> bool {
        let lost = self.belief(site).losses(self.now);
        let is_last = self.memory.working.totals.own_sites == 1 && self.may_post_to(site);
        lost > self.settings.loss_limit * (self.memory.forces.strength() + lost)
            && !is_last
            && !self.site(site).is_some_and(|state| state.is(Objective::Priority))
    }

    /// Works out the garrison that a site needs, and counts what it can spare.
    pub(super) fn assess(&mut self, site: SiteId) {
        let Some(state) = self.site(site) else { return };
        let (keeps, needs) = self.garrison_for(site, state);
        let forces = &self.memory.forces;
        self.memory.working.totals.spare += forces.posted(site) + forces.loose(site) - needs;
        let is_target = self.worth_of_target(site).is_some();
        self.change_site(site, |state| {
            (state.keeps, state.needs) = (keeps, needs);
            if state.holder == Holder::Other {
                state.decision = Decision::NotHostile;
            } else if state.holder.can_be_taken() && !is_target && state.attack.is_none() {
                state.decision = Decision::Distant;
            }
        });
    }

    /// What a site keeps whatever happens elsewhere, and what it needs against what may yet come.
    fn garrison_for(&self, site: SiteId, state: &SiteState) -> (f64, f64) {
        let (belief, settings) = (self.belief(site), self.settings);
        let is_priority = state.is(Objective::Priority);
        if !self.may_post_to(site)
            || self.now < belief.given_up_until
            || (self.is_insurgent() && !is_priority)
        {
            return (0.0, 0.0);
        }
        let (totals, forces) = (self.memory.working.totals, &self.memory.forces);
        let (groups, strength) = (forces.fighting_groups(), forces.strength());
        let is_occupier = settings.style == Style::Occupy;
        let least = if is_priority {
            (strength / 8.0).max(ANYONE)
        } else if state.is_front && groups >= 3 * totals.front_sites {
            A_SQUAD
        } else if groups >= 3 * totals.own_sites || (is_occupier && groups >= totals.own_sites) {
            ANYONE
        } else {
            0.0
        };
        if self.is_too_costly(site) {
            return (least, least);
        }
        let seen = GARRISON_FOR_THREAT * believed_threat(&belief, self.now) / settings.boldness;
        let seen = if seen < ANYONE { 0.0 } else { seen };
        let expected = if is_occupier {
            // Half of its strength is spread over all its sites, and twice as thickly at the front.
            let shares = f64::from(totals.own_sites + totals.front_sites).max(1.0);
            0.5 * strength / shares * if state.is_front { 2.0 } else { 1.0 }
        } else if state.is_front {
            self.expected_attack(state)
        } else {
            0.0
        };
        let most = LARGEST_GARRISON * strength;
        let keeps = least.max(seen.min(most));
        // Reserves come too late to dig in, so an enemy in sight is met with more, if that can be spared.
        let expected = expected.max(RESERVES_FOR_THREAT * libm::floor(state.threat));
        (keeps, keeps.max((expected / settings.boldness).min(most)))
    }

    /// The garrison of a front site against an attack that nobody has seen yet.
    fn expected_attack(&self, state: &SiteState) -> f64 {
        let neighbours = state.links.iter().filter_map(|link| Some((link.to, self.site(link.to)?)));
        let enemys = neighbours.filter(|(_, it)| it.holder == Holder::Enemy && it.attack.is_none());
        let next_door = enemys.map(|(site, _)| self.defence_of(site)).fold(0.0, f64::max);
        // At the start of a war it knows nothing, and expects the enemy to come in strength.
        let age = self.now - self.memory.durable.began.unwrap_or(self.now);
        let totals = self.memory.working.totals;
        let even_share = self.memory.forces.strength() / f64::from(totals.front_sites.max(1));
        let is_at_war = totals.hostile_sites > 0;
        let unaccounted =
            (1.0 - SEEN_COUNTS * totals.seen / self.memory.forces.strength().max(1.0)).max(0.0);
        let opening = if is_at_war {
            OPENING_GARRISONS * unaccounted * even_share * share_left(age, OPENING_FADES)
        } else {
            0.0
        };
        opening.max(GARRISON_FOR_NEIGHBOUR * next_door / self.impatience())
    }
}
