//! Anything that a game might do to the plugin's entities, between frames and loads. Nothing may
//! panic, the world stays sound, and each real body has one living entity, as nothing else does.
#![no_main]

use std::time::Duration;

use arbitrary::Arbitrary;
use bevy_alife::prelude::*;
use bevy_alife::runtime::{Body, GroupId, Span};
use bevy_alife::{Ammunition, Fuel};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use libfuzzer_sys::fuzz_target;

/// A `u8` picks one of the entities or groups that there are.
#[derive(Arbitrary, Debug)]
enum Action {
    Frames(u8),
    Watch { x: u8, is_player: bool },
    Move { entity: u8, x: u8 },
    Fling { entity: u8, to: [f32; 3] },
    Damage { entity: u8, share: f32, by: u8 },
    Supply { entity: u8, rounds: u16, fuel: f32 },
    Board { entity: u8, vehicle: u8 },
    GetOut(u8),
    Parent { entity: u8, to: u8 },
    Despawn(u8),
    Disown(u8),
    Order { group: u8, x: u8 },
    Dismount(u8),
    Dismiss(u8),
    KillLeader(u8),
    Skip,
    Save,
    Load { resume: bool },
}

fn world() -> Runtime {
    let builder = Runtime::builder().map("plain", Map::open(4000.0, 400.0));
    let mut runtime = builder.side(SideDefinition::new("blue")).build().unwrap();
    for (key, value) in [("spawn.member_interval", "0s"), ("spawn.linger.minimum", "1s")] {
        runtime.set(key, value).unwrap();
    }
    for (template, x) in [("sentry", 100.0), ("tank", 120.0), ("convoy", 140.0)] {
        runtime.edit().add_group(NewGroup::new(template, "blue", [x, 100.0])).unwrap();
    }
    runtime
}

fn along(x: u8) -> Transform {
    Transform::from_xyz(f32::from(x) * 15.0, 0.0, -100.0)
}

fn pick<T: Copy>(from: &[T], number: u8) -> Option<T> {
    from.get(usize::from(number) % from.len().max(1)).copied()
}

fn alife(ecs: &mut World) -> &mut Alife {
    ecs.resource_mut::<Alife>().into_inner()
}

fn act(app: &mut App, save: &mut Vec<u8>, action: Action) -> Option<()> {
    let ecs = app.world_mut();
    let entities: Vec<_> = ecs.query_filtered::<Entity, With<Transform>>().iter(ecs).collect();
    let groups: Vec<GroupId> = alife(ecs).world().groups().map(|group| group.id()).collect();
    let (one, group) = (|number| pick(&entities, number), |number| pick(&groups, number));
    match action {
        Action::Frames(frames) => (0..=frames % 8).for_each(|_| frame(app)),
        Action::Watch { x, is_player } => {
            let observer = AlifeObserver::default();
            ecs.spawn((if is_player { observer.player("Ann") } else { observer }, along(x)));
        }
        Action::Move { entity, x } => _ = ecs.entity_mut(one(entity)?).insert(along(x)),
        Action::Fling { entity, to } => {
            ecs.get_mut::<Transform>(one(entity)?)?.translation = to.into();
        }
        Action::Damage { entity, share, by } => {
            ecs.get_mut::<Health>(one(entity)?)?.damage(share, one(by));
        }
        Action::Supply { entity, rounds, fuel } => {
            ecs.entity_mut(one(entity)?).insert((Ammunition(rounds), Fuel(fuel)));
        }
        Action::Board { entity, vehicle } => {
            ecs.entity_mut(one(entity)?).insert(Aboard(one(vehicle)?));
        }
        Action::GetOut(entity) => _ = ecs.entity_mut(one(entity)?).remove::<Aboard>(),
        Action::Parent { entity, to } => {
            // Bevy leaves it to the game not to make cycles.
            let (child, parent) = (one(entity)?, one(to)?);
            let mut line =
                std::iter::successors(Some(parent), |&it| Some(ecs.get::<ChildOf>(it)?.0));
            if line.all(|ancestor| ancestor != child) {
                ecs.entity_mut(child).insert(ChildOf(parent));
            }
        }
        Action::Despawn(entity) => _ = ecs.despawn(one(entity)?),
        Action::Disown(entity) => _ = ecs.entity_mut(one(entity)?).remove::<AlifeBody>(),
        Action::Order { group: number, x } => {
            let order = Order::move_to([f64::from(x) * 15.0, 100.0]);
            _ = alife(ecs).edit().replace_orders(group(number)?, order);
        }
        Action::Dismount(number) => _ = alife(ecs).edit().dismount(group(number)?),
        Action::Dismiss(number) => _ = alife(ecs).dismiss(group(number)?),
        Action::KillLeader(number) => {
            let leader = alife(ecs).world().group(group(number)?)?.leader().id();
            alife(ecs).edit().kill(leader, None).unwrap();
        }
        Action::Skip => alife(ecs).skip(Span::from_secs(2)).unwrap(),
        Action::Save => *save = alife(ecs).save().unwrap(),
        Action::Load { resume } => {
            let options = if resume { LoadOptions::resume() } else { LoadOptions::restart() };
            alife(ecs).load(save, &options).unwrap();
        }
    }
    Some(())
}

fn frame(app: &mut App) {
    app.update();
    let ecs = app.world_mut();
    let mut living = ecs.query_filtered::<(Entity, &AlifeBody), Without<Dead>>();
    let mut living: Vec<_> = living.iter(ecs).map(|(it, body)| (body.id(), Some(it))).collect();
    let alife = &*alife(ecs);
    let members = alife.world().members().map(|member| Body::from(member.id()));
    let bodies = members.chain(alife.world().vehicles().map(|vehicle| vehicle.id().into()));
    let real = bodies.filter(|&body| alife.incarnation(body).is_some());
    let mut real: Vec<_> = real.map(|body| (body, alife.entity(body))).collect();
    living.sort();
    real.sort();
    assert_eq!(living, real);
    alife.world().audit().unwrap();
}

fuzz_target!(|actions: Vec<Action>| {
    let mut app = App::new();
    app.add_plugins((TimePlugin, AlifePlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)))
        .insert_resource(Alife::new(world()));
    app.world_mut().spawn((AlifeObserver::default().player("Bo"), along(20)));
    (0..8).for_each(|_| app.update());
    let mut save = alife(app.world_mut()).save().unwrap();
    actions.into_iter().take(64).for_each(|action| _ = act(&mut app, &mut save, action));
    frame(&mut app);
});
