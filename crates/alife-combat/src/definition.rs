//! Units, weapons and the pace, as designers write them.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

alife_core::choice! {
    /// What a weapon has to get through. Anything but infantry is a vehicle.
    pub enum Armour {
        /// People and creatures on foot.
        #[default]
        Infantry = "infantry",
        /// Cars, lorries and boats.
        Soft = "soft",
        /// Proof against rifles.
        Light = "light",
        /// Proof against all but anti-tank weapons.
        Heavy = "heavy",
        /// Aircraft, which cover does not shield.
        Air = "air",
    }
}

/// How many kinds of armour there are.
pub(crate) const ARMOURS: usize = Armour::ALL.len();

/// Additions and changes to a [`Catalogue`](crate::Catalogue). What is left out stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CatalogueDefinition {
    /// How fast all fights run, firing and closing alike: 0.001 to 1,000, at first 1.
    pub pace: Option<f64>,
    /// How fast enemies close, in metres a second at pace 1: 0.01 to 1,000, at first 3.
    pub closing_speed: Option<f64>,
    /// How many enemies a shooter looks at for a worse hurt one of its target's unit: 1 to 16, at
    /// first 1. More turns wounds into deaths sooner.
    pub focus: Option<u8>,
    /// Whether each fighter walks forward at its own `speed` until an enemy is in range, so that
    /// some stand behind others. If not, as at first, groups close as wholes.
    pub positions: Option<bool>,
    /// With `positions`, the metres behind the front at which a fighter draws about a third of the
    /// fire that it would there: 0.01 to 1,000,000, at first 100.
    pub front_depth: Option<f64>,
    /// With `positions`, the share of its damage that a weapon loses at the end of its range, or at
    /// the `range` setting if that is less: 0 to 1, at first 0.
    pub falloff: Option<f64>,
    /// Weapons, as `[[weapon]]` tables.
    #[serde(rename = "weapon")]
    pub weapons: Vec<WeaponDefinition>,
    /// Units, as `[[unit]]` tables.
    #[serde(rename = "unit")]
    pub units: Vec<UnitDefinition>,
}

/// A new weapon, or changes to the one of that name. A new one starts with a rifle's range, rate
/// and cost, and does no damage.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WeaponDefinition {
    /// What units call it.
    pub name: String,
    /// How far it fires, in metres: 0 to 100,000.
    pub range: Option<f64>,
    /// Shots a second, sustained: 0 to 1,000.
    pub rate: Option<f64>,
    /// The ammunition that a shot uses; 0 never runs out.
    pub cost: Option<u16>,
    /// Whether it must touch its target, so that walls and water stop it. If this is left out, it
    /// must when its range is 5 m or less.
    pub melee: Option<bool>,
    /// The mean damage of a shot, misses included, by the target's armour.
    pub damage: DamageDefinition,
}

/// The mean damage of a shot, from 0 to 1,000. A total equal to a unit's toughness kills it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DamageDefinition {
    /// Against [`Armour::Infantry`].
    pub infantry: Option<f64>,
    /// Against [`Armour::Soft`].
    pub soft: Option<f64>,
    /// Against [`Armour::Light`].
    pub light: Option<f64>,
    /// Against [`Armour::Heavy`].
    pub heavy: Option<f64>,
    /// Against [`Armour::Air`].
    pub air: Option<f64>,
}

impl DamageDefinition {
    pub(crate) fn by_armour(&self) -> [Option<f64>; ARMOURS] {
        [self.infantry, self.soft, self.light, self.heavy, self.air]
    }

    pub(crate) fn from_armours(damage: [f64; ARMOURS]) -> Self {
        let [infantry, soft, light, heavy, air] = damage.map(Some);
        Self { infantry, soft, light, heavy, air }
    }
}

/// A new unit, or changes to the one of that name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct UnitDefinition {
    /// Its name in rosters and saves. Case does not matter; it has no space, `:`, `,` or `;`.
    pub name: String,
    /// The unit that it starts as a copy of. For a new unit the default is `rifleman`.
    pub like: Option<String>,
    /// What weapons have to get through.
    pub armour: Option<Armour>,
    /// Up to four weapons. It uses the best one for each target. Giving them clears `reach`.
    pub weapons: Option<Vec<String>>,
    /// Multiplies the damage of its weapons: 0 to 1,000.
    pub attack: Option<f64>,
    /// The damage that kills it: 0.001 to 1,000, where a rifleman's is 1.
    pub toughness: Option<f64>,
    /// Replaces the range of all its weapons, in metres: 0 to 100,000.
    pub reach: Option<f64>,
    /// How many wounds that damage comes in: 1 to 100. Fewer leave more to luck.
    pub wounds: Option<u8>,
    /// How much fire it draws: 0.01 to 100, where a rifleman's is 1.
    pub exposure: Option<f64>,
    /// The share of its strength that a losing group of these gives up before it breaks: 0.01 to 1.
    /// At 1 it never breaks.
    pub nerve: Option<f64>,
    /// A full load of ammunition.
    pub ammunition: Option<u16>,
    /// Whether this vehicle's passengers can fire from it.
    pub passengers_fire: Option<bool>,
    /// How fast it goes forward in a catalogue with `positions`, in metres a second at pace 1: 0.01
    /// to 1,000, where a rifleman's is 1.5.
    pub speed: Option<f64>,
}

impl WeaponDefinition {
    /// A definition with only a name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl UnitDefinition {
    /// A definition with only a name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}
