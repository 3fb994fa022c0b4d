//! The plugin in a headless `App`.

mod appearing;
mod axes;
mod guide;
mod observers;
mod reporting;
mod saves;
mod time;
mod vehicles;

use std::time::Duration;

use bevy_alife::prelude::*;
use bevy_alife::runtime::{Body, Event, GroupId, MemberId, Point, RuntimeBuilder, WorldEvent};
use bevy_alife::{AlifeRefusal, AlifeRequest};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

const FRAME: Duration = Duration::from_millis(100);
/// Where groups start, on the map and in the game.
const CAMP: [f64; 2] = [3000.0, 1000.0];
const AT_CAMP: Vec3 = Vec3::new(3000.0, 0.0, -1000.0);
const NEAR: Vec3 = Vec3::new(2500.0, 0.0, -1000.0);
const FAR: Vec3 = Vec3::new(7900.0, 0.0, -7900.0);

fn plain() -> RuntimeBuilder {
    let sides = [SideDefinition::new("blue").enemy("red"), SideDefinition::new("red")];
    sides
        .into_iter()
        .fold(Runtime::builder().map("plain", Map::open(8000.0, 8000.0)), RuntimeBuilder::side)
}

/// Every message so far.
#[derive(Resource, Default)]
struct Heard {
    events: Vec<Event>,
    requests: Vec<bevy_alife::runtime::Request>,
    refusals: Vec<(Entity, String)>,
}

fn listen(
    mut heard: ResMut<Heard>,
    mut events: MessageReader<AlifeEvent>,
    mut requests: MessageReader<AlifeRequest>,
    mut refusals: MessageReader<AlifeRefusal>,
) {
    heard.events.extend(events.read().map(|it| it.event.clone()));
    heard.requests.extend(requests.read().map(|it| it.request));
    heard.refusals.extend(refusals.read().map(|it| (it.entity, it.error.to_string())));
}

struct Game {
    app: App,
}

impl Game {
    fn with(plugins: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins(TimePlugin)
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .init_resource::<Heard>()
            .add_systems(Last, listen);
        plugins(&mut app);
        Self { app }
    }

    fn of(alife: Alife) -> Self {
        Self::with(|app| _ = app.add_plugins(AlifePlugin::default()).insert_resource(alife))
    }

    fn new() -> Self {
        Self::of(Alife::new(plain().build().unwrap()))
    }

    /// A group that is real at the camp, and the player who makes it so.
    fn meeting(template: &str) -> (Self, GroupId, Entity) {
        let mut game = Self::new();
        let (group, player) = (game.add(template), game.player(NEAR));
        game.run(6);
        assert!(game.alife().world().group(group).unwrap().is_real());
        (game, group, player)
    }

    fn alife(&mut self) -> &mut Alife {
        self.app.world_mut().resource_mut::<Alife>().into_inner()
    }

    fn heard(&self) -> &Heard {
        self.app.world().resource()
    }

    fn add(&mut self, template: &str) -> GroupId {
        self.alife().edit().add_group(NewGroup::new(template, "blue", CAMP)).unwrap()
    }

    fn player(&mut self, at: Vec3) -> Entity {
        let observer = AlifeObserver::default().player("Ann");
        self.app.world_mut().spawn((observer, Transform::from_translation(at))).id()
    }

    fn run(&mut self, seconds: u32) {
        (0..seconds * 10).for_each(|_| self.app.update());
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    #[track_caller]
    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    fn has<C: Component>(&self, entity: Entity) -> bool {
        self.app.world().get::<C>(entity).is_some()
    }

    fn put(&mut self, entity: Entity, at: Vec3) {
        self.entity(entity).get_mut::<Transform>().unwrap().translation = at;
    }

    fn hurt(&mut self, entity: Entity, share: f32, attacker: Option<Entity>) {
        self.entity(entity).get_mut::<Health>().unwrap().damage(share, attacker);
    }

    fn bodies(&mut self) -> Vec<Body> {
        let mut query = self.app.world_mut().query::<&AlifeBody>();
        let mut bodies: Vec<_> = query.iter(self.app.world()).map(AlifeBody::id).collect();
        bodies.sort();
        bodies
    }

    /// A real group's members, the leader first.
    fn members(&mut self, group: GroupId) -> Vec<(MemberId, Entity)> {
        let alife = &*self.alife();
        let members = alife.world().group(group).unwrap().members();
        members.map(|member| (member.id(), alife.entity(member.id()).unwrap())).collect()
    }

    fn size(&mut self, group: GroupId) -> usize {
        self.alife().world().group(group).map_or(0, |group| group.size())
    }

    fn point(&mut self, of: impl Into<bevy_alife::runtime::Entity>) -> Point {
        self.alife().world().place_of(of).unwrap().point
    }

    /// Takes the player away until nothing is real.
    fn leave(&mut self, player: Entity) {
        self.put(player, FAR);
        self.run(35);
        assert_eq!(self.alife().real_groups().len(), 0);
    }

    fn come_back(&mut self, player: Entity) {
        self.put(player, NEAR);
        self.run(6);
    }

    /// Each member who was killed, and by whom.
    fn deaths(&self) -> Vec<(MemberId, Option<bevy_alife::runtime::Entity>)> {
        let deaths = self.heard().events.iter().filter_map(|event| match event {
            Event::World(WorldEvent::Killed { member, by, .. }) => Some((*member, *by)),
            _ => None,
        });
        deaths.collect()
    }
}
