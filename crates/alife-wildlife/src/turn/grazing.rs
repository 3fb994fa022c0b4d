//! Eating plants, and moving on to better ground.

use alloc::vec::Vec;

use alife_world::{Place, Span};

use super::{Plan, Review, Turn};
use crate::forage::{self, Cell, Pasture};
use crate::herd::Activity;
use crate::hours::{self, DAY};

/// How many other places a herd compares with where it is.
const PLACES_TRIED: usize = 6;
/// How far off those are, in cells. A herd that must move on looks three times as far.
const STEP: f64 = 2.0;
/// A herd stays until it could have eaten this share of what stands.
const BITE: f64 = 0.6;
const SHORTEST_STAY: Span = Span::from_mins(20);
/// What a place outside its range is worth to a herd, against one inside.
const OUT_OF_RANGE: f64 = 0.3;

impl<'a> Turn<'a> {
    fn pasture_at(&self, place: Place) -> Pasture {
        let land = &self.memory.land;
        land.pasture((self.world, self.view.senses), self.settings, Cell::at(place, land.cell_side))
    }

    /// Has a herd that wants so many rations graze where it stands, and gives what it gets.
    pub(super) fn eat_plants(&mut self, review: &Review<'a>, wanted: f64) -> f64 {
        if !review.traits.diet.eats_plants() || wanted <= 0.0 {
            return 0.0;
        }
        let mut pasture = self.pasture_at(review.at);
        let eaten = pasture.graze(review.traits.diet.plants, wanted);
        self.memory.land.keep(pasture);
        eaten
    }

    /// Sends a herd to the best of a few places nearby, for as long as that will feed it.
    pub(super) fn graze(&mut self, review: &mut Review<'a>) -> Plan {
        let plants = review.traits.diet.plants;
        let waking_day = DAY.as_secs_f64() * hours::waking_share(review.species, self.world);
        let wanted_a_second = review.full_appetite() / waking_day;
        let mut step = STEP * self.memory.land.cell_side;
        let range = review.species.range.max(step);
        if review.must_move_on() {
            review.herd.home = review.at;
            step *= 3.0;
        }
        let centre = review.search_centre(range, step);
        let mut places = Vec::from([review.at]);
        places.extend((0..PLACES_TRIED).map(|_| review.place_near(centre, step)));
        places.retain(|place| forage::is_on_map(self.world, *place));
        let score = |place: Place| {
            let mut pasture = self.pasture_at(place);
            let liking = self.liking(review, place, pasture.browse_share());
            let is_in_range = place.distance(review.herd.home) <= range.max(step);
            let meal = pasture.graze(plants, wanted_a_second * SHORTEST_STAY.as_secs_f64());
            // Among barren places, any other is better than this one.
            let restlessness = if place == review.at { 0.0 } else { f64::EPSILON };
            (meal * liking * if is_in_range { 1.0 } else { OUT_OF_RANGE } + restlessness, place)
        };
        let mut scored: Vec<(f64, Place)> = places.into_iter().map(score).collect();
        let best = self.best_reachable(review, &mut scored).unwrap_or(review.at);
        let stay = Span::from_secs_f64(self.pasture_at(best).food(plants) * BITE / wanted_a_second);
        let travel = self.walk(review, best);
        (Activity::Grazing, stay.max(travel + SHORTEST_STAY))
    }
}
