//! What a blast does to virtual groups and parked vehicles.

use alife_combat::{Blast, Exposed, Fighter, Readiness};
use alife_core::{Chance, GroupId, Place, Point, VehicleId};
use alife_world::{Ban, Diversion, Entity, Filter, Group, World};

use super::Fights;
use super::fighters::body_of;
use super::rounds::write_back;
use crate::Parts;
use crate::spawning::Body;

/// Those with no exact post stand within this many metres of their group's place, times the root of
/// how many they are.
const SPREAD: f64 = 8.0;
/// The widest that a group is taken to spread, and the longest column, in metres.
const WIDEST_GROUP: f64 = 300.0;
/// A blast costs about as much time as this many units of a round, and one more for each fighter.
const BLAST_WORK: u64 = 100;

/// Where a body is as a blast finds it. A virtual group is one point, so its bodies are scattered.
fn place_of(world: &World, group: Group<'_>, body: Body, chance: &mut Chance) -> Option<Place> {
    let (place, is_exact) = match body {
        Body::Member(id) => world.member(id).map(|it| (it.pose().place, it.post().is_some()))?,
        Body::Vehicle(id) => {
            let is_in_line =
                group.velocity() != Point::default() || group.vehicles().nth(1).is_none();
            world.vehicle(id).map(|it| (it.pose().place, it.is_posted() || is_in_line))?
        }
    };
    let spread = (SPREAD * (group.size() as f64).sqrt()).min(WIDEST_GROUP);
    Some(if is_exact {
        place
    } else {
        Place::new(place.map, chance.point_within(place.point, spread))
    })
}

fn is_exposed(world: &World, group: Group<'_>) -> bool {
    let driver = group.carrier().unwrap_or(group);
    !group.is_airborne()
        && group.truce().or(driver.truce()).is_none()
        && !world.forbids(Ban::Fighting, group.side(), group.place())
}

/// Writes what became of a fighter into the world.
fn carry_out(world: &mut World, fighter: &Fighter, by: VehicleId) {
    let by = Some(Entity::from(by));
    // Those who went with their vehicle are already dead, and are refused.
    _ = match body_of(fighter.key) {
        _ if fighter.health > 0 => return write_back(world, fighter),
        Some(Body::Member(member)) => world.edit().kill(member, by),
        Some(Body::Vehicle(vehicle)) => world.edit().destroy(vehicle, by),
        None => Ok(()),
    };
}

impl Fights {
    /// How many blasts the budget allows in one tick. The rest land in the next.
    pub fn blasts_per_tick(&self) -> u64 {
        (u64::from(self.settings.budget) / BLAST_WORK).max(1)
    }

    /// Lands a blast among whoever is virtual, friend or foe.
    pub(crate) fn land_blast(
        &mut self,
        parts: &mut Parts,
        (blast, at): (&Blast, Place),
        by: VehicleId,
        chance: &Chance,
    ) {
        self.work += BLAST_WORK;
        let (reach, virtual_only) =
            (blast.shock_radius() + WIDEST_GROUP, Filter::default().real(false));
        // Parked vehicles come first, so that none is hit again after it has lost its crew.
        self.hit_parked_vehicles(parts, (blast, at), by, chance);
        for group in parts.world.groups_within(at, reach, &virtual_only) {
            self.hit_group(parts, group, (blast, at), by, &mut chance.subject(group.get()));
        }
    }

    fn hit_parked_vehicles(
        &mut self,
        parts: &mut Parts,
        (blast, at): (&Blast, Place),
        by: VehicleId,
        chance: &Chance,
    ) {
        let (world, mut hit) = (&parts.world, Vec::new());
        world.for_each_parked_within(at, blast.radius(), |vehicle, metres| {
            let place = vehicle.pose().place;
            let is_safe = world.sides().any(|side| {
                vehicle.side().is_none_or(|own| own == side)
                    && world.forbids(Ban::Fighting, side, place)
            });
            if !vehicle.is_real() && !vehicle.is_airborne() && !is_safe {
                hit.push(Exposed::new(self.units.vehicle(vehicle, false), metres));
            }
        });
        hit.sort_unstable_by_key(|exposed| exposed.fighter.key);
        let before = hit.clone();
        let (in_the_open, mut chance) = (alife_combat::Group::new(0, 0), chance.purpose("parked"));
        crate::cannot_fail(blast.hit(&self.rules, in_the_open, &mut hit, &mut chance));
        for (after, _) in hit.iter().zip(before).filter(|(after, before)| *after != before) {
            carry_out(&mut parts.world, &after.fighter, by);
        }
    }

    fn hit_group(
        &mut self,
        parts: &mut Parts,
        id: GroupId,
        (blast, at): (&Blast, Place),
        by: VehicleId,
        chance: &mut Chance,
    ) {
        let world = &parts.world;
        let Some(group) = world.group(id).filter(|group| is_exposed(world, *group)) else { return };
        let expose = |fighter: Fighter| {
            let place = place_of(world, group, body_of(fighter.key)?, chance)?;
            Some(Exposed::new(fighter, place.distance(at)))
        };
        let mut fighters: Vec<_> = self.units.fighters(world, group).filter_map(expose).collect();
        self.work += fighters.len() as u64;
        let mut posture = self.posture(&parts.navigation, world, group);
        let in_fight =
            self.fight_of(id).and_then(|it| self.battles.get(&it)?.fight.group(id.get()));
        posture.morale = in_fight.map_or(posture.morale, |state| state.morale);
        let before = fighters.clone();
        let Ok(shock) = blast.hit(&self.rules, posture, &mut fighters, chance) else { return };
        if shock.morale == posture.morale && !shock.broke && fighters == before {
            return;
        }

        // A group in a fight leaves it and joins again, as it does after any change from outside.
        let absence = self.step_out(parts, id);
        self.readiness.insert(id, Readiness::new(shock.morale, parts.world.now()));
        parts.world.begin_losses();
        for (after, _) in fighters.iter().zip(before).filter(|(after, before)| *after != before) {
            carry_out(&mut parts.world, &after.fighter, by);
        }
        parts.world.end_losses();
        match absence {
            Some(absence) if shock.broke => self.count_beaten(&parts.world, absence.fight, id),
            Some(absence) => self.step_back_in(parts, absence),
            None => {}
        }
        self.update_engaged(&mut parts.world, id);
        if shock.broke {
            self.withdraw(parts, id, at, Diversion::Rout);
        }
    }
}
