//! Where those go whom nothing needs: to the front, or for insurgents into hiding.

use alloc::vec::Vec;

use alife_world::knowledge::Contact;
use alife_world::{Command, Group, Order, Place, Point, SiteId, Span, Stance};

use super::events::PAUSE_AFTER_FAILURE;
use super::{FOOT, Turn};
use crate::memory::{Duty, Holder, SiteState, Step};
use crate::settings::Style;

/// How many sites one step of the search from the front reads.
const SEARCHED_IN_A_STEP: usize = 64;
/// The most groups that leave one site in one step.
const MOST_MOVED: usize = 128;
/// A group is not moved on within this long of its last order.
const SETTLING_TIME: Span = Span::from_mins(5);
/// A way is safe if it passes every known enemy by this many metres.
const CLEAR_BY: f64 = 700.0;
/// A hideout is between so many metres from its site, and at least the first from any enemy's.
const HIDEOUT_RANGE: [f64; 2] = [1000.0, 2200.0];
const HIDEOUTS_TRIED: usize = 16;
/// Groups lie within so many metres of its middle.
const HIDEOUT_RADIUS: f64 = 100.0;
/// It is left when the believed threat there passes this.
const DISCOVERED: f64 = 0.8;

impl Turn<'_> {
    /// Starts from the front sites, or with no front from all its own. An occupier has no rear.
    pub(super) fn begin_search_from_front(&mut self) {
        let sites = &self.memory.working.sites;
        let own = || sites.iter().filter(|(site, _)| self.is_worth_holding(**site));
        let has_front =
            self.settings.style == Style::Invade && own().any(|(_, state)| state.is_front);
        let starts = own().filter(|(_, state)| state.is_front || !has_front);
        self.memory.working.frontier = starts.map(|(site, _)| (0, *site, *site)).collect();
        self.memory.working.sites.values_mut().for_each(|state| state.way_to_front = None);
    }

    pub(super) fn find_ways_to_front(&mut self) {
        for _ in 0..SEARCHED_IN_A_STEP {
            let working = &mut self.memory.working;
            let Some((seconds, site, front)) = working.frontier.pop_first() else { return };
            let Some(state) = working.sites.get_mut(&site).filter(|it| it.way_to_front.is_none())
            else {
                continue;
            };
            state.way_to_front = Some(front);
            let onward = state
                .links
                .iter()
                .map(|it| (seconds.saturating_add(it.seconds as u32), it.to, front));
            working.frontier.extend(onward);
            self.view.senses.spend(4 * state.links.len() as u64);
        }
        self.memory.working.agenda.push_front(Step::FindWaysToFront);
    }

    pub(super) fn move_reserves(&mut self, site: SiteId) {
        if self.is_insurgent() {
            return self.hide(site);
        }
        let Some(state) = self.site(site) else { return };
        let Some((front, goal)) = state.way_to_front.and_then(|it| Some((it, self.site(it)?)))
        else {
            return;
        };
        let (centre, radius) = (goal.place, goal.radius);
        let kept = if front == site { f64::INFINITY } else { state.needs };
        let (mut moved, mut sent) = (0, 0);
        for (group, unit) in self.surplus(site, kept, 0.0) {
            let is_posted = matches!(unit.duty, Duty::Post(_));
            // One that is on its way here first arrives, or it might be turned round with no news.
            let is_settled =
                self.now - unit.since >= SETTLING_TIME && group.still_since().is_some();
            let must_leave = self.now < self.belief(site).given_up_until;
            if (is_posted && !is_settled && !must_leave) || !self.is_ready(group, &unit) {
                continue;
            }
            if self.now < unit.rests_until && !is_posted {
                self.post_to_safety(group, site);
            } else if self.can_get_to(group, centre, radius) {
                self.post(group.id(), front, false);
                sent += 1;
            } else if !is_posted {
                self.post_to_nearest(group, site);
            }
            moved += 1;
            if moved == MOST_MOVED {
                break;
            }
        }
        if sent > MOST_MOVED / 2 {
            self.memory.working.agenda.push_back(Step::MoveReserves(site));
        }
    }

    /// Sends a group that has broken to a site of its own that it can reach without meeting the enemy.
    /// With none, it rests where it is.
    fn post_to_safety(&mut self, group: Group<'_>, near: SiteId) {
        let own = self
            .sites_around(near)
            .into_iter()
            .map(|it| it.site)
            .filter(|it| self.is_worth_holding(*it));
        let here = group.place();
        let is_safe = |state: &SiteState| {
            let enemies = self.enemies_near(here, 2.0 * CLEAR_BY);
            let is_in_the_way = |it: &&Contact| {
                let is_ahead =
                    (it.place.point - here.point).dot(state.place.point - here.point) > 0.0;
                is_ahead
                    && it.place.point.distance_to_segment(here.point, state.place.point) < CLEAR_BY
            };
            !enemies.iter().any(is_in_the_way) && self.can_get_to(group, state.place, state.radius)
        };
        if let Some(site) = own.take(3).find(|site| self.site(*site).is_some_and(is_safe)) {
            self.post(group.id(), site, false);
        }
    }

    /// Sends a group that has no way to the front to any site of its own that it can get to.
    fn post_to_nearest(&mut self, group: Group<'_>, near: SiteId) {
        let own = self
            .sites_around(near)
            .into_iter()
            .map(|it| it.site)
            .filter(|it| self.may_post_to(*it));
        let reachable = own.take(3).find(|site| {
            self.site(*site).is_some_and(|state| self.can_get_to(group, state.place, state.radius))
        });
        if let Some(site) = reachable {
            self.post(group.id(), site, false);
        }
    }

    /// Sends a site's idle groups to its hideout, and all of them to another once that is discovered.
    fn hide(&mut self, site: SiteId) {
        let Some(state) = self.site(site) else { return };
        let (known, kept) = (state.hideout, state.needs);
        let safe = known.filter(|place| self.known.threat(*place) < DISCOVERED);
        let Some(hideout) = safe.or_else(|| self.find_hideout(site)) else { return };
        self.change_site(site, |state| state.hideout = Some(hideout));
        let has_moved = known.is_some_and(|old| old != hideout);
        let groups: Vec<_> = self.surplus(site, kept, 0.0);
        for (group, unit) in groups.into_iter().take(MOST_MOVED) {
            if (unit.duty == Duty::Hide(site) && !has_moved) || !self.is_ready(group, &unit) {
                continue;
            }
            let id = group.id();
            if !self.can_get_to(group, hideout, HIDEOUT_RADIUS) {
                let until = self.now + PAUSE_AFTER_FAILURE;
                self.memory.forces.change(id, |unit| unit.stuck_until = until);
                continue;
            }
            let mut chance = self.view.chance.purpose("hiding place").subject(id.get());
            let spot = Place::new(hideout.map, chance.point_within(hideout.point, HIDEOUT_RADIUS));
            let spot = self
                .view
                .senses
                .standing_near(group.mode(), spot, HIDEOUT_RADIUS)
                .unwrap_or(hideout);
            self.give_order(Command::replace_orders(
                id,
                Order::move_to(spot).cautious().stance(Stance::Flee),
            ));
            self.give_order(Command::order(id, Order::hold(Span::MAX).stance(Stance::Flee)));
            self.set_duty(id, Duty::Hide(site));
        }
    }

    /// Of a few places round a site, the one with most cover and least threat.
    fn find_hideout(&self, site: SiteId) -> Option<Place> {
        let (state, senses) = (self.site(site)?, self.view.senses);
        let mut chance =
            self.view.chance.purpose("hideout").subject(site.get()).subject(self.now.as_micros());
        let [nearest, farthest] = HIDEOUT_RANGE;
        let is_enemys = |other: alife_world::Site<'_>| {
            self.site(other.id()).is_some_and(|it| it.holder == Holder::Enemy)
        };
        let home = senses.standing_near(FOOT, state.place, state.radius)?;
        let tried = (0..HIDEOUTS_TRIED).filter_map(|_| {
            let way = Point::from_heading(chance.range(0.0, 360.0));
            let place = Place::new(home.map, home.point + way * chance.range(nearest, farthest));
            let place = senses.standing_near(FOOT, place, HIDEOUT_RADIUS)?;
            if !senses.is_connected(FOOT, home, place) {
                return None;
            }
            let ground = senses.ground(place).unwrap_or_default();
            let is_watched = self.world.nearest_site(place, nearest, is_enemys).is_some();
            let exposure = f64::from(!ground.is_wooded)
                + f64::from(ground.is_road)
                + 3.0 * f64::from(is_watched);
            Some((exposure + 2.0 * self.known.threat(place), place))
        });
        tried.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }
}
