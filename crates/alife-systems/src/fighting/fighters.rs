//! A group as a fight sees it: its fighters, its cover and its morale.

use alife_combat::{Armament, Catalogue, FULL, Fight, Fighter, Seat, UnitId};
use alife_spawn::BodyId;
use alife_world::{Group, Member, Occupant, Part, Vehicle, WeaponRanges, World};

use super::movers::halts_to_fight;
use crate::cannot_fail;
use crate::error::Error;
use crate::spawning::Body;

pub(super) fn key_of(body: impl Into<Body>) -> u64 {
    BodyId::from(body.into()).0
}

pub(super) fn body_of(key: u64) -> Option<Body> {
    Body::of(BodyId(key))
}

fn to_fixed(share: f64) -> u16 {
    (share * f64::from(FULL) + 0.5) as u16
}

pub(super) fn to_share(fixed: u16) -> f64 {
    f64::from(fixed) / f64::from(FULL)
}

/// Whether a member has one of the seats that work its vehicle.
pub(super) fn is_crew(member: Member<'_>) -> bool {
    member.vehicle().is_some_and(|vehicle| {
        let mut crew = vehicle.seats().take(vehicle.kind().crew.into());
        crew.any(|seat| seat == Some(Occupant::Member(member.id())))
    })
}

fn sets_down_its_passengers(vehicle: Vehicle<'_>) -> bool {
    vehicle.kind().force == alife_world::Force::Armour
        && vehicle.group().is_some_and(|group| !group.is_ferried() && halts_to_fight(group))
}

/// Whoever is attacked shoots back, whatever its own side thinks of the attacker.
pub(super) fn set_enemies(world: &World, fight: &mut Fight) {
    for side in world.sides() {
        cannot_fail(fight.set_enemies(side.into(), world.at_odds_with(side).bits()));
    }
}

/// The combat unit of each class and each kind of vehicle.
#[derive(Debug, Clone)]
pub(super) struct Units {
    classes: Vec<UnitId>,
    vehicles: Vec<UnitId>,
    /// What a plane on the ground fights as: an unarmed, soft vehicle.
    parked_plane: Option<UnitId>,
    /// The factions whose members all fight as one unit.
    factions: Vec<(String, UnitId)>,
    /// The kinds of weapon that each of those units has, by its position in the catalogue.
    arms: Vec<Arms>,
}

/// The kinds of weapon that a unit or a group has.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Arms {
    pub(super) melee: bool,
    pub(super) ranged: bool,
}

impl Units {
    pub(super) fn new(world: &World, catalogue: &Catalogue) -> Result<Self, Error> {
        let unit = |what: &str, name: &str, unit: &str, vehicle: bool| -> Result<UnitId, Error> {
            let id = catalogue.require(unit)?;
            if catalogue.unit(id).is_some_and(|unit| unit.is_vehicle() != vehicle) {
                let cause =
                    if vehicle { "must fight as a vehicle" } else { "must fight as infantry" };
                return Err(alife_world::Error::invalid(format!("{what} `{name}`"), cause).into());
            }
            Ok(id)
        };
        let classes = world
            .classes()
            .iter()
            .map(|class| unit("class", &class.name, class.unit_name(), false));
        let vehicles = world
            .vehicle_kinds()
            .iter()
            .map(|kind| unit("vehicle", &kind.name, kind.unit_name(), true));
        let factions = world.factions().iter().filter_map(|faction| {
            let id = unit("faction", &faction.name, faction.unit.as_ref()?, false);
            Some(id.map(|id| (faction.name.clone(), id)))
        });
        let arms = catalogue.units().map(|(unit, _)| Arms {
            melee: catalogue.has_melee_weapon(unit),
            ranged: catalogue.has_ranged_weapon(unit),
        });
        Ok(Self {
            arms: arms.collect(),
            parked_plane: unit("vehicle", "truck", "truck", true).ok(),
            factions: factions.collect::<Result<_, _>>()?,
            classes: classes.collect::<Result<_, _>>()?,
            vehicles: vehicles.collect::<Result<_, _>>()?,
        })
    }

    /// How far each class, kind of vehicle and faction can fire.
    pub(super) fn weapon_ranges(&self, world: &World, catalogue: &Catalogue) -> WeaponRanges {
        let range = |unit: &UnitId| {
            Armament::of(catalogue, [Fighter::new(0, *unit)]).longest_reach().unwrap_or(0.0)
        };
        let of_faction = |name: &str| self.factions.iter().find(|(other, _)| other == name);
        let factions =
            world.factions().iter().map(|it| of_faction(&it.name).map(|(_, unit)| range(unit)));
        let mut ranges = WeaponRanges::default();
        ranges.classes = self.classes.iter().map(range).collect();
        ranges.vehicles = self.vehicles.iter().map(range).collect();
        ranges.factions = factions.collect();
        ranges
    }

    pub(super) fn vehicle(&self, vehicle: Vehicle<'_>, counted: bool) -> Fighter {
        let damage: [u16; 5] =
            std::array::from_fn(|part| to_fixed(vehicle.damage(Part::ALL[part])));
        let is_parked_plane = || vehicle.kind().least_airspeed() > 0.0 && !vehicle.is_airborne();
        let unit = self.parked_plane.filter(|_| is_parked_plane());
        let unit = unit.unwrap_or(self.vehicles[vehicle.kind_index()]);
        let mut fighter = Fighter::new(key_of(vehicle.id()), unit).damage(damage);
        // A kind that carries no ammunition is unarmed, whether or not rounds are counted.
        fighter.ammunition =
            (counted || vehicle.kind().ammunition == 0).then(|| vehicle.ammunition());
        fighter
    }

    fn unit_of(&self, member: Member<'_>) -> UnitId {
        let of_faction =
            self.factions.iter().find(|(name, _)| *name == member.group().faction().name);
        of_faction.map_or(self.classes[member.class_index()], |(_, unit)| *unit)
    }

    /// The unit that a kind of vehicle, or a class in some faction, fights as.
    pub(super) fn unit_of_kind(
        &self,
        kind: alife_world::UnitKind,
        faction: Option<&alife_world::FactionDefinition>,
    ) -> Option<UnitId> {
        if let alife_world::UnitKind::Vehicle(at) = kind {
            return self.vehicles.get(usize::from(at)).copied();
        }
        let alife_world::UnitKind::Class(at) = kind else { return None };
        let of_faction =
            self.factions.iter().find(|(name, _)| faction.is_some_and(|it| it.name == *name));
        of_faction.map(|(_, unit)| unit).or(self.classes.get(usize::from(at))).copied()
    }

    /// The kinds of weapon among a group's members and vehicles.
    pub(super) fn arms_of(&self, group: Group<'_>) -> Arms {
        let vehicles = group.vehicles().map(|vehicle| self.vehicles[vehicle.kind_index()]);
        let units = vehicles.chain(group.members().map(|member| self.unit_of(member)));
        units.map(|unit| self.arms[unit.index()]).fold(Arms::default(), |all, one| Arms {
            melee: all.melee || one.melee,
            ranged: all.ranged || one.ranged,
        })
    }

    fn member(&self, member: Member<'_>, counted: bool) -> Fighter {
        let mut fighter = Fighter::new(key_of(member.id()), self.unit_of(member))
            .health(to_fixed(member.health()))
            .essential(member.is_essential());
        fighter.ammunition = counted.then(|| member.ammunition());
        fighter.seat = member.vehicle().map(|vehicle| match key_of(vehicle.id()) {
            key if is_crew(member) => Seat::Crew(key),
            key if sets_down_its_passengers(vehicle) => Seat::Dismount(key),
            key => Seat::Passenger(key),
        });
        fighter
    }

    pub(super) fn fighters<'a>(
        &'a self,
        world: &World,
        group: Group<'a>,
    ) -> impl Iterator<Item = Fighter> + 'a {
        let counted = world.settings().supplies.ammunition;
        let vehicles = group.vehicles().map(move |vehicle| self.vehicle(vehicle, counted));
        vehicles.chain(group.members().map(move |member| self.member(member, counted)))
    }
}
