//! How dangerous a side believes a place or a route to be.

use alloc::vec::Vec;
use core::ops::Deref;

use alife_core::Place;
use serde::{Deserialize, Serialize};

use super::side_view::SideView;
use crate::behaviour::Senses;
use crate::contacts::Contact;
use crate::content::Force;

/// The threat along a route is read every so many metres.
const STEP: f64 = 100.0;
/// One search for contacts serves all the readings within this many metres of where it was made.
const SEARCH_SERVES: f64 = 1500.0;
/// Armour and aircraft are felt so many times as far as infantry, since they fire that much farther.
const HEAVY_REACH: f64 = 3.0;
/// Sums are kept in whole units of this much, so that the order of their terms does not matter.
pub(super) const GRAIN: f64 = 1.0 / 1_048_576.0;

/// The threat that a side believes to lie along a route.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RouteThreat {
    /// The greatest threat at any point.
    pub peak: f64,
    /// Where that is first met, unless there is no threat at all.
    pub worst: Option<Place>,
    /// The threat summed along the way, in threat times kilometres.
    pub exposure: f64,
}

/// A contact as the threat counts it.
#[derive(Debug, Clone, Copy)]
struct Menace {
    place: Place,
    /// How far off it is felt, in metres.
    reach: f64,
    weight: f64,
}

impl Menace {
    fn grains_at(self, place: Place) -> u64 {
        let away = self.place.distance(place) / self.reach;
        (self.weight * (1.0 - away * away).max(0.0) / GRAIN) as u64
    }
}

impl<S: Deref<Target: Senses>> SideView<'_, S> {
    /// The threat that the side believes to be at a place: what it remembers of danger there, and
    /// the contacts around. 1 is about one fresh squad on the spot, or one group just lost there.
    pub fn threat(&self, place: impl Into<Place>) -> f64 {
        let (place, mut grains) = (place.into(), 0_u64);
        self.for_each_menace(place, 0.0, |it| grains = grains.saturating_add(it.grains_at(place)));
        grains as f64 * GRAIN + self.senses.danger(self.side, place)
    }

    /// Visits each contact that is felt within so many metres of a place.
    fn for_each_menace(&self, place: Place, metres: f64, mut visit: impl FnMut(Menace)) {
        let (range, now) = (self.world.settings().knowledge.threat_range, self.now());
        let farthest = (HEAVY_REACH + 1.0) * range + metres;
        self.for_each_contact_near(place, farthest, |contact: &Contact, distance| {
            let force = contact.strength.as_ref().map(|seen| seen.force);
            let is_heavy = matches!(force, Some(Force::Armour | Force::Air));
            let reach = if is_heavy { HEAVY_REACH * range } else { range };
            // A vague contact is felt farther off.
            let reach = reach + contact.radius(now).min(range);
            if distance <= reach + metres {
                let weight = contact.power() * contact.confidence(now);
                visit(Menace { place: contact.place, reach, weight });
            }
        });
    }

    /// The same along straight lines through some places, such as a group's place and then its
    /// waypoints. A step from one map to another, or off the maps, has no length.
    pub fn threat_along(&self, route: &[Place]) -> RouteThreat {
        let mut found = RouteThreat::default();
        let (mut searched, mut near) = (None::<Place>, Vec::new());
        let mut read = |place: Place, metres: f64| {
            if searched.is_none_or(|centre| centre.distance(place) > SEARCH_SERVES) {
                searched = Some(place);
                near.clear();
                self.for_each_menace(place, SEARCH_SERVES, |it| near.push(it));
            }
            self.senses.spend(1 + near.len() as u64 / 8);
            let grains = near.iter().map(|it| it.grains_at(place)).fold(0, u64::saturating_add);
            let threat = grains as f64 * GRAIN + self.senses.danger(self.side, place);
            found.exposure += threat * metres / 1000.0;
            if threat > found.peak {
                (found.peak, found.worst) = (threat, Some(place));
            }
        };
        let mut last = None::<Place>;
        for &to in route.iter().filter(|place| self.world.check_place(**place).is_ok()) {
            match last.replace(to).filter(|from| from.map == to.map) {
                None => read(to, 0.0),
                Some(from) => {
                    let steps = libm::ceil(from.distance(to) / STEP);
                    for step in 1..=steps as u32 {
                        let point = from.point.lerp(to.point, f64::from(step) / steps);
                        read(Place::new(to.map, point), from.distance(to) / steps);
                    }
                }
            }
        }
        found
    }
}
