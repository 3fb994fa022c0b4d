//! Shells that land among real bodies, and real air defence. Like its fights, these are crude.

use alife_runtime::world::{Force, Group, Vehicle};
use alife_runtime::{Body, Filter, Place, Runtime, VehicleId, WorldTime};
use serde::{Deserialize, Serialize};

use super::skirmish::Hit;
use super::{Host, chance};

/// How far a real anti-air vehicle fires, in metres.
const AIR_DEFENCE_RANGE: f64 = 2500.0;
const AIR_DEFENCE_HITS_A_SECOND: f64 = 0.04;
/// The mean share of an aircraft that one such hit takes.
const AIR_DEFENCE_DAMAGE: f64 = 0.35;
/// How far from its leader a real body is looked for, in metres.
const SPREAD: f64 = 200.0;

/// A shot that the host has been asked to land.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Incoming {
    pub(super) at: Place,
    pub(super) time: WorldTime,
    pub(super) radius: f64,
    pub(super) by: VehicleId,
}

/// A group's bodies that a blast can reach, each with its place and its share of the damage.
fn exposed(group: Group<'_>) -> impl Iterator<Item = (Body, Place, f64)> {
    let walkers = group.members().filter(|it| it.vehicle().is_none() && it.health() > 0.0);
    let share = |it: Vehicle<'_>| if it.kind().force == Force::Armour { 0.7 } else { 1.2 };
    let vehicles = group.vehicles().filter(|it| !it.is_airborne());
    (walkers.map(|it| (it.id().into(), it.pose().place, 1.2)))
        .chain(vehicles.map(move |it| (it.id().into(), it.pose().place, share(it))))
}

impl Host {
    /// Lands the shots whose time has come.
    pub(super) fn land_shots(&mut self, runtime: &Runtime, hits: &mut Vec<Hit>) {
        let (world, real) = (runtime.world(), Filter::default().real(true));
        for shot in self.incoming.extract_if(.., |shot| shot.time <= world.now()) {
            let mut chance =
                chance(runtime, "shots").subject(shot.by.get()).subject(shot.time.as_micros());
            let near = world.groups_within(shot.at, shot.radius + SPREAD, &real);
            let groups = near.into_iter().filter_map(|id| world.group(id));
            for (target, place, share) in groups.filter(|it| it.truce().is_none()).flat_map(exposed)
            {
                let nearness = 1.0 - place.distance(shot.at) / shot.radius;
                if nearness > 0.0 {
                    let damage = share * nearness * nearness * chance.range(0.0, 2.0);
                    hits.push(Hit { by: shot.by.into(), target, damage });
                }
            }
        }
    }

    /// Has each real anti-air vehicle fire on the nearest real enemy aircraft in range.
    pub(super) fn fire_at_aircraft(&self, runtime: &Runtime, seconds: f64, hits: &mut Vec<Hit>) {
        let world = runtime.world();
        let is_in_action = |vehicle: &Vehicle<'_>| {
            self.bodies.report_on(runtime, vehicle.id().into()).is_some()
                && vehicle.group().is_some_and(|crew| crew.truce().is_none())
        };
        let flying: Vec<_> =
            world.aircraft().filter(is_in_action).filter(|it| it.is_airborne()).collect();
        if flying.is_empty() || !runtime.settings().fights.enabled {
            return;
        }
        for gun in world.anti_air().filter(is_in_action) {
            let Some(foes) = gun.side().map(|side| world.enemies_of(side)) else { continue };
            let metres = |aircraft: &Vehicle<'_>| aircraft.pose().place.distance(gun.pose().place);
            let hostile =
                flying.iter().filter(|it| it.side().is_some_and(|side| foes.contains(side)));
            let nearest = hostile.min_by(|one, other| metres(one).total_cmp(&metres(other)));
            let now = runtime.host_time().as_micros();
            let mut chance = chance(runtime, "air defence").subject(gun.id().get()).subject(now);
            if let Some(target) = nearest.filter(|it| metres(it) <= AIR_DEFENCE_RANGE)
                && chance.happens(AIR_DEFENCE_HITS_A_SECOND * seconds)
            {
                let damage = AIR_DEFENCE_DAMAGE * chance.range(0.4, 1.6);
                hits.push(Hit { by: gun.id().into(), target: target.id().into(), damage });
            }
        }
    }
}
