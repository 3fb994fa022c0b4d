//! One tick of the behaviour: the alarms, and then a review of each herd that is due.

mod events;
mod flight;
mod grazing;
mod hunting;
mod immigration;
mod life;
mod movement;
mod regrouping;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use alife_world::{
    Chance, Commands, Controller, Diversion, Filter, Group, GroupId, Place, Pose, Span, View,
    World, WorldTime,
};
pub(crate) use events::is_of_interest;

use crate::content::Traits;
use crate::herd::{Activity, Herd};
use crate::hours::{self, Phase};
use crate::memory::{self, Memory};
use crate::settings::{SpeciesSettings, WildlifeSettings};
use crate::species::Species;
use crate::wildlife::Wildlife;

/// The work of one review, beside its questions.
const REVIEW_WORK: u64 = 100;
/// How often a herd that is somebody else's is looked at.
const CHECK_AWAY: Span = Span::from_mins(30);
/// How often one that runs or fights is.
const CHECK_FLIGHT: Span = Span::from_mins(5);
/// The longest time between two reviews of a herd that is up.
const LONGEST_WAIT: Span = Span::from_hours(3);
/// The height in metres from which an observer looks, and at which it could see an animal.
const EYE_HEIGHT: f64 = 1.7;

pub(crate) struct Turn<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) world: &'a World,
    pub(crate) now: WorldTime,
    pub(crate) settings: &'a WildlifeSettings,
    pub(crate) species: &'a [Species],
    pub(crate) traits: &'a [Traits],
    pub(crate) memory: &'a mut Memory,
    pub(crate) commands: &'a mut Commands,
    /// The groups whose members this tick's commands will change. The world does not yet show that.
    pub(crate) changed: BTreeSet<GroupId>,
}

/// A herd while it is looked at.
struct Review<'a> {
    group: Group<'a>,
    at: Place,
    herd: Herd,
    name: &'a str,
    species: &'a SpeciesSettings,
    traits: &'a Traits,
    chance: Chance,
    /// Whether it has looked for prey in this review, and sensed no herd at all.
    finds_no_prey: bool,
}

/// What a herd does next, and for how long.
type Plan = (Activity, Span);

impl Review<'_> {
    /// The rations that it eats in a day when it can have all that it wants.
    fn full_appetite(&self) -> f64 {
        2.0 * self.species.appetite * self.group.size() as f64
    }
}

fn is_running_or_fighting(group: Group<'_>) -> bool {
    let is_urgent = |why: Diversion| why.is_retreat() || why == Diversion::Pursuit;
    group.is_engaged() || group.diversion().is_some_and(is_urgent)
}

impl<'a> Turn<'a> {
    pub(crate) fn take(mut self) {
        self.memory.carrion.drop_rotten(self.now, self.settings.carrion_lasts);
        // Half of the budget is kept for reviews, so that a din cannot stop all other life.
        let kept = self.view.senses.work_left() / 2;
        while self.view.senses.work_left() > kept
            && let Some(alarm) = self.memory.working.alarms.pop_front()
        {
            self.raise_alarm(alarm);
        }
        while self.view.senses.work_left() > 0
            && let Some((_, id)) = self.memory.herds.next_due().filter(|(due, _)| *due <= self.now)
        {
            self.review(id);
        }
        if !self.memory.vacancies.is_empty() && self.memory.working.vacancies_due <= self.now {
            self.review_vacancies();
        }
    }

    fn begin_review(&self, id: GroupId) -> Option<Review<'a>> {
        let (group, herd) = self.world.group(id).zip(self.memory.herds.get(id))?;
        let species = &self.species[usize::from(herd.species)];
        Some(Review {
            group,
            at: group.place(),
            herd,
            name: species.name(),
            species: species.settings(),
            traits: &self.traits[usize::from(herd.species)],
            chance: self.view.chance.subject(id.get()).subject(self.now.as_micros()),
            finds_no_prey: false,
        })
    }

    fn review(&mut self, id: GroupId) {
        self.view.senses.spend(REVIEW_WORK);
        self.memory.working.reviews = self.memory.working.reviews.saturating_add(1);
        let Some(mut review) = self.begin_review(id) else {
            self.memory.herds.remove(id);
            return;
        };
        let (activity, wait) = if self.changed.contains(&id) {
            (review.herd.activity, Span::ZERO)
        } else if self.is_wild(review.group) {
            self.live_and_decide(&mut review)
        } else {
            (Activity::Away, CHECK_AWAY)
        };
        let due = self.now + wait.max(Span::from_secs(1));
        self.memory.herds.put(id, Herd { activity, due, ..review.herd });
    }

    fn live_and_decide(&mut self, review: &mut Review<'a>) -> Plan {
        self.spare_prey(review);
        self.live(review);
        let is_busy = is_running_or_fighting(review.group);
        if !self.is_watched(review.group) {
            let has_regrouped = !is_busy && (self.split(review) || self.merge(review));
            if !has_regrouped {
                self.give_birth(review);
                self.bury(review);
            }
        }
        if review.herd.size == 0 {
            return (Activity::Away, CHECK_AWAY);
        }
        if is_busy {
            return (Activity::Fleeing, CHECK_FLIGHT);
        }
        if let Some(plan) = self.attack(review).or_else(|| self.eat_carrion(review)) {
            return plan;
        }
        match hours::phase(review.species, self.world, review.group.id()) {
            Phase::Asleep(left) => {
                self.lie_down(review);
                (Activity::Sleeping, left)
            }
            Phase::Awake(left) => {
                let (activity, wait) = self.choose_activity(review);
                let longest = Span::from_micros(review.species.starves_in.as_micros() / 8);
                (activity, wait.min(left).min(longest).min(LONGEST_WAIT))
            }
        }
    }

    fn choose_activity(&mut self, review: &mut Review<'a>) -> Plan {
        // One that is still on an errand has failed at it. Trying again at once could go on for ever.
        if !review.herd.activity.ends_on_arrival()
            && let Some(plan) = self.go_for_meat(review).or_else(|| self.go_to_join(review))
        {
            return plan;
        }
        if let Some(plan) = self.go_to_drink(review) {
            plan
        } else if review.traits.diet.eats_plants() {
            self.graze(review)
        } else {
            self.search_or_rest(review)
        }
    }

    /// Whether a group is left to itself, with no role and nobody else's orders or lease.
    fn is_wild(&self, group: Group<'_>) -> bool {
        group.role().is_none()
            && !group.shares_vehicles()
            && self.world.may_task(&Controller::stock(Wildlife::NAME), group.id()).is_ok()
    }

    /// Whether a player might see animals of a group appear or vanish.
    fn is_watched(&self, group: Group<'_>) -> bool {
        group.is_real() || self.is_in_sight(group.place())
    }

    fn is_in_sight(&self, place: Place) -> bool {
        let (senses, sight) = (self.view.senses, self.world.settings().knowledge.sight);
        let mut is_seen = false;
        senses.observers(&mut |observer| {
            let Place { map, point } = observer.pose.place;
            is_seen = is_seen
                || (map == place.map
                    && point.distance(place.point) <= sight
                    && senses
                        .line_of_sight(at_eye_height(observer.pose), at_eye_height(place.into())));
        });
        is_seen
    }

    /// The herds within a radius that `wanted` accepts by their species, nearest first.
    fn herds_within(
        &self,
        centre: Place,
        radius: f64,
        wanted: impl Fn(usize) -> bool,
    ) -> Vec<(f64, Group<'a>, Herd)> {
        let (mut found, mut read) = (Vec::new(), 0);
        self.world.for_each_group_within(centre, radius, &Filter::default(), |group, distance| {
            read += 1;
            let species = memory::species_of(self.species, group);
            if species.is_some_and(|species| wanted(species.into())) {
                found.extend(self.memory.herds.get(group.id()).map(|herd| (distance, group, herd)));
            }
        });
        self.view.senses.spend(50 + 4 * read);
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id())));
        found
    }
}

fn at_eye_height(pose: Pose) -> Pose {
    Pose::new(pose.place, pose.height + EYE_HEIGHT, pose.heading)
}
