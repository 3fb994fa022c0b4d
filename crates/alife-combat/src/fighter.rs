//! One soldier, creature or vehicle, as the caller hands it in and reads it back.

use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::{Catalogue, Error, FULL, UnitId};

const ORDINARY_SKILL: u8 = 50;

/// A vehicle's damage by part, each from 0 to [`FULL`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Damage {
    /// Wrecking it destroys the vehicle.
    pub hull: u16,
    /// Wrecking it brings down an aircraft.
    pub engine: u16,
    /// Wheels, tracks, rotor or screw. Wrecking it brings down an aircraft.
    pub mobility: u16,
    /// Wrecking it silences the vehicle's weapons.
    pub turret: u16,
    /// Wrecking it burns the vehicle out.
    pub fuel: u16,
}

impl From<[u16; 5]> for Damage {
    /// From hull, engine, mobility, turret and fuel.
    fn from([hull, engine, mobility, turret, fuel]: [u16; 5]) -> Self {
        Self { hull, engine, mobility, turret, fuel }
    }
}

impl From<Damage> for [u16; 5] {
    /// Hull, engine, mobility, turret and fuel.
    fn from(damage: Damage) -> Self {
        [damage.hull, damage.engine, damage.mobility, damage.turret, damage.fuel]
    }
}

/// A place aboard the vehicle with the given key. While that vehicle is not in the fight, the
/// fighter is on foot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Seat {
    /// Works the vehicle's weapons instead of its own.
    Crew(u64),
    /// Rides, and fires only from a unit that lets passengers fire.
    Passenger(u64),
    /// A passenger who fights on foot for as long as an enemy could hurt the vehicle, and so
    /// outlives it.
    Dismount(u64),
}

impl Seat {
    /// The vehicle's key.
    pub const fn vehicle(self) -> u64 {
        match self {
            Self::Crew(vehicle) | Self::Passenger(vehicle) | Self::Dismount(vehicle) => vehicle,
        }
    }
}

/// One soldier, creature or vehicle.
///
/// ```
/// use alife_combat::{Catalogue, Fighter, Seat};
///
/// let catalogue = Catalogue::default();
/// let tank = Fighter::new(1, catalogue.require("tank")?).ammunition(40);
/// let gunner = Fighter::new(2, catalogue.require("rifleman")?).skill(80).seat(Seat::Crew(tank.key));
/// assert_eq!(gunner.seat.map(Seat::vehicle), Some(1));
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fighter {
    /// The caller's name for it. Members and vehicles in one fight all need different keys.
    pub key: u64,
    /// What it is.
    pub unit: UnitId,
    /// From 0, which is dead, downed or destroyed, to [`FULL`]. A vehicle's mirrors its hull; if the
    /// two are handed in at odds, the worse counts.
    pub health: u16,
    /// The ammunition that it has left, or `None` for no limit.
    pub ammunition: Option<u16>,
    /// From 0 to 100: half to one and a half times the fire of the ordinary 50.
    pub skill: u8,
    /// Whether it is downed instead of killed.
    pub essential: bool,
    /// Whether this vehicle fights with nobody aboard: a drone, or one whose crew is not listed.
    pub autonomous: bool,
    /// Where it rides, if anywhere.
    pub seat: Option<Seat>,
    /// A vehicle's damage by part.
    pub damage: Damage,
}

impl Fighter {
    /// An unhurt, ordinary fighter with unlimited ammunition.
    pub fn new(key: u64, unit: UnitId) -> Self {
        Self {
            key,
            unit,
            health: FULL,
            ammunition: None,
            skill: ORDINARY_SKILL,
            essential: false,
            autonomous: false,
            seat: None,
            damage: Damage::default(),
        }
    }

    /// With that health.
    #[must_use]
    pub fn health(self, health: u16) -> Self {
        Self { health, ..self }
    }

    /// With only so much ammunition.
    #[must_use]
    pub fn ammunition(self, ammunition: u16) -> Self {
        Self { ammunition: Some(ammunition), ..self }
    }

    /// With that skill.
    #[must_use]
    pub fn skill(self, skill: u8) -> Self {
        Self { skill, ..self }
    }

    /// Downed instead of killed, or not.
    #[must_use]
    pub fn essential(self, essential: bool) -> Self {
        Self { essential, ..self }
    }

    /// Needing no crew, or needing one.
    #[must_use]
    pub fn autonomous(self, autonomous: bool) -> Self {
        Self { autonomous, ..self }
    }

    /// In that seat.
    #[must_use]
    pub fn seat(self, seat: Seat) -> Self {
        Self { seat: Some(seat), ..self }
    }

    /// With that damage, and the health that its hull leaves.
    #[must_use]
    pub fn damage(self, damage: impl Into<Damage>) -> Self {
        let damage = damage.into();
        Self { damage, health: FULL.saturating_sub(damage.hull), ..self }
    }

    /// Its fire in hundredths of an ordinary fighter's.
    #[inline(always)]
    pub(crate) fn aim(&self) -> u64 {
        self.skill as u64 + (100 - ORDINARY_SKILL) as u64
    }

    /// Checks its values, and makes a vehicle's health and hull agree.
    pub(crate) fn checked(mut self, catalogue: &Catalogue) -> Result<Self, Error> {
        let unit = catalogue.known(self.unit)?;
        let worst_part = <[u16; 5]>::from(self.damage).into_iter().fold(0, u16::max);
        within("health", self.health.into(), 0.0, FULL.into())?;
        within("damage", worst_part.into(), 0.0, FULL.into())?;
        within("skill", self.skill.into(), 0.0, 100.0)?;
        if unit.is_vehicle() {
            if self.seat.is_some() {
                return Err(Error::VehicleAboard(self.key));
            }
            self.health = self.health.min(FULL - self.damage.hull);
            self.damage.hull = FULL - self.health;
        }
        Ok(self)
    }
}
