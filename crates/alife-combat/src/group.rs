//! A group, as the caller hands it in and reads it back.

use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::unit::FARTHEST;
use crate::{Error, FULL, Stance};

pub(crate) const SIDES: usize = 32;
/// The share of hits that the best cover stops.
const BEST_COVER: f64 = 0.75;

/// The speed of those on foot, in metres a second, where nothing gives one.
pub(crate) const WALKING_SPEED: f64 = 1.4;
const FASTEST: f64 = 100_000.0;

/// The share of the `pursuit` setting for which a chaser keeps up: all of it at twice the speed.
pub(crate) fn pursuit_share(chaser: f64, runner: f64) -> f64 {
    if chaser > runner { (2.0 * (1.0 - runner / chaser)).min(1.0) } else { 0.0 }
}

/// How a group enters a fight.
///
/// ```
/// use alife_combat::{Fight, Fighter, Group, Rules};
///
/// let rules = Rules::default();
/// let sentry = Fighter::new(1, rules.catalogue().require("rifleman")?);
/// let dug_in = Group::new(5, 0).cover(0.8).edge(1.5).distance(400.0);
/// let mut fight = Fight::new(7);
/// fight.join(&rules, dug_in, [sentry])?;
/// assert_eq!(fight.group(5).map(|state| state.distance), Some(400.0));
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// The caller's name for it.
    pub key: u64,
    /// From 0 to 31.
    pub side: u8,
    /// From 0, open ground, to 1, which stops three hits in four.
    pub cover: f64,
    /// Multiplies its fire, from 0.1 to 10: 1.5 suits the defenders of a prepared site.
    pub edge: f64,
    /// From 0 to [`FULL`].
    pub morale: u16,
    /// Metres to the enemy, up to 100,000. `None` is the `range` setting.
    pub distance: Option<f64>,
    /// In a fight, one that flees does not fire, and one that engages or ambushes pursues. For a
    /// [`Force`](crate::Force) it also decides how the fight opens and moves.
    pub stance: Stance,
    /// How fast it can go, in metres a second. With none it neither pursues nor is pursued.
    pub speed: Option<f64>,
    /// Where it stands as seen from the enemy, in degrees clockwise from north. A side whose groups
    /// stand in several [directions](crate::Directions) fires harder.
    pub bearing: Option<f64>,
    /// For what share of the `surprise` setting it does not fire at first, from 0 to 1.
    pub surprise: f64,
    /// For a force only: from how many metres it sees the enemy. The fight then opens by sight and
    /// weapons, and `distance` only caps that.
    pub sight: Option<f64>,
}

impl Group {
    /// A fresh group in the open, with no edge.
    pub fn new(key: u64, side: u8) -> Self {
        Self {
            key,
            side,
            cover: 0.0,
            edge: 1.0,
            morale: FULL,
            distance: None,
            stance: Stance::Engage,
            speed: None,
            bearing: None,
            surprise: 0.0,
            sight: None,
        }
    }

    /// In that much cover.
    #[must_use]
    pub fn cover(self, cover: f64) -> Self {
        Self { cover, ..self }
    }

    /// With that edge.
    #[must_use]
    pub fn edge(self, edge: f64) -> Self {
        Self { edge, ..self }
    }

    /// With that morale.
    #[must_use]
    pub fn morale(self, morale: u16) -> Self {
        Self { morale, ..self }
    }

    /// So many metres from the enemy.
    #[must_use]
    pub fn distance(self, metres: f64) -> Self {
        Self { distance: Some(metres), ..self }
    }

    /// With that stance.
    #[must_use]
    pub fn stance(self, stance: Stance) -> Self {
        Self { stance, ..self }
    }

    /// Able to go at so many metres a second.
    #[must_use]
    pub fn speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// At that bearing from the enemy.
    #[must_use]
    pub fn bearing(self, degrees: f64) -> Self {
        Self { bearing: Some(degrees), ..self }
    }

    /// Surprised by that much.
    #[must_use]
    pub fn surprise(self, surprise: f64) -> Self {
        Self { surprise, ..self }
    }

    /// Seeing the enemy from so many metres.
    #[must_use]
    pub fn sight(self, metres: f64) -> Self {
        Self { sight: Some(metres), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_side(self.side)?;
        within("cover", self.cover, 0.0, 1.0)?;
        within("edge", self.edge, 0.1, 10.0)?;
        within("morale", self.morale.into(), 0.0, FULL.into())?;
        within("speed", self.speed.unwrap_or(0.0), 0.0, FASTEST)?;
        within("bearing", self.bearing.unwrap_or(0.0), -360.0, 360.0)?;
        within("surprise", self.surprise, 0.0, 1.0)?;
        within("sight", self.sight.unwrap_or(0.0), 0.0, FARTHEST)?;
        within("distance", self.distance.unwrap_or(0.0), 0.0, FARTHEST).map(drop)
    }

    /// The share of hits that its cover lets through.
    pub(crate) fn openness(&self) -> f64 {
        1.0 - BEST_COVER * self.cover
    }
}

pub(crate) fn check_side(side: u8) -> Result<(), Error> {
    within("side", side.into(), 0.0, (SIDES - 1) as f64).map(drop)
}

/// What has become of a group.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GroupStatus {
    /// It holds its ground.
    Fighting,
    /// It broke, and neither fires nor is fired on.
    Retreating,
    /// It has nobody left standing.
    Eliminated,
    /// It broke, and a faster enemy still fires on it.
    Pursued,
}

/// A group as it is now.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GroupState {
    /// The caller's name for it.
    pub key: u64,
    /// Its side.
    pub side: u8,
    /// What had become of it by the last round.
    pub status: GroupStatus,
    /// From 0 to [`FULL`].
    pub morale: u16,
    /// Metres to the enemy.
    pub distance: f64,
}
