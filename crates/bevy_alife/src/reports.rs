//! From the components to the world.

use alife_runtime::{Body, Error, Report};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use crate::placement::{Placement, Placements};
use crate::synced::LastSynced;
use crate::{Aboard, Alife, AlifeBody, AlifeRefusal, Ammunition, Fuel, Health};

/// The last state of each entity that has stopped being a body since the last report.
#[derive(Resource, Debug, Default)]
pub(crate) struct Departures(Vec<Departure>);

#[derive(Debug)]
struct Departure {
    entity: Entity,
    body: Body,
    report: Report,
    placement: Option<Placement>,
    health: Option<Health>,
}

pub(crate) fn note_departure(
    removal: On<Remove<AlifeBody>>,
    bodies: Query<(&AlifeBody, Option<&Health>), Allow<Disabled>>,
    placements: Placements,
    mut departures: ResMut<Departures>,
    mut commands: Commands,
) {
    let entity = removal.entity;
    let Ok((body, health)) = bodies.get(entity) else { return };
    let (report, placement, health) = (body.report(), placements.of(entity), health.copied());
    departures.0.push(Departure { entity, body: body.id, report, placement, health });
    commands.entity(entity).try_remove::<LastSynced>();
}

/// Finds what the world calls an entity.
#[derive(SystemParam)]
pub(crate) struct Names<'w, 's> {
    bodies: Query<'w, 's, &'static AlifeBody>,
}

impl Names<'_, '_> {
    fn blame(&self, alife: &Alife, report: Report, attacker: Option<Entity>) -> Report {
        let named = attacker.and_then(|entity| {
            let body = || self.bodies.get(entity).ok().map(|body| body.id.into());
            alife.player(entity).map(alife_runtime::Entity::from).or_else(body)
        });
        named.into_iter().fold(report, Report::attacker)
    }

    /// A seat in something that is not one of the world's vehicles is no seat there.
    fn vehicle(&self, entity: Entity) -> Option<alife_runtime::VehicleId> {
        if let Body::Vehicle(vehicle) = self.bodies.get(entity).ok()?.id {
            Some(vehicle)
        } else {
            None
        }
    }
}

pub(crate) fn report_departures(
    alife: Option<ResMut<Alife>>,
    mut departures: ResMut<Departures>,
    names: Names,
) {
    let Some(mut alife) = alife else { return departures.0.clear() };
    // A wreck kills those aboard, even if they were despawned along with it.
    departures.0.sort_by_key(|gone| matches!(gone.body, Body::Member(_)));
    for Departure { entity, body, report, placement, health } in departures.0.drain(..) {
        // The plugin forgets an entity before it despawns it.
        if alife.entity(body) != Some(entity) {
            continue;
        }
        alife.entities.remove(&body);
        let pose = placement.and_then(|at| alife.pose(at.map, at.transform).ok());
        let report = pose.into_iter().fold(report, Report::pose);
        let report = match health.filter(|health| health.get() == 0.0) {
            Some(health) => names.blame(&alife, report, health.attacker).killed(),
            None => report.deleted(),
        };
        // This is refused, harmlessly, for a corpse or a wreck, which the world has already written off.
        _ = alife.report(report);
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Reported {
    entity: Entity,
    body: &'static AlifeBody,
    synced: &'static mut LastSynced,
    health: Option<&'static mut Health>,
    ammunition: Option<&'static Ammunition>,
    fuel: Option<&'static Fuel>,
    aboard: Option<&'static Aboard>,
}

/// Each change is a report of its own, since a report is refused whole, and a body that has fallen off
/// the map must still be able to die.
impl ReportedItem<'_, '_> {
    fn tell_seat(&mut self, alife: &mut Alife, names: &Names) -> Result<(), Error> {
        let seat = self.aboard.and_then(|it| Some((it.0, names.vehicle(it.0)?)));
        let (entity, vehicle) = seat.unzip();
        if std::mem::replace(&mut self.synced.condition.aboard, entity) == entity {
            return Ok(());
        }
        // The world ignores the pose of a body that is aboard, so it is reported anew on getting out.
        self.synced.placement = None;
        alife.report(self.body.report().aboard(vehicle))
    }

    fn tell_pose(&mut self, alife: &mut Alife, at: Option<Placement>) -> Result<(), Error> {
        let Some(at) = at.filter(|at| Some(*at) != self.synced.placement) else { return Ok(()) };
        let pose = alife.pose(at.map, at.transform)?;
        self.synced.placement = Some(at);
        alife.report(self.body.report().pose(pose))
    }

    fn tell_supplies(&mut self, alife: &mut Alife) -> Result<(), Error> {
        let told = &mut self.synced.condition;
        if let Some(rounds) = self.ammunition.map(|it| it.0).filter(|&it| it != told.ammunition) {
            told.ammunition = rounds;
            alife.report(self.body.report().ammunition(rounds))?;
        }
        if let Some(fuel) = self.fuel.map(|it| it.0).filter(|&it| Some(it) != told.fuel) {
            told.fuel = Some(fuel);
            alife.report(self.body.report().fuel(fuel.clamp(0.0, 1.0).into()))?;
        }
        Ok(())
    }

    fn tell_health(&mut self, alife: &mut Alife, names: &Names) -> Result<(), Error> {
        let Some(health) = &mut self.health else { return Ok(()) };
        let (share, attacker) = (health.get(), health.bypass_change_detection().attacker.take());
        if std::mem::replace(&mut self.synced.condition.health, share) == share {
            return Ok(());
        }
        let report = names.blame(alife, self.body.report().health(share.into()), attacker);
        alife.report(report)?;
        if let Some(now) = alife.condition(self.body.id) {
            self.synced.rounded_health = now.health;
        }
        Ok(())
    }
}

pub(crate) fn report_changes(
    mut alife: ResMut<Alife>,
    mut living: Query<Reported>,
    placements: Placements,
    names: Names,
    mut refusals: MessageWriter<AlifeRefusal>,
) {
    // Members come first, so that one who jumps out as the vehicle blows up lives.
    for of_members in [true, false] {
        for mut it in &mut living {
            if matches!(it.body.id, Body::Member(_)) != of_members {
                continue;
            }
            let outcomes = [
                it.tell_seat(&mut alife, &names),
                it.tell_pose(&mut alife, placements.of(it.entity)),
                it.tell_supplies(&mut alife),
                it.tell_health(&mut alife, &names),
            ];
            // The world has taken a body back that it no longer recognises, and asks for its removal.
            let mut errors = outcomes.into_iter().filter_map(Result::err);
            let error = errors.find(|error| !matches!(error, Error::NotRecognised(_)));
            it.synced.refusal.note(it.entity, error, &mut refusals);
        }
    }
}
