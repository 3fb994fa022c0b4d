//! The player, who is the world's one observer.

use bevy::prelude::*;
use bevy_alife::prelude::*;
use bevy_alife::runtime::Place;

/// In metres a second: far too fast for a person, but the island is 4 km across.
const SPEED: f32 = 60.0;

#[derive(Component)]
pub struct Player {
    home: Vec3,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (walk, respawn));
}

fn spawn(alife: Res<Alife>, mut commands: Commands) -> Result {
    let (world, blue) = (alife.world(), alife.world().side_named("blue")?);
    let (own, enemies): (Vec<_>, Vec<_>) = world.groups().partition(|group| group.side() == blue);
    let to_enemy = |place: Place| {
        enemies.iter().map(|enemy| enemy.place().distance(place)).fold(f64::INFINITY, f64::min)
    };
    let places = own.iter().map(|group| group.place());
    let front = places.min_by(|&a, &b| to_enemy(a).total_cmp(&to_enemy(b)));
    let home = alife.transform(front.ok_or("blue has nobody")?)?.translation - Vec3::X * 40.0;
    commands.spawn((
        Player { home },
        AlifeObserver::default().player("You"),
        Health::new(1.0),
        Sprite::from_color(Color::srgb(1.0, 0.9, 0.2), Vec2::splat(8.0)),
        Transform::from_translation(home),
    ));
    Ok(())
}

fn walk(
    mut player: Single<&mut Transform, With<Player>>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
    let held = |either: [KeyCode; 2]| f32::from(keys.any_pressed(either));
    let east = held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]);
    let north = held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]);
    player.translation += vec3(east, north, 0.0).normalize_or_zero() * SPEED * time.delta_secs();
}

fn respawn(player: Single<(&Player, &mut Health, &mut Transform, &mut AlifeObserver)>) {
    let (player, mut health, mut transform, mut observer) = player.into_inner();
    if health.get() == 0.0 {
        health.set(1.0);
        transform.translation = player.home;
        observer.mark_teleported();
    }
}
