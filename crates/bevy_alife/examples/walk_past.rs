//! A player walks past a camp, with no window, and its squad comes and goes as entities.

use std::time::Duration;

use bevy_alife::prelude::*;
use bevy_alife::runtime::Error;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

const FRAME: Duration = Duration::from_millis(200);
const METRES_A_SECOND: f32 = 20.0;

fn walk(mut player: Single<&mut Transform, With<AlifeObserver>>, time: Res<Time>) {
    player.translation.x += METRES_A_SECOND * time.delta_secs();
}

fn count(bodies: Query<&AlifeBody>, mut last: Local<usize>, time: Res<Time>) {
    let now = bodies.iter().count();
    if std::mem::replace(&mut *last, now) != now {
        println!("{:>5.1} s: {now} in the game", time.elapsed_secs());
    }
}

fn main() -> Result<(), Error> {
    let mut runtime = Runtime::builder()
        .map("plain", Map::open(8000.0, 8000.0))
        .side(SideDefinition::new("blue"))
        .build()?;
    runtime.edit().add_group(NewGroup::new("rifle-squad", "blue", [3000.0, 1000.0]))?;

    let mut app = App::new();
    app.add_plugins((TimePlugin, AlifePlugin::default()))
        .insert_resource(Alife::new(runtime))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .add_systems(Update, (walk, count));
    app.world_mut().spawn((AlifeObserver::default(), Transform::from_xyz(0.0, 0.0, -1500.0)));
    (0..1750).for_each(|_| app.update());
    Ok(())
}
