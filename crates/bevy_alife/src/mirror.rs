//! From the world to the components.

use alife_runtime::world::Part;
use alife_runtime::{Body, Event};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

use crate::bodies;
use crate::placement::Placement;
use crate::synced::{Condition, LastSynced};
use crate::{
    Aboard, Alife, AlifeBody, AlifeEvent, Allegiance, Ammunition, Dead, Fuel, Health, Invulnerable,
    OnMap, Route,
};

impl Alife {
    pub(crate) fn condition(&self, body: Body) -> Option<Condition> {
        match body {
            Body::Member(id) => self.world().member(id).map(|member| Condition {
                health: member.health() as f32,
                ammunition: member.ammunition(),
                fuel: None,
                aboard: member.vehicle().and_then(|vehicle| self.entity(vehicle.id())),
            }),
            Body::Vehicle(id) => self.world().vehicle(id).map(|vehicle| Condition {
                health: (1.0 - vehicle.damage(Part::Hull)) as f32,
                ammunition: vehicle.ammunition(),
                fuel: Some(vehicle.fuel() as f32),
                aboard: None,
            }),
        }
    }

    /// A body's allegiance, if it is not the one that is `known`.
    pub(crate) fn allegiance(&self, body: Body, known: Option<&Allegiance>) -> Option<Allegiance> {
        let world = self.world();
        let (group, side) = match body {
            Body::Member(id) => world.member(id).map(|it| (Some(it.group()), None)),
            Body::Vehicle(id) => world.vehicle(id).map(|it| (it.group(), it.side())),
        }?;
        let is_leader = group.map(|group| group.leader()).is_some_and(|leader| {
            body == leader.id().into() || leader.vehicle().is_some_and(|it| body == it.id().into())
        });
        let (group, side) = (group.map(|it| it.id()), group.map(|it| it.side()).or(side));
        if known.is_some_and(|it| (it.group, it.side, it.is_leader) == (group, side, is_leader)) {
            return None;
        }
        let side_name = side.map_or("", |side| world.side_name(side)).to_owned();
        Some(Allegiance { group, side, side_name, is_leader })
    }

    fn refresh_routes(&mut self) {
        let world = self.runtime.world();
        self.routes.retain(|group| world.group(group).is_some_and(|group| group.is_real()));
        for group in self.runtime.real_groups().filter_map(|group| world.group(group)) {
            self.routes.refresh(&self.coordinates, group);
        }
    }

    fn placement(&self, body: Body) -> Option<Placement> {
        let Body::Member(member) = body else { return None };
        let pose = self.world().member(member)?.pose();
        Some(Placement { map: pose.place.map, transform: self.transform(pose).ok()? })
    }
}

/// The game may have taken any of the public components off.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Living {
    entity: Entity,
    body: &'static AlifeBody,
    synced: &'static mut LastSynced,
    health: Option<&'static mut Health>,
    ammunition: Option<&'static mut Ammunition>,
    fuel: Option<&'static mut Fuel>,
    allegiance: Option<&'static mut Allegiance>,
    route: Option<&'static mut Route>,
    has_parent: Has<ChildOf>,
}

impl LivingItem<'_, '_> {
    fn take_condition(&mut self, now: Condition) {
        let LastSynced { condition: told, rounded_health, .. } = &mut *self.synced;
        if let Some(health) = self.health.as_mut().filter(|_| now.health != *rounded_health) {
            health.set(now.health);
            (told.health, *rounded_health) = (now.health, now.health);
        }
        if let Some(rounds) = self.ammunition.as_mut().filter(|_| now.ammunition != told.ammunition)
        {
            (rounds.0, told.ammunition) = (now.ammunition, now.ammunition);
        }
        let refuelled = now.fuel.filter(|_| now.fuel != told.fuel);
        if let Some((tank, fuel)) = self.fuel.as_mut().zip(refuelled) {
            (tank.0, told.fuel) = (fuel, now.fuel);
        }
    }

    fn take_seat(&mut self, alife: &Alife, seat: Option<Entity>, commands: &mut Commands) {
        if std::mem::replace(&mut self.synced.condition.aboard, seat) == seat {
            return;
        }
        let mut entity = commands.entity(self.entity);
        if let Some(vehicle) = seat {
            entity.try_insert(Aboard(vehicle));
            return;
        }
        entity.try_remove::<Aboard>();
        // A game that does not draw passengers may have left this one where it got in.
        if let Some(at) = alife.placement(self.body.id).filter(|_| !self.has_parent) {
            entity.try_insert((at.transform, OnMap(at.map)));
        }
    }

    fn take_allegiance(&mut self, alife: &Alife) {
        if let Some(known) = &mut self.allegiance
            && let Some(changed) = alife.allegiance(self.body.id, Some(known))
        {
            **known = changed;
        }
        let fresh = alife.routes.of(alife.world().group_of(self.body.id));
        if let Some(route) = self.route.as_mut().filter(|route| !route.is(&fresh)) {
            **route = fresh;
        }
    }
}

pub(crate) fn update(mut alife: ResMut<Alife>, mut living: Query<Living>, mut commands: Commands) {
    alife.refresh_routes();
    for mut it in &mut living {
        let Some(now) = alife.condition(it.body.id) else {
            // One that a command took out of the world is still recognised, until it is removed.
            if alife.incarnation(it.body.id).is_none() {
                let mut remains = commands.entity(it.entity);
                remains.try_remove::<(LastSynced, Route, Invulnerable)>().try_insert(Dead);
                it.health.iter_mut().for_each(|health| health.set(0.0));
            }
            continue;
        };
        it.take_condition(now);
        it.take_seat(&alife, now.aboard, &mut commands);
        it.take_allegiance(&alife);
        if it.synced.invulnerable_until.take_if(|until| *until <= alife.host_time()).is_some() {
            commands.entity(it.entity).try_remove::<Invulnerable>();
        }
    }
}

pub(crate) fn pass_on_events(
    mut alife: ResMut<Alife>,
    mut events: MessageWriter<AlifeEvent>,
    mut commands: Commands,
) {
    while let Some((time, event)) = alife.poll_event() {
        if let Event::Rose { victim: alife_runtime::Entity::Member(victim), .. } = event {
            commands.queue(move |ecs: &mut World| bodies::remove(ecs, victim.into()));
        }
        events.write(AlifeEvent { time, event });
    }
}
