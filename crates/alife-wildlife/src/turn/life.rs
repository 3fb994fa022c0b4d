//! Hunger, births and deaths.

use alloc::vec::Vec;

use alife_world::{Command, Group, MemberId, NewMember, Source};

use super::{Review, Turn};
use crate::herd::{Herd, LARGEST_GROUP, STARVING, STEADY};
use crate::hours::{self, DAY};
use crate::news::{Born, Starved};

/// The rate at which animals fall weak, as a share of their birth rate. With deaths of old age it is
/// well under 1, so no number of predators can keep well-fed prey from multiplying.
const WEAKENING: f64 = 0.3;
/// The birth rate that this goes by for a species that does not breed.
const NOMINAL_BIRTHS: f64 = 0.5;
/// A herd has at most the weak of so many days, and may always have one.
const WEAK_FOR_DAYS: f64 = 2.0;
/// The share of the way to where it grazes that a herd's home moves in a day.
const HOME_DRIFT: f64 = 0.7;

/// The share of its full birth rate that a herd has in some condition.
fn fertility(condition: f64) -> f64 {
    ((condition - STARVING) / (1.0 - STARVING)).max(0.0)
}

/// The members that can die, those who joined first at the front. Named characters are left out.
pub(super) fn mortal_members(group: Group<'_>) -> Vec<MemberId> {
    group.members().filter(|it| !it.is_essential()).map(|it| it.id()).collect()
}

impl<'a> Turn<'a> {
    /// Counts what a herd has eaten since its last review, and the births and deaths that fall due.
    pub(super) fn live(&mut self, review: &mut Review<'a>) {
        let since = core::mem::replace(&mut review.herd.counted, self.now);
        if !review.herd.activity.is_waking_life() || since >= self.now {
            return;
        }
        // A whole day's life goes into the waking hours, so that sleep needs no reviews.
        let waking_day = DAY.as_secs_f64() * hours::waking_share(review.species, self.world);
        let days = (self.now - since).as_secs_f64() / waking_day;
        let wanted = review.full_appetite() * days;
        let meat = review.herd.belly.min(wanted);
        review.herd.belly -= meat;
        let eaten = meat + self.eat_plants(review, wanted - meat);

        if review.traits.diet.eats_plants() && review.herd.home.map == review.at.map {
            // A home follows the grazing, so that herds spread to empty ground in time.
            let home = &mut review.herd.home.point;
            *home = home.lerp(review.at.point, (days * HOME_DRIFT).min(1.0));
        }

        let (herd, species, size) = (&mut review.herd, review.species, review.group.size() as f64);
        let days_to_starve = species.starves_in.as_secs_f64() / DAY.as_secs_f64();
        // A real herd goes and kills only as its host lets it, and must not starve for that.
        if !review.group.is_real() {
            let change = 1.0 - libm::exp(-2.0 * days / days_to_starve);
            let fed = eaten / wanted;
            herd.condition = (herd.condition + (fed - herd.condition) * change).clamp(0.0, 1.0);
        }
        let mut death_rate = (1.0 - herd.condition / STARVING).max(0.0) * 2.0 / days_to_starve;
        // The last few on a map neither age nor fall prey, so that chance alone ends no species.
        let on_map = self.memory.herds.animals_on(herd.species, herd.home.map);
        if on_map > review.traits.herd_size as u64 || species.births == 0.0 {
            death_rate += species.births * fertility(STEADY) * self.commonness(herd);
            let turnover = if species.births > 0.0 { species.births } else { NOMINAL_BIRTHS };
            // Hunger weakens more of them, so predators press hardest on prey that is too many.
            let weakening = size * turnover * WEAKENING * (1.7 - herd.condition);
            herd.weak = (herd.weak + weakening * days).min((weakening * WEAK_FOR_DAYS).max(1.5));
        }
        // Only so much is put off while the herd is watched.
        let births = size * species.births * fertility(herd.condition) * days;
        herd.births_due = (herd.births_due + births).min(1.0 + births.max(size / 2.0));
        let deaths = size * (1.0 - libm::exp(-death_rate * days));
        herd.deaths_due = (herd.deaths_due + deaths).min(1.0 + deaths.max(size / 7.0));
    }

    /// It is 1 for a species that eats at least half of an equal share of the food which it competes
    /// for on a map, and less for a rarer one. The rare age more slowly, so no rival drives them out.
    fn commonness(&self, herd: &Herd) -> f64 {
        let eaten_by = |species: usize| {
            let animals = self.memory.herds.animals_on(species as u8, herd.home.map);
            animals as f64 * self.species[species].settings().appetite
        };
        let own = usize::from(herd.species);
        let is_rival =
            |it: &usize| *it != own && self.traits[*it].diet.overlaps(self.traits[own].diet);
        let rivals = (0..self.traits.len()).filter(is_rival).map(eaten_by).filter(|it| *it > 0.0);
        let (count, total) =
            rivals.fold((1.0, eaten_by(own)), |(count, sum), it| (count + 1.0, sum + it));
        (2.0 * count * eaten_by(own) / total.max(f64::MIN_POSITIVE)).min(1.0)
    }

    pub(super) fn give_birth(&mut self, review: &mut Review<'a>) {
        let (group, herd) = (review.group.id(), &mut review.herd);
        let due = herd.births_due as u32;
        herd.births_due -= f64::from(due);
        let alive = self.memory.herds.animals(herd.species);
        let room =
            review.species.most.map_or(u64::MAX, |most| u64::from(most).saturating_sub(alive));
        let count =
            u64::from(due).min(room).min((LARGEST_GROUP - review.group.size()) as u64) as u32;
        if count == 0 {
            return;
        }
        for _ in 0..count {
            let young = NewMember::new(&review.traits.class);
            self.commands.push(Command::add_member(group, young, Source::Born));
        }
        self.commands.emit(Born { species: review.name.into(), group, count, at: review.at });
        self.memory.counts_of(herd.species).born += u64::from(count);
        herd.size += count;
        self.changed.insert(group);
    }

    /// Kills those whom age or hunger has taken.
    pub(super) fn bury(&mut self, review: &mut Review<'a>) {
        let (group, herd) = (review.group.id(), &mut review.herd);
        let due = herd.deaths_due as usize;
        if due == 0 {
            return;
        }
        herd.deaths_due -= due as f64;
        let mut dying = mortal_members(review.group);
        dying.truncate(due);
        dying.iter().for_each(|member| self.commands.push(Command::kill(*member, None)));
        let (count, counts) = (dying.len() as u32, self.memory.counts_of(herd.species));
        if herd.condition >= STARVING {
            counts.died_of_age += u64::from(count);
        } else if count > 0 {
            counts.starved += u64::from(count);
            self.commands.emit(Starved {
                species: review.name.into(),
                group,
                count,
                at: review.at,
            });
        }
        herd.size = herd.size.saturating_sub(count);
        self.changed.insert(group);
    }
}
