//! Planning the small operations: strikes, patrols, roadblocks and ambushes.

use alloc::vec::Vec;

use alife_world::{Chance, Place, SiteId, Span};

use super::Turn;
use super::draft::{Candidate, Purpose, first_with, strength_of};
use super::operations::{NewOperation, time_to_allow};
use crate::memory::{Holder, Link, Participant};
use crate::messages::Objective;
use crate::news::{OperationKind, Phase};
use crate::settings::Style;

/// Groups come from at most so many seconds away.
pub(super) const FARTHEST: f64 = 2.0 * 3600.0;
/// A site for which nobody could be spared is thought of again after this long.
pub(super) const TRY_AGAIN: Span = Span::from_mins(5);
/// A site has a patrol, a roadblock or an ambush about once in this long.
const ERRANDS_EVERY: Span = Span::from_mins(60);
/// A road is taken to be in use for this long after a convoy was seen on it.
const CONVOY_REMEMBERED: Span = Span::from_hours(6);
/// An occupier goes after enemies within this many metres of a site.
const STRIKE_RANGE: f64 = 2500.0;
/// Enemies within this many metres of each other fight as one.
const TOGETHER: f64 = 500.0;
/// Nobody is sent to wait where the believed threat is more than this, or this near an enemy's site.
const TOO_DANGEROUS: f64 = 1.5;
const TOO_NEAR: f64 = 700.0;

impl<'a> Turn<'a> {
    pub(super) fn send(
        &mut self,
        kind: OperationKind,
        (site, at): (SiteId, Place),
        force: &[Candidate<'a>],
        enemy: f64,
    ) {
        let participants = force.iter().map(|it| Participant::new(it.group.id(), at)).collect();
        let slowest = force.iter().map(|it| it.seconds).fold(0.0, f64::max);
        let phase = match kind {
            OperationKind::Scout => Phase::Scout,
            OperationKind::Strike => Phase::Assault,
            _ => Phase::Gather,
        };
        let operation =
            NewOperation { kind, site, at, participants, enemy, needs: strength_of(force) };
        self.start_operation(operation, phase, time_to_allow(slowest));
    }

    pub(super) fn consider_errands(&mut self, site: SiteId) {
        let Some(state) = self.site(site) else { return };
        if state.errand.is_some() || state.is(Objective::Forbidden) {
            return;
        }
        let (is_own, is_due) = (state.holder == Holder::Own, self.now >= state.next_errand);
        let is_occupier = self.settings.style == Style::Occupy;
        if is_occupier && is_own && self.strike_near(site) {
            return;
        }
        let (groups, totals) = (self.memory.forces.fighting_groups(), self.memory.working.totals);
        let most = groups / if self.settings.style == Style::Invade { 10 } else { 3 };
        if !is_due || totals.on_errands >= most || totals.spare < 0.5 {
            return;
        }
        let mut chance =
            self.view.chance.purpose("errand").subject(site.get()).subject(self.now.as_micros());
        let pause = ERRANDS_EVERY.as_secs_f64() * chance.range(0.5, 1.5);
        let next = self.now + Span::from_secs_f64(pause);
        let is_sent = match is_occupier && is_own {
            true => self.patrol_or_block_road(site, &mut chance),
            false => !is_occupier && self.ambush_near(site, &mut chance),
        };
        let next = if is_sent { next } else { self.now + TRY_AGAIN };
        self.change_site(site, |state| state.next_errand = next);
    }

    /// Sends a few groups to a place, if so much strength can be spared.
    fn send_few(&mut self, kind: OperationKind, goal: (SiteId, Place), strength: f64) -> bool {
        let candidates = self.draft(goal, Purpose::Operation, (strength, FARTHEST));
        let force = first_with(&candidates, strength);
        let is_enough = !force.is_empty() && strength_of(force) >= strength / 2.0;
        if is_enough {
            self.send(kind, goal, force, 0.0);
        }
        is_enough
    }

    fn is_safe_to_wait_at(&self, place: Place) -> bool {
        let is_enemys = |site: alife_world::Site<'_>| {
            self.known.site_owner(site.id()).is_some_and(|side| self.known.enemies().contains(side))
        };
        self.known.threat(place) < TOO_DANGEROUS
            && self.world.nearest_site(place, TOO_NEAR, is_enemys).is_none()
    }

    fn patrol_or_block_road(&mut self, site: SiteId, chance: &mut Chance) -> bool {
        let Some(link) = self.site(site).and_then(|state| chance.pick(&state.links)).cloned()
        else {
            return false;
        };
        let neighbour =
            self.site(link.to).map(|state| state.place).filter(|_| self.may_post_to(link.to));
        let road = link.road.first().copied().filter(|place| self.is_safe_to_wait_at(*place));
        match (neighbour, road) {
            (Some(to), _) if road.is_none() || chance.happens(0.6) => {
                // They set out from this site, and the operation is known by where they go.
                let Some(from) = self.site(site).map(|state| state.place) else { return false };
                let candidates =
                    self.draft((site, from), Purpose::Operation, (1.5, FARTHEST / 4.0));
                let mut force = first_with(&candidates, 1.5).to_vec();
                force.retain(|it| it.group.place().distance(to) > TOO_NEAR);
                force.iter_mut().for_each(|it| it.seconds += link.seconds);
                if !force.is_empty() {
                    self.send(OperationKind::Patrol, (link.to, to), &force, 0.0);
                }
                !force.is_empty()
            }
            (_, Some(road)) => self.send_few(OperationKind::Roadblock, (site, road), 1.5),
            (_, None) => false,
        }
    }

    /// Lays an ambush where a convoy was seen. An insurgent also tries the roads between enemies' sites.
    fn ambush_near(&mut self, site: SiteId, chance: &mut Chance) -> bool {
        let Some(state) = self.site(site) else { return false };
        let convoy =
            self.belief(site).convoy.filter(|(_, seen)| self.now - *seen < CONVOY_REMEMBERED);
        let is_enemys =
            |link: &&Link| self.site(link.to).is_some_and(|it| it.holder == Holder::Enemy);
        let is_guessing = self.is_insurgent() && state.holder == Holder::Enemy;
        let links = state.links.iter().filter(|link| is_guessing && is_enemys(link));
        let mut roads: Vec<Place> = links.flat_map(|link| link.road.iter().copied()).collect();
        roads.retain(|place| self.is_safe_to_wait_at(*place));
        let seen_at =
            convoy.map(|(place, _)| place).filter(|place| self.is_safe_to_wait_at(*place));
        let Some(at) = seen_at.or_else(|| chance.pick(&roads).copied()) else { return false };
        let is_sent =
            self.send_few(OperationKind::Ambush, (site, at), 2.5 / self.settings.boldness);
        if is_sent {
            // The same place is not used again until a convoy is seen there anew.
            self.belief_mut(site).convoy = None;
        }
        is_sent
    }

    /// Goes after the nearest enemy that is lurking near a site, with enough to beat it.
    fn strike_near(&mut self, site: SiteId) -> bool {
        let Some(state) = self.site(site).filter(|state| self.now >= state.next_attack) else {
            return false;
        };
        let (centre, radius) = (state.place, state.radius);
        let contacts = self.enemies_near(centre, radius + STRIKE_RANGE);
        let quarry = contacts.iter().find(|contact| {
            contact.age(self.now) <= Span::from_mins(5)
                && contact.place.distance(centre) > radius + 300.0
                && self.world.site_at(contact.place).is_none()
                && self.nearest_site(contact.place) == Some(site)
        });
        let Some(at) = quarry.map(|contact| contact.place) else { return false };
        let next = self.now + TRY_AGAIN;
        self.change_site(site, |state| state.next_attack = next);
        let enemies = self.enemies_near(at, TOGETHER);
        let enemy: f64 = enemies.iter().map(|contact| contact.power()).sum();
        let wanted = 2.0 * enemy / self.settings.boldness;
        let candidates = self.draft((site, at), Purpose::Operation, (2.0 * wanted, FARTHEST / 2.0));
        let Some(needed) = self.needed_to_beat(&enemies, wanted, &candidates) else { return false };
        self.send(OperationKind::Strike, (site, at), &candidates[..needed], enemy);
        true
    }
}
