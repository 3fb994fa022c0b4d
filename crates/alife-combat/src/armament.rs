//! How far off some fighters can hurt others.

use crate::definition::ARMOURS;
use crate::number::{Fixed, to_f64};
use crate::{Catalogue, FULL, Fighter, Force, Seat, UnitId};

/// What a party can hurt and how far off, and what of it can be hit.
///
/// ```
/// use alife_combat::{Armament, Catalogue, Fighter};
///
/// let catalogue = Catalogue::default();
/// let [rifleman, tank] = [catalogue.require("rifleman")?, catalogue.require("tank")?]
///     .map(|unit| Armament::of(&catalogue, [Fighter::new(1, unit)]));
/// assert_eq!(tank.reach(&rifleman), Some(2000.0));
/// assert_eq!(rifleman.reach(&tank), None);
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Armament {
    /// The longest range against each armour, of the weapons that need not touch their target.
    ranged: [Option<Fixed>; ARMOURS],
    /// The same for those that must.
    melee: [Option<Fixed>; ARMOURS],
    /// The armours of those who can be hit.
    exposed: [bool; ARMOURS],
}

impl Armament {
    /// That of some fighters as they sit now. Vehicles count as crewed, and must come before those
    /// who ride in them.
    pub fn of(catalogue: &Catalogue, fighters: impl IntoIterator<Item = Fighter>) -> Self {
        let (mut armament, mut passengers_fire) = (Self::default(), false);
        for fighter in fighters.into_iter().filter(|fighter| fighter.health > 0) {
            let profile = catalogue.profile(fighter.unit);
            passengers_fire |= profile.is_vehicle() && profile.passengers_fire;
            armament.exposed[profile.armour as usize] |= fighter.seat.is_none();
            let fires = match fighter.seat {
                None => fighter.damage.turret < FULL,
                Some(Seat::Crew(_)) => false,
                Some(Seat::Passenger(_) | Seat::Dismount(_)) => passengers_fire,
            };
            if fires {
                armament.add_weapons(catalogue, fighter.unit, fighter.ammunition);
            }
        }
        armament
    }

    pub(crate) fn of_force(catalogue: &Catalogue, force: &Force) -> Self {
        let mut armament = Self::default();
        for stack in &force.stacks {
            armament.exposed[catalogue.profile(stack.unit).armour as usize] = true;
            if stack.aim > 0 {
                armament.add_weapons(catalogue, stack.unit, None);
            }
        }
        armament
    }

    fn add_weapons(&mut self, catalogue: &Catalogue, unit: UnitId, ammunition: Option<u16>) {
        for weapon in catalogue.profile(unit).weapons.iter().filter(|it| it.is_loaded(ammunition)) {
            let ranges = if weapon.melee { &mut self.melee } else { &mut self.ranged };
            for (range, damage) in ranges.iter_mut().zip(weapon.damage) {
                *range = (*range).max((!damage.is_zero()).then_some(weapon.range));
            }
        }
    }

    /// From how many metres it can hurt any of the target, if it can at all.
    pub fn reach(&self, target: &Self) -> Option<f64> {
        let armours = (0..ARMOURS).filter(|&armour| target.exposed[armour]);
        armours.filter_map(|armour| self.ranged[armour].max(self.melee[armour])).max().map(to_f64)
    }

    /// The range of its longest weapon in metres, whatever the target, if it has one.
    pub fn longest_reach(&self) -> Option<f64> {
        self.reach(&Self { exposed: [true; ARMOURS], ..Self::default() })
    }

    /// Whether it has a weapon that must touch its target.
    pub fn has_melee(&self) -> bool {
        self.melee.iter().any(Option::is_some)
    }

    /// The same without those weapons, for a target that it cannot get at.
    #[must_use]
    pub fn without_melee(self) -> Self {
        Self { melee: [None; ARMOURS], ..self }
    }
}
