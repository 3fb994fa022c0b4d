//! The camera, the clock, quick saves, and the words on the screen.

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy_alife::AlifeGizmos;
use bevy_alife::prelude::*;

use crate::player::Player;

const HELP: &str =
    "WASD walk   Space shoot   M map   G shapes   P pause   F fast   F5 save   F9 load";
/// Metres to a pixel.
const CLOSE: f32 = 0.8;
const WHOLE_MAP: f32 = 6.0;
const MIDDLE: Vec3 = vec3(2000.0, 2000.0, 0.0);
const FAST: f32 = 8.0;

/// The world's bytes, and the game's own state.
#[derive(Resource)]
struct QuickSave {
    world: Vec<u8>,
    player: (Transform, Health),
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.05, 0.1, 0.16)))
        .add_systems(Startup, spawn_camera)
        // By then the world has heard of everything that the game has done.
        .add_systems(PreUpdate, save_and_load.after(AlifeSystems::Apply).after(InputSystems))
        .add_systems(Update, toggle)
        .add_systems(
            PostUpdate,
            (follow, write_status).chain().before(TransformSystems::Propagate),
        );
}

fn spawn_camera(mut commands: Commands, mut gizmos: ResMut<GizmoConfigStore>) {
    commands.spawn((Camera2d, Transform::from_scale(vec3(CLOSE, CLOSE, 1.0))));
    gizmos.config_mut::<AlifeGizmos>().1.dot_radius = 20.0;
}

fn save_and_load(
    keys: Res<ButtonInput<KeyCode>>,
    mut alife: ResMut<Alife>,
    saved: Option<Res<QuickSave>>,
    player: Single<(Entity, &Transform, &Health), With<Player>>,
    mut commands: Commands,
) -> Result {
    let (player, &transform, &health) = *player;
    if keys.just_pressed(KeyCode::F5) {
        commands.insert_resource(QuickSave { world: alife.save()?, player: (transform, health) });
    }
    if let Some(saved) = saved.filter(|_| keys.just_pressed(KeyCode::F9)) {
        alife.load(&saved.world, &LoadOptions::resume())?;
        commands.entity(player).insert(saved.player);
    }
    Ok(())
}

fn toggle(
    keys: Res<ButtonInput<KeyCode>>,
    mut time: ResMut<Time<Virtual>>,
    mut gizmos: ResMut<GizmoConfigStore>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let (config, _) = gizmos.config_mut::<AlifeGizmos>();
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::KeyP => time.toggle(),
            KeyCode::KeyF if time.relative_speed() == FAST => time.set_relative_speed(1.0),
            KeyCode::KeyF => time.set_relative_speed(FAST),
            KeyCode::KeyG => config.enabled = !config.enabled,
            KeyCode::KeyM => {
                let scale = if camera.scale.x == CLOSE { WHOLE_MAP } else { CLOSE };
                camera.scale = vec3(scale, scale, 1.0);
            }
            _ => {}
        }
    }
}

fn follow(
    mut camera: Single<&mut Transform, With<Camera>>,
    player: Single<&Transform, (With<Player>, Without<Camera>)>,
) {
    camera.translation = if camera.scale.x == CLOSE { player.translation } else { MIDDLE };
}

fn write_status(
    alife: Res<Alife>,
    bodies: Query<(), (With<AlifeBody>, Without<Dead>)>,
    health: Single<&Health, With<Player>>,
    (camera, window): (Single<&Transform, With<Camera>>, Single<&Window>),
    mut gizmos: Gizmos,
) {
    let status = format!(
        "health {:.0}%   {:.0} s   {} groups, {} of them real   {} members, {} bodies",
        health.get() * 100.0,
        alife.world().now().as_secs_f64(),
        alife.world().groups().count(),
        alife.real_groups().len(),
        alife.world().members().count(),
        bodies.count(),
    );
    for (text, up) in [(status.as_str(), 1.0), (HELP, -1.0)] {
        let at = camera.transform_point(Vec3::Y * up * (window.height() / 2.0 - 20.0));
        gizmos.text_2d(at.truncate(), text, 14.0 * camera.scale.x, Vec2::ZERO, Color::WHITE);
    }
}
