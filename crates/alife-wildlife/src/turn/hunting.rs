//! Searching for meat, catching it and eating it.

use alloc::vec::Vec;

use alife_world::{Ban, Command, Diversion, Entity, Group, Order, Pace, Place, Span, Stance};

use super::life::mortal_members;
use super::{Plan, Review, Turn};
use crate::carrion::Carcass;
use crate::forage;
use crate::herd::{Activity, Herd};
use crate::hours::{self, DAY};
use crate::news::PreyAttacked;

/// A belly holds the food of so many days.
const BELLY_DAYS: f64 = 0.6;
/// Its owner looks for more when it is less full than this.
const HUNGRY_BELOW: f64 = 0.4;
/// One that also eats plants hunts only in a worse condition than this.
const OMNIVORE_HUNTS_BELOW: f64 = 0.7;
/// A pack that senses no prey gives up its den in a worse condition than this.
const LEAVES_EMPTY_LAND_BELOW: f64 = 0.6;
/// A chase ends within so many metres.
const CHASE_TO: f32 = 50.0;
/// Prey is attacked, and a carcass eaten, within so many.
const REACH: f64 = 120.0;
/// How long a chase may take, beside the time that the distance needs.
const CHASE_LIMIT: Span = Span::from_mins(10);
const FEEDING: Span = Span::from_mins(20);
/// How long a pack waits at each place of a search.
const LISTENING: Span = Span::from_mins(25);
/// How many herds or carcasses are checked for a way there.
const MOST_TRIED: usize = 4;

impl Review<'_> {
    fn belly_size(&self) -> f64 {
        self.full_appetite() * BELLY_DAYS
    }

    fn is_hungry_for_meat(&self) -> bool {
        self.traits.diet.eats_meat && self.herd.belly < self.belly_size() * HUNGRY_BELOW
    }
}

impl<'a> Turn<'a> {
    /// The carcasses within a radius that a herd would eat, nearest first. None eats its own kind.
    fn carcasses(&self, review: &Review<'a>, radius: f64) -> Vec<Carcass> {
        let mut found = self.memory.carrion.within(review.at, radius);
        self.view.senses.spend(10 + 2 * found.len() as u64);
        found.retain(|carcass| carcass.species != Some(review.herd.species));
        found.sort_by(|a, b| a.at.distance(review.at).total_cmp(&b.at.distance(review.at)));
        found
    }

    /// Has a hungry herd eat from the carcasses beside it.
    pub(super) fn eat_carrion(&mut self, review: &mut Review<'a>) -> Option<Plan> {
        if !review.is_hungry_for_meat() {
            return None;
        }
        let before = review.herd.belly;
        for carcass in self.carcasses(review, REACH) {
            let eaten = carcass.meat.min(review.belly_size() - review.herd.belly).max(0.0);
            review.herd.belly += eaten;
            self.memory.carrion.put(Carcass { meat: carcass.meat - eaten, ..carcass });
        }
        if review.herd.belly <= before {
            return None;
        }
        self.stop(review);
        Some((Activity::Feeding, FEEDING))
    }

    /// Sends a hungry herd to a carcass that makes a meal, or else after prey, or else to scraps.
    pub(super) fn go_for_meat(&mut self, review: &mut Review<'a>) -> Option<Plan> {
        if !review.is_hungry_for_meat() {
            return None;
        }
        let carcasses = self.carcasses(review, review.species.senses);
        let meal = review.belly_size() * HUNGRY_BELOW / 2.0;
        self.go_to_carcass(review, carcasses.iter().filter(|carcass| carcass.meat >= meal))
            .or_else(|| self.hunt(review))
            .or_else(|| self.go_to_carcass(review, carcasses.iter()))
    }

    fn go_to_carcass<'b>(
        &mut self,
        review: &Review<'a>,
        carcasses: impl Iterator<Item = &'b Carcass>,
    ) -> Option<Plan> {
        let carcass = carcasses.take(MOST_TRIED).find(|it| self.can_go(review, it.at))?;
        Some((Activity::Scavenging, self.walk(review, carcass.at) + CHASE_LIMIT))
    }

    fn is_protected(&self, group: Group<'_>) -> bool {
        group.truce().is_some() || self.world.forbids(Ban::Fighting, group.side(), group.place())
    }

    fn hunt(&mut self, review: &mut Review<'a>) -> Option<Plan> {
        let (diet, senses) = (review.traits.diet, review.species.senses);
        if !diet.is_hunter() || (diet.eats_plants() && review.herd.condition > OMNIVORE_HUNTS_BELOW)
        {
            return None;
        }
        let is_hidden = |distance: f64, prey: Group<'_>| {
            distance > senses / 2.0
                && self.view.senses.ground(prey.place()).is_some_and(|it| it.is_wooded)
        };
        let near = self.herds_within(review.at, senses, |species| diet.hunts(species));
        review.finds_no_prey = near.is_empty();
        let catchable = near.into_iter().filter(|(distance, prey, herd)| {
            herd.weak >= 1.0
                && herd.activity != Activity::Away
                && (review.group.is_real() || !prey.is_real())
                && !self.changed.contains(&prey.id())
                && !self.is_protected(*prey)
                && !is_hidden(*distance, *prey)
        });
        let (_, prey, _) =
            catchable.take(MOST_TRIED).find(|it| self.can_go(review, it.1.place()))?;
        let (pack, limit) = (review.group.id(), review.travel_time(prey.place()) + CHASE_LIMIT);
        let chase = Order::chase(prey.id(), limit).within(CHASE_TO).pace(Pace::Fast);
        self.stop(review);
        self.commands.push(Command::divert(pack, chase, Diversion::Hunt));
        Some((Activity::Hunting(prey.id()), limit))
    }

    /// Has a hunter hold its fire if its side is at war with its prey's. A fight would kill whole
    /// herds, whether it was hungry or not.
    pub(super) fn spare_prey(&mut self, review: &Review<'a>) {
        let (group, diet) = (review.group, review.traits.diet);
        if !diet.is_hunter() || group.own_stance().is_some() {
            return;
        }
        let enemies = self.world.enemies_of(group.side());
        let is_enemy = |faction: &str| {
            let faction = self.world.factions().iter().find(|it| it.name == faction);
            let side = faction.and_then(|it| self.world.side_named(&it.side).ok());
            side.is_some_and(|side| enemies.contains(side))
        };
        let prey = (0..self.species.len()).filter(|species| diet.hunts(*species));
        let mut factions =
            prey.filter_map(|species| self.memory.factions.get(&(species as u8, review.at.map)));
        if !enemies.is_empty() && factions.any(|faction| is_enemy(faction)) {
            self.commands.push(Command::set_stance(group.id(), Stance::HoldFire));
        }
    }

    /// Has a pack that has caught up with its prey kill the weak, as far as it can eat them.
    pub(super) fn attack(&mut self, review: &mut Review<'a>) -> Option<Plan> {
        let Activity::Hunting(id) = review.herd.activity else { return None };
        let (prey, herd) = self.world.group(id).zip(self.memory.herds.get(id))?;
        let at = prey.place();
        if at.distance(review.at) > REACH || self.changed.contains(&id) || self.is_protected(prey) {
            return None;
        }
        let meat = self.species[usize::from(herd.species)].settings().carcass();
        let wanted = libm::ceil((review.belly_size() - review.herd.belly) / meat);
        let caught = herd.weak.min(wanted) as usize;
        // No damage crosses to or from the host.
        let is_virtual = !prey.is_real() && !review.group.is_real();
        let victims =
            mortal_members(prey).into_iter().rev().take(if is_virtual { caught } else { 0 });
        let (killer, mut count) = (Entity::from(review.group.leader().id()), 0);
        for victim in victims {
            self.commands.push(Command::kill(victim, killer));
            count += 1;
        }
        let (species, group) = (review.name.into(), review.group.id());
        self.commands.emit(PreyAttacked { species, group, prey: id, count, at });
        self.memory.herds.put(id, Herd { weak: herd.weak - caught as f64, ..herd });
        self.changed.insert(id);
        if (count as usize) < prey.size() {
            self.flee(id, review.at);
        }
        self.stop(review);
        // The carcasses are there by its next review.
        Some(if count > 0 {
            (Activity::Feeding, Span::ZERO)
        } else {
            (Activity::Searching, LISTENING)
        })
    }

    /// Sends a pack that has eaten to its den, and a hungry one to another part of its range.
    pub(super) fn search_or_rest(&mut self, review: &mut Review<'a>) -> Plan {
        if !review.is_hungry_for_meat() {
            let spare = review.herd.belly - review.belly_size() * HUNGRY_BELOW;
            let waking_day = DAY.as_secs_f64() * hours::waking_share(review.species, self.world);
            let sated_for = Span::from_secs_f64(spare / review.full_appetite() * waking_day);
            return (Activity::Resting, self.lie_down(review).max(sated_for) + LISTENING);
        }
        let (range, mut step) = (review.species.range, review.species.senses * 1.5);
        // Long steps over empty land and short ones among herds bring packs to where their prey is.
        let is_leaving = review.finds_no_prey && review.herd.condition < LEAVES_EMPTY_LAND_BELOW;
        if is_leaving || review.must_move_on() {
            review.herd.home = review.at;
        }
        step = if is_leaving { 2.0 * step.max(range) } else { step.min(range) };
        let mut places = Vec::new();
        for _ in 0..MOST_TRIED {
            let place = review.place_near(review.search_centre(range, step), step);
            if forage::is_on_map(self.world, place) {
                places.push((self.search_score(review, place, range.max(step)), place));
            }
        }
        let best = self.best_reachable(review, &mut places).unwrap_or(review.at);
        if is_leaving {
            review.herd.home = best;
        }
        (Activity::Searching, self.walk(review, best) + LISTENING)
    }

    /// A place is better the more new ground it shows, as long as it is in the pack's range.
    fn search_score(&self, review: &Review<'a>, place: Place, range: f64) -> f64 {
        let is_wooded = self.view.senses.ground(place).is_some_and(|it| it.is_wooded);
        let liking = self.liking(review, place, f64::from(u8::from(is_wooded)));
        let beyond_range = (place.distance(review.herd.home) - range).max(0.0);
        liking * place.distance(review.at) - 10.0 * beyond_range
    }
}
