//! Choosing where a herd can go, and sending it there.

use alife_world::{Ban, Command, Order, Place, Span};

use super::{Plan, Review, Turn};
use crate::forage;
use crate::herd::Activity;
use crate::hours::DAY;
use crate::settings::Habitat;

/// The share of its top speed at which a herd is taken to cross country.
const CROSS_COUNTRY: f64 = 0.55;
/// A herd gives up its home in a worse condition than this.
const MOVES_ON_BELOW: f64 = 0.4;
/// How long a herd stays at the water.
const DRINKING: Span = Span::from_mins(15);
/// How many metres short of the bank it stops.
const BANK_GAP: f64 = 10.0;
/// How much less a place is liked when it is the opposite of a species' habitat.
const WRONG_HABITAT: f64 = 0.25;
/// How many of the best places are checked for a way there.
const PLACES_CHECKED: usize = 3;

impl Review<'_> {
    pub(super) fn travel_time(&self, to: Place) -> Span {
        let speed = (self.group.speed() * CROSS_COUNTRY).max(0.1);
        Span::from_secs_f64(self.at.distance(to) / speed)
    }

    /// Whether it gets too little to stay where it is.
    pub(super) fn must_move_on(&self) -> bool {
        self.herd.condition < MOVES_ON_BELOW
    }

    /// A place by chance within a radius of another.
    pub(super) fn place_near(&mut self, centre: Place, radius: f64) -> Place {
        Place::new(centre.map, self.chance.point_within(centre.point, radius))
    }

    /// The middle of where it looks next: where it is, or a step towards home if it has left its range.
    pub(super) fn search_centre(&self, range: f64, step: f64) -> Place {
        let from_home = self.at.distance(self.herd.home);
        if from_home <= range || self.at.map != self.herd.home.map {
            return self.at;
        }
        Place::new(
            self.at.map,
            self.at.point.lerp(self.herd.home.point, (step / from_home).min(1.0)),
        )
    }
}

impl<'a> Turn<'a> {
    /// Whether a herd may be at a place, and can walk there.
    pub(super) fn can_go(&self, review: &Review<'a>, to: Place) -> bool {
        let (senses, mode) = (self.view.senses, review.group.mode());
        forage::is_on_map(self.world, to)
            && !self.world.forbids(Ban::Entry, review.group.side(), to)
            && senses.can_stand(mode, to)
            && !senses.is_blocked(to)
            && senses.is_connected(mode, review.at, to)
    }

    /// How much a herd likes a place, up to 1, by how wooded it is and the danger that is remembered.
    pub(super) fn liking(&self, review: &Review<'a>, place: Place, woods: f64) -> f64 {
        let mismatch = match review.species.habitat {
            Habitat::Any => 0.0,
            Habitat::Open => woods,
            Habitat::Woods => 1.0 - woods,
        };
        (1.0 - WRONG_HABITAT * mismatch)
            / (1.0 + self.view.senses.danger(review.group.side(), place))
    }

    /// Of some places with their scores, the best that a herd can go to.
    pub(super) fn best_reachable(
        &self,
        review: &Review<'a>,
        places: &mut [(f64, Place)],
    ) -> Option<Place> {
        places.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut best = places.iter().take(PLACES_CHECKED).map(|(_, place)| *place);
        best.find(|place| *place == review.at || self.can_go(review, *place))
    }

    /// Sends a herd to a place, and says about how long that will take.
    pub(super) fn walk(&mut self, review: &Review<'a>, to: Place) -> Span {
        if to == review.at {
            self.stop(review);
        } else {
            self.commands.push(Command::replace_orders(review.group.id(), Order::move_to(to)));
        }
        review.travel_time(to)
    }

    pub(super) fn stop(&mut self, review: &Review<'a>) {
        if review.group.orders().next().is_some() {
            self.commands.push(Command::clear_orders(review.group.id()));
        }
    }

    /// Grazers sleep where they are, and the rest at their den if they can get there.
    pub(super) fn lie_down(&mut self, review: &Review<'a>) -> Span {
        let den = review.herd.home;
        let goes_home = !review.traits.diet.eats_plants()
            && review.at.distance(den) > BANK_GAP
            && self.can_go(review, den);
        self.walk(review, if goes_home { den } else { review.at })
    }

    /// Sends a herd to water once a day. With none in its range, it gets enough from its food.
    pub(super) fn go_to_drink(&mut self, review: &mut Review<'a>) -> Option<Plan> {
        if review.herd.thirsty_at > self.now {
            return None;
        }
        review.herd.thirsty_at = self.now + DAY;
        let bank = self.view.senses.fresh_water_near(review.at, review.species.range)?;
        let gap = (BANK_GAP / bank.distance(review.at)).min(1.0);
        let spot = Place::new(bank.map, bank.point.lerp(review.at.point, gap));
        let is_safe = self.view.senses.danger(review.group.side(), spot) < 0.5;
        (is_safe && self.can_go(review, spot))
            .then(|| (Activity::Drinking, self.walk(review, spot) + DRINKING))
    }
}
