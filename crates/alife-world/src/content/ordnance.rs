//! Shells and bombs, and how aircraft keep flying.

use alife_combat::{Blast, DamageDefinition};
use alife_core::Span;
use serde::{Deserialize, Serialize};

use super::definition::{Force, VehicleDefinition};

/// Above this many metres a vehicle is in the air.
pub(crate) const GROUND_CLEARANCE: f64 = 2.0;
/// The kind of site that has a runway.
const AIRFIELD: &str = "airfield";
/// The kind of site that has only a pad.
const HELIPAD: &str = "helipad";
/// The share of its cruising speed that a plane needs to stay up, unless its kind says otherwise.
const LEAST_SHARE_OF_SPEED: f64 = 0.4;

/// The shells that a gun fires, or the bombs or rockets that an aircraft strikes with. The default is
/// a howitzer's.
///
/// ```
/// use alife_world::*;
///
/// let mut bombs = OrdnanceDefinition::default();
/// (bombs.least_range, bombs.range, bombs.radius) = (100.0, 4000.0, 25.0);
/// let mut mortar = VehicleDefinition::new("mortar", "truck");
/// (mortar.ammunition, mortar.ordnance) = (24, Some(bombs));
///
/// let mut definition = Definition::default();
/// definition.maps.push(MapDefinition::new("plain", [5000.0, 5000.0]));
/// definition.vehicles.push(mortar);
/// World::new(&definition)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OrdnanceDefinition {
    /// The nearest that a gun can hit, in metres.
    pub least_range: f64,
    /// The farthest that a gun can hit, or how far from its target an aircraft lets go, in metres.
    pub range: f64,
    /// The mean speed of a shot over the ground, in metres a second.
    pub speed: f64,
    /// The time from one round to the next, or about that from one pass to the next.
    pub interval: Span,
    /// The standard deviation of a shot at its greatest range, east and north, in metres. It falls
    /// to half of that at no range, and to 0.6 of either when the target is in someone's sight.
    pub scatter: f64,
    /// How far from its burst a shot does harm, in metres.
    pub radius: f64,
    /// The damage at the burst, by armour. `air` is for aircraft on the ground.
    pub damage: DamageDefinition,
    /// The vehicle's ammunition that one shot uses.
    pub cost: u16,
    /// How long it takes to rearm.
    pub rearm: Span,
}

fn damage([infantry, soft, light, heavy]: [f64; 4]) -> DamageDefinition {
    let mut damage = DamageDefinition::default();
    (damage.infantry, damage.soft, damage.light) = (Some(infantry), Some(soft), Some(light));
    (damage.heavy, damage.air) = (Some(heavy), Some(2.0 * soft));
    damage
}

impl Default for OrdnanceDefinition {
    fn default() -> Self {
        Self {
            least_range: 800.0,
            range: 15_000.0,
            speed: 300.0,
            interval: Span::from_secs(10),
            scatter: 80.0,
            radius: 40.0,
            damage: damage([1.2, 4.0, 6.0, 8.0]),
            cost: 1,
            rearm: Span::from_mins(5),
        }
    }
}

impl OrdnanceDefinition {
    pub(super) fn bombs() -> Self {
        Self {
            least_range: 0.0,
            range: 400.0,
            speed: 150.0,
            interval: Span::from_secs(30),
            scatter: 20.0,
            radius: 70.0,
            damage: damage([1.5, 8.0, 12.0, 24.0]),
            cost: 100,
            rearm: Span::from_mins(10),
        }
    }

    pub(super) fn rockets() -> Self {
        Self {
            range: 1000.0,
            speed: 500.0,
            scatter: 15.0,
            radius: 40.0,
            damage: damage([1.0, 8.0, 14.0, 24.0]),
            cost: 150,
            ..Self::bombs()
        }
    }

    pub(super) fn missiles() -> Self {
        Self { range: 2000.0, scatter: 4.0, radius: 20.0, cost: 1, ..Self::rockets() }
    }

    /// How long a shot takes to go so many metres.
    pub fn time_of_flight(&self, metres: f64) -> Span {
        Span::from_secs_f64(metres / self.speed).max(Span::from_secs(1))
    }

    /// The standard deviation of a shot over so many metres, with the target in sight or not.
    pub fn scatter_at(&self, metres: f64, is_observed: bool) -> f64 {
        let of_range = 0.5 + 0.5 * (metres / self.range).min(1.0);
        self.scatter * of_range * if is_observed { 0.6 } else { 1.0 }
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        let (second, day) = (Span::from_secs(1), Span::from_hours(24));
        let rules = [
            ((1.0..=1e6).contains(&self.range), "needs an `ordnance.range` from 1 to 1,000,000 m"),
            (
                (0.0..=self.range).contains(&self.least_range),
                "needs an `ordnance.least_range` from 0 to its `ordnance.range`",
            ),
            (
                (10.0..=1e5).contains(&self.speed),
                "needs an `ordnance.speed` from 10 to 100,000 m/s",
            ),
            (
                (second..=day).contains(&self.interval),
                "needs an `ordnance.interval` from 1s to 24h",
            ),
            ((0.0..=1e3).contains(&self.scatter), "needs an `ordnance.scatter` from 0 to 1,000 m"),
            (
                Blast::new(self.radius, &self.damage).is_ok(),
                "needs an `ordnance.radius` from 1 to 2,000 m, and each damage from 0 to 1,000",
            ),
            (self.cost > 0, "needs an `ordnance.cost` of at least 1"),
            (self.rearm <= day, "needs an `ordnance.rearm` of at most 24h"),
        ];
        rules.into_iter().try_for_each(|(holds, cause)| holds.then_some(()).ok_or(cause))
    }
}

impl VehicleDefinition {
    /// The speed below which it cannot stay in the air, in metres a second. It is 0 for whatever can
    /// hover, or does not fly.
    pub fn least_airspeed(&self) -> f64 {
        let by_mode = if self.mode == "plane" { self.speed * LEAST_SHARE_OF_SPEED } else { 0.0 };
        if self.force == Force::Air && self.altitude > GROUND_CLEARANCE {
            self.least_speed.unwrap_or(by_mode)
        } else {
            0.0
        }
    }

    /// Whether it can rearm at a site of this kind. One that cannot hover also lands only there.
    pub fn is_based_at(&self, kind_of_site: &str) -> bool {
        if !self.bases.is_empty() {
            return self.bases.iter().any(|kind| kind == kind_of_site);
        }
        self.force != Force::Air
            || kind_of_site == AIRFIELD
            || (kind_of_site == HELIPAD && self.least_airspeed() == 0.0)
    }
}
