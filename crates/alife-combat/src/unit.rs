//! A unit with every value filled in, and the fixed-point form that rounds read.

use alloc::string::String;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use crate::definition::ARMOURS;
use crate::error::within;
use crate::number::{Fixed, from_f64};
use crate::{Armour, DamageDefinition, Error, FULL, UnitDefinition, WeaponDefinition};

/// The longest range or distance, in metres.
pub(crate) const FARTHEST: f64 = 100_000.0;
/// A weapon of at most this range, in metres, must touch its target unless it says otherwise.
const MELEE_RANGE: f64 = 5.0;
pub(crate) const MOST_WEAPONS: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Weapon {
    pub name: String,
    pub range: f64,
    pub rate: f64,
    pub cost: u16,
    pub damage: [f64; ARMOURS],
    pub melee: Option<bool>,
}

impl Weapon {
    pub(crate) fn harmless(name: &str) -> Self {
        Self {
            name: name.into(),
            range: 300.0,
            rate: 0.5,
            cost: 1,
            damage: [0.0; ARMOURS],
            melee: None,
        }
    }

    pub(crate) fn change(&mut self, def: &WeaponDefinition) -> Result<(), Error> {
        self.range = within("`range`", def.range.unwrap_or(self.range), 0.0, FARTHEST)?;
        self.rate = within("`rate`", def.rate.unwrap_or(self.rate), 0.0, 1000.0)?;
        self.cost = def.cost.unwrap_or(self.cost);
        self.melee = def.melee.or(self.melee);
        for (damage, new) in self.damage.iter_mut().zip(def.damage.by_armour()) {
            *damage = within("`damage`", new.unwrap_or(*damage), 0.0, 1000.0)?;
        }
        Ok(())
    }

    pub(crate) fn definition(&self) -> WeaponDefinition {
        WeaponDefinition {
            name: self.name.clone(),
            range: Some(self.range),
            rate: Some(self.rate),
            cost: Some(self.cost),
            melee: self.melee,
            damage: DamageDefinition::from_armours(self.damage),
        }
    }
}

/// A kind of fighter, as a [`Catalogue`](crate::Catalogue) holds it. [`UnitDefinition`] explains
/// each value.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Unit {
    /// Its name in rosters and saves.
    pub name: String,
    /// What weapons have to get through.
    pub armour: Armour,
    /// The names of its weapons.
    pub weapons: Vec<String>,
    /// Multiplies the damage of its weapons.
    pub attack: f64,
    /// The damage that kills it.
    pub toughness: f64,
    /// The range of all its weapons in metres, if they do not keep their own.
    pub reach: Option<f64>,
    /// How many wounds kill it.
    pub wounds: u8,
    /// How much fire it draws.
    pub exposure: f64,
    /// The share of its strength that a losing group gives up before it breaks.
    pub nerve: f64,
    /// A full load of ammunition.
    pub ammunition: u16,
    /// Whether its passengers can fire.
    pub passengers_fire: bool,
    /// How fast it goes forward in a fight with positions, in metres a second.
    pub speed: f64,
}

impl Unit {
    /// Whether it takes damage by part and can carry others.
    pub fn is_vehicle(&self) -> bool {
        self.armour != Armour::Infantry
    }

    pub(crate) fn change(&mut self, def: &UnitDefinition) -> Result<(), Error> {
        self.armour = def.armour.unwrap_or(self.armour);
        if let Some(weapons) = &def.weapons {
            within("the number of `weapons`", weapons.len() as f64, 0.0, MOST_WEAPONS as f64)?;
            self.weapons.clone_from(weapons);
            // New weapons bring their own ranges.
            self.reach = None;
        }
        self.attack = within("`attack`", def.attack.unwrap_or(self.attack), 0.0, 1000.0)?;
        self.toughness =
            within("`toughness`", def.toughness.unwrap_or(self.toughness), 0.001, 1000.0)?;
        if let Some(reach) = def.reach {
            self.reach = Some(within("`reach`", reach, 0.0, FARTHEST)?);
        }
        self.wounds = def.wounds.unwrap_or(self.wounds);
        within("`wounds`", self.wounds.into(), 1.0, 100.0)?;
        self.exposure = within("`exposure`", def.exposure.unwrap_or(self.exposure), 0.01, 100.0)?;
        self.nerve = within("`nerve`", def.nerve.unwrap_or(self.nerve), 0.01, 1.0)?;
        self.ammunition = def.ammunition.unwrap_or(self.ammunition);
        self.passengers_fire = def.passengers_fire.unwrap_or(self.passengers_fire);
        self.speed = within("`speed`", def.speed.unwrap_or(self.speed), 0.01, 1000.0)?;
        Ok(())
    }

    pub(crate) fn definition(&self) -> UnitDefinition {
        UnitDefinition {
            name: self.name.clone(),
            like: None,
            armour: Some(self.armour),
            weapons: Some(self.weapons.clone()),
            attack: Some(self.attack),
            toughness: Some(self.toughness),
            reach: self.reach,
            wounds: Some(self.wounds),
            exposure: Some(self.exposure),
            nerve: Some(self.nerve),
            ammunition: Some(self.ammunition),
            passengers_fire: Some(self.passengers_fire),
            speed: Some(self.speed),
        }
    }
}

/// A weapon in one unit's hands, in fixed point.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct UnitWeapon {
    pub range: Fixed,
    /// Shots a second.
    pub rate: Fixed,
    pub cost: u16,
    /// Damage a second, by armour.
    pub damage: [Fixed; ARMOURS],
    pub melee: bool,
}

impl UnitWeapon {
    #[inline(always)]
    pub(crate) fn is_loaded(&self, ammunition: Option<u16>) -> bool {
        match ammunition {
            Some(left) => left >= self.cost,
            None => true,
        }
    }
}

/// A unit in the form that rounds read.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct UnitProfile {
    pub armour: Armour,
    pub weapons: ArrayVec<UnitWeapon, MOST_WEAPONS>,
    /// Its firepower with every weapon loaded and in range.
    best: [Fixed; ARMOURS],
    /// Wounds for each point of damage.
    pub wounds_per_damage: Fixed,
    /// The health that a wound takes.
    pub wound: u16,
    /// What its group's morale loses for each point of its health. It is the toughness, in thousandths.
    pub morale_weight: u32,
    /// Exposure in thousandths.
    pub exposure: u32,
    pub nerve: Fixed,
    pub speed: Fixed,
    pub passengers_fire: bool,
}

/// Stands in for a unit that the catalogue lacks, when a fight is stepped with other rules than it
/// was joined under.
pub(crate) static UNKNOWN_UNIT: UnitProfile = UnitProfile {
    armour: Armour::Infantry,
    weapons: ArrayVec::new_const(),
    best: [Fixed::ZERO; ARMOURS],
    wounds_per_damage: Fixed::ONE,
    wound: FULL,
    morale_weight: 1000,
    exposure: 1000,
    nerve: Fixed::ONE,
    speed: Fixed::ONE,
    passengers_fire: false,
};

impl UnitProfile {
    pub(crate) fn new<'a>(unit: &Unit, weapons: impl Iterator<Item = &'a Weapon>) -> Self {
        let weapon = |weapon: &Weapon| UnitWeapon {
            range: from_f64(unit.reach.unwrap_or(weapon.range)),
            rate: from_f64(weapon.rate),
            cost: weapon.cost,
            melee: weapon.melee.unwrap_or(weapon.range <= MELEE_RANGE),
            damage: weapon.damage.map(|each| from_f64(each * weapon.rate * unit.attack)),
        };
        let thousandths = |value: f64| (value * 1000.0 + 0.5) as u32;
        let weapons: ArrayVec<UnitWeapon, MOST_WEAPONS> = weapons.map(weapon).collect();
        Self {
            armour: unit.armour,
            best: best_of(weapons.iter()),
            weapons,
            wounds_per_damage: from_f64(f64::from(unit.wounds) / unit.toughness),
            wound: FULL.div_ceil(unit.wounds.into()),
            morale_weight: thousandths(unit.toughness),
            exposure: thousandths(unit.exposure),
            nerve: from_f64(unit.nerve),
            speed: from_f64(unit.speed),
            passengers_fire: unit.passengers_fire,
        }
    }

    #[inline(always)]
    pub(crate) fn is_vehicle(&self) -> bool {
        !matches!(self.armour, Armour::Infantry)
    }

    pub(crate) fn is_fearless(&self) -> bool {
        self.nerve >= Fixed::ONE
    }

    /// Its best damage a second against each armour, with weapons that reach `distance`.
    #[inline]
    pub(crate) fn firepower(&self, ammunition: Option<u16>, distance: Fixed) -> [Fixed; ARMOURS] {
        if ammunition.is_none() && distance.is_zero() {
            return self.best;
        }
        best_of(
            self.weapons
                .iter()
                .filter(|weapon| weapon.range >= distance && weapon.is_loaded(ammunition)),
        )
    }
}

fn best_of<'a>(weapons: impl Iterator<Item = &'a UnitWeapon>) -> [Fixed; ARMOURS] {
    weapons.fold([Fixed::ZERO; ARMOURS], |best, weapon| {
        core::array::from_fn(|at| best[at].max(weapon.damage[at]))
    })
}
