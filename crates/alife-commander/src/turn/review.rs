//! Beginning a review, and putting its steps in order.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_world::{Ban, Command, Site, SiteId};

use super::Turn;
use crate::memory::{Holder, SiteState, Step, Totals};
use crate::messages::Objective;
use crate::plan::Decision;
use crate::settings::Style;

/// The most groups with no site that one review tries to place.
const MOST_PLACED: usize = 4096;

impl Turn<'_> {
    pub(super) fn begin_review_if_due(&mut self) {
        let working = &self.memory.working;
        let is_due =
            working.last_review.is_none_or(|last| self.now >= last + self.settings.reaction_time);
        let has_first_groups =
            self.memory.durable.began.is_none() && self.memory.forces.fighting_groups() > 0;
        if !(is_due || has_first_groups) || !working.agenda.is_empty() {
            return;
        }
        self.memory.working.last_review = Some(self.now);
        if self.memory.durable.began.is_some() && !self.world.keeps_contacts(self.side) {
            self.commands.push(Command::keep_contacts(self.side_name(), true));
        }
        self.list_sites();
        self.count_operations();
        let unplaced = self.memory.forces.unplaced().iter().take(MOST_PLACED);
        let working = &mut self.memory.working;
        if !working.sites.is_empty() {
            working.to_check.extend(unplaced);
        }
        let unlinked = working.sites.iter().filter(|(_, state)| !state.is_linked);
        working.agenda.extend(unlinked.map(|(site, _)| Step::Link(*site)));
        working.agenda.extend(working.sites.keys().map(|site| Step::Survey(*site)));
        working.agenda.extend(working.sites.keys().map(|site| Step::Assess(*site)));
        working.agenda.push_back(Step::Rank);
    }

    pub(super) fn take_step(&mut self, step: Step) {
        self.spend(2);
        match step {
            Step::Link(site) => self.link(site),
            Step::Survey(site) => self.survey(site),
            Step::Assess(site) => self.assess(site),
            Step::Rank => self.rank(),
            Step::FindWaysToFront => self.find_ways_to_front(),
            Step::Defend(site) => self.defend(site),
            Step::Scout(site) => self.consider_scouting(site),
            Step::Attack(site) => self.consider_attack(site),
            Step::Secure(site) => self.consider_errands(site),
            Step::MoveReserves(site) => self.move_reserves(site),
            Step::Buy => self.buy(),
            Step::OfferMissions => self.offer_missions(),
        }
    }

    /// What the settings and the host say of sites. The host's word stands.
    fn objectives(&self) -> BTreeMap<SiteId, Objective> {
        let mut all = BTreeMap::new();
        let settings = self.settings;
        for (names, objective) in [
            (&settings.objectives, Objective::Priority),
            (&settings.forbidden, Objective::Forbidden),
        ] {
            let sites = names.iter().filter_map(|name| self.world.site_named(name));
            all.extend(sites.map(|site| (site.id(), objective)));
        }
        all.extend(&self.memory.durable.objectives);
        all
    }

    fn holder_of(&self, site: SiteId) -> Holder {
        match self.known.site_owner(site) {
            None => Holder::Nobody,
            Some(side) if side == self.side => Holder::Own,
            Some(side) if self.world.enemies_of(self.side).contains(side) => Holder::Enemy,
            Some(_) => Holder::Other,
        }
    }

    /// Brings the list of its area's sites up to date, with who is believed to hold each.
    fn list_sites(&mut self) {
        let (world, area, objectives) = (self.world, &self.settings.area, self.objectives());
        let mut in_area: Vec<Site<'_>> = Vec::new();
        if area.around.is_empty() {
            in_area.extend(world.sites());
        } else {
            for centre in area.around.iter().filter_map(|name| world.site_named(name)) {
                world.for_each_site_within(centre.place(), area.radius, |site, _| {
                    in_area.push(site)
                });
            }
            let priorities = objectives.iter().filter(|(_, it)| **it == Objective::Priority);
            in_area.extend(priorities.filter_map(|(site, _)| world.site(*site)));
        }
        self.spend(2 * in_area.len() as u64);
        let mut listed: Vec<(Site<'_>, Holder)> = in_area
            .into_iter()
            .map(|site| (site, self.holder_of(site.id())))
            .filter(|(site, holder)| {
                *holder == Holder::Own || !self.settings.spared.iter().any(|it| it == site.kind())
            })
            .collect();
        listed.sort_unstable_by_key(|(site, _)| site.id());
        listed.dedup_by_key(|(site, _)| site.id());

        let is_listed =
            |id: &SiteId| listed.binary_search_by_key(id, |(site, _)| site.id()).is_ok();
        let gone: Vec<SiteId> =
            self.memory.working.sites.keys().copied().filter(|id| !is_listed(id)).collect();
        gone.into_iter().for_each(|site| self.forget_site(site));

        let mut totals = Totals::default();
        for (site, holder) in listed {
            let is_banned = world.forbids(Ban::Entry, self.side, site.place());
            let state = self
                .memory
                .working
                .sites
                .entry(site.id())
                .or_insert_with(|| SiteState::new(site.place(), holder));
            let was_own = core::mem::replace(&mut state.holder, holder) == Holder::Own;
            (state.place, state.radius) = (site.place(), site.radius());
            state.owner = self.known.site_owner(site.id());
            state.objective = if is_banned {
                Some(Objective::Forbidden)
            } else {
                objectives.get(&site.id()).copied()
            };
            (state.attack, state.scout, state.errand) = (None, None, None);
            totals.own_sites += u32::from(holder == Holder::Own);
            totals.hostile_sites += u32::from(holder == Holder::Enemy);
            if was_own != (holder == Holder::Own) {
                state.decision = Decision::Distant;
                state.defenders.clear();
                self.on_changed_hands(site.id(), was_own);
            }
        }
        self.memory.working.totals = totals;
    }

    /// Takes a site for its own at once, when an operation finds that it is.
    pub(super) fn note_capture(&mut self, site: SiteId) {
        let side = self.side;
        if self.site(site).is_some_and(|state| state.holder != Holder::Own) {
            self.change_site(site, |state| {
                (state.holder, state.owner, state.decision) =
                    (Holder::Own, Some(side), Decision::Held);
                state.defenders.clear();
            });
            self.on_changed_hands(site, false);
        }
    }

    fn on_changed_hands(&mut self, site: SiteId, is_lost: bool) {
        let now = self.now;
        if is_lost {
            // Whoever was seen coming is taken to be there.
            let threat = super::believed_threat(&self.belief(site), now);
            let belief = self.belief_mut(site);
            (belief.defence, belief.looked) = (threat.max(0.5), Some(now));
            self.memory.working.to_check.extend(self.memory.forces.at(site, None));
        } else {
            let belief = self.belief_mut(site);
            (belief.defence, belief.looked, belief.given_up_until) = (0.0, None, now);
        }
    }

    fn forget_site(&mut self, site: SiteId) {
        let Some(state) = self.memory.working.sites.remove(&site) else { return };
        for link in state.links {
            self.change_site(link.to, |neighbour| {
                neighbour.links.retain(|back| back.to != site);
                neighbour.is_linked = false;
            });
        }
        self.memory.working.to_check.extend(self.memory.forces.at(site, None));
        if !self.world.contains(site) {
            self.memory.durable.beliefs.remove(&site);
            self.memory.durable.objectives.remove(&site);
        }
    }

    /// Notes at each site the operations that are under way there, so that none is planned twice.
    fn count_operations(&mut self) {
        self.spend(self.memory.durable.operations.len() as u64);
        let working = &mut self.memory.working;
        for operation in self.memory.durable.operations.values() {
            working.note_operation(operation);
        }
    }

    /// Lists the steps that give orders, the most pressing first.
    fn rank(&mut self) {
        if self.memory.forces.fighting_groups() > 0 && self.memory.durable.began.is_none() {
            self.memory.durable.began = Some(self.now);
            self.memory.durable.last_attack = self.now;
            // Its first review only took stock. The next one knows its strength and its front.
            self.memory.working.last_review = None;
            return;
        }
        let sites = &self.memory.working.sites;
        self.spend(4 * sites.len() as u64);
        let by_score = |mut scored: Vec<(f64, SiteId)>| {
            scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            scored.into_iter().map(|(_, site)| site).collect::<Vec<_>>()
        };
        let own = sites.iter().filter(|(_, state)| state.holder == Holder::Own);
        let urgency = |site: SiteId, state: &SiteState| {
            let posted = self.memory.forces.posted(site);
            10.0 * (state.keeps - posted).max(0.0) + state.needs - posted
        };
        let own = by_score(own.map(|(site, state)| (urgency(*site, state), *site)).collect());
        let targets = sites.keys().filter_map(|site| Some((self.worth_of_target(*site)?, *site)));
        let targets = by_score(targets.collect());
        // Scouts who are left over go behind the lines.
        let is_behind_lines = |(site, state): &(&SiteId, &SiteState)| {
            let is_next_to_front =
                state.links.iter().any(|link| self.site(link.to).is_some_and(|it| it.is_front));
            self.settings.style == Style::Invade
                && state.holder.can_be_taken()
                && is_next_to_front
                && self.worth_of_target(**site).is_none()
        };
        let behind_lines: Vec<SiteId> =
            sites.iter().filter(is_behind_lines).map(|(site, _)| *site).collect();
        let occupied =
            sites.keys().filter(|site| self.memory.forces.at(**site, None).next().is_some());
        let occupied: Vec<SiteId> = occupied.copied().collect();

        self.begin_search_from_front();
        let agenda = &mut self.memory.working.agenda;
        agenda.push_back(Step::FindWaysToFront);
        agenda.extend(targets.iter().chain(&behind_lines).copied().map(Step::Scout));
        agenda.extend(own.iter().copied().map(Step::Defend));
        agenda.extend(targets.iter().copied().map(Step::Attack));
        agenda.extend(own.iter().chain(&targets).copied().map(Step::Secure));
        agenda.extend(occupied.into_iter().map(Step::MoveReserves));
        agenda.extend([Step::Buy, Step::OfferMissions]);
    }
}
