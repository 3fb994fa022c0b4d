//! What an attack from more than one direction is worth.

use crate::CombatSettings;

/// The length of a direction, whose two parts are whole numbers.
const UNIT: f64 = 1024.0;

/// A bearing as east and north.
pub(crate) type Direction = [i16; 2];

pub(crate) fn direction_of(bearing: f64) -> Direction {
    let (east, north) = libm::sincos(bearing.to_radians());
    [east, north].map(|part| libm::round(part * UNIT) as i16)
}

/// The directions from which some fighters attack.
///
/// ```
/// use alife_combat::{CombatSettings, Directions};
///
/// let (settings, mut attack) = (CombatSettings::default(), Directions::default());
/// attack.add(0.0, 8);
/// assert_eq!(attack.factor(&settings), 1.0);
/// attack.add(90.0, 8);
/// assert_eq!(attack.factor(&settings), settings.flanking);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Directions {
    sum: [i64; 2],
    fighters: i64,
}

impl Directions {
    /// Adds so many fighters who stand at that [`bearing`](crate::Group::bearing) from the enemy.
    pub fn add(&mut self, bearing: f64, fighters: u32) {
        self.add_direction(direction_of(bearing), fighters);
    }

    pub(crate) fn add_direction(&mut self, direction: Direction, fighters: u32) {
        let sum = direction.map(|part| i64::from(part) * i64::from(fighters));
        self.include(&Self { sum, fighters: fighters.into() });
    }

    pub(crate) fn include(&mut self, other: &Self) {
        self.sum = [0, 1].map(|at| self.sum[at].saturating_add(other.sum[at]));
        self.fighters = self.fighters.saturating_add(other.fighters);
    }

    /// What multiplies their fire. It is all of the `flanking` setting for two equal halves at a
    /// right angle or more, and less for a narrower angle or a smaller second part.
    pub fn factor(&self, settings: &CombatSettings) -> f64 {
        if self.fighters == 0 {
            return 1.0;
        }
        let [east, north] = self.sum.map(|sum| sum as f64 / (self.fighters as f64 * UNIT));
        let spread = 2.0 * (1.0 - east * east - north * north);
        // Rounding leaves a single direction a little short of its full length.
        let spread = if spread < 0.01 { 0.0 } else { spread.min(1.0) };
        1.0 + (settings.flanking - 1.0) * spread
    }
}
