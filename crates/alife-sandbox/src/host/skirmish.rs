//! Fights between real groups. The model is crude: it is here so that the war goes on near
//! players, and stands for no game's combat.

use alife_runtime::world::{Force, Group, Member, Part};
use alife_runtime::{Body, Filter, GroupId, Runtime, World};

use super::{Host, chance};
use crate::Error;

const HITS_A_SECOND: f64 = 0.02;
/// The stock class that has no weapon, whatever its faction.
const UNARMED_CLASS: &str = "civilian";

#[derive(Debug)]
pub(super) struct Hit {
    pub(super) by: Body,
    pub(super) target: Body,
    pub(super) damage: f64,
}

/// A member fights, and is shot at, as its vehicle if it is in one.
fn fighter(member: Member<'_>) -> Option<(Body, Force)> {
    match member.vehicle() {
        Some(vehicle) => Some((vehicle.id().into(), vehicle.kind().force)),
        None => (member.health() > 0.0).then(|| (member.id().into(), Force::Infantry)),
    }
}

/// The mean share of the target that one hit takes.
fn damage(by: Force, target: Force) -> f64 {
    match (by, target) {
        (_, Force::Infantry) => 0.7,
        (Force::Armour, Force::Armour) => 0.3,
        (Force::Armour, _) => 0.6,
        (_, Force::Armour) => 0.05,
        _ => 0.15,
    }
}

fn real_enemy<'a>(world: &'a World, group: Group<'a>) -> Option<Group<'a>> {
    let takes_part = |group: &Group<'_>| !group.is_airborne() && group.truce().is_none();
    if group.contact().is_none() || group.faction().civilian || !takes_part(&group) {
        return None;
    }
    let enemies = Filter::sides(world.at_odds_with(group.side())).real(true);
    world.nearest_group(group.place(), group.meeting_range(), &enemies).filter(takes_part)
}

impl Host {
    /// Has a group shoot at its nearest real enemy, and says whether it has one.
    pub(super) fn fire(
        &self,
        runtime: &Runtime,
        id: GroupId,
        seconds: f64,
        hits: &mut Vec<Hit>,
    ) -> bool {
        let world = runtime.world();
        let Some(group) = world.group(id).filter(|_| runtime.settings().fights.enabled) else {
            return false;
        };
        let Some(enemy) = real_enemy(world, group) else { return false };
        let stands = |(body, _): &(Body, Force)| self.bodies.report_on(runtime, *body).is_some();
        let targets: Vec<_> = enemy.members().filter_map(fighter).filter(stands).collect();
        let now = runtime.host_time().as_micros();
        let mut chance = chance(runtime, "fights").subject(id.get()).subject(now);
        let armed = group.members().filter(|member| member.class().name != UNARMED_CLASS);
        for shooter in armed.filter_map(fighter) {
            if chance.happens(HITS_A_SECOND * seconds) && stands(&shooter) {
                hits.extend(chance.pick(&targets).map(|&(target, force)| {
                    let damage = damage(shooter.1, force) * chance.range(0.4, 1.6);
                    Hit { by: shooter.0, target, damage }
                }));
            }
        }
        !targets.is_empty()
    }

    /// Reports a wound or a death. The host clears its dead at once.
    pub(super) fn suffer(&mut self, runtime: &mut Runtime, hit: Hit) -> Result<(), Error> {
        self.marches.report_place(&self.bodies, runtime, hit.target)?;
        let world = runtime.world();
        let (health, mut at_risk) = match hit.target {
            Body::Member(member) => (world.member(member).map(Member::health), Vec::new()),
            Body::Vehicle(vehicle) => {
                let vehicle = world.vehicle(vehicle);
                let aboard = vehicle.into_iter().flat_map(|vehicle| vehicle.members());
                let hull = vehicle.map(|vehicle| 1.0 - vehicle.damage(Part::Hull));
                (hull, aboard.map(|member| Body::from(member.id())).collect())
            }
        };
        let Some((health, mut report)) = health.zip(self.bodies.report_on(runtime, hit.target))
        else {
            return Ok(());
        };
        if world.contains(hit.by) {
            report = report.attacker(hit.by);
        }
        at_risk.push(hit.target);
        let at_risk: Vec<_> = at_risk
            .into_iter()
            .filter_map(|body| Some((body, runtime.incarnation(body)?)))
            .collect();
        runtime.report(report.health((health - hit.damage).max(0.0)))?;
        for fallen in at_risk.iter().filter(|(body, _)| !runtime.world().contains(*body)) {
            self.bodies.standing.remove(fallen);
        }
        Ok(())
    }
}
