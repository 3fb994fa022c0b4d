//! Damage by area: what one shell or bomb does to those around it.

use alife_core::Chance;

use crate::definition::ARMOURS;
use crate::error::within;
use crate::number::to_f64;
use crate::unit::UnitProfile;
use crate::{Armour, DamageDefinition, Error, FULL, Fighter, Group, Rules};

/// The share of a blast's radius within which it harms each armour. Thick armour needs a near hit.
const REACH: [f64; ARMOURS] = [1.0, 0.8, 0.5, 0.35, 0.8];
/// A blast frightens those within this many times its radius.
const SHOCK_REACH: f64 = 4.0;
/// The fright of a blast at their feet is to a group as if each fighter had lost this much health.
const SHOCK: f64 = 0.08;
/// The widest blast, in metres.
const WIDEST: f64 = 2000.0;

/// The burst of one shell or bomb.
///
/// ```
/// use alife_combat::{Blast, DamageDefinition, Exposed, FULL, Fighter, Group, Rules};
/// use alife_core::Chance;
///
/// let mut damage = DamageDefinition::default();
/// damage.infantry = Some(1.2);
/// let (shell, rules) = (Blast::new(40.0, &damage)?, Rules::default());
///
/// let rifleman = rules.catalogue().require("rifleman")?;
/// let at = |key, metres| Exposed::new(Fighter::new(key, rifleman), metres);
/// let mut squad = [at(1, 0.0), at(2, 60.0), at(3, 60.0), at(4, 60.0), at(5, 60.0)];
/// let shock = shell.hit(&rules, Group::new(1, 0), &mut squad, &mut Chance::new(7))?;
/// assert_eq!([squad[0].fighter.health, squad[1].fighter.health], [0, FULL]);
/// assert!(shock.morale < FULL && !shock.broke);
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blast {
    radius: f64,
    damage: [f64; ARMOURS],
}

/// A fighter near a blast.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Exposed {
    /// Its state, which the blast changes.
    pub fighter: Fighter,
    /// How far it is from the burst, in metres.
    pub distance: f64,
}

impl Exposed {
    /// A fighter so many metres from the burst.
    pub fn new(fighter: Fighter, distance: f64) -> Self {
        Self { fighter, distance }
    }
}

/// What a blast did to a group's morale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shock {
    /// What it has left, from 0 to [`FULL`].
    pub morale: u16,
    /// Whether it has had enough, and runs.
    pub broke: bool,
}

impl Blast {
    /// A blast that does so much damage at its centre, and less and less out to `radius` metres.
    /// An armour that is left out takes none.
    ///
    /// # Errors
    /// If the radius is not from 1 to 2,000 m, or a damage is not from 0 to 1,000.
    pub fn new(radius: f64, damage: &DamageDefinition) -> Result<Self, Error> {
        let damage = damage.by_armour().map(Option::unwrap_or_default);
        for each in damage {
            within("`damage`", each, 0.0, 1000.0)?;
        }
        Ok(Self { radius: within("`radius`", radius, 1.0, WIDEST)?, damage })
    }

    /// How far off it does harm, in metres.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// How far off it costs morale, in metres.
    pub fn shock_radius(&self) -> f64 {
        self.radius * SHOCK_REACH
    }

    /// Harms the fighters of one group, through the group's cover. Whoever has a seat is safe from
    /// the blast itself, and it is for the caller to let them share their vehicle's fate.
    ///
    /// # Errors
    /// If a value of the group or of a fighter is out of range, or a distance is negative or NaN.
    /// Nobody is then harmed.
    pub fn hit(
        &self,
        rules: &Rules,
        group: Group,
        fighters: &mut [Exposed],
        chance: &mut Chance,
    ) -> Result<Shock, Error> {
        group.check()?;
        for exposed in fighters.iter() {
            exposed.fighter.checked(rules.catalogue())?;
            within("distance", exposed.distance, 0.0, f64::INFINITY)?;
        }
        let (mut bearable, mut borne, mut can_run) = (0.0, 0.0, false);
        for Exposed { fighter, distance } in fighters.iter_mut() {
            let profile = rules.catalogue().profile(fighter.unit);
            let (weight, before) = (f64::from(profile.morale_weight), fighter.health);
            bearable += f64::from(before) * weight * to_f64(profile.nerve);
            if fighter.seat.is_none() && before > 0 {
                let damage = self.damage_at(profile.armour, *distance) * group.openness();
                wound(fighter, profile, damage, chance);
                if !profile.is_fearless() {
                    let fright = self.fright_at(profile, *distance) * group.openness();
                    let loss = f64::from(before - fighter.health) + fright * f64::from(before);
                    borne += loss * weight;
                }
            }
            can_run |= fighter.health > 0 && !profile.is_fearless();
        }
        let lost = if bearable > 0.0 { borne / bearable * f64::from(FULL) } else { 0.0 };
        let morale = group.morale.saturating_sub((lost + 0.5) as u16);
        let broke = morale == 0 && borne > 0.0 && can_run && rules.settings().retreat;
        Ok(Shock { morale, broke })
    }

    fn damage_at(&self, armour: Armour, distance: f64) -> f64 {
        let nearness = (1.0 - distance / (self.radius * REACH[armour as usize])).max(0.0);
        self.damage[armour as usize] * nearness * nearness
    }

    /// The share of its health that a fighter's fright counts as. Armour keeps fright out too.
    fn fright_at(&self, profile: &UnitProfile, distance: f64) -> f64 {
        let reach = REACH[profile.armour as usize];
        let nearness = (1.0 - distance / (self.shock_radius() * reach)).max(0.0);
        let could_harm = self.damage[profile.armour as usize] > 0.0;
        if could_harm { SHOCK * nearness * reach } else { 0.0 }
    }
}

/// Turns damage into whole wounds, with chance deciding what is left over.
fn wound(fighter: &mut Fighter, profile: &UnitProfile, damage: f64, chance: &mut Chance) {
    let wounds = (damage * to_f64(profile.wounds_per_damage) + chance.fraction()) as u32;
    for _ in 0..wounds {
        if fighter.health == 0 {
            return;
        }
        fighter.health = fighter.health.saturating_sub(profile.wound);
        if profile.is_vehicle() {
            let parts = &mut fighter.damage;
            // As in a fight, a part takes more than the hull, and a wrecked fuel tank burns.
            let part = match chance.below(4) {
                0 => &mut parts.engine,
                1 => &mut parts.mobility,
                2 => &mut parts.turret,
                _ => &mut parts.fuel,
            };
            *part = (*part + profile.wound + profile.wound / 2).min(FULL);
            if parts.fuel == FULL {
                fighter.health = 0;
            }
            parts.hull = FULL - fighter.health;
        }
    }
}
