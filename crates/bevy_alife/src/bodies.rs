//! Making and unmaking the entities of bodies.
//!
//! The game's observers run in the middle of all this, and may use [`Alife`] or even remove it. So
//! it is never taken out of the `World`, and is looked up again after each change.

use alife_runtime::{Body, Pose, Span};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

use crate::messages::RefusalFlag;
use crate::placement::{Placement, Placements};
use crate::synced::LastSynced;
use crate::{Aboard, Alife, AlifeBody, AlifeObserver, Ammunition, Class, Fuel, Health};
use crate::{Invulnerable, OnMap};

/// How a body comes to be an entity.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Arrival {
    /// An entity that the game already has.
    pub(crate) adopted: Option<Entity>,
    /// With none, it is where the world has it.
    pub(crate) pose: Option<Pose>,
    pub(crate) is_first_spawn: bool,
    pub(crate) invulnerable: Span,
}

/// Gives a recognised body its entity, unless the world no longer has it.
pub(crate) fn make(ecs: &mut World, id: Body, arrival: Arrival) -> Option<()> {
    remove(ecs, id);
    let entity = arrival.adopted.unwrap_or_else(|| ecs.spawn_empty().id());
    let made = add_components(ecs, entity, id, arrival);
    if made.is_none() && arrival.adopted.is_none() {
        // One of the game's ECS observers may have despawned it already.
        _ = ecs.try_despawn(entity);
    }
    made
}

fn add_components(ecs: &mut World, entity: Entity, id: Body, arrival: Arrival) -> Option<()> {
    ecs.get_entity(entity).ok().filter(|entity| !entity.contains::<AlifeBody>())?;
    let alife = ecs.get_resource_mut::<Alife>()?.into_inner();
    let (world, incarnation) = (alife.runtime.world(), alife.incarnation(id)?);
    let (class, pose) = match id {
        Body::Member(id) => world.member(id).map(|it| (it.class().name.clone(), it.pose())),
        Body::Vehicle(id) => world.vehicle(id).map(|it| (it.kind().name.clone(), it.pose())),
    }?;
    let (pose, group) = (arrival.pose.unwrap_or(pose), world.group_of(id));
    if let Some(group) = group.and_then(|group| world.group(group)) {
        alife.routes.refresh(&alife.coordinates, group);
    }
    let (condition, allegiance) = (alife.condition(id)?, alife.allegiance(id, None)?);
    let placement = Placement { map: pose.place.map, transform: alife.transform(pose).ok()? };
    let invulnerable_until =
        (arrival.invulnerable > Span::ZERO).then(|| alife.host_time() + arrival.invulnerable);
    let route = alife.routes.of(group);
    alife.entities.insert(id, entity);

    let mut body = ecs.entity_mut(entity);
    if let Some(fuel) = condition.fuel {
        body.insert_if_new(Fuel(fuel));
    }
    if let Some(vehicle) = condition.aboard {
        body.insert_if_new(Aboard(vehicle));
    }
    if invulnerable_until.is_some() {
        body.insert(Invulnerable);
    }
    // Last and together, so that an observer of any of these finds the whole body.
    let (rounded_health, refusal) = (condition.health, RefusalFlag::default());
    body.insert_if_new((
        AlifeBody { id, incarnation, is_first_spawn: arrival.is_first_spawn },
        LastSynced {
            placement: Some(placement),
            condition,
            rounded_health,
            invulnerable_until,
            refusal,
        },
        (placement.transform, OnMap(placement.map), Class(class), allegiance, route),
        (Health::new(condition.health), Ammunition(condition.ammunition)),
    ));
    Some(())
}

/// An essential member outlives a game that despawns its dead, and needs an entity when it gets up.
pub(crate) fn restore_if_recovered(ecs: &mut World, body: Body) {
    let needs_entity = |alife: &Alife| {
        alife.entity(body).is_none() && alife.condition(body).is_some_and(|it| it.health > 0.0)
    };
    if ecs.get_resource::<Alife>().is_some_and(needs_entity) {
        make(ecs, body, Arrival::default());
    }
}

/// Despawns a body's entity, if it has one, without that being reported.
pub(crate) fn remove(ecs: &mut World, body: Body) {
    let alife = ecs.get_resource_mut::<Alife>();
    if let Some(entity) = alife.and_then(|mut alife| alife.entities.remove(&body)) {
        despawn(ecs, entity);
    }
}

fn despawn(ecs: &mut World, entity: Entity) {
    if ecs.get::<Children>(entity).is_some()
        && let Err(error) = ecs.run_system_cached_with(set_riders_down, entity)
    {
        log::warn!("alife could not detach the riders of entity {entity}: {error}");
    }
    // The game may have despawned it already.
    _ = ecs.try_despawn(entity);
}

/// Detaches the bodies and observers among an entity's descendants, so that they are not despawned
/// with it.
fn set_riders_down(
    In(vehicle): In<Entity>,
    children: Query<&Children>,
    roles: Query<(Has<AlifeBody>, Has<AlifeObserver>)>,
    placements: Placements,
    mut commands: Commands,
) {
    let rides = |entity: &Entity| roles.get(*entity).is_ok_and(|roles| roles != (false, false));
    let mut parents = vec![vehicle];
    while let Some(parent) = parents.pop() {
        for &child in children.get(parent).into_iter().flatten() {
            match placements.of(child).filter(|_| rides(&child)) {
                Some(at) => {
                    commands.entity(child).remove::<ChildOf>().insert(at.transform);
                }
                None => parents.push(child),
            }
        }
    }
}

/// Counts the times that every body was despawned. An [`Alife`] that the game removed and inserts again
/// tells from this that its entities are gone.
#[derive(Resource, Debug, Clone, Copy, Default)]
pub(crate) struct Generation(u64);

/// Replaces every body's entity if the world is new, has loaded a save or is gone. It also makes bodies
/// of the entities that the game has [adopted](Alife::adopt).
pub(crate) fn sync_with_world(ecs: &mut World, bodies: &mut QueryState<Entity, EveryBody>) {
    let Generation(generation) = *ecs.resource();
    let is_stale =
        ecs.get_resource::<Alife>().is_none_or(|it| it.is_stale() || it.generation != generation);
    if is_stale {
        ecs.resource_mut::<Generation>().0 += 1;
        if let Some(mut alife) = ecs.get_resource_mut::<Alife>() {
            (alife.loads, alife.generation) = (Some(alife.load_count()), generation + 1);
            alife.entities.clear();
            alife.forget_observers();
        }
        bodies.iter(ecs).collect::<Vec<_>>().into_iter().for_each(|entity| despawn(ecs, entity));
    }
    let Some(mut alife) = ecs.get_resource_mut::<Alife>() else { return };
    let adopted = std::mem::take(&mut alife.adoptions);
    let mut arrivals: Vec<_> = adopted.iter().map(|&(entity, id)| (id, Some(entity))).collect();
    if is_stale {
        let members = alife.world().members().map(|member| Body::from(member.id()));
        let all = members.chain(alife.world().vehicles().map(|vehicle| vehicle.id().into()));
        let needs_entity = |id: &Body| {
            alife.incarnation(*id).is_some() && adopted.iter().all(|(_, other)| other != id)
        };
        arrivals.extend(all.filter(needs_entity).map(|id| (id, None)));
    }
    // Those aboard need their vehicle's entity.
    arrivals.sort_by_key(|(id, _)| matches!(id, Body::Member(_)));
    for (id, adopted) in arrivals {
        // A real body must have some entity, even if the one offered is gone.
        if make(ecs, id, Arrival { adopted, ..Arrival::default() }).is_none() {
            make(ecs, id, Arrival::default());
        }
    }
}

type EveryBody = (With<AlifeBody>, Allow<Disabled>);
