//! How dangerous a side believes a place or a route to be.

use core::ops::Deref;

use alife_core::Place;
use serde::{Deserialize, Serialize};

use super::side_view::SideView;
use crate::behaviour::Senses;
use crate::content::Force;

/// The threat along a route is read every so many metres.
const STEP: f64 = 100.0;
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

impl<S: Deref<Target: Senses>> SideView<'_, S> {
    /// The threat that the side believes to be at a place: what it remembers of danger there, and
    /// the contacts around. 1 is about one fresh squad on the spot, or one group just lost there.
    pub fn threat(&self, place: impl Into<Place>) -> f64 {
        let (place, now) = (place.into(), self.now());
        let (range, mut grains) = (self.world.settings().knowledge.threat_range, 0_u64);
        self.for_each_contact_near(place, (HEAVY_REACH + 1.0) * range, |contact, distance| {
            let force = contact.strength.as_ref().map(|seen| seen.force);
            let is_heavy = matches!(force, Some(Force::Armour | Force::Air));
            let reach = if is_heavy { HEAVY_REACH * range } else { range };
            // A vague contact is felt farther off.
            let away = distance / (reach + contact.radius(now).min(range));
            let threat = contact.power() * contact.confidence(now) * (1.0 - away * away).max(0.0);
            grains = grains.saturating_add((threat / GRAIN) as u64);
        });
        grains as f64 * GRAIN + self.senses.danger(self.side, place)
    }

    /// The same along straight lines through some places, such as a group's place and then its
    /// waypoints. A step from one map to another, or off the maps, has no length.
    pub fn threat_along(&self, route: &[Place]) -> RouteThreat {
        let mut found = RouteThreat::default();
        let mut read = |place: Place, metres: f64| {
            let threat = self.threat(place);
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
