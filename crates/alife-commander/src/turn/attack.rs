//! Choosing what to take, and planning the assault.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_world::{GroupId, Place, Point, SiteId, Span};

use super::draft::{Candidate, Purpose, USUAL_DRAFT, first_with, strength_of};
use super::operations::NewOperation;
use super::{FOOT, Turn};
use crate::memory::{Holder, Participant, SiteState};
use crate::messages::Objective;
use crate::news::{OperationKind, Phase};
use crate::plan::Decision;
use crate::settings::Style;

/// An attack on a site that was lost within this long is a counter-attack, which may use the reserve.
const COUNTER_ATTACK_WITHIN: Span = Span::from_mins(90);
/// A site that could not be attacked is weighed again after this long, or on news of it.
const WEIGH_AGAIN: Span = Span::from_mins(5);
/// Groups come from at most so many seconds away, and an insurgent's from half as far.
const FARTHEST: f64 = 5.0 * 3600.0;
/// More than enough are sent only if they delay the assault by no more seconds than this.
const WORTH_WAITING: f64 = 1500.0;
/// It sends at most so many times the force that would do.
const MOST_OVERMATCH: f64 = 3.0;
/// A defence as strong as its whole army counts against a target as much as so many hours of marching.
const WEIGHT_OF_DEFENCE: f64 = 8.0;
/// A force gathers this many metres from the middle of its target, just out of a garrison's sight.
pub(super) const START_LINE: f64 = 1200.0;
/// It gathers no nearer than this to any site of an enemy's.
const NEAREST_START: f64 = 800.0;
/// A force of at least so many groups, against a defence of at least so many squads, comes from two sides.
const LEAST_TO_FLANK: (usize, f64) = (4, 3.0);
/// Each half gathers so many degrees to one side of the direct way.
const FLANK: f64 = 50.0;
/// The turns from the best bearing, in degrees, that are tried for a place to gather.
const TURNS: [f64; 7] = [0.0, 20.0, -20.0, 45.0, -45.0, 75.0, -75.0];
/// The share of its strength that an insurgent risks in one raid.
const LARGEST_RAID: f64 = 0.6;

impl<'a> Turn<'a> {
    /// What taking a site is worth for the time and the losses, if it is a target at all.
    pub(super) fn worth_of_target(&self, site: SiteId) -> Option<f64> {
        let state = self.site(site).filter(|state| state.holder.can_be_taken())?;
        let (belief, forces) = (self.belief(site), &self.memory.forces);
        let is_priority = state.is(Objective::Priority);
        let has_groups_near = forces.loose(site) > 0.0;
        let is_landless = self.memory.working.totals.own_sites == 0;
        let is_in_reach = match self.settings.style {
            Style::Invade => state.is_front || is_landless || self.impatience() > 1.0,
            Style::Occupy => belief.held.is_some() || !self.settings.area.around.is_empty(),
            Style::Insurgent => state.holder == Holder::Enemy,
        };
        if !is_in_reach && !is_priority {
            return None;
        }
        let economy = self.world.site(site)?.economy();
        let earns = !economy.income.is_empty() || !economy.recipes.is_empty();
        let value = if state.holder == Holder::Enemy { 1.5 } else { 1.0 }
            * if earns { 2.0 } else { 1.0 }
            * if self.was_just_lost(site) { 1.5 } else { 1.0 }
            * if is_priority { 100.0 } else { 1.0 };
        let has_groups = |site| forces.posted(site) + forces.loose(site) > 0.0;
        let nearest =
            state.links.iter().filter(|link| has_groups(link.to)).map(|link| link.seconds);
        let seconds = nearest.fold(if has_groups_near { 1200.0 } else { FARTHEST }, f64::min);
        let cost = 0.5
            + seconds / 3600.0
            + WEIGHT_OF_DEFENCE * self.defence_of(site) / forces.strength().max(1.0);
        Some(value / (cost * (1.0 + belief.failures(self.now))))
    }

    fn was_just_lost(&self, site: SiteId) -> bool {
        self.belief(site).held.is_some_and(|held| self.now - held <= COUNTER_ATTACK_WITHIN)
    }

    /// Whether another commander of its side is to take a site.
    fn is_left_to_another(&self, site: SiteId) -> bool {
        let mut others =
            self.others.iter().copied().flatten().filter(|it| it.side == Some(self.side));
        others.any(|it| {
            it.memory.working.sites.get(&site).is_some_and(|state| state.attack.is_some())
        })
    }

    pub(super) fn consider_attack(&mut self, site: SiteId) {
        let Some(state) = self.site(site) else { return };
        let decision = if state.is(Objective::Forbidden) {
            Decision::Forbidden
        } else if state.attack.is_some() || self.is_left_to_another(site) {
            Decision::Attacking
        } else if self.is_too_costly(site) {
            Decision::TooCostly
        } else if self.now < state.next_attack {
            return;
        } else {
            let next = self.now + WEIGH_AGAIN;
            self.change_site(site, |state| state.next_attack = next);
            self.plan_attack(site)
        };
        self.change_site(site, |state| state.decision = decision);
    }

    /// The strength that it may still commit to an attack on a site.
    fn strength_for_attack(&self, site: SiteId, state: &SiteState) -> f64 {
        let strength = self.memory.forces.strength();
        let uses_reserve =
            self.was_just_lost(site) || state.is(Objective::Priority) || self.impatience() > 1.2;
        let reserve = if uses_reserve { 0.0 } else { self.settings.reserve * strength };
        let free = self.memory.working.totals.spare - reserve;
        if self.is_insurgent() { free.min(LARGEST_RAID * strength) } else { free }
    }

    fn plan_attack(&mut self, site: SiteId) -> Decision {
        let Some(state) = self.site(site) else { return Decision::Distant };
        let (centre, defence) = (state.place, self.defence_with_margin(site));
        let is_awaited = state.scout.is_some() && !self.has_recent_look(site);
        let refusal = if is_awaited { Decision::Scouting } else { Decision::TooStrong };
        let free = self.strength_for_attack(site, state);
        // An insurgent cannot afford to guess.
        let must_wait = self.is_insurgent() && self.settings.scouts && !self.has_recent_look(site);
        if free < defence.max(0.1) || must_wait {
            return refusal;
        }
        let within = match self.settings.style {
            Style::Insurgent => FARTHEST / 2.0,
            // With nothing nearer to attack for so long, no march is too far.
            _ if self.impatience() > 1.0 => f64::INFINITY,
            Style::Invade | Style::Occupy => FARTHEST,
        };
        // It looks at far more than a small defence takes, to choose the quickest.
        let wanted = (10.0 * defence + 3.0).min((USUAL_DRAFT as f64).max(2.0 * defence)).min(free);
        let candidates = self.draft((site, centre), Purpose::Operation, (wanted, within));
        if candidates.is_empty() {
            return if self.has_way_to(centre, state.radius) {
                refusal
            } else {
                Decision::Unreachable
            };
        }
        let candidates = first_with(&candidates, free);
        let Some(needed) = self.needed_to_take(site, defence, candidates) else { return refusal };
        // A larger force loses fewer, so those who are at hand go too.
        let seconds = candidates[needed - 1].seconds + WORTH_WAITING;
        let plenty = MOST_OVERMATCH * strength_of(&candidates[..needed]);
        let at_hand =
            first_with(candidates, plenty).iter().take_while(|it| it.seconds <= seconds).count();
        self.launch_attack(
            site,
            &candidates[..at_hand.max(needed)],
            strength_of(&candidates[..needed]),
        );
        Decision::Attacking
    }

    /// Whether any of its first few groups could get into a circle, were it free to.
    fn has_way_to(&self, centre: Place, radius: f64) -> bool {
        let units = self.memory.forces.all().iter().filter(|(_, unit)| unit.duty.site().is_some());
        let mut groups = units.take(3).filter_map(|(id, _)| self.known.group(*id)).peekable();
        groups.peek().is_none() || groups.any(|group| self.can_get_to(group, centre, radius))
    }

    fn launch_attack(&mut self, site: SiteId, force: &[Candidate<'a>], needs: f64) {
        let Some(at) = self.site(site).map(|state| state.place) else { return };
        let kind = match self.settings.style {
            Style::Insurgent => OperationKind::Raid,
            Style::Invade | Style::Occupy if self.was_just_lost(site) => {
                OperationKind::CounterAttack
            }
            Style::Invade | Style::Occupy => OperationKind::Assault,
        };
        let enemy = self.defence_of(site);
        let mut participants = self.places_to_gather(site, enemy, force);
        self.add_muster(site, &mut participants, force);
        let slowest = force.iter().map(|it| it.seconds).fold(0.0, f64::max);
        let phase = if self.settings.gathers { Phase::Gather } else { Phase::Assault };
        self.memory.durable.last_attack = self.now;
        let operation = NewOperation { kind, site, at, participants, enemy, needs };
        self.start_operation(operation, phase, super::operations::time_to_allow(slowest + 600.0));
    }

    /// Has those from further back first join the others in the site of its own that they pass, so that
    /// nobody crosses the open ground alone.
    fn add_muster(&self, site: SiteId, participants: &mut [Participant], force: &[Candidate<'a>]) {
        let last_stop = |candidate: &Candidate<'_>| {
            let state =
                self.site(candidate.by_way_of).filter(|_| self.may_post_to(candidate.by_way_of))?;
            let target = self.site(site)?.place;
            let is_on_the_way = candidate.group.place().distance(target)
                > state.place.distance(target) - NEAREST_START;
            (is_on_the_way && self.can_get_to(candidate.group, state.place, state.radius))
                .then_some(state.place)
        };
        let stops: BTreeMap<GroupId, Option<Place>> =
            force.iter().map(|it| (it.group.id(), last_stop(it))).collect();
        let is_far = |it: &Candidate<'_>| {
            stops[&it.group.id()]
                .is_some_and(|stop| it.group.place().distance(stop) > NEAREST_START)
        };
        if force.len() < 2
            || self.is_insurgent()
            || !self.settings.gathers
            || !force.iter().any(is_far)
        {
            return;
        }
        for participant in participants {
            let here = self.world.place_of(participant.group);
            participant.goal = stops[&participant.group].or(here).unwrap_or(participant.goal);
        }
    }

    /// Shares a force out between one or two places from which to assault a site.
    fn places_to_gather(
        &self,
        site: SiteId,
        enemy: f64,
        force: &[Candidate<'a>],
    ) -> Vec<Participant> {
        let Some(state) = self.site(site) else { return Vec::new() };
        let centre = state.place;
        // Where each comes from: along the planned route from a site of its own, or else from where
        // it is, or from the gate by which it enters this map.
        let origin = |candidate: &Candidate<'_>| {
            let here = candidate.group.place();
            let link = self
                .site(candidate.by_way_of)
                .and_then(|it| it.links.iter().find(|it| it.to == site));
            let gate = || link?.entry;
            let neighbour = || self.site(candidate.by_way_of).map(|it| it.place);
            let by_own_site = link
                .and_then(|link| link.approach)
                .or_else(neighbour)
                .filter(|_| self.may_post_to(candidate.by_way_of) && !self.is_insurgent());
            let mut places = [by_own_site, Some(here), gate(), neighbour()].into_iter().flatten();
            places.find(|place| place.map == centre.map).map_or(centre.point, |place| place.point)
        };
        let towards = |point: Point| (point - centre.point) / point.distance(centre.point).max(1.0);
        let sum =
            force.iter().fold(Point::default(), |sum, it| sum + towards(origin(it)) * it.strength);
        let bearing = centre.point.heading_to(centre.point + sum);
        let farthest = force.iter().map(|it| origin(it).distance(centre.point)).fold(0.0, f64::max);
        let metres = farthest.clamp(NEAREST_START, START_LINE);

        let may_flank = force.len() >= LEAST_TO_FLANK.0 && enemy >= LEAST_TO_FLANK.1;
        let flanks = may_flank.then(|| {
            let [left, right] = [-FLANK, FLANK]
                .map(|turn| self.start_line(site, bearing + turn, metres, &TURNS[..3]));
            left.zip(right)
        });
        let (left, right) = flanks.flatten().unwrap_or_else(|| {
            // With no ground for it, as indoors, they gather where the nearest of them is.
            let nearest = force.first().map_or(centre, |it| it.group.place());
            let place = self.start_line(site, bearing, metres, &TURNS).unwrap_or(nearest);
            (place, place)
        });
        let mut by_side: Vec<&Candidate<'_>> = force.iter().collect();
        let across = right.point - left.point;
        by_side.sort_by(|a, b| origin(a).dot(across).total_cmp(&origin(b).dot(across)));
        let mut for_left = strength_of(force) / 2.0;
        let share_out = |candidate: &&Candidate<'_>| {
            let place = if for_left >= candidate.strength / 2.0 { left } else { right };
            for_left -= candidate.strength;
            Participant::new(candidate.group.id(), place)
        };
        by_side.iter().map(share_out).collect()
    }

    /// Ground on about a bearing from a site from which it can be walked into, clear of known enemies.
    fn start_line(&self, site: SiteId, bearing: f64, metres: f64, turns: &[f64]) -> Option<Place> {
        let (state, senses) = (self.site(site)?, self.view.senses);
        let goal = senses.standing_near(FOOT, state.place, state.radius)?;
        let is_enemys = |other: alife_world::Site<'_>| {
            other.id() != site && self.site(other.id()).is_some_and(|it| it.holder == Holder::Enemy)
        };
        let tried = turns.iter().filter_map(|turn| {
            let point = state.place.point + Point::from_heading(bearing + turn) * metres;
            let place = senses.standing_near(FOOT, Place::new(goal.map, point), 150.0)?;
            let is_watched = self.world.nearest_site(place, NEAREST_START, is_enemys).is_some();
            let cost = turn.abs() / 45.0 + self.known.threat(place) + 3.0 * f64::from(is_watched);
            let is_far_enough = place.distance(state.place) >= metres / 2.0;
            (is_far_enough && senses.is_connected(FOOT, place, goal)).then_some((cost, place))
        });
        tried.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }
}
