//! Making up garrisons, and giving up what cannot be held.

use alloc::vec::Vec;

use alife_world::{SiteId, Span};

use super::Turn;
use super::draft::{Candidate, Purpose, first_with, strength_of};
use super::operations::NewOperation;
use crate::memory::{Duty, Participant};
use crate::messages::Objective;
use crate::news::{OperationKind, Phase};
use crate::plan::Decision;

/// A garrison that is short by less than this share of what it needs is left as it is.
const TOLERANCE: f64 = 0.15;
/// Help that is more seconds away than this cannot save a site that is about to be attacked.
const IN_TIME: f64 = 1500.0;
/// A group that is posted to a site counts as its garrison within this many metres.
const PRESENT_WITHIN: f64 = 1500.0;
/// Reinforcements come from at most so many seconds away.
const FARTHEST: f64 = 4.0 * 3600.0;
/// A site that was given up is left alone for this long.
const GIVEN_UP_FOR: Span = Span::from_mins(40);
/// A garrison leaves before a threat of so many times its strength.
const HOPELESS: f64 = 4.5;
/// A smaller threat than this, in squads, is no reason to leave.
const LEAST_THREAT_TO_LEAVE: f64 = 4.0;

impl<'a> Turn<'a> {
    pub(super) fn defend(&mut self, site: SiteId) {
        let Some(state) = self.site(site).filter(|_| self.may_post_to(site)) else {
            return self.change_site(site, |state| state.decision = Decision::Forbidden);
        };
        let (place, threat, keeps, needs) = (state.place, state.threat, state.keeps, state.needs);
        // Those who have just taken it are about to be its garrison.
        let is_being_taken = state.attack.is_some();
        let decision =
            if self.now < self.belief(site).given_up_until || self.give_up_if_hopeless(site) {
                Decision::GivenUp
            } else if is_being_taken {
                Decision::Held
            } else {
                if threat > 0.0 {
                    self.reinforce(site, Purpose::Relief, keeps);
                }
                if self.reinforce(site, Purpose::Garrison, needs) {
                    Decision::Held
                } else {
                    Decision::Undermanned
                }
            };
        self.change_site(site, |state| state.decision = decision);
        self.call_for_defensive_fire(site, place, threat);
        self.call_for_goods(site, place);
    }

    /// Sends spare groups until a site has so much strength, and says whether it then about has.
    fn reinforce(&mut self, site: SiteId, purpose: Purpose, strength: f64) -> bool {
        let Some(place) = self.site(site).map(|state| state.place) else { return true };
        let missing = strength - self.memory.forces.posted(site);
        if missing <= TOLERANCE * strength {
            return true;
        }
        let candidates = self.draft((site, place), purpose, (missing, FARTHEST));
        let sent = first_with(&candidates, missing);
        for candidate in sent {
            self.post(candidate.group.id(), site, purpose == Purpose::Relief);
        }
        if purpose == Purpose::Relief {
            self.memory.durable.counts.reinforcements += sent.len() as u64;
        }
        missing - strength_of(sent) <= TOLERANCE * strength
    }

    /// Withdraws a garrison that would be overrun, with all the help that could come in time.
    fn give_up_if_hopeless(&mut self, site: SiteId) -> bool {
        let Some(state) = self.site(site) else { return false };
        let (place, threat) = (state.place, state.threat);
        let hopeless = HOPELESS * self.settings.boldness;
        if threat < LEAST_THREAT_TO_LEAVE || state.is(Objective::Priority) {
            return false;
        }
        let garrison: Vec<Candidate<'a>> = self
            .surplus(site, 0.0, threat)
            .into_iter()
            .filter(|(group, unit)| {
                unit.duty == Duty::Post(site) && group.place().distance(place) <= PRESENT_WITHIN
            })
            .map(|(group, unit)| Candidate {
                group,
                strength: unit.strength(),
                seconds: 0.0,
                by_way_of: site,
            })
            .collect();
        let present = strength_of(&garrison);
        if threat < hopeless * present || garrison.iter().any(|it| it.group.is_engaged()) {
            return false;
        }
        let help = strength_of(&self.draft((site, place), Purpose::Relief, (threat, IN_TIME)));
        let Some((_, refuge)) =
            self.refuge_from(site).filter(|_| threat >= hopeless * (present + help))
        else {
            return false;
        };
        self.belief_mut(site).given_up_until = self.now + GIVEN_UP_FOR;
        self.change_site(site, |state| (state.keeps, state.needs) = (0.0, 0.0));
        let participants =
            garrison.iter().map(|it| Participant::new(it.group.id(), refuge)).collect();
        let kind = OperationKind::Withdrawal;
        let operation =
            NewOperation { kind, site, at: place, participants, enemy: threat, needs: present };
        self.start_operation(operation, Phase::Withdraw, super::operations::WITHDRAWAL_LASTS);
        true
    }

    /// The nearest other site of its own that it means to hold.
    pub(super) fn refuge_from(&self, site: SiteId) -> Option<(SiteId, alife_world::Place)> {
        let mut around = self.sites_around(site).into_iter().map(|it| it.site);
        let refuge = around.find(|other| *other != site && self.is_worth_holding(*other))?;
        Some((refuge, self.site(refuge)?.place))
    }

    pub(super) fn is_worth_holding(&self, site: SiteId) -> bool {
        self.may_post_to(site)
            && self.now >= self.belief(site).given_up_until
            && !self.is_too_costly(site)
    }
}
